//! Sorts an event's arguments into groups, each of which gets one slot.

use std::borrow::Cow;

use framewright_core::Slot;
use framewright_core::fold::term_key;
use rkyv::rancor::Failure;

use super::Blend;
use super::evidence::{Evidence, Voice};
use super::weights::{DOUBTFUL, GOVERNED_SHARE, LEAST_TRANSITIVE};
use crate::generate::scene::Scene;
use crate::model::sections::{entity_kind, find, type_kind};
use crate::roles::{self, Class, Origin, Profile};

/// The slots of a role of which nothing is known, and whose label (`r1`) is no word.
const UNKNOWN_SLOTS: [(Slot, f64); 4] =
    [(Slot::Nsubj, 0.3), (Slot::Dobj, 0.35), (Slot::PrepWith, 0.2), (Slot::PrepIn, 0.1)];

#[derive(Clone)]
pub struct Group {
    pub args: Vec<usize>,
    pub profile: Cow<'static, Profile>,
    pub origin: Origin,
    /// The type and the entity of its first argument, as the model counts them.
    pub kinds: Vec<u64>,
}

impl Group {
    /// Its class, if that is known for sure. A learnt one only names the likeliest slot.
    pub fn class(&self) -> Option<Class> {
        (self.origin != Origin::Corpus).then_some(self.profile.class)
    }

    pub fn is(&self, class: Class) -> bool {
        self.class() == Some(class)
    }
}

impl Blend<'_> {
    /// The profile of a role, for one event type if that is given.
    pub fn profile(&self, role: &str, event: Option<&str>) -> (Cow<'static, Profile>, Origin) {
        let owned = |profile| rkyv::deserialize::<Profile, Failure>(profile).ok().map(Cow::Owned);
        let user = || {
            (!self.roles.user.is_empty())
                .then(|| find(&self.roles.user, &roles::key(role)))
                .flatten()
        };
        let learnt = || {
            let learnt = find(&self.roles.learnt, role)?;
            Some(event.and_then(|event| find(&learnt.by_event, event)).unwrap_or(&learnt.profile))
        };
        let found = (user().and_then(owned).zip(Some(Origin::User)))
            .or_else(|| roles::shipped(role).map(Cow::Borrowed).zip(Some(Origin::Shipped)))
            .or_else(|| roles::hinted(role).map(Cow::Owned).zip(Some(Origin::Label)))
            .or_else(|| learnt().and_then(owned).zip(Some(Origin::Corpus)));
        found.unwrap_or_else(|| {
            let label = roles::label(role);
            let is_worded =
                label.len() > 2 && !label.contains(|c: char| !c.is_alphabetic() && c != ' ');
            let profile = if is_worded {
                Cow::Borrowed(Class::Other.profile())
            } else {
                Cow::Owned(Profile::new(Class::Other, UNKNOWN_SLOTS.into()))
            };
            (profile, Origin::Unknown)
        })
    }

    pub(super) fn groups(&self, scene: &Scene, evidence: &Evidence) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        for (role, args) in scene.event.roles() {
            let (profile, origin) = self.profile(role, Some(&scene.key));
            let group = Group { kinds: kinds(scene, args[0]), args, profile, origin };
            match groups.iter_mut().find(|other| share_a_slot(scene, other, &group)) {
                Some(other) if group.profile.class.acts() && !other.profile.class.acts() => {
                    *other = Group { args: [&group.args[..], &other.args].concat(), ..group };
                }
                Some(other) => other.args.extend(group.args),
                None => groups.push(group),
            }
        }
        if is_reciprocal(scene, evidence) {
            split_partners(scene, &mut groups);
        }
        if let Some(slot) = scene.words.traits.and_then(|traits| traits.object) {
            make_place_the_object(slot, &mut groups);
        }
        groups
    }

    /// The group that is the whole of another's place, and that other: "the lysosomes of cells".
    /// The KB's has-part says so, or else a setting holds the place.
    pub(super) fn whole_and_part(&self, scene: &Scene, groups: &[Group]) -> Option<(usize, usize)> {
        let name = |arg: &usize| scene.event.args[*arg].filler.name();
        let has_part = |whole: &str, part: &str| {
            scene.event.parts.iter().any(|pair| pair.0 == whole && pair.1 == part)
                || find(&self.parts.0, whole).is_some_and(|parts| {
                    parts.binary_search_by(|own| own.as_str().cmp(part)).is_ok()
                })
        };
        let of_class = |wanted: fn(Class) -> bool| {
            groups.iter().enumerate().filter(move |(_, group)| wanted(group.profile.class))
        };
        let wholes = || of_class(|class| matches!(class, Class::Setting | Class::Place));
        let pairs = || {
            wholes()
                .flat_map(|whole| of_class(Class::is_location).map(move |part| (whole, part)))
                .filter(|(whole, part)| whole.0 != part.0)
        };
        let by_kb = pairs().rfind(|((_, whole), (_, part))| {
            part.args
                .iter()
                .all(|part| whole.args.iter().any(|whole| has_part(name(whole), name(part))))
        });
        let by_class = || {
            pairs().find(|((_, whole), (_, part))| {
                whole.is(Class::Setting)
                    && part.is(Class::Place)
                    && name(&whole.args[0]) != name(&part.args[0])
            })
        };
        by_kb.or_else(by_class).map(|(whole, part)| (whole.0, part.0))
    }
}

fn kinds(scene: &Scene, arg: usize) -> Vec<u64> {
    let entity =
        scene.participants[arg].entity().map(|phrase| entity_kind(&term_key(&phrase.singular)));
    scene.event.args[arg].class.as_deref().map(type_kind).into_iter().chain(entity).collect()
}

/// Two roles of one meaning make a list. So does an instrument that is the actor itself.
fn share_a_slot(scene: &Scene, a: &Group, b: &Group) -> bool {
    let is_within = |tool: &Group, actor: &Group| {
        let filler = |arg: &usize| &scene.event.args[*arg].filler;
        tool.is(Class::Instrument)
            && actor.class().is_some_and(Class::acts)
            && tool
                .args
                .iter()
                .all(|arg| actor.args.iter().map(filler).any(|own| own == filler(arg)))
    };
    match (a.class(), b.class()) {
        (Some(first), Some(second)) if first.acts() && second.acts() => true,
        (Some(Class::Undergoer), Some(Class::Undergoer)) => true,
        (Some(Class::Other), _) | (None, _) => false,
        _ => a.profile == b.profile || is_within(a, b) || is_within(b, a),
    }
}

/// Whether the event joins or parts two things: by the table of verbs, or because the corpus mostly
/// has the verb as "A verbs with B".
fn is_reciprocal(scene: &Scene, evidence: &Evidence) -> bool {
    let is_intransitive =
        evidence.voice(Voice::Transitive) + evidence.voice(Voice::Passive) < 2.0 * LEAST_TRANSITIVE;
    scene.words.is_reciprocal
        || is_intransitive
            && evidence
                .governed()
                .is_some_and(|(slot, share)| slot == Slot::PrepWith && share >= GOVERNED_SHARE)
}

/// Makes "p53 binds MDM2" of two undergoers, unless something else acts on them or is their partner.
fn split_partners(scene: &Scene, groups: &mut Vec<Group>) {
    let takes_over = |group: &Group| {
        group.class().is_some_and(|class| {
            class.acts() || matches!(class, Class::Partner | Class::Goal | Class::Source)
        })
    };
    let is_several = |group: &&mut Group| {
        group.args.len() > 1
            && matches!(group.profile.class, Class::Undergoer | Class::Participant | Class::Input)
    };
    if !groups.iter().any(takes_over)
        && let Some(first) = groups.iter_mut().find(is_several)
    {
        let args = first.args.split_off(1);
        let origin = if first.origin == Origin::Corpus { Origin::Shipped } else { first.origin };
        (first.profile, first.origin) = (Cow::Borrowed(Class::Undergoer.profile()), origin);
        groups.push(Group {
            kinds: kinds(scene, args[0]),
            args,
            profile: Cow::Borrowed(Class::Partner.profile()),
            origin,
        });
    }
}

/// In "ions enter the cell", the undergoer leads as a partner does, and the goal is its object. In a
/// noun phrase the goal keeps its preposition.
fn make_place_the_object(slot: Slot, groups: &mut [Group]) {
    let moves_itself = groups.iter().any(|group| group.is(Class::Undergoer))
        != groups.iter().any(|group| group.class().is_some_and(Class::acts));
    if moves_itself
        && let Some(place) = groups.iter_mut().find(|group| group.is(roles::class_of_slot(slot)))
    {
        place.profile =
            Cow::Owned(Profile::new(Class::Partner, vec![(Slot::Dobj, 1.0), (slot, DOUBTFUL)]));
    }
}
