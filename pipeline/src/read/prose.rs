//! A batch of sentences that are not parsed yet, with the documents that begin in it.

use rkyv::{Archive, Deserialize, Serialize};

/// Some 200 sentences. Parsing them may take a second, so larger ones would leave parsers idle at the end.
const PROSE_BYTES: usize = 32 << 10;

/// Sentences that are not parsed yet. A state keeps these, so the layout is fixed.
#[derive(Default, Archive, Serialize, Deserialize)]
pub struct ProseBatch {
    /// One a line.
    text: String,
    documents: Vec<Opening>,
}

/// A document that begins in a batch.
#[derive(Clone, Archive, Serialize, Deserialize)]
pub struct Opening {
    start: usize,
    pub id: String,
    /// Its place in the file's ledger.
    pub place: Option<u32>,
}

impl ProseBatch {
    pub fn open(&mut self, id: String, place: Option<u32>) {
        self.documents.push(Opening { start: self.text.len(), id, place });
    }

    pub fn push(&mut self, sentence: &str) {
        self.text.extend([sentence, "\n"]);
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.text.len() >= PROSE_BYTES
    }

    /// The sentences that go on with the open document, then each further document with its own.
    pub fn documents(
        &self,
    ) -> impl Iterator<Item = (Option<&Opening>, impl Iterator<Item = &str>)> {
        let openings = [None].into_iter().chain(self.documents.iter().map(Some));
        let ends = self.documents.iter().map(|opening| opening.start).chain([self.text.len()]);
        openings.zip(ends).map(|(opening, end)| {
            (
                opening,
                self.text[opening.map_or(0, |opening| opening.start)..end].split_terminator('\n'),
            )
        })
    }

    pub fn sentences(&self) -> impl Iterator<Item = &str> {
        self.text.split_terminator('\n')
    }

    pub fn last_document(&self) -> Option<&str> {
        self.documents.last().map(|opening| &*opening.id)
    }
}
