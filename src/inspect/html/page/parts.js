// What the views are made of. Data reaches the document through `element` alone, which never parses markup,
// and only one page of rows is ever there.

/** Rows on a page. */
const PAGE = 50;
/** Names in a legend or a list, until the reader asks for more. */
const LISTED = 12;
/** Two texts with more pairs of words than this are shown without their differences. */
const MOST_COMPARED = 1e6;

/** An element: `h("p.quiet", {title}, children…)`. A string is text, and a false or empty child is left out. */
const h = (selector, ...children) => element(document.body.namespaceURI, selector, children);
/** The same in a drawing. */
const drawn = (selector, ...children) => element(byId("svg").namespaceURI, selector, children);

function element(namespace, selector, children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  if (classes.length) element.setAttribute("class", classes.join(" "));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) element.append(child);
  }
  return element;
}

const number = (value) => value.toLocaleString("en");
const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
const signed = (log) => (log < 0 ? "−" : "+") + Math.abs(log).toFixed(2);
const percent = (share) => (share < 0.005 ? "<1" : String(Math.round(100 * share)));
const link = (selector, href, isCurrent, ...children) =>
  h(selector, { href, "aria-current": isCurrent && "true" }, children);

/** A section, unless it has nothing to show. */
const part = (title, ...body) => body.some(Boolean) && h("section", h("h3", title), body);

/** The same, closed until the reader opens one of this `name`. */
function foldedPart(name, title, ...body) {
  const toggle = ({ target }) => {
    place.unfolded[name] = target.open;
  };
  return body.some(Boolean)
    && h("details.fold", { open: place.unfolded[name] && "open", toggle }, h("summary", { "data-key": `fold ${name}` }, title), body);
}

/** A button that acts and then redraws. `key` finds it again, and the action may return another key to focus. */
const button = (selector, key, label, action) =>
  h(selector, { type: "button", "data-key": key, click: () => redraw(action()) }, label);

/** The first items of the list with this `name`, and a button that adds more. */
function listed(name, items, render) {
  const count = place.lengths[name] ?? LISTED;
  const more = button("button.more", `more ${name}`, `${number(items.length - count)} more`, () => {
    place.lengths[name] = count + 20 * LISTED;
    return `${name} ${count}`;
  });
  const keyed = (item, index) => {
    const shown = render(item);
    shown.dataset.key = `${name} ${index}`;
    return shown;
  };
  return [items.slice(0, count).map(keyed), items.length > count && more];
}

/** The items of the current page or of that with `wanted`, and links to the others. It also says how many there are. */
function paged(items, noun, wanted) {
  const pages = Math.max(1, Math.ceil(items.length / PAGE));
  const asked = Math.ceil((items.indexOf(wanted) + 1) / PAGE) || parseInt(state.page, 10) || 1;
  const page = Math.min(Math.max(asked, 1), pages);
  state.page = page > 1 ? page : "";
  const rows = items.slice((page - 1) * PAGE, page * PAGE);
  const range = `${number((page - 1) * PAGE + 1)}–${number((page - 1) * PAGE + rows.length)} of `;
  byId("status").textContent = (pages > 1 ? range : "") + counted(items.length, noun);
  const to = (other, name) =>
    h("a", { href: other !== page && other >= 1 && other <= pages && changed({ page: other }) }, name);
  const pager = pages > 1 && h("nav.pager", { "aria-label": "Pages" },
    to(1, "First"), to(page - 1, "Previous"), h("span", `Page ${number(page)} of ${number(pages)}`),
    to(page + 1, "Next"), to(pages, "Last"));
  return [rows, items.length ? pager : h("p.empty", "Nothing matches. ", h("a", { href: fragment({ view: state.view }) }, "Show all"))];
}

/** The characters from `start` to `end`, with each link marked. Spans count characters, not UTF-16 units. */
function marked(characters, links, start = 0, end = characters.length) {
  const parts = [];
  let done = start;
  for (const link of [...links].sort((a, b) => a.start - b.start || b.end - a.end)) {
    // Two roles may be said by the same words, which the first of them marks.
    if (link.start < done || link.end > end || link.start === link.end) continue;
    const sharers = links.filter((other) => other.start === link.start && other.end === link.end);
    const names = [...new Set(sharers.map((other) => other.role.label))].join(", ");
    parts.push(
      characters.slice(done, link.start).join(""),
      h("mark", { style: link.role.colour, "data-role": names, title: `${names}: ${gloss(link.slot)}` },
        marked(characters, link.links, link.start, link.end)));
    done = link.end;
  }
  return [parts, characters.slice(done, end).join("")];
}

/** A text in which the words that another lacks are in elements of this `tag`. */
function differing(own, other, tag = "ins") {
  const pieces = (whole) => whole.match(/[\p{L}\p{N}]+\s*|[^\p{L}\p{N}]\s*/gu) ?? [];
  const mine = pieces(own);
  const [a, b] = [mine, pieces(other)].map((all) => all.map((piece) => piece.trim().toLowerCase()));
  if (a.length * b.length > MOST_COMPARED) return own;
  // The length of the longest sequence that the rest of each has in common.
  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i -= 1) {
    for (let j = b.length - 1; j >= 0; j -= 1) {
      common[i][j] = a[i] === b[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const runs = [];
  for (let i = 0, j = 0; i < a.length; i += 1) {
    while (j < b.length && a[i] !== b[j] && common[i][j + 1] > common[i + 1][j]) j += 1;
    const isNew = a[i] !== b[j];
    if (!isNew) j += 1;
    if (runs.at(-1)?.isNew === isNew) runs.at(-1).words += mine[i];
    else runs.push({ isNew, words: mine[i] });
  }
  return runs.map(({ isNew, words }) => (isNew ? [h(tag, words.trimEnd()), words.slice(words.trimEnd().length)] : words));
}

const sentence = ({ text, links }) => h("span.sentence", marked([...text], links));
const named = ({ name, label }) => [label, name !== label && [" ", h("code.quiet", name)]];
const roleChip = (role) => h("span.role", { style: role.colour, title: role.name }, role.label);

/** The parts of a frame whose names do not say what they are. */
const GLOSSES = {
  nsubj: "subject", dobj: "object", iobj: "indirect object", nsubjpass: "subject of a passive",
  auxpass: "the “is” of a passive", agent: "“by” in a passive", VB: "the verb", NN: "the event's noun",
  amod: "adjective", compound: "noun before the event's", modifier: "“of” after another participant",
  clause: "a clause of its own",
};
const gloss = (slot) =>
  own(GLOSSES, slot) ?? (slot.startsWith("prep_") ? `after “${slot.slice(5).replaceAll("_", " ")}”` : slot);

/** A key to the slots of some frames. One preposition stands for all. */
function slotKey(frames) {
  const slots = distinct(frames.flatMap((frame) => frame.split(/, ?/)));
  const shown = [...slots.filter((slot) => own(GLOSSES, slot)), slots.find((slot) => slot.startsWith("prep_"))];
  return h("p.about.key", shown.filter(Boolean).map((slot) => h("span", h("code", slot), ` ${gloss(slot)}`)));
}

const frameName = (name) => h("code", name.replace(/,(?! )/g, ", "));

function frameBars(type) {
  const frames = type.frames.map(readFrame);
  const bar = ({ name, count }) => h("tr",
    h("td", frameName(name)),
    h("td.number", number(count)),
    h("td.bar", h("span", { style: `width:${(100 * count) / frames[0].count}%` })));
  return type.total ? h("table.frames", frames.map(bar)) : h("p.quiet", "None was counted for the words of its name.");
}
