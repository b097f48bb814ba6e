//! The result of a run.

use std::time::Instant;

use super::notes::Notes;
use crate::read::discover::Input;
use crate::sources::Sources;
use crate::{BrokenSentence, Counts, FileError};

/// The counts of a run, and what it did not count.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Mined {
    /// The counts.
    pub counts: Counts,
    /// The number of files that were opened and not left out. An archive is one file.
    pub files: u64,
    /// The first few broken sentences.
    pub broken: Vec<BrokenSentence>,
    /// The files that [`keep_going`](crate::Options::keep_going) left out.
    pub left_out: Vec<FileError>,
    /// The number of files and folders that were excluded, are no data, or have no known format.
    pub passed_over: u64,
    /// The first few files of no known format.
    pub unknown: Vec<String>,
    /// The first few files that were passed over for want of a parser.
    pub unparsed: Vec<String>,
    /// The number of documents that were left out because they say that they are retracted.
    pub retracted: u64,
    /// The number of documents with text that was left out because it is not in English.
    pub other_language: u64,
    /// The number left out because of a later copy, a deletion or a retraction elsewhere.
    pub superseded: u64,
    /// The number of sentences that the parser parsed.
    pub parsed: u64,
    /// The number whose parses were in the cache.
    pub cached: u64,
    /// What else the user should know.
    pub warnings: Vec<String>,
    /// The number of the files whose counts were in the state.
    pub reused: u64,
    /// Whether the state was of no use, because it is for other terms or options.
    pub settings_changed: bool,
    /// The number of counts files that [`Mined::add_files`] mined again.
    pub corrected: u64,
    /// The time of each stage.
    pub seconds: Vec<(&'static str, f64)>,
    pub(crate) sources: Sources,
}

impl Mined {
    /// Takes the list of all the files that count, and what was noted of them.
    pub(crate) fn take(&mut self, sources: Sources, notes: Notes) {
        (self.files, self.superseded) =
            (sources.files.len() as u64, sources.superseded_documents());
        self.passed_over += notes.passed_over;
        (self.sources, self.broken, self.retracted) = (sources, notes.broken, notes.retracted);
        self.other_language = notes.foreign;
        (self.unknown, self.unparsed) = (notes.unknown, notes.unparsed);
    }

    pub(crate) fn warn_of_thinning(&mut self) {
        const WARNING: &str =
            "the corpus pairs so many verbs with entities that only a sample of the pairs is kept";
        if self.counts.is_thinned() && !self.warnings.iter().any(|warning| warning == WARNING) {
            self.warnings.push(WARNING.into());
        }
    }

    pub(crate) fn warn_of_stream(&mut self, stream: &Input) {
        let warning = format!(
            "some documents are superseded and still count, because {} cannot be read twice; give files",
            stream.name()
        );
        self.warnings.extend((!self.warnings.contains(&warning)).then_some(warning));
    }
}

pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch(Instant::now())
    }

    /// Adds the time since the last lap to a stage.
    pub fn lap(&mut self, stage: &'static str, mined: &mut Mined) {
        let seconds = std::mem::replace(&mut self.0, Instant::now()).elapsed().as_secs_f64();
        match mined.seconds.iter_mut().find(|(own, _)| *own == stage) {
            Some((_, sum)) => *sum += seconds,
            None => mined.seconds.push((stage, seconds)),
        }
    }
}
