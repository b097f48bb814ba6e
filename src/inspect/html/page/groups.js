// The view of the groups: a list of pathways and genes, and one of them with its paragraphs and its graph.

/** The passages that the list shows of each group. */
const PREVIEWED = 6;
/** A passage of more events has no alternative in their own sentences, which would be a long list. */
const MOST_APART = 4;
/** With more characters after a chosen sentence, its controls part the paragraph, so that both are in sight. */
const MOST_BEFORE_PANEL = 300;

/** The class of a passage that needs review, or that has had it. */
function markOf(passage) {
  if (standing(passage).review.length) return ".due";
  return current("pins", passage.key) ? ".done" : "";
}

function groupNotes(group) {
  const [due, done] = [".due", ".done"].map((mark) => group.passages.filter((passage) => markOf(passage) === mark).length);
  return h("p.about", group.name && group.name !== group.title && h("code", group.name),
    h("span", counted(group.events.length, "event")),
    due > 0 && h("span.badge", `${number(due)} to review`),
    done > 0 && h("span.badge.done", `${number(done)} of ${number(group.passages.length)} reviewed`));
}

/** `ids` are those that the search names. The link leads to the sentence of an event with one of them. */
function groupCard(group, ids) {
  const event = ids.size > 0 && group.events.find((each) => each.passage && hasId(each, ids));
  const href = fragment({ group: group.address, event: event && event.address });
  return h("article.group", h("h2", h("a", { href, "data-key": `group ${group.address}` }, group.title)), groupNotes(group),
    h("p.sentence", group.passages.slice(0, PREVIEWED).map((passage) => [h(`span.passage${markOf(passage)}`, standing(passage).text), " "]),
      group.passages.length > PREVIEWED && "…"));
}

function groupList() {
  const [rows, pager] = paged(foundGroups(), "group");
  const ids = idsLike(state.q);
  const others = state.q ? foundEvents(events).length : 0;
  if (others) byId("status").append(" · ", h("a", { href: fragment({ view: "sentences", q: state.q }) }, `${counted(others, "event")} in Sentences`));
  return [rows.length > 0 && h("div.card.results", rows.map((group) => groupCard(group, ids))), pager];
}

/** A passage as generated, and its events in their own sentences. */
function passageWordings({ best, events: told }) {
  const apart = told.length === 1 ? told[0].sentences.map(readSentence) : [{ text: distinct(told.map((event) => event.best.text)).join(" ") }];
  const note = told.length === 1 ? "a sentence of the event by itself" : "one sentence for each event";
  return [{ text: best.text, note: "as generated" }, ...(told.length > MOST_APART ? [] : apart.map(({ text }) => ({ text, note })))]
    .filter((wording, index, all) => all.findIndex((other) => other.text === wording.text) === index);
}

/** Whether a change to an event's own sentence will change its paragraph. */
const isReworded = ({ key }) => work.pins.has(key) && [work.pins.get(key), modelPins.get(key)].some((own) => own?.scope === "both");

function toldEvent(event) {
  return h("li", { tabindex: -1 }, h("a", { href: eventLink(event), "data-key": `event ${event.place}` }, event.type.label), negation(event),
    h("p.about", event.args.map((arg) => h("span", roleChip(arg.role), " ", arg.label))));
}

function passagePanel(passage, select) {
  const { group, events: told } = passage;
  const index = group.passages.indexOf(passage);
  const step = (by, label) => {
    const other = group.passages[index + by];
    return other && button("button.link", label, label, () => select(other.events[0], label));
  };
  const onePerType = (some) => [...new Map(some.map((event) => [event.type, event])).values()];
  return h("div.panel",
    h("div.heading", h("h3", `Sentence ${index + 1} of ${group.passages.length}`), h("span.about", verdictBadges(passage))),
    reasons(passage),
    told.some(isReworded) && !current("pins", passage.key)
      && h("p.warning", "You have changed the own sentence of an event that is told here, so the next build words this part again."),
    reviewControls(passage, h("span.links", step(-1, "Previous"), step(1, "Next"))),
    onePerType(told.filter((event) => event.learnt)).map(learntWord),
    foldedPart("alternatives", "Alternatives", alternatives(passage, passageWordings(passage), ({ note }) => h("div.quiet", note))),
    foldedPart("events", told.length > 1 ? `The ${told.length} events that it tells` : "The event that it tells",
      h("ul.told", listed("told", told, toldEvent))),
    foldedPart("corpus", "In the corpus", onePerType(told).map((event) => h("div.source", h("h4", event.type.label), evidence(event)))));
}

/** Lights up the sentences and nodes of some passages, each of which has their numbers in `data-passages`. */
function point(numbers) {
  for (const each of document.querySelectorAll("[data-passages]")) {
    each.classList.toggle("pointed", each.dataset.passages.split(" ").some((own) => numbers.includes(own)));
  }
}

function groupPage(group) {
  const wanted = eventAt(state.event)?.passage;
  const asked = wanted?.group === group ? wanted : undefined;
  const firstDue = state.page ? undefined : group.passages.find(needsReview);
  const [passages, pager] = paged(group.passages, "sentence", asked ?? firstDue);
  const selected = asked ?? passages.find(needsReview) ?? passages[0];
  if (place.isNew && asked) place.focus = `passage ${passages.indexOf(asked)}`;
  if (groups.length > 1) byId("status").prepend(h("a", { href: fragment({ view: "groups" }) }, "‹ All groups"), " · ");

  /** Returns the key to focus, which is the passage's own if the control that was used has gone. */
  const select = (event, key) => {
    remember({ group: group.address, event: event.address });
    const at = group.passages.indexOf(event.passage);
    const isAtEnd = at === (key === "Next" ? group.passages.length - 1 : 0);
    return key && !isAtEnd ? key : `passage ${at % PAGE}`;
  };
  const pointer = (event, told, key) => {
    const numbers = distinct(told.map((each) => String(passages.indexOf(each.passage))));
    const click = (press) => {
      if (press.ctrlKey || press.metaKey || press.shiftKey) return;
      press.preventDefault();
      redraw(select(event));
    };
    const [enter, leave] = [() => point(numbers), () => point([])];
    return { href: passageLink(event), "data-key": key, "data-passages": numbers.join(" "), draggable: "false",
      click, pointerenter: enter, pointerleave: leave, focus: enter, blur: leave };
  };
  const inText = (passage) => [
    h(`a.passage${markOf(passage)}`,
      { ...pointer(passage.events[0], passage.events, `passage ${passages.indexOf(passage)}`), "aria-current": passage === selected && "true" },
      standing(passage).text), " "];
  const paragraph = (own) => own.length > 0 && h("p.sentence.paragraph", own.map(inText));
  const paragraphs = [...Map.groupBy(passages, (passage) => passage.paragraph).values()].map((own) => {
    if (!own.includes(selected)) return paragraph(own);
    const rest = own.slice(own.indexOf(selected) + 1);
    const after = asked && sum(rest.map((passage) => passage.best.text.length)) > MOST_BEFORE_PANEL ? rest : [];
    return [paragraph(own.slice(0, own.length - after.length)), passagePanel(selected, select), paragraph(after)];
  });

  const unread = () => passages.filter((passage) => !verdict(passage));
  const acceptRest = button("button", "accept rest", "Accept the rest", () => {
    announce(`${counted(unread().length, "sentence")} accepted.`);
    unread().forEach(accept);
    return "to changes";
  });
  const unsaid = group.unsaid.map(text);
  return [
    h("div.title", h("h2", group.title), groupNotes(group)),
    h("div.pathway",
      h("div.card.text.results",
        h("p.quiet", "Choose a sentence, or a node of the graph, to review it."), paragraphs,
        h("div.actions.closing", unread().length > 0 && acceptRest,
          changeCount() > 0 && h("a", { href: fragment({ view: "changes" }), "data-key": "to changes" }, `See and download ${counted(changeCount(), "change")} ›`)),
        unsaid.length > 0 && foldedPart("unsaid", `Not said in the text (${number(unsaid.length)})`,
          h("ul.unsaid", listed("unsaid", unsaid, (note) => h("li", { tabindex: -1 }, inWords(note)))))),
      drawing(group, passages, selected, pointer)),
    group.passages.length > PAGE && pager,
  ];
}

function groupsView() {
  if (!state.group) return groups.length === 1 && !state.q ? groupPage(groups[0]) : groupList();
  const ids = groups.some(({ address }) => address === state.group) ? new Set([state.group]) : idsLike(state.group);
  const group = groups.find(({ address }) => ids.has(address));
  return group ? groupPage(group) : [missing("group", state.group), ...groupList()];
}
