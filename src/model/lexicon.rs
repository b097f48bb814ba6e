//! The merged lexicon: every concept's rows, each with its source.
//!
//! This is a section of the model, so its layout is fixed. Siblings are kept once for their family
//! and not once for each member, so its size grows in step with the taxonomy.

use rkyv::{Archive, Deserialize, Serialize};

/// A concept has up to this many siblings on each side of it in a family. In a larger family they
/// are those with the likest names, since a parent of thousands says little of any child.
pub const SIBLINGS_A_SIDE: usize = 12;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
#[rkyv(compare(PartialEq))]
pub enum ConceptKind {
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

/// A concept with the rows of the user's tables, the preferred first.
#[derive(Clone, Debug, Archive, Serialize, Deserialize)]
pub struct Concept {
    pub name: String,
    pub kind: ConceptKind,
    pub rows: Vec<Row>,
}

/// Where a row came from. The order is stored, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize, Deserialize)]
pub enum WordSource {
    Table,
    /// The concept's label, or else its name.
    Name,
    Synonym,
    Mesh,
    List,
    Parent,
    Sibling,
}

impl WordSource {
    pub const ALL: [WordSource; 7] = {
        use WordSource::*;
        [Table, Name, Synonym, Mesh, List, Parent, Sibling]
    };

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether its words are those of another concept.
    pub fn is_relative(self) -> bool {
        matches!(self, WordSource::Parent | WordSource::Sibling)
    }
}

#[derive(Clone, Debug, PartialEq, Archive, Serialize, Deserialize)]
pub struct Entry {
    pub row: Row,
    pub source: WordSource,
}

/// A concept with the words of all its sources.
#[derive(Clone, Debug, Archive, Serialize, Deserialize)]
pub struct MergedConcept {
    pub name: String,
    pub kind: ConceptKind,
    pub label: Option<String>,
    /// An entity's type, if its label came with one.
    pub class: Option<String>,
    /// Whether the KB has it, and not only a table.
    pub is_used: bool,
    /// The preferred first.
    pub entries: Vec<Entry>,
    /// Each family that it is a child in, with its place among the children.
    pub places: Vec<(u32, u32)>,
}

/// A parent and those of its children that are some concept's siblings.
#[derive(Archive, Serialize, Deserialize)]
pub struct Family {
    pub kind: ConceptKind,
    pub parent: Row,
    pub children: Vec<Row>,
}

#[derive(Default, Archive, Serialize, Deserialize)]
pub struct Entries {
    /// By kind and key, in that order.
    pub concepts: Vec<(String, MergedConcept)>,
    pub families: Vec<Family>,
    /// How many entries each source has in all, whether or not the KB uses them.
    pub sizes: Vec<(WordSource, u64)>,
}

/// The places of the siblings of the child at `place`, among so many `children`.
pub fn siblings(place: usize, children: usize) -> impl Iterator<Item = usize> {
    let most = 2 * SIBLINGS_A_SIDE + 1;
    let end = children.min(place.saturating_sub(SIBLINGS_A_SIDE) + most);
    (end.saturating_sub(most)..end).filter(move |&other| other != place)
}

impl Entries {
    /// A concept's own rows, then those of its relatives that add a word.
    pub fn rows<'e>(&'e self, concept: &'e MergedConcept) -> Vec<(&'e Row, WordSource)> {
        let mut rows: Vec<_> =
            concept.entries.iter().map(|entry| (&entry.row, entry.source)).collect();
        for &(family, place) in &concept.places {
            let Some(Family { parent, children, .. }) = self.families.get(family as usize) else {
                continue;
            };
            let siblings = siblings(place as usize, children.len())
                .map(|other| (&children[other], WordSource::Sibling));
            for (row, source) in [(parent, WordSource::Parent)].into_iter().chain(siblings) {
                if !row.is_empty()
                    && !rows.iter().any(|(own, _)| (&own.verb, &own.noun) == (&row.verb, &row.noun))
                {
                    rows.push((row, source));
                }
            }
        }
        rows
    }
}

impl MergedConcept {
    pub fn new(name: &str, kind: ConceptKind) -> MergedConcept {
        let (entries, places) = Default::default();
        MergedConcept {
            name: name.to_owned(),
            kind,
            label: None,
            class: None,
            is_used: false,
            entries,
            places,
        }
    }
}
