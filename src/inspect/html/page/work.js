// The curator's work: what differs from the model's own pins and corrections. The browser keeps it
// under the hash of the knowledge base, so the reports of its models share it.
//
// A subject is what can be reviewed: an event's sentence, or a passage of a paragraph.

const STORAGE_KEY = `framewright:${data.kb}`;

const pinKey = (isPassage, ids) => `${isPassage ? "passage" : "event"}\n${[...ids].sort().join("\n")}`;
const modelPins = new Map(data.pins.map((pin) => [pinKey(pin.scope === "describe", pin.ids), pin]));
const modelWords = new Map(data.corrections.map(([concept, , verb, noun, , , source]) =>
  [concept, { concept, verb, noun, source }]));

/** Every subject by its key. */
const subjects = new Map();
for (const event of events) {
  // Events that share an id also share the sentence that is pinned to it.
  const id = [event.address, event.id].find((each) => modelPins.has(pinKey(false, [each]))) ?? event.address;
  Object.assign(event, { ids: [id], key: pinKey(false, [id]), events: [event] });
  subjects.set(event.key, event);
}
for (const passage of groups.flatMap((group) => group.passages)) {
  passage.ids = passage.pin?.ids ?? distinct(passage.events.map((event) => event.address));
  passage.key = pinKey(true, passage.ids);
  subjects.set(passage.key, passage);
}
const isPassage = (subject) => "paragraph" in subject;

/** `pins` and `words` hold null for one that is taken away. `drafts` has the text of each open editor. */
const work = { pins: new Map(), words: new Map(), drafts: new Map(), isSaved: true };

const agree = (fields) => (one, other) => fields.every((field) => one?.[field] === other?.[field]);
const CHANGES = {
  pins: { inModel: modelPins, isSame: agree(["sentence", "scope", "replaces"]) },
  words: { inModel: modelWords, isSame: agree(["verb", "noun"]) },
};

/** Sets a pin or a word. What the model already has is no change. */
function change(kind, key, value) {
  const { inModel, isSame } = CHANGES[kind];
  if (isSame(value, inModel.get(key))) work[kind].delete(key);
  else work[kind].set(key, value ?? null);
}

/** A pin or a word as the next build will have it. */
const current = (kind, key) => (work[kind].has(key) ? work[kind].get(key) : CHANGES[kind].inModel.get(key));
const allCurrent = (kind) => [...new Map([...CHANGES[kind].inModel, ...work[kind]])].filter(([, value]) => value);
const changeCount = () => work.pins.size + work.words.size;

/** By kind, the stored changes that this report does not need. An earlier report that is still in use does. */
const settled = { pins: new Map(), words: new Map() };
const wordingOf = (value) => value?.sentence ?? (value ? value.verb + value.noun : null);

/**
 * A stored change has the wording that it was made `from`. Once a model has had it, it only stands in
 * a report that has that wording, so it never overwrites what somebody has made of it since.
 */
function loadWork() {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {};
    work.drafts = new Map(stored.drafts);
    for (const [kind, { inModel, isSame }] of Object.entries(CHANGES)) {
      [work[kind], settled[kind]] = [new Map(), new Map()];
      for (const [key, { value, from, isBuilt }] of stored[kind] ?? []) {
        const own = inModel.get(key);
        if (isSame(value, own) || (isBuilt && from !== wordingOf(own))) settled[kind].set(key, { value, from, isBuilt: true });
        else work[kind].set(key, value);
      }
    }
  } catch {
    // What cannot be read is no work. If the browser refuses storage, saving finds that out.
  }
}

function saveWork() {
  const stored = (kind) => [...new Map([...settled[kind],
    ...[...work[kind]].map(([key, value]) => [key, { value, from: wordingOf(CHANGES[kind].inModel.get(key)) }])])];
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ pins: stored("pins"), words: stored("words"), drafts: [...work.drafts] }));
    work.isSaved = true;
  } catch {
    work.isSaved = false;
  }
}

function pin(subject, own, scope) {
  if (isPassage(subject)) {
    // An event is told once, so a pin from when the paragraph was planned otherwise must give way.
    const ids = new Set(subject.events.flatMap((event) => [event.address, event.id]));
    for (const [key, other] of allCurrent("pins")) {
      if (other.scope === "describe" && other.ids.some((id) => ids.has(id))) change("pins", key, null);
    }
  }
  const isApart = subject.isOwn && subject.pin?.sentence === subject.best.text;
  const replaces = isPassage(subject) && !isApart ? subject.best.text : "";
  change("pins", subject.key, { ids: subject.ids, sentence: own, scope: isPassage(subject) ? "describe" : scope, replaces });
}

/** A subject's sentence with this pin, or with none. */
function withPin(subject, own) {
  const { best } = subject;
  if (!own) return best;
  const review = own.note ? [own.note] : [];
  if (own.sentence === best.text) {
    // Where the passage is already the curator's text, only the model knows what that leaves out.
    return { ...best, review, leftOut: (subject.isOwn && subject.pin?.left_out) || [] };
  }
  const { links, leftOut } = relink(own.sentence, best, subject.events);
  return { text: own.sentence, links, review, unsaid: leftOut, leftOut };
}

/** A subject's sentence as the model gives it. */
const built = (subject) => (subject.built ??= withPin(subject, modelPins.get(subject.key)));
/** The same with the curator's change. */
const standing = (subject) => (work.pins.has(subject.key) ? withPin(subject, work.pins.get(subject.key)) : built(subject));

/** What has been done to a subject, in one word. */
function verdict(subject) {
  if (!work.pins.has(subject.key)) return modelPins.has(subject.key) || subject.isOwn ? "pinned" : "";
  const own = work.pins.get(subject.key);
  if (!own) return "unpinned";
  return own.sentence === built(subject).text ? "accepted" : "edited";
}

loadWork();
saveWork();
