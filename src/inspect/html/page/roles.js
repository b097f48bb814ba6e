// The view of the roles: a heat map of their slots.

const MAPS = {
  said: ["In the sentences", "Where the best sentences put each role, as a percentage of its participants. A cell leads to its sentences."],
  corpus: ["In the corpus", "Where the corpus has each role's entities beside an event's word, as a percentage. A mention counts for every role that the entity fills, and for every event type that has the word."],
  profile: ["In the profiles", "Where each role is expected before the corpus is read, as a percentage. The slots are those of an active clause."],
};
const ORIGINS = {
  user: "your profile", shipped: "shipped profile", label: "guessed from its label",
  corpus: "no profile: learnt", unknown: "no profile",
};

function provenance(role) {
  if (role.lacksProfile) return h("span.badge", ORIGINS[role.origin]);
  const kind = role.clause ? "link" : role.class;
  return h("span.quiet", isDescribed(role) ? `${kind}, ${ORIGINS[role.origin]}` : `said as “${role.clause}”`);
}

function rolesView() {
  const map = own(MAPS, state.map) ? state.map : "said";
  const [rows, pager] = paged(found(rolesByUse, (role) => role.searched), "role");
  const isCounted = map !== "profile";
  const totals = rows.map((role) => sum(Object.values(role[map])));
  const shares = rows.map((role, index) =>
    new Map(Object.entries(role[map]).map(([slot, value]) => [slot, value / totals[index]])));
  const weight = (slot) => sum(shares.map((row, index) => (row.get(slot) ?? 0) * rows[index].uses));
  const slots = [...new Set(shares.flatMap((row) => [...row.keys()]))].sort((a, b) => weight(b) - weight(a));
  const cell = (role, slot, share) => {
    if (!share) return h("td");
    const title = `${role.label} as ${slot}: ${isCounted ? number(role[map][slot]) : `${percent(share)}%`}`;
    return h(share > 0.5 ? "td.strong" : "td", { style: `--share:${share}`, title },
      h("a", { href: map === "said" && fragment({ role: role.name, slot }) }, percent(share)));
  };
  const heading = (slot) => h("th", { scope: "col", title: gloss(slot) }, h("code", slot));
  const row = (role, index) => h("tr",
    h("th", { scope: "row" }, h("a", { href: fragment({ role: role.name }) }, roleChip(role)), " ", provenance(role)),
    isCounted && h("th.number.quiet", number(totals[index])),
    slots.map((slot) => cell(role, slot, shares[index].get(slot))));
  return [
    h("nav.chips", Object.entries(MAPS).map(([key, [name]]) => link("a.chip", changed({ map: key }), key === map, name))),
    h("p.quiet", MAPS[map][1], rows.length > 0 && !slots.length && " There are no such counts."),
    rows.length > 0 && h("div.card.scrolls", h("table.heat",
      h("tr", h("th"), isCounted && h("th.number.quiet", "count"), slots.map(heading)), rows.map(row))),
    slotKey(slots),
    pager,
  ];
}
