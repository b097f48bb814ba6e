//! One run of the pipeline: its settings, its result, and the rules that make it a failure.

mod job;
mod progress;
mod stages;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::read::discover::{Exclusions, discover};
use crate::{BrokenSentence, Counts, Error, FileError, Terms};

/// How to mine. None of it changes the counts of the files that are read.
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
}

impl Options {
    /// Parsers break next to no sentences, so a tenth means the wrong files or the wrong format.
    pub const DEFAULT_MAX_BROKEN: f64 = 10.0;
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
        }
    }
}

/// The counts of a run, and what it did not count.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Mined {
    /// The counts.
    pub counts: Counts,
    /// The number of files that were opened and not left out. An archive is one file.
    pub files: u64,
    /// The first few broken sentences.
    pub broken: Vec<BrokenSentence>,
    /// The files that [`Options::keep_going`] left out.
    pub left_out: Vec<FileError>,
    /// The number of files and folders that were excluded, are no data, or have no known format.
    pub passed_over: u64,
    /// The first few files of no known format.
    pub unknown: Vec<String>,
}

/// Counts the frames of `terms` in files, folders and archives. The path `-` is standard input.
pub fn mine(paths: &[PathBuf], terms: &Terms, options: &Options) -> Result<Mined, Error> {
    let exclusions = Exclusions::new(&options.exclude)?;
    let listing = discover(paths, &exclusions);
    let mut mined = Mined {
        left_out: listing.unreadable,
        passed_over: listing.passed_over,
        ..Mined::default()
    };
    if mined.left_out.is_empty() || options.keep_going {
        mined = stages::run(&listing.inputs, &exclusions, terms, options, mined)?;
    }
    mined.left_out.sort();
    let totals = mined.counts.totals;
    let total = totals.sentences + totals.broken;
    if let (false, Some(error)) = (options.keep_going, mined.left_out.first()) {
        Err(Error::File(error.clone()))
    } else if let (true, Some(sentence)) = (options.strict, mined.broken.first()) {
        Err(Error::Strict(sentence.clone()))
    } else if 100.0 * totals.broken as f64 > options.max_broken * total as f64 {
        Err(Error::TooBroken {
            broken: totals.broken,
            total,
            limit: options.max_broken,
            examples: mined.broken,
        })
    } else if totals.sentences == 0 {
        let left_out = mined.left_out.iter().take(job::NAMED).map(FileError::to_string);
        let unknown = mined.unknown.iter().map(|name| format!("{name}: its format is not known"));
        let broken = mined.broken.iter().map(BrokenSentence::to_string);
        Err(Error::Empty { notes: left_out.chain(unknown).chain(broken).collect() })
    } else {
        Ok(mined)
    }
}
