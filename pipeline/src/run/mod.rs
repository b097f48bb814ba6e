//! One run of the pipeline: its settings, its result, and the rules that make it a failure.

pub(crate) mod context;
pub(crate) mod feed;
mod foresight;
mod job;
pub(crate) mod notes;
mod parsing;
pub(crate) mod progress;
pub(crate) mod stages;

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::counts::Cases;
use crate::read::Reading;
use crate::read::discover::{Exclusions, Input, discover};
use crate::sources::{Entry, Sources};
use crate::{BrokenSentence, Counts, Dead, Error, FileError, Parser, State, Terms, state};
use context::Context;
use notes::{NAMED, Notes};
use stages::Task;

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
    pub without: Option<Dead>,
    /// Whether a corpus without a sentence is no failure, as for a shard that only deletes.
    pub allow_empty: bool,
    /// Whether [`Counts::documents`] is wanted, as it is for a counts file. A model needs only their
    /// number, which saves much time and memory with a state.
    pub list_documents: bool,
    /// The most [`Counts::cases`] to keep, if any are wanted. They come from the sentences that have an
    /// event term, or from all if there are no terms.
    pub cases: Option<NonZeroU64>,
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
            more_files: Vec::new(),
            without: None,
            allow_empty: false,
            list_documents: true,
            cases: None,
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
    /// The number of documents with text that was left out because it is not in English.
    pub other_language: u64,
    /// The number left out because of a later copy, a deletion or a retraction elsewhere.
    pub superseded: u64,
    /// The number of sentences that the parser parsed.
    pub parsed: u64,
    /// The number whose parses were in the cache.
    pub cached: u64,
    /// What else the user should know.
    pub warnings: Vec<String>,
    /// The number of the files whose counts were in the state.
    pub reused: u64,
    /// Whether the state was of no use, because it is for other terms or options.
    pub settings_changed: bool,
    /// The number of counts files that [`Mined::add_files`] mined again.
    pub corrected: u64,
    /// The time of each stage.
    pub seconds: Vec<(&'static str, f64)>,
    pub(crate) sources: Sources,
}

impl Mined {
    /// Takes the list of all the files that count, and what was noted of them.
    pub(crate) fn take(&mut self, sources: Sources, notes: Notes) {
        (self.files, self.superseded) = (sources.files.len() as u64, sources.dead_documents());
        self.passed_over += notes.passed_over;
        (self.sources, self.broken, self.retracted) = (sources, notes.broken, notes.retracted);
        self.other_language = notes.foreign;
        (self.unknown, self.unparsed) = (notes.unknown, notes.unparsed);
    }

    pub(crate) fn warn_of_thinning(&mut self) {
        const WARNING: &str =
            "the corpus pairs so many verbs with entities that only a sample of the pairs is kept";
        if self.counts.is_thinned() && !self.warnings.iter().any(|warning| warning == WARNING) {
            self.warnings.push(WARNING.into());
        }
    }

    pub(crate) fn warn_of_stream(&mut self, stream: &Input) {
        let warning = format!(
            "some documents are superseded and still count, because {} cannot be read twice; give files",
            stream.name()
        );
        self.warnings.extend((!self.warnings.contains(&warning)).then_some(warning));
    }
}

pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    /// Adds the time since the last lap to a stage.
    pub fn lap(&mut self, stage: &'static str, mined: &mut Mined) {
        let seconds = std::mem::replace(&mut self.0, Instant::now()).elapsed().as_secs_f64();
        match mined.seconds.iter_mut().find(|(own, _)| *own == stage) {
            Some((_, sum)) => *sum += seconds,
            None => mined.seconds.push((stage, seconds)),
        }
    }
}

/// Counts the frames of `terms` in files, folders and archives. The path `-` is standard input.
pub fn mine(paths: &[PathBuf], terms: &Terms, options: &Options) -> Result<Mined, Error> {
    let mut watch = Stopwatch(Instant::now());
    let exclusions = Exclusions::new(&options.exclude)?;
    let mut listing = discover(paths, options, &exclusions);
    listing.check(options)?;
    let parser = listing.choose_parser(options.parser.as_ref(), &exclusions);
    let context = Context::new(terms, options, &parser)?;
    let mut mined = Mined {
        left_out: listing.unreadable,
        passed_over: listing.passed_over,
        ..Mined::default()
    };
    watch.lap("list", &mut mined);
    match &options.state {
        Some(state) => state::update(state, &listing.inputs, &context, &mut mined, &mut watch)?,
        None => {
            mine_afresh(&listing.inputs, &context, &mut mined)?;
            watch.lap("mine", &mut mined);
        }
    }
    mined.sources.mark_skipping(&listing.inputs);
    // Counts of no file at all must still show that they were mined for cases.
    let none = options.cases.map(|limit| Cases::new(limit.get()));
    mined.counts.cases = mined.counts.cases.or(none);
    mined.left_out.sort();
    mined.left_out.dedup();
    context.report(&mut mined);
    mined.warn_of_thinning();
    check(mined, options)
}

/// Mines the files, and all of them again if other documents than was foreseen are superseded: without a
/// state, no file's counts are kept apart.
fn mine_afresh(inputs: &[Input], context: &Context, mined: &mut Mined) -> Result<(), Error> {
    let foreseen = foresight::dead_documents(inputs, context);
    let mut tasks: Vec<Task> =
        inputs.iter().zip(&foreseen).map(|(input, dead)| Task { input, dead }).collect();
    let mut outcome = stages::run_one(tasks.clone(), context)?;
    let mut is_read = outcome.files.iter().map(Result::is_ok).collect::<Vec<_>>().into_iter();
    let (mut sources, left_out) =
        gather(tasks.iter().copied(), std::mem::take(&mut outcome.files), context);
    mined.left_out.extend(left_out);
    tasks.retain(|_| is_read.next() == Some(true));
    match (
        sources.correction(context.dead_documents(&sources.files.iter().collect::<Vec<_>>())),
        inputs.iter().find(|input| input.size.is_none()),
    ) {
        (None, _) => {}
        (Some(_), Some(stream)) => mined.warn_of_stream(stream),
        (Some(dead), None) => {
            drop(outcome);
            let tasks: Vec<Task> =
                tasks.into_iter().zip(&dead).map(|(task, dead)| Task { dead, ..task }).collect();
            outcome = stages::run_one(tasks.clone(), context)?;
            let (again, left_out) =
                gather(tasks.iter().copied(), std::mem::take(&mut outcome.files), context);
            mined.left_out.extend(left_out);
            sources = again;
        }
    }
    mined.counts = outcome.counts;
    mined.take(sources, outcome.notes);
    Ok(())
}

/// The files that were read, and the errors of the others.
pub(crate) fn gather<'t>(
    tasks: impl Iterator<Item = Task<'t>>,
    files: Vec<Result<Reading, FileError>>,
    context: &Context,
) -> (Sources, Vec<FileError>) {
    let (mut sources, mut left_out) =
        (Sources { settings: context.settings(), files: Vec::new() }, Vec::new());
    for (task, file) in tasks.zip(files) {
        match file {
            Ok(reading) => sources.files.push(Entry::new(task.input, reading, task.dead)),
            Err(error) => left_out.push(error),
        }
    }
    (sources, left_out)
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
    } else if options.allow_empty {
        Ok(mined)
    } else {
        let left_out = mined.left_out.iter().take(NAMED).map(FileError::to_string);
        let unknown = mined.unknown.iter().map(|name| format!("{name}: its format is not known"));
        let broken = mined.broken.iter().map(BrokenSentence::to_string);
        Err(Error::Empty { notes: left_out.chain(unknown).chain(broken).collect() })
    }
}
