//! The last pass, orthography: spaces, marks, the capital, and the spans that follow from them.

use super::features::Tag;
use super::linearise::Boundary;
use super::morphology::Piece;
use crate::english::{WordClass, nouns};

/// A sentence as it is written.
#[derive(Default)]
pub struct Sentence {
    pub text: String,
    /// By tag.
    spans: Vec<[usize; 2]>,
}

impl Sentence {
    /// The start and the end of a tagged phrase, in Unicode characters.
    pub fn span(&self, tag: Tag) -> [usize; 2] {
        self.spans[tag.0]
    }

    fn span_mut(&mut self, tag: Tag) -> &mut [usize; 2] {
        self.spans.resize(self.spans.len().max(tag.0 + 1), [0; 2]);
        &mut self.spans[tag.0]
    }
}

pub fn write(pieces: Vec<Piece>) -> Sentence {
    let mut sentence = Sentence { text: String::with_capacity(128), spans: Vec::new() };
    // A mark and the start of a span wait for the next word. So two boundaries in a row give one
    // mark, and one at either end of the sentence gives none.
    let (mut mark, mut starts) = (None, Vec::new());
    let (mut length, mut has_full_stop) = (0, false);
    for piece in pieces {
        let (words, is_name) = match piece {
            Piece::Words(words) => (words, false),
            Piece::Name(words) => (words, true),
            Piece::Title(title) => (format!("\"{title}\"").into(), false),
            Piece::Boundary(boundary) => {
                match boundary {
                    Boundary::Phrase => mark = mark.or(Some(',')),
                    Boundary::Clause => mark = Some(';'),
                    Boundary::Start(tag) => starts.push(tag),
                    Boundary::End(tag) => sentence.span_mut(tag)[1] = length,
                }
                continue;
            }
        };
        let is_first = length == 0;
        for character in mark.take().into_iter().chain([' ']).filter(|_| !is_first) {
            sentence.text.push(character);
            length += 1;
        }
        for tag in starts.drain(..) {
            sentence.span_mut(tag)[0] = length;
        }
        let (capital, rest) =
            words.split_at(usize::from(is_first && takes_capital(&words, is_name)));
        sentence.text.push_str(&capital.to_ascii_uppercase());
        sentence.text.push_str(rest);
        length += words.chars().count();
        has_full_stop = words.ends_with('.');
    }
    if !has_full_stop {
        sentence.text.push('.');
    }
    sentence
}

/// "p53", "mTOR", "c-myc" and "α-actinin" keep their case.
fn takes_capital(words: &str, is_name: bool) -> bool {
    let word = words.split(' ').next().unwrap_or_default();
    let stem = word.split(['-', '/', '(']).next().unwrap_or_default();
    let is_ordinary = stem.starts_with(|c: char| c.is_ascii_lowercase())
        && stem.chars().all(|c| c.is_lowercase() || c == '\'');
    let is_noun = |word: &str| nouns::known_class(word).or(nouns::class_by_ending(word)).is_some();
    let is_plural_noun = || nouns::singular(word).is_some_and(|singular| is_noun(&singular));
    let is_english =
        || word.len() > 4 && word == stem && (word != words || is_noun(word) || is_plural_noun());
    is_ordinary
        && (stem.len() > 1 || word == "a")
        && (!is_name
            || (WordClass::DETERMINER.has(word) || WordClass::NUMERAL.has(word)) && word != words
            || is_english()
            || word.len() > 3 && nouns::listed_class(word).is_some())
}
