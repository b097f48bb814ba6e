//! The prepositions and participles that a group may take, with their priors.

use framewright_core::Slot;

use super::groups::Group;
use super::options::{Choice, Core, Options, best};
use super::weights::*;
use crate::english::literals::Literal;
use crate::english::nouns;
use crate::event::roles::{Class, Origin, is_oblique};

impl Options<'_> {
    /// The best prepositions and participles for a group that is not in the core. None means that
    /// this core is wrong for it.
    pub fn obliques(&self, index: usize, core: Core) -> Vec<Choice> {
        let group = &self.groups[index];
        let object = core.object.map(|object| &self.groups[object.group]);
        let mut priors: Vec<(Slot, f64)> =
            group.profile.slots.iter().copied().filter(|&(slot, _)| is_oblique(slot)).collect();
        // A user's own slots are taken as they are.
        if group.origin != Origin::User
            || group.profile.slots == group.profile.class.profile().slots
        {
            priors
                .iter_mut()
                .for_each(|(slot, prior)| *prior *= self.licence(group, *slot, object));
            for slot in self.asked_for(group, core) {
                priors.retain(|&(other, _)| other != slot);
                priors.push((slot, ASKED_FOR));
            }
        }

        priors.retain(|&(slot, prior)| {
            prior > 0.0 && (self.is_clause() || slot != Slot::PrepOf || object.is_none())
        });
        best(
            priors.into_iter().map(|(slot, prior)| self.choice(index, slot, prior)).collect(),
            BEAM,
        )
    }

    /// How far a slot of the group's profile keeps its meaning, given what the object is.
    fn licence(&self, group: &Group, slot: Slot, object: Option<&Group>) -> f64 {
        use Slot::{PrepFrom, PrepInto, PrepTo};
        let object_is = |class| object.is_some_and(|object| object.is(class));
        let is_licensed = match (group.class(), slot) {
            // "Makes A from B", and "injects A into B".
            (Some(Class::Undergoer | Class::Input), PrepFrom) => {
                object_is(Class::Output) && !self.has(Class::Source)
            }
            (Some(Class::Undergoer), _) => object_is(Class::Instrument) && !self.has(Class::Goal),
            // "Exposes A to B", but not "attaches A to B".
            (Some(Class::Instrument), PrepTo) => {
                let is_governed = self
                    .evidence
                    .governed()
                    .is_some_and(|(governed, share)| governed == slot && share >= GOVERNED_SHARE);
                let holds_its_kind = group
                    .kinds
                    .iter()
                    .any(|&kind| self.evidence.sightings(kind, slot) >= LICENSING_SIGHTINGS);
                is_governed
                    && holds_its_kind
                    && self.traits().partner.is_none()
                    && !self.traits().changes
                    && !self.has(Class::Goal)
            }
            // "Converts A into B", but not "transports A into B".
            (Some(Class::Output), PrepTo | PrepInto) => {
                let is_change = self.verb_may(self.traits().changes) || self.was_seen(group, slot);
                is_change
                    && (object_is(Class::Undergoer) || object_is(Class::Input))
                    && !self.has(Class::Goal)
            }
            // A thing is produced, and a happening results.
            (Some(Class::Output), _)
                if slot.is_participial()
                    && (slot == Slot::VmodResulting) != self.is_happening(group) =>
            {
                return UNLIKELY;
            }
            (Some(Class::Place | Class::Setting), PrepTo | PrepFrom) => false,
            (Some(Class::Partner), PrepTo) if self.traits().partner == Some(Slot::Dobj) => {
                return UNLIKELY;
            }
            (Some(Class::Partner), _) if self.traits().partner.is_some() => return DOUBTFUL,
            _ => true,
        };
        f64::from(is_licensed)
    }

    fn is_happening(&self, group: &Group) -> bool {
        self.scene.participants[group.args[0]]
            .entity()
            .is_none_or(|phrase| nouns::is_happening(&phrase.singular))
    }

    /// Slots that the event's name, the verb's class or the participant's noun call for.
    fn asked_for(&self, group: &Group, core: Core) -> Vec<Slot> {
        let is_place = matches!(group.class(), Some(Class::Place | Class::Setting));
        let named = self
            .scene
            .words
            .named_slots
            .iter()
            .map(|&(slot, _)| slot)
            .filter(|&slot| is_oblique(slot) && self.is_named(group, slot));
        // A place takes the name's preposition only if no other role is there to take it.
        let is_taken = |slot| {
            self.groups.iter().any(|other| {
                other.profile.probability(slot) > group.profile.probability(slot) + STRAY_PRIOR
            })
        };
        let named: Vec<Slot> = named
            .filter(|&slot| group.profile.probability(slot) > 0.0 || is_place && !is_taken(slot))
            .collect();
        if !named.is_empty() {
            return named;
        }
        let partner =
            self.traits().partner.map(|slot| if slot == Slot::Dobj { Slot::PrepTo } else { slot });
        match group.class() {
            Some(Class::Partner) => Vec::from_iter(
                partner.filter(|_| self.traits().partner != Some(Slot::Dobj) || self.is_nested),
            ),
            Some(Class::Undergoer)
                if core.subject.is_some() && core.object.is_none() && !self.is_nested =>
            {
                Vec::from_iter(self.object_marker(group, partner))
            }
            Some(Class::Time) => {
                match Literal::read(self.scene.event.args[group.args[0]].label()) {
                    Some(Literal::Period(_)) => vec![Slot::PrepIn],
                    Some(Literal::Day(_)) => vec![Slot::PrepOn],
                    _ => Vec::new(),
                }
            }
            Some(Class::Goal) => Vec::from_iter(
                self.traits().goal.filter(|&slot| group.profile.probability(slot) > 0.0),
            ),
            Some(Class::Place | Class::Setting) => {
                let own = self.scene.participants[group.args[0]]
                    .entity()
                    .and_then(|phrase| phrase.place_slot());
                // A container is where things are joined, not what they are joined to.
                let is_container = group.is(Class::Place) && own == Some(Slot::PrepIn);
                Vec::from_iter(self.landmark(group, partner).filter(|_| !is_container).or(own))
            }
            _ => Vec::new(),
        }
    }

    /// The preposition of the object, for a verb that takes no direct one: "leads to", "interacts with".
    fn object_marker(&self, group: &Group, partner: Option<Slot>) -> Option<Slot> {
        let least_share =
            if self.scene.has_fixed_verb() { GOVERNED_SHARE } else { OBJECT_MARKER_SHARE };
        let governed = self.evidence.governed().filter(|&(_, share)| share >= least_share);
        governed
            .map(|(slot, _)| slot)
            .or(partner)
            .filter(|_| !self.takes_object() || self.is_joint(group))
    }

    /// The slot of a place that is what the verb joins something to or parts it from: "attaches to the
    /// active site". The profile must allow that reading, and nothing else may be the other party.
    fn landmark(&self, group: &Group, partner: Option<Slot>) -> Option<Slot> {
        let is_rival = |other: &Group| match other.class() {
            Some(Class::Partner | Class::Goal | Class::Source) => true,
            Some(Class::Place) => group.is(Class::Setting),
            _ => false,
        };
        let has_two_parties = self.has(Class::Undergoer)
            && self.groups.iter().any(|other| other.class().is_some_and(Class::acts));
        if group.profile.probability(Slot::PrepTo) == 0.0
            || self.groups.iter().any(is_rival)
            || has_two_parties && self.traits().partner == Some(Slot::Dobj)
        {
            return None;
        }
        let governed = self
            .evidence
            .governed()
            .filter(|&(_, share)| share >= GOVERNED_SHARE)
            .map(|(slot, _)| slot);
        let is_shown =
            |&slot: &Slot| self.scene.words.traits.is_none() && self.was_seen(group, slot);
        governed.filter(|slot| partner.is_some() || is_shown(slot)).or(partner)
    }
}
