// The view of the events: a row for each, whose details are made when it is opened.

const negation = ({ isNegated }) => isNegated && [" ", h("span.badge.plain", "negated")];

function participants(args) {
  return h("ul.args", args.map((arg) =>
    h("li", roleChip(arg.role), " ", named(arg), negation(arg), arg.args.length > 0 && participants(arg.args))));
}

function quotation({ text, source, head, frame }) {
  return h("blockquote", h("p.attested", text), h("cite", `“${head}” as `, frameName(frame), source && ` in ${source}`));
}

function evidence({ best, nearest }) {
  if (best.example) return quotation(best.example);
  return nearest
    ? [h("p.quiet", "The model holds no sentence with this frame. The nearest is:"), quotation(readExample(nearest))]
    : h("p.quiet", "The model holds no sentence with the event's own words.");
}

/** A factor starts with the name of its role or entity, which in an ontology is an id. */
function factorTable(event) {
  const terms = event.args.flatMap((arg) => [arg.role, arg]);
  const labelled = (factor) => {
    const term = terms.find(({ name }) => factor.startsWith(`${name} `));
    return term ? term.label + factor.slice(term.name.length) : factor;
  };
  const row = ({ name, log, isCorpus }) =>
    h("tr", h("td.number", signed(log)), h("td.quiet", isCorpus ? "corpus" : "prior"), h("td", labelled(name)));
  return h("table.factors", event.factors.map(readFactor).map(row));
}

function alternative(other, best) {
  const gap = best.isPinned ? `score ${signed(other.score)}` : `${signed(other.score - best.score)} against the best`;
  return h("li", sentence(other),
    h("div.quiet", frameName(other.frame), ` · ${gap}`, other.unsaid.length > 0 && ` · unsaid: ${other.unsaid.join("; ")}`),
    other.example && other.example.text !== best.example?.text && quotation(other.example));
}

function details(event) {
  const { best, type } = event;
  const others = event.sentences.slice(1).map(readSentence);
  const part = (title, ...body) => h("section", h("h3", title), body);
  return h("div.details",
    h("div",
      best.review.length > 0 && part("To review", h("ul", best.review.map((reason) => h("li", reason)))),
      !best.isPinned && part("In the corpus", evidence(event)),
      part("Alternatives", others.length ? h("ul.others", others.map((other) => alternative(other, best))) : h("p.quiet", "None.")),
      part("In the knowledge base", h("p", named(type), negation(event)), participants(event.args))),
    h("div",
      !best.isPinned && part(`Score ${signed(best.score)}`, h("p", frameName(best.frame)), factorTable(event)),
      part("Commonest frames", frameBars(type),
        type.total > 0 && h("p.quiet", `Of ${counted(type.total, "mention")} of the type, or of any parent or sibling.`))));
}

function eventRow(event, isOpen) {
  const badges = Object.values(CONCERNS).map(({ badge, causes, isOfType }) => {
    const all = [...new Set(causes(event))].join("; ");
    return all && h("span.badge", isOfType ? badge : `${badge}: ${all}`);
  });
  const row = h("details.event", h("summary", sentence(event.best),
    h("span.about",
      event.id && h("code", event.id),
      h("span", event.type.label),
      event.uses > 0 && h("span", `${counted(event.uses, "use")} of its words in the corpus`),
      event.best.isPinned && h("span.badge.plain", "pinned"),
      event.best.review.length > 0 && h("span.badge", { title: event.best.review.join("; ") }, "review"),
      badges)));
  const fill = () => row.childElementCount === 1 && row.append(details(event));
  row.addEventListener("toggle", fill);
  row.open = isOpen;
  if (isOpen) fill();
  return row;
}

function concernPanel(concern) {
  const cause = ([name, count]) => link("a.chip", changed({ cause: name === state.cause ? "" : name }),
    name === state.cause, name, " ", h("span.quiet", number(count)));
  // In an ontology each event has its own type, and a list of those would repeat the rows.
  const causes = [...concern.counts].filter(([, count]) => !concern.isOfType || count > 1).sort((a, b) => b[1] - a[1]);
  return h("aside", h("p", concern.advice), causes.length > 0 && h("div.chips", listed(causes, cause)));
}

function legend() {
  const entry = (role) => {
    const isCurrent = role.name === state.role;
    return link("a", changed({ role: isCurrent ? "" : role.name, slot: "" }), isCurrent, roleChip(role));
  };
  return h("nav.chips.legend", { "aria-label": "Roles" }, listed(rolesByUse, entry));
}

function sentencesView() {
  const concern = own(CONCERNS, state.only);
  const { type, role, slot, cause } = state;
  const hasRole = (event) => (slot
    ? flat(event.best.links, "links").some((link) => link.role.name === role && link.slot === slot)
    : flat(event.args, "args").some((arg) => arg.role.name === role));
  const chosen = (concern?.events ?? events).filter((event) =>
    (!type || event.type.name === type) && (!role || hasRole(event))
    && (!concern || !cause || concern.causes(event).includes(cause)));
  const matches = found(chosen, searchedText);
  const [rows, pager] = paged(matches, "event");
  const roleLabel = roles.find(({ name }) => name === role)?.label ?? role;
  const filters = [
    concern && concern.badge + (cause ? `: ${cause}` : ""),
    type && `type ${type}`,
    role && `role ${roleLabel}${slot ? ` as ${slot}` : ""}`,
  ].filter(Boolean);
  if (filters.length) byId("status").append(` · ${filters.join(" · ")} · `, h("a", { href: fragment({ q: state.q }) }, "Clear"));
  return [concern?.events.length > 0 && concernPanel(concern), legend(),
    rows.length > 0 && h("div.card", rows.map((event) => eventRow(event, matches.length === 1))), pager];
}
