// The view, filters, search and page. The URL's fragment holds them all, so any of them can be linked to.

let state;

/** The fragment of a state. Its empty values are left out. */
function fragment(values) {
  return "#" + new URLSearchParams(Object.entries(values).filter(([, value]) => value));
}

/** The fragment of this state with some changes, on its first page unless they name another. */
const changed = (changes) => fragment({ ...state, page: "", ...changes });
const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

/** The items that have every word of the search. Quotes keep a phrase together. */
function found(items, textOf) {
  const words = (state.q ?? "").toLowerCase().match(/"[^"]+"|[^\s"]+/g) ?? [];
  const wanted = words.map((word) => word.replaceAll('"', ""));
  return items.filter((item) => wanted.every((word) => textOf(item).includes(word)));
}
