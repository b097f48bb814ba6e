//! The words for each concept: rows of the user's tables, or else words from the concept's name.

#[cfg(feature = "mining")]
mod load;
pub mod names;
#[cfg(feature = "mining")]
#[allow(dead_code)]
mod vocabulary;
#[cfg(feature = "mining")]
#[allow(dead_code)]
mod wordnet;

#[cfg(feature = "mining")]
pub use load::Lexicon;

use rkyv::{Archive, Serialize};

/// The columns of a lexicon table.
pub const COLUMNS: [&str; 6] = ["concept", "kind", "verb", "noun", "plural", "use"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize)]
#[rkyv(compare(PartialEq))]
pub enum Kind {
    Event,
    Entity,
}

/// One row of words. An empty string is an empty cell.
#[derive(Clone, Debug, Default, PartialEq, Archive, Serialize)]
pub struct Row {
    pub verb: String,
    pub noun: String,
    pub plural: String,
    /// Whether the row marks its noun as a mass noun or a name, by giving no plural.
    pub is_mass: bool,
    /// Whether the words may be written, besides being counted.
    pub is_said: bool,
}

/// A concept with its rows, the preferred first.
#[derive(Clone, Debug, Archive, Serialize)]
pub struct Concept {
    pub name: String,
    pub kind: Kind,
    pub rows: Vec<Row>,
}

/// The text by which a concept's rows are found. Identifiers that differ in style alone
/// (`Plasma-membrane`, `Plasma_Membrane`) are one concept, and symbols (`Cdc6`, `CDC6`) are not.
pub fn key(name: &str) -> String {
    if name.contains([':', '/']) { name.to_owned() } else { names::phrase(name) }
}
