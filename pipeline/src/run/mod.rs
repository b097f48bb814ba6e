//! One run of the pipeline: its settings, its result, and the rules that make it a failure.

pub(crate) mod context;
mod feed;
mod job;
pub(crate) mod notes;
mod parsing;
mod progress;
mod stages;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::read::discover::{Input, discover};
use crate::versions::{Listed, superseded};
use crate::{BrokenSentence, Counts, Error, FileError, Parser, Terms};
use context::Context;
use notes::NAMED;
use stages::{Outcome, Task};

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
    /// What parses text that is not parsed yet. Without one, such text in a folder is passed over.
    pub parser: Option<Parser>,
    /// How long the parser may take over a sentence.
    pub parser_timeout: Duration,
    /// The folder that keeps work from run to run.
    pub state: Option<PathBuf>,
    /// Whether retracted articles count.
    pub keep_retracted: bool,
    /// Paragraphs of text to mine as one more document.
    pub definitions: Vec<String>,
}

impl Options {
    /// Parsers break next to no sentences, so a tenth means the wrong files or the wrong format.
    pub const DEFAULT_MAX_BROKEN: f64 = 10.0;
    /// A whole batch takes a second or two, and many times that on a busy machine.
    pub const DEFAULT_PARSER_TIMEOUT: Duration = Duration::from_secs(60);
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
    /// The first few files that were passed over for want of a parser.
    pub unparsed: Vec<String>,
    /// The number of documents that were left out because they say that they are retracted.
    pub retracted: u64,
    /// The number left out because of a later copy, a deletion or a retraction elsewhere.
    pub superseded: u64,
    /// The number of sentences that the parser parsed.
    pub parsed: u64,
    /// The number whose parses were in the cache.
    pub cached: u64,
    /// What else the user should know.
    pub warnings: Vec<String>,
}

/// Counts the frames of `terms` in files, folders and archives. The path `-` is standard input.
pub fn mine(paths: &[PathBuf], terms: &Terms, options: &Options) -> Result<Mined, Error> {
    let context = Context::new(terms, options)?;
    let listing = discover(paths, &options.definitions, &context.exclusions);
    if let (false, Some(error)) = (options.keep_going, listing.unreadable.iter().min()) {
        return Err(Error::File(error.clone()));
    }
    let mut mined = Mined {
        left_out: listing.unreadable,
        passed_over: listing.passed_over,
        ..Mined::default()
    };
    let Outcome { counts, files, notes } = mine_live(&listing.inputs, &context, &mut mined)?;
    mined.files = files.iter().filter(|file| file.is_ok()).count() as u64;
    mined.left_out.extend(files.into_iter().filter_map(Result::err));
    mined.left_out.sort();
    mined.passed_over += notes.passed_over;
    (mined.counts, mined.broken, mined.retracted) = (counts, notes.broken, notes.retracted);
    (mined.unknown, mined.unparsed) = (notes.unknown, notes.unparsed);
    context.report(&mut mined);
    check(mined, options)
}

/// Mines the files, and again without the documents that turn out to be superseded, if any are.
fn mine_live(inputs: &[Input], context: &Context, mined: &mut Mined) -> Result<Outcome, Error> {
    let pass = |dead: &[Vec<u32>]| {
        let tasks = inputs.iter().zip(dead).map(|(input, dead)| Task { input, dead }).collect();
        let outcome = Mutex::new(Outcome::default());
        stages::run(&[tasks], context, &|_, whole| {
            *outcome.lock().unwrap_or_else(PoisonError::into_inner) = whole;
            Ok(())
        })?;
        Ok::<_, Error>(outcome.into_inner().unwrap_or_else(PoisonError::into_inner))
    };
    let first = pass(&vec![Vec::new(); inputs.len()])?;
    let names: Vec<String> = inputs.iter().map(Input::name).collect();
    let lists = first.files.iter().map(|file| file.as_deref().unwrap_or_default());
    let dead = superseded(
        &names.iter().map(String::as_str).zip(lists).collect::<Vec<(&str, &[Listed])>>(),
    );
    if dead.iter().all(Vec::is_empty) {
        return Ok(first);
    } else if let Some(stream) = inputs.iter().find(|input| input.size.is_none()) {
        mined.warnings.push(format!("some documents are superseded and still count, because {} cannot be read twice; give files", stream.name()));
        return Ok(first);
    }
    mined.superseded = dead.iter().map(|places| places.len() as u64).sum();
    drop(first);
    pass(&dead)
}

/// The rules that make a run a failure.
fn check(mined: Mined, options: &Options) -> Result<Mined, Error> {
    let totals = mined.counts.totals;
    let total = totals.sentences + totals.broken;
    if 100.0 * totals.broken as f64 > options.max_broken * total as f64 {
        Err(Error::TooBroken {
            broken: totals.broken,
            total,
            limit: options.max_broken,
            examples: mined.broken,
        })
    } else if totals.sentences > 0 {
        Ok(mined)
    } else if let Some(file) = mined.unparsed.first() {
        Err(Error::NoParser(file.clone()))
    } else {
        let left_out = mined.left_out.iter().take(NAMED).map(FileError::to_string);
        let unknown = mined.unknown.iter().map(|name| format!("{name}: its format is not known"));
        let broken = mined.broken.iter().map(BrokenSentence::to_string);
        Err(Error::Empty { notes: left_out.chain(unknown).chain(broken).collect() })
    }
}
