//! Turns sentences into CoNLL-U.
//!
//! A [`Backend`] is the built-in parser, or a [`Pool`] of outside ones. Each calling thread takes a
//! [`Worker`] from it. Every parse spells its sentence and is sound for [`crate::conllu::Reader`].

mod answers;
mod builtin;
mod cache;
mod claims;
mod command;
mod error;
mod exchange;
mod pool;
mod process;
mod recovery;
mod spacy;
#[cfg(all(test, unix))]
mod tests;

use std::fmt;
use std::str::FromStr;

pub use builtin::Builtin;
pub use error::{ParserError, Skipped};
pub use pool::{Pool, Program};

const DEFAULT_MODEL: &str = "en_core_web_md";

/// What parses raw text. It is read from `builtin`, `spacy`, `spacy:MODEL`, `none` or a command line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Parser {
    /// spaCy, in the Python that `FRAMEWRIGHT_PYTHON` names, or else the one on the `PATH`.
    Spacy {
        /// The name of an installed model, or the path of a model's folder.
        model: String,
    },
    /// A command line for `sh -c` that reads a sentence a line and writes CoNLL-U.
    Command(String),
    /// The parser of the crate `framewright-parser`, which needs no other program and no cache.
    Builtin,
    /// Nothing is parsed: raw text in a folder is passed over, and a raw file that is named is an error.
    Off,
}

impl FromStr for Parser {
    type Err = ParserError;

    fn from_str(text: &str) -> Result<Parser, ParserError> {
        let (name, model) = text.trim().split_once(':').unwrap_or((text.trim(), DEFAULT_MODEL));
        match name.eq_ignore_ascii_case("spacy") {
            true if !model.is_empty() => Ok(Parser::Spacy { model: model.trim().into() }),
            false if text.trim().eq_ignore_ascii_case("builtin") => Ok(Parser::Builtin),
            false if text.trim().eq_ignore_ascii_case("none") => Ok(Parser::Off),
            false if !text.trim().is_empty() => Ok(Parser::Command(text.into())),
            _ => Err(ParserError::Unnamed),
        }
    }
}

impl fmt::Display for Parser {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Parser::Spacy { model } => write!(f, "spacy:{model}"),
            Parser::Command(line) => f.write_str(line),
            Parser::Builtin => f.write_str("builtin"),
            Parser::Off => f.write_str("none"),
        }
    }
}

/// What a parser has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Parses that the parser made.
    pub parsed: u64,
    /// Parses that the cache gave.
    pub cached: u64,
    /// Processes that died or hung.
    pub restarts: u64,
}

/// A parser that the threads of a run share.
pub trait Backend: Send + Sync {
    /// Names all that decides its trees. It is part of a state's settings.
    fn identity(&self) -> &str;

    /// One thread's way to it.
    fn worker(&self) -> Box<dyn Worker + '_>;

    fn tally(&self) -> Tally;

    /// Ends its processes, if it has any. Its workers may then fail.
    fn stop(&self) {}

    /// What the user should know of its work so far.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

pub trait Worker {
    /// Gives each sentence its CoNLL-U rows, without comments. A blank line ends each tree, and a
    /// command may give several trees for a sentence.
    fn parse(&mut self, sentences: &[&str]) -> Result<Vec<Parsed>, ParserError>;
}

/// A sentence's trees, or why it has none.
pub type Parsed = Result<String, Skipped>;
