//! Whether a noun is counted, and which article it takes, by the corpus and the tables of English.

use framewright_core::fold::{fold, term_key};

use super::entity_type::Sort;
use crate::english::nouns::{self, NounClass};
use crate::english::phrases::Pronoun;
use crate::english::vocabulary::{Use, Uses};
use crate::model::sections::{ArchivedNounCounts, ArchivedNouns, find};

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

/// Whether the corpus writes a word with a capital, if it has enough of it to tell.
pub fn is_capitalised(word: &str, corpus: &ArchivedNouns) -> Option<bool> {
    let usage = find(&corpus.terms, &fold(word))?;
    let (lower, capital) = (usage.lower_case.to_native(), usage.capitalised.to_native());
    if capital >= LEAST_MENTIONS.max(2 * lower) && nouns::listed_class(word).is_none() {
        Some(true)
    } else {
        (lower >= LEAST_MENTIONS.max(4 * capital)).then_some(false)
    }
}

pub fn is_adjective(word: &str, corpus: &ArchivedNouns) -> bool {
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

pub fn style_of(text: &str, sort: Sort, corpus: &ArchivedNouns) -> Style {
    let head = &text[nouns::head(text)];
    let is_mostly_bare = |usage: &ArchivedNounCounts| {
        let countable = usage.indefinite + usage.plural;
        // A mass noun takes "the" as well, but hardly ever "a" or a plural.
        usage.bare.to_native() as f64 >= MASS_SHARE * mentions(usage) as f64
            || usage.bare > 4 * countable && 2 * usage.bare > usage.definite.to_native()
    };
    let is_mass = match (usages(text, corpus), nouns::listed_class(head)) {
        (_, None | Some(NounClass::Mass)) if sort == Sort::Substance => true,
        _ if sort == Sort::Condition => true,
        _ if nouns::is_latin(text) => false,
        _ if nouns::is_one_acid(text) => true,
        // Taggers take "mitochondria" for a bare singular.
        (_, Some(NounClass::Count)) if !nouns::plural(head).ends_with('s') => false,
        ([Some(usage), _], _) | ([_, Some(usage)], None) => is_mostly_bare(usage),
        (_, Some(class)) => class == NounClass::Mass,
        _ if sort == Sort::Residue || Uses::of(head).is_mostly(Use::Adjective) => true,
        // A word of which nothing is known is left as it was given.
        _ => {
            let known = nouns::technical_class(head).or_else(|| nouns::known_class(head));
            known.or_else(|| nouns::class_by_ending(head)) != Some(NounClass::Count)
        }
    };
    if is_mass && nouns::listed_class(head) != Some(NounClass::Unique) {
        Style::Bare
    } else {
        count_style(text, corpus)
    }
}

pub fn count_style(text: &str, corpus: &ArchivedNouns) -> Style {
    let is_unique = nouns::listed_class(&text[nouns::head(text)]) == Some(NounClass::Unique);
    // Taggers take "mitochondria" for a bare singular.
    let is_irregular = !nouns::plural(&text[nouns::head(text)]).ends_with('s');
    let plurals = |usage: &ArchivedNounCounts| {
        usage.plural + if is_irregular { usage.bare.to_native() } else { 0 }
    };
    match usages(text, corpus) {
        [None, _] if is_unique => Style::Definite,
        [Some(usage), _] | [_, Some(usage)]
            if plurals(usage) > usage.definite + usage.indefinite =>
        {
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
