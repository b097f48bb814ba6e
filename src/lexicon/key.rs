//! The key of a concept.

use crate::english::names;

/// The text by which a concept's rows are found. Identifiers that differ in style alone
/// (`Plasma-membrane`, `Plasma_Membrane`) are one concept, and symbols (`Cdc6`, `CDC6`) are not.
pub fn key(name: &str) -> String {
    if name.contains([':', '/']) { name.to_owned() } else { names::phrase(name) }
}
