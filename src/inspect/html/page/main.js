// Draws the header, and the view that the state asks for whenever that changes.

const VIEWS = events.length
  ? { sentences: ["Sentences", sentencesView], roles: ["Roles by slot", rolesView], frames: ["Frames", framesView] }
  : { frames: ["Verbs", framesView] };

function tile([key, concern]) {
  const count = concern.countsCauses ? concern.counts.size : concern.events.length;
  const isCurrent = key === state.only;
  return link(count ? "a.tile.warns" : "a.tile", count > 0 && fragment({ only: isCurrent ? "" : key }), isCurrent,
    h("strong", number(count)), " ", concern.title[count === 1 ? 0 : 1]);
}

function render() {
  state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const view = own(VIEWS, state.view) ? state.view : Object.keys(VIEWS)[0];
  if (byId("search").value !== (state.q ?? "")) byId("search").value = state.q ?? "";
  byId("attention").replaceChildren(...(events.length ? Object.entries(CONCERNS).map(tile) : []));
  byId("tabs").replaceChildren(...Object.entries(VIEWS).map(([key, [name]]) =>
    link("a", fragment({ view: key, q: state.q }), key === view, name)));
  byId("view").replaceChildren(...VIEWS[view][1]().filter(Boolean));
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

// A link adds to the history, and a keystroke does not.
byId("search").addEventListener("input", ({ target }) => {
  history.replaceState(null, "", changed({ q: target.value }));
  render();
});
addEventListener("hashchange", () => {
  render();
  scrollTo(0, 0);
});
render();
