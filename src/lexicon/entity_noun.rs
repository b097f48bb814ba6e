//! An entity's noun, number and article.
//!
//! The lexicon decides what it can. Then come the entity's type and spelling, its use in the corpus,
//! the table of nouns, the use of its head noun, and last its ending.

use std::borrow::Cow;
use std::sync::LazyLock;

use framewright_core::Slot;
use framewright_core::fold::{fold, term_key};

use crate::english::names;
use crate::english::nouns::{self, NounClass};
use crate::english::phrases::Pronoun;
use crate::english::{WordClass, is_plain};
use crate::input::table;
use crate::model::sections::{ArchivedNounCounts, ArchivedNouns, find};

static TYPES: LazyLock<Vec<[&str; 3]>> =
    LazyLock::new(|| table::built_in(include_str!("../english/data/types.tsv")).collect());

/// Fewer mentions than this show nothing of a noun's habits.
const LEAST_MENTIONS: u64 = 4;
/// A count noun is bare in headings and slips only. One that is bare this often is a mass noun.
const MASS_SHARE: f64 = 0.5;
/// Most singulars follow "the" only because they were mentioned before. Beyond this share, the
/// thing is one of a kind.
const UNIQUE_SHARE: f64 = 0.88;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// "water", "p53"
    Bare,
    /// "a pump"
    Indefinite,
    /// "the cytosol"
    Definite,
    /// "ions"
    Plural,
    /// "K562 cells": it was named in the plural, and stays so.
    NamedPlural,
    /// "them"
    Pronoun(Pronoun),
}

#[derive(Debug, PartialEq)]
pub struct EntityNoun {
    pub singular: String,
    /// `None` for a mass noun or a name.
    pub plural: Option<String>,
    pub style: Style,
    /// Whether it is a gene's or a protein's name, which keeps its case.
    pub is_name: bool,
    /// A determiner that its source gave it, which stands in place of an article: "another".
    pub determiner: Option<String>,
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
    pub fn new(
        name: &str,
        class: Option<&str>,
        row: Option<Given>,
        corpus: &ArchivedNouns,
    ) -> EntityNoun {
        let type_words = class.map(fold).unwrap_or_default();
        let [_, sort, completion] = TYPES
            .iter()
            .find(|[word, ..]| type_words.split(' ').any(|own| own == *word))
            .copied()
            .unwrap_or_default();
        let is_name = sort == "name";
        let text = row.map_or_else(|| words_of(name, is_name, corpus), |row| row.noun.to_string());
        let counted = |singular: String, plural: String, style| EntityNoun {
            singular,
            plural: Some(plural),
            style,
            is_name,
            determiner: None,
            of: Vec::new(),
        };
        if let Some(row) = row.filter(|row| !row.plural.is_empty()) {
            let is_named_plural = if row.plural == text {
                nouns::singular(&text).is_some()
            } else {
                row.plural.eq_ignore_ascii_case(name)
            };
            let style =
                if is_named_plural { Style::NamedPlural } else { count_style(&text, corpus) };
            return counted(text, row.plural.to_string(), style);
        } else if let Some(singular) = nouns::singular(&text) {
            return counted(singular, text, Style::NamedPlural);
        }
        let head = &text[nouns::head(&text)];
        let style = if row.is_some_and(|row| row.is_mass) {
            if nouns::listed_class(head) == Some(NounClass::Unique) {
                Style::Definite
            } else {
                Style::Bare
            }
        } else if sort == "residue" && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return EntityNoun {
                singular: format!("{completion} {text}"),
                plural: None,
                style: Style::Bare,
                is_name,
                determiner: None,
                of: Vec::new(),
            };
        } else if sort == "thing" && is_adjective(head, corpus) {
            let completion = if text.starts_with(completion) { "structure" } else { completion };
            let completed = EntityNoun::new(&format!("{text} {completion}"), None, None, corpus);
            let style = if completed.style == Style::Indefinite {
                Style::Definite
            } else {
                completed.style
            };
            return EntityNoun { style, ..completed };
        } else if is_name && head != text && WordClass::DESCRIPTOR.has(head) {
            Style::Definite
        } else if is_name || !head.chars().all(char::is_lowercase) || head.chars().count() < 3 {
            Style::Bare
        } else {
            style_of(&text, sort, corpus)
        };
        let plural = (style != Style::Bare && !row.is_some_and(|row| row.is_mass))
            .then(|| nouns::plural(&text));
        EntityNoun { singular: text, plural, style, is_name, determiner: None, of: Vec::new() }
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

/// An entity's name as running text. One capitalised word may be a name or a word in a name's style,
/// and the corpus knows which.
fn words_of(name: &str, is_name: bool, corpus: &ArchivedNouns) -> String {
    let spelt = names::tidy(name);
    if is_plain(&spelt) && spelt.starts_with(char::is_uppercase) {
        match find(&corpus.terms, &fold(&spelt))
            .map(|usage| (usage.lower_case.to_native(), usage.capitalised.to_native()))
        {
            Some((lower, capital))
                if capital >= LEAST_MENTIONS.max(2 * lower)
                    && nouns::listed_class(&spelt).is_none() =>
            {
                return spelt;
            }
            Some((lower, capital))
                if lower >= LEAST_MENTIONS.max(4 * capital) && (!is_name || spelt.len() > 5) =>
            {
                return spelt.to_lowercase();
            }
            _ => {}
        }
    }
    if is_name && !spelt.contains([' ', '_']) { spelt } else { names::phrase(name) }
}

fn is_adjective(word: &str, corpus: &ArchivedNouns) -> bool {
    let by_corpus = find(&corpus.terms, &fold(word))
        .filter(|usage| usage.adjective.to_native() + mentions(usage) >= LEAST_MENTIONS);
    nouns::listed_class(word).is_none()
        && by_corpus.map_or(nouns::class_by_ending(word) == Some(NounClass::Adjective), |usage| {
            usage.adjective > 2 * mentions(usage)
        })
}

fn mentions(usage: &ArchivedNounCounts) -> u64 {
    [usage.bare, usage.indefinite, usage.definite, usage.plural]
        .map(|count| count.to_native())
        .iter()
        .sum()
}

/// How the phrase, and how all phrases with its head, are used, where the corpus has enough of them.
fn usages<'m>(text: &str, corpus: &'m ArchivedNouns) -> [Option<&'m ArchivedNounCounts>; 2] {
    let found = [
        find(&corpus.terms, &term_key(text)),
        find(&corpus.heads, &term_key(&text[nouns::head(text)])),
    ];
    found.map(|usage| usage.filter(|usage| mentions(usage) >= LEAST_MENTIONS))
}

fn style_of(text: &str, sort: &str, corpus: &ArchivedNouns) -> Style {
    let head = &text[nouns::head(text)];
    let is_mostly_bare = |usage: &ArchivedNounCounts| {
        let countable = usage.indefinite + usage.plural;
        // A mass noun takes "the" as well, but hardly ever "a" or a plural.
        usage.bare.to_native() as f64 >= MASS_SHARE * mentions(usage) as f64
            || usage.bare > 4 * countable && 2 * usage.bare > usage.definite.to_native()
    };
    let is_mass = match (usages(text, corpus), nouns::listed_class(head)) {
        (_, None | Some(NounClass::Mass)) if sort == "substance" => true,
        _ if nouns::is_one_acid(text) => true,
        // Taggers take "mitochondria" for a bare singular.
        (_, Some(NounClass::Count)) if !nouns::plural(head).ends_with('s') => false,
        ([Some(usage), _], _) | ([_, Some(usage)], None) => is_mostly_bare(usage),
        (_, Some(class)) => class == NounClass::Mass,
        _ => {
            sort == "residue"
                || nouns::class_by_ending(head).map_or(nouns::is_happening(head), |class| {
                    matches!(class, NounClass::Mass | NounClass::Process)
                })
        }
    };
    if is_mass && nouns::listed_class(head) != Some(NounClass::Unique) {
        Style::Bare
    } else {
        count_style(text, corpus)
    }
}

fn count_style(text: &str, corpus: &ArchivedNouns) -> Style {
    let is_unique = nouns::listed_class(&text[nouns::head(text)]) == Some(NounClass::Unique);
    match usages(text, corpus) {
        [None, _] if is_unique => Style::Definite,
        [Some(usage), _] | [_, Some(usage)] if usage.plural > usage.definite + usage.indefinite => {
            Style::Plural
        }
        _ if is_unique => Style::Definite,
        [Some(usage), _]
            if usage.definite >= LEAST_MENTIONS.max(mentions(usage) / 2)
                && usage.definite.to_native() as f64
                    >= UNIQUE_SHARE * (usage.definite + usage.indefinite) as f64 =>
        {
            Style::Definite
        }
        _ => Style::Indefinite,
    }
}
