// The view of the event types, or of the verbs of a model that has only cases.

function framesView() {
  const [rows, pager] = paged(found(typesByUse, (type) => type.searched), events.length ? "event type" : "verb");
  const card = (type) => h("section.card.type", h("h2", named(type)),
    h("p.quiet", events.length
      ? [h("a", { href: fragment({ type: type.name }) }, counted(type.events.length, "event")), ` · ${counted(type.total, "mention")}`]
      : counted(type.total, "case")),
    frameBars(type));
  const about = events.length
    ? "A frame is a verb (VB) or noun (NN) with the slots around it. These are the commonest of each event type, counted over its words and, in a taxonomy, those of its parents and siblings."
    : "This model has no knowledge base, so it has no sentences of its own. These are the verbs of its cases, with their commonest templates.";
  return [h("p.quiet", about), h("div.types", rows.map(card)),
    events.length > 0 && slotKey(rows.flatMap((type) => type.frames.map((frame) => readFrame(frame).name))), pager];
}
