//! The first few candidates for each example, so that taking a sentence out seldom leaves a gap.

use rkyv::{Archive, Deserialize, Serialize};

use super::examples::Example;
use super::merge::Merge;
use super::statements::Sightings;

/// When a hundredth of the documents goes, one frame in a million loses all three.
const KEPT: usize = 3;

/// The sentences that attest one frame of one term, or one statement.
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

    /// The best sentence, unless all the known ones have been taken out.
    pub fn first(&self) -> Option<&Example> {
        self.best.first()
    }

    pub fn sightings(&self) -> Sightings {
        Sightings { count: self.count, example: self.first().cloned() }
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
