//! Finds a corpus sentence that attests a plan's frame.

use framewright_core::fold::term_key;
use framewright_core::{Frame, Head, Slot, SlotSet};

use super::Attestation;
use super::plan::{Construction, Plan};
use super::scene::Scene;
use crate::model::sections::{ArchivedExample, ArchivedExamples, find};

/// The best example: one with the event's own word before one with another of its words, and the
/// very frame before a larger one. Failing those, the very frame with any word.
pub fn attest(examples: &ArchivedExamples, scene: &Scene, plan: &Plan) -> Option<Attestation> {
    let head = if matches!(
        plan.form,
        Construction::Active | Construction::Passive | Construction::Causative
    ) {
        Head::Verb
    } else {
        Head::Noun
    };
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
    let own = if head == Head::Verb {
        scene.words.verb.as_deref()
    } else {
        Some(scene.words.noun.as_str())
    };
    let of_event = own
        .into_iter()
        .chain(scene.words.counted.iter().map(String::as_str))
        .map(term_key)
        .find_map(|word| {
            let fitting = find(&examples.0, &word)?
                .iter()
                .filter_map(|example| Some((surplus(example)?, example)));
            Some((word, fitting.min_by_key(|&(surplus, _)| surplus)?.1))
        });
    let (word, example) = of_event.or_else(|| {
        let mut all = examples
            .0
            .iter()
            .flat_map(|entry| entry.1.iter().map(move |example| (&entry.0, example)));
        all.find(|(_, example)| surplus(example) == Some(0))
            .map(|(word, example)| (word.to_string(), example))
    })?;
    Some(Attestation::of(example, word))
}

impl Attestation {
    /// A stored example of the word `head`.
    pub(crate) fn of(example: &ArchivedExample, head: String) -> Attestation {
        Attestation {
            document: Some(example.document.to_string()).filter(|id| !id.is_empty()),
            text: example.text.to_string(),
            head,
            frame: Frame::from(&example.frame).to_string(),
        }
    }
}
