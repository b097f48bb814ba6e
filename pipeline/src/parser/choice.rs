//! The user's choice of a parser, and how it is spelt on the command line.

use std::fmt;
use std::str::FromStr;

use super::error::ParserError;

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
