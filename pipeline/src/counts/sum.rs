//! Adds up counts that are sorted already, with no hash table.

use std::cmp::Ordering;

use super::examples::{Example, ExampleSample};
use super::merge::Merge;
use super::{Cases, Counts};

/// A running sum. Parts of like size are merged first, so each row is copied only a few times however
/// many parts there are.
#[derive(Default)]
pub struct Sum(Vec<Counts>);

impl Sum {
    pub fn add(&mut self, mut counts: Counts) {
        while let Some(last) = self.0.pop_if(|last| last.rows() <= 2 * counts.rows()) {
            counts = last.plus(counts);
        }
        self.0.push(counts);
    }

    pub fn finish(self) -> Counts {
        self.0.into_iter().rev().reduce(Counts::plus).unwrap_or_default()
    }
}

impl Counts {
    fn rows(&self) -> usize {
        let cases = self.cases.as_ref().map_or(0, |cases| cases.records().len());
        self.documents.len()
            + self.event_fillers.len()
            + self.frames.len()
            + self.links.len()
            + self.statements.len()
            + cases
    }

    fn plus(mut self, mut other: Counts) -> Counts {
        self.totals += other.totals;
        self.documents.append(&mut other.documents);
        // This sort finds the two runs, and merges them.
        self.documents.sort();
        Counts {
            event_frames: merge(self.event_frames, other.event_frames),
            event_fillers: merge(self.event_fillers, other.event_fillers),
            frames: merge(self.frames, other.frames),
            links: merge(self.links, other.links),
            words: merge(self.words, other.words),
            nouns: merge(self.nouns, other.nouns),
            examples: merge(self.examples, other.examples),
            statements: merge(self.statements, other.statements),
            cases: self.cases.into_iter().chain(other.cases).reduce(Cases::plus),
            unlisted_documents: self.unlisted_documents + other.unlisted_documents,
            thinning: self.thinning.max(other.thinning),
            ..self
        }
        .thinned()
    }
}

impl Merge for Vec<Example> {
    fn merge(&mut self, other: Vec<Example>) {
        let mut sample = ExampleSample::from_iter(std::mem::take(self));
        sample.merge(ExampleSample::from_iter(other));
        *self = sample.into_examples();
    }
}

pub fn merge<K: Ord, V: Merge>(a: Vec<(K, V)>, b: Vec<(K, V)>) -> Vec<(K, V)> {
    if a.is_empty() || b.is_empty() {
        return if a.is_empty() { b } else { a };
    }
    let mut rows = Vec::with_capacity(a.len() + b.len());
    let (mut a, mut b) = (a.into_iter().peekable(), b.into_iter().peekable());
    while let (Some(first), Some(second)) = (a.peek(), b.peek()) {
        rows.extend(match first.0.cmp(&second.0) {
            Ordering::Less => a.next(),
            Ordering::Greater => b.next(),
            Ordering::Equal => a.next().zip(b.next()).map(|(mut row, (_, value))| {
                row.1.merge(value);
                row
            }),
        });
    }
    rows.extend(a.chain(b));
    rows
}
