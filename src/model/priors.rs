//! The model that has learnt nothing.

use framewright_core::store::{Kind, Writer};

use super::Model;
use super::sections::{Events, Nouns, Paper, Parts, Roles, Usage, Verbs, Words};
use crate::error::Error;

impl Model {
    /// A model with no knowledge base and no corpus, which words events by the shipped role
    /// profiles and tables of English alone. It serves the default scorer.
    pub fn priors() -> Result<Model, Error> {
        let mut writer = Writer::without_check("the model of priors".as_ref(), Kind::Model);
        let (verbs, events, classes) = Default::default();
        writer.add_bounded(&Verbs { verbs, events, classes, all: Usage::default() })?;
        writer.add_bounded(&Events(Vec::new()))?;
        writer.add_bounded(&Words { events: Vec::new(), entities: Vec::new() })?;
        writer.add_bounded(&Nouns { terms: Vec::new(), heads: Vec::new() })?;
        writer.add_bounded(&Roles { user: Vec::new(), learnt: Vec::new() })?;
        writer.add_bounded(&Parts(Vec::new()))?;
        let (frames, slots, events, event_frames, roles, m2_threshold) = Default::default();
        writer.add_bounded(&Paper { frames, slots, events, event_frames, roles, m2_threshold })?;
        Ok(Model { store: writer.into_store()? })
    }
}
