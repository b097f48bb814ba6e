//! Finds the corpus sentence that is nearest to an event.

use framewright_core::fold::{fold, term_key};
use framewright_core::sort::SharedSort;
use framewright_core::store::{Store, StoreError};
use framewright_core::{Frame, Head, Slot, SlotSet};

use super::plan::{Construction, Plan};
use super::scene::Scene;
use super::{About, Attestation, marks};
use crate::english::forms::content_words;
use crate::english::nouns;
use crate::lexicon::key;
use crate::model::LazySection;
use crate::model::learnt::{ArchivedQuotes, QuoteKey, Quotes};
use crate::model::sections::{
    ArchivedExample, ArchivedExamples, ArchivedNouns, Examples, Nouns, find,
};

/// An event with more participants is a list, of which only the first are looked for in pairs.
const MOST_PAIRED: usize = 12;

/// The sentences of a model, which only an explanation reads.
pub struct Quoter<'m> {
    examples: LazySection<'m, Examples>,
    quotes: Option<LazySection<'m, Quotes>>,
    nouns: LazySection<'m, Nouns>,
}

impl<'m> Quoter<'m> {
    pub fn new(store: &'m Store) -> Quoter<'m> {
        let quotes = store.has::<Quotes>().then(|| LazySection::new(store));
        Quoter { examples: LazySection::new(store), quotes, nouns: LazySection::new(store) }
    }

    /// A sentence with the event's word and two of its participants, or else with one of them or its
    /// class, or else with the word alone. A plan that follows a corpus frame gets that frame.
    pub fn attest(&self, scene: &Scene, plan: &Plan) -> Result<Option<Attestation>, StoreError> {
        let is_clause = matches!(
            plan.form,
            Construction::Active | Construction::Passive | Construction::Causative
        );
        let own = if is_clause { scene.words.verb.as_ref() } else { Some(&scene.words.noun) };
        let words: Vec<String> =
            own.into_iter().chain(&scene.words.counted).map(|word| term_key(word)).collect();
        let quotes = self
            .quotes
            .as_ref()
            .filter(|_| plan.frame.is_none())
            .map(LazySection::get)
            .transpose()?;
        let (examples, nouns) = (self.examples.get()?, self.nouns.get()?);
        let found = (quotes.and_then(|quotes| with_participants(quotes, scene, &words)))
            .or_else(|| with_word(examples, nouns, scene, plan, &words, is_clause))
            .or_else(|| {
                words.iter().find_map(|word| quote(quotes?, scene, word, QuoteKey::AnyEntity))
            });
        Ok(found)
    }
}

fn with_participants(
    quotes: &ArchivedQuotes,
    scene: &Scene,
    words: &[String],
) -> Option<Attestation> {
    let args = scene.event.args.iter().take(MOST_PAIRED);
    let keys: Vec<String> = args.clone().filter_map(|arg| arg.filler.entity()).map(key).collect();
    let pairs = keys
        .iter()
        .enumerate()
        .flat_map(|(at, one)| keys[..at].iter().map(|other| QuoteKey::Pair(one, other)));
    let actor = scene.words.learnt.iter().flat_map(|learnt| &learnt.actor);
    let classes = actor.chain(args.flat_map(|arg| &arg.class)).map(|class| QuoteKey::Class(class));
    let mut nearest_first =
        pairs.chain(keys.iter().map(|own| QuoteKey::Entity(own))).chain(classes);
    nearest_first.find_map(|about| words.iter().find_map(|word| quote(quotes, scene, word, about)))
}

fn quote(quotes: &ArchivedQuotes, scene: &Scene, word: &str, key: QuoteKey) -> Option<Attestation> {
    let quote = quotes.quotes.get(find(&quotes.index, &key.with(word))?.to_native() as usize)?;
    let mut found = Attestation::of(&quote.example, word.into());
    match key {
        QuoteKey::Pair(..) => found.about = About::Participants,
        QuoteKey::Entity(_) | QuoteKey::Class(_) => found.about = About::Participant,
        QuoteKey::AnyEntity => return Some(found.of_event(scene)),
    }
    found.marks.extend(quote.names.iter().filter_map(|name| marks::find(&found.text, name)));
    Some(found.of_event(scene))
}

/// A sentence of the field before any other, and then one with the very frame before a larger one.
fn with_word(
    examples: &ArchivedExamples,
    nouns: &ArchivedNouns,
    scene: &Scene,
    plan: &Plan,
    words: &[String],
    is_clause: bool,
) -> Option<Attestation> {
    let head = if is_clause { Head::Verb } else { Head::Noun };
    let slots = plan.placements.iter().map(|placement| placement.slot);
    let wanted: SlotSet = match plan.form {
        Construction::Passive => slots.chain([Slot::Auxpass]).collect(),
        // The subject belongs to the general verb, and a caused object is the subject of the event's.
        Construction::Supported(_) => slots.filter(|&slot| slot != Slot::Nsubj).collect(),
        Construction::Causative => slots.filter(|&slot| slot != Slot::Dobj).collect(),
        Construction::Active | Construction::Nominal | Construction::Attribute => slots.collect(),
    };
    // Zero for the very frame. A larger one may add only phrases, which leave the voice as it is.
    let surplus = |example: &ArchivedExample| {
        let frame = Frame::from(&example.frame);
        let found: SlotSet = frame.slots().collect();
        let surplus = found.without(wanted);
        let fits = match plan.frame {
            Some(exact) => frame.in_paper() == exact,
            None => {
                frame.head() == head
                    && found.has_all(wanted)
                    && surplus.iter().all(|slot| slot.is_prepositional() || slot == Slot::Amod)
            }
        };
        fits.then_some(surplus.len())
    };
    let is_entity = |word: &String| {
        let word = nouns::singular(word).unwrap_or(word.clone());
        find(&nouns.terms, &word).or_else(|| find(&nouns.heads, &word)).is_some()
    };
    let is_in_field = |example: &ArchivedExample| {
        plan.frame.is_none() && content_words(&example.text).iter().any(is_entity)
    };
    let of_event = words.iter().find_map(|word| {
        let all = find(&examples.0, word)?.iter().map(|own| (surplus(own), own));
        let mut ranked: Vec<_> = all
            .filter(|(surplus, own)| surplus.is_some() || Frame::from(&own.frame).head() == head)
            .collect();
        ranked.order_by_key(|(surplus, _)| surplus.unwrap_or(usize::MAX));
        // Reading a sentence takes longest, so they are read from the best down.
        let (_, best) = (ranked.iter().find(|(_, own)| is_in_field(own)))
            .or(ranked.first().filter(|(surplus, _)| surplus.is_some()))?;
        Some(Attestation::of(best, word.clone()).of_event(scene))
    });
    of_event.or_else(|| {
        let lists = examples.0.iter().filter(|_| plan.frame.is_some());
        let mut all =
            lists.flat_map(|entry| entry.1.iter().map(move |example| (&entry.0, example)));
        let (word, example) = all.find(|(_, example)| surplus(example) == Some(0))?;
        Some(Attestation { about: About::Frame, ..Attestation::of(example, word.to_string()) })
    })
}

impl Attestation {
    /// A stored example of the word `head`.
    pub(crate) fn of(example: &ArchivedExample, head: String) -> Attestation {
        let document = Some(example.document.to_string()).filter(|id| !id.is_empty());
        Attestation::new(
            document,
            example.text.to_string(),
            head,
            Frame::from(&example.frame).to_string(),
        )
    }

    pub(super) fn new(
        document: Option<String>,
        text: String,
        head: String,
        frame: String,
    ) -> Attestation {
        let marks = marks::find(&text, &head).into_iter().collect();
        Attestation { document, text, head, frame, about: About::Verb, marks }
    }

    /// The same, with the event's participants marked and counted where it has their very words.
    pub(super) fn of_event(mut self, scene: &Scene) -> Attestation {
        let names =
            scene.participants.iter().filter_map(|own| own.entity()).map(|noun| &noun.singular);
        let names = names.filter(|name| fold(name) != self.head);
        let mut spans: Vec<[usize; 2]> =
            names.filter_map(|name| marks::find(&self.text, name)).collect();
        apart(&mut spans);
        self.about = match (self.about, spans.len()) {
            (_, 2..) => About::Participants,
            (About::Verb, 1) => About::Participant,
            (about, _) => about,
        };
        self.marks.extend(spans);
        apart(&mut self.marks);
        self
    }
}

/// Sorts spans, and joins those that overlap.
fn apart(spans: &mut Vec<[usize; 2]>) {
    spans.sort_unstable();
    spans.dedup_by(|later, kept| {
        let overlaps = later[0] < kept[1];
        kept[1] = if overlaps { kept[1].max(later[1]) } else { kept[1] };
        overlaps
    });
}
