//! How long a phrase will be and what it mentions, known before it is written.

use super::features::Tag;
use super::linearise::{self, Boundary, Token};
use super::tree::{Clause, Phrase, VerbPhrase};

pub struct Extent {
    pub words: usize,
    /// In the order in which their phrases start.
    pub tags: Vec<Tag>,
}

impl Extent {
    pub fn of_clause(clause: &Clause) -> Extent {
        Extent::of(linearise::tokens(clause))
    }

    pub fn of_phrase(phrase: &Phrase) -> Extent {
        Extent::of(linearise::tokens_of_phrase(phrase))
    }

    pub fn of_predicate(predicate: &VerbPhrase) -> Extent {
        Extent::of(linearise::tokens_of_predicate(predicate))
    }

    fn of(tokens: Vec<Token>) -> Extent {
        let mut extent = Extent { words: 0, tags: Vec::new() };
        for token in tokens {
            match token {
                Token::Fixed(words) | Token::Title(words) => {
                    extent.words += words.split(' ').count()
                }
                Token::Noun(noun, _) => extent.words += noun.singular.split(' ').count(),
                Token::Boundary(Boundary::Start(tag)) => extent.tags.push(tag),
                Token::Boundary(_) => {}
                _ => extent.words += 1,
            }
        }
        extent
    }
}
