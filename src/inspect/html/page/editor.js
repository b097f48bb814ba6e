// The controls by which a subject is accepted, edited or given an alternative, and a learnt word corrected.

/** A text as a table keeps it: composed, trimmed, and with no control character but tabs and line breaks. */
const tidied = (typed) => typed.replace(/[^\P{Cc}\t\n]|\ufeff/gu, "").normalize("NFC").trim();

/** Each participant comes after its role, which the curator can see in the event. */
const lossNote = (leftOut) => `Leaves out ${distinct(leftOut.map((each) => each.slice(each.indexOf(": ") + 2))).join(", ")}`;

function verdictBadges(subject) {
  const [word, { leftOut = [] }] = [verdict(subject), standing(subject)];
  return [
    word && h(work.pins.has(subject.key) ? "span.badge.done" : "span.badge.plain", word),
    leftOut.length > 0 && h("span.badge", lossNote(leftOut)),
  ];
}

/** A form whose one field is a draft, which outlives a redrawing and a reload. */
function draftForm(key, field, { back, save, saveLabel, onInput }, ...more) {
  const close = () => {
    work.drafts.delete(key);
    return back;
  };
  const submit = (event) => {
    event.preventDefault();
    const typed = tidied(field.value);
    field.setCustomValidity(typed ? "" : "Write something, or cancel.");
    if (!field.reportValidity()) return;
    save(typed);
    redraw(close());
  };
  const keydown = (event) => {
    if (event.key === "Escape") redraw(close());
    else if (event.target === field && event.key === "Enter" && !event.shiftKey && !event.isComposing) submit(event);
  };
  field.value = work.drafts.get(key);
  field.dataset.key = `field ${key}`;
  field.addEventListener("input", () => {
    field.setCustomValidity("");
    work.drafts.set(key, field.value);
    saveWork();
    onInput?.();
  });
  onInput?.();
  return h("form.editor", { submit, keydown, novalidate: "novalidate" }, field, more,
    h("div.actions", h("button.primary", saveLabel), button("button", `cancel ${key}`, "Cancel", close)));
}

function openDraft(key, words) {
  work.drafts.set(key, words);
  return `field ${key}`;
}

/** A new wording also tells its event in the paragraph, unless the curator has said otherwise. */
function scopeOfEdit(subject) {
  const own = current("pins", subject.key);
  return own && own.sentence !== subject.best.text ? own.scope : "both";
}

/** The generated wording is only accepted, which leaves the paragraph as it is. */
function reword(subject, own, scope = scopeOfEdit(subject)) {
  pin(subject, own, own === subject.best.text ? "generate" : scope);
  announce("The sentence is saved.");
}

function sentenceEditor(subject) {
  const field = h("textarea.sentence", { rows: 3, "aria-label": "Your sentence" });
  const warning = h("p.warning", { role: "status" });
  const inParagraph = h("input", { type: "checkbox", "data-key": `scope ${subject.key}` });
  inParagraph.checked = scopeOfEdit(subject) === "both";
  return draftForm(subject.key, field, {
    back: `edit ${subject.key}`,
    saveLabel: "Save",
    save: (typed) => reword(subject, typed, inParagraph.checked ? "both" : "generate"),
    onInput() {
      const { leftOut } = relink(field.value, subject.best, subject.events);
      warning.textContent = leftOut.length ? lossNote(leftOut) : "";
    },
  }, warning, !isPassage(subject) && subject.group && h("label", inParagraph, " Use it in the paragraph too"));
}

/** Accept, Undo and Unpin share a key, so that the focus stays where one gives way to another. */
function reviewControls(subject, ...more) {
  const { key } = subject;
  if (work.drafts.has(key)) return sentenceEditor(subject);
  const act = (selector, label, action, said) => button(selector, `verdict ${key}`, label, () => {
    action();
    announce(said);
  });
  const isChanged = work.pins.has(key);
  const canAccept = !isChanged && (!verdict(subject) || needsReview(subject));
  return h("div.actions",
    canAccept && act("button.primary", "Accept", () => accept(subject), "The sentence is accepted."),
    isChanged && act("button", "Undo", () => work.pins.delete(key), "The change is undone."),
    !isChanged && modelPins.has(key) && act("button", "Unpin", () => change("pins", key, null), "The sentence is unpinned."),
    button("button", `edit ${key}`, "Edit", () => openDraft(key, standing(subject).text)),
    more);
}

const accept = (subject) => pin(subject, built(subject).text, "generate");

/** Other wordings, each with what it has that the subject's sentence lacks. `note` describes one. */
function alternatives(subject, wordings, note) {
  const now = standing(subject).text;
  const item = (other, index) => h("li",
    h("div", h("span.sentence", differing(other.text, now)), note(other)),
    button("button", `use ${index} ${subject.key}`, "Use this", () => {
      work.drafts.delete(subject.key);
      reword(subject, other.text);
      return `verdict ${subject.key}`;
    }));
  const others = wordings.filter((other) => other.text !== now);
  return others.length > 0 && h("ul.others", others.map(item));
}

function reasons(subject) {
  const { review } = standing(subject);
  return review.length > 0 && h("ul.reasons", review.map((reason) => h("li", h("strong", "To review: "), inWords(reason))));
}

const wordOf = ({ verb, noun }) => (verb || noun ? `“${verb || noun}”` : "no learnt word");

/** The word that an event's type has learnt, and the way to correct it for the whole type. */
function learntWord(event) {
  const { type, learnt } = event;
  const [key, kind] = [`word ${event.key}`, learnt.isNoun ? "noun" : "verb"];
  const sharers = counted(type.events.filter((other) => other.learnt?.words === learnt.words).length, "event");
  const correct = (words) => {
    const source = ["corpus: a correction", ...(words ? learnt.notes : [])].join(", ");
    const row = { concept: type.concept, verb: "", noun: "", [kind]: words, source, was: learnt.words };
    change("words", type.concept, words === learnt.words ? modelWords.get(type.concept) : row);
    announce(`The ${kind} is corrected.`);
  };
  const pending = work.words.get(type.concept);
  const said = h("p", h("strong", `“${learnt.words}”`), ` is the ${learnt.counts ? "learnt" : "corrected"} ${kind} of ${type.label}, in ${sharers}.`,
    pending && [" ", h("span.badge.done", `${wordOf(pending)} after the next build`)]);
  if (work.drafts.has(key)) {
    const field = h("input", { type: "text", "aria-label": `The ${kind} of ${type.label}`, autocapitalize: "none" });
    const forbid = button("button.link", `forbid ${key}`, "Use no learnt word", () => {
      correct("");
      work.drafts.delete(key);
      return key;
    });
    const form = { back: key, saveLabel: "Save for the whole type", save: (typed) => correct(typed.replace(/\s+/g, " ")) };
    return h("div.word", said, draftForm(key, field, form,
      h("p.quiet", learnt.isNoun ? "Write a singular noun. " : "Write the base form, as in “activate” or “bind to”. ",
        "Sentences that are accepted or pinned keep their own words. ", forbid)));
  }
  return h("div.word", said, pending
    ? button("button", key, "Undo the correction", () => { work.words.delete(type.concept); })
    : button("button", key, `Correct the ${kind}`, () => openDraft(key, learnt.words)));
}
