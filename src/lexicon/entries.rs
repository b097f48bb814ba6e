//! The merged lexicon: every concept's rows, each with its source.
//!
//! This is a section of the model, so its layout is fixed. Siblings are kept once for their family
//! and not once for each member, so its size grows in step with the taxonomy.

use rkyv::{Archive, Deserialize, Serialize};

use super::{Kind, Row};
use crate::generate::noun_phrase::{Given, NounPhrase};
use crate::model::sections::ArchivedNouns;

/// A concept has up to this many siblings on each side of it in a family. In a larger family they
/// are those with the likest names, since a parent of thousands says little of any child.
pub const SIBLINGS_A_SIDE: usize = 12;

/// Where a row came from. The order is stored, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize, Deserialize)]
pub enum Source {
    Table,
    /// The concept's label, or else its name.
    Name,
    Synonym,
    Mesh,
    List,
    Parent,
    Sibling,
}

impl Source {
    pub const ALL: [Source; 7] = {
        use Source::*;
        [Table, Name, Synonym, Mesh, List, Parent, Sibling]
    };

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether its words are those of another concept.
    pub fn is_relative(self) -> bool {
        matches!(self, Source::Parent | Source::Sibling)
    }
}

#[derive(Clone, Debug, PartialEq, Archive, Serialize, Deserialize)]
pub struct Entry {
    pub row: Row,
    pub source: Source,
}

#[derive(Clone, Debug, Archive, Serialize, Deserialize)]
pub struct Known {
    pub name: String,
    pub kind: Kind,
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
    pub kind: Kind,
    pub parent: Row,
    pub children: Vec<Row>,
}

#[derive(Default, Archive, Serialize, Deserialize)]
pub struct Entries {
    /// By kind and key, in that order.
    pub concepts: Vec<(String, Known)>,
    pub families: Vec<Family>,
    /// How many entries each source has in all, whether or not the KB uses them.
    pub sizes: Vec<(Source, u64)>,
}

/// The places of the siblings of the child at `place`, among so many `children`.
pub fn siblings(place: usize, children: usize) -> impl Iterator<Item = usize> {
    let most = 2 * SIBLINGS_A_SIDE + 1;
    let end = children.min(place.saturating_sub(SIBLINGS_A_SIDE) + most);
    (end.saturating_sub(most)..end).filter(move |&other| other != place)
}

impl Entries {
    /// A concept's own rows, then those of its relatives that add a word.
    pub fn rows<'e>(&'e self, concept: &'e Known) -> Vec<(&'e Row, Source)> {
        let mut rows: Vec<_> =
            concept.entries.iter().map(|entry| (&entry.row, entry.source)).collect();
        for &(family, place) in &concept.places {
            let Some(Family { parent, children, .. }) = self.families.get(family as usize) else {
                continue;
            };
            let siblings = siblings(place as usize, children.len())
                .map(|other| (&children[other], Source::Sibling));
            for (row, source) in [(parent, Source::Parent)].into_iter().chain(siblings) {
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

impl Known {
    pub fn new(name: &str, kind: Kind) -> Known {
        let (entries, places) = Default::default();
        Known {
            name: name.to_owned(),
            kind,
            label: None,
            class: None,
            is_used: false,
            entries,
            places,
        }
    }

    /// A row as a table must have it. There an empty plural marks a mass noun, so a count noun that
    /// is said shows its own.
    pub fn as_written(&self, row: &Row, source: Source, nouns: &ArchivedNouns) -> Row {
        let needs_plural =
            row.plural.is_empty() && !row.is_mass && (row.is_said || source == Source::Table);
        if self.kind == Kind::Event || !needs_plural {
            return row.clone();
        }
        let given = (source == Source::Table).then_some(Given {
            noun: &row.noun,
            plural: "",
            is_mass: false,
        });
        let phrase = NounPhrase::new(
            self.label.as_ref().unwrap_or(&self.name),
            self.class.as_deref(),
            given,
            nouns,
        );
        Row { noun: phrase.singular, plural: phrase.plural.unwrap_or_default(), ..row.clone() }
    }
}
