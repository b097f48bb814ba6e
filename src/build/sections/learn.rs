//! Learns the slots of roles that nothing describes.
//!
//! A slot counts for a role where the KB pairs that entity with that event, and more weakly where it
//! pairs the entity's type with it. An entity that has several roles with an event shares its counts
//! among them in proportion to what each role is so far believed to be, over a few rounds.

use std::collections::BTreeMap;

use framewright_core::Slot;
use framewright_pipeline::TermId;

use super::sources::{Fact, Sources};
use super::verbs::{fillers_of, neutral_slot, predicates_of};

use crate::event::roles::{self, Class, Profile};
use crate::model::sections::{LearntRole, Verbs};

/// A fixed number, not a test of convergence, which bounds the time of a build.
const ROUNDS: usize = 8;
/// A pair seen this often has half of the weight that any pair can have, so that one much-studied
/// protein does not decide a role.
const HALF_WEIGHT_COUNT: f64 = 2.0;
/// The weight of what a type shows, against what an entity shows itself.
const TYPE_WEIGHT: f64 = 0.1;
/// How many observations the background is worth for a role, and the role for one event type.
const BACKGROUND_WEIGHT: f64 = 0.5;
const ROLE_WEIGHT: f64 = 3.0;
/// A role needs this much evidence to have a profile at all.
const LEAST_EVIDENCE: f64 = 0.3;
/// Slots below this probability are the parser's mistakes.
const LEAST_PROBABILITY: f64 = 0.004;

type BySlot = [f64; Slot::CODES];

/// Some corpus counts for one event type, and the roles that may have caused them.
struct Observation<'s> {
    event: &'s str,
    slots: BySlot,
    /// How often the KB gives each role to the entity or type.
    roles: BTreeMap<&'s str, f64>,
}

pub fn undescribed_roles(
    sources: &Sources,
    facts: &[Fact],
    verbs: &Verbs,
) -> Vec<(String, LearntRole)> {
    let mut beliefs: BTreeMap<&str, (BySlot, bool)> = BTreeMap::new();
    for fact in facts {
        beliefs.entry(&fact.arg.role).or_insert_with(|| {
            let profile = sources.listed_profile(fact.arg).cloned();
            let profile = profile.or_else(|| roles::hinted(fact.arg.role_label()));
            (profile.as_ref().map_or_else(background, by_slot), profile.is_none())
        });
    }
    if !beliefs.values().any(|&(_, is_learnt)| is_learnt) {
        return Vec::new();
    }
    let observations = observe(sources, facts, verbs);
    let mut shares: BTreeMap<&str, BTreeMap<&str, BySlot>> = BTreeMap::new();
    for _ in 0..ROUNDS {
        shares.clear();
        for Observation { event, slots, roles } in &observations {
            for slot in (0..Slot::CODES).filter(|&slot| slots[slot] > 0.0) {
                let claim = |(role, count): (&&str, &f64)| {
                    count * (beliefs[role].0[slot] + LEAST_PROBABILITY)
                };
                let all_claims: f64 = roles.iter().map(claim).sum();
                for role in roles.iter().filter(|(role, _)| beliefs[*role].1) {
                    let sums = shares
                        .entry(role.0)
                        .or_default()
                        .entry(event)
                        .or_insert([0.0; Slot::CODES]);
                    sums[slot] += slots[slot] * claim(role) / all_claims;
                }
            }
        }
        for (role, events) in &shares {
            beliefs.insert(
                role,
                (smoothed(&sum(events.values()), &background(), BACKGROUND_WEIGHT), true),
            );
        }
    }
    let learnt = shares
        .iter()
        .filter(|(_, events)| sum(events.values()).iter().sum::<f64>() >= LEAST_EVIDENCE);
    let learnt = learnt.map(|(&role, events)| {
        let belief = &beliefs[role].0;
        let by_event = events.iter().map(|(&event, sums)| {
            (event.to_owned(), profile(&smoothed(sums, belief, ROLE_WEIGHT)))
        });
        (role.to_owned(), LearntRole { profile: profile(belief), by_event: by_event.collect() })
    });
    learnt.collect()
}

fn observe<'s>(sources: &Sources<'s>, facts: &'s [Fact], verbs: &Verbs) -> Vec<Observation<'s>> {
    let mut by_event: BTreeMap<usize, Vec<&Fact>> = BTreeMap::new();
    let mut types: BTreeMap<TermId, &str> = BTreeMap::new();
    for fact in facts {
        by_event.entry(fact.event).or_default().push(fact);
        types.extend(fact.own_terms().filter_map(|term| Some((term, fact.arg.class.as_deref()?))));
    }
    let mut observations = Vec::new();
    for (index, facts) in by_event {
        let (event, concept) = &sources.lexicon.entries.concepts[index];
        let (mut of_entity, mut of_type) = (BTreeMap::new(), BTreeMap::new());
        for fact in facts {
            let blank = || Observation { event, slots: [0.0; Slot::CODES], roles: BTreeMap::new() };
            for term in fact.own_terms() {
                *of_entity
                    .entry(term)
                    .or_insert_with(blank)
                    .roles
                    .entry(&fact.arg.role)
                    .or_default() += 1.0;
            }
            if let Some(class) = fact.arg.class.as_deref() {
                *of_type
                    .entry(class)
                    .or_insert_with(blank)
                    .roles
                    .entry(&fact.arg.role)
                    .or_default() += 1.0;
            }
        }
        for (word, is_noun) in predicates_of(sources, concept, |_| true) {
            let usage = verbs
                .verbs
                .binary_search_by(|(verb, _)| verb.cmp(&word))
                .map(|index| &verbs.verbs[index].1);
            let subjects_undergo = usage.is_ok_and(|usage| usage.undergoing_subjects >= 0.5);
            for (filler, count) in fillers_of(sources, &word, is_noun) {
                let Some(slot) = neutral_slot(filler, subjects_undergo) else { continue };
                let of_its_type =
                    types.get(&filler.entity).and_then(|class| of_type.get_mut(class));
                for observation in of_entity.get_mut(&filler.entity).into_iter().chain(of_its_type)
                {
                    observation.slots[slot as usize] += *count as f64;
                }
            }
        }
        // A type speaks for each of its members in the KB, and an entity only for itself.
        let types = of_type.into_values().map(|observation| {
            (TYPE_WEIGHT * observation.roles.values().sum::<f64>(), observation)
        });
        for (weight, mut observation) in
            of_entity.into_values().map(|observation| (1.0, observation)).chain(types)
        {
            let total: f64 = observation.slots.iter().sum();
            observation
                .slots
                .iter_mut()
                .for_each(|count| *count *= weight / (total + HALF_WEIGHT_COUNT));
            observations.extend((total > 0.0).then_some(observation));
        }
    }
    observations
}

fn by_slot(profile: &Profile) -> BySlot {
    let mut slots = [0.0; Slot::CODES];
    profile.slots.iter().for_each(|&(slot, probability)| slots[slot as usize] += probability);
    slots
}

/// What is believed of a role before any evidence: that it is of any class.
fn background() -> BySlot {
    sum(Class::ALL.map(|class| by_slot(class.profile())).iter())
        .map(|sum| sum / Class::ALL.len() as f64)
}

fn sum<'a>(terms: impl Iterator<Item = &'a BySlot>) -> BySlot {
    terms.fold([0.0; Slot::CODES], |sum, term| std::array::from_fn(|slot| sum[slot] + term[slot]))
}

fn smoothed(counts: &BySlot, prior: &BySlot, weight: f64) -> BySlot {
    let total: f64 = counts.iter().sum();
    std::array::from_fn(|slot| (counts[slot] + weight * prior[slot]) / (total + weight))
}

fn profile(belief: &BySlot) -> Profile {
    let slots: Vec<(Slot, f64)> = Slot::ALL
        .iter()
        .map(|&slot| (slot, belief[slot as usize]))
        .filter(|&(_, p)| p >= LEAST_PROBABILITY)
        .collect();
    let likeliest = slots.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    Profile::new(likeliest.map_or(Class::Other, |&(slot, _)| roles::class_of_slot(slot)), slots)
}
