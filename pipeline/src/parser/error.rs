//! What can go wrong in parsing: with one sentence, or with the run.

use std::path::{Path, PathBuf};

use crate::conllu::Fault;

/// Makes an environment with spaCy and its default model. conda-forge's recipe omits `click`.
const INSTALL: &str = "run `micromamba create -y -p DIR -c conda-forge spacy \
    spacy-model-en_core_web_md click`, then set FRAMEWRIGHT_PYTHON=DIR/bin/python";

/// Why one sentence has no parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Skipped {
    #[error("it killed the parser")]
    Killed,
    #[error("the parser hung on it")]
    Hung,
    #[error("its parse is not a sound tree: {0}")]
    Invalid(Fault),
    #[error("it has nothing but white space and control characters")]
    Blank,
}

/// Why parsing cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParserError {
    /// The parser or its model has an empty name.
    #[error("the parser has no name; give `builtin`, `spacy`, `spacy:MODEL` or a command")]
    Unnamed,
    /// Python or spaCy is missing or does not work.
    #[error("{cause}; to install spaCy, {INSTALL}{}", quoted(stderr))]
    NoSpacy {
        /// What was found instead.
        cause: String,
        /// The end of Python's standard error.
        stderr: String,
    },
    /// spaCy is installed, but the model is not.
    #[error(
        "the spaCy model `{model}` is neither a package of {python} nor a model's folder; \
         install it there or, for the default model, {INSTALL}"
    )]
    NoModel {
        /// The name or path that was given.
        model: String,
        /// The interpreter that was asked.
        python: String,
    },
    /// The parser cannot be started, fails on a trivial sentence, or keeps dying.
    #[error(
        "the parser `{parser}` {cause}; check that, run by itself, it reads a sentence a line \
         and writes CoNLL-U{}",
        quoted(stderr)
    )]
    Broken {
        /// The parser as it was named.
        parser: String,
        /// What it did.
        cause: String,
        /// The end of its standard error.
        stderr: String,
    },
    /// The output does not answer the input.
    #[error(
        "the output of the parser `{parser}` is out of step with its input: {cause}; it must \
         write CoNLL-U for every line, in order, and nothing else{}",
        quoted(stderr)
    )]
    OutOfStep {
        /// The parser as it was named.
        parser: String,
        /// Where the two part.
        cause: String,
        /// The end of its standard error.
        stderr: String,
    },
    /// The cache cannot be opened or written.
    #[error(
        "{}: cannot keep parses here: {cause}; check the free space and the permissions",
        path.display()
    )]
    Cache {
        /// The folder of this parser's parses.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
    /// The run was told to stop.
    #[error("parsing was stopped")]
    Stopped,
}

impl ParserError {
    pub(super) fn cache(path: &Path, error: &std::io::Error) -> ParserError {
        ParserError::Cache { path: path.to_owned(), cause: error.to_string() }
    }
}

fn quoted(stderr: &str) -> String {
    let lines: String = stderr.lines().map(|line| format!("\n  {line}")).collect();
    if lines.is_empty() { lines } else { format!("\nits standard error ends with:{lines}") }
}
