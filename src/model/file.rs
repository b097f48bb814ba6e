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
}
