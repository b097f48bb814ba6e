//! What the threads of one pass over some files share: the counts of each group of files so far, the
//! progress, and the errors.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::context::Context;
use super::job::Job;
use super::notes::Notes;
use super::progress::Progress;
use crate::counts::{CaseSampler, Counts, SharedTally};
use crate::read::FileSummary;
use crate::threads::lock;
use crate::{Error, FileError};

/// What the counts of a pass are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Mine,
    /// For a state. Raw text is kept there, to be counted later.
    Keep,
    /// For a state, in which they may be edited.
    Edit,
}

/// What became of a group of files.
#[derive(Default)]
pub struct GroupOutcome {
    /// Of the files that were read to their end.
    pub counts: Counts,
    /// For each file, what reading it showed.
    pub files: Vec<Result<FileSummary, FileError>>,
    pub notes: Notes,
}

/// Takes the outcome of the group with this index.
pub type OnGroupDone<'d> = dyn Fn(usize, GroupOutcome) -> Result<(), Error> + Sync + 'd;

/// A group that is being read.
#[derive(Default)]
struct OpenGroup {
    total: Option<Arc<SharedTally>>,
    cases: Option<Arc<CaseSampler>>,
    files: Vec<(usize, Result<FileSummary, FileError>)>,
    notes: Notes,
}

pub struct Pass<'p, 'c> {
    pub context: &'p Context<'c>,
    pub progress: Progress,
    pub purpose: Purpose,
    /// The number of files in each group.
    lengths: Vec<usize>,
    open: Vec<Mutex<OpenGroup>>,
    done: &'p OnGroupDone<'p>,
    errors: Mutex<Vec<Error>>,
    has_failed: AtomicBool,
}

impl<'p, 'c> Pass<'p, 'c> {
    pub fn new(
        context: &'p Context<'c>,
        purpose: Purpose,
        progress: Progress,
        lengths: Vec<usize>,
        done: &'p OnGroupDone<'p>,
    ) -> Self {
        Pass {
            context,
            progress,
            purpose,
            open: lengths.iter().map(|_| Mutex::default()).collect(),
            lengths,
            done,
            errors: Mutex::default(),
            has_failed: AtomicBool::new(false),
        }
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed) || self.context.options.stop.is_requested()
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

    /// Where the cases of a file go. Only a file that may be left out needs a sample of its own.
    pub fn sampler_for(&self, group: usize) -> Option<Arc<CaseSampler>> {
        let options = self.context.options;
        let wanted = options.cases?.get();
        // Some to spare, for when sentences are taken out.
        let limit =
            if self.purpose == Purpose::Edit { wanted + wanted.div_ceil(4) } else { wanted };
        let mut open = lock(&self.open[group]);
        let shared = open.cases.get_or_insert_with(|| Arc::new(CaseSampler::new(limit)));
        Some(if options.keep_going { Arc::new(shared.apart()) } else { shared.clone() })
    }

    /// Whoever lets go of a file last adds it to its group, and of a group last, hands that on.
    pub fn let_go(&self, job: Arc<Job>) {
        let Some(job) = Arc::into_inner(job) else { return };
        let (group, file, options) = (job.group, job.file, self.context.options);
        // After a stop, any batch of the file may be missing, and an error is no fault of the file.
        if options.stop.is_requested() {
            return;
        }
        let own_cases = job.cases.clone().filter(|_| options.keep_going);
        let (result, notes) = match job.finish() {
            Ok(whole) if options.strict && !whole.notes.broken.is_empty() => {
                return self.fail(Error::Strict(whole.notes.broken[0].clone()));
            }
            // The file may have been cut short by the failure.
            Ok(_) if self.has_failed() => return,
            Ok(whole) => {
                let new = || Arc::new(SharedTally::new(self.context.threads.clone()));
                let total = lock(&self.open[group]).total.get_or_insert_with(new).clone();
                total.add(whole.tallies, whole.documents);
                let shared = lock(&self.open[group]).cases.clone();
                if let Some((shared, own)) = shared.zip(own_cases) {
                    shared.absorb(&own);
                }
                (Ok(whole.summary), whole.notes)
            }
            Err(error) if !options.keep_going => return self.fail(Error::File(error)),
            Err(error) => (Err(error), Notes::default()),
        };
        let mut open = lock(&self.open[group]);
        open.files.push((file, result));
        open.notes.merge(notes);
        if open.files.len() == self.lengths[group] {
            let OpenGroup { total, cases, mut files, notes } = std::mem::take(&mut *open);
            files.sort_unstable_by_key(|&(file, _)| file);
            let mut counts =
                total.and_then(Arc::into_inner).map(SharedTally::into_counts).unwrap_or_default();
            counts.cases = cases.map(|cases| cases.take());
            let files = files.into_iter().map(|(_, result)| result).collect();
            if let Err(error) = (self.done)(group, GroupOutcome { counts, files, notes }) {
                self.fail(error);
            }
        }
    }

    /// Ends the pass, with its error if it has failed.
    pub fn finish(self) -> Result<(), Error> {
        self.context.options.stop.check()?;
        // Of several bad files the first by name, so that the same one is named on every run.
        let errors = self.errors.into_inner().unwrap_or_else(PoisonError::into_inner);
        let place = |error: &Error| match error {
            Error::File(file) => (1, file.to_string()),
            Error::Strict(sentence) => (2, sentence.to_string()),
            _ => (0, String::new()),
        };
        errors.into_iter().min_by_key(place).map_or(Ok(()), Err)
    }
}
