//! The words for a class or an individual: its label, or else what its name allows.

use std::sync::LazyLock;

use super::graph::Ontology;
use super::identifiers::{curie, is_opaque, local_part, namespace_type};
use super::statement::{Expression, Name};
use crate::english::names;
use crate::english::{is_plain, nouns};
use crate::event::Arg;
use crate::event::ids::IDENTIFIER;
use crate::input::table;

pub const CHEMICAL: &str = "chemical";
pub const GENE_PRODUCT: &str = "gene product";
pub const STRUCTURE: &str = "cellular structure";
pub const TAXON: &str = "taxon";

static UPPER: LazyLock<Vec<[&str; 3]>> =
    LazyLock::new(|| table::built_in(include_str!("data/upper.tsv")).collect());

/// A gene product's label without the species that GO-CAM appends: "IRAK4 Hsap", or "IL1B HUMAN".
pub fn split_species(label: &str) -> Option<(&str, &str)> {
    label.rsplit_once(' ').filter(|(gene, species)| {
        let is_code =
            species.len() == 4 && is_plain(species) && species.starts_with(char::is_uppercase);
        let is_mnemonic = species.len() == 5
            && species.bytes().all(|byte| byte.is_ascii_uppercase())
            && gene.contains(|c: char| c.is_ascii_digit());
        (is_code || is_mnemonic) && !gene.contains(' ') && nouns::listed_class(species).is_none()
    })
}

/// Whether a participant is a complex that is known only by its members.
pub fn is_unnamed_complex(arg: &Arg) -> bool {
    arg.label().ends_with("-containing complex") || arg.label() == "macromolecular complex"
}

impl Ontology {
    fn upper(&self, name: &str) -> Option<&'static [&'static str; 3]> {
        let short = if name.contains("://") { local_part(name) } else { name };
        UPPER.iter().find(|[upper, ..]| *upper == short)
    }

    /// Whether it is an upper class of this kind, "event" or "thing".
    pub fn is_upper(&self, name: &str, kind: &str) -> bool {
        self.upper(name).is_some_and(|[_, own, _]| *own == kind)
    }

    /// Whether a class is too general for its children to be alike.
    pub fn is_top(&self, name: &str) -> bool {
        self.upper(name).is_some() || matches!(local_part(name), "Entity" | "Thing")
    }

    /// The label that the files give it, or a class that is the same.
    pub fn label(&self, name: &str) -> Option<&str> {
        let node = self.node(name)?;
        let same = node.equivalents.iter().filter_map(|to| match to {
            Expression::Class(other) => self.node(other)?.labels.first(),
            _ => None,
        });
        let label = node.labels.iter().chain(same).next()?;
        // NCBI's taxonomy tells homonyms apart: "Vertebrata <vertebrates>".
        Some(
            label.split_once(" <").filter(|_| label.ends_with('>')).map_or(label, |(name, _)| name),
        )
    }

    /// Its label, or else the words of its name. An opaque name has none.
    pub fn words(&self, name: &str) -> Option<String> {
        match (self.label(name), self.upper(name)) {
            (_, Some([_, _, words])) if name.contains(':') => Some((*words).to_owned()),
            (Some(label), _) => Some(label.to_owned()),
            _ => (!is_opaque(name)).then(|| names::phrase(&local_part(name).replace("%20", " "))),
        }
    }

    /// Its words, or else its CURIE.
    pub fn shown(&self, name: &str) -> String {
        self.words(name).unwrap_or_else(|| curie(name))
    }

    /// The type that decides the article and the case of an entity with these words.
    pub fn entity_type(&self, name: &Name, words: Option<&str>) -> Option<&'static str> {
        let Some(words) = words else { return Some(IDENTIFIER) };
        // PRO has "protein" and "amino acid chain" beside the proteins themselves.
        let is_common = || {
            words.split(' ').all(|word| word.chars().all(char::is_lowercase))
                && nouns::listed_class(&words[nouns::head(words)]).is_some()
        };
        match namespace_type(name) {
            Some(GENE_PRODUCT) if name.starts_with("PR:") && is_common() => Some(CHEMICAL),
            Some(class) => Some(class),
            None => split_species(words).map(|_| GENE_PRODUCT),
        }
    }
}
