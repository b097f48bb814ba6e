//! The model: one file whose sections are used as they are stored, without being decoded.

#[cfg(feature = "mining")]
pub mod build;
pub mod cases;
#[cfg(feature = "mining")]
mod ontology;
pub mod sections;

use std::path::Path;

use framewright_core::store::{Kind, Store};

use crate::generate::{Generator, Scorer};
use crate::{Error, Event};

/// An open model. It stays valid when its file is replaced by a new build.
pub struct Model {
    pub(crate) store: Store,
}

impl Model {
    /// Opens a model file. Its sections are read and checked when they are first needed.
    pub fn open(path: impl AsRef<Path>) -> Result<Model, Error> {
        Ok(Model { store: Store::open(path.as_ref(), Kind::Model)? })
    }

    /// Checks the sections that a scorer needs, and returns a generator that reads them. Keep it
    /// for as many events as there are.
    pub fn generator(&self, scorer: Scorer) -> Result<Generator<'_>, Error> {
        Generator::new(&self.store, scorer)
    }

    /// The events of the knowledge base that the model was built from.
    pub fn events(&self) -> Result<impl Iterator<Item = Result<Event, Error>>, Error> {
        let events = self.store.section::<sections::Events>()?.0.iter();
        Ok(events.map(|json| {
            serde_json::from_str(json).map_err(|_| self.store.malformed("events").into())
        }))
    }
}
