// Draws the header and the view that the state asks for, and keeps the reader's place and focus.

const VIEWS = events.length
  ? {
    ...(groups.length > 0 && { groups: ["Paragraphs", groupsView] }),
    sentences: ["Sentences", sentencesView],
    changes: ["Changes", changesView],
    roles: ["Roles", rolesView],
    frames: ["Frames", framesView],
  }
  : { frames: ["Verbs", framesView] };

/** An address need not name its view. With nothing else to go by, named groups are the way in. */
function viewOf({ view, group, event, q, only, type, role, page }) {
  if (own(VIEWS, view)) return view;
  if (!events.length) return "frames";
  const isOfEvents = event || q || only || type || role || page;
  return VIEWS.groups && (group || (!isOfEvents && groups.some(({ name }) => name))) ? "groups" : "sentences";
}

function tile([key, concern]) {
  const count = concern.countsCauses ? concern.counts.size : concern.events.length;
  const isCurrent = key === state.only;
  return link(count ? "a.tile.warns" : "a.tile", count > 0 && fragment({ view: "sentences", only: isCurrent ? "" : key }), isCurrent,
    h("strong", number(count)), " ", concern.title[count === 1 ? 0 : 1]);
}

function tab([key, [name]]) {
  const attributes = { href: fragment({ view: key, q: key !== "changes" && state.q }), "aria-current": key === state.view && "true", "data-key": `tab ${key}` };
  return h("a", attributes, name, key === "changes" && changeCount() > 0 && [" ", h("span.count", number(changeCount()))]);
}

function draw() {
  state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  state.view = viewOf(state);
  if (byId("search").value !== (state.q ?? "")) byId("search").value = state.q ?? "";
  byId("attention").replaceChildren(...(events.length ? Object.entries(CONCERNS).map(tile) : []));
  byId("tabs").replaceChildren(...Object.entries(VIEWS).map(tab));
  const unsaved = !work.isSaved && changeCount() > 0 && h("aside", { role: "alert" },
    h("p", "This browser does not let the page save your work. ", h("a", { href: fragment({ view: "changes" }) }, "Download it"), " before you leave or reload."));
  const scrolled = document.querySelector(".canvas")?.scrollTop ?? 0;
  byId("view").replaceChildren(...[unsaved, ...VIEWS[state.view][1]()].filter(Boolean));
  const [canvas, node] = [".canvas", ".node[aria-current]"].map((selector) => document.querySelector(selector));
  if (node) {
    canvas.scrollTop = scrolled;
    const [outer, inner] = [canvas, node].map((each) => each.getBoundingClientRect());
    if (inner.top < outer.top || inner.bottom > outer.bottom) canvas.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}

const barHeight = () => byId("controls").offsetHeight;
/** Tells the style sheet how much of the window the sticky bar hides. */
const fitBar = () => document.documentElement.style.setProperty("--bar", `${barHeight()}px`);
/** The scroll position at which the bar starts to stick. */
const topOfResults = () => scrollY + byId("status").parentNode.getBoundingClientRect().top - barHeight();

function isInSight(control) {
  const { top, bottom } = control.getBoundingClientRect();
  return byId("controls").contains(control) || (bottom <= innerHeight && (top >= barHeight() || bottom <= byId("controls").getBoundingClientRect().top));
}

/** Draws the page again after an action, with the focus on the control with this key or else where it was. */
function redraw(key = focusKey()) {
  const [scroll, before] = [scrollY, controlOf(key)?.getBoundingClientRect().top];
  saveWork();
  draw();
  scrollTo(0, scroll);
  const control = controlOf(key) ?? byId("status");
  control.focus({ preventScroll: true });
  // The control stays where it was in the window, whatever has opened or closed above it.
  if (before !== undefined && controlOf(key)) scrollBy(0, control.getBoundingClientRect().top - before);
  if (!byId("controls").contains(control)) {
    // The controls of a chosen sentence are under its paragraph, and should be seen with it.
    if (control.matches(".passage")) document.querySelector(".panel .actions").scrollIntoView({ block: "nearest" });
    if (control.matches(".panel .links *")) document.querySelector(".passage[aria-current]").scrollIntoView({ block: "nearest" });
    (control.closest("form") ?? control).scrollIntoView({ block: "nearest" });
  }
  remember();
}

/** Shows the entry of the history that the browser is at: as it was left, or else from the top of its results. */
function arrive() {
  const [key, scroll] = [focusKey(), scrollY];
  place = history.state ?? newPlace();
  const isFirst = !state;
  draw();
  fitBar();
  let control = controlOf(place.focus);
  if (!place.isNew) {
    scrollTo(0, place.scroll);
  } else if (control) {
    (control.closest(".event, .paragraph") ?? control).scrollIntoView();
    control.scrollIntoView({ block: "nearest" });
  } else if (!isFirst) {
    scrollTo(0, Math.min(scroll, topOfResults()));
    const first = document.querySelector(".results summary, .results h2, .results .passage");
    if (first && first.getBoundingClientRect().bottom > innerHeight * 0.75) scrollTo(0, topOfResults());
    control = [controlOf(key), byId("status")].find((each) => each && isInSight(each));
  }
  control?.focus({ preventScroll: true });
  remember();
}

const { sentences, documents } = data.summary;
document.title = `${data.model} · ${document.title}`;
byId("model").textContent = data.model;
byId("summary").textContent = [
  events.length && `${counted(events.length, "event")} of ${counted(types.length, "type")}, with ${counted(roles.length, "role")}`,
  data.cases && counted(data.cases.kept, "case"),
  sentences
    ? `learnt from ${counted(sentences, "sentence")} in ${counted(documents, "document")}`
    : "built with no corpus, so worded from priors alone",
].filter(Boolean).join(" · ");

// A link adds to the history, and so does the keystroke that leaves a group. Any other does not.
byId("search").addEventListener("input", ({ target }) => {
  history[state.group ? "pushState" : "replaceState"](null, "", changed({ q: target.value, group: "" }));
  arrive();
});

/** So long after the last scroll, in milliseconds, the place is noted. Browsers limit how often that may be. */
const SCROLL_PAUSE = 200;
let scrollTimer;
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  // The browser may be at another entry by then, which the page has not yet shown.
  scrollTimer = setTimeout(() => history.state?.entry === place.entry && remember(), SCROLL_PAUSE);
});
addEventListener("click", () => remember(), { capture: true });
addEventListener("beforeunload", (leaving) => {
  remember();
  if (!work.isSaved && changeCount() > 0) leaving.preventDefault();
});
addEventListener("hashchange", arrive);
// Another tab has the report of the same knowledge base.
addEventListener("storage", ({ key }) => {
  if (key !== STORAGE_KEY) return;
  const focus = focusKey();
  loadWork();
  draw();
  controlOf(focus)?.focus({ preventScroll: true });
});

new ResizeObserver(fitBar).observe(byId("controls"));
history.scrollRestoration = "manual";
arrive();
