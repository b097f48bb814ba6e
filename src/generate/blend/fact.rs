//! The plan of a fact. Its predicate's words settle where its subject and object go, so nothing is scored.

use framewright_core::Slot;
use framewright_core::sort::SharedSort;

use super::groups::Group;
use crate::english::{leading_preposition, verbs};
use crate::event::roles::{self, is_oblique};
use crate::event::{OBJECT, SUBJECT};
use crate::generate::plan::{Construction, Embedding, Placement, Plan};
use crate::generate::scene::Scene;

/// `roles` has the arguments of each role that needs a slot. A nested fact whose verb has a noun gets
/// no plan here, since it is better said as any event is: "the phosphorylation of B by A".
pub fn plan(scene: &Scene, roles: &[Vec<usize>], is_nested: bool) -> Option<Plan> {
    let verb = scene.words.verb.as_deref();
    let is_simple = verb.is_some_and(|verb| verbs::split_at_verb(verb).2.is_empty());
    let is_learnt = scene.words.learnt.as_ref().is_some_and(|learnt| learnt.is_whole);
    if !scene.event.is_fact() && !is_learnt || is_nested && is_simple {
        return None;
    }
    let mut placements: Vec<Placement> = roles.iter().map(|args| placement(scene, args)).collect();
    placements.order_by_key(|own| match core_slot(scene, own.args[0]) {
        Some(Slot::Nsubj) => 0,
        Some(_) => 1,
        None => 2,
    });
    let form = if verb.is_some() { Construction::Active } else { Construction::Attribute };
    let embedding = is_nested.then_some(Embedding::Gerund);
    Some(Plan { embedding, ..Plan::new(form, placements, 0.0, Vec::new()) })
}

/// Whether an argument is the subject or the object.
fn core_slot(scene: &Scene, arg: usize) -> Option<Slot> {
    let roles = [(SUBJECT, Slot::Nsubj), (OBJECT, Slot::Dobj)];
    let own = roles.iter().find(|(role, _)| scene.event.args[arg].role.eq_ignore_ascii_case(role));
    if scene.words.learnt.is_some() { scene.learnt_slot(arg) } else { own.map(|&(_, slot)| slot) }
}

fn placement(scene: &Scene, args: &[usize]) -> Placement {
    let arg = &scene.event.args[args[0]];
    let preposition = |words: &str| {
        let words: Vec<&str> = words.split(' ').collect();
        leading_preposition(&words)
            .filter(|&(_, length)| length == words.len())
            .map(|(slot, _)| slot)
    };
    let role = roles::label(&arg.role);
    let slot = match core_slot(scene, args[0]) {
        Some(Slot::Nsubj) => Some(Slot::Nsubj),
        Some(_) => {
            let particle = scene.words.verb.as_deref().and_then(|verb| verb.rsplit_once(' '));
            let governed = particle
                .filter(|(verb, _)| !verb.contains('_'))
                .and_then(|(_, last)| preposition(last));
            Some(governed.unwrap_or(Slot::Dobj))
        }
        None => preposition(&role).or_else(|| {
            let group = Group::of(scene, args, 0);
            let obliques = group.profile.slots.iter().filter(|(slot, _)| is_oblique(*slot));
            let best = obliques.max_by(|a, b| a.1.total_cmp(&b.1));
            best.map(|&(slot, _)| slot).filter(|_| !group.is_labelled() && !group.is_guess)
        }),
    };
    Placement {
        is_labelled: slot.is_none(),
        ..Placement::new(slot.unwrap_or(Slot::PrepWith), args.to_vec())
    }
}
