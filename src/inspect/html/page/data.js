// Reads the block of JSON, and gives the fields of its tuples their names.

/** Hues of the roles, commonest first. Neighbours are far apart, and a second round has deeper shades. */
const HUES = [250, 65, 150, 345, 200, 300, 105, 25, 175, 275];

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
byId("data").remove();

const text = (place) => data.strings[place];

const readArg = ([role, name, label, isNegated, args]) => ({
  role: roles[role], name: text(name), label: text(label), isNegated, args: args.map(readArg),
});
const readLink = ([role, slot, start, end, links]) => ({
  role: roles[role], slot: text(slot), start, end, links: links.map(readLink),
});
const readExample = ([sentence, source, head, frame]) => ({
  text: text(sentence), source: text(source), head: text(head), frame: text(frame),
});
const readSentence = ([sentence, frame, score, links, unsaid, example, review]) => ({
  text: text(sentence),
  isPinned: frame === null,
  frame: text(frame),
  score,
  links: links.map(readLink),
  unsaid: unsaid.map(text),
  example: example && readExample(example),
  review: review.map(text),
});
const readFactor = ([name, log, isCorpus]) => ({ name: text(name), log, isCorpus });
const readFrame = ([name, count]) => ({ name: text(name), count });

/** A tree of arguments or links as one list. */
function flat(items, key, all = []) {
  for (const item of items) {
    all.push(item);
    flat(item[key], key, all);
  }
  return all;
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const folded = (parts) => parts.join("\n").toLowerCase();

const isDescribed = ({ origin }) => origin !== "corpus" && origin !== "unknown";
const roles = data.roles.map((role) => ({
  ...role,
  said: {},
  uses: 0,
  lacksProfile: !role.clause && !isDescribed(role),
  searched: folded([role.name, role.label, role.class]),
}));

const types = data.types.map(([name, label, total, frames]) => ({
  name: text(name), label: text(label), total, frames, events: 0,
  searched: folded([text(name), text(label)]),
}));

// Alternatives and factors are read when a row is opened.
const events = data.events.map(([id, type, isNegated, uses, args, sentences, nearest, factors, unlabelled]) => ({
  id: text(id), type: types[type], isNegated, uses, args: args.map(readArg), best: readSentence(sentences[0]),
  sentences, nearest, factors, unlabelled: unlabelled.map(text), searched: null,
}));

for (const event of events) {
  event.type.events += 1;
  for (const { role } of flat(event.args, "args")) role.uses += 1;
  for (const { role, slot } of flat(event.best.links, "links")) role.said[slot] = (role.said[slot] ?? 0) + 1;
}
const rolesByUse = [...roles].sort((a, b) => b.uses - a.uses);
rolesByUse.forEach((role, rank) => {
  role.colour = `--hue:${HUES[rank % HUES.length]};--depth:${Math.floor(rank / HUES.length) % 2}`;
});
const typesByUse = [...types].sort((a, b) => b.events - a.events || b.total - a.total);

function searchedText(event) {
  if (event.searched === null) {
    const parts = [event.id, event.type.name, event.type.label, event.best.text, ...event.best.unsaid];
    for (const arg of flat(event.args, "args")) parts.push(arg.role.name, arg.role.label, arg.name, arg.label);
    event.searched = folded(parts);
  }
  return event.searched;
}
