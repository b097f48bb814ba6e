//! The sentences of a corpus as text, so that a user can see what is read or parse it elsewhere.
//!
//! A later file may supersede a document, so nothing can be handed out before all have been read. The
//! text waits in a spool for each thread, which goes to a temporary file when it is large.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use tempfile::SpooledTempFile;
use xxhash_rust::xxh3::xxh3_64;

use crate::conllu::{Content, Fault, Reader, lines};
use crate::matcher::{Filter, Matcher, Search};
use crate::read::batch::{Buffers, Text};
use crate::read::discover::{Exclusions, discover};
use crate::read::prose::Prose;
use crate::read::{self, Settings, Sink, Unread};
use crate::run::context::unusable;
use crate::run::notes::{NAMED, Notes};
use crate::versions::{Id, Listed, superseded};
use crate::{BrokenSentence, Error, FileError, Options, Terms};

const IN_MEMORY_BYTES: usize = 64 << 20;

/// The sentences of the documents that count.
#[derive(Default)]
#[non_exhaustive]
pub struct Sentences {
    /// The files that [`Options::keep_going`] left out.
    pub left_out: Vec<FileError>,
    /// The number of files and folders that were excluded, are no data, or have no known format.
    pub passed_over: u64,
    /// The first few files of no known format.
    pub unknown: Vec<String>,
    /// The number of sentences in CoNLL-U that are broken.
    pub broken: u64,
    /// The first few of them.
    pub first_broken: Vec<BrokenSentence>,
    /// The number of sentences that were read, wanted or not.
    pub read: u64,
    spools: Vec<SpooledTempFile>,
    /// Each with the index of its spool.
    documents: Vec<(usize, Spooled)>,
}

/// A document whose wanted sentences are in a spool, one a line.
#[derive(Default)]
struct Spooled {
    id: String,
    /// Its place in its file's ledger.
    place: Option<u32>,
    content: u64,
    start: u64,
    length: u64,
}

/// Reads the corpus. With `terms`, only the sentences that have an event term are kept.
pub fn sentences(
    paths: &[PathBuf],
    terms: Option<&Terms>,
    options: &Options,
) -> Result<Sentences, Error> {
    let exclusions = Exclusions::new(&options.exclude)?;
    let listing = discover(paths, options, &exclusions);
    let (matcher, next) = (terms.map(Matcher::new), AtomicUsize::new(0));
    let work = || {
        let (mut collector, mut files) = (Collector::new(matcher.as_ref()), Vec::new());
        let buffers = Buffers::new(1);
        let settings = Settings {
            buffers: &buffers,
            exclusions: &exclusions,
            reads_prose: true,
            keeps_retracted: options.keep_retracted,
            hashes: false,
            advance: &|_| {},
        };
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(input) = listing.inputs.get(index) else { return (collector, files) };
            let listed =
                read::read(input, &[], settings, &mut collector).map(|reading| reading.listed);
            if listed.is_err() && !options.keep_going {
                next.store(listing.inputs.len(), Ordering::Relaxed);
            }
            files.push((index, listed, std::mem::take(&mut collector.documents)));
        }
    };
    let finished = thread::scope(|scope| {
        let threads = (0..options.threads.get().min(listing.inputs.len()))
            .map(|_| thread::Builder::new().spawn_scoped(scope, work));
        let threads =
            threads.collect::<io::Result<Vec<_>>>().map_err(|e| Error::Threads(e.to_string()))?;
        let joined = threads.into_iter().map(|thread| thread.join());
        Ok::<Vec<_>, Error>(
            joined.map(|own| own.unwrap_or_else(|panic| resume_unwind(panic))).collect(),
        )
    })?;

    let mut all = Sentences { left_out: listing.unreadable, ..Sentences::default() };
    let (mut notes, mut files) =
        (Notes { passed_over: listing.passed_over, ..Notes::default() }, Vec::new());
    for (collector, own) in finished {
        if let Some(error) = collector.spool.failure {
            return Err(unusable(&std::env::temp_dir(), error));
        }
        for (index, listed, documents) in own {
            match listed {
                Ok(listed) => files.push((index, listed, all.spools.len(), documents)),
                Err(error) => all.left_out.push(error),
            }
        }
        all.spools.push(collector.spool.file);
        (all.read, all.broken) = (all.read + collector.read, all.broken + collector.broken);
        notes.merge(collector.notes);
    }
    all.left_out.sort();
    if let (false, Some(error)) = (options.keep_going, all.left_out.first()) {
        return Err(Error::File(error.clone()));
    }
    files.sort_unstable_by_key(|&(index, ..)| index);

    let lists: Vec<(&str, &[Listed])> =
        files.iter().map(|file| (&*listing.inputs[file.0].absolute, &file.1[..])).collect();
    for (dead, (_, _, spool, documents)) in superseded(&lists).into_iter().zip(files) {
        let is_live = |document: &Spooled| {
            document.place.is_none_or(|place| dead.binary_search(&place).is_err())
        };
        all.documents.extend(
            documents
                .into_iter()
                .filter(|document| document.length > 0 && is_live(document))
                .map(|document| (spool, document)),
        );
    }
    Ok(Sentences {
        passed_over: notes.passed_over,
        unknown: notes.unknown,
        first_broken: notes.broken,
        ..all
    })
}

impl Sentences {
    /// Writes a line for each sentence: its document's id, a tab, and the sentence. A document that has
    /// no id is named by a hash of its content.
    pub fn write(&mut self, out: &mut impl Write) -> io::Result<()> {
        let mut line = Vec::new();
        for (spool, Spooled { id, content, start, length, .. }) in &self.documents {
            let id = if id.is_empty() { format!("{content:016x}") } else { id.replace('\t', " ") };
            self.spools[*spool].seek(SeekFrom::Start(*start))?;
            let mut text = BufReader::new((&mut self.spools[*spool]).take(*length));
            while text.read_until(b'\n', &mut line)? > 0 {
                [id.as_bytes(), b"\t", &line].iter().try_for_each(|part| out.write_all(part))?;
                line.clear();
            }
        }
        out.flush()
    }
}

/// Lines that wait to be written out.
struct Spool {
    file: SpooledTempFile,
    /// What is still to go into the file, and the length of both together.
    waiting: Vec<u8>,
    length: u64,
    failure: Option<io::Error>,
}

impl Default for Spool {
    fn default() -> Spool {
        let file = SpooledTempFile::new(IN_MEMORY_BYTES);
        Spool { file, waiting: Vec::new(), length: 0, failure: None }
    }
}

impl Spool {
    fn push(&mut self, line: &str) {
        self.waiting.extend_from_slice(line.as_bytes());
        self.waiting.push(b'\n');
        self.length += line.len() as u64 + 1;
    }

    /// A failure is kept, as the reader would blame its own file for it.
    fn spill(&mut self) -> io::Result<()> {
        self.failure = self.file.write_all(&self.waiting).err().or(self.failure.take());
        self.waiting.clear();
        if self.failure.is_some() { Err(io::Error::other("stopped")) } else { Ok(()) }
    }
}

/// One thread's sink.
#[derive(Default)]
struct Collector<'m> {
    filters: Option<(Filter<'m>, Search<'m>)>,
    spool: Spool,
    /// Those of the file that is being read.
    documents: Vec<Spooled>,
    /// The name of the text that is being read, its lines so far, and its broken sentences.
    name: String,
    lines: u64,
    faults: usize,
    notes: Notes,
    read: u64,
    broken: u64,
}

impl<'m> Collector<'m> {
    fn new(matcher: Option<&'m Matcher<'m>>) -> Collector<'m> {
        let filters = matcher.map(|matcher| (Filter::new(matcher), Search::new(matcher)));
        Collector { filters, ..Collector::default() }
    }

    fn open(&mut self, id: &str, place: Option<u32>) {
        self.documents.push(Spooled {
            id: id.to_owned(),
            place,
            start: self.spool.length,
            ..Spooled::default()
        });
    }

    fn add(&mut self, hash: u64, wanted: Option<&str>) {
        let Some(document) = self.documents.last_mut() else { return };
        (self.read, document.content) = (self.read + 1, document.content.wrapping_add(hash));
        if let Some(text) = wanted {
            self.spool.push(text);
            document.length = self.spool.length - document.start;
        }
    }

    /// Counts a sentence that is broken on this line of its batch, or fails the file.
    fn note_broken(&mut self, line: u32, fault: Fault) -> io::Result<()> {
        let (line, cause) = (self.lines + u64::from(line), fault.to_string());
        if fault.spoils_file() {
            let place = format!("{}:{line}", self.name);
            return Err(io::Error::other(FileError { place, cause }));
        }
        (self.broken, self.faults) = (self.broken + 1, self.faults + 1);
        if self.faults <= NAMED {
            let broken = vec![BrokenSentence { file: self.name.clone(), line, cause }];
            self.notes.merge(Notes { broken, ..Notes::default() });
        }
        Ok(())
    }
}

impl Sink for Collector<'_> {
    fn begin(&mut self, name: &str) {
        (self.name, self.lines, self.faults) = (name.into(), 0, 0);
        self.open("", None);
    }

    fn send(&mut self, text: Text, mut next_place: u32) -> io::Result<()> {
        let mut unix_text = Vec::new();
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
                        is_wanted.then(|| sentence.text().replace(['\t', '\r'], " ")).as_deref(),
                    );
                }
                Content::Broken(line, fault) => self.note_broken(line, fault)?,
                Content::Comments => {}
            }
        }
        self.lines += u64::from(reader.lines());
        self.spool.spill()
    }

    fn send_prose(&mut self, prose: Prose) -> io::Result<()> {
        for (opening, sentences) in prose.documents() {
            if let Some(opening) = opening {
                self.open(&opening.id, opening.place);
            }
            for text in sentences {
                let is_wanted =
                    self.filters.as_mut().is_none_or(|(filter, _)| filter.has_event(text));
                self.add(xxh3_64(text.as_bytes()), is_wanted.then_some(text));
            }
        }
        self.spool.spill()
    }

    fn pass_over(&mut self, name: &str, cause: Unread) {
        self.notes.pass_over(name, cause);
    }

    fn note_retracted(&mut self) {
        self.notes.retracted += 1;
    }
}
