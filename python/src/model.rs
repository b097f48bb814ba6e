//! An open model, and the generators that read it.

use std::path::PathBuf;
use std::sync::Arc;

use framewright::{Error, EventReader, Input, Reading, Scorer, Similarity, Tense};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::job::{self, Job};
use crate::results::{Candidates, Descriptions, Found, Results};

const TENSES: [(&str, Tense); 2] = [("present", Tense::Present), ("past", Tense::Past)];
const SIMILARITIES: [(&str, Similarity); 2] =
    [("depth", Similarity::Depth), ("distance", Similarity::Distance)];

/// A dict, as its name and its JSON, or else a path.
#[derive(FromPyObject)]
enum Source {
    Record(String, String),
    Path(PathBuf),
}

fn reading(sources: impl IntoIterator<Item = Source>, facts: bool, job: &Job) -> Reading {
    let mut reading = Reading::of(sources.into_iter().map(|source| match source {
        Source::Record(name, json) => Input::Text { name: format!("<{name}>"), text: json.into() },
        Source::Path(path) => Input::Path(path),
    }));
    (reading.facts, reading.stop) = (facts, job.stop.clone());
    reading
}

fn choose<T: Copy>(option: &str, given: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let chosen = choices.iter().find(|(name, _)| *name == given).map(|&(_, choice)| choice);
    chosen.ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|&(name, _)| name)).join(", ");
        PyValueError::new_err(format!("the {option} is {given:?}; give one of {names}"))
    })
}

/// An open model.
#[pyclass(frozen, module = "framewright._native")]
pub struct Model(Arc<framewright::Model>);

#[pymethods]
impl Model {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Model> {
        job::brief(py, || Ok(Model(framewright::Model::open(path)?.into())))
    }

    #[staticmethod]
    fn priors(py: Python<'_>) -> PyResult<Model> {
        job::brief(py, || Ok(Model(framewright::Model::priors()?.into())))
    }

    fn generator(
        &self,
        py: Python<'_>,
        scorer: &str,
        similarity: &str,
        tense: &str,
    ) -> PyResult<Generator> {
        let scorers = Scorer::ALL.iter().chain(&[Scorer::Cases]).map(|&own| (own.name(), own));
        let scorer = choose("scorer", scorer, &Vec::from_iter(scorers))?;
        let similarity = choose("similarity", similarity, &SIMILARITIES)?;
        let tense = choose("tense", tense, &TENSES)?;
        job::brief(py, || {
            let owned = OwnedParts::try_new(self.0.clone(), |model| {
                let generator = model.generator(scorer)?.with_similarity(similarity);
                let reader = EventReader::new(model, &generator)?;
                Ok::<_, Error>(Parts { generator: generator.with_tense(tense), reader })
            })?;
            Ok(Generator(owned.into()))
        })
    }

    /// Describes the events of the sources, or else the model's own.
    fn describe(
        &self,
        sources: Vec<Source>,
        tense: &str,
        cite: bool,
        facts: bool,
        keep_going: bool,
        listener: &Bound<'_, PyAny>,
    ) -> PyResult<Found> {
        let (model, tense) = (self.0.clone(), choose("tense", tense, &TENSES)?);
        job::long(listener, move |job| {
            let describer = model.describer()?.with_tense(tense).with_citations(cite);
            let mut results = Results::new(job, keep_going, Descriptions);
            describer.read_and_describe(&reading(sources, facts, job), &mut results)?;
            Ok(results.found)
        })
    }
}

struct Parts<'m> {
    generator: framewright::Generator<'m>,
    reader: EventReader<'m>,
}

self_cell::self_cell! {
    struct OwnedParts {
        owner: Arc<framewright::Model>,
        #[not_covariant]
        dependent: Parts,
    }
}

/// The most candidates for an event, and whether they are explained.
#[derive(Clone, Copy, FromPyObject)]
struct Wanted(usize, bool);

impl OwnedParts {
    fn word(
        &self,
        reading: &Reading,
        Wanted(n, explains): Wanted,
        keep_going: bool,
        job: &Job,
    ) -> Result<Found, Failure> {
        self.with_dependent(|_, Parts { generator, reader }| {
            let mut results = Results::new(job, keep_going, Candidates { generator, n, explains });
            reader.read(reading, &mut results)?;
            Ok(results.found)
        })
    }

    /// Each record is read by itself, so that the results line up with the records.
    fn word_each(
        &self,
        records: Vec<(String, String)>,
        wanted: Wanted,
        job: &Job,
    ) -> Result<Vec<String>, Failure> {
        let word = |(name, json): (String, String)| {
            let reading = reading([Source::Record(name.clone(), json)], false, job);
            match <[_; 1]>::try_from(self.word(&reading, wanted, false, job)?) {
                Ok([(candidates, _)]) => Ok(candidates),
                Err(found) => Err(Failure::Value(format!(
                    "{name}: it holds {} events, and not one; give it to generate_all",
                    found.len()
                ))),
            }
        };
        records.into_iter().map(word).collect()
    }
}

/// Words events with one scorer and one tense. Making it checks the model, so it is worth keeping.
#[pyclass(frozen, module = "framewright._native")]
pub struct Generator(Arc<OwnedParts>);

#[pymethods]
impl Generator {
    /// The candidates of each record, which must hold one event.
    fn each(
        &self,
        records: Vec<(String, String)>,
        wanted: Wanted,
        listener: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<String>> {
        let (parts, is_brief) = (self.0.clone(), records.len() <= 1);
        let work = move |job: &Job| parts.word_each(records, wanted, job);
        // Starting a thread takes as long as wording an event.
        if is_brief { job::brief_with_messages(listener, work) } else { job::long(listener, work) }
    }

    /// The candidates of each event of the sources, or else of the model's own.
    fn all(
        &self,
        sources: Vec<Source>,
        wanted: Wanted,
        facts: bool,
        keep_going: bool,
        listener: &Bound<'_, PyAny>,
    ) -> PyResult<Found> {
        let parts = self.0.clone();
        job::long(listener, move |job| {
            parts.word(&reading(sources, facts, job), wanted, keep_going, job)
        })
    }
}
