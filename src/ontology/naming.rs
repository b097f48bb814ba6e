//! The words for a class or an individual: its label, or else what its name allows.

use std::sync::LazyLock;

use super::graph::Ontology;
use super::statement::{Expression, Name};
use crate::english::{is_plain, nouns};
use crate::kb::Arg;
use crate::kb::ids::{IDENTIFIER, has_serial_number};
use crate::lexicon::names;
use crate::table;

pub const CHEMICAL: &str = "chemical";
pub const GENE_PRODUCT: &str = "gene product";
pub const STRUCTURE: &str = "cellular structure";
pub const TAXON: &str = "taxon";

static NAMESPACES: LazyLock<Vec<[&str; 2]>> =
    LazyLock::new(|| table::built_in(include_str!("data/namespaces.tsv")).collect());
static UPPER: LazyLock<Vec<[&str; 3]>> =
    LazyLock::new(|| table::built_in(include_str!("data/upper.tsv")).collect());

/// What follows the namespace of an IRI or the prefix of a CURIE.
pub fn local_part(name: &str) -> &str {
    let marks: &[char] = if name.contains("://") { &['/', '#'] } else { &[':'] };
    name.trim_end_matches(marks).rsplit(marks).next().unwrap_or(name)
}

fn namespace_type(name: &str) -> Option<&'static str> {
    let (prefix, _) = name.split_once(':')?;
    let row = NAMESPACES.iter().find(|[_, prefixes]| prefixes.split(' ').any(|own| own == prefix));
    row.map(|[class, _]| *class)
}

/// Whether a name is a code, from which no words can be made.
pub fn is_opaque(name: &str) -> bool {
    let local = local_part(name);
    let is_words = local.contains('_') && local.chars().all(|c| c.is_lowercase() || c == '_');
    !is_words
        && (namespace_type(name).is_some()
            || name.starts_with("_:")
            || !local.contains(char::is_alphabetic)
            || has_serial_number(local))
}

/// The CURIE of an opaque name: `XY:0001` for `http://example.org/XY_0001`.
fn curie(name: &str) -> String {
    if name.contains("://") { local_part(name).replacen('_', ":", 1) } else { name.to_owned() }
}

/// A gene product's label without the species that GO-CAM appends: "IRAK4 Hsap".
pub fn split_species(label: &str) -> Option<(&str, &str)> {
    label.rsplit_once(' ').filter(|(gene, species)| {
        let is_code =
            species.len() == 4 && is_plain(species) && species.starts_with(char::is_uppercase);
        is_code && !gene.contains(' ') && nouns::listed_class(species).is_none()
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
