//! Ontologies, and the events that they describe.
//!
//! [`syntax`] reads any file into statements, and the statements of all files make one [`Ontology`].
//! [`events`] finds the events in that, and gives each all the words that it needs, so that nothing
//! after this module knows of ontologies. The result never depends on the order of statements.

mod alternative_ids;
mod assemble;
pub mod biopax;
mod citing;
mod draft;
mod facts;
mod find;
mod graph;
mod identifiers;
mod label;
mod merge;
mod naming;
mod participants;
mod provenance;
mod relations;
mod statement;
pub mod syntax;
mod taxonomy;
#[cfg(test)]
mod tests;
mod unsaid;

pub use find::{FoundEvents, nothing_found};
pub use graph::Ontology;
pub use merge::Statements;
pub use relations::EventCriteria;
pub use statement::Statement;

use framewright_core::stop::{Stop, Stopped};

use crate::event::Event;

/// The events of other formats, with any labels that the ontology has for them, and then its own.
pub fn events(
    ontology: &Ontology,
    criteria: &EventCriteria,
    others: impl Iterator<Item = Event>,
    stop: &Stop,
) -> Result<FoundEvents, Stopped> {
    let mut found = find::events(ontology, criteria, others, stop);
    stop.check()?;
    citing::add_groups_and_references(ontology, &mut found.events);
    let facts = facts::events(ontology);
    found.events.extend(facts.events);
    found.left_out.extend(facts.left_out);
    found.warnings.extend(facts.warnings);
    Ok(found)
}
