//! Noun phrases in any domain: their pronouns and determiners, and what their spelling says of a word
//! that no dictionary has.

use std::sync::LazyLock;

use framewright_core::fold::term_key;

use super::{WordClass, is_plain, nouns, spaced};

/// "US" and "IT" are no pronouns, and "I" is one.
fn is_word(text: &str, word: &str) -> bool {
    text.eq_ignore_ascii_case(word) && is_plain(text)
}

/// The person and number of a subject, as far as an English verb shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Agreement {
    FirstSingular,
    ThirdSingular,
    /// With "you", whose verbs have the same forms.
    Plural,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pronoun {
    pub subject: &'static str,
    pub object: &'static str,
    pub agreement: Agreement,
    pub is_person: bool,
}

static PRONOUNS: LazyLock<Vec<Pronoun>> = LazyLock::new(|| {
    let all = WordClass::PERSON.words().map(|forms| (forms, true));
    let all = all.chain(WordClass::PRONOUN.words().map(|forms| (forms, false)));
    Vec::from_iter(all.filter_map(|(forms, is_person)| {
        let mut forms = forms.split('/');
        let (subject, object) = (forms.next()?, forms.next()?);
        let agreement = match forms.next() {
            Some("first") => Agreement::FirstSingular,
            Some(_) => Agreement::Plural,
            None => Agreement::ThirdSingular,
        };
        Some(Pronoun { subject, object, agreement, is_person })
    }))
});

/// The pronoun that a text is, in either of its forms.
pub fn pronoun(text: &str) -> Option<Pronoun> {
    PRONOUNS.iter().copied().find(|own| is_word(text, own.subject) || is_word(text, own.object))
}

/// A phrase's determiner and the rest, if it has one.
pub fn split_determiner(text: &str) -> Option<(&'static str, &str)> {
    let (first, rest) = text.split_once(' ')?;
    WordClass::DETERMINER.words().find(|word| is_word(first, word)).zip(Some(rest))
}

/// Whether a phrase has a word, which may be given in the plural.
pub fn mentions(phrase: &str, word: &str) -> bool {
    let phrase = spaced(phrase);
    phrase.contains(&spaced(word))
        || nouns::singular(word).is_some_and(|word| phrase.contains(&spaced(&word)))
}

/// What a word is by its spelling alone. A model has a concept for each, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// "Mr Ivanov"
    Person,
    /// "Ivanov"
    Name,
    /// "p53", "NATO"
    Symbol,
    Number,
    /// "kinetochore"
    Term,
}

impl Sort {
    pub fn of(phrase: &str) -> Sort {
        let head = &phrase[nouns::head(phrase)];
        let is_capitalised = head.starts_with(char::is_uppercase);
        let has_title = phrase.split_once(' ').is_some_and(|(first, _)| {
            WordClass::TITLE
                .words()
                .any(|title| first.trim_end_matches('.').eq_ignore_ascii_case(title))
        });
        match () {
            () if !phrase.contains(char::is_alphabetic) => Sort::Number,
            () if !is_plain(head) || head.len() == 1 => Sort::Symbol,
            () if is_capitalised && has_title => Sort::Person,
            () if is_capitalised => Sort::Name,
            () => Sort::Term,
        }
    }
}

/// The keys by which a phrase may be known, the longest first: "red blood cells", "red blood cell",
/// "blood cells" and so on, down to its head. A title shows that "Mr Bush" is no plant.
pub fn keys(phrase: &str) -> impl Iterator<Item = String> {
    let core = &phrase[..nouns::head(phrase).end];
    let is_whole = matches!(Sort::of(phrase), Sort::Person | Sort::Number);
    let ends = core.match_indices(' ').map(move |(at, _)| &core[at + 1..]);
    let parts = (core != phrase).then_some(core).into_iter().chain(ends).filter(move |_| !is_whole);
    std::iter::once(phrase).chain(parts).flat_map(|part| {
        let singular = std::iter::once(part).filter_map(nouns::singular);
        std::iter::once(term_key(part)).chain(singular.map(|singular| term_key(&singular)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_known_by_its_longest_end_and_a_name_by_its_spelling() {
        let all = |phrase| keys(phrase).collect::<Vec<_>>().join(", ");
        assert_eq!(all("blood cells"), "blood cells, blood cell, cells, cell");
        assert_eq!(all("weak bond of DNA"), "weak bond of dna, weak bond, bond");
        assert_eq!(all("Mr Bush"), "mr bush");
        let sorts = ["Dr. Ivanov", "Ivanov", "mutant p53", "1,937", "kinetochore"].map(Sort::of);
        assert_eq!(sorts, [Sort::Person, Sort::Name, Sort::Symbol, Sort::Number, Sort::Term]);
    }

    #[test]
    fn a_symbol_is_no_function_word() {
        assert_eq!(pronoun("Them").map(|pronoun| pronoun.subject), Some("they"));
        assert_eq!((pronoun("US"), split_determiner("NO synthase")), (None, None));
        assert_eq!(split_determiner("The events"), Some(("the", "events")));
    }
}
