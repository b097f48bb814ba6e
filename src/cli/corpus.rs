//! The options for reading and mining a corpus, and what is told of it.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use framewright_pipeline::{FileError, Mined, Options, PARSER_ADVICE, Parser, Sentences, State};

use super::{counted, note, warn};
use crate::input;

/// More threads than any machine has cores is a slip of the keyboard.
const MAX_THREADS: u64 = 1024;
/// They take about 150 MB in a model.
const DEFAULT_CASES: u64 = 1_000_000;
/// Their sentences must fit in one section of a file.
const MAX_CASES: u64 = 5_000_000;
/// Tens of millions of paths.
const MAX_LIST_BYTES: usize = u32::MAX as usize;

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The number of threads that count, and of parsers [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_THREADS))]
    threads: Option<u64>,
    /// Leave alone the corpus files and folders that match
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Read retracted articles too
    #[arg(long)]
    keep_retracted: bool,
    /// Fail on a broken sentence or a bad event
    #[arg(long)]
    pub strict: bool,
    /// Leave out a file that is cut off, corrupt or unreadable, and exit with 3
    #[arg(long)]
    pub keep_going: bool,
    /// Show no progress and no summary
    #[arg(long, short)]
    quiet: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Mining")]
pub struct Mining {
    /// Files with more corpus paths, one a line
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub corpus_list: Vec<PathBuf>,
    /// What parses raw text: builtin, spacy, spacy:MODEL, none, or a command that turns lines into CoNLL-U
    /// [default: builtin, but none in a folder that also has CoNLL-U]
    #[arg(long, value_name = "PARSER")]
    parser: Option<Parser>,
    /// Restart an outside parser that makes no progress for this long
    #[arg(long, value_name = "SECONDS", default_value_t = Options::DEFAULT_PARSER_TIMEOUT.as_secs(), value_parser = clap::value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    parser_timeout: u64,
    /// A folder that keeps counts and parses, so that only what is new or changed is mined
    #[arg(long, value_name = "DIR")]
    pub state: Option<PathBuf>,
    /// Fail if more than this share of the sentences is broken
    #[arg(long, value_name = "PERCENT", default_value_t = Options::DEFAULT_MAX_BROKEN, value_parser = percent)]
    max_broken: f64,
    /// Keep each use of a verb as a case, for `generate --scorer cases`; with no --kb, from every sentence
    #[arg(long)]
    pub cases: bool,
    /// The most cases to keep; they are a sample that does not depend on the order of the files
    #[arg(long, value_name = "N", requires = "cases", default_value_t = DEFAULT_CASES, value_parser = clap::value_parser!(u64).range(1..=MAX_CASES))]
    max_cases: u64,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|share| (0.0..=100.0).contains(share))
        .ok_or("give a percentage from 0 to 100")
}

impl Reading {
    pub fn tell(&self, message: String) {
        if !self.quiet {
            note(message);
        }
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.threads = self
            .threads
            .and_then(|threads| NonZeroUsize::new(threads as usize))
            .unwrap_or(options.threads);
        options.exclude = self.exclude.clone();
        options.keep_retracted = self.keep_retracted;
        options.strict = self.strict;
        options.keep_going = self.keep_going;
        options.progress = !self.quiet;
        options
    }

    /// Tells what was mined in so many seconds, and what was not.
    pub fn report(&self, mined: &Mined, has_terms: bool, seconds: f64) {
        let totals = mined.counts.totals;
        mined.warnings.iter().for_each(warn);
        mined.broken.iter().for_each(warn);
        report_unread(&mined.left_out, totals.broken, mined.passed_over, &mined.unknown);
        if !mined.unparsed.is_empty() {
            warn(format_args!(
                "text that is not parsed was passed over, such as {}; to read it, {PARSER_ADVICE}",
                mined.unparsed.join(", ")
            ));
        }
        if mined.retracted + mined.superseded > 0 {
            self.tell(format!(
                "left out {} and {} superseded or deleted",
                counted(mined.retracted, "retracted document"),
                mined.superseded
            ));
        }
        if mined.other_language > 0 {
            self.tell(other_language(mined.other_language));
        }
        if mined.settings_changed {
            self.tell("the terms, the parser or other settings have changed, so everything was mined again".into());
        } else if mined.reused > 0 {
            self.tell(format!(
                "reused the counts of {}, and mined {}",
                counted(mined.reused, "file"),
                mined.files - mined.reused
            ));
        }
        if mined.parsed + mined.cached > 0 {
            let cached =
                (mined.cached > 0).then(|| format!(", and took {} from the cache", mined.cached));
            let parsed = counted(mined.parsed, "sentence");
            self.tell(format!("parsed {parsed}{}", cached.unwrap_or_default()));
        }
        let matched = has_terms.then(|| format!("; {} mention an event", totals.matched));
        self.tell(format!(
            "read {} in {} from {} in {seconds:.1} s ({:.0} a second){}",
            counted(totals.sentences, "sentence"),
            counted(mined.counts.document_count(), "document"),
            counted(mined.files, "file"),
            totals.sentences as f64 / seconds,
            matched.unwrap_or_default(),
        ));
    }
}

fn other_language(documents: u64) -> String {
    format!("left out text in another language than English, in {}", counted(documents, "document"))
}

/// Tells what was not read, and fails if that was everything.
pub fn report_sentences(found: &Sentences, may_be_empty: bool) -> Result<()> {
    report_unread(&found.left_out, found.broken, found.passed_over, &found.unknown);
    if found.other_language > 0 {
        note(other_language(found.other_language));
    }
    if found.read == 0 && !may_be_empty {
        bail!(
            "the corpus holds no sentence; give CoNLL-U, JATS, PubMed or GENIA XML, BioC, PubTator or text"
        );
    }
    Ok(())
}

fn report_unread(left_out: &[FileError], broken: u64, passed_over: u64, unknown: &[String]) {
    left_out.iter().for_each(|error| warn(format_args!("{error} (left out)")));
    if broken > 0 {
        warn(format_args!("skipped {}", counted(broken, "broken sentence")));
    }
    if passed_over > 0 {
        let unknown = if unknown.is_empty() {
            String::new()
        } else {
            format!("; of no known format: {}", unknown.join(", "))
        };
        note(format_args!("passed over {}{unknown}", counted(passed_over, "file")));
    }
}

impl Mining {
    /// This locks the state.
    pub fn options(&self, reading: &Reading) -> Result<Options> {
        let mut options = reading.options();
        options.parser = self.parser.clone();
        options.parser_timeout = Duration::from_secs(self.parser_timeout);
        options.state = self.state.as_deref().map(State::open).transpose()?;
        options.max_broken = self.max_broken;
        options.cases = NonZeroU64::new(self.max_cases).filter(|_| self.cases);
        options.more_files = listed_files(&self.corpus_list)?;
        Ok(options)
    }
}

/// The paths in the files of `--corpus-list`.
pub fn listed_files(lists: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for list in lists {
        let text = input::read_within(list, MAX_LIST_BYTES)?;
        paths.extend(text.lines().filter(|line| !line.trim().is_empty()).map(PathBuf::from));
    }
    Ok(paths)
}
