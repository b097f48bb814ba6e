//! A sentence in, a dependency tree out: a tokeniser, tagger, lemmatiser and parser for scientific
//! English, with its weights built in.
//!
//! A [`Parser`] belongs to one thread, and gives a [`Tree`] of [`Word`]s with Penn tags and ClearNLP
//! labels. Every text gets a sound tree, and the same one on any processor, whatever came before it.
//!
//! ```
//! let mut parser = framewright_parser::Parser::new();
//! let tree = parser.parse("Kinases phosphorylate their substrates.");
//! let subject = tree.words().next().unwrap();
//! assert_eq!((subject.lemma().as_str(), subject.label(), subject.head()), ("kinase", "nsubj", 2));
//! ```

mod features;
mod instructions;
mod lemmas;
mod names;
mod net;
mod sentence;
mod shortlists;
#[cfg(test)]
mod tests;
mod tokenise;
#[cfg(feature = "train")]
pub mod train;
mod tree;
mod vocabulary;
mod weights;

use std::ops::Range;

use pulp::Arch;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use tree::Analysis;
pub use tree::{Tree, Word};
use vocabulary::Spelling;
use weights::Weights;

/// Raise this when a change to the code gives other trees with the same weights.
const RULES: u32 = 1;
/// The one word of a text that has none, since a tree cannot be empty.
const NO_WORD: &str = "_";

/// Names the code and the weights. Two parsers of one version give the same trees.
pub fn version() -> String {
    format!("{RULES}-{:016x}", weights::checksum())
}

/// The parser, with room for one sentence.
pub struct Parser {
    weights: &'static Weights,
    instructions: Arch,
    analysis: Analysis,
}

impl Default for Parser {
    fn default() -> Parser {
        Parser::new()
    }
}

impl Parser {
    /// The first parser of a process unpacks the weights, in a few milliseconds. Later ones share them.
    pub fn new() -> Parser {
        Parser {
            weights: &weights::SHIPPED,
            instructions: Arch::new(),
            analysis: Analysis::default(),
        }
    }

    /// Parses `text` as one sentence. A text without any word gets the one word `_`.
    pub fn parse(&mut self, text: &str) -> Tree<'_> {
        self.parse_with(text, tokenise::tokenise)
    }

    /// The same for a sentence that has white space between all its words and punctuation marks.
    pub fn parse_tokenised(&mut self, text: &str) -> Tree<'_> {
        self.parse_with(text, tokenise::at_spaces)
    }

    fn parse_with(&mut self, text: &str, cut: fn(&str, &mut Vec<Range<usize>>)) -> Tree<'_> {
        let Analysis { text: composed, spans, sentence } = &mut self.analysis;
        composed.clear();
        if text.is_ascii() || is_nfc(text) {
            composed.push_str(text);
        } else {
            composed.extend(text.nfc());
        }
        spans.clear();
        cut(composed, spans);
        if spans.is_empty() {
            composed.replace_range(.., NO_WORD);
            spans.push(0..NO_WORD.len());
        }
        let spellings = spans.iter().map(|span| Spelling::of(&composed[span.clone()]));
        sentence
            .fill(spellings.map(|spelling| (spelling, self.weights.vocabulary.entry(spelling))));
        instructions::with(
            self.instructions,
            #[inline(always)]
            || self.weights.analyse(sentence),
        );
        Tree { analysis: &self.analysis, lemmatiser: &self.weights.lemmatiser }
    }
}
