//! A bounded sample of cases: those of the sentences of smallest hash.
//!
//! It keeps the fewest sentences that have enough cases. Each of them has too few before it in any part
//! of the corpus too, so the samples of the parts always hold the sample of the whole. A sentence that
//! is there twice counts once.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use framewright_core::case::Record;
use rkyv::{Archive, Deserialize, Serialize};

use crate::threads::lock;

/// A sentence with its cases.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize, Deserialize)]
pub struct SampledSentence {
    pub(crate) rank: u64,
    pub(crate) record: Box<str>,
    pub(crate) cases: u32,
}

/// The cases of a corpus, or a sample of them.
#[derive(Debug, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub struct Cases {
    limit: u64,
    sentences: Vec<SampledSentence>,
}

impl Cases {
    /// The most cases that a model takes. The last sentence may have a few more.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// The number of cases, up to the limit.
    pub fn count(&self) -> u64 {
        self.sentences.iter().map(|drawn| u64::from(drawn.cases)).sum::<u64>().min(self.limit)
    }

    /// The stored [`Record`] of each sentence, in the order of the hashes.
    pub fn records(&self) -> impl ExactSizeIterator<Item = &str> {
        self.sentences.iter().map(|drawn| &*drawn.record)
    }

    /// Drops the text and the document of every sentence.
    pub fn drop_text(&mut self) {
        for drawn in &mut self.sentences {
            drawn.record = format!("\n\n{}", Record::parse(&drawn.record).lines).into();
        }
    }

    pub(crate) fn new(limit: u64) -> Cases {
        Cases { limit, sentences: Vec::new() }
    }

    /// A sample tells nothing of what lies beyond its limit, so the lower one holds.
    pub(crate) fn plus(mut self, mut other: Cases) -> Cases {
        self.limit = self.limit.min(other.limit);
        self.sentences.append(&mut other.sentences);
        self.trim();
        self
    }

    /// The highest rank that is known to be whole, unless the sample has every sentence.
    fn ceiling(&self) -> Option<u64> {
        self.sentences.last().filter(|_| self.count() == self.limit).map(|last| last.rank)
    }

    /// This sample without the sentences of one, and with those of another. The limit falls to what is
    /// still known.
    pub(crate) fn amended(mut self, removed: &Cases, mut added: Cases) -> Cases {
        let ceiling = self.ceiling().into_iter().chain(added.ceiling()).min();
        let is_removed = |drawn: &SampledSentence| {
            removed.sentences.binary_search_by_key(&drawn.rank, |gone| gone.rank).is_ok()
        };
        self.sentences.retain(|drawn| !is_removed(drawn));
        self.sentences.append(&mut added.sentences);
        self.sentences.retain(|drawn| ceiling.is_none_or(|ceiling| drawn.rank <= ceiling));
        let cases = self.trim();
        if ceiling.is_some() {
            self.limit = self.limit.min(cases);
        }
        self
    }

    /// Returns the number of cases that are left.
    fn trim(&mut self) -> u64 {
        // This sort is quick on the part that an earlier one has been through.
        self.sentences.sort();
        self.sentences.dedup_by_key(|drawn| drawn.rank);
        let mut cases = 0;
        self.sentences.retain(|drawn| {
            let is_wanted = cases < self.limit;
            cases += if is_wanted { u64::from(drawn.cases) } else { 0 };
            is_wanted
        });
        cases
    }
}

/// A sample that several workers draw into.
pub struct CaseSampler {
    /// With the number of its cases.
    sample: Mutex<(Cases, u64)>,
    ceiling: AtomicU64,
}

impl CaseSampler {
    pub fn new(limit: u64) -> CaseSampler {
        CaseSampler {
            sample: Mutex::new((Cases::new(limit), 0)),
            ceiling: AtomicU64::new(u64::MAX),
        }
    }

    /// A sample for one file, which will be added to this one if the file is whole.
    pub fn apart(&self) -> CaseSampler {
        CaseSampler {
            ceiling: self.ceiling().into(),
            ..CaseSampler::new(lock(&self.sample).0.limit)
        }
    }

    /// No sentence of a higher rank can get in any more. On a large corpus that is most of them, and
    /// their cases are never made.
    pub fn ceiling(&self) -> u64 {
        self.ceiling.load(Ordering::Relaxed)
    }

    pub fn add(&self, sentences: &mut Vec<SampledSentence>) {
        let (sample, cases) = &mut *lock(&self.sample);
        *cases += sentences.iter().map(|drawn| u64::from(drawn.cases)).sum::<u64>();
        sample.sentences.append(sentences);
        if *cases > sample.limit + sample.limit / 4 {
            *cases = sample.trim();
            if let Some(last) = sample.sentences.last().filter(|_| *cases >= sample.limit) {
                self.ceiling.fetch_min(last.rank, Ordering::Relaxed);
            }
        }
    }

    /// Moves another's sentences here.
    pub fn absorb(&self, other: &CaseSampler) {
        self.add(&mut other.take().sentences);
    }

    /// The sample, which leaves this one empty.
    pub fn take(&self) -> Cases {
        let (sample, _) = &mut *lock(&self.sample);
        sample.trim();
        std::mem::replace(sample, Cases::new(sample.limit))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn sample(ranks: &[u64], limit: u64) -> Cases {
        let sampler = CaseSampler::new(limit);
        for &rank in ranks.iter().filter(|&&rank| rank <= sampler.ceiling()) {
            let record = rank.to_string().into();
            sampler.add(&mut vec![SampledSentence { rank, record, cases: 1 + rank as u32 % 5 }]);
        }
        sampler.take()
    }

    proptest! {
        #[test]
        fn the_samples_of_any_parts_add_up_to_that_of_the_whole(
            mut ranks in prop::collection::vec(0..200u64, 0..120),
            cut in 0..120usize,
            limit in 1..100u64,
        ) {
            let (first, second) = ranks.split_at(cut.min(ranks.len()));
            let merged = sample(second, limit).plus(sample(first, limit + 7));
            ranks.sort_unstable();
            let whole = sample(&ranks, limit);
            let before_last = whole.sentences.iter().rev().skip(1).map(|drawn| drawn.cases);
            prop_assert!(u64::from(before_last.sum::<u32>()) < limit);
            prop_assert_eq!(merged, whole);
        }
    }
}
