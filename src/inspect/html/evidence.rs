//! What the corpus has of one event's own words. Those of its type's parents and siblings are left out.

use std::cmp::Reverse;

use foldhash::HashMap;
use framewright_core::fold::term_key;
use framewright_core::store::Store;
use framewright_core::{Frame, Slot, SlotSet};

use crate::inspect::lexicon;
use crate::lexicon::key;
use crate::model::learnt::Quotes;
use crate::model::lexicon::{ConceptKind, Entries, MergedConcept};
use crate::model::sections::{
    ArchivedExample, ArchivedExamples, ArchivedVerbs, Examples, Verbs, find,
};
use crate::{About, Attestation, Candidate, Error, Event};

pub struct Evidence<'m> {
    verbs: &'m ArchivedVerbs,
    examples: &'m ArchivedExamples,
    /// The event types, by key.
    types: HashMap<&'m str, &'m MergedConcept>,
    /// Whether the model keeps any sentence of the corpus.
    pub has_quotations: bool,
}

impl<'m> Evidence<'m> {
    pub fn new(store: &'m Store, entries: &'m Entries) -> Result<Evidence<'m>, Error> {
        let types =
            entries.concepts.iter().filter(|(_, concept)| concept.kind == ConceptKind::Event);
        let examples = store.section::<Examples>()?;
        let has_quotes =
            store.optional_section::<Quotes>()?.is_some_and(|own| !own.quotes.is_empty());
        Ok(Evidence {
            has_quotations: has_quotes || examples.0.iter().any(|own| !own.1.is_empty()),
            verbs: store.section::<Verbs>()?,
            examples,
            types: types.map(|(key, concept)| (key.as_str(), concept)).collect(),
        })
    }

    /// The clauses and noun phrases that the default scorer learns an event's wording from: those of
    /// the verb that it was given, or else of its type's words.
    pub fn uses(&self, event: &Event) -> u64 {
        let verb = event.verb.as_ref().and_then(|verb| find(&self.verbs.verbs, &term_key(verb)));
        let class = find(&self.verbs.events, &key(&event.event))
            .and_then(|index| self.verbs.classes.get(index.to_native() as usize));
        verb.or(class).map_or(0, |usage| usage.heads.to_native())
    }

    /// The term keys of the event's verb and of its type's words, the preferred first.
    pub fn words(&self, event: &Event) -> Vec<String> {
        let concept = self.types.get(key(&event.event).as_str());
        let entries = concept.into_iter().flat_map(|concept| &concept.entries);
        let own = entries.filter(|entry| !entry.source.is_relative()).map(|entry| &entry.row);
        event.verb.as_deref().into_iter().chain(lexicon::words(own)).map(term_key).collect()
    }

    /// A sentence with one of `words` and a participant, or else the one whose frame has most of the
    /// candidate's slots, and then the fewest others.
    pub fn nearest(&self, candidate: &Candidate, words: &[String]) -> Option<Attestation> {
        let quoted = candidate.explain.as_ref().and_then(|why| why.example.clone());
        let quoted = quoted.filter(|own| words.contains(&own.head));
        if quoted.as_ref().is_some_and(|own| own.about != About::Verb) {
            return quoted;
        }
        let wanted = slots(&candidate.frame);
        let distance = |example: &ArchivedExample| {
            let found: SlotSet = Frame::from(&example.frame).slots().collect();
            let surplus = found.without(wanted).len();
            (Reverse(found.len() - surplus), surplus)
        };
        let lists = words.iter().filter_map(|word| Some((word, find(&self.examples.0, word)?)));
        let all = lists.flat_map(|(word, list)| list.iter().map(move |example| (word, example)));
        let nearest = all.min_by_key(|(_, example)| distance(example));
        nearest.map(|(word, example)| Attestation::of(example, word.clone())).or(quoted)
    }
}

/// The sentence that attests a candidate's frame with one of `words`. The generator may quote another
/// word, or for the sake of its participants another frame.
pub fn attestation<'c>(candidate: &'c Candidate, words: &[String]) -> Option<&'c Attestation> {
    // The subject may be that of a general verb.
    let wanted = slots(&candidate.frame).without(SlotSet::of(&[Slot::Nsubj]));
    let example = candidate.explain.as_ref()?.example.as_ref()?;
    (words.contains(&example.head) && slots(&example.frame).has_all(wanted)).then_some(example)
}

fn slots(frame: &str) -> SlotSet {
    frame.split(',').filter_map(Slot::from_name).collect()
}
