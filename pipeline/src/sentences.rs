//! The sentences of a corpus as text, so that a user can see what is read or parse it elsewhere.
//!
//! A later file may supersede a document, so nothing can be handed out before all have been read. The
//! text waits in a spool for each thread, which goes to a temporary file when it is large.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use tempfile::SpooledTempFile;
use xxhash_rust::xxh3::xxh3_64;

use crate::conllu::{Content, Reader, lines};
use crate::matcher::{Filter, Matcher, Search};
use crate::read::batch::{Buffers, Text};
use crate::read::discover::{Exclusions, discover};
use crate::read::prose::Prose;
use crate::read::{self, Settings, Sink, Unread};
use crate::run::context::unusable;
use crate::run::notes::Notes;
use crate::versions::{Id, Listed, superseded};
use crate::{Error, FileError, Options, Terms};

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
        Ok::<Vec<_>, Error>(
            threads
                .into_iter()
                .map(|thread| {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect(),
        )
    })?;

    let mut all = Sentences { left_out: listing.unreadable, ..Sentences::default() };
    let (mut notes, mut files) =
        (Notes { passed_over: listing.passed_over, ..Notes::default() }, Vec::new());
    for (collector, own) in finished {
        if let Some(error) = collector.failure {
            return Err(unusable(&std::env::temp_dir(), error));
        }
        for (index, listed, documents) in own {
            match listed {
                Ok(listed) => files.push((index, listed, all.spools.len(), documents)),
                Err(error) => all.left_out.push(error),
            }
        }
        all.spools.push(collector.spool);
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
    Ok(Sentences { passed_over: notes.passed_over, unknown: notes.unknown, ..all })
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

/// One thread's sink.
struct Collector<'m> {
    filters: Option<(Filter<'m>, Search<'m>)>,
    spool: SpooledTempFile,
    /// What is still to go into the spool, and the length of both together.
    waiting: Vec<u8>,
    length: u64,
    failure: Option<io::Error>,
    /// Those of the file that is being read.
    documents: Vec<Spooled>,
    notes: Notes,
    read: u64,
    broken: u64,
}

impl<'m> Collector<'m> {
    fn new(matcher: Option<&'m Matcher<'m>>) -> Collector<'m> {
        let filters = matcher.map(|matcher| (Filter::new(matcher), Search::new(matcher)));
        let (waiting, length, failure, documents, notes, read, broken) = Default::default();
        Collector {
            filters,
            spool: SpooledTempFile::new(IN_MEMORY_BYTES),
            waiting,
            length,
            failure,
            documents,
            notes,
            read,
            broken,
        }
    }

    fn open(&mut self, id: &str, place: Option<u32>) {
        self.documents.push(Spooled {
            id: id.to_owned(),
            place,
            start: self.length,
            ..Spooled::default()
        });
    }

    fn add(&mut self, hash: u64, wanted: Option<&str>) {
        let Some(document) = self.documents.last_mut() else { return };
        (self.read, document.content) = (self.read + 1, document.content.wrapping_add(hash));
        if let Some(text) = wanted {
            self.waiting.extend_from_slice(text.as_bytes());
            self.waiting.push(b'\n');
            self.length += text.len() as u64 + 1;
            document.length = self.length - document.start;
        }
    }

    fn spill(&mut self) -> io::Result<()> {
        self.failure = self.spool.write_all(&self.waiting).err().or(self.failure.take());
        self.waiting.clear();
        if self.failure.is_some() { Err(io::Error::other("stopped")) } else { Ok(()) }
    }
}

impl Sink for Collector<'_> {
    fn begin(&mut self, _: &str) {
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
                Content::Broken(_, fault) if fault.spoils_file() => {
                    return Err(io::Error::new(io::ErrorKind::Unsupported, fault));
                }
                Content::Broken(..) => self.broken += 1,
                Content::Comments => {}
            }
        }
        self.spill()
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
        self.spill()
    }

    fn pass_over(&mut self, name: &str, cause: Unread) {
        self.notes.pass_over(name, cause);
    }

    fn note_retracted(&mut self) {
        self.notes.retracted += 1;
    }
}
