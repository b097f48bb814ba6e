//! The options for reading and mining a corpus.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use framewright_pipeline::{Options, Parser, Sentences};

use crate::build::{self, Builder, Message};
use crate::cli::terminal::{note, warn};

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The number of threads that count, and of parsers [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Options::MAX_THREADS))]
    threads: Option<u64>,
    /// Leave alone the corpus files and folders that match
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Read retracted articles too
    #[arg(long)]
    keep_retracted: bool,
    /// Fail on a broken sentence or a bad event
    #[arg(long)]
    strict: bool,
    /// Leave out a file that is cut off, corrupt or unreadable, and exit with 3
    #[arg(long)]
    keep_going: bool,
    /// Show no progress and no summary
    #[arg(long, short)]
    quiet: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Mining")]
pub struct Mining {
    /// Files with more corpus paths, one a line
    #[arg(long, value_name = "FILE", num_args = 1..)]
    corpus_list: Vec<PathBuf>,
    /// What parses raw text: builtin, spacy, spacy:MODEL, none, or a command that turns lines into CoNLL-U
    /// [default: builtin, but none in a folder that also has CoNLL-U]
    #[arg(long, value_name = "PARSER")]
    parser: Option<Parser>,
    /// Restart an outside parser that makes no progress for this long
    #[arg(long, value_name = "SECONDS", default_value_t = Options::DEFAULT_PARSER_TIMEOUT.as_secs(), value_parser = clap::value_parser!(u64).range(1..=u64::from(u32::MAX)))]
    parser_timeout: u64,
    /// A folder that keeps counts and parses, so that only what is new or changed is mined
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Fail if more than this share of the sentences is broken
    #[arg(long, value_name = "PERCENT", default_value_t = Options::DEFAULT_MAX_BROKEN, value_parser = percent)]
    max_broken: f64,
    /// Keep each use of a verb as a case, for `generate --scorer cases`; with no --kb, from every sentence
    #[arg(long)]
    cases: bool,
    /// The most cases to keep; they are a sample that does not depend on the order of the files
    #[arg(long, value_name = "N", requires = "cases", default_value_t = Options::DEFAULT_CASES, value_parser = clap::value_parser!(u64).range(1..=Options::MAX_CASES))]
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
    /// What prints the messages of a run.
    pub fn printer(&self) -> impl Fn(&Message) + use<> {
        let quiet = self.quiet;
        move |message| match message {
            Message::Warning(text) => warn(text),
            Message::Summary(_) if quiet => {}
            Message::Note(text) | Message::Summary(text) => note(text),
        }
    }

    /// Tells what was not read, and fails if that was everything.
    pub fn report_sentences(&self, found: &Sentences, may_be_empty: bool) -> Result<()> {
        let unread =
            build::unread(&found.left_out, found.broken, found.passed_over, &found.unknown);
        unread.iter().for_each(self.printer());
        if found.other_language > 0 {
            note(build::other_language(found.other_language));
        }
        if found.read == 0 && !may_be_empty {
            bail!(
                "the corpus holds no sentence; give CoNLL-U, JATS, PubMed or GENIA XML, BioC, PubTator or text"
            );
        }
        Ok(())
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
}

impl Mining {
    /// Gives a builder these settings.
    pub fn configure(&self, builder: Builder, mut options: Options) -> Builder {
        options.parser = self.parser.clone();
        options.parser_timeout = Duration::from_secs(self.parser_timeout);
        options.max_broken = self.max_broken;
        options.cases = NonZeroU64::new(self.max_cases).filter(|_| self.cases);
        let builder = builder.options(options).corpus_lists(&self.corpus_list);
        match &self.state {
            Some(folder) => builder.state(folder),
            None => builder,
        }
    }
}
