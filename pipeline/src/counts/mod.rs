//! The counts: tables keyed by terms, each a section of a counts file.
//!
//! Every table merges by addition or by smallest hash, and is sorted when it is handed out, so the
//! result does not depend on the order in which anything was counted.

mod examples;
mod file;
mod rows;
mod table;

pub use examples::Example;
pub use rows::{
    Document, EventFiller, EventFrame, Link, NounUse, Predicate, PredicateFrame, Totals, WordKey,
};

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::TermId;
use examples::Sample;
use table::Table;

/// What mining found. Each table is sorted by its key.
#[derive(Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// How much was read.
    pub totals: Totals,
    /// The documents that were read.
    pub documents: Vec<Document>,
    /// Frames of event terms.
    pub event_frames: Vec<(EventFrame, u64)>,
    /// Entity terms in those frames.
    pub event_fillers: Vec<(EventFiller, u64)>,
    /// Whole frames of every verb, and of event nouns.
    pub frames: Vec<(PredicateFrame, u64)>,
    /// Entity terms in those frames.
    pub links: Vec<(Link, u64)>,
    /// The text of each predicate.
    pub words: Vec<(WordKey, String)>,
    /// Number, articles and case of entity terms.
    pub nouns: Vec<(TermId, NounUse)>,
    /// Sentences that attest the frames of event terms, best first.
    pub examples: Vec<(TermId, Vec<Example>)>,
}

/// Counts in the making.
#[derive(Default)]
pub(crate) struct Tally {
    pub totals: Totals,
    pub event_frames: Table<EventFrame, u64>,
    pub event_fillers: Table<EventFiller, u64>,
    pub frames: Table<PredicateFrame, u64>,
    pub links: Table<Link, u64>,
    pub words: Table<WordKey, String>,
    pub nouns: Table<TermId, NounUse>,
    pub examples: Table<TermId, Sample>,
}

/// The sum of the files that have been read to their end. Workers add to it side by side.
pub(crate) struct Total {
    tables: Tally,
    read: Mutex<(Totals, Vec<Document>)>,
    pool: rayon::ThreadPool,
}

impl Total {
    pub fn new(threads: usize) -> Result<Total, crate::Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|e| crate::Error::Threads(e.to_string()))?;
        Ok(Total { tables: Tally::default(), read: Mutex::default(), pool })
    }

    pub fn add(&self, tallies: impl IntoIterator<Item = Tally>, mut documents: Vec<Document>) {
        let (tables, pool) = (&self.tables, &self.pool);
        let mut totals = Totals::default();
        for tally in tallies {
            totals += tally.totals;
            tables.event_frames.absorb(tally.event_frames, pool);
            tables.event_fillers.absorb(tally.event_fillers, pool);
            tables.frames.absorb(tally.frames, pool);
            tables.links.absorb(tally.links, pool);
            tables.words.absorb(tally.words, pool);
            tables.nouns.absorb(tally.nouns, pool);
            tables.examples.absorb(tally.examples, pool);
        }
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        read.0 += totals;
        read.1.append(&mut documents);
    }

    /// Adds the counts of another run.
    pub fn add_counts(&self, counts: Counts) {
        let mut tally = Tally { totals: counts.totals, ..Tally::default() };
        tally.event_frames.add_rows(counts.event_frames);
        tally.event_fillers.add_rows(counts.event_fillers);
        tally.frames.add_rows(counts.frames);
        tally.links.add_rows(counts.links);
        tally.words.add_rows(counts.words);
        tally.nouns.add_rows(counts.nouns);
        let samples =
            counts.examples.into_iter().map(|(term, examples)| (term, Sample::from_iter(examples)));
        tally.examples.add_rows(samples.collect());
        self.add([tally], counts.documents);
    }

    pub fn into_counts(self) -> Counts {
        let Total { tables, read, pool } = self;
        let (totals, mut documents) = read.into_inner().unwrap_or_else(PoisonError::into_inner);
        pool.install(|| {
            documents.par_sort_unstable();
            let samples = tables.examples.into_rows().into_iter();
            Counts {
                totals,
                documents,
                event_frames: tables.event_frames.into_rows(),
                event_fillers: tables.event_fillers.into_rows(),
                frames: tables.frames.into_rows(),
                links: tables.links.into_rows(),
                words: tables.words.into_rows(),
                nouns: tables.nouns.into_rows(),
                examples: samples.map(|(term, sample)| (term, sample.into_examples())).collect(),
            }
        })
    }
}
