//! What can go wrong while mining. Each message gives the place, the cause and the remedy.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use framewright_core::stop::Stopped;
use framewright_core::store::StoreError;

use crate::ParserError;

/// How to get a parser.
pub const PARSER_ADVICE: &str = "run the same command with `--parser builtin` or `--parser spacy`";

/// Mining or merging failed, and gave no counts.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read to its end.
    #[error("{0}; mend or replace the file, or pass --keep-going to leave it out")]
    File(FileError),
    /// A sentence is broken, and the run is strict.
    #[error("{0}; mend the sentence, or drop --strict to skip it")]
    Strict(BrokenSentence),
    /// Too many sentences are broken.
    #[error(
        "{broken} of {total} sentences are broken, which is above the limit of {limit}%; \
         mend them, or raise the limit with --max-broken{}",
        list(examples)
    )]
    #[non_exhaustive]
    TooBroken {
        /// The number of broken sentences.
        broken: u64,
        /// The number of sentences, broken or not.
        total: u64,
        /// The limit, in percent.
        limit: f64,
        /// The first few of them.
        examples: Vec<BrokenSentence>,
    },
    /// No file held a sentence.
    #[error(
        "the corpus holds no sentence; give CoNLL-U, JATS, PubMed or GENIA XML, BioC, PubTator or text, plain or in gzip or tar{}",
        list(notes)
    )]
    #[non_exhaustive]
    Empty {
        /// What became of the first few files.
        notes: Vec<String>,
    },
    /// There is text to parse, and no parser.
    #[error("{0} is not parsed; {PARSER_ADVICE}")]
    NoParser(String),
    /// The parser or its cache failed.
    #[error(transparent)]
    Parser(#[from] ParserError),
    /// A folder or a file for work in progress cannot be used.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Folder {
        /// The folder, or a file in it.
        path: PathBuf,
        /// What is wrong, and the remedy.
        cause: String,
        /// The kind of the system's error, if there was one.
        io_kind: Option<io::ErrorKind>,
    },
    /// A pattern of files to exclude is malformed.
    #[error("--exclude: {0}")]
    Pattern(String),
    /// The terms do not fit in the automaton. It has no limit now, so this is never returned.
    #[error("the lexicon is too large to match ({0}); split the knowledge base")]
    Terms(String),
    /// The system would not start a thread.
    #[error("cannot start a thread ({0}); lower --threads")]
    Threads(String),
    /// A counts file could not be read or written.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// A counts file belongs to another lexicon.
    #[error(
        "{}: these counts were mined for other terms ({difference}); \
         use the --kb and --lexicon that they were mined with, or mine again", path.display()
    )]
    #[non_exhaustive]
    OtherTerms {
        /// The counts file.
        path: PathBuf,
        /// One term that differs.
        difference: String,
    },
    /// A counts file holds documents that another supersedes, and cannot be mined again.
    #[error(
        "{shard}: other counts supersede or delete some of its documents, and it cannot be mined again here: {cause}; \
        run `framewright resolve` on all the counts, and `framewright mine --without` for this shard"
    )]
    #[non_exhaustive]
    Superseded {
        /// The counts file.
        shard: String,
        /// Why not.
        cause: String,
    },
    /// Cases are wanted, and a counts file has none.
    #[error("{}: these counts were mined without --cases; mine them again with it, or build without it", .0.display())]
    NoCases(PathBuf),
    /// Two counts files are the same.
    #[error("{}: these are the same counts as {}; give them once", .1.display(), .0.display())]
    SameCounts(PathBuf, PathBuf),
    /// [`Options::stop`](crate::Options::stop) was requested.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Error {
    /// The file or folder, with the kind of the error, if the system could not read or write it.
    pub fn io_failure(&self) -> Option<(&Path, io::ErrorKind)> {
        match self {
            Error::File(file) => Some((Path::new(&file.place), file.io_kind?)),
            Error::Folder { path, io_kind, .. } => Some((path, (*io_kind)?)),
            Error::Parser(ParserError::Cache { path, .. }) => Some((path, io::ErrorKind::Other)),
            Error::Store(error) => error.io_failure(),
            _ => None,
        }
    }
}

/// The error for a folder, or a file in it, that cannot be written.
pub fn unusable(path: &Path, error: io::Error) -> Error {
    Error::Folder {
        path: path.to_owned(),
        cause: format!("cannot write here ({error}); make room, or name another folder"),
        io_kind: Some(error.kind()),
    }
}

fn list(items: &[impl fmt::Display]) -> String {
    items.iter().map(|item| format!("\n  {item}")).collect()
}

/// A corpus file that is missing, cut off or corrupt.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct FileError {
    pub(crate) place: String,
    pub(crate) cause: String,
    /// The kind of the system's error, if there was one.
    pub(crate) io_kind: Option<io::ErrorKind>,
}

impl FileError {
    /// The error for a fault in the content of a file.
    pub(crate) fn malformed(place: String, cause: String) -> FileError {
        FileError { place, cause, io_kind: None }
    }
}

/// A sentence that was skipped.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("{file}{}: {cause}", if *line == 0 { String::new() } else { format!(":{line}") })]
pub struct BrokenSentence {
    pub(crate) file: String,
    /// 0 in text that was not parsed, where the cause quotes the sentence.
    pub(crate) line: u64,
    pub(crate) cause: String,
}
