//! Algorithm 1 of Gyawali, Gardent and Cerisara (2015), run on counts instead of sentences.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use framewright_core::{Frame, Slot};
use framewright_pipeline::TermId;
use rkyv::rancor::Failure;

use super::sources::{Fact, Sources, rows_of};
use crate::event::Event;
use crate::generate::paper::Distributions;
use crate::model::lexicon::ConceptKind;
use crate::model::sections::{ArchivedPaper, FrameCounts, Paper, RoleCounts};

/// So many events, evenly spread, place the threshold of `m2-ling` to within a point or two.
const THRESHOLD_EVENTS: usize = 5000;

type Sums<K> = BTreeMap<K, u64>;

pub fn build(sources: &Sources, facts: &[Fact]) -> Paper {
    let counts = sources.counts;
    let distinct: BTreeSet<Frame> = counts.event_frames.iter().map(|(key, _)| key.frame).collect();
    let mut frames = Vec::from_iter(distinct);
    frames.sort_by_cached_key(Frame::to_string);
    let index: HashMap<Frame, u32> = frames.iter().copied().zip(0..).collect();

    // Each word's frames are stored once, however many event types have it. The first entry is empty.
    let (mut events, mut event_frames) = (Vec::new(), vec![FrameCounts::default()]);
    let mut stored: HashMap<TermId, u32> = HashMap::default();
    for (concept, key, _) in sources.concepts_of(ConceptKind::Event) {
        let terms = &sources.concepts[concept].all;
        events.extend(terms.is_empty().then(|| (key.clone(), 0)));
        for &term in terms {
            let place = stored.entry(term).or_insert_with(|| {
                let rows = rows_of(&counts.event_frames, term, |key| key.event);
                event_frames.push(frame_counts(
                    rows.iter().map(|(key, count)| (index[&key.frame], *count)).collect(),
                ));
                event_frames.len() as u32 - 1
            });
            events.push((key.clone(), *place));
        }
    }

    // The algorithm visits an occurrence once for each of the KB's event types that it words.
    let mut visits: HashMap<TermId, u64> = HashMap::default();
    for event in facts.iter().map(|fact| fact.event).collect::<BTreeSet<_>>() {
        for &term in &sources.concepts[event].all {
            *visits.entry(term).or_default() += 1;
        }
    }
    let mut roles_of: HashMap<TermId, BTreeSet<&str>> = HashMap::default();
    let mut roles: BTreeMap<&str, (Sums<u32>, Sums<Slot>)> = BTreeMap::new();
    for fact in facts {
        roles.entry(&fact.arg.role).or_default();
        for &term in fact.terms.into_iter().flat_map(|terms| &terms.all) {
            roles_of.entry(term).or_default().insert(&fact.arg.role);
        }
    }
    for (key, count) in &counts.event_fillers {
        let (Some(visits), Some(&frame)) = (visits.get(&key.event), index.get(&key.frame)) else {
            continue;
        };
        for role in roles_of.get(&key.entity).into_iter().flatten() {
            let (frames, slots) = roles.entry(role).or_default();
            *frames.entry(frame).or_default() += count * visits;
            *slots.entry(key.slot).or_default() += count * visits;
        }
    }
    let roles = roles.into_iter().map(|(role, (frames, slots))| {
        (
            role.to_owned(),
            RoleCounts { frames: frame_counts(frames), slots: slots.into_iter().collect() },
        )
    });

    let slots = frames.iter().flat_map(Frame::slots).collect();
    let mut paper =
        Paper { frames, slots, events, event_frames, roles: roles.collect(), m2_threshold: None };
    paper.m2_threshold = m2_threshold(&paper, sources.kb.graph.events());
    paper
}

fn frame_counts(counts: Sums<u32>) -> FrameCounts {
    FrameCounts { total: counts.values().sum(), counts: counts.into_iter().collect() }
}

/// The score that keeps 40% of M2's best outputs on these events (the paper's footnote 13).
fn m2_threshold(paper: &Paper, events: &[Event]) -> Option<i64> {
    // The scorer reads only the stored form. If that cannot be made, writing the model says so.
    let bytes = rkyv::to_bytes::<Failure>(paper).ok()?;
    let distributions = Distributions(rkyv::access::<ArchivedPaper, Failure>(&bytes).ok()?);
    let sample = events.iter().step_by(events.len().div_ceil(THRESHOLD_EVENTS).max(1));
    let mut scores: Vec<i64> = sample
        .filter_map(|event| Some(distributions.rank(event, true, 1, false).pop()?.0))
        .collect();
    scores.sort_unstable_by_key(|&score| Reverse(score));
    scores.get((2 * scores.len()).div_ceil(5).checked_sub(1)?).copied()
}
