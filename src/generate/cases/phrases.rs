//! The noun phrases of a query whose roles are attributes. Its values are everyday words and not a KB's
//! identifiers, so a name keeps its capital, and a noun takes the article that it has in the cases.

use crate::english::nouns::{self, Class};
use crate::english::phrases::{Sort, pronoun, split_determiner};
use crate::generate::noun_phrase::{NounPhrase, Style};
use crate::lexicon::names;
use crate::model::cases::{ArchivedHabit, ArchivedTaxonomy};

/// The words by which a phrase is found in the taxonomy. A pronoun has none.
pub fn concept_words(phrase: &NounPhrase) -> Option<&str> {
    let words = &phrase.singular;
    pronoun(words).is_none().then(|| split_determiner(words).map_or(&words[..], |(_, rest)| rest))
}

/// Corrects the phrase that was made of `name` as if that were an identifier.
pub fn restyle(phrase: &mut NounPhrase, name: &str, taxonomy: &ArchivedTaxonomy) {
    let given = names::tidy(name);
    let as_given = |words: String, is_plural: bool, style: Style| NounPhrase {
        plural: is_plural.then(|| words.clone()),
        style: if is_plural { Style::NamedPlural } else { style },
        singular: words,
        is_name: false,
        of: Vec::new(),
    };
    // "Athens" is in WordNet as it stands, and "Stalinists" only as a singular.
    let is_plural = |words: &str| {
        let head = &words[nouns::head(words)];
        let is_known = |word: &str| taxonomy.word(&word.to_lowercase()).is_some();
        nouns::singular(head).is_some_and(|singular| {
            head.starts_with(char::is_lowercase) || !is_known(head) && is_known(&singular)
        })
    };
    let habit = taxonomy.phrase(&given).map(|word| word.habit);
    let is_name = matches!(Sort::of(&given), Sort::Person | Sort::Name)
        && !given.contains(['_', '-'])
        && matches!(habit, None | Some(ArchivedHabit::Name | ArchivedHabit::DefiniteName));
    let head = &phrase.singular[nouns::head(&phrase.singular)];
    let is_listed = nouns::listed_class(head).is_some_and(|class| class != Class::Count);
    let is_mass_by_ending = nouns::class_by_ending(head) == Some(Class::Mass);
    if let Some(pronoun) = pronoun(&given) {
        let words = as_given(pronoun.object.into(), pronoun.is_plural, Style::Bare);
        *phrase = NounPhrase { style: Style::Pronoun, ..words };
    } else if let Some((determiner, rest)) = split_determiner(&given) {
        *phrase = as_given(format!("{determiner} {rest}"), is_plural(rest), Style::Bare);
    } else if is_name {
        let is_definite = matches!(habit, Some(ArchivedHabit::DefiniteName));
        *phrase = as_given(
            given.clone(),
            is_plural(&given),
            if is_definite { Style::Definite } else { Style::Bare },
        );
    } else if !is_listed
        && !phrase.is_name
        && phrase.style != Style::NamedPlural
        && Sort::of(head) == Sort::Term
    {
        phrase.style = match habit {
            Some(ArchivedHabit::Bare) if nouns::listed_class(head).is_none() => Style::Bare,
            Some(ArchivedHabit::Indefinite) => Style::Indefinite,
            Some(ArchivedHabit::Definite) => Style::Definite,
            // "The" is right before a mass noun too, and outside biology a "train" is no protein.
            _ if phrase.style == Style::Indefinite || is_mass_by_ending => Style::Definite,
            _ => phrase.style,
        };
    }
}
