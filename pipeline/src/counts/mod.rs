//! The counts: tables keyed by terms, each a section of a counts file.
//!
//! Every table merges by addition or by smallest hash, and is sorted when it is handed out, so the
//! result does not depend on the order in which anything was counted.

mod amend;
mod cases;
mod examples;
mod file;
mod pieces;
mod rows;
mod spares;
mod sum;
mod table;
mod thinning;

pub use cases::Cases;
pub(crate) use cases::{Draw, Drawn};
pub use examples::Example;
pub(crate) use file::{open_all, read_for_editing, read_tables, write_spares, write_tables};
pub(crate) use pieces::{Table, read_table, write_table};
pub(crate) use rows::Lemma;
pub use rows::{
    Document, EventFiller, EventFrame, Link, NounUse, Predicate, PredicateFrame, Totals, WordKey,
};
pub(crate) use sum::Sum;
pub(crate) use table::Merge;

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;

use crate::TermId;
use examples::Sample;
use spares::Candidates;
use table::Sharded;
use thinning::{Pair, Thinning, halve};

/// What mining found. Each table is sorted by its key.
#[derive(Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// How much was read.
    pub totals: Totals,
    /// The documents that were read, if they were to be [listed](crate::Options::list_documents).
    pub documents: Vec<Document>,
    /// The number of the others.
    pub(crate) unlisted_documents: u64,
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
    /// The sample of cases, if [they were wanted](crate::Options::cases).
    pub cases: Option<Cases>,
    pub(crate) thinning: Thinning,
    /// For counts that may be edited: the candidates for the examples, and by their hashes the lemmas
    /// that are no part of their forms.
    pub(crate) spares: Vec<(EventFrame, Candidates)>,
    pub(crate) lemmas: Vec<(u64, Lemma)>,
}

impl Counts {
    /// The number of documents that were read.
    pub fn document_count(&self) -> u64 {
        self.documents.len() as u64 + self.unlisted_documents
    }
}

/// The threads that merge and sort tables.
pub(crate) fn thread_pool(threads: NonZeroUsize) -> Result<Arc<rayon::ThreadPool>, crate::Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
    pool.map(Arc::new).map_err(|e| crate::Error::Threads(e.to_string()))
}

/// Defines the two forms that the tables have before they are [`Counts`].
macro_rules! tables {
    ($($table:ident: $key:ty => $value:ty,)*) => {
        /// What one worker has counted of one file.
        #[derive(Default)]
        pub(crate) struct Tally {
            pub totals: Totals,
            thinning: Thinning,
            pub examples: HashMap<TermId, Sample>,
            $(pub $table: HashMap<$key, $value>,)*
        }

        /// The sum of the files that have been read to their end. Workers add to it side by side.
        pub(crate) struct Total {
            read: Mutex<(Totals, Vec<Document>, Thinning)>,
            pool: Arc<rayon::ThreadPool>,
            examples: Sharded<TermId, Sample>,
            $($table: Sharded<$key, $value>,)*
        }

        impl Total {
            pub fn new(pool: Arc<rayon::ThreadPool>) -> Total {
                let (read, examples) = Default::default();
                Total { read, pool, examples, $($table: Sharded::default(),)* }
            }

            pub fn add(&self, tallies: Vec<Tally>, mut documents: Vec<Document>) {
                let (mut totals, mut thinning) = (Totals::default(), Thinning::default());
                for tally in tallies {
                    totals += tally.totals;
                    thinning = thinning.max(tally.thinning);
                    self.examples.add(tally.examples, &self.pool);
                    $(self.$table.add(tally.$table, &self.pool);)*
                }
                let mut read = crate::lock(&self.read);
                read.0 += totals;
                read.1.append(&mut documents);
                read.2 = read.2.max(thinning);
                self.event_fillers.thin(&mut read.2.event_fillers);
                self.links.thin(&mut read.2.links);
            }

            pub fn into_counts(self) -> Counts {
                let Total { read, pool, examples, $($table,)* } = self;
                let (totals, mut documents, thinning) = read.into_inner().unwrap_or_else(PoisonError::into_inner);
                pool.install(|| {
                    documents.par_sort_unstable();
                    let samples = examples.into_rows().into_iter();
                    let examples = samples.map(|(term, sample)| (term, sample.into_examples())).collect();
                    Counts { totals, documents, unlisted_documents: 0, examples, cases: None, thinning, $($table: $table.into_rows(),)* }.thinned()
                })
            }
        }
    };
}

tables! {
    event_frames: EventFrame => u64,
    event_fillers: EventFiller => u64,
    frames: PredicateFrame => u64,
    links: Link => u64,
    words: WordKey => String,
    nouns: TermId => NounUse,
    spares: EventFrame => Candidates,
    lemmas: u64 => Lemma,
}

impl Tally {
    /// Keeps the tables of pairs within their limit.
    pub fn thin(&mut self) {
        fn thin<K: Pair>(rows: &mut HashMap<K, u64>, halvings: &mut u8) {
            halve(halvings, rows.len(), |halvings| {
                rows.retain(|key, _| key.outlasts(halvings));
                rows.len()
            });
        }
        thin(&mut self.event_fillers, &mut self.thinning.event_fillers);
        thin(&mut self.links, &mut self.thinning.links);
    }
}
