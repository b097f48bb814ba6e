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
const readLink = ([role, entity, slot, start, end, links]) => ({
  role: roles[role], entity: text(entity), slot: text(slot), start, end, links: links.map(readLink),
});
const readExample = ([sentence, source, head, frame, marks]) => ({
  text: text(sentence), source: text(source), head: text(head), frame: text(frame), marks,
});
const readSentence = ([sentence, frame, score, links, unsaid, example, review]) => ({
  text: text(sentence),
  frame: text(frame),
  score,
  links: links.map(readLink),
  unsaid: unsaid.map(text),
  example: example && readExample(example),
  review: review.map(text),
});
const readLearnt = ([words, isNoun, counts, notes]) => ({
  words: text(words), isNoun, counts: text(counts), notes: notes.map(text),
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
const distinct = (values) => [...new Set(values)];
const folded = (parts) => parts.join("\n").toLowerCase();

const isDescribed = ({ origin }) => origin !== "corpus" && origin !== "unknown";
const roles = data.roles.map((role) => ({
  ...role,
  said: {},
  uses: 0,
  lacksProfile: !role.clause && !isDescribed(role),
  searched: folded([role.name, role.label, role.class]),
}));

const types = data.types.map(([name, label, concept, total, frames]) => ({
  name: text(name), label: text(label), concept: text(concept), total, frames, events: [],
  searched: folded([text(name), text(label)]),
}));

// Alternatives and factors are read when a row is opened.
const events = data.events.map(
  ([id, address, type, isNegated, isHedged, uses, args, sentences, nearest, factors, unlabelled, learnt], place) => ({
    place, id: text(id), address: text(address), type: types[type], isNegated, isHedged, uses, args: args.map(readArg),
    best: readSentence(sentences[0]), sentences, nearest, factors, unlabelled: unlabelled.map(text),
    learnt: learnt && readLearnt(learnt), group: null, passage: null,
  }));

/** What stands for the title of a group that has none: the first participants of its text. */
function firstMentions(passage) {
  const { text: said = "", links = [] } = passage?.best ?? {};
  const inOrder = [...links].sort((a, b) => a.start - b.start);
  return distinct(inOrder.map(({ start, end }) => [...said].slice(start, end).join(""))).slice(0, 3).join(", ");
}

const groups = data.groups.map(([name, title, places, passages, edges, unsaid]) => {
  const group = { name: text(name), events: places.map((place) => events[place]), edges, unsaid };
  group.address = group.name || group.events[0].address;
  group.passages = passages.map(([said, told, paragraph, links, review, isOwn, pin]) => ({
    group, paragraph, isOwn, pin: data.pins[pin], events: told.map((place) => events[place]),
    best: { text: text(said), links: links.map(readLink), review: review.map(text), unsaid: [] },
  }));
  group.title = text(title) || group.name || firstMentions(group.passages[0]) || group.address;
  for (const event of group.events) event.group = group;
  for (const passage of group.passages) passage.events.forEach((event) => { event.passage = passage; });
  return group;
});

for (const event of events) {
  event.type.events.push(event);
  for (const { role } of flat(event.args, "args")) role.uses += 1;
  for (const { role, slot } of flat(event.best.links, "links")) role.said[slot] = (role.said[slot] ?? 0) + 1;
}
const rolesByUse = [...roles].sort((a, b) => b.uses - a.uses);
rolesByUse.forEach((role, rank) => {
  role.colour = `--hue:${HUES[rank % HUES.length]};--depth:${Math.floor(rank / HUES.length) % 2}`;
});
const typesByUse = [...types].sort((a, b) => b.events.length - a.events.length || b.total - a.total);

const roleLabels = new Map(roles.map((role) => [role.name, role.label]));

/** A note of the generator's, with labels in place of the ids of roles and of these events' participants. */
function inWords(note, told = []) {
  const args = told.flatMap((event) => flat(event.args, "args"));
  return note.replace(/[\w.-]+:[\w./#-]*\w/g, (id) =>
    roleLabels.get(id) ?? args.find(({ name }) => name === id)?.label ?? id);
}
