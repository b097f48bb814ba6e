//! Words events. A scorer returns plans, and one realiser turns any plan into text. Scorers hold no
//! English, and the realiser holds no probabilities.

mod attest;
pub mod blend;
mod candidate;
mod complete;
mod event_words;
pub mod noun_phrase;
pub mod paper;
mod pinned;
mod plan;
mod realise;
mod scene;
mod unpack;

pub use candidate::{Attestation, Candidate, Explanation, Factor, Link, Source};

use std::sync::OnceLock;

use framewright_core::store::Store;

use crate::model::sections::{
    ArchivedExamples, ArchivedLabels, ArchivedPinned, Examples, Labels, Paper, Pinned,
};
use crate::{Error, Event};
use blend::Blend;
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
}

impl Scorer {
    /// Every scorer, the paper's first.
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
        }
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
    labels: Option<&'m ArchivedLabels>,
    pinned: Option<&'m ArchivedPinned>,
    examples: OnceLock<&'m ArchivedExamples>,
}

impl<'m> Generator<'m> {
    pub(crate) fn new(store: &'m Store, scorer: Scorer) -> Result<Generator<'m>, Error> {
        let reads_counts = matches!(scorer, Scorer::M1 | Scorer::M2 | Scorer::M2Ling);
        let paper = reads_counts.then(|| store.section::<Paper>()).transpose()?.map(Distributions);
        Ok(Generator {
            store,
            scorer,
            wording: Wording::new(store)?,
            blend: Blend::new(store)?,
            paper,
            labels: store.optional_section::<Labels>()?,
            pinned: store.optional_section::<Pinned>()?,
            examples: OnceLock::new(),
        })
    }

    /// Up to `n` candidates, best first. Only the paper's scorers may have none.
    pub fn generate(&self, event: &Event, n: usize) -> Result<Vec<Candidate>, Error> {
        self.candidates(event, n, None)
    }

    /// The same, each with the factors of its score and a corpus sentence that attests its frame.
    pub fn explain(&self, event: &Event, n: usize) -> Result<Vec<Candidate>, Error> {
        let examples = match self.examples.get() {
            Some(examples) => examples,
            None => self.store.section::<Examples>()?,
        };
        self.candidates(event, n, Some(self.examples.get_or_init(|| examples)))
    }

    fn candidates(
        &self,
        event: &Event,
        n: usize,
        examples: Option<&ArchivedExamples>,
    ) -> Result<Vec<Candidate>, Error> {
        event.check()?;
        let given = event;
        // The paper's scorers need the roles that the KB has, and no others.
        let may_add = self.scorer == Scorer::Blend;
        let event = &*complete(given, self.labels, may_add);
        let unpacked = may_add.then(|| self.wording.unpack(event)).flatten();
        let event = unpacked.as_ref().unwrap_or(event);
        let scene = self.wording.scene(event, &|nested: &Scene| self.blend.noun_phrase(nested));
        let explain = examples.is_some();
        let plans = match (self.scorer, &self.paper) {
            (Scorer::M1, Some(paper)) => paper.m1(event, n, explain),
            (Scorer::M2, Some(paper)) => paper.m2(event, n, explain),
            (Scorer::M2Ling, Some(paper)) => paper.m2_ling(event, n, explain),
            (Scorer::Ling, _) => Vec::from_iter(paper::ling(event, explain)),
            _ => self.blend.sentences(&scene, n, explain),
        };
        let realise = |plan: plan::Plan| {
            let candidate = realise::sentence(&scene, &plan, given.args.len());
            let example = examples.map(|examples| attest::attest(examples, &scene, &plan));
            Candidate {
                explain: example.map(|example| Explanation { factors: plan.factors, example }),
                ..candidate
            }
        };
        let mut candidates: Vec<Candidate> = plans.into_iter().map(realise).collect();
        candidates.sort_by(|a, b| {
            b.score.total_cmp(&a.score).then_with(|| (&a.frame, &a.text).cmp(&(&b.frame, &b.text)))
        });
        if let Some(text) = pinned::find(self.pinned, given) {
            candidates.insert(0, pinned::candidate(text, candidates.first(), explain));
        }
        candidates.truncate(n);
        Ok(candidates)
    }
}
