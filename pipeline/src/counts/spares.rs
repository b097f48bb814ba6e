//! The first few candidates for each example, so that taking a sentence out seldom leaves a gap.

use rkyv::{Archive, Deserialize, Serialize};

use super::examples::{Example, Sample};
use super::table::Merge;
use super::{Counts, EventFrame};
use crate::TermId;

/// When a hundredth of the documents goes, one frame in a million loses all three.
const KEPT: usize = 3;

/// The sentences that attest one frame of one term.
#[derive(Clone, Debug, Default, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub struct Candidates {
    count: u64,
    /// The first of them in the order of their ranks, without a gap.
    best: Vec<Example>,
}

impl Candidates {
    /// Counts a sentence of this rank. `example` is called only if it may be among the best.
    pub fn offer(&mut self, rank: u64, example: impl FnOnce() -> Example) {
        self.count += 1;
        if self.best.get(KEPT - 1).is_none_or(|last| rank <= last.rank()) {
            self.best.push(example());
            self.best.sort_unstable();
            self.best.truncate(KEPT);
        }
    }

    /// Nothing is known of the sentences that rank after this one.
    fn last_known(&self) -> Option<Example> {
        self.best.last().filter(|_| (self.best.len() as u64) < self.count).cloned()
    }

    /// These candidates without some that were among them, and with some others.
    pub fn amended(mut self, removed: &Candidates, added: Candidates) -> Option<Candidates> {
        let last_known = self.last_known().into_iter().chain(added.last_known()).min();
        self.count = self.count.checked_sub(removed.count)? + added.count;
        for example in &removed.best {
            if let Ok(at) = self.best.binary_search(example) {
                self.best.remove(at);
            }
        }
        self.best.extend(added.best);
        self.best.sort_unstable();
        self.best.retain(|example| last_known.as_ref().is_none_or(|last| example <= last));
        self.best.truncate(KEPT);
        (self.best.len() as u64 <= self.count).then_some(self)
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn bytes(&self) -> usize {
        self.best.iter().map(Example::bytes).sum()
    }
}

impl Merge for Candidates {
    fn merge(&mut self, other: Candidates) {
        *self = std::mem::take(self).amended(&Candidates::default(), other).unwrap_or_default();
    }
}

impl Counts {
    /// The terms that have a frame whose known candidates are all gone.
    pub(crate) fn exhausted_terms(&self) -> Vec<TermId> {
        let exhausted = self.spares.iter().filter(|(_, candidates)| candidates.best.is_empty());
        let mut terms: Vec<TermId> = exhausted.map(|(key, _)| key.event).collect();
        terms.dedup();
        terms
    }

    /// Takes the candidates of the sorted `terms` from counts of all the sentences that have them.
    pub(crate) fn refill(&mut self, terms: &[TermId], fresh: Counts) {
        let is_refilled =
            |(key, _): &(EventFrame, Candidates)| terms.binary_search(&key.event).is_ok();
        self.spares.retain(|row| !is_refilled(row));
        self.spares.extend(fresh.spares.into_iter().filter(is_refilled));
        self.spares.sort_by_key(|&(key, _)| key);
    }

    /// Makes the examples of the first candidates.
    pub(crate) fn choose_examples(&mut self) {
        let of_term = |rows: &[(EventFrame, Candidates)]| {
            let first = rows.iter().filter_map(|(_, candidates)| candidates.best.first().cloned());
            (rows[0].0.event, Sample::from_iter(first).into_examples())
        };
        self.examples = self.spares.chunk_by(|a, b| a.0.event == b.0.event).map(of_term).collect();
    }
}
