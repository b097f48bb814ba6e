//! The section that tells which terms of an ontology imply which.

use framewright_core::store::Section;
use rkyv::{Archive, Deserialize, Serialize};

/// The terms that go by an id, sorted by it. Its layout is stored, and so may not change.
#[derive(Default, Archive, Serialize, Deserialize)]
pub struct Taxonomy(pub Vec<Term>);

#[derive(Archive, Serialize, Deserialize)]
pub struct Term {
    pub id: String,
    pub label: String,
    /// The places of the terms that it is a kind of.
    pub parents: Vec<u32>,
    /// The places of the terms that it is always a part of.
    pub wholes: Vec<u32>,
}

impl Section for Taxonomy {
    const NAME: &'static str = "broader";
}
