//! The settings of a run.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use framewright_core::stop::Stop;

use crate::{Parser, State, SupersededDocuments};

/// How to mine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The number of workers that count, and the most files that are unpacked at once.
    pub threads: NonZeroUsize,
    /// Globs of files and folders to leave alone.
    pub exclude: Vec<String>,
    /// Whether one broken sentence fails the run.
    pub strict: bool,
    /// The highest share of broken sentences that does not fail the run, in percent.
    pub max_broken: f64,
    /// Whether to leave out a file that cannot be read to its end, instead of failing.
    pub keep_going: bool,
    /// Whether to show progress on standard error.
    pub progress: bool,
    /// What parses text that is not parsed yet. Without one, the built-in parser does, but such text
    /// is passed over in a folder or archive that also has CoNLL-U.
    pub parser: Option<Parser>,
    /// How long the parser may take over a sentence.
    pub parser_timeout: Duration,
    /// The folder that keeps work from run to run.
    pub state: Option<State>,
    /// Whether retracted articles count.
    pub keep_retracted: bool,
    /// Paragraphs of text to mine as one more document.
    pub definitions: Vec<String>,
    /// Further files, each read as if it were found in a folder.
    pub more_files: Vec<PathBuf>,
    /// The documents to keep out, in place of those that these files supersede among themselves.
    pub without: Option<SupersededDocuments>,
    /// Whether a corpus without a sentence is no failure, as for a shard that only deletes.
    pub allow_empty: bool,
    /// Whether [`Counts::documents`](crate::Counts::documents) is wanted, as it is for a counts file. A model needs only their
    /// number, which saves much time and memory with a state.
    pub list_documents: bool,
    /// The most [cases](crate::Counts::cases) to keep, if any are wanted. They come from the sentences that have an
    /// event term, or from all if there are no terms.
    pub cases: Option<NonZeroU64>,
    /// Ends the run early, with [`Error::Stopped`](crate::Error::Stopped). A state keeps the units that were finished.
    pub stop: Stop,
}

impl Options {
    /// Parsers break next to no sentences, so a tenth means the wrong files or the wrong format.
    pub const DEFAULT_MAX_BROKEN: f64 = 10.0;
    /// A whole batch takes a second or two, and many times that on a busy machine.
    pub const DEFAULT_PARSER_TIMEOUT: Duration = Duration::from_secs(60);
    /// So many cases take about 150 MB in a model.
    pub const DEFAULT_CASES: u64 = 1_000_000;
    /// The sentences of the cases must fit in one section of a file.
    pub const MAX_CASES: u64 = 5_000_000;
    /// More threads than any machine has cores is a slip of the keyboard.
    pub const MAX_THREADS: u64 = 1024;
}

impl Default for Options {
    fn default() -> Options {
        Options {
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            exclude: Vec::new(),
            strict: false,
            max_broken: Options::DEFAULT_MAX_BROKEN,
            keep_going: false,
            progress: false,
            parser: None,
            parser_timeout: Options::DEFAULT_PARSER_TIMEOUT,
            state: None,
            keep_retracted: false,
            definitions: Vec::new(),
            more_files: Vec::new(),
            without: None,
            allow_empty: false,
            list_documents: true,
            cases: None,
            stop: Stop::default(),
        }
    }
}
