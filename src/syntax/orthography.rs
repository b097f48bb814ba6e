//! The last pass, orthography: spaces, marks, the capital, and the spans that follow from them.

use super::features::Tag;
use super::linearise::Boundary;
use super::morphology::Piece;
use crate::english::{WordClass, nouns};

/// A sentence as it is written.
#[derive(Default)]
pub struct Sentence {
    pub text: String,
    /// The bytes of the text without the full stop that was added to it.
    pub end: usize,
    /// In the order in which the phrases start.
    spans: Vec<(Tag, [usize; 2])>,
}

impl Sentence {
    /// The start and the end of each phrase with this tag, in Unicode characters.
    pub fn spans(&self, tag: Tag) -> impl Iterator<Item = [usize; 2]> {
        self.spans.iter().filter(move |(own, _)| *own == tag).map(|&(_, span)| span)
    }

    /// The span of the first of them.
    pub fn span(&self, tag: Tag) -> [usize; 2] {
        self.spans(tag).next().unwrap_or_default()
    }
}

pub fn write(pieces: Vec<Piece>) -> Sentence {
    let mut sentence = Sentence { text: String::with_capacity(128), ..Sentence::default() };
    // A mark and the start of a span wait for the next word. So two boundaries in a row give one
    // mark, and one at either end of the sentence gives none.
    let (mut mark, mut started, mut open) = (None, 0, Vec::new());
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
                    Boundary::Genitive => {
                        sentence.text.push_str("'s");
                        length += 2;
                    }
                    Boundary::Start(tag) => {
                        open.push(sentence.spans.len());
                        sentence.spans.push((tag, [length; 2]));
                    }
                    Boundary::End => {
                        if let Some(index) = open.pop() {
                            sentence.spans[index].1[1] = length;
                        }
                    }
                }
                continue;
            }
        };
        let is_first = length == 0;
        for character in mark.take().into_iter().chain([' ']).filter(|_| !is_first) {
            sentence.text.push(character);
            length += 1;
        }
        for (_, span) in &mut sentence.spans[started..] {
            *span = [length; 2];
        }
        started = sentence.spans.len();
        let (capital, rest) =
            words.split_at(usize::from(is_first && takes_capital(&words, is_name)));
        sentence.text.push_str(&capital.to_ascii_uppercase());
        sentence.text.push_str(rest);
        length += words.chars().count();
        has_full_stop = words.ends_with('.');
    }
    sentence.end = sentence.text.len();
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
