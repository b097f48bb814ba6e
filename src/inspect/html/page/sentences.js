// The view of the events: a row for each, whose details are made when it is opened.

const negation = ({ isNegated, isHedged }) =>
  [isNegated && "negated", isHedged && "uncertain"].filter(Boolean).map((word) => [" ", h("span.badge.plain", word)]);
const eventLink = (event) => fragment({ event: event.address });
const passageLink = (event) => fragment({ group: event.group.address, event: event.address });

function participants(args) {
  return h("ul.args", args.map((arg) =>
    h("li", roleChip(arg.role), " ", named(arg), negation(arg), arg.args.length > 0 && participants(arg.args))));
}

function details(event) {
  const { best, type } = event;
  const wordings = event.sentences.map(readSentence);
  const note = (other) => [
    h("div.quiet", frameName(other.frame),
      other.text === best.text ? " · as generated" : ` · ${signed(other.score - best.score)} against the best`,
      other.unsaid.length > 0 && ` · unsaid: ${inWords(other.unsaid.join("; "))}`),
    other.example && other.example.text !== best.example?.text && quotation(other.example)];
  const frames = [...wordings.map(({ frame }) => frame), ...type.frames.map((frame) => readFrame(frame).name),
    best.example?.frame ?? (event.nearest ? readExample(event.nearest).frame : "")];
  return h("div.details",
    h("div.wide", reasons(event), reviewControls(event, h("span.links",
      event.passage && h("a", { href: passageLink(event), "data-key": `paragraph ${event.place}` }, "In its paragraph"),
      h("a", { href: eventLink(event), "data-key": `link ${event.place}` }, "Link to this event")))),
    h("div",
      part("Alternatives", alternatives(event, wordings, note)),
      event.learnt && part("Learnt word", learntWord(event)),
      part("In the corpus", evidence(event)),
      part("In the knowledge base", h("p", named(type), negation(event)), participants(event.args))),
    h("div",
      part(`Score ${signed(best.score)} as generated`, h("p", frameName(best.frame)), factorTable(event)),
      type.total > 0 && part("Commonest frames", frameBars(type),
        h("p.quiet", `Of ${counted(type.total, "mention")} of the type's name, or of a parent's or sibling's.`)),
      part("Key", slotKey(frames))));
}

function eventRow(event) {
  // A change settles the reasons to review, and has its own badge for what it leaves out.
  const isSettled = (key) => (key === "review" && work.pins.get(event.key)) || (key === "unsaid" && standing(event).leftOut?.length);
  const badges = Object.entries(CONCERNS).map(([key, { badge, causes, isOfType }]) => {
    const all = !isSettled(key) && distinct(causes(event)).join("; ");
    return all && (isOfType || key === "review" ? h("span.badge", { title: all }, badge) : h("span.badge", `${badge}: ${all}`));
  });
  const summary = h("summary", { "data-key": `event ${event.place}` }, sentence(standing(event)),
    h("span.about", event.id && h("code", event.id), h("span", event.type.label),
      evidenceNote(event) && h("span", evidenceNote(event)), verdictBadges(event), badges));
  const isOpen = () => place.open.includes(event.place);
  const row = h("details.event", { open: isOpen() && "open" }, summary, isOpen() && details(event));
  row.addEventListener("toggle", () => {
    if (row.open === isOpen() || !row.isConnected) return;
    if (row.childElementCount === 1) row.append(details(event));
    place.open = row.open ? [...place.open, event.place] : place.open.filter((other) => other !== event.place);
    remember({ event: events[place.open.at(-1)]?.address });
  });
  return row;
}

function concernPanel(concern) {
  const cause = ([name, count]) => link("a.chip", changed({ cause: name === state.cause ? "" : name }),
    name === state.cause, name, " ", h("span.quiet", number(count)));
  // In an ontology each event has its own type, and a list of those would repeat the rows.
  concern.ranked ??= [...concern.counts].filter(([, count]) => !concern.isOfType || count > 1).sort((a, b) => b[1] - a[1]);
  return h("aside", h("p", concern.advice), concern.ranked.length > 0 && h("div.chips", listed("cause", concern.ranked, cause)));
}

function legend() {
  const entry = (role) => {
    const isCurrent = role.name === state.role;
    return link("a", changed({ role: isCurrent ? "" : role.name, slot: "" }), isCurrent, roleChip(role));
  };
  return h("nav.chips.legend", { "aria-label": "Roles" }, listed("role", rolesByUse, entry));
}

const missing = (what, address) => h("aside", `This report has no ${what} “${address}”. It may be from another model.`);

function sentencesView() {
  const concern = own(CONCERNS, state.only);
  const { type, role, slot, cause } = state;
  const hasRole = (event) => (slot
    ? flat(event.best.links, "links").some((link) => link.role.name === role && link.slot === slot)
    : flat(event.args, "args").some((arg) => arg.role.name === role));
  const hasCause = (event) => (cause ? concern.causes(event).includes(cause) : concern.causes(event).length > 0);
  const matches = foundEvents(eventsInOrder.filter((event) =>
    (!type || event.type.name === type) && (!role || hasRole(event)) && (!concern || hasCause(event))));
  const wanted = eventAt(state.event);
  const [rows, pager] = paged(matches, "event", wanted);
  const opened = wanted ?? (matches.length === 1 && matches[0]);
  if (place.isNew && opened) place.open = [opened.place];
  if (place.isNew && wanted) place.focus = `event ${wanted.place}`;
  const roleLabel = roleLabels.get(role) ?? role;
  const filters = [
    concern && concern.badge + (cause ? `: ${cause}` : ""),
    type && `type ${type}`,
    role && `role ${roleLabel}${slot ? ` as ${slot}` : ""}`,
  ].filter(Boolean);
  if (filters.length) byId("status").append(` · ${filters.join(" · ")} · `, h("a", { href: fragment({ view: state.view, q: state.q }) }, "Clear"));
  return [state.event && !wanted && missing("event", state.event), concern?.events.length > 0 && concernPanel(concern), legend(),
    rows.length > 0 && h("div.card.results", rows.map(eventRow)), pager];
}
