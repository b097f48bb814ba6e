//! The sentences of a corpus as text or as trees, so that a user can see what is read or use it elsewhere.
//!
//! A later file may supersede a document, so nothing can be handed out before all have been read. The
//! text waits in a spool for each thread, which goes to a temporary file when it is large.

mod collector;
mod spool;
mod trees;

use std::io::{self, Write};
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use collector::{Collected, Collector, SpooledDocument};
use spool::Spool;

use crate::error::unusable;
use crate::matcher::Matcher;
use crate::read::batch::Buffers;
use crate::read::discover::{Exclusions, Input, Listing, discover};
use crate::read::{self, FileSummary, RawText, Settings};
use crate::run::notes::Notes;
use crate::run::progress::Progress;
use crate::versions::find_superseded;
use crate::{Error, FileError, Options, Terms};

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
    /// The number of documents with text that was left out because it is not in English.
    pub other_language: u64,
    /// The number of sentences that were read, wanted or not.
    pub read: u64,
    spools: Vec<Spool>,
    /// Each with the index of its spool.
    documents: Vec<(usize, SpooledDocument)>,
}

/// The index of an input, and what came of it.
type FileOutcome = (usize, Result<(FileSummary, Collected), FileError>);

/// Reads the corpus. With `terms`, only the sentences that have an event term are kept.
pub fn sentences(
    paths: &[PathBuf],
    terms: Option<&Terms>,
    options: &Options,
) -> Result<Sentences, Error> {
    gather(|exclusions| discover(paths, options, exclusions), terms, options, RawText::Split)
}

/// Reads texts that have one sentence a line. Every line is kept, even an empty one.
pub fn sentence_lines(paths: &[PathBuf], options: &Options) -> Result<Sentences, Error> {
    gather(|exclusions| discover(paths, options, exclusions), None, options, RawText::Lines)
}

/// Reads a text in memory as [`sentences`] reads a file, or else as [`sentence_lines`] does.
pub fn sentences_of_text(
    text: &str,
    by_lines: bool,
    options: &Options,
) -> Result<Sentences, Error> {
    let listing = Listing { inputs: vec![Input::of_text(text)], ..Listing::default() };
    gather(|_| listing, None, options, if by_lines { RawText::Lines } else { RawText::Split })
}

fn gather(
    list: impl FnOnce(&Exclusions) -> Listing,
    terms: Option<&Terms>,
    options: &Options,
    raw_text: RawText,
) -> Result<Sentences, Error> {
    let exclusions = Exclusions::new(&options.exclude)?;
    let listing = list(&exclusions);
    let mut all = Sentences { left_out: listing.unreadable, ..Sentences::default() };
    let mut files = Vec::new();
    for (mut spool, outcomes) in read_all(&listing.inputs, terms, options, &exclusions, raw_text)? {
        if let Some(error) = spool.failure.take() {
            return Err(unusable(&std::env::temp_dir(), error));
        }
        for (index, outcome) in outcomes {
            match outcome {
                Ok((summary, found)) => files.push((index, summary, all.spools.len(), found)),
                Err(error) => all.left_out.push(error),
            }
        }
        all.spools.push(spool);
    }
    options.stop.check()?;
    all.left_out.sort();
    if let (false, Some(error)) = (options.keep_going, all.left_out.first()) {
        return Err(Error::File(error.clone()));
    }
    files.sort_unstable_by_key(|&(index, ..)| index);

    let lists = files
        .iter()
        .map(|(index, summary, ..)| (&*listing.inputs[*index].absolute, &*summary.listed));
    let superseded = find_superseded(&lists.collect::<Vec<_>>());
    let mut notes = Notes { passed_over: listing.passed_over, ..Notes::default() };
    for (superseded, (_, _, spool, found)) in superseded.into_iter().zip(files) {
        if let Some(broken) = found.first_broken.filter(|_| options.strict) {
            return Err(Error::Strict(broken));
        }
        let counts = |document: &SpooledDocument| {
            !document.lines.is_empty()
                && document.place.is_none_or(|place| superseded.binary_search(&place).is_err())
        };
        let documents = found.documents.into_iter().filter(counts);
        all.documents.extend(documents.map(|document| (spool, document)));
        all.read += found.read;
        all.broken += found.broken;
        notes.merge(found.notes);
    }
    Ok(Sentences {
        passed_over: notes.passed_over,
        unknown: notes.unknown,
        other_language: notes.foreign,
        ..all
    })
}

/// Each thread's spool, with the files that it took.
fn read_all(
    inputs: &[Input],
    terms: Option<&Terms>,
    options: &Options,
    exclusions: &Exclusions,
    raw_text: RawText,
) -> Result<Vec<(Spool, Vec<FileOutcome>)>, Error> {
    let (matcher, next) = (terms.map(Matcher::new), AtomicUsize::new(0));
    let bytes = inputs.iter().map(|input| input.size).sum();
    let progress = Progress::new("reading", bytes, options.progress);
    let work = || {
        let (mut collector, mut outcomes) =
            (Collector::new(matcher.as_ref(), &progress), Vec::new());
        let settings = Settings {
            buffers: &Buffers::new(1),
            exclusions,
            raw_text,
            keeps_retracted: options.keep_retracted,
            hashes: false,
            advance: &|bytes| progress.add_bytes(bytes),
            stop: &options.stop,
        };
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(input) = inputs.get(index) else { return (collector.spool, outcomes) };
            let summary = read::read(input, &[], settings, &mut collector);
            if summary.is_err() && !options.keep_going {
                next.store(inputs.len(), Ordering::Relaxed);
            }
            let found = std::mem::take(&mut collector.found);
            outcomes.push((index, summary.map(|summary| (summary, found))));
        }
    };
    thread::scope(|scope| {
        let threads = (0..options.threads.get().min(inputs.len()))
            .map(|_| thread::Builder::new().spawn_scoped(scope, work));
        let threads =
            threads.collect::<io::Result<Vec<_>>>().map_err(|e| Error::Threads(e.to_string()))?;
        let joined = threads.into_iter().map(|thread| thread.join());
        Ok(joined.map(|own| own.unwrap_or_else(|panic| resume_unwind(panic))).collect())
    })
}

impl Sentences {
    /// Writes a line for each sentence: its document's id, a tab, and the sentence. A document that has
    /// no id is named by a hash of its content.
    pub fn write(&mut self, out: &mut impl Write) -> io::Result<()> {
        for (spool, document) in &self.documents {
            let name = document.name();
            self.spools[*spool]
                .each_line(&document.lines, |line| writeln!(out, "{name}\t{line}"))?;
        }
        out.flush()
    }
}
