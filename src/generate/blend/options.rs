//! The slots that a group may take, with their priors. Meaning is guarded here: a slot that would say
//! something else is not offered, whatever the counts are.

use framewright_core::Slot;

use super::evidence::{Evidence, Voice};
use super::groups::Group;
use super::weights::*;
use crate::english::verbs::Traits;
use crate::generate::scene::Scene;
use crate::roles::{Class, Origin, is_oblique};

/// One slot for one group, with the factors that it brings.
#[derive(Clone, Copy)]
pub struct Choice {
    pub group: usize,
    pub slot: Slot,
    pub prior: f64,
    pub slot_lift: f64,
    pub filler_lift: f64,
}

impl Choice {
    pub fn weight(&self) -> f64 {
        self.prior * self.slot_lift * self.filler_lift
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
}

impl Options<'_> {
    fn traits(&self) -> Traits {
        self.scene.words.traits.unwrap_or_default()
    }

    pub fn has(&self, class: Class) -> bool {
        self.groups.iter().any(|group| group.is(class))
    }

    pub fn takes_object(&self) -> bool {
        // The corpus must outvote the table of verbs to overrule it.
        let least = if self.traits().intransitive { 0.5 } else { LEAST_TRANSITIVE };
        self.evidence.voice(Voice::Transitive) + self.evidence.voice(Voice::Passive) >= least
    }

    fn was_seen(&self, group: &Group, slot: Slot) -> bool {
        group
            .kinds
            .last()
            .is_some_and(|&entity| self.evidence.sightings(entity, slot) >= LICENSING_SIGHTINGS)
    }

    /// Whether the table of verbs allows something, or does not know the verb.
    fn verb_may(&self, has_trait: bool) -> bool {
        has_trait || self.scene.words.verb.is_some() && self.scene.words.traits.is_none()
    }

    fn is_named(&self, group: &Group, slot: Slot) -> bool {
        let is_for_group = |arg: Option<usize>| {
            arg.map_or(group.profile.class.is_location(), |arg| group.args.contains(&arg))
        };
        self.scene.words.named_slots.iter().any(|&(named, arg)| named == slot && is_for_group(arg))
    }

    fn choice(&self, index: usize, slot: Slot, prior: f64) -> Choice {
        let slot_lift = if is_oblique(slot) { self.evidence.slot_lift(slot) } else { 1.0 };
        Choice {
            group: index,
            slot,
            prior,
            slot_lift,
            filler_lift: self.evidence.filler_lift(&self.groups[index].kinds, slot),
        }
    }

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

    fn is_clause(&self) -> bool {
        self.scene.words.verb.is_some() && !self.is_nested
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
        prior
            * match group.class() {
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
            }
    }

    /// Whether the verb's object can be the thing applied, as with "inject" and not with "treat". It
    /// can if the verb says where that goes, or if the caller chose the verb for these roles.
    fn transfers(&self) -> bool {
        let has_goal = [Slot::PrepTo, Slot::PrepInto]
            .into_iter()
            .any(|slot| self.evidence.slot_lift(slot) >= ADJUNCT_NOISE);
        has_goal || self.scene.event.verb.is_some() && !self.has(Class::Undergoer)
    }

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
        self.scene.participants[group.args[0]].entity().is_none_or(|phrase| phrase.is_happening())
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
                other.profile.probability(slot) > group.profile.probability(slot) + 0.02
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
            if self.scene.event.verb.is_some() { GOVERNED_SHARE } else { OBJECT_MARKER_SHARE };
        let governed = self.evidence.governed().filter(|&(_, share)| share >= least_share);
        governed
            .map(|(slot, _)| slot)
            .or(partner)
            .filter(|_| !self.takes_object() || self.is_joint(group))
    }

    /// Whether the group can only be what the subject joins: "A associates with B", where "A
    /// associates B" lacks a second party.
    fn is_joint(&self, group: &Group) -> bool {
        self.traits().partner == Some(Slot::PrepWith)
            && group.args.len() == 1
            && !self.has(Class::Partner)
            && !self.is_nested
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

fn best(mut choices: Vec<Choice>, most: usize) -> Vec<Choice> {
    choices.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
    choices.truncate(most);
    choices
}
