//! Takes the wanted sentences from the files that one thread reads.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::spool::Spool;
use crate::conllu::{Content, Fault, Reader, lines};
use crate::matcher::{Filter, Matcher, Search};
use crate::read::batch::Text;
use crate::read::prose::ProseBatch;
use crate::read::{BatchSink, PassOverCause};
use crate::run::notes::Notes;
use crate::run::progress::Progress;
use crate::versions::Id;
use crate::{BrokenSentence, FileError};

pub struct SpooledDocument {
    /// Empty if it has none.
    pub id: String,
    /// Its place in its file's ledger.
    pub place: Option<u32>,
    /// A hash of all its sentences, wanted or not.
    content: u64,
    /// Where its wanted sentences are in the spool.
    pub lines: Range<u64>,
}

impl SpooledDocument {
    pub fn name(&self) -> String {
        if self.id.is_empty() {
            format!("{:016x}", self.content)
        } else {
            self.id.replace('\t', " ")
        }
    }
}

/// What one file holds. It counts only if the file is read to its end.
#[derive(Default)]
pub struct Collected {
    pub documents: Vec<SpooledDocument>,
    pub read: u64,
    pub broken: u64,
    pub first_broken: Option<BrokenSentence>,
    pub notes: Notes,
}

pub struct Collector<'m> {
    progress: &'m Progress,
    filters: Option<(Filter<'m>, Search<'m>)>,
    pub spool: Spool,
    pub found: Collected,
    /// The name of the text that is being read, and its lines so far.
    name: String,
    lines: u64,
}

impl<'m> Collector<'m> {
    /// Without a matcher, every sentence is wanted.
    pub fn new(matcher: Option<&'m Matcher<'m>>, progress: &'m Progress) -> Collector<'m> {
        let filters = matcher.map(|matcher| (Filter::new(matcher), Search::new(matcher)));
        let (spool, found) = (Spool::default(), Collected::default());
        Collector { progress, filters, spool, found, name: String::new(), lines: 0 }
    }

    fn open(&mut self, id: &str, place: Option<u32>) {
        let lines = self.spool.end()..self.spool.end();
        self.found.documents.push(SpooledDocument { id: id.to_owned(), place, content: 0, lines });
    }

    fn add(&mut self, hash: u64, wanted: Option<&str>) {
        let Some(document) = self.found.documents.last_mut() else { return };
        self.found.read += 1;
        document.content = document.content.wrapping_add(hash);
        if let Some(text) = wanted {
            self.spool.push(text);
            document.lines.end = self.spool.end();
        }
    }

    /// Counts a sentence that is broken on this line of its batch, or fails the file.
    fn note_broken(&mut self, line: u32, fault: Fault) -> io::Result<()> {
        let (file, line) = (&self.name, self.lines + u64::from(line));
        if fault.spoils_file() {
            let place = format!("{file}:{line}");
            return Err(io::Error::other(FileError::malformed(place, fault.to_string())));
        }
        self.found.broken += 1;
        let broken = || BrokenSentence { file: file.clone(), line, cause: fault.to_string() };
        self.found.first_broken.get_or_insert_with(broken);
        Ok(())
    }
}

impl BatchSink for Collector<'_> {
    fn begin(&mut self, name: &str) {
        (self.name, self.lines) = (name.into(), 0);
        self.open("", None);
    }

    fn send(&mut self, text: Text, mut next_place: u32, _: Option<Arc<str>>) -> io::Result<()> {
        let (mut unix_text, before) = (Vec::new(), self.found.read);
        let text = lines::with_bare_newlines(&text, &mut unix_text);
        let places: Vec<(*const u8, Option<u32>)> = lines::documents(text)
            .map(|(_, id)| {
                let place = Id::parse(id).map(|_| next_place);
                next_place += u32::from(place.is_some());
                (id.as_ptr(), place)
            })
            .collect();
        let mut reader = Reader::new(text);
        while let Some(block) = reader.next_block() {
            if let Some(id) = block.new_document {
                let place = places
                    .binary_search_by_key(&id.as_ptr(), |&(at, _)| at)
                    .ok()
                    .and_then(|index| places[index].1);
                self.open(&String::from_utf8_lossy(id), place);
            }
            match block.content {
                Content::Sentence(sentence) => {
                    let is_wanted = self
                        .filters
                        .as_mut()
                        .is_none_or(|(_, search)| search.find(sentence.words).is_some());
                    self.add(
                        sentence.hash,
                        is_wanted
                            .then(|| sentence.whole_text().replace(['\t', '\r'], " "))
                            .as_deref(),
                    );
                }
                Content::Broken(line, fault) => self.note_broken(line, fault)?,
                Content::Comments => {}
            }
        }
        self.lines += u64::from(reader.lines());
        self.progress.add_sentences(self.found.read - before);
        self.spool.spill()
    }

    fn send_prose(&mut self, prose: ProseBatch) -> io::Result<()> {
        self.progress.add_sentences(prose.sentences().count() as u64);
        for (opening, sentences) in prose.documents() {
            if let Some(opening) = opening {
                self.open(&opening.id, opening.place);
            }
            for text in sentences {
                let is_wanted = self.filters.as_mut().is_none_or(|(filter, _)| filter.passes(text));
                self.add(xxh3_64(text.as_bytes()), is_wanted.then_some(text));
            }
        }
        self.spool.spill()
    }

    fn pass_over(&mut self, name: &str, cause: PassOverCause) -> io::Result<()> {
        self.found.notes.pass_over(name, cause);
        Ok(())
    }

    fn note_foreign(&mut self) {
        self.found.notes.foreign += 1;
    }

    fn note_retracted(&mut self) {
        self.found.notes.retracted += 1;
    }
}
