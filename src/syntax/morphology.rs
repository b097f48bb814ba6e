//! The second pass, morphology: the form of each word.

use std::borrow::Cow;

use super::features::{Number, Tense};
use super::linearise::{Boundary, Case, Inflection, Token};
use crate::english::phrases::Agreement;
use crate::english::verbs::{self, COPULA, VerbForm};
use crate::english::{WordClass, indefinite_article, nouns};

/// Words in their final form, or a place between words.
pub enum Piece<'t> {
    Words(Cow<'t, str>),
    /// The name of a gene or a protein.
    Name(Cow<'t, str>),
    Title(&'t str),
    Boundary(Boundary),
}

pub fn inflect(tokens: Vec<Token<'_>>) -> Vec<Piece<'_>> {
    let mut pieces = Vec::with_capacity(tokens.len());
    // From the end, because an article depends on the sound of the next word.
    for token in tokens.into_iter().rev() {
        let piece = match token {
            Token::Fixed(words) => Piece::Words(words.into()),
            Token::IndefiniteArticle => {
                let next = pieces.iter().rev().find_map(|piece| match piece {
                    Piece::Words(words) | Piece::Name(words) => Some(&**words),
                    Piece::Title(_) | Piece::Boundary(_) => None,
                });
                Piece::Words(indefinite_article(next.unwrap_or_default()).into())
            }
            Token::Count(count) => {
                let word = WordClass::NUMERAL.words().nth(count);
                Piece::Words(word.map_or_else(|| count.to_string().into(), Cow::from))
            }
            Token::Noun(noun, number) => {
                let words = match (number, noun.plural.as_deref()) {
                    (Number::Singular, _) => Cow::from(&*noun.singular),
                    (Number::Plural, Some(plural)) => plural.into(),
                    (Number::Plural, None) => nouns::plural(&noun.singular).into(),
                };
                if noun.is_name { Piece::Name(words) } else { Piece::Words(words) }
            }
            Token::Pronoun(pronoun, Case::Subject) => Piece::Words(pronoun.subject.into()),
            Token::Pronoun(pronoun, Case::Object) => Piece::Words(pronoun.object.into()),
            Token::Verb(verb, inflection) => Piece::Words(verb_form(verb, inflection)),
            Token::Title(title) => Piece::Title(title),
            Token::Boundary(boundary) => Piece::Boundary(boundary),
        };
        pieces.push(piece);
    }
    pieces.reverse();
    pieces
}

fn verb_form(verb: &str, inflection: Inflection) -> Cow<'_, str> {
    let form = match inflection {
        Inflection::Base => return verb.into(),
        _ if verb == COPULA => return copula(inflection).into(),
        Inflection::Finite(Tense::Present, Agreement::ThirdSingular) => VerbForm::Singular,
        Inflection::Finite(Tense::Present, _) => return verb.into(),
        Inflection::Finite(Tense::Past, _) => VerbForm::Past,
        Inflection::Participle => VerbForm::Participle,
        Inflection::Gerund => VerbForm::Gerund,
    };
    verbs::inflect(verb, form).into()
}

/// The one verb that has more forms than the table of irregular verbs has columns.
fn copula(inflection: Inflection) -> &'static str {
    match inflection {
        Inflection::Base => COPULA,
        Inflection::Finite(Tense::Present, Agreement::FirstSingular) => "am",
        Inflection::Finite(Tense::Present, Agreement::ThirdSingular) => "is",
        Inflection::Finite(Tense::Present, Agreement::Plural) => "are",
        Inflection::Finite(Tense::Past, Agreement::Plural) => "were",
        Inflection::Finite(Tense::Past, _) => "was",
        Inflection::Participle => "been",
        Inflection::Gerund => "being",
    }
}
