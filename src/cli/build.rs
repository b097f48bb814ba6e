//! `build` and `mine`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail};
use clap::Args;
use framewright_core::store::{Kind, Writer};
use framewright_pipeline::{Counts, Mined, Options, Terms};

use super::corpus::{Mining, Reading};
use super::knowledge::Knowledge;
use super::{Outcome, counted, warn};
use crate::kb::Kb;
use crate::lexicon::Lexicon;
use crate::model::build::Inputs;

#[derive(Args)]
#[command(mut_arg("kb", |kb| kb.required(true)))]
struct Common {
    /// The file to write; it is replaced atomically
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    knowledge: Knowledge,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    mining: Mining,
}

#[derive(Args)]
pub struct Build {
    /// CoNLL-U, JATS, PubMed or GENIA XML, or text: files, folders, gzip and tar, or - for standard input
    #[arg(long, value_name = "PATH", num_args = 1..)]
    corpus: Vec<PathBuf>,
    /// Files that `mine` wrote for the same terms
    #[arg(long, value_name = "COUNTS", num_args = 1..)]
    counts: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Mine {
    /// CoNLL-U, JATS, PubMed or GENIA XML, or text: files, folders, gzip and tar, or - for standard input
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    corpus: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Build {
    pub fn run(self) -> Result<Outcome> {
        let common = &self.common;
        let writer = common.writer(Kind::Model, [&self.corpus, &self.counts])?;
        let inputs = common.knowledge.read(&common.reading)?;
        let (terms, options) = (self.terms(&inputs.lexicon)?, common.options(&inputs.kb));
        let has_corpus = !self.corpus.is_empty() || !options.definitions.is_empty();
        if !has_corpus && self.counts.is_empty() {
            warn("there is neither --corpus nor --counts, so the model holds only priors");
        }
        let mined = if has_corpus {
            common.mine(&self.corpus, &terms, &options)?
        } else {
            Mined::default()
        };
        let (events, left_out) =
            (inputs.kb.events.len(), inputs.kb.left_out.len() + mined.left_out.len());
        let counts = mined.counts.add_files(&self.counts, &terms, options.threads)?;
        inputs.write(&terms, &counts, writer)?;
        common.reading.tell(format!(
            "wrote {}: {}, {}",
            common.out.display(),
            counted(events, "event"),
            counted(counts.totals.sentences, "sentence")
        ));
        Ok(Outcome::of(left_out))
    }

    /// The lexicon's terms, or else those for which an earlier release mined the counts.
    fn terms(&self, lexicon: &Lexicon) -> Result<Terms> {
        let terms = lexicon.terms();
        let earlier = self.counts.first().map(|path| Counts::earlier_terms(path)).transpose()?;
        match earlier
            .flatten()
            .filter(|earlier| *earlier != terms && lexicon.is_covered_by(earlier))
        {
            Some(earlier) => {
                self.common.reading.tell(
                    "the counts are from an earlier release, so only its terms have evidence"
                        .into(),
                );
                Ok(earlier)
            }
            None => Ok(terms),
        }
    }
}

impl Mine {
    pub fn run(self) -> Result<Outcome> {
        let common = &self.common;
        let writer = common.writer(Kind::Counts, [&self.corpus])?;
        let Inputs { kb, lexicon, .. } = common.knowledge.read(&common.reading)?;
        let terms = lexicon.terms();
        let mined = common.mine(&self.corpus, &terms, &common.options(&kb))?;
        mined.counts.save(&terms, writer)?;
        common.reading.tell(format!("wrote {}", common.out.display()));
        Ok(Outcome::of(kb.left_out.len() + mined.left_out.len()))
    }
}

impl Common {
    fn writer<const N: usize>(&self, kind: Kind, inputs: [&Vec<PathBuf>; N]) -> Result<Writer> {
        let inputs: Vec<&PathBuf> =
            inputs.into_iter().flatten().chain(self.knowledge.paths()).collect();
        let is_input = |out: PathBuf| {
            inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == out))
        };
        if fs::canonicalize(&self.out).is_ok_and(|out| out.is_file() && is_input(out)) {
            bail!("{}: --out would replace an input; name another file", self.out.display());
        } else if self.knowledge.kb.iter().any(|path| path == Path::new("-"))
            && inputs.iter().filter(|&&path| path == Path::new("-")).count() > 1
        {
            bail!("standard input can be read only once; give a file for --kb");
        }
        Ok(Writer::new(&self.out, kind)?)
    }

    fn options(&self, kb: &Kb) -> Options {
        let mut options = self.mining.options(&self.reading);
        options.definitions = self.knowledge.definitions_of(kb);
        options
    }

    fn mine(&self, corpus: &[PathBuf], terms: &Terms, options: &Options) -> Result<Mined> {
        let start = Instant::now();
        let mined = framewright_pipeline::mine(corpus, terms, options)?;
        self.reading.report(&mined, start.elapsed().as_secs_f64());
        Ok(mined)
    }
}
