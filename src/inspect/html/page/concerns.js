// Finds what needs a curator's attention.

/**
 * Each concern finds its `causes` in an event: the names that a curator would have to mend. Its tile
 * counts events, unless it `countsCauses`. If it `isOfType`, its one cause is the event's type.
 */
const CONCERNS = {
  review: {
    title: ["event to review", "events to review"],
    badge: "review",
    advice: "Something in these sentences was guessed or left out. Read each one, and accept or correct it.",
    causes: (event) => built(event).review.map((reason) => inWords(reason)),
  },
  evidence: {
    title: ["event with no evidence", "events with no evidence"],
    badge: "no evidence",
    isOfType: true,
    advice: "The corpus never has these events' own words in a clause or with a preposition, so role profiles decide their wording. Give their types the words that the field uses in a lexicon table, or mine more text.",
    causes: (event) => (event.uses || event.learnt?.counts ? [] : [event.type.label]),
  },
  label: {
    title: ["entity with no label", "entities with no label"],
    badge: "no label",
    countsCauses: true,
    advice: "These stand in sentences as ids. Add the ontologies that name them to --kb, or give them nouns in a lexicon table.",
    causes: (event) => event.unlabelled.filter((id) => built(event).text.includes(id)),
  },
  profile: {
    title: ["role with no profile", "roles with no profile"],
    badge: "no profile",
    countsCauses: true,
    advice: "Nothing says what these roles mean, so their slots are learnt from the corpus or guessed. Describe them in a --roles file.",
    causes: (event) => flat(event.args, "args").filter(({ role }) => role.lacksProfile).map(({ role }) => role.label),
  },
  unsaid: {
    title: ["sentence with something unsaid", "sentences with something unsaid"],
    badge: "unsaid",
    advice: "The knowledge base states this and the sentence does not. Where that misleads, edit the sentence.",
    causes: (event) => built(event).unsaid.map((note) => inWords(note)),
  },
};

for (const concern of Object.values(CONCERNS)) {
  concern.events = events.filter((event) => concern.causes(event).length);
  concern.counts = new Map();
  for (const event of concern.events) {
    for (const cause of new Set(concern.causes(event))) {
      concern.counts.set(cause, (concern.counts.get(cause) ?? 0) + 1);
    }
  }
}

/** The items that need review, and then the others. The order holds while the curator works through them. */
const reviewFirst = (items, needsIt) => [...items.filter(needsIt), ...items.filter((item) => !needsIt(item))];
const needsReview = (subject) => built(subject).review.length > 0;
const eventsInOrder = reviewFirst(events, needsReview);
const groupsInOrder = reviewFirst(groups, (group) => group.passages.some(needsReview));
