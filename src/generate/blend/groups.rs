//! Sorts an event's arguments into groups, each of which gets one slot.

use std::borrow::Cow;

use framewright_core::Slot;
use framewright_core::fold::term_key;
use framewright_core::sort::SharedSort;

use super::evidence::Evidence;
use super::relations::is_worked_on;
use super::weights::{
    ASKED_FOR, DOUBTFUL, GOVERNED_SHARE, LEAST_TRANSITIVE, SELECTING_LIFT, TURNING_ODDS,
};
use crate::english::verbs::Traits;
use crate::event::roles::{self, Class, Origin, Profile};
use crate::generate::scene::Scene;
use crate::model::sections::{ArchivedParts, entity_kind, find, type_kind};

/// The slots of roles of which nothing is known and whose labels (`r1`) are no words. The first such
/// role of an event favours the first of these slots, the second the second, and so on.
const UNKNOWN_SLOTS: [Slot; 4] = [Slot::Nsubj, Slot::Dobj, Slot::PrepWith, Slot::PrepIn];

#[derive(Clone)]
pub struct Group {
    pub args: Vec<usize>,
    pub profile: Cow<'static, Profile>,
    pub origin: Origin,
    /// The type and the entity of its first argument, as the model counts them.
    pub kinds: Vec<u64>,
    /// Whether no table and no word of its role tells its slot for sure.
    pub is_guess: bool,
}

impl Group {
    /// The arguments of one role, which is at this `position` among the event's.
    pub fn of(scene: &Scene, args: &[usize], position: usize) -> Group {
        let arg = &scene.event.args[args[0]];
        let (mut profile, mut origin) = scene.roles.profile(arg, Some(&scene.key));
        let mut is_guess = origin == Origin::Corpus
            || origin == Origin::Shipped
                && roles::shipped_for(arg).is_some_and(|role| role.has_note("guess"));
        if let Some(slot) = scene.learnt_slot(args[0]) {
            let class = match slot {
                Slot::Nsubj => Class::Actor,
                Slot::Dobj => Class::Undergoer,
                _ => Class::Goal,
            };
            // It is taken as it is, like a profile of the user's.
            (profile, origin, is_guess) =
                (Cow::Owned(Profile::new(class, vec![(slot, 1.0)])), Origin::User, false);
        } else if let Some(own) = scene.own_profile(args[0]) {
            (profile, origin, is_guess) = (Cow::Owned(own), Origin::Label, false);
        } else if origin == Origin::Unknown && !is_words(arg.role_label()) {
            (profile, is_guess) = (Cow::Owned(by_position(position)), true);
        } else if origin != Origin::User && is_worked_on(scene, args[0]) {
            profile = Cow::Owned(Profile::new(Class::Input, vec![(Slot::PrepOn, 1.0)]));
        }
        Group { kinds: kinds(scene, args[0]), args: args.to_vec(), profile, origin, is_guess }
    }

    /// Its class, if that is known for sure. A learnt one only names the likeliest slot.
    pub fn class(&self) -> Option<Class> {
        (self.origin != Origin::Corpus).then_some(self.profile.class)
    }

    /// Whether no slot tells its role, so that the role's label must be said.
    pub fn is_labelled(&self) -> bool {
        *self.profile == *Class::Other.profile()
    }

    /// Whether it is an input that is rather used than acted on, as ATP is by a pump.
    pub fn is_fuel(&self) -> bool {
        self.profile.probability(Slot::Dobj) < self.profile.probability(Slot::VmodUsing)
    }

    pub fn is(&self, class: Class) -> bool {
        self.class() == Some(class)
    }
}

/// `roles` has the arguments of each role that needs a slot.
pub fn groups(scene: &Scene, roles: &[Vec<usize>], evidence: &Evidence) -> Vec<Group> {
    let is_alone = roles.len() == 1;
    let of_role = |(position, args): (usize, &Vec<usize>)| {
        Group::of(scene, args, position + usize::from(is_alone))
    };
    let mut singles: Vec<Group> = roles.iter().enumerate().map(of_role).collect();
    // Instruments come last, when all the actors that they may be are together.
    singles.order_by_key(|group| group.is(Class::Instrument));
    let mut groups: Vec<Group> = Vec::new();
    for group in singles {
        match groups.iter_mut().find(|other| share_a_slot(scene, other, &group)) {
            Some(other) => other.args.extend(group.args),
            None => groups.push(group),
        }
    }
    if scene.words.learnt.is_some() {
        return groups;
    }
    let_the_verb_set_its_subject(scene.words.traits.unwrap_or_default(), evidence, &mut groups);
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
pub fn whole_and_part(
    parts: &ArchivedParts,
    scene: &Scene,
    groups: &[Group],
) -> Option<(usize, usize)> {
    let name = |arg: &usize| scene.event.args[*arg].filler.name();
    let has_part = |whole: &str, part: &str| {
        scene.event.parts.iter().any(|pair| pair.0 == whole && pair.1 == part)
            || find(&parts.0, whole)
                .is_some_and(|parts| parts.binary_search_by(|own| own.as_str().cmp(part)).is_ok())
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

/// Whether a role's label can be said in a sentence, as `r1` cannot.
fn is_words(role: &str) -> bool {
    let label = roles::label(role);
    label.len() > 2 && label.chars().all(|c| c.is_alphabetic() || c == ' ')
}

/// The profile of a role of which nothing is known.
fn by_position(position: usize) -> Profile {
    let weight = |index| if index == position { ASKED_FOR } else { 1.0 };
    Profile::new(Class::Other, UNKNOWN_SLOTS.into_iter().zip((0..).map(weight)).collect())
}

/// Cells inherit mitochondria, and apoptosis depends on p53: some verbs have the recipient or the effect
/// as their subject. The table of verbs says so, or else the kinds of filler that the corpus has there.
fn let_the_verb_set_its_subject(traits: Traits, evidence: &Evidence, groups: &mut [Group]) {
    let position = |wanted: fn(Class) -> bool| {
        groups.iter().position(|group| group.class().is_some_and(wanted))
    };
    let (actor, undergoer) = (position(Class::acts), position(|class| class == Class::Undergoer));
    let seen = |group: &Group, slots: &[Slot]| {
        let of_kind = |&kind: &u64| slots.iter().map(|&slot| evidence.sightings(kind, slot)).sum();
        group.kinds.iter().map(of_kind).fold(0.0, f64::max)
    };
    let outweighs = |these: f64, those: f64| these >= TURNING_ODDS * those.max(1.0);
    // What gets something gets it "from" somewhere, and gives it "to" nothing.
    let receives = |group: &Group| {
        let others = [Slot::PrepTo, Slot::PrepInto, Slot::PrepFrom];
        traits.receives
            || !traits.emits
                && evidence.slot_lift(Slot::PrepFrom) >= SELECTING_LIFT
                && evidence.slot_lift(Slot::PrepTo) < 1.0
                && outweighs(seen(group, &[Slot::Nsubj]), seen(group, &others))
    };
    let is_recipient =
        |group: &Group| group.is(Class::Goal) && group.profile.slots == [(Slot::PrepTo, 1.0)];
    let mut subject =
        groups.iter().position(|own| actor.is_none() && is_recipient(own) && receives(own));
    if let (Some(cause), Some(effect)) = (actor, undergoer)
        && groups[cause].is(Class::Cause)
    {
        let (core, [own, other]) = ([Slot::Nsubj, Slot::Dobj], [&groups[cause], &groups[effect]]);
        let is_turned = |&(slot, share): &(Slot, f64)| {
            let turned = seen(own, &[slot]) + seen(other, &core);
            share >= GOVERNED_SHARE && outweighs(turned, seen(own, &core) + seen(other, &[slot]))
        };
        if let Some(slot) =
            traits.cause.or(evidence.governed().filter(is_turned).map(|(slot, _)| slot))
        {
            let class = if slot == Slot::Dobj { Class::Undergoer } else { Class::Other };
            groups[cause].profile = Cow::Owned(Profile::new(class, vec![(slot, 1.0)]));
            subject = Some(effect);
        }
    }
    if let Some(subject) = subject {
        groups[subject].profile = Cow::Borrowed(Class::Actor.profile());
    }
}

fn kinds(scene: &Scene, arg: usize) -> Vec<u64> {
    let entity =
        scene.participants[arg].entity().map(|phrase| entity_kind(&term_key(&phrase.words())));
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
        _ => a.profile == b.profile || is_within(b, a),
    }
}

/// Whether the event joins or parts two things: by the table of verbs, or because the corpus mostly
/// has the verb as "A verbs with B".
fn is_reciprocal(scene: &Scene, evidence: &Evidence) -> bool {
    let is_intransitive = evidence.transitivity() < 2.0 * LEAST_TRANSITIVE;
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
    let has_undergoer = groups.iter().any(|group| group.is(Class::Undergoer));
    let is_several = |group: &&mut Group| {
        let stands_in =
            matches!(group.profile.class, Class::Undergoer | Class::Participant | Class::Input)
                && !group.is_fuel();
        group.args.len() > 1 && (group.is(Class::Undergoer) || stands_in && !has_undergoer)
    };
    if !groups.iter().any(takes_over)
        && let Some(first) = groups.iter_mut().find(is_several)
    {
        let args = first.args.split_off(1);
        let is_guess = first.is_guess;
        let origin = if first.origin == Origin::Corpus { Origin::Shipped } else { first.origin };
        (first.profile, first.origin) = (Cow::Borrowed(Class::Undergoer.profile()), origin);
        groups.push(Group {
            kinds: kinds(scene, args[0]),
            args,
            profile: Cow::Borrowed(Class::Partner.profile()),
            origin,
            is_guess,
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
