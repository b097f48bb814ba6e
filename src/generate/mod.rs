//! Words events. A scorer returns plans, and one realiser turns any plan into text. Scorers hold no
//! English, and the realiser holds no probabilities.

mod attest;
pub mod blend;
mod candidate;
pub mod cases;
mod complete;
mod event_words;
pub mod noun_phrase;
pub mod paper;
mod pinned;
mod plan;
mod realise;
mod scene;
pub mod slips;
mod unpack;

pub use candidate::{
    Attestation, Candidate, CaseSource, Explanation, Factor, Link, Source, as_map,
};
pub use cases::Similarity;

use std::sync::OnceLock;

use framewright_core::store::{Section, Store, StoreError};
use rkyv::api::high::HighValidator;
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor::Failure;

use crate::kb::Typing;
use crate::model::sections::{
    ArchivedExamples, ArchivedLabels, ArchivedPinned, Examples, Labels, Paper, Pinned,
};
use crate::{Error, Event};
use blend::Blend;
use cases::CaseBase;
use complete::complete;
use paper::Distributions;
use scene::{Scene, Wording};

/// A way to choose the frame and link roles to its slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scorer {
    /// Role priors and corpus evidence together. It words every event.
    #[default]
    Blend,
    /// The paper's M1: the frame by P(f|e) and P(f|r), then the mapping by P(d|r).
    M1,
    /// The paper's M2: frame and mapping together.
    M2,
    /// M2, or the paper's BL-LING mapping where M2's score is low.
    M2Ling,
    /// The paper's BL-LING mapping.
    Ling,
    /// Retrieval of the most similar cases, which also chooses the verb of an event that has no type.
    /// The model must have been built with `--cases`.
    Cases,
}

impl Scorer {
    /// The scorers that every model has, the paper's first. [`Scorer::Cases`] is not among them.
    pub const ALL: &[Scorer] =
        &[Scorer::Ling, Scorer::M1, Scorer::M2, Scorer::M2Ling, Scorer::Blend];

    /// The name that `--scorer` takes.
    pub fn name(self) -> &'static str {
        match self {
            Scorer::Blend => "blend",
            Scorer::M1 => "m1",
            Scorer::M2 => "m2",
            Scorer::M2Ling => "m2-ling",
            Scorer::Ling => "ling",
            Scorer::Cases => "cases",
        }
    }

    pub(crate) fn typing(self) -> Typing {
        if self == Scorer::Cases { Typing::Optional } else { Typing::Required }
    }
}

/// Words events with one scorer. It may be shared among threads.
pub struct Generator<'m> {
    store: &'m Store,
    scorer: Scorer,
    wording: Wording<'m>,
    /// Whatever the scorer, this plans nested events.
    blend: Blend<'m>,
    paper: Option<Distributions<'m>>,
    cases: Option<CaseBase<'m>>,
    labels: Option<&'m ArchivedLabels>,
    pinned: Option<&'m ArchivedPinned>,
    examples: OnceLock<&'m ArchivedExamples>,
}

impl<'m> Generator<'m> {
    pub(crate) fn new(store: &'m Store, scorer: Scorer) -> Result<Generator<'m>, Error> {
        let reads_counts = matches!(scorer, Scorer::M1 | Scorer::M2 | Scorer::M2Ling);
        let paper = reads_counts.then(|| store.section::<Paper>()).transpose()?.map(Distributions);
        let blend = Blend::new(store)?;
        Ok(Generator {
            store,
            scorer,
            wording: Wording::new(store)?,
            blend,
            paper,
            cases: (scorer == Scorer::Cases).then(|| CaseBase::new(store, blend)).transpose()?,
            labels: store.optional_section::<Labels>()?,
            pinned: store.optional_section::<Pinned>()?,
            examples: OnceLock::new(),
        })
    }

    /// This generator with another measure of similarity. Only [`Scorer::Cases`] has one.
    #[must_use]
    pub fn with_similarity(mut self, similarity: Similarity) -> Generator<'m> {
        self.cases.iter_mut().for_each(|cases| cases.similarity = similarity);
        self
    }

    /// Up to `n` candidates, best first. The default scorer always has one.
    pub fn generate(&self, event: &Event, n: usize) -> Result<Vec<Candidate>, Error> {
        self.candidates(event, n, false)
    }

    /// The same, each with the factors of its score and a corpus sentence that attests its frame.
    pub fn explain(&self, event: &Event, n: usize) -> Result<Vec<Candidate>, Error> {
        self.candidates(event, n, true)
    }

    fn candidates(&self, given: &Event, n: usize, explain: bool) -> Result<Vec<Candidate>, Error> {
        given.check_with(self.scorer.typing())?;
        // The papers' scorers need the roles that the KB has, and no others.
        let may_add = self.scorer == Scorer::Blend;
        let event = &*complete(given, self.labels, may_add);
        let unpacked = may_add.then(|| self.wording.unpack(event)).flatten();
        let event = unpacked.as_ref().unwrap_or(event);
        let mut candidates = match &self.cases {
            Some(cases) => cases.candidates(&self.wording, event, n, explain)?,
            None => self.of_frames(event, given.args.len(), n, explain)?,
        };
        candidates.sort_by(|a, b| {
            b.score.total_cmp(&a.score).then_with(|| (&a.frame, &a.text).cmp(&(&b.frame, &b.text)))
        });
        if let Some(text) = pinned::find(self.pinned, given) {
            candidates.insert(0, pinned::candidate(text, candidates.first(), explain));
        }
        candidates.truncate(n);
        Ok(candidates)
    }

    /// The candidates of a scorer of frames. Only the first `given` arguments are the caller's.
    fn of_frames(
        &self,
        event: &Event,
        given: usize,
        n: usize,
        explain: bool,
    ) -> Result<Vec<Candidate>, Error> {
        let examples =
            explain.then(|| cached::<Examples>(&self.examples, self.store)).transpose()?;
        let scene = self.wording.scene(event, &|nested: &Scene| self.blend.noun_phrase(nested));
        let plans = match (self.scorer, &self.paper) {
            (Scorer::M1, Some(paper)) => paper.m1(event, n, explain),
            (Scorer::M2, Some(paper)) => paper.m2(event, n, explain),
            (Scorer::M2Ling, Some(paper)) => paper.m2_ling(event, n, explain),
            (Scorer::Ling, _) => Vec::from_iter(paper::ling(event, explain)),
            _ => self.blend.sentences(&scene, n, explain),
        };
        let realise = |plan: plan::Plan| {
            let candidate = realise::sentence(&scene, &plan, given);
            let example = examples.map(|examples| attest::attest(examples, &scene, &plan));
            let explain = example.map(|example| Explanation {
                factors: plan.factors,
                example,
                cases: Vec::new(),
            });
            Candidate { explain, ..candidate }
        };
        Ok(plans.into_iter().map(realise).collect())
    }
}

/// A section that is checked when it is first needed, and only then.
fn cached<'m, T>(
    cell: &OnceLock<&'m T::Archived>,
    store: &'m Store,
) -> Result<&'m T::Archived, StoreError>
where
    T: Section,
    T::Archived: for<'a> CheckBytes<HighValidator<'a, Failure>>,
{
    let section = cell.get().copied().map_or_else(|| store.section::<T>(), Ok)?;
    Ok(cell.get_or_init(|| section))
}
