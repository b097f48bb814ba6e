//! The counts: tables keyed by terms, each a section of a counts file.
//!
//! Every table merges by addition or by smallest hash, and is sorted when it is handed out, so the
//! result does not depend on the order in which anything was counted.

mod amend;
mod cases;
mod examples;
mod file;
mod merge;
mod pieces;
mod rows;
mod sharded;
mod sorted;
mod spares;
mod statements;
mod sum;
mod tally;
mod thinning;

pub use cases::Cases;
pub(crate) use cases::{CaseSampler, SampledSentence};
pub use examples::Example;
pub(crate) use file::{
    open_all, read_for_editing, read_sought, read_tables, read_terms, write_spares, write_tables,
    write_terms,
};
pub(crate) use merge::Merge;
pub(crate) use pieces::{Table, read_table, write_table};
pub(crate) use rows::Lemma;
pub use rows::{
    Document, EventFiller, EventFrame, Link, NounUse, Predicate, PredicateFrame, Totals, WordKey,
};
pub use sorted::Counts;
pub use statements::{Linkage, Phrasing, Sightings, Statement, Topic};
pub(crate) use sum::Sum;
pub(crate) use tally::{SharedTally, Tally};
