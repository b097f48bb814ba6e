//! One file on its way through the pipeline.
//!
//! Its batches are counted by any workers in any order, into tallies that belong to the file. Whoever
//! lets go of the file last puts the batches back in order, which gives lines their numbers and
//! documents their sentences. Only then, and only if the file was whole, do its counts join the total.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::conllu::{Content, Fault, Reader};
use crate::counts::{Document, Tally};
use crate::extract::Extractor;
use crate::{BrokenSentence, FileError};

/// How many broken sentences, or files of unknown format, are named.
pub const NAMED: usize = 5;

/// A batch's place in its file.
pub struct Place {
    pub sequence: usize,
    /// The name of the text that begins with this batch: the file, or a member of it.
    pub begins: Option<String>,
    /// The id of the document that is open at the batch's start, empty if it has none.
    pub document: Arc<str>,
}

/// What a batch held, besides counts.
struct Segment {
    place: Place,
    lines: u32,
    /// The first continues the document that is open.
    documents: Vec<Document>,
    /// The first few, and any that spoils the file.
    faults: Vec<(u32, Fault)>,
}

#[derive(Default)]
struct State {
    tallies: Vec<Tally>,
    segments: Vec<Segment>,
    error: Option<FileError>,
}

#[derive(Default)]
pub struct Job {
    state: Mutex<State>,
    is_doomed: AtomicBool,
}

/// A file that was read to its end.
pub struct Whole {
    pub tallies: Vec<Tally>,
    pub documents: Vec<Document>,
    pub broken: Vec<BrokenSentence>,
}

impl Job {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether reading on is of no use.
    pub fn is_doomed(&self) -> bool {
        self.is_doomed.load(Ordering::Relaxed)
    }

    pub fn fail(&self, error: FileError) {
        self.state().error = Some(error);
    }

    /// Counts one batch, and returns the number of its sentences.
    pub fn count(
        &self,
        text: &[u8],
        place: Place,
        extractor: &mut Extractor,
        stops_at_fault: bool,
    ) -> u64 {
        let mut tally = self.state().tallies.pop().unwrap_or_default();
        let before = tally.totals.sentences;
        let opened = |id: Box<str>| Document { id, content: 0, sentences: 0 };
        let mut document = opened(place.document.as_ref().into());
        let (mut documents, mut faults) = (Vec::new(), Vec::new());
        let mut reader = Reader::new(text);
        while let Some(block) = reader.next_block() {
            if let Some(id) = block.new_document {
                documents.push(std::mem::replace(
                    &mut document,
                    opened(String::from_utf8_lossy(id).into()),
                ));
            }
            match block.content {
                Content::Sentence(sentence) => {
                    // A sum does not depend on where the batches were cut.
                    document.content = document.content.wrapping_add(sentence.hash);
                    document.sentences += 1;
                    extractor.count(&sentence, &document.id, &mut tally);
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
        extractor.finish(&mut tally);
        let sentences = tally.totals.sentences - before;
        let mut state = self.state();
        state.tallies.push(tally);
        state.segments.push(Segment { place, lines: reader.lines(), documents, faults });
        sentences
    }

    pub fn finish(self) -> Result<Whole, FileError> {
        let State { tallies, mut segments, error } =
            self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(error) = error {
            return Err(error);
        }
        segments.sort_unstable_by_key(|segment| segment.place.sequence);
        let mut whole = Whole { tallies, documents: Vec::new(), broken: Vec::new() };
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
                    return Err(FileError {
                        place: format!("{file}:{line}"),
                        cause: fault.to_string(),
                    });
                } else if whole.broken.len() < NAMED {
                    whole.broken.push(BrokenSentence { file: file.clone(), line, fault });
                }
            }
            lines += u64::from(segment.lines);
        }
        whole.documents.retain(|document| document.sentences > 0);
        Ok(whole)
    }
}
