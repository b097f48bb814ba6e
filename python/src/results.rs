//! Collects candidates and descriptions as JSON, and decides what a fault in the input does.

use framewright::{
    Description, DescriptionSink, Error, Event, EventSink, Generator, InputError, Message, Remarks,
};

use crate::failure::{Failure, without_line};
use crate::job::Job;

/// The JSON of each result, with an event's id or a description's Markdown.
pub type Found = Vec<(String, Option<String>)>;

/// The results of one call, which `wanted` describes.
pub struct Results<'j, W> {
    job: &'j Job,
    /// Whether what cannot be read is left out with a warning, instead of ending the call.
    keeps_going: bool,
    wanted: W,
    pub found: Found,
}

pub struct Candidates<'g, 'm> {
    pub generator: &'g Generator<'m>,
    pub n: usize,
    pub explains: bool,
}

pub struct Descriptions;

impl<'j, W> Results<'j, W> {
    pub fn new(job: &'j Job, keeps_going: bool, wanted: W) -> Self {
        Results { job, keeps_going, wanted, found: Vec::new() }
    }
}

impl<W> Remarks for Results<'_, W> {
    type Error = Failure;

    fn warning(&mut self, text: &str) -> Result<(), Failure> {
        self.job.say(Message::Warning(text.into()));
        Ok(())
    }

    fn left_out(&mut self, error: InputError) -> Result<(), Failure> {
        if self.keeps_going {
            self.warning(&without_line(format!("{error} (left out)")))
        } else {
            Err(Error::from(error).into())
        }
    }
}

impl EventSink for Results<'_, Candidates<'_, '_>> {
    fn event(&mut self, event: Event, _: usize) -> Result<(), Failure> {
        let Candidates { generator, n, explains } = self.wanted;
        let candidates =
            if explains { generator.explain(&event, n) } else { generator.generate(&event, n) }?;
        self.found.push((serde_json::to_string(&candidates)?, event.id));
        Ok(())
    }
}

impl DescriptionSink for Results<'_, Descriptions> {
    fn description(&mut self, description: Description, _: bool) -> Result<(), Failure> {
        self.found.push((serde_json::to_string(&description)?, Some(description.to_markdown())));
        Ok(())
    }
}
