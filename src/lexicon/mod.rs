//! The words for each concept: from the user's tables, its own names, vocabularies and its relatives.

#[cfg(feature = "mining")]
mod derivation;
mod entries;
#[cfg(feature = "mining")]
mod families;
#[cfg(feature = "mining")]
mod files;
#[cfg(feature = "mining")]
mod load;
pub mod names;
#[cfg(feature = "mining")]
mod own_rows;
#[cfg(feature = "mining")]
mod synonyms;
#[cfg(feature = "mining")]
mod terms;
#[cfg(feature = "mining")]
mod vocabulary;
#[cfg(feature = "mining")]
pub mod wordnet;

pub use entries::{Entries, Entry, Known, Source};
#[cfg(feature = "mining")]
pub use {entries::siblings, load::Lexicon};

use rkyv::{Archive, Deserialize, Serialize};

/// The columns of a lexicon table.
pub const COLUMNS: [&str; 7] = ["concept", "kind", "verb", "noun", "plural", "use", "source"];

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
#[rkyv(compare(PartialEq))]
pub enum Kind {
    Event,
    Entity,
}

/// One row of words. An empty string is an empty cell.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize, Deserialize,
)]
pub struct Row {
    pub verb: String,
    pub noun: String,
    pub plural: String,
    /// Whether the row marks its noun as a mass noun or a name, by giving no plural.
    pub is_mass: bool,
    /// Whether the words may be written, besides being counted.
    pub is_said: bool,
}

impl Row {
    pub fn is_empty(&self) -> bool {
        self.verb.is_empty() && self.noun.is_empty()
    }
}

/// A concept with its rows, the preferred first.
#[derive(Clone, Debug, Archive, Serialize, Deserialize)]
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
