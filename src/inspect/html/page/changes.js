// The view of the changes and pins: what to download, what to run next, and a row for each.

const SCOPES = { describe: "in its paragraph", generate: "the event's own sentence", both: "the event's sentence, and in its paragraph" };
const typesByConcept = new Map(types.map((type) => [type.concept, type]));

/** A word of a command line. */
function shellWord(word) {
  const path = word.startsWith("-") ? `./${word}` : word;
  return /^[\w.+,/-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

function nextSteps() {
  // A table with no rows is still needed where it takes away the model's last one.
  const kinds = Object.keys(TABLES).filter((kind) => work[kind].size + CHANGES[kind].inModel.size > 0);
  const save = (kind) => button("button.primary", `download ${kind}`, `Download ${TABLES[kind].file}`, () => download(kind));
  const options = kinds.map((kind) => ` ${TABLES[kind].option} ${TABLES[kind].file}`).join("");
  const model = shellWord(data.model);
  return h("ol.card.steps",
    h("li", h("h2", "Download"),
      h("p.quiet", "A file has your changes and all that the model already had, so it replaces the last one."),
      h("div.actions", kinds.map(save))),
    h("li", h("h2", "Build again"),
      h("p.quiet", "Run the command that built this model, with ", kinds.length > 1 ? "these files" : "this file", " added. ",
        "If its options are in a configuration file, add ", kinds.length > 1 ? "them" : "it", " there."),
      h("pre", "framewright build --kb ", h("var", "YOUR_KB"), data.summary.sentences > 0 && [" --corpus ", h("var", "YOUR_CORPUS")],
        h("strong", options), ` --out ${model}`)),
    h("li", h("h2", "Read the result"),
      h("pre", `framewright ${groups.length ? "describe" : "generate"} --model ${model}\nframewright inspect --model ${model} --html report.html`)));
}

/** Undoes a change, or takes away what the model has. The focus stays on that row or goes to the next. */
function removal(kind, key, index, label) {
  const isChanged = work[kind].has(key);
  return button("button", `row ${index}`, isChanged ? "Undo" : label, () => {
    if (isChanged) work[kind].delete(key);
    else change(kind, key, null);
    announce(isChanged ? "The change is undone." : "It will be left out of the next download.");
  });
}

function pinRow(key, index) {
  const [subject, own, old] = [subjects.get(key), current("pins", key), modelPins.get(key)];
  const { ids, scope, note } = own ?? old;
  const now = own?.sentence ?? (subject?.isOwn ? "" : subject?.best.text ?? "");
  const before = (work.pins.has(key) && old?.sentence) || own?.replaces || subject?.best.text || "";
  const event = subject?.events[0];
  const badges = subject ? verdictBadges(subject) : h("span.badge.plain", own ? "pinned" : "unpinned");
  return h("article.change",
    h("div", now && h("p.sentence", before ? differing(now, before) : now),
      before && before !== now && h("p.sentence.before", h("span.unseen", "Before: "), differing(before, now, "del")),
      h("p.about", badges, note && h("span.badge", note), h("span", SCOPES[scope]),
        subject
          ? h("a", { href: isPassage(subject) ? passageLink(event) : eventLink(event), "data-key": `subject ${key}` },
            isPassage(subject) ? subject.group.title : event.id || event.type.label)
          : h("code", ids.join(", ")))),
    removal("pins", key, index, "Unpin"));
}

function wordRow(concept, index) {
  const [own, type] = [current("words", concept), typesByConcept.get(concept)];
  const was = own ? own.was : modelWords.get(concept).verb || modelWords.get(concept).noun;
  return h("article.change",
    h("div", h("p.sentence", `${type?.label ?? concept}: `, was && [h("del", `“${was}”`), " "], h("ins", own ? wordOf(own) : "the corpus's word")),
      h("p.about", work.words.has(concept) ? h("span.badge.done", own ? "corrected" : "removed") : h("span.badge.plain", "in the model"),
        h("span", "for the whole type"),
        type && h("a", { href: fragment({ type: type.name }), "data-key": `type ${concept}` }, counted(type.events.length, "event")))),
    removal("words", concept, index, "Remove"));
}

function changesView() {
  const entries = (kind, keys) => [...keys].map((key) => ({ kind, key }));
  const isLossy = ({ kind, key }) => kind === "pins" && subjects.has(key) && standing(subjects.get(key)).leftOut?.length;
  const all = ["words", "pins"].flatMap((kind) => entries(kind, [...work[kind].keys()].filter((key) => !CHANGES[kind].inModel.has(key))))
    .concat(entries("words", modelWords.keys()), entries("pins", modelPins.keys()));
  const lists = {
    "": ["All", all],
    new: ["Not yet built", all.filter(({ kind, key }) => work[kind].has(key))],
    model: ["In the model", all.filter(({ kind, key }) => CHANGES[kind].inModel.has(key))],
    lossy: ["Leaving out a participant", all.filter(isLossy)],
  };
  const show = own(lists, state.show) ? state.show : "";
  const searched = ({ kind, key }) => {
    const { sentence = "", verb = "", noun = "" } = current(kind, key) ?? CHANGES[kind].inModel.get(key);
    return folded([key, sentence, verb, noun, subjects.get(key)?.group?.title, typesByConcept.get(key)?.label]);
  };
  const [rows, pager] = paged(found(lists[show][1], searched), "correction");
  if (!all.length) {
    return [h("p.card.empty", "Nothing is changed or pinned yet. Open a sentence, and accept it, edit it or choose an alternative.")];
  }
  const chip = ([key, [name, list]]) =>
    h("a.chip", { href: changed({ show: key }), "aria-current": key === show && "true", "data-key": `show ${key}` }, name, " ", h("span.quiet", number(list.length)));
  const discard = button("button.link", "discard", "Discard all changes", () => {
    if (!confirm(`Discard ${counted(changeCount(), "change")}? What the model has is kept.`)) return;
    work.pins.clear();
    work.words.clear();
  });
  return [nextSteps(), h("nav.chips", Object.entries(lists).map(chip), changeCount() > 0 && h("span.links", discard)),
    rows.length > 0 && h("div.card", rows.map(({ kind, key }, index) => (kind === "pins" ? pinRow : wordRow)(key, index))), pager];
}
