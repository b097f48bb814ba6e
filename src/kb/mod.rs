//! What events a file holds. Each [`Format`](format::Format) has a file or a folder in `formats/`,
//! and a row in the table there.

mod format;
mod formats;
#[cfg(feature = "mining")]
pub mod knowledge_base;
mod names;
#[cfg(feature = "mining")]
pub mod ontology;
mod reader;
#[cfg(test)]
mod tests;

pub use format::Item;
pub use formats::{annotated_term, reaction_site};
pub use reader::Reader;
