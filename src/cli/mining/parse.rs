//! `parse`.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;

use super::corpus::Reading;
use crate::build::Message;
use crate::cli::outcome::Outcome;
use crate::english::counted;

#[derive(Args)]
pub struct Parse {
    /// Whatever --corpus takes; CoNLL-U is parsed again from its text
    #[arg(value_name = "PATH", required = true)]
    corpus: Vec<PathBuf>,
    /// Take each line as one sentence, which gets exactly one tree
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Parse {
    pub fn run(self) -> Result<Outcome> {
        let (options, start) = (self.reading.options(), Instant::now());
        let mut found = if self.lines {
            framewright_pipeline::sentence_lines(&self.corpus, &options)?
        } else {
            framewright_pipeline::sentences(&self.corpus, None, &options)?
        };
        self.reading.report_sentences(&found, self.lines)?;
        let trees = found.write_trees(&options, &mut io::stdout().lock())?;
        let seconds = start.elapsed().as_secs_f64();
        let summary = format!("parsed {} in {seconds:.1} s", counted(trees, "sentence"));
        self.reading.printer()(&Message::Summary(summary));
        Ok(Outcome::of(found.left_out.len()))
    }
}
