//! `build` and `mine`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use framewright_pipeline::Options;

use super::corpus::{Mining, Reading};
use super::knowledge::Knowledge;
use super::report;
use crate::build::{BuildError, Builder, Report};
use crate::cli::outcome::Outcome;
use crate::cli::terminal::warn;

#[derive(Args)]
#[command(mut_arg("kb", |kb| kb.required_unless_present("cases")))]
struct Common {
    /// The file to write; it is replaced atomically
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A TOML file whose keys are these options; flags win [default: ./framewright.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Write what was read, reused and skipped, and the time of each stage, as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Keep no sentence of the corpus in the output
    #[arg(long)]
    no_examples: bool,
    #[command(flatten)]
    knowledge: Knowledge,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    mining: Mining,
}

#[derive(Args)]
pub struct Build {
    /// CoNLL-U, JATS, PubMed or GENIA XML, BioC, PubTator or text: files, folders, gzip and tar, or - for standard input
    #[arg(long, value_name = "PATH", num_args = 0..)]
    corpus: Option<Vec<PathBuf>>,
    /// Files that `mine` wrote for the same terms
    #[arg(long, value_name = "COUNTS", num_args = 1..)]
    counts: Vec<PathBuf>,
    /// Replace the model even if the corpus has shrunk by more than half
    #[arg(long)]
    allow_shrink: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Mine {
    /// CoNLL-U, JATS, PubMed or GENIA XML, BioC, PubTator or text: files, folders, gzip and tar, or - for standard input
    #[arg(long, value_name = "PATH", num_args = 0.., required_unless_present = "corpus_list")]
    corpus: Vec<PathBuf>,
    /// Keep out the documents in this file, which `resolve` wrote
    #[arg(long, value_name = "FILE")]
    without: Option<PathBuf>,
    /// Write counts even if there is no sentence, as in a shard that only deletes
    #[arg(long)]
    allow_empty: bool,
    #[command(flatten)]
    common: Common,
}

impl Build {
    pub fn run(self) -> Result<Outcome> {
        let common = &self.common;
        let mut builder = common.builder(common.reading.options()).counts(self.counts);
        if let Some(corpus) = self.corpus {
            builder = builder.corpus(corpus);
        }
        if self.allow_shrink {
            builder = builder.allow_shrink();
        }
        common.check_report(&builder)?;
        common.conclude(builder.build(&common.out).map(|(_, report)| report))
    }
}

impl Mine {
    pub fn run(self) -> Result<Outcome> {
        let common = &self.common;
        let mut options = common.reading.options();
        options.allow_empty = self.allow_empty;
        let mut builder = common.builder(options).corpus(self.corpus);
        if let Some(file) = self.without {
            builder = builder.without(file);
        }
        common.check_report(&builder)?;
        common.conclude(builder.mine(&common.out))
    }
}

impl Common {
    fn builder(&self, options: Options) -> Builder {
        let builder = self.knowledge.builder().on_message(self.reading.printer());
        let builder = self.mining.configure(builder, options);
        if self.no_examples { builder.no_examples() } else { builder }
    }

    fn check_report(&self, builder: &Builder) -> Result<()> {
        let real =
            |path: &PathBuf| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
        let mut others = builder.inputs().chain(&self.config).chain([&self.out]);
        match &self.report {
            Some(report) if others.any(|other| real(other) == real(report)) => bail!(
                "{}: --report would replace an input or the output; name another file",
                report.display()
            ),
            _ => Ok(()),
        }
    }

    /// Writes the report, however the run has ended.
    fn conclude(&self, result: Result<Report, BuildError>) -> Result<Outcome> {
        // The model may be in place by now, so this is no failure of the run.
        if let Some(Err(error)) = self.report.as_ref().map(|path| report::write(path, &result)) {
            warn(error);
        }
        Ok(report::outcome(&result?))
    }
}
