//! An open model file.

use std::path::Path;

use framewright_core::store::{Kind, Store};

use super::sections;
use crate::error::Error;
use crate::event::{Event, EventGraph};

/// An open model. It stays valid when its file is replaced by a new build.
pub struct Model {
    pub(crate) store: Store,
}

impl Model {
    /// Opens a model file. Its sections are read and checked when they are first needed.
    pub fn open(path: impl AsRef<Path>) -> Result<Model, Error> {
        Ok(Model { store: Store::open(path.as_ref(), Kind::Model)? })
    }

    /// The events of the knowledge base that the model was built from.
    pub fn events(&self) -> Result<impl Iterator<Item = Result<Event, Error>>, Error> {
        let events = self.store.section::<sections::Events>()?.0.iter();
        Ok(events.map(|json| {
            serde_json::from_str(json).map_err(|_| self.store.malformed("events").into())
        }))
    }

    /// The same events as a graph.
    pub fn graph(&self) -> Result<EventGraph, Error> {
        Ok(EventGraph::new(self.events()?.collect::<Result<_, _>>()?))
    }

    /// The ids that its ontologies name, each with its label.
    pub(crate) fn labels(&self) -> Result<impl Iterator<Item = (&str, &str)>, Error> {
        let labels = self.store.optional_section::<sections::Labels>()?.into_iter();
        Ok(labels.flat_map(|all| all.0.iter()).map(|own| (own.0.as_str(), own.1.text.as_str())))
    }
}
