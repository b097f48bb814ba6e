//! A generator that owns its model.

use super::{Candidate, Generator, Scorer, Similarity};
use crate::error::Error;
use crate::event::{Event, Tense};
use crate::model::Model;

self_cell::self_cell! {
    struct ModelAndGenerator {
        owner: Model,
        #[not_covariant]
        dependent: Generator,
    }
}

/// A [`Generator`] together with its [`Model`]. It borrows nothing, so it can be a field of a
/// struct, or be moved to another thread.
pub struct OwnedGenerator(ModelAndGenerator);

impl Model {
    /// The same as [`Model::generator`], for a generator that keeps the model.
    pub fn into_generator(self, scorer: Scorer) -> Result<OwnedGenerator, Error> {
        ModelAndGenerator::try_new(self, |model| model.generator(scorer)).map(OwnedGenerator)
    }
}

impl OwnedGenerator {
    /// The model that it reads.
    pub fn model(&self) -> &Model {
        self.0.borrow_owner()
    }

    /// See [`Generator::with_similarity`].
    #[must_use]
    pub fn with_similarity(mut self, similarity: Similarity) -> OwnedGenerator {
        self.0.with_dependent_mut(|_, generator| generator.set_similarity(similarity));
        self
    }

    /// See [`Generator::with_tense`].
    #[must_use]
    pub fn with_tense(mut self, tense: Tense) -> OwnedGenerator {
        self.0.with_dependent_mut(|_, generator| generator.wording.tense = tense);
        self
    }

    /// See [`Generator::generate`].
    pub fn generate(&self, event: &Event, n: usize) -> Result<Vec<Candidate>, Error> {
        self.0.with_dependent(|_, generator| generator.generate(event, n))
    }

    /// See [`Generator::explain`].
    pub fn explain(&self, event: &Event, n: usize) -> Result<Vec<Candidate>, Error> {
        self.0.with_dependent(|_, generator| generator.explain(event, n))
    }
}
