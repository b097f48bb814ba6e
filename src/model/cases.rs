//! The sections of a model that was built with `--cases`. Like the others, their layouts are fixed.
//!
//! The Case Retrieval Net has a node for each pair of an attribute and a concept. Its similarity arcs
//! are the [`Taxonomy`], and its relevance arcs are in the [`Column`]s.

use framewright_core::store::Section;
use rkyv::{Archive, Deserialize, Serialize};

/// The value of a pronoun, which is like no other.
pub const NO_CONCEPT: u32 = u32::MAX - 1;

impl Section for Taxonomy {
    const NAME: &'static str = "taxonomy";
}

impl Section for Net {
    const NAME: &'static str = "net";
}

impl Section for CaseSources {
    const NAME: &'static str = "records";
}

impl Section for CaseSummary {
    const NAME: &'static str = "casesum";
}

/// WordNet's nouns, the KB's entities and the corpus's other words, as one tree.
///
/// Concepts are numbered breadth first from the root, 0. So the descendants that a concept has at one
/// depth are a range of numbers.
#[derive(Archive, Serialize)]
pub struct Taxonomy {
    /// By concept. The root is its own.
    pub parents: Vec<u32>,
    /// By the hash of the term key.
    pub words: Vec<(u64, Word)>,
    /// The concept of each [`Sort`](crate::english::phrases::Sort) of word.
    pub sorts: Vec<u32>,
}

#[derive(Clone, Copy, Archive, Serialize)]
pub struct Word {
    pub concept: u32,
    pub habit: Habit,
}

/// How a singular noun mostly stands in the cases. The order is stored, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Archive, Serialize, Deserialize)]
#[rkyv(derive(Clone, Copy))]
pub enum Habit {
    Unknown,
    Bare,
    Indefinite,
    Definite,
    Name,
    /// "the Kremlin"
    DefiniteName,
}

#[derive(Archive, Serialize)]
pub struct Net {
    /// Those of the cases and of the dictionaries, sorted.
    pub verbs: Vec<Verb>,
    /// The verb behind an action noun, by the noun's hash.
    pub action_nouns: Vec<(u64, u32)>,
    pub templates: Vec<Template>,
    /// The largest first.
    pub shapes: Vec<Shape>,
}

#[derive(Archive, Serialize)]
pub struct Verb {
    pub name: String,
    /// Whether WordNet or the table of verbs has it, or it is made as only verbs are.
    pub is_listed: bool,
}

/// How a case is worded, whatever its verb.
#[derive(Clone, Default, PartialEq, Eq, Hash, Archive, Serialize)]
pub struct Template {
    pub is_passive: bool,
    pub gaps: Vec<Gap>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Archive, Serialize)]
pub struct Gap {
    /// The code of its attribute.
    pub attribute: u8,
    /// The code of a nested case's kind, or else 0.
    pub nested: u8,
    /// Whether it held a pronoun for a person.
    pub is_person: bool,
}

/// The cases that have the same attributes, in the order of their sentences' hashes.
#[derive(Archive, Serialize)]
pub struct Shape {
    /// A bit for the code of each attribute.
    pub attributes: u128,
    /// Those of them whose value is a nested case.
    pub nested: u128,
    /// By case, an index into [`Net::templates`].
    pub templates: Vec<u32>,
    /// Its values are indices into [`Net::verbs`].
    pub verbs: Column,
    /// For each attribute that is not nested, in the order of the codes. Their values are concepts.
    pub columns: Vec<Column>,
}

#[derive(Default, Archive, Serialize)]
pub struct Column {
    /// By case.
    pub values: Vec<u32>,
    /// The cases in the order of their values, so that those of a range of nodes are a run.
    pub arcs: Vec<u32>,
}

/// What the cases were in the corpus. Only explanations read it.
#[derive(Archive, Serialize)]
pub struct CaseSources {
    /// The records of the sentences, one after another.
    pub records: String,
    /// By shape and case, where its sentence's record and its own line start.
    pub places: Vec<Vec<[u32; 2]>>,
}

/// What the case base holds.
#[derive(Default, Archive, Serialize, Deserialize, serde::Serialize)]
pub struct CaseSummary {
    /// The most that it may hold.
    pub limit: u64,
    /// Those of the sample.
    pub sampled: u64,
    /// All of those, but for any with no lemma and a verb that is not known.
    pub kept: u64,
    /// Those that the paper's filter keeps: each value is nested, or has its head in WordNet.
    pub in_wordnet: u64,
    pub verbs: u64,
    pub nodes: u64,
}
