//! The threads: readers that turn files into batches, and workers that count them, joined by bounded
//! channels. Each reader has a file of its own, and every worker takes batches of any file.
//!
//! Files come in groups, and each group has counts of its own.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use crossbeam_channel::{Receiver, Sender};

use super::Context;
use super::feed::{Batch, Feed};
use super::job::Job;
use super::notes::Notes;
use super::parsing::{self, QUEUED_PROSE};
use super::progress::Progress;
use crate::conllu::lines;
use crate::counts::{Counts, Draw, Total};
use crate::extract::Extractor;
use crate::matcher::Matcher;
use crate::read::Reading;
use crate::read::batch::{Buffers, Text};
use crate::read::discover::Input;
use crate::read::prose::Prose;
use crate::read::{self, RawText, Settings};
use crate::{Error, FileError, lock};

/// Batches that may wait for each worker. More would only push text out of the cache.
const QUEUED_PER_WORKER: usize = 4;

/// What the counts of a run are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Mine,
    /// For a state. Raw text is kept there, to be counted later.
    Keep,
    /// For a state, in which they may be edited.
    Edit,
}

/// What one reader takes at a time.
pub trait Readable: Sync {
    /// In bytes, unless it is a stream.
    fn size(&self) -> Option<u64>;
    fn read(&self, settings: Settings, feed: &mut Feed) -> Result<Reading, FileError>;
}

/// A file to read.
#[derive(Clone, Copy)]
pub struct Task<'t> {
    pub input: &'t Input,
    /// The places of its documents that must not count.
    pub dead: &'t [u32],
}

impl Readable for Task<'_> {
    fn size(&self) -> Option<u64> {
        self.input.size
    }

    fn read(&self, settings: Settings, feed: &mut Feed) -> Result<Reading, FileError> {
        let reading = read::read(self.input, self.dead, settings, feed);
        // In a folder of CoNLL-U a text may be a stray note, but not where the user named it.
        if let Some(name) =
            feed.first_unparsed().filter(|_| self.input.is_named && feed.is_unused())
        {
            feed.fail(Error::NoParser(name.to_owned()));
        }
        reading
    }
}

/// What became of a group of files.
#[derive(Default)]
pub struct Outcome {
    /// Of the files that were read to their end.
    pub counts: Counts,
    /// For each file, what reading it showed.
    pub files: Vec<Result<Reading, FileError>>,
    pub notes: Notes,
}

/// Takes the outcome of the group with this index.
pub type Done<'d> = dyn Fn(usize, Outcome) -> Result<(), Error> + Sync + 'd;

/// A group that is being read.
#[derive(Default)]
struct Open {
    total: Option<Arc<Total>>,
    cases: Option<Arc<Draw>>,
    files: Vec<(usize, Result<Reading, FileError>)>,
    notes: Notes,
}

pub struct Run<'r, 'c> {
    pub context: &'r Context<'c>,
    pub progress: Progress,
    pub purpose: Purpose,
    groups: &'r [Vec<&'r dyn Readable>],
    open: Vec<Mutex<Open>>,
    done: &'r Done<'r>,
    /// A group and a file in it, in the order of reading.
    queue: Vec<(usize, usize)>,
    next: AtomicUsize,
    buffers: Buffers,
    errors: Mutex<Vec<Error>>,
    has_failed: AtomicBool,
}

/// Reads one group.
pub fn run_one(tasks: Vec<Task>, context: &Context) -> Result<Outcome, Error> {
    let outcome = Mutex::new(Outcome::default());
    run(&[tasks], context, Purpose::Mine, &|_, whole| {
        *lock(&outcome) = whole;
        Ok(())
    })?;
    Ok(std::mem::take(&mut lock(&outcome)))
}

/// Reads every group, and hands on each as soon as it is whole.
pub fn run(
    groups: &[Vec<impl Readable>],
    context: &Context,
    purpose: Purpose,
    done: &Done,
) -> Result<(), Error> {
    let groups =
        groups.iter().map(|group| group.iter().map(|task| task as &dyn Readable).collect());
    run_any(&groups.collect::<Vec<_>>(), context, purpose, done)
}

fn run_any(
    groups: &[Vec<&dyn Readable>],
    context: &Context,
    purpose: Purpose,
    done: &Done,
) -> Result<(), Error> {
    let size = |task: &&dyn Readable| task.size();
    let mut queue: Vec<(usize, usize)> = (0..groups.len())
        .flat_map(|group| (0..groups[group].len()).map(move |file| (group, file)))
        .collect();
    if queue.is_empty() {
        return Ok(());
    }
    // The largest first, so that no long gzip stream is left to run alone at the end.
    let group_sizes: Vec<Option<u64>> =
        groups.iter().map(|group| group.iter().map(size).sum()).collect();
    let largest = |size: Option<u64>| std::cmp::Reverse(size.unwrap_or(u64::MAX));
    queue.sort_by_cached_key(|&(group, file)| {
        (largest(group_sizes[group]), group, largest(size(&groups[group][file])))
    });
    let workers = context.options.threads.get();
    let readers = workers.min(queue.len());
    let stage =
        if purpose == Purpose::Keep && context.parser.is_some() { "reading" } else { "mining" };
    let run = Run {
        context,
        purpose,
        progress: Progress::new(stage, group_sizes.into_iter().sum(), context.options.progress),
        groups,
        open: groups.iter().map(|_| Mutex::default()).collect(),
        done,
        queue,
        next: AtomicUsize::new(0),
        buffers: Buffers::new((QUEUED_PER_WORKER + 1) * workers + 2 * readers),
        errors: Mutex::default(),
        has_failed: AtomicBool::new(false),
    };
    let matcher = context.matcher.get_or_init(|| Matcher::new(context.terms));
    let spawned = thread::scope(|scope| {
        let (run, named) = (&run, |name: &str| thread::Builder::new().name(name.into()));
        let (parsed, receiver) = crossbeam_channel::bounded(QUEUED_PER_WORKER * workers);
        for receiver in vec![receiver; workers] {
            named("count").spawn_scoped(scope, move || {
                run.work(&receiver, Extractor::new(context.terms, matcher))
            })?;
        }
        let (prose, receiver) = crossbeam_channel::bounded(QUEUED_PROSE * workers);
        for (receiver, parser) in vec![receiver; workers].into_iter().filter_map(|receiver| {
            Some(receiver).zip(context.parser.as_deref().filter(|_| purpose != Purpose::Keep))
        }) {
            named("parse")
                .spawn_scoped(scope, move || parsing::work(run, &receiver, parser, matcher))?;
        }
        for (parsed, prose) in vec![(parsed, prose); readers] {
            named("read").spawn_scoped(scope, move || run.read(&parsed, &prose))?;
        }
        io::Result::Ok(())
    });
    spawned.map_err(|e| Error::Threads(e.to_string()))?;
    // Of several bad files the first by name, so that the same one is named on every run.
    let errors = run.errors.into_inner().unwrap_or_else(PoisonError::into_inner);
    let place = |error: &Error| match error {
        Error::File(file) => (1, file.to_string()),
        Error::Strict(sentence) => (2, sentence.to_string()),
        _ => (0, String::new()),
    };
    errors.into_iter().min_by_key(place).map_or(Ok(()), Err)
}

impl Run<'_, '_> {
    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    pub fn fail(&self, error: Error) {
        // Stopping the parsers makes them fail too, which is no news.
        let is_echo =
            self.has_failed.swap(true, Ordering::Relaxed) && matches!(error, Error::Parser(_));
        lock(&self.errors).extend((!is_echo).then_some(error));
        if let Some(parser) = &self.context.parser {
            parser.stop();
        }
    }

    fn read(&self, parsed: &Sender<Batch<Text>>, prose: &Sender<Batch<Prose>>) {
        let settings = Settings {
            buffers: &self.buffers,
            exclusions: &self.context.exclusions,
            raw_text: if self.context.parser.is_some() {
                RawText::Split
            } else {
                RawText::PassOver
            },
            keeps_retracted: self.context.options.keep_retracted,
            hashes: self.context.options.state.is_some() || self.context.options.list_documents,
            advance: &|bytes| self.progress.add_bytes(bytes),
        };
        while !self.has_failed()
            && let Some(&(group, file)) = self.queue.get(self.next.fetch_add(1, Ordering::Relaxed))
        {
            let mut feed =
                Feed::new(self, Job::new(group, file, self.draw_for(group)), parsed, prose);
            let reading = self.groups[group][file].read(settings, &mut feed);
            self.let_go(feed.finish(reading));
        }
    }

    /// Where the cases of a file go. Only a file that may be left out needs a sample of its own.
    fn draw_for(&self, group: usize) -> Option<Arc<Draw>> {
        let options = self.context.options;
        let wanted = options.cases?.get();
        // Some to spare, for when sentences are taken out.
        let limit =
            if self.purpose == Purpose::Edit { wanted + wanted.div_ceil(4) } else { wanted };
        let mut open = lock(&self.open[group]);
        let shared = open.cases.get_or_insert_with(|| Arc::new(Draw::new(limit)));
        Some(if options.keep_going { Arc::new(shared.apart()) } else { shared.clone() })
    }

    fn work(&self, batches: &Receiver<Batch<Text>>, mut extractor: Extractor) {
        let (options, mut unix_text) = (self.context.options, Vec::new());
        // A fault may be the first sign of a damaged file, which `keep_going` leaves out whole.
        let stops_at_fault = options.strict && !options.keep_going;
        for Batch { job, place, text } in batches {
            let lines = lines::with_bare_newlines(&text, &mut unix_text);
            self.progress.add_sentences(job.count(lines, place, &mut extractor, stops_at_fault));
            self.buffers.give_back(text);
            self.let_go(job);
        }
    }

    /// Whoever lets go of a file last adds it to its group, and of a group last, hands that on.
    pub fn let_go(&self, job: Arc<Job>) {
        let Some(job) = Arc::into_inner(job) else { return };
        let (group, file, options) = (job.group, job.file, self.context.options);
        let own_cases = job.cases.clone().filter(|_| options.keep_going);
        let (result, notes) = match job.finish() {
            Ok(whole) if options.strict && !whole.notes.broken.is_empty() => {
                return self.fail(Error::Strict(whole.notes.broken[0].clone()));
            }
            // The file may have been cut short by the failure.
            Ok(_) if self.has_failed() => return,
            Ok(whole) => {
                let new = || Arc::new(Total::new(self.context.threads.clone()));
                let total = lock(&self.open[group]).total.get_or_insert_with(new).clone();
                total.add(whole.tallies, whole.documents);
                let shared = lock(&self.open[group]).cases.clone();
                shared.zip(own_cases).into_iter().for_each(|(shared, own)| shared.absorb(&own));
                (Ok(whole.reading), whole.notes)
            }
            Err(error) if !options.keep_going => return self.fail(Error::File(error)),
            Err(error) => (Err(error), Notes::default()),
        };
        let mut open = lock(&self.open[group]);
        open.files.push((file, result));
        open.notes.merge(notes);
        if open.files.len() == self.groups[group].len() {
            let Open { total, cases, mut files, notes } = std::mem::take(&mut *open);
            files.sort_unstable_by_key(|&(file, _)| file);
            let mut counts =
                total.and_then(Arc::into_inner).map(Total::into_counts).unwrap_or_default();
            counts.cases = cases.map(|cases| cases.take());
            let files = files.into_iter().map(|(_, result)| result).collect();
            if let Err(error) = (self.done)(group, Outcome { counts, files, notes }) {
                self.fail(error);
            }
        }
    }
}
