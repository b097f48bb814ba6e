//! Takes an event through its scene, its plans and their trees to its candidates.

use super::attest::Quoter;
use super::blend::Blend;
use super::cases::CaseBase;
use super::complete::complete;
use super::learnt::LearntWords;
use super::paper::{Distributions, Ling, M1, M2, M2Ling};
use super::pinned::{EventPin, Pins, Scope};
use super::plan::Plan;
use super::planner::Planner;
use super::scene::Scene;
use super::wording::Wording;
use super::{Candidate, Explanation, Factor, Scorer, Similarity, Source, pinned, tree};
use crate::error::Error;
use crate::event::{Event, Tense, Typing};
use crate::model::Model;
use crate::model::sections::{ArchivedLabels, Labels, Paper};

/// Words events with one scorer. It may be shared among threads.
pub struct Generator<'m> {
    scorer: Scorer,
    planner: AnyPlanner<'m>,
    pub(super) wording: Wording<'m>,
    /// Whatever the scorer, this plans nested events.
    pub(super) blend: Blend<'m>,
    pub(super) labels: Option<&'m ArchivedLabels>,
    pins: Pins<'m>,
    /// The generator with the default settings, if the model has rows to compare with its sentences.
    default: Option<Box<Generator<'m>>>,
    learnt: LearntWords<'m>,
    quoter: Quoter<'m>,
}

/// It is no `Box<dyn Planner>`, since a generator would then borrow its model until it is dropped.
enum AnyPlanner<'m> {
    Blend(Blend<'m>),
    M1(M1<'m>),
    M2(M2<'m>),
    M2Ling(M2Ling<'m>),
    Ling,
    Cases(CaseBase<'m>),
}

impl AnyPlanner<'_> {
    fn get(&self) -> &dyn Planner {
        match self {
            AnyPlanner::Blend(planner) => planner,
            AnyPlanner::M1(planner) => planner,
            AnyPlanner::M2(planner) => planner,
            AnyPlanner::M2Ling(planner) => planner,
            AnyPlanner::Ling => &Ling,
            AnyPlanner::Cases(planner) => planner,
        }
    }
}

impl Model {
    /// Checks the sections that a scorer needs, and returns a generator that reads them. Keep it
    /// for as many events as there are.
    pub fn generator(&self, scorer: Scorer) -> Result<Generator<'_>, Error> {
        let mut generator = self.bare_generator(scorer)?;
        if generator.pins.has_sheets() {
            generator.default = Some(Box::new(self.bare_generator(Scorer::Blend)?));
        }
        Ok(generator)
    }

    fn bare_generator(&self, scorer: Scorer) -> Result<Generator<'_>, Error> {
        let store = &self.store;
        let (blend, paper) = (Blend::new(store)?, || store.section::<Paper>().map(Distributions));
        Ok(Generator {
            scorer,
            planner: match scorer {
                Scorer::Blend => AnyPlanner::Blend(blend),
                Scorer::M1 => AnyPlanner::M1(M1(paper()?)),
                Scorer::M2 => AnyPlanner::M2(M2(paper()?)),
                Scorer::M2Ling => AnyPlanner::M2Ling(M2Ling(paper()?)),
                Scorer::Ling => AnyPlanner::Ling,
                Scorer::Cases => AnyPlanner::Cases(CaseBase::new(store, blend)?),
            },
            wording: Wording::new(store)?,
            blend,
            labels: store.optional_section::<Labels>()?,
            pins: Pins::new(store)?,
            default: None,
            learnt: LearntWords::new(store)?,
            quoter: Quoter::new(store),
        })
    }
}

impl<'m> Generator<'m> {
    /// This generator with another measure of similarity. Only [`Scorer::Cases`] has one.
    #[must_use]
    pub fn with_similarity(mut self, similarity: Similarity) -> Generator<'m> {
        self.set_similarity(similarity);
        self
    }

    pub(super) fn set_similarity(&mut self, similarity: Similarity) {
        if let AnyPlanner::Cases(cases) = &mut self.planner {
            cases.similarity = similarity;
        }
    }

    /// This generator with another tense for the events that have none of their own.
    #[must_use]
    pub fn with_tense(mut self, tense: Tense) -> Generator<'m> {
        self.wording.tense = tense;
        self
    }

    pub(crate) fn typing(&self) -> Typing {
        self.scorer.typing()
    }

    /// Up to `n` candidates, best first. The default scorer always has one.
    pub fn generate(&self, event: &Event, n: usize) -> Result<Vec<Candidate>, Error> {
        self.candidates(event, n, false)
    }

    /// The same, each with the factors of its score and the corpus sentence nearest to it.
    pub fn explain(&self, event: &Event, n: usize) -> Result<Vec<Candidate>, Error> {
        self.candidates(event, n, true)
    }

    fn candidates(&self, event: &Event, n: usize, explain: bool) -> Result<Vec<Candidate>, Error> {
        let mut candidates = self.unpinned(event, n, explain)?;
        if let Some(EventPin { text, .. }) = self.pin(event)? {
            let own = pinned::candidate(text, event, candidates.first(), explain);
            candidates.retain(|other| other.text != text);
            candidates.insert(0, own);
            candidates.truncate(n);
        }
        Ok(candidates)
    }

    pub(crate) fn pins(&self) -> Pins<'m> {
        self.pins
    }

    /// The curator's own sentence for an event.
    pub(crate) fn pin(&self, event: &Event) -> Result<Option<EventPin<'m>>, Error> {
        if let Some(pin) = self.pins.of_event(event) {
            return Ok(Some(pin));
        }
        // An event with no type has no default sentence to compare its rows with.
        let sheet = self.pins.sheet(event).filter(|_| event.check().is_ok());
        let Some(((id, sheet), default)) = sheet.zip(self.default.as_ref()) else {
            return Ok(None);
        };
        let generated = default.unpinned(event, sheet.depth.to_native() as usize, false)?;
        Ok(pinned::chosen(sheet, &generated).map(|text| EventPin { id, text, scope: Scope::Both }))
    }

    /// The candidates that an event has if no sentence is pinned to it.
    pub(crate) fn unpinned(
        &self,
        given: &Event,
        n: usize,
        explain: bool,
    ) -> Result<Vec<Candidate>, Error> {
        given.check_with(self.scorer.typing())?;
        // The papers' scorers need the roles that the KB has, and no others.
        let may_add = self.scorer == Scorer::Blend;
        let event = &*complete(given, self.labels, may_add);
        let unpacked = may_add.then(|| self.wording.unpack(event)).flatten();
        let scene = self.scene(unpacked.as_ref().unwrap_or(event));
        let mut candidates: Vec<Candidate> = Vec::new();
        for plan in self.planner.get().plans(&scene, n, explain) {
            let mut candidate = tree::candidate(&scene, &plan, given.args.len());
            if !matches!(self.scorer, Scorer::Blend | Scorer::Cases) {
                candidate.review.push(format!(
                    "the scorer {} does not guard the meaning of roles",
                    self.scorer.name()
                ));
            }
            // Different cases may give one sentence, and the best of them comes first.
            if plan.cases.is_some() && candidates.iter().any(|own| own.text == candidate.text) {
                continue;
            } else if explain {
                candidate.explain = Some(self.explanation(&scene, plan, &candidate.frame)?);
            }
            candidates.push(candidate);
        }
        candidates.sort_by(|a, b| {
            b.score.total_cmp(&a.score).then_with(|| (&a.frame, &a.text).cmp(&(&b.frame, &b.text)))
        });
        candidates.truncate(n);
        Ok(candidates)
    }

    pub(super) fn scene<'e>(&'e self, event: &'e Event) -> Scene<'e> {
        let mut scene = self.wording.scene(event, &|nested: &Scene| self.blend.noun_phrase(nested));
        if matches!(self.scorer, Scorer::Blend | Scorer::Cases) {
            self.learnt.apply(&mut scene);
        }
        match &self.planner {
            AnyPlanner::Cases(cases) => cases.with_own_words(scene, &self.wording),
            _ => scene,
        }
    }

    fn explanation(&self, scene: &Scene, plan: Plan, frame: &str) -> Result<Explanation, Error> {
        if let (AnyPlanner::Cases(cases), Some(_)) = (&self.planner, &plan.cases) {
            return Ok(cases.explanation(scene, plan, frame)?);
        }
        let example = self.quoter.attest(scene, &plan)?;
        let learnt = scene
            .words
            .learnt
            .iter()
            .map(|own| Factor::new(own.evidence.clone(), 0.0, Source::Corpus));
        Ok(Explanation {
            factors: learnt.chain(plan.factors).collect(),
            example,
            cases: Vec::new(),
        })
    }
}
