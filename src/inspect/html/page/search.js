// Finds what the search asks for: an id in any spelling first, and then whatever has all the words.

/** An id as it is compared: `GO_0006810` is `go:0006810`. */
const spelt = (id) => id.trim().toLowerCase().replace(/^<|[>/]$|%3a/g, (part) => (part === "%3a" ? ":" : "")).replace(/[_ ]/g, ":");
const isIri = (id) => /^https?:/.test(id);

/** A shorter local part of a CURIE could end the IRI of anything. */
const LEAST_LOCAL = 5;

/** Whether an IRI ends in another id, or in its local part where that is no mere serial number. */
function standsFor(iri, id) {
  const endsIn = (tail) => iri.endsWith(tail) && "/#=".includes(iri.at(-tail.length - 1));
  const local = id.slice(id.indexOf(":") + 1);
  return endsIn(isIri(id) ? id.replace(/^https?:/, "").slice(1) : id)
    || (local.length >= LEAST_LOCAL && /\D/.test(local) && endsIn(local));
}

/** The ids of the events, their types, their participants and the groups, by how they are spelt. */
let spellings;

/** The ids of this report that are another spelling of what was typed. */
function idsLike(typed) {
  const wanted = spelt(typed ?? "");
  if (!wanted) return new Set();
  if (!spellings) {
    const ids = new Set(groups.map((group) => group.name));
    for (const event of events) {
      ids.add(event.id).add(event.address).add(event.type.name);
      for (const arg of flat(event.args, "args")) ids.add(arg.name);
    }
    spellings = [...ids].filter(Boolean).map((id) => [spelt(id), id]).map((pair) => [...pair, isIri(pair[0])]);
  }
  const isTypedIri = isIri(wanted);
  return new Set(spellings.filter(([each, , isOwnIri]) =>
    each === wanted || (isTypedIri && standsFor(wanted, each)) || (isOwnIri && standsFor(each, wanted))).map(([, id]) => id));
}

const hasId = (event, ids) => ids.has(event.id) || ids.has(event.address);

/** The event with this address, or with this id in any spelling. */
function eventAt(address) {
  if (!address) return undefined;
  const exact = events.find((event) => event.address === address);
  const ids = exact ? null : idsLike(address);
  return exact ?? events.find((event) => hasId(event, ids));
}

/** How well an event fits some ids: 0 if one is its own, 1 if its type's, 2 if a participant's, and else 3. */
function rankOf(event, ids) {
  if (hasId(event, ids)) return 0;
  if (ids.has(event.type.name)) return 1;
  return flat(event.args, "args").some((arg) => ids.has(arg.name)) ? 2 : 3;
}

/** The items that have every word of the search. Quotes keep a phrase together. */
function found(items, textOf) {
  const words = (state.q ?? "").toLowerCase().match(/"[^"]+"|[^\s"]+/g) ?? [];
  const wanted = words.map((word) => word.replaceAll('"', ""));
  return items.filter((item) => wanted.every((word) => textOf(item).includes(word)));
}

/**
 * The same, after the items that have the search as an id, by their `rank`. Where it is an item's own id,
 * the others must have it as a whole word, so that "e1" does not find e10.
 */
function foundWithIds(items, textOf, rank) {
  const ids = idsLike(state.q);
  if (!ids.size) return found(items, textOf);
  const ranked = [[], [], [], []];
  for (const item of items) ranked[rank(item, ids)].push(item);
  let others = found(ranked.pop(), textOf);
  if (ranked[0].length) {
    const typed = state.q.trim().toLowerCase().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    const whole = new RegExp(`(?<![\\p{L}\\p{N}])${typed}(?![\\p{L}\\p{N}])`, "u");
    others = others.filter((item) => whole.test(textOf(item)));
  }
  return [...ranked.flat(), ...others];
}

/** The curator's own words are searched too. */
function withChange(searched, subject) {
  const own = work.pins.get(subject.key);
  return own ? `${searched}\n${own.sentence.toLowerCase()}` : searched;
}

function eventText(event) {
  if (!event.searched) {
    const parts = [event.id, event.type.name, event.type.label, built(event).text, ...built(event).unsaid];
    for (const arg of flat(event.args, "args")) parts.push(arg.role.name, arg.role.label, arg.name, arg.label);
    event.searched = folded(parts);
  }
  return withChange(event.searched, event);
}

function groupText(group) {
  group.searched ??= folded([group.title, group.name, ...group.passages.map((passage) => built(passage).text),
    ...group.events.map(eventText)]);
  return group.passages.reduce(withChange, group.searched);
}

const foundEvents = (chosen) => foundWithIds(chosen, eventText, rankOf);
const foundGroups = () => foundWithIds(groupsInOrder, groupText, (group, ids) =>
  (ids.has(group.name) ? 0 : group.events.reduce((least, event) => Math.min(least, rankOf(event, ids)), 3)));
