//! Reads an event's roles as the attributes of a query: by their names, or through the role profiles.

use framewright_core::Slot;
use framewright_core::case::Attribute;

use super::weights::{LEAST_PRIOR, READINGS};
use crate::event::Event;
use crate::generate::blend::Blend;
use crate::generate::plan::{Construction, DiscourseRelation, Placement, Plan};
use crate::generate::scene::Scene;

/// One way to give an event's arguments attributes.
#[derive(Clone, Default)]
pub struct Reading {
    /// Each attribute once, with its arguments.
    pub values: Vec<(Attribute, Placement)>,
    /// What no attribute can say, such as an outcome or a role that needs its label.
    pub others: Vec<Placement>,
    pub relations: Vec<DiscourseRelation>,
    /// Its logarithm, against that of the likeliest reading.
    pub prior: f64,
    /// Whether the roles were attributes already.
    pub is_literal: bool,
}

impl Reading {
    pub fn get(&self, attribute: Attribute) -> Option<&Placement> {
        self.values.iter().find(|(own, _)| *own == attribute).map(|(_, placement)| placement)
    }

    fn add(&mut self, attribute: Attribute, placement: Placement) {
        match self.values.iter_mut().find(|(own, _)| *own == attribute) {
            Some((_, own)) if own.modifier == placement.modifier => own.args.extend(placement.args),
            Some(_) => self.others.push(placement),
            None => self.values.push((attribute, placement)),
        }
    }

    fn key(&self) -> Vec<(Attribute, &[usize])> {
        let mut key: Vec<_> =
            self.values.iter().map(|(attribute, own)| (*attribute, &own.args[..])).collect();
        key.sort_unstable();
        key
    }
}

/// Whether every role is the name of an attribute.
pub fn is_literal(event: &Event) -> bool {
    event.args.iter().all(|arg| Attribute::named(&arg.role).is_some())
}

/// The likeliest first. There is none for a KB's event that is no clause with its verb.
pub fn readings(scene: &Scene, blend: &Blend, has_verb: bool) -> Vec<Reading> {
    let is_literal = is_literal(scene.event);
    // The profiles must know of an actor and an object, to place the other roles around them.
    let named = |arg: usize| {
        Attribute::named(&scene.event.args[arg].role).filter(|own| is_literal || !own.is_core())
    };
    let mut literal = Reading { is_literal, ..Reading::default() };
    for (arg, attribute) in (0..scene.event.args.len()).filter_map(|arg| Some((arg, named(arg)?))) {
        literal.add(attribute, Placement::of_attribute(attribute, vec![arg]));
    }
    if is_literal {
        return vec![literal];
    }
    let mut plans = blend.sentences_of(scene, &|arg| named(arg).is_none(), READINGS);
    let is_clause = |plan: &Plan| matches!(plan.form, Construction::Active | Construction::Passive);
    // Where no role can be a subject, a message with no verb has no noun to fall back on either. Its
    // phrases are the query, and the subject is a general word.
    if has_verb || plans.iter().any(is_clause) {
        plans.retain(is_clause);
    }
    let best = plans.first().map_or(0.0, |plan| plan.score);
    let mut readings: Vec<Reading> = Vec::new();
    for plan in plans.into_iter().filter(|plan| plan.score - best >= LEAST_PRIOR) {
        let mut reading =
            Reading { relations: plan.relations, prior: plan.score - best, ..literal.clone() };
        let has_object = plan.placements.iter().any(|placement| placement.slot == Slot::Dobj);
        for placement in plan.placements {
            // "Water moves" is right for that verb, but another may make an actor of the water.
            let undergoes = || {
                let profile = scene.roles.profile(&scene.event.args[placement.args[0]], None).0;
                profile.probability(Slot::Nsubj) == 0.0
            };
            match Attribute::of_slot(placement.slot).filter(|_| !placement.is_labelled) {
                Some(Attribute::ACTOR) if !has_verb && !has_object && undergoes() => {
                    reading.add(Attribute::OBJECT, placement)
                }
                Some(attribute) => reading.add(attribute, placement),
                None => reading.others.push(placement),
            }
        }
        // With no attribute, nothing would speak for one verb over another.
        let can_retrieve = has_verb || !reading.values.is_empty();
        if can_retrieve && readings.iter().all(|other| other.key() != reading.key()) {
            readings.push(reading);
        }
    }
    readings
}
