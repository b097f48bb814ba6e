//! `sentences`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::corpus::{Reading, report_sentences};
use super::knowledge::Knowledge;
use super::{Outcome, terminal};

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
        let (mut options, mut terms, mut left_out) = (self.reading.options(), None, 0);
        if !self.knowledge.kb.is_empty() {
            let inputs = self.knowledge.read(&self.reading)?;
            options.definitions = self.knowledge.definitions_of(&inputs.kb);
            (terms, left_out) = (Some(inputs.lexicon.terms()), inputs.kb.left_out.len());
        } else if self.knowledge.paths().next().is_some() {
            bail!("the words of a lexicon belong to the events of a KB; give --kb too");
        }
        let mut found = framewright_pipeline::sentences(&self.corpus, terms.as_ref(), &options)?;
        report_sentences(&found, false)?;
        found.write(&mut terminal::stdout())?;
        Ok(Outcome::of(left_out + found.left_out.len()))
    }
}
