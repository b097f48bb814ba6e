// What the views are made of. Data reaches the document through `h` alone, which never parses markup,
// and only one page of rows is ever there.

/** Rows on a page. */
const PAGE = 50;
/** Names in a legend or a list, until the reader asks for more. */
const LISTED = 12;

/** An element: `h("p.quiet", {title}, children…)`. A string is text, and a false or empty child is left out. */
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value) element.setAttribute(name, value);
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

/** The first items, and a button that adds more. */
function listed(items, render, count = LISTED) {
  const more = h("button.more", `${number(items.length - count)} more`);
  more.onclick = () => more.replaceWith(...listed(items.slice(count), render, 20 * LISTED));
  return items.slice(0, count).map(render).concat(items.length > count ? [more] : []);
}

/** The items of the current page, and links to the others. It also says how many there are. */
function paged(items, noun) {
  const pages = Math.max(1, Math.ceil(items.length / PAGE));
  const page = Math.min(Math.max(parseInt(state.page, 10) || 1, 1), pages);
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
      h("mark", { style: link.role.colour, "data-role": names, title: `${names} as ${link.slot}` },
        marked(characters, link.links, link.start, link.end)));
    done = link.end;
  }
  return [parts, characters.slice(done, end).join("")];
}

const sentence = ({ text, links }) => h("span.sentence", marked([...text], links));
const named = ({ name, label }) => [label, name !== label && [" ", h("code.quiet", name)]];
const roleChip = (role) => h("span.role", { style: role.colour, title: role.name }, role.label);

const frameName = (name) => h("code", name.replace(/,(?! )/g, ", "));

function frameBars(type) {
  const frames = type.frames.map(readFrame);
  const bar = ({ name, count }) => h("tr",
    h("td", frameName(name)),
    h("td.number", number(count)),
    h("td.bar", h("span", { style: `width:${(100 * count) / frames[0].count}%` })));
  return type.total ? h("table.frames", frames.map(bar)) : h("p.quiet", "None in the corpus.");
}
