//! `build` and `mine`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail};
use clap::Args;
use framewright_core::store::{Kind, Writer};
use framewright_pipeline::counts::Cases;
use framewright_pipeline::{Counts, Dead, Mined, Options, State, Terms};

use super::corpus::{Mining, Reading};
use super::knowledge::Knowledge;
use super::report::Report;
use super::{Outcome, counted, warn};
use crate::Model;
use crate::discard::discard;
use crate::lexicon::Lexicon;
use crate::model::build::Inputs;
use crate::model::sections::Summary;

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
        let inputs = self.corpus.iter().flatten().chain(&self.counts);
        self.common.reporting(inputs, |report| self.build(report))
    }

    fn build(&self, report: &mut Report) -> Result<Outcome> {
        let (common, corpus) = (&self.common, self.corpus.as_deref().unwrap_or_default());
        let writer = common.writer(Kind::Model, [corpus, &self.counts])?;
        let (inputs, mut options) = common.prepare(report)?;
        let terms = self.terms(&inputs.lexicon)?;
        (options.list_documents, options.allow_empty) = (false, !self.counts.is_empty());
        report.lap("kb");
        // `--corpus` alone may be a list that came out empty, which must not give a model of priors.
        let has_corpus = !corpus.is_empty()
            || self.corpus.is_some() && self.counts.is_empty()
            || !common.mining.corpus_list.is_empty()
            || !options.definitions.is_empty();
        if !has_corpus && self.counts.is_empty() && options.cases.is_some() {
            bail!("cases come from a corpus; give --corpus or --counts with --cases");
        } else if options.cases.is_some()
            && inputs.wordnet.is_none()
            && !common.knowledge.no_wordnet
        {
            warn(
                "WordNet is not installed, so the cases can compare only equal words; install wordnet-base, or give --wordnet",
            );
        } else if !has_corpus && self.counts.is_empty() {
            warn("there is neither --corpus nor --counts, so the model holds only priors");
        }
        let mut mined =
            if has_corpus { common.mine(corpus, &terms, &options)? } else { Mined::default() };
        report.mined(&mined);
        if !self.counts.is_empty() {
            let told = mined.warnings.len();
            mined.add_files(&self.counts, &terms, &options)?;
            if mined.corrected > 0 {
                let shards = counted(mined.corrected, "shard");
                mined.warnings.push(format!(
                    "mined {shards} again, without documents that other shards supersede"
                ));
            }
            mined.warnings[told..].iter().for_each(warn);
            report.lap("counts");
            report.mined(&mined);
        }
        let sentences = mined.counts.totals.sentences;
        if has_corpus || !self.counts.is_empty() {
            self.check_size(sentences)?;
        }
        let (events, left_out) =
            (inputs.kb.events.len(), inputs.kb.left_out.len() + mined.left_out.len());
        common.drop_examples(&mut mined);
        inputs.write(&terms, &mined.counts, writer)?;
        options.state.iter().filter(|_| has_corpus).for_each(State::prune);
        report.lap("model");
        let (events, sentences) = (counted(events, "event"), counted(sentences, "sentence"));
        let cases = mined.counts.cases.as_ref();
        let cases = cases.map(|cases| format!(", {}", counted(cases.count(), "case")));
        discard((mined, terms));
        common.reading.tell(format!(
            "wrote {}: {events}, {sentences}{}",
            common.out.display(),
            cases.unwrap_or_default()
        ));
        Ok(Outcome::of(left_out))
    }

    /// A corpus that has lost over half of its sentences is more likely an unmounted disk than a choice.
    fn check_size(&self, sentences: u64) -> Result<()> {
        let old =
            Model::open(&self.common.out).ok().and_then(|model| model.store.load::<Summary>().ok());
        match old.map(|summary| summary.sentences).filter(|&old| sentences < old.div_ceil(2)) {
            Some(old) if !self.allow_shrink => bail!(
                "{}: the corpus has shrunk from {old} sentences to {sentences}, so the model is left as it was; \
                 check that all of the corpus is there, or pass --allow-shrink",
                self.common.out.display()
            ),
            _ => Ok(()),
        }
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
        self.common.reporting(self.corpus.iter(), |report| self.mine(report))
    }

    fn mine(&self, report: &mut Report) -> Result<Outcome> {
        let common = &self.common;
        let writer = common.writer(Kind::Counts, [&self.corpus])?;
        let (Inputs { kb, lexicon, .. }, mut options) = common.prepare(report)?;
        let terms = lexicon.terms();
        options.without = self.without.as_deref().map(Dead::read).transpose()?.flatten();
        options.allow_empty = self.allow_empty;
        report.lap("kb");
        let mut mined = common.mine(&self.corpus, &terms, &options)?;
        report.mined(&mined);
        let left_out = kb.left_out.len() + mined.left_out.len();
        common.drop_examples(&mut mined);
        mined.save(&terms, writer)?;
        discard((kb, lexicon, terms));
        options.state.iter().for_each(State::prune);
        report.lap("write");
        common.reading.tell(format!("wrote {}", common.out.display()));
        Ok(Outcome::of(left_out))
    }
}

impl Common {
    fn writer<const N: usize>(&self, kind: Kind, inputs: [&[PathBuf]; N]) -> Result<Writer> {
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
        self.check_state(inputs.into_iter().chain(&self.mining.corpus_list))?;
        Ok(Writer::new(&self.out, kind)?)
    }

    /// The state may be deleted at any time, so it must hold nothing of the user's.
    fn check_state<'p>(&self, mut inputs: impl Iterator<Item = &'p PathBuf>) -> Result<()> {
        let Some(state) = self.mining.state.as_ref().and_then(|state| fs::canonicalize(state).ok())
        else {
            return Ok(());
        };
        let is_inside = |input: &&PathBuf| {
            fs::canonicalize(input).is_ok_and(|input| input != state && input.starts_with(&state))
        };
        match inputs.find(is_inside) {
            Some(input) => bail!(
                "{}: this input lies in the state, which needs a folder of its own; name another with --state",
                input.display()
            ),
            None => Ok(()),
        }
    }

    /// Runs the command, and writes its report however it ends.
    fn reporting<'p>(
        &'p self,
        inputs: impl Iterator<Item = &'p PathBuf>,
        command: impl FnOnce(&mut Report) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let real =
            |path: &PathBuf| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
        let mut others =
            inputs.chain(self.knowledge.paths()).chain(&self.config).chain([&self.out]);
        if let Some(path) =
            self.report.as_ref().filter(|&report| others.any(|other| real(other) == real(report)))
        {
            bail!(
                "{}: --report would replace an input or the output; name another file",
                path.display()
            );
        }
        let mut report = Report::new();
        let outcome = command(&mut report);
        // The model may be in place by now, so this is no failure of the run.
        if let Some(Err(error)) = self.report.as_ref().map(|path| report.write(path, &outcome)) {
            warn(error);
        }
        outcome
    }

    /// Locks the state first, so that a second run is refused at once.
    fn prepare(&self, report: &mut Report) -> Result<(Inputs, Options)> {
        let mut options = self.mining.options(&self.reading)?;
        let inputs = self.knowledge.read(&self.reading)?;
        options.definitions = self.knowledge.definitions_of(&inputs.kb);
        report.set("events", inputs.kb.events.len().into());
        report.set("left_out_of_kb", inputs.kb.left_out.iter().map(ToString::to_string).collect());
        Ok((inputs, options))
    }

    fn mine(&self, corpus: &[PathBuf], terms: &Terms, options: &Options) -> Result<Mined> {
        let start = Instant::now();
        let mined = framewright_pipeline::mine(corpus, terms, options)?;
        self.reading.report(&mined, !terms.is_empty(), start.elapsed().as_secs_f64());
        Ok(mined)
    }

    fn drop_examples(&self, mined: &mut Mined) {
        if self.no_examples {
            mined.counts.examples.clear();
            mined.counts.cases.iter_mut().for_each(Cases::drop_text);
        }
    }
}
