//! How a model is made: a [`Builder`] reads a knowledge base, has the corpus mined for its terms,
//! and joins the two in the `sections` of a model.

mod builder;
mod discard;
mod error;
mod given_ontology;
mod knowledge;
mod learning;
mod log;
mod overrides;
mod paths;
mod report;
mod role_table;
mod run;
mod sections;
mod summary;

pub use builder::Builder;
pub use error::BuildError;
pub use paths::listed_files;
pub use report::{CorpusReport, FileCounts, KbReport, Message, ParserCounts, Report};
pub use summary::{other_language, unread};
