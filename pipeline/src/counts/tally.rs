//! The tables while they are counted: as hash maps of one worker, and as a total that workers share.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use rayon::slice::ParallelSliceMut;

use super::examples::ExampleSample;
use super::rows::{
    Document, EventFiller, EventFrame, Lemma, Link, NounUse, PredicateFrame, Totals, WordKey,
};
use super::sharded::Sharded;
use super::sorted::Counts;
use super::spares::Candidates;
use super::statements::{Sightings, Statement};
use super::thinning::{Pair, Thinning, halve};
use crate::TermId;
use crate::threads::lock;

/// Defines the two forms that the tables have before they are [`Counts`].
macro_rules! tables {
    ($($table:ident: $key:ty => $value:ty,)*) => {
        /// What one worker has counted of one file.
        #[derive(Default)]
        pub struct Tally {
            pub totals: Totals,
            thinning: Thinning,
            pub examples: HashMap<TermId, ExampleSample>,
            $(pub $table: HashMap<$key, $value>,)*
        }

        /// The sum of the files that have been read to their end. Workers add to it side by side.
        pub struct SharedTally {
            read: Mutex<(Totals, Vec<Document>, Thinning)>,
            pool: Arc<rayon::ThreadPool>,
            examples: Sharded<TermId, ExampleSample>,
            $($table: Sharded<$key, $value>,)*
        }

        impl SharedTally {
            pub fn new(pool: Arc<rayon::ThreadPool>) -> SharedTally {
                let (read, examples) = Default::default();
                SharedTally { read, pool, examples, $($table: Sharded::default(),)* }
            }

            pub fn add(&self, tallies: Vec<Tally>, mut documents: Vec<Document>) {
                let (mut totals, mut thinning) = (Totals::default(), Thinning::default());
                for tally in tallies {
                    totals += tally.totals;
                    thinning = thinning.max(tally.thinning);
                    self.examples.add(tally.examples, &self.pool);
                    $(self.$table.add(tally.$table, &self.pool);)*
                }
                let mut read = lock(&self.read);
                read.0 += totals;
                read.1.append(&mut documents);
                read.2 = read.2.max(thinning);
                self.event_fillers.thin(&mut read.2.event_fillers);
                self.links.thin(&mut read.2.links);
                self.statements.thin(&mut read.2.statements);
            }

            pub fn into_counts(self) -> Counts {
                let SharedTally { read, pool, examples, $($table,)* } = self;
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
    statements: Statement => Sightings,
    spares: EventFrame => Candidates,
    spare_statements: Statement => Candidates,
    lemmas: u64 => Lemma,
}

impl Tally {
    /// Keeps the tables of pairs within their limit.
    pub fn thin(&mut self) {
        fn thin<K: Pair, V>(rows: &mut HashMap<K, V>, halvings: &mut u8) {
            halve(halvings, rows.len(), |keep| rows.retain(|key, _| keep(key)));
        }
        thin(&mut self.event_fillers, &mut self.thinning.event_fillers);
        thin(&mut self.links, &mut self.thinning.links);
        thin(&mut self.statements, &mut self.thinning.statements);
    }
}
