//! What the search may do with each group: the slots that it may take (`core`, `obliques`) and the
//! shapes of sentence (`forms`). Meaning is guarded in those three: a wording that would say something
//! else is not offered, or is too unlikely for any counts to put it first.

use framewright_core::Slot;

use super::evidence::Evidence;
use super::groups::Group;
use super::weights::*;
use crate::english::verbs::Traits;
use crate::event::roles::{Class, is_oblique};
use crate::generate::scene::Scene;
use crate::model::learnt::NEAR_SYNONYMS;

/// One slot for one group, with the factors that it brings.
#[derive(Clone, Copy)]
pub struct Choice {
    pub group: usize,
    pub slot: Slot,
    pub prior: f64,
    pub slot_lift: f64,
    pub filler_lift: f64,
    pub noun_lift: f64,
}

impl Choice {
    pub fn weight(&self) -> f64 {
        self.prior * self.slot_lift * self.filler_lift * self.noun_lift
    }
}

/// Which groups are the voice-neutral subject and object.
#[derive(Clone, Copy)]
pub struct Core {
    pub subject: Option<Choice>,
    pub object: Option<Choice>,
}

pub struct Options<'o> {
    pub scene: &'o Scene<'o>,
    pub evidence: &'o Evidence<'o>,
    pub groups: &'o [Group],
    /// Whether the event is a noun phrase inside another.
    pub is_nested: bool,
    /// The group that may be the modifier of another, and that other.
    pub whole_and_part: Option<(usize, usize)>,
}

impl Options<'_> {
    pub fn traits(&self) -> Traits {
        self.scene.words.traits.unwrap_or_default()
    }

    pub fn has(&self, class: Class) -> bool {
        self.groups.iter().any(|group| group.is(class))
    }

    pub fn takes_object(&self) -> bool {
        let least = if self.traits().intransitive { OVERRULING_SHARE } else { LEAST_TRANSITIVE };
        self.evidence.transitivity() >= least
    }

    pub fn was_seen(&self, group: &Group, slot: Slot) -> bool {
        group
            .kinds
            .last()
            .is_some_and(|&entity| self.evidence.sightings(entity, slot) >= LICENSING_SIGHTINGS)
    }

    /// Whether the table of verbs allows something, or does not know the verb.
    pub fn verb_may(&self, has_trait: bool) -> bool {
        has_trait || self.scene.words.verb.is_some() && self.scene.words.traits.is_none()
    }

    pub fn is_named(&self, group: &Group, slot: Slot) -> bool {
        let is_for_group = |arg: Option<usize>| {
            arg.map_or(group.profile.class.is_location(), |arg| group.args.contains(&arg))
        };
        self.scene.words.named_slots.iter().any(|&(named, arg)| named == slot && is_for_group(arg))
    }

    pub fn choice(&self, index: usize, slot: Slot, prior: f64) -> Choice {
        // As a modifier it has no lift, so a lift here would only tear it from its part.
        if self.whole_and_part.is_some_and(|(whole, _)| whole == index) {
            return Choice {
                group: index,
                slot,
                prior,
                slot_lift: 1.0,
                filler_lift: 1.0,
                noun_lift: 1.0,
            };
        }
        let group = &self.groups[index];
        // "Stored at 4 °C" and "associated with" say nothing of where or by what means a thing is done.
        let is_place = matches!(group.class(), Some(Class::Place | Class::Setting))
            && NEAR_SYNONYMS[0].contains(&slot);
        let is_means = matches!(group.class(), Some(Class::Instrument | Class::Input))
            && matches!(slot, Slot::PrepWith | Slot::VmodUsing);
        let slot_lift = if is_oblique(slot) && !is_place && !is_means {
            self.evidence.slot_lift(slot)
        } else {
            1.0
        };
        let noun = self.scene.participants[group.args[0]].entity();
        Choice {
            group: index,
            slot,
            prior,
            slot_lift,
            filler_lift: if is_means { 1.0 } else { self.evidence.filler_lift(&group.kinds, slot) },
            noun_lift: noun.map_or(1.0, |noun| self.evidence.noun_lift(&noun.singular, slot)),
        }
    }

    pub fn is_clause(&self) -> bool {
        self.scene.words.verb.is_some() && !self.is_nested
    }

    /// Whether the group can only be what the subject joins: "A associates with B", where "A
    /// associates B" lacks a second party.
    pub fn is_joint(&self, group: &Group) -> bool {
        self.traits().partner == Some(Slot::PrepWith)
            && group.args.len() == 1
            && !self.has(Class::Partner)
            && !self.is_nested
    }
}

/// The `most` weightiest choices.
pub fn best(mut choices: Vec<Choice>, most: usize) -> Vec<Choice> {
    choices.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
    choices.truncate(most);
    choices
}
