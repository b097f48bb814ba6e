//! `build`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use framewright::{Builder, Options};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::job;

/// The options of `framewright build`, under their own names.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct BuildOptions {
    kb: Vec<PathBuf>,
    corpus: Option<Vec<PathBuf>>,
    corpus_list: Vec<PathBuf>,
    counts: Vec<PathBuf>,
    lexicon: Vec<PathBuf>,
    roles: Vec<PathBuf>,
    overrides: Vec<PathBuf>,
    event_root: Vec<String>,
    facts: bool,
    definitions: bool,
    wordnet: Option<PathBuf>,
    no_wordnet: bool,
    state: Option<PathBuf>,
    exclude: Vec<String>,
    parser: Option<String>,
    parser_timeout: Option<f64>,
    threads: Option<i64>,
    strict: bool,
    keep_going: bool,
    keep_retracted: bool,
    max_broken: Option<f64>,
    cases: bool,
    max_cases: Option<i64>,
    no_examples: bool,
    allow_shrink: bool,
    progress: bool,
}

/// Writes a model, and returns the report as JSON.
#[pyfunction]
pub fn build(
    out: PathBuf,
    given: &Bound<'_, PyAny>,
    listener: &Bound<'_, PyAny>,
) -> PyResult<String> {
    let given: BuildOptions = given.extract().map_err(|error| of_option(error, given.py()))?;
    given.check()?;
    let mut options = given.of_mining()?;
    job::long(listener, move |job| {
        options.stop = job.stop.clone();
        let job = job.clone();
        let builder = given.into_builder().options(options);
        let (_, report) = builder.on_message(move |message| job.say(message.clone())).build(out)?;
        Ok(serde_json::to_string(&report)?)
    })
}

/// PyO3's error names the field of the struct, and keeps what was wrong with it as its cause.
fn of_option(error: PyErr, py: Python<'_>) -> PyErr {
    let message = error.value(py).to_string();
    match message.rsplit_once('.').zip(error.cause(py)) {
        Some(((_, option), cause)) => {
            PyTypeError::new_err(format!("{option}: {}", cause.value(py)))
        }
        None => error,
    }
}

fn require(holds: bool, message: &'static str) -> PyResult<()> {
    if holds { Ok(()) } else { Err(PyValueError::new_err(message)) }
}

fn count(name: &str, given: i64, most: u64) -> PyResult<NonZeroU64> {
    let count = u64::try_from(given).ok().filter(|&count| count <= most).and_then(NonZeroU64::new);
    count.ok_or_else(|| PyValueError::new_err(format!("{name} must be from 1 to {most}")))
}

/// The number of threads, which is that of the cores unless it is given.
pub fn threads(given: Option<i64>) -> PyResult<NonZeroUsize> {
    let Some(given) = given else { return Ok(Options::default().threads) };
    Ok(count("threads", given, Options::MAX_THREADS)?.try_into()?)
}

impl BuildOptions {
    fn check(&self) -> PyResult<()> {
        let has_kb = !self.kb.is_empty();
        require(has_kb || self.cases, "kb is empty; give the files of a knowledge base")?;
        require(has_kb || !self.definitions, "definitions come from a knowledge base; give kb")?;
        require(self.cases || self.max_cases.is_none(), "max_cases needs cases=True")?;
        require(!self.no_wordnet || self.wordnet.is_none(), "give wordnet or no_wordnet, not both")
    }

    fn of_mining(&self) -> PyResult<Options> {
        let mut options = Options::default();
        options.threads = threads(self.threads)?;
        options.exclude = self.exclude.clone();
        options.strict = self.strict;
        options.keep_going = self.keep_going;
        options.keep_retracted = self.keep_retracted;
        options.progress = self.progress;
        if let Some(name) = &self.parser {
            let parser = name.parse().map_err(|error| PyValueError::new_err(format!("{error}")))?;
            options.parser = Some(parser);
        }
        if let Some(seconds) = self.parser_timeout {
            let is_valid = (1.0..=f64::from(u32::MAX)).contains(&seconds);
            require(is_valid, "parser_timeout must be a number of seconds, and at least 1")?;
            options.parser_timeout = Duration::from_secs_f64(seconds);
        }
        if let Some(percent) = self.max_broken {
            require((0.0..=100.0).contains(&percent), "max_broken must be from 0 to 100")?;
            options.max_broken = percent;
        }
        options.cases = match self.max_cases {
            Some(most) => Some(count("max_cases", most, Options::MAX_CASES)?),
            None => NonZeroU64::new(Options::DEFAULT_CASES).filter(|_| self.cases),
        };
        Ok(options)
    }

    fn into_builder(self) -> Builder {
        let mut builder = Builder::new()
            .kb(self.kb)
            .corpus_lists(self.corpus_list)
            .counts(self.counts)
            .lexicon(self.lexicon)
            .roles(self.roles)
            .overrides(self.overrides)
            .event_roots(self.event_root);
        if let Some(corpus) = self.corpus {
            builder = builder.corpus(corpus);
        }
        if let Some(folder) = self.wordnet {
            builder = builder.wordnet(folder);
        }
        if let Some(folder) = self.state {
            builder = builder.state(folder);
        }
        let flags = [
            (self.facts, Builder::facts as fn(Builder) -> Builder),
            (self.definitions, Builder::definitions),
            (self.no_wordnet, Builder::no_wordnet),
            (self.no_examples, Builder::no_examples),
            (self.allow_shrink, Builder::allow_shrink),
        ];
        let given = flags.into_iter().filter(|(is_given, _)| *is_given);
        given.fold(builder, |builder, (_, set)| set(builder))
    }
}
