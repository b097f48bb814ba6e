//! Feeds one file's batches to the workers.

use std::io;
use std::sync::Arc;

use crossbeam_channel::Sender;

use super::job::{BatchPlace, Job};
use super::notes::Notes;
use super::pass::Pass;
use crate::read::FileSummary;
use crate::read::batch::Text;
use crate::read::prose::ProseBatch;
use crate::read::{BatchSink, PassOverCause};
use crate::{Error, FileError};

pub struct Batch<T> {
    pub job: Arc<Job>,
    pub place: BatchPlace,
    pub text: T,
}

pub struct Feed<'f, 'c> {
    pass: &'f Pass<'f, 'c>,
    parsed: &'f Sender<Batch<Text>>,
    prose: &'f Sender<Batch<ProseBatch>>,
    job: Arc<Job>,
    next: BatchPlace,
    notes: Notes,
    was_stopped: bool,
}

impl<'f, 'c> Feed<'f, 'c> {
    pub fn new(
        pass: &'f Pass<'f, 'c>,
        job: Job,
        parsed: &'f Sender<Batch<Text>>,
        prose: &'f Sender<Batch<ProseBatch>>,
    ) -> Self {
        let next = BatchPlace { sequence: 0, begins: None, document: Arc::default() };
        Feed {
            pass,
            parsed,
            prose,
            job: Arc::new(job),
            next,
            notes: Notes::default(),
            was_stopped: false,
        }
    }

    /// The name of a text that was passed over for want of a parser.
    pub fn first_unparsed(&self) -> Option<&str> {
        self.notes.unparsed.first().map(String::as_str)
    }

    /// Whether nothing has been handed on.
    pub fn is_unused(&self) -> bool {
        self.next.sequence == 0
    }

    /// Notes sentences that were read and are not handed on. It fails once the run has.
    pub fn note_read(&mut self, sentences: u64) -> io::Result<()> {
        self.pass.progress.add_sentences(sentences);
        self.was_stopped = self.pass.has_failed();
        if self.was_stopped { Err(io::Error::other("stopped")) } else { Ok(()) }
    }

    pub fn fail(&self, error: Error) {
        self.pass.fail(error);
    }

    /// Tells the job how the reading ended.
    pub fn finish(self, summary: Result<FileSummary, FileError>) -> Arc<Job> {
        // A reader that was stopped has no fault of its own to tell.
        self.job
            .end(if self.was_stopped { Ok(FileSummary::default()) } else { summary }, self.notes);
        self.job
    }

    fn hand_on<T>(
        &mut self,
        text: T,
        last_document: Option<Arc<str>>,
        to: &Sender<Batch<T>>,
    ) -> io::Result<()> {
        let document = last_document.unwrap_or_else(|| self.next.document.clone());
        let next = BatchPlace { sequence: self.next.sequence + 1, begins: None, document };
        let batch =
            Batch { job: self.job.clone(), place: std::mem::replace(&mut self.next, next), text };
        self.was_stopped =
            self.job.is_doomed() || self.pass.has_failed() || to.send(batch).is_err();
        if self.was_stopped { Err(io::Error::other("stopped")) } else { Ok(()) }
    }
}

impl BatchSink for Feed<'_, '_> {
    fn begin(&mut self, name: &str) {
        self.next.begins = Some(name.to_owned());
        self.next.document = Arc::default();
    }

    fn send(&mut self, text: Text, _: u32, last: Option<Arc<str>>) -> io::Result<()> {
        self.hand_on(text, last, self.parsed)
    }

    fn send_prose(&mut self, prose: ProseBatch) -> io::Result<()> {
        let last = prose.last_document().map(Arc::from);
        self.hand_on(prose, last, self.prose)
    }

    fn pass_over(&mut self, name: &str, cause: PassOverCause) -> io::Result<()> {
        self.notes.pass_over(name, cause);
        Ok(())
    }

    fn note_foreign(&mut self) {
        self.notes.foreign += 1;
    }

    fn note_retracted(&mut self) {
        self.notes.retracted += 1;
    }
}
