//! Ontologies, and the events that they describe.
//!
//! [`syntax`] reads any file into statements, and the statements of all files make one [`Ontology`].
//! [`events`] finds the events in that, and gives each all the words that it needs, so that nothing
//! after this module knows of ontologies. The result never depends on the order of statements.

mod alternative_ids;
mod assemble;
mod draft;
mod find;
mod graph;
mod identifiers;
mod label;
mod merge;
mod naming;
mod participants;
mod relations;
mod statement;
pub mod syntax;
#[cfg(test)]
mod tests;
mod unsaid;

pub use find::{FoundEvents, events, nothing_found};
pub use graph::Ontology;
pub use merge::Statements;
pub use relations::EventCriteria;
pub use statement::Statement;
