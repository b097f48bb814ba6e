//! The groups that may be the subject or the object, with their priors.

use framewright_core::Slot;

use super::groups::Group;
use super::options::{Choice, Options, best};
use super::weights::*;
use crate::english::verbs::is_modification;
use crate::event::roles::Class;

impl Options<'_> {
    /// The likeliest groups for `nsubj` or `dobj`.
    pub fn core(&self, slot: Slot) -> Vec<Choice> {
        let choices = self.groups.iter().enumerate().filter_map(|(index, group)| {
            let prior =
                if slot == Slot::Nsubj { self.as_subject(group) } else { self.as_object(group) };
            (prior > 0.0).then(|| self.choice(index, slot, prior))
        });
        best(choices.collect(), CORE_CANDIDATES)
    }

    fn has_actor(&self) -> bool {
        self.groups.iter().any(|group| {
            group.class().is_some_and(Class::acts) && group.profile.probability(Slot::Nsubj) > 0.0
        })
    }

    fn as_subject(&self, group: &Group) -> f64 {
        match group.class() {
            class if self.has_actor() && !class.is_some_and(Class::acts) => 0.0,
            // Of two partners, the first may act on the second: "p53 binds MDM2".
            Some(Class::Undergoer) if self.has(Class::Partner) && self.is_clause() => {
                group.profile.probability(Slot::Dobj)
            }
            Some(Class::Instrument) if !self.is_clause() => 0.0,
            Some(Class::Participant) if self.is_nested => 0.0,
            _ => group.profile.probability(Slot::Nsubj),
        }
    }

    fn as_object(&self, group: &Group) -> f64 {
        let (prior, traits) = (group.profile.probability(Slot::Dobj), self.traits());
        if prior > 0.0 && self.is_named(group, Slot::Dobj) {
            return ASKED_FOR;
        }

        // "The photosynthesis of light", "digests glucose" and "transports ATP" would make a product
        // or a fuel the thing that is acted on.
        let licence = match group.class() {
            Some(Class::Input | Class::Output | Class::Instrument)
                if self.scene.words.verb.is_none() =>
            {
                0.0
            }
            Some(Class::Output) if self.has(Class::Partner) => 0.0,
            Some(Class::Output) if self.has(Class::Undergoer) && !traits.creates => {
                if self.verb_may(false) { UNLIKELY } else { 0.0 }
            }
            Some(Class::Output) if !self.verb_may(traits.creates) => DOUBTFUL * UNLIKELY,
            Some(Class::Output)
                if self.scene.words.verb.as_deref().is_some_and(is_modification) =>
            {
                0.0
            }
            Some(Class::Instrument) if !self.transfers() => DOUBTFUL * UNLIKELY,
            Some(Class::Input)
                if !self.verb_may(traits.changes) && (traits.creates || group.is_fuel()) =>
            {
                DOUBTFUL
            }
            Some(Class::Undergoer) if self.has_actor() && self.is_joint(group) => DOUBTFUL,
            Some(Class::Partner) if !self.is_clause() || !self.takes_object() => 0.0,
            Some(Class::Partner) if traits.partner == Some(Slot::Dobj) => ASKED_FOR,
            Some(Class::Partner) if traits.partner.is_some() => DOUBTFUL,
            _ => 1.0,
        };
        prior * licence
    }

    /// Whether the verb's object can be the thing applied, as with "inject" and not with "treat". It
    /// can if the verb says where that goes, or if the caller chose the verb for these roles.
    fn transfers(&self) -> bool {
        let has_goal = [Slot::PrepTo, Slot::PrepInto]
            .into_iter()
            .any(|slot| self.evidence.slot_lift(slot) >= SELECTING_LIFT);
        has_goal || self.scene.has_fixed_verb() && !self.has(Class::Undergoer)
    }
}
