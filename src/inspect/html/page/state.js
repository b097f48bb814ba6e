// Where the reader is. The URL's fragment holds the view, filters, search, page and event, so any of
// them can be linked to. The entry in the history adds the rest, so that Reload and Back return to it.

let state;
/** The scroll position, the key of the focus, the open rows and parts, and the lengths of the lists that were extended. */
let place;

/** The fragment of a state. Its empty values are left out. */
function fragment(values) {
  return "#" + new URLSearchParams(Object.entries(values).filter(([, value]) => value));
}

/** The fragment of this state with some changes, on its first page and at no event unless they name one. */
const changed = (changes) => fragment({ ...state, page: "", event: "", ...changes });
const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

const newPlace = () => ({ entry: Math.random(), isNew: true, scroll: 0, focus: "", open: [], unfolded: {}, lengths: {} });

/** What tells a control from the others, and from one drawing of the page to the next. */
const keyOf = (control) => control.dataset.key ?? (control.id || `${control.localName} ${control.textContent}`);
const focusKey = () => (document.activeElement === document.body ? "" : keyOf(document.activeElement));
const controlOf = (key) =>
  [...document.querySelectorAll("a[href], button, summary, textarea, input, [tabindex]")].find((each) => keyOf(each) === key);

/** Writes the place, and any changes to the state, into the current entry of the history. */
function remember(changes) {
  Object.assign(place, { isNew: false, scroll: scrollY, focus: focusKey() });
  if (changes) Object.assign(state, changes);
  history.replaceState(place, "", changes && fragment(state));
}

/** Tells a screen reader what an action has done. */
function announce(words) {
  byId("announcement").textContent = words;
}
