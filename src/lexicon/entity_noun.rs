//! An entity's noun, number and article.
//!
//! The lexicon decides what it can. Then come the entity's type and spelling, its use in the corpus,
//! the table of nouns, the use of its head noun, and last its ending. Where none of them tells, the name
//! stays as it was given.

use std::borrow::Cow;

use framewright_core::Slot;

use super::entity_type::{EntityType, Sort};
pub use super::noun_usage::Style;
use super::noun_usage::{count_style, is_adjective, is_capitalised, style_of};
use crate::english::forms::missing_words;
use crate::english::nouns::{self, NounClass};
use crate::english::{WordClass, is_plain, names, proper};
use crate::input::one_line;
use crate::model::sections::ArchivedNouns;

/// A symbol of no more letters keeps its capital, though the corpus has it in lower case: "Parkin"
/// may be "parkin", but "Shh" is another gene than "shh".
const LONGEST_CASED_SYMBOL: usize = 5;

#[derive(Debug, PartialEq)]
pub struct EntityNoun {
    pub singular: String,
    /// `None` for a mass noun or a name.
    pub plural: Option<String>,
    pub style: Style,
    /// Whether it is a gene's or a protein's name, which keeps its case.
    pub is_name: bool,
    /// What it is counted in, if it has no plural: "two molecules of ATP".
    pub unit: Option<&'static str>,
    /// A determiner that its source gave it, which stands in place of an article: "another".
    pub determiner: Option<String>,
    /// The noun for its kind, which introduces it: "kinase" in "the kinase ATM".
    pub kind: Option<String>,
    /// What follows it after "of".
    pub of: Vec<EntityNoun>,
}

/// What a row of the user's lexicon says of an entity.
#[derive(Clone, Copy)]
pub struct Given<'r> {
    pub noun: &'r str,
    pub plural: &'r str,
    pub is_mass: bool,
}

impl EntityNoun {
    /// Words that are not counted, and take no article but what `style` gives.
    pub fn uncounted(words: String, style: Style) -> EntityNoun {
        let (plural, is_name, unit, determiner, kind, of) = Default::default();
        EntityNoun { singular: words, plural, style, is_name, unit, determiner, kind, of }
    }

    fn counted(singular: String, plural: String, style: Style) -> EntityNoun {
        EntityNoun { plural: Some(plural), ..EntityNoun::uncounted(singular, style) }
    }

    /// The name of one person, place or body, or any other text that is said as it was given.
    pub fn proper(name: &str) -> EntityNoun {
        let words = names::as_given(name);
        let style = if proper::takes_the(&words) { Style::Definite } else { Style::Bare };
        EntityNoun::uncounted(words, style)
    }

    pub fn new(
        name: &str,
        class: Option<&str>,
        row: Option<Given>,
        corpus: &ArchivedNouns,
    ) -> EntityNoun {
        let kind = EntityType::of(class);
        let noun = match (row, kind.sort) {
            (Some(row), _) => EntityNoun::of_row(name, row, kind, corpus),
            (None, Sort::Verbatim) => EntityNoun::uncounted(one_line(name), Style::Bare),
            (None, sort) => match words_of(name, sort, corpus) {
                Some(text) => EntityNoun::common(text, kind, corpus),
                None if sort == Sort::Substance => {
                    EntityNoun::uncounted(names::as_given(name), Style::Bare)
                }
                None => return EntityNoun::proper(name),
            },
        };
        let is_name = matches!(kind.sort, Sort::Symbol | Sort::Verbatim);
        let head = &noun.singular[nouns::head(&noun.singular)];
        let is_molecule = is_name
            || kind.sort == Sort::Substance
            || !is_plain(head)
            || nouns::class_by_ending(head) == Some(NounClass::Mass);
        EntityNoun { is_name, unit: Some(if is_molecule { "molecule" } else { "unit" }), ..noun }
    }

    fn of_row(name: &str, row: Given, kind: EntityType, corpus: &ArchivedNouns) -> EntityNoun {
        let text = row.noun.to_owned();
        if !row.plural.is_empty() {
            let is_named_plural = if row.plural == text {
                nouns::singular(&text).is_some()
            } else {
                row.plural.eq_ignore_ascii_case(name)
            };
            let style =
                if is_named_plural { Style::NamedPlural } else { count_style(&text, corpus) };
            EntityNoun::counted(text, row.plural.to_owned(), style)
        } else if row.is_mass && nouns::singular(&text).is_none() {
            let is_unique =
                nouns::listed_class(&text[nouns::head(&text)]) == Some(NounClass::Unique);
            EntityNoun::uncounted(text, if is_unique { Style::Definite } else { Style::Bare })
        } else {
            EntityNoun::common(text, kind, corpus)
        }
    }

    fn common(text: String, kind: EntityType, corpus: &ArchivedNouns) -> EntityNoun {
        let EntityType { sort, completion } = kind;
        if let Some(singular) = nouns::singular(&text) {
            return EntityNoun::counted(singular, text, Style::NamedPlural);
        }
        let head = &text[nouns::head(&text)];
        let style = if sort == Sort::Residue && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return EntityNoun::uncounted(format!("{completion} {text}"), Style::Bare);
        } else if sort == Sort::Part && is_adjective(head, corpus) {
            let completion = if text.starts_with(completion) { "structure" } else { completion };
            let completed =
                EntityNoun::common(format!("{text} {completion}"), EntityType::default(), corpus);
            return completed.with_determiner("the");
        } else if sort == Sort::Symbol && head != text && WordClass::DESCRIPTOR.has(head) {
            Style::Definite
        } else if sort == Sort::Symbol
            || !head.chars().all(char::is_lowercase)
            || head.chars().count() < 3
            // "Target of rapamycin complex 1" is a name.
            || text.rsplit_once(' ').is_some_and(|(_, last)| last.len() == 1 && last.parse::<u8>().is_ok())
        {
            Style::Bare
        } else {
            style_of(&text, sort, corpus)
        };
        let plural = (style != Style::Bare).then(|| nouns::plural(&text));
        EntityNoun { plural, ..EntityNoun::uncounted(text, style) }
    }

    /// A count noun takes this determiner. With none it stands for its kind, in the plural.
    pub fn with_determiner(self, determiner: &str) -> EntityNoun {
        match self.style {
            Style::Bare | Style::NamedPlural => self,
            Style::Indefinite if determiner.is_empty() && self.plural.is_some() => {
                EntityNoun { style: Style::Plural, ..self }
            }
            _ if determiner.is_empty() => self,
            _ if determiner == "the" => EntityNoun { style: Style::Definite, ..self },
            _ => EntityNoun {
                determiner: Some(determiner.into()),
                plural: None,
                style: Style::Bare,
                ..self
            },
        }
    }

    /// Gives it the noun for its kind, unless its own words have the head of that.
    pub fn introduce_as(&mut self, kind: &str, head: &str) {
        self.kind = (!missing_words(head, &self.singular).is_empty()).then(|| kind.into());
    }

    /// Its words in the singular, with any determiner of its own.
    pub fn words(&self) -> Cow<'_, str> {
        match &self.determiner {
            Some(determiner) => format!("{determiner} {}", self.singular).into(),
            None => self.singular.as_str().into(),
        }
    }

    /// The preposition of place that its head takes, if it has one of its own.
    pub fn place_slot(&self) -> Option<Slot> {
        nouns::place_slot(&self.singular[nouns::head(&self.singular)])
    }
}

/// An entity's name as running text, unless it is a proper name. One capitalised word may be a name
/// or a word in a name's style, and the corpus may know which.
fn words_of(name: &str, sort: Sort, corpus: &ArchivedNouns) -> Option<String> {
    let spelt = names::tidy(name);
    let has_capital = spelt.starts_with(char::is_uppercase);
    if sort == Sort::Proper && has_capital {
        return None;
    }
    let is_symbol = sort == Sort::Symbol;
    match (has_capital && is_plain(&spelt)).then(|| is_capitalised(&spelt, corpus)).flatten() {
        Some(false) if !is_symbol || spelt.len() > LONGEST_CASED_SYMBOL => {
            Some(spelt.to_lowercase())
        }
        _ if is_symbol && !spelt.contains([' ', '_']) => Some(spelt),
        Some(true) => None,
        _ => (!proper::is_proper(&spelt)).then(|| names::phrase(name)),
    }
}
