//! What an entity's type says of its wording.

use std::sync::LazyLock;

use crate::english::names;
use crate::input::table;

/// A sort of `english/data/types.tsv`, which says what each means.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sort {
    Residue,
    Symbol,
    Substance,
    Condition,
    Proper,
    Verbatim,
    Part,
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Default)]
pub struct EntityType {
    pub sort: Sort,
    /// The noun that completes an adjective or a number: "nuclear compartment", "residue 9".
    pub completion: &'static str,
}

/// By a word of the type, in the order of the table.
static TYPES: LazyLock<Vec<(&str, EntityType)>> = LazyLock::new(|| {
    let mut types = Vec::new();
    for [words, sort, completion] in table::built_in(include_str!("../english/data/types.tsv")) {
        let sort = match sort {
            "residue" => Sort::Residue,
            "symbol" => Sort::Symbol,
            "substance" => Sort::Substance,
            "condition" => Sort::Condition,
            "proper" => Sort::Proper,
            "verbatim" => Sort::Verbatim,
            _ => Sort::Part,
        };
        for word in words.split(' ') {
            let completion = if completion.is_empty() { word } else { completion };
            types.push((word, EntityType { sort, completion }));
        }
    }
    types
});

impl EntityType {
    /// `class` may be a CURIE, and in any style: `biolink:ChemicalEntity`.
    pub fn of(class: Option<&str>) -> EntityType {
        let Some(class) = class else { return EntityType::default() };
        let words = names::words_of_key(class.rsplit(':').next().unwrap_or(class)).to_lowercase();
        let found = TYPES.iter().find(|(word, _)| words.split([' ', '-']).any(|own| own == *word));
        found.map(|&(_, found)| found).unwrap_or_default()
    }
}
