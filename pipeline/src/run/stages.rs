//! The threads: readers that turn files into batches, and workers that count them, joined by one
//! bounded channel. Each reader has a file of its own, and every worker takes batches of any file.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use crossbeam_channel::{Receiver, Sender};

use super::job::{Job, NAMED, Place};
use super::progress::Progress;
use super::{Mined, Options};
use crate::conllu::lines;
use crate::counts::Total;
use crate::extract::Extractor;
use crate::matcher::Matcher;
use crate::read::batch::{Buffers, Text};
use crate::read::discover::{Exclusions, Input};
use crate::read::{FileReader, Sink};
use crate::{Error, Terms};

/// Batches that may wait for each worker. More would only push text out of the cache.
const QUEUED_PER_WORKER: usize = 4;

struct Batch {
    job: Arc<Job>,
    place: Place,
    text: Text,
}

struct Run<'r> {
    options: &'r Options,
    inputs: &'r [Input],
    next_input: AtomicUsize,
    exclusions: &'r Exclusions,
    buffers: Buffers,
    progress: Progress,
    total: Total,
    mined: Mutex<Mined>,
    has_failed: AtomicBool,
}

/// Reads the inputs, and adds what became of them to `mined`.
pub fn run(
    inputs: &[Input],
    exclusions: &Exclusions,
    terms: &Terms,
    options: &Options,
    mined: Mined,
) -> Result<Mined, Error> {
    let workers = options.threads.get();
    let readers = workers.min(inputs.len());
    let matcher = Matcher::new(terms);
    let run = Run {
        options,
        inputs,
        next_input: AtomicUsize::new(0),
        exclusions,
        buffers: Buffers::new((QUEUED_PER_WORKER + 1) * workers + 2 * readers),
        progress: Progress::new(inputs.iter().map(|input| input.size).sum(), options.progress),
        total: Total::new(workers)?,
        mined: Mutex::new(mined),
        has_failed: AtomicBool::new(false),
    };
    let spawned = thread::scope(|scope| {
        let (sender, receiver) = crossbeam_channel::bounded(QUEUED_PER_WORKER * workers);
        let (run, matcher) = (&run, &matcher);
        for receiver in vec![receiver; workers] {
            let work = move || run.work(&receiver, Extractor::new(terms, matcher));
            thread::Builder::new().name("count".into()).spawn_scoped(scope, work)?;
        }
        for sender in vec![sender; readers] {
            thread::Builder::new()
                .name("read".into())
                .spawn_scoped(scope, move || run.read(&sender))?;
        }
        io::Result::Ok(())
    });
    spawned.map_err(|e| Error::Threads(e.to_string()))?;
    let mined = run.mined.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Mined { counts: run.total.into_counts(), ..mined })
}

impl Run<'_> {
    fn mined(&self) -> MutexGuard<'_, Mined> {
        self.mined.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read(&self, batches: &Sender<Batch>) {
        while !self.has_failed.load(Ordering::Relaxed)
            && let Some(input) = self.inputs.get(self.next_input.fetch_add(1, Ordering::Relaxed))
        {
            let next = Place { sequence: 0, begins: None, document: Arc::default() };
            let sink = Feed { run: self, batches, job: Arc::default(), next, was_stopped: false };
            let advance = &|bytes| self.progress.add_bytes(bytes);
            let mut reader =
                FileReader { sink, buffers: &self.buffers, exclusions: self.exclusions, advance };
            if let Err(error) = reader.read(input)
                && !reader.sink.was_stopped
            {
                reader.sink.job.fail(error);
            }
            self.let_go(reader.sink.job);
        }
    }

    fn work(&self, batches: &Receiver<Batch>, mut extractor: Extractor) {
        let mut unix_text = Vec::new();
        // A fault may be the first sign of a damaged file, which `keep_going` leaves out whole.
        let stops_at_fault = self.options.strict && !self.options.keep_going;
        for Batch { job, place, text } in batches {
            let lines = lines::with_bare_newlines(&text, &mut unix_text);
            self.progress.add_sentences(job.count(lines, place, &mut extractor, stops_at_fault));
            self.buffers.give_back(text);
            self.let_go(job);
        }
    }

    fn let_go(&self, job: Arc<Job>) {
        let is_fatal = match Arc::into_inner(job).map(Job::finish) {
            None => false,
            Some(Ok(whole)) => {
                self.total.add(whole.tallies, whole.documents);
                let mut mined = self.mined();
                mined.files += 1;
                keep_first(&mut mined.broken, whole.broken);
                self.options.strict && !mined.broken.is_empty()
            }
            Some(Err(error)) => {
                self.mined().left_out.push(error);
                !self.options.keep_going
            }
        };
        self.has_failed.fetch_or(is_fatal, Ordering::Relaxed);
    }
}

/// Keeps the first few in sorted order, so that the same ones are named on every run.
fn keep_first<T: Ord>(kept: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    kept.extend(more);
    kept.sort();
    kept.truncate(NAMED);
}

/// Feeds one file's batches to the workers.
struct Feed<'f> {
    run: &'f Run<'f>,
    batches: &'f Sender<Batch>,
    job: Arc<Job>,
    next: Place,
    was_stopped: bool,
}

impl Sink for Feed<'_> {
    fn begin(&mut self, name: &str) {
        self.next.begins = Some(name.to_owned());
        self.next.document = Arc::default();
    }

    fn send(&mut self, text: Text) -> io::Result<()> {
        let document = match lines::last_document(&text) {
            Some(id) => String::from_utf8_lossy(id).into(),
            None => self.next.document.clone(),
        };
        let next = Place { sequence: self.next.sequence + 1, begins: None, document };
        let batch =
            Batch { job: self.job.clone(), place: std::mem::replace(&mut self.next, next), text };
        self.was_stopped = self.job.is_doomed()
            || self.run.has_failed.load(Ordering::Relaxed)
            || self.batches.send(batch).is_err();
        if self.was_stopped { Err(io::Error::other("stopped")) } else { Ok(()) }
    }

    fn pass_over(&mut self, unknown: Option<&str>) {
        let mut mined = self.run.mined();
        mined.passed_over += 1;
        keep_first(&mut mined.unknown, unknown.map(str::to_owned));
    }
}
