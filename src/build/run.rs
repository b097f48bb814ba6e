//! The steps of a build, and of the jobs that are parts of one.

use std::path::Path;
use std::time::Instant;

use framewright_core::store::{Kind, Writer};
use framewright_pipeline::{Counts, Mined, Options, Sentences, State, SupersededDocuments, Terms};

use super::builder::Builder;
use super::discard::discard;
use super::error::{BuildError, Cause};
use super::log::Log;
use super::report::Report;
use super::sections::Inputs;
use super::{overrides, paths, summary};
use crate::english::counted;
use crate::event::EventGraph;
use crate::input::InputError;
use crate::model::Model;
use crate::model::sections::Summary;

impl Builder {
    /// Writes the model to `out`, which is replaced atomically, and opens it.
    pub fn build(&self, out: impl AsRef<Path>) -> Result<(Model, Report), BuildError> {
        self.logged(|log| {
            self.write_model(out.as_ref(), log)?;
            let model = Model::open(&out)?;
            if !self.knowledge.overrides.is_empty() {
                overrides::check(&model, log)?;
            }
            Ok(model)
        })
    }

    /// Writes the counts of the corpus to `out`, for [`Builder::counts`] in a later build.
    pub fn mine(&self, out: impl AsRef<Path>) -> Result<Report, BuildError> {
        self.logged(|log| self.write_counts(out.as_ref(), log)).map(|((), report)| report)
    }

    /// Reads the events of the knowledge base, and nothing else.
    pub fn load_kb(&self) -> Result<(EventGraph, Report), BuildError> {
        self.logged(|log| Ok(self.knowledge.read_kb(&self.options, log)?.graph))
    }

    /// The sentences of the corpus. With a knowledge base, only those that a build would parse.
    pub(crate) fn sentences(&self) -> Result<(Sentences, Report), BuildError> {
        self.logged(|log| {
            let (mut options, mut terms) = (self.options.clone(), None);
            if !self.knowledge.kb.is_empty() {
                let Inputs { kb, lexicon, .. } = self.knowledge.read(&mut options, log)?;
                terms = Some(lexicon.terms(&kb));
            } else if self.knowledge.paths().next().is_some() {
                return Err(Cause::Settings(
                    "the words of a lexicon belong to the events of a KB; give --kb too",
                ));
            }
            let corpus = self.corpus.as_deref().unwrap_or_default();
            Ok(framewright_pipeline::sentences(corpus, terms.as_ref(), &options)?)
        })
    }

    fn logged<T>(
        &self,
        job: impl FnOnce(&mut Log) -> Result<T, Cause>,
    ) -> Result<(T, Report), BuildError> {
        let mut log = Log::new(self.listener.as_deref());
        match job(&mut log) {
            Ok(result) => Ok((result, log.finish())),
            Err(cause) => Err(BuildError { cause, report: Box::new(log.finish()) }),
        }
    }

    fn write_model(&self, out: &Path, log: &mut Log) -> Result<(), Cause> {
        let (writer, inputs, mut options) = self.prepare(out, Kind::Model, log)?;
        let terms = self.terms(&inputs, log)?;
        options.stop.check()?;
        let has_counts = !self.counts.is_empty();
        (options.list_documents, options.allow_empty) = (false, has_counts);
        log.lap("kb");
        let has_corpus = self.corpus.as_ref().is_some_and(|paths| !paths.is_empty() || !has_counts)
            || !self.corpus_lists.is_empty()
            || !options.more_files.is_empty()
            || !options.definitions.is_empty();
        let (has_evidence, keeps_cases) = (has_corpus || has_counts, options.cases.is_some());
        if keeps_cases && !has_evidence {
            return Err(Cause::Settings(
                "cases come from a corpus; give --corpus or --counts with --cases",
            ));
        } else if keeps_cases && inputs.wordnet.is_none() && !self.knowledge.no_wordnet {
            log.warn(
                "WordNet is not installed, so the cases can compare only equal words; install wordnet-base, or give --wordnet",
            );
        } else if !has_evidence {
            log.warn("there is neither --corpus nor --counts, so the model holds only priors");
        }
        let mut mined =
            if has_corpus { self.mine_corpus(&terms, &options, log)? } else { Mined::default() };
        log.mined(&mined);
        if has_counts {
            self.add_counts(&mut mined, &terms, &options, log)?;
        }
        let sentences = mined.counts.totals.sentences;
        if has_evidence && !self.allow_shrink {
            check_size(out, sentences)?;
        }
        let events = counted(inputs.kb.graph.events().len(), "event");
        self.drop_examples(&mut mined);
        inputs.write(&terms, &mined.counts, writer, &options.stop)?;
        if let Some(state) = options.state.as_ref().filter(|_| has_corpus) {
            state.prune();
        }
        log.lap("model");
        let cases = mined.counts.cases.as_ref();
        let cases = cases.map(|cases| format!(", {}", counted(cases.count(), "case")));
        discard((mined, terms));
        let (sentences, cases) = (counted(sentences, "sentence"), cases.unwrap_or_default());
        log.sum_up(format_args!("wrote {}: {events}, {sentences}{cases}", out.display()));
        Ok(())
    }

    fn write_counts(&self, out: &Path, log: &mut Log) -> Result<(), Cause> {
        let (writer, Inputs { kb, lexicon, .. }, options) = self.prepare(out, Kind::Counts, log)?;
        let terms = lexicon.terms(&kb);
        log.lap("kb");
        let mut mined = self.mine_corpus(&terms, &options, log)?;
        log.mined(&mined);
        self.drop_examples(&mut mined);
        options.stop.check()?;
        mined.save(&terms, writer)?;
        discard((kb, lexicon, terms));
        if let Some(state) = &options.state {
            state.prune();
        }
        log.lap("write");
        log.sum_up(format_args!("wrote {}", out.display()));
        Ok(())
    }

    /// The state is locked before anything is read, so that a second run is refused at once.
    fn prepare(
        &self,
        out: &Path,
        kind: Kind,
        log: &mut Log,
    ) -> Result<(Writer, Inputs, Options), Cause> {
        paths::check(self, out)?;
        let writer = Writer::new(out, kind)?;
        let mut options = self.options.clone();
        if let Some(folder) = &self.state {
            options.state = Some(State::open(folder)?);
        }
        options.more_files.extend(paths::listed_files(&self.corpus_lists)?);
        let inputs = self.knowledge.read(&mut options, log)?;
        if let Some(file) = &self.without {
            options.without = SupersededDocuments::read(file)?;
        }
        Ok((writer, inputs, options))
    }

    /// The lexicon's terms, or else those for which an earlier release mined the counts.
    fn terms(&self, Inputs { kb, lexicon, .. }: &Inputs, log: &mut Log) -> Result<Terms, Cause> {
        let terms = lexicon.terms(kb);
        let earlier = self.counts.first().map(|path| Counts::earlier_terms(path)).transpose()?;
        let differs = |own: &Terms| own.fingerprint() != terms.fingerprint();
        match earlier.flatten().filter(|own| differs(own) && lexicon.is_covered_by(own)) {
            Some(earlier) => {
                log.sum_up(
                    "the counts are from an earlier release, so only its terms have evidence",
                );
                Ok(earlier)
            }
            None => Ok(terms),
        }
    }

    fn mine_corpus(&self, terms: &Terms, options: &Options, log: &mut Log) -> Result<Mined, Cause> {
        let (corpus, start) = (self.corpus.as_deref().unwrap_or_default(), Instant::now());
        let mined = framewright_pipeline::mine(corpus, terms, options)?;
        summary::tell(&mined, !terms.is_empty(), start.elapsed().as_secs_f64(), log);
        Ok(mined)
    }

    fn add_counts(
        &self,
        mined: &mut Mined,
        terms: &Terms,
        options: &Options,
        log: &mut Log,
    ) -> Result<(), Cause> {
        let told = mined.warnings.len();
        mined.add_files(&self.counts, terms, options)?;
        if mined.corrected > 0 {
            let shards = counted(mined.corrected, "shard");
            mined.warnings.push(format!(
                "mined {shards} again, without documents that other shards supersede"
            ));
        }
        mined.warnings[told..].iter().for_each(|warning| log.warn(warning));
        log.lap("counts");
        log.mined(mined);
        Ok(())
    }

    fn drop_examples(&self, mined: &mut Mined) {
        if self.no_examples {
            mined.counts.drop_sentences();
        }
    }
}

/// A corpus that has lost over half of its sentences is more likely an unmounted disk than a choice.
fn check_size(out: &Path, sentences: u64) -> Result<(), InputError> {
    let old = Model::open(out).ok().and_then(|model| model.store.load::<Summary>().ok());
    match old.map(|summary| summary.sentences).filter(|&old| sentences < old.div_ceil(2)) {
        Some(old) => Err(InputError::new(
            out.display(),
            format_args!(
                "the corpus has shrunk from {old} sentences to {sentences}, so the model is left as it was; \
                 check that all of the corpus is there, or pass --allow-shrink"
            ),
        )),
        None => Ok(()),
    }
}
