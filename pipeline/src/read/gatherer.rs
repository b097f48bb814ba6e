//! Gathers the sentences of unparsed text into batches, and lists their documents in the ledger.

use std::io;

use super::ledger::Ledger;
use super::prose::ProseBatch;
use super::sink::BatchSink;
use crate::text::{self, Header, TextFormat};
use crate::versions::{Id, IdStatus};

/// Takes what a reader of text finds.
pub struct Gatherer<'g, 'd, S> {
    sink: &'g mut S,
    ledger: &'g mut Ledger<'d>,
    status: IdStatus,
    /// The id that the file's name gives.
    named: Option<&'g str>,
    keeps_retracted: bool,
    pub keeps_superseded: bool,
    batch: ProseBatch,
    is_skipping: bool,
    /// The place of the open document in the ledger, while it has no sentence.
    blank: Option<u32>,
}

impl<'g, 'd, S: BatchSink> Gatherer<'g, 'd, S> {
    pub fn new(
        sink: &'g mut S,
        ledger: &'g mut Ledger<'d>,
        format: TextFormat,
        name: &'g str,
        keeps_retracted: bool,
    ) -> Self {
        Gatherer {
            sink,
            ledger,
            status: if format == TextFormat::Plain { IdStatus::Plain } else { IdStatus::Marked },
            named: Id::in_file_name(name)
                .filter(|_| matches!(format, TextFormat::Jats | TextFormat::Plain)),
            keeps_retracted,
            keeps_superseded: false,
            batch: ProseBatch::default(),
            is_skipping: false,
            blank: None,
        }
    }

    /// Hands on what has been gathered.
    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.send_prose(std::mem::take(&mut self.batch))
    }
}

impl<S: BatchSink> text::DocumentSink for Gatherer<'_, '_, S> {
    fn document(&mut self, Header { mut id, is_retracted }: Header) -> io::Result<()> {
        // An article's file often has the version, or the only PMC id, in its name.
        let is_fuller = |named: &&str| {
            !id.starts_with("PMC")
                || named.strip_prefix(&*id).is_some_and(|rest| rest.starts_with('.'))
        };
        if let Some(named) = self.named.take().filter(is_fuller) {
            id = named.to_owned();
        }
        let (is_retracted, place) =
            (is_retracted && !self.keeps_retracted, self.ledger.next_place());
        let is_live = self
            .ledger
            .list(id.as_bytes(), if is_retracted { IdStatus::Retracted } else { IdStatus::Blank })
            || self.keeps_superseded;
        self.blank = (self.ledger.next_place() > place && !is_retracted).then_some(place);
        self.is_skipping = is_retracted || !is_live;
        if is_retracted {
            self.sink.note_retracted();
        } else if is_live {
            self.batch.open(id, self.blank);
        }
        Ok(())
    }

    fn sentence(&mut self, text: &str) -> io::Result<()> {
        if let Some(place) = self.blank.take() {
            self.ledger.recast(place, self.status);
        }
        if !self.is_skipping {
            self.batch.push(text);
        }
        if self.batch.is_full() { self.flush() } else { Ok(()) }
    }

    fn note_foreign(&mut self) {
        self.sink.note_foreign();
    }

    fn deleted(&mut self, id: &str) {
        self.ledger.list(id.as_bytes(), IdStatus::Deletion);
    }
}
