//! The scorers of Gyawali, Gardent and Cerisara (2015), sections 3.5, 3.6 and 4.2, untuned.
//!
//! Logarithms are summed in fixed point, so scores that are equal by arithmetic tie exactly.

use std::cmp::Reverse;

use framewright_core::sort::SharedSort;
use framewright_core::{Frame, Head, Slot, SlotSet};
use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;

use super::plan::{Construction, Placement, Plan, sentence_order};
use super::planner::Planner;
use super::scene::Scene;
use super::{Factor, Source};
use crate::event::Event;
use crate::event::roles;
use crate::lexicon;
use crate::model::sections::{
    ArchivedFrameCounts, ArchivedPaper, ArchivedRoleCounts, FrameCounts, find,
};

/// The paper's symmetric Dirichlet prior.
const ALPHA: f64 = 0.1;
/// Fixed-point units in one natural logarithm.
const UNITS: f64 = 1e12;

/// The paper's BL-LING mapping, by role key.
const LING: [(&str, Slot); 14] = [
    ("agent", Slot::Nsubj),
    ("awayfrom", Slot::PrepAwayFrom),
    ("base", Slot::PrepIn),
    ("destination", Slot::PrepTo),
    ("donor", Slot::PrepFrom),
    ("instrument", Slot::PrepWith),
    ("object", Slot::Dobj),
    ("origin", Slot::PrepFrom),
    ("path", Slot::PrepThrough),
    ("rawmaterial", Slot::PrepFrom),
    ("recipient", Slot::PrepTo),
    ("result", Slot::Dobj),
    ("site", Slot::PrepIn),
    ("toward", Slot::PrepTowards),
];

/// ln of a smoothed probability among `outcomes`.
fn smoothed(count: u64, total: u64, outcomes: usize) -> i64 {
    let probability = (count as f64 + ALPHA) / (total as f64 + ALPHA * outcomes.max(1) as f64);
    (probability.ln() * UNITS).round() as i64
}

/// The paper's three distributions, as natural logarithms.
pub struct Distributions<'m>(pub &'m ArchivedPaper);

impl<'m> Distributions<'m> {
    /// The frames of an event type: the sum over its words.
    pub fn event(&self, name: &str) -> Option<FrameCounts> {
        lexicon::look_up(name, |key| self.event_by_key(key))
    }

    fn event_by_key(&self, key: &str) -> Option<FrameCounts> {
        let events = &self.0.events;
        let rest = &events[events.partition_point(|entry| entry.0.as_str() < key)..];
        let own = &rest[..rest.partition_point(|entry| entry.0 == key)];
        let parts =
            own.iter().filter_map(|entry| self.0.event_frames.get(entry.1.to_native() as usize));
        (!own.is_empty()).then(|| self.sum(parts))
    }

    pub fn sum(&self, parts: impl Iterator<Item = &'m ArchivedFrameCounts>) -> FrameCounts {
        let entries = parts.flat_map(|part| part.counts.iter());
        let mut counts: Vec<(u32, u64)> =
            entries.map(|entry| (entry.0.to_native(), entry.1.to_native())).collect();
        // Each part is sorted already, and this sort merges such runs.
        counts.sort_by_key(|&(frame, _)| frame);
        counts.dedup_by(|later, kept| {
            kept.1 += if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
        FrameCounts { total: counts.iter().map(|&(_, count)| count).sum(), counts }
    }

    /// The frames that were seen, each with its index and its count.
    pub fn frames(&self, counts: &FrameCounts) -> impl Iterator<Item = (u32, Frame, u64)> {
        let frames = &self.0.frames;
        let entries = counts.counts.iter();
        entries
            .filter_map(|&(index, count)| Some((index, frames.get(index as usize)?.into(), count)))
    }

    /// P(f|e) or P(f|r), by whose counts these are.
    fn frame(&self, counts: &FrameCounts, frame: u32) -> i64 {
        let found = counts.counts.binary_search_by_key(&frame, |&(frame, _)| frame);
        smoothed(found.map_or(0, |index| counts.counts[index].1), counts.total, self.0.frames.len())
    }

    /// P(f|r), read in place.
    fn role_frame(&self, role: Option<&ArchivedRoleCounts>, frame: u32) -> i64 {
        let (count, total) = role.map(|role| &role.frames).map_or((0, 0), |counts| {
            let found = counts.counts.binary_search_by_key(&frame, |entry| entry.0.to_native());
            (found.map_or(0, |index| counts.counts[index].1.to_native()), counts.total.to_native())
        });
        smoothed(count, total, self.0.frames.len())
    }

    /// P(d|r) for every slot.
    fn slots(&self, role: Option<&ArchivedRoleCounts>) -> [i64; Slot::CODES] {
        let counts = role.map_or(&[][..], |role| &role.slots);
        let (total, outcomes) = (
            counts.iter().map(|entry| entry.1.to_native()).sum(),
            SlotSet::from(&self.0.slots).len(),
        );
        let mut logs = [smoothed(0, total, outcomes); Slot::CODES];
        for entry in counts {
            logs[Slot::from(&entry.0) as usize] = smoothed(entry.1.to_native(), total, outcomes);
        }
        logs
    }

    pub fn frame_probability(&self, counts: &FrameCounts, frame: u32) -> f64 {
        (self.frame(counts, frame) as f64 / UNITS).exp()
    }

    pub fn slot_probability(&self, role: &ArchivedRoleCounts, slot: Slot) -> f64 {
        (self.slots(Some(role))[slot as usize] as f64 / UNITS).exp()
    }

    /// The `n` best plans by M1, or by M2 if the score `counts_slots`, each with its exact score.
    pub fn rank(
        &self,
        event: &Event,
        counts_slots: bool,
        n: usize,
        explain: bool,
    ) -> Vec<(i64, Plan)> {
        let Some(seen) = self.event(&event.event) else { return Vec::new() };
        let mut roles = event.roles();
        // Equally good mappings are then chosen alike, whatever the order of the arguments.
        roles.sort_unstable();
        let counts: Vec<_> = roles.iter().map(|(role, _)| find(&self.0.roles, role)).collect();
        let slots: Vec<_> = counts.iter().map(|&role| self.slots(role)).collect();
        let role_frame = |role: usize, frame| self.role_frame(counts[role], frame);
        // For each of the frame's slots, its role.
        let best_mapping = |frame: Frame| {
            let frame_slots: Vec<Slot> = frame.arguments().collect();
            kuhn_munkres(&Matrix::from_fn(roles.len(), roles.len(), |(slot, role)| {
                slots[role][frame_slots[slot] as usize]
            }))
        };
        let fits = |frame: &Frame| {
            frame.arity() == roles.len() && (event.verb.is_none() || frame.head() == Head::Verb)
        };
        let candidates = self.frames(&seen).filter(|(_, frame, _)| fits(frame));
        // Each slot with its likeliest role bounds the mapping, which spares most frames the search.
        let likeliest: [i64; Slot::CODES] = std::array::from_fn(|slot| {
            slots.iter().map(|role| role[slot]).max().unwrap_or_default()
        });
        let mut bounded: Vec<_> = candidates
            .map(|(index, frame, count)| {
                let of_roles: i64 = (0..roles.len()).map(|role| role_frame(role, index)).sum();
                let m1 = smoothed(count, seen.total, self.0.frames.len()) + of_roles;
                let mapping: i64 = frame
                    .arguments()
                    .filter(|_| counts_slots)
                    .map(|slot| likeliest[slot as usize])
                    .sum();
                (Reverse(m1 + mapping), index, frame, m1)
            })
            .collect();
        bounded.sort_unstable();
        let mut scored: Vec<(Reverse<i64>, u32, Frame)> = Vec::new();
        for (bound, index, frame, m1) in bounded {
            if scored.len() == n && scored.last().is_none_or(|last| last.0 < bound) {
                break;
            }
            let is_exact = !counts_slots || roles.len() < 2;
            let entry =
                (if is_exact { bound } else { Reverse(m1 + best_mapping(frame).0) }, index, frame);
            scored.insert(scored.partition_point(|kept| *kept < entry), entry);
            scored.truncate(n);
        }
        let plan = |(Reverse(score), index, frame): (Reverse<i64>, u32, Frame)| {
            let mapping = if roles.is_empty() { Vec::new() } else { best_mapping(frame).1 };
            let mapped = || frame.arguments().zip(mapping.iter().copied());
            let mut factors = Vec::new();
            if explain {
                let mut add =
                    |name, log| factors.push(Factor::new(name, log as f64 / UNITS, Source::Corpus));
                add(format!("P({frame} | {})", event.event), self.frame(&seen, index));
                for (slot, role) in mapped() {
                    add(format!("P({frame} | {})", roles[role].0), role_frame(role, index));
                    if counts_slots {
                        add(format!("P({slot} | {})", roles[role].0), slots[role][slot as usize]);
                    }
                }
            }
            let form = match frame.head() {
                Head::Noun => Construction::Nominal,
                Head::Verb
                    if frame.slots().any(|slot| {
                        matches!(slot, Slot::Nsubjpass | Slot::Auxpass | Slot::Agent)
                    }) =>
                {
                    Construction::Passive
                }
                Head::Verb => Construction::Active,
            };
            let placements =
                mapped().map(|(slot, role)| Placement::new(slot, roles[role].1.clone())).collect();
            let plan = Plan::new(form, placements, score as f64 / UNITS, factors);
            (score, Plan { frame: Some(frame), ..plan })
        };
        scored.into_iter().map(plan).collect()
    }
}

pub struct M1<'m>(pub Distributions<'m>);
pub struct M2<'m>(pub Distributions<'m>);
pub struct M2Ling<'m>(pub Distributions<'m>);
pub struct Ling;

impl Planner for M1<'_> {
    fn plans(&self, scene: &Scene, n: usize, explain: bool) -> Vec<Plan> {
        self.0.rank(scene.event, false, n, explain).into_iter().map(|(_, plan)| plan).collect()
    }
}

impl Planner for M2<'_> {
    fn plans(&self, scene: &Scene, n: usize, explain: bool) -> Vec<Plan> {
        self.0.rank(scene.event, true, n, explain).into_iter().map(|(_, plan)| plan).collect()
    }
}

impl Planner for Ling {
    fn plans(&self, scene: &Scene, _: usize, explain: bool) -> Vec<Plan> {
        Vec::from_iter(ling(scene.event, explain))
    }
}

impl Planner for M2Ling<'_> {
    /// M2's plans down to the threshold, then BL-LING's in place of the rest, with the score of the
    /// best that it replaces. M2 stays where BL-LING does not know every role.
    fn plans(&self, scene: &Scene, n: usize, explain: bool) -> Vec<Plan> {
        let (M2Ling(paper), event) = (self, scene.event);
        let ranked = paper.rank(event, true, n, explain);
        let threshold =
            paper.0.m2_threshold.as_ref().map_or(i64::MAX, |threshold| threshold.to_native());
        let kept = ranked.partition_point(|&(score, _)| score >= threshold);
        let mut plans: Vec<Plan> = ranked.into_iter().map(|(_, plan)| plan).collect();
        let is_whole = |plan: &Plan| {
            plan.placements.iter().map(|placement| placement.args.len()).sum::<usize>()
                == event.args.len()
        };
        match ling(event, explain) {
            Some(fallback) if plans.is_empty() => vec![fallback],
            Some(mut fallback) if kept < plans.len() && is_whole(&fallback) => {
                fallback.score = plans[kept].score;
                fallback.factors.extend(explain.then(|| {
                    Factor::new("M2, below the threshold".into(), fallback.score, Source::Corpus)
                }));
                plans.truncate(kept);
                plans.push(fallback);
                plans
            }
            _ => plans,
        }
    }
}

/// BL-LING. A role that it does not map is left unsaid, and with no mapped role there is no plan.
fn ling(event: &Event, explain: bool) -> Option<Plan> {
    let mut placements: Vec<Placement> = Vec::new();
    for (role, args) in event.roles() {
        let key = roles::key(role);
        let Some(&(_, slot)) = LING.iter().find(|(name, _)| *name == key) else { continue };
        match placements.iter_mut().find(|placement| placement.slot == slot) {
            Some(shared) => shared.args.extend(args),
            None => placements.push(Placement::new(slot, args)),
        }
    }
    placements.order_by_key(|placement| sentence_order(placement.slot));
    let factors = Vec::from_iter(
        explain.then(|| Factor::new("the BL-LING mapping".into(), 0.0, Source::Prior)),
    );
    (!placements.is_empty()).then(|| Plan::new(Construction::Active, placements, 0.0, factors))
}
