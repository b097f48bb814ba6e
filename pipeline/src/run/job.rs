//! One file on its way through the pipeline.
//!
//! Its batches are counted by any workers in any order, into tallies that belong to the file. Whoever
//! lets go of the file last puts the batches back in order, which gives lines their numbers and
//! documents their sentences. Only then, and only if the file was whole, do its counts join the total.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::xxh3_64;

use super::notes::{NAMED, Notes};
use crate::conllu::{Content, Fault, Reader};
use crate::counts::{CaseSampler, Document, Tally};
use crate::extract::Extractor;
use crate::parser::Skipped;
use crate::read::FileSummary;
use crate::read::prose::ProseBatch;
use crate::threads::lock;
use crate::{BrokenSentence, FileError};

/// A batch's place in its file.
pub struct BatchPlace {
    pub sequence: usize,
    /// The name of the text that begins with this batch: the file, or a member of it.
    pub begins: Option<String>,
    /// The id of the document that is open at the batch's start, empty if it has none.
    pub document: Arc<str>,
}

/// What a batch held, besides counts.
struct Segment {
    place: BatchPlace,
    lines: u32,
    /// The first continues the document that is open.
    documents: Vec<Document>,
    /// The first few, and any that spoils the file.
    faults: Vec<(u32, Fault)>,
    /// The first few sentences that the parser failed on, each with the cause.
    skipped: Vec<String>,
}

#[derive(Default)]
struct JobState {
    tallies: Vec<Tally>,
    segments: Vec<Segment>,
    error: Option<FileError>,
    summary: FileSummary,
    notes: Notes,
}

pub struct Job {
    pub group: usize,
    pub file: usize,
    /// Where its cases go, if they are wanted.
    pub cases: Option<Arc<CaseSampler>>,
    state: Mutex<JobState>,
    is_doomed: AtomicBool,
}

/// A file that was read to its end.
pub struct FinishedFile {
    pub tallies: Vec<Tally>,
    pub documents: Vec<Document>,
    pub summary: FileSummary,
    pub notes: Notes,
}

fn opened(id: &str) -> Document {
    Document { id: id.into(), content: 0, sentences: 0 }
}

impl Document {
    fn add_sentence(&mut self, hash: u64) {
        // A sum does not depend on where the batches were cut.
        self.content = self.content.wrapping_add(hash);
        self.sentences += 1;
    }
}

impl Job {
    pub fn new(group: usize, file: usize, cases: Option<Arc<CaseSampler>>) -> Job {
        Job { group, file, cases, state: Mutex::default(), is_doomed: AtomicBool::new(false) }
    }

    fn state(&self) -> MutexGuard<'_, JobState> {
        lock(&self.state)
    }

    /// Whether reading on is of no use.
    pub fn is_doomed(&self) -> bool {
        self.is_doomed.load(Ordering::Relaxed)
    }

    /// Takes what the reader found.
    pub fn end(&self, summary: Result<FileSummary, FileError>, notes: Notes) {
        let mut state = self.state();
        state.notes = notes;
        match summary {
            Ok(summary) => state.summary = summary,
            Err(error) => state.error = Some(error),
        }
    }

    /// Counts one batch, and returns the number of its sentences.
    pub fn count(
        &self,
        text: &[u8],
        place: BatchPlace,
        extractor: &mut Extractor,
        stops_at_fault: bool,
    ) -> u64 {
        let mut tally = self.state().tallies.pop().unwrap_or_default();
        let before = tally.totals.sentences;
        let mut document = opened(&place.document);
        let (mut documents, mut faults) = (Vec::new(), Vec::new());
        let mut reader = Reader::new(text);
        while let Some(block) = reader.next_block() {
            if let Some(id) = block.new_document {
                documents
                    .push(std::mem::replace(&mut document, opened(&String::from_utf8_lossy(id))));
            }
            match block.content {
                Content::Sentence(sentence) => {
                    document.add_sentence(sentence.hash);
                    extractor.count(&sentence, &document.id, &mut tally, self.cases.as_deref());
                }
                Content::Broken(line, fault) => {
                    tally.totals.broken += 1;
                    if faults.len() < NAMED || fault.spoils_file() {
                        faults.push((line, fault));
                    }
                    self.is_doomed
                        .fetch_or(stops_at_fault || fault.spoils_file(), Ordering::Relaxed);
                }
                Content::Comments => {}
            }
        }
        documents.push(document);
        let segment =
            Segment { place, lines: reader.lines(), documents, faults, skipped: Vec::new() };
        self.keep(tally, segment, extractor) - before
    }

    /// The same for sentences of which those that were wanted have `parses`.
    pub fn count_prose(
        &self,
        prose: &ProseBatch,
        mut parses: impl Iterator<Item = Option<Result<String, Skipped>>>,
        place: BatchPlace,
        extractor: &mut Extractor,
    ) -> u64 {
        let mut tally = self.state().tallies.pop().unwrap_or_default();
        let before = tally.totals.sentences;
        let (mut documents, mut skipped) = (Vec::new(), Vec::new());
        for (opening, sentences) in prose.documents() {
            let mut document = opened(opening.map_or(&place.document, |opening| &opening.id));
            for text in sentences {
                let rows = match parses.next().flatten().transpose() {
                    Ok(rows) => rows.unwrap_or_default(),
                    Err(cause) => {
                        tally.totals.broken += 1;
                        skipped.extend(
                            (skipped.len() < NAMED)
                                .then(|| format!("{text:?} was skipped: {cause}")),
                        );
                        continue;
                    }
                };
                document.add_sentence(xxh3_64(text.as_bytes()));
                // A parser may make several trees of it, but it was read as one sentence.
                let (mut reader, totals) = (Reader::new(rows.as_bytes()), tally.totals);
                while let Some(block) = reader.next_block() {
                    if let Content::Sentence(sentence) = block.content {
                        let sentence = sentence.with_text(text);
                        extractor.count(&sentence, &document.id, &mut tally, self.cases.as_deref());
                    }
                }
                tally.totals.sentences = totals.sentences + 1;
                tally.totals.matched = tally.totals.matched.min(totals.matched + 1);
            }
            documents.push(document);
        }
        self.keep(
            tally,
            Segment { place, lines: 0, documents, faults: Vec::new(), skipped },
            extractor,
        ) - before
    }

    /// Returns the number of sentences in the tally.
    fn keep(&self, mut tally: Tally, segment: Segment, extractor: &mut Extractor) -> u64 {
        extractor.finish(&mut tally, self.cases.as_deref());
        let (sentences, mut state) = (tally.totals.sentences, self.state());
        state.tallies.push(tally);
        state.segments.push(segment);
        sentences
    }

    pub fn finish(self) -> Result<FinishedFile, FileError> {
        let JobState { tallies, mut segments, error, summary, notes } =
            self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(error) = error {
            return Err(error);
        }
        segments.sort_unstable_by_key(|segment| segment.place.sequence);
        let mut whole = FinishedFile { tallies, documents: Vec::new(), summary, notes };
        let (mut file, mut lines) = (String::new(), 0);
        for segment in segments {
            let mut documents = segment.documents.into_iter();
            if let Some(name) = segment.place.begins {
                (file, lines) = (name, 0);
            } else if let (Some(open), Some(rest)) = (whole.documents.last_mut(), documents.next())
            {
                open.content = open.content.wrapping_add(rest.content);
                open.sentences += rest.sentences;
            }
            whole.documents.extend(documents);
            for (line, fault) in segment.faults {
                let line = lines + u64::from(line);
                if fault.spoils_file() {
                    return Err(FileError::malformed(format!("{file}:{line}"), fault.to_string()));
                }
                whole.notes.broken.push(BrokenSentence {
                    file: file.clone(),
                    line,
                    cause: fault.to_string(),
                });
            }
            let skipped = segment.skipped.into_iter();
            whole.notes.broken.extend(skipped.map(|cause| BrokenSentence {
                file: file.clone(),
                line: 0,
                cause,
            }));
            whole.notes.broken.truncate(NAMED);
            lines += u64::from(segment.lines);
        }
        whole.documents.retain(|document| document.sentences > 0);
        Ok(whole)
    }
}
