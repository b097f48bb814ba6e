//! `sentences`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::corpus::Reading;
use super::knowledge::Knowledge;
use crate::cli::outcome::Outcome;
use crate::cli::terminal;

#[derive(Args)]
#[command(mut_arg("kb", |kb| kb.help("Keep only the sentences that have a word for one of these events")))]
pub struct Sentences {
    /// Whatever --corpus takes
    #[arg(value_name = "PATH", required_unless_present = "definitions")]
    corpus: Vec<PathBuf>,
    #[command(flatten)]
    knowledge: Knowledge,
    #[command(flatten)]
    reading: Reading,
}

impl Sentences {
    pub fn run(self) -> Result<Outcome> {
        let builder = self.knowledge.builder().options(self.reading.options());
        let builder = builder.corpus(self.corpus).on_message(self.reading.printer());
        let (mut found, report) = builder.sentences()?;
        self.reading.report_sentences(&found, false)?;
        found.write(&mut terminal::stdout())?;
        Ok(Outcome::of(report.kb.map_or(0, |kb| kb.left_out.len()) + found.left_out.len()))
    }
}
