//! What a paragraph or a report builds on: the best tree of an event, and its learnt word.

use super::complete::complete;
use super::planner::Planner;
use super::tree::{self, Parts, Request};
use super::{Generator, LearntWord};
use crate::error::Error;
use crate::event::Event;

impl Generator<'_> {
    /// The word that the corpus chose for an event, if it chose one.
    pub(crate) fn learnt_word(&self, given: &Event) -> Option<LearntWord> {
        let event = &*complete(given, self.labels, true);
        let unpacked = self.wording.unpack(event);
        self.scene(unpacked.as_ref().unwrap_or(event)).words.learnt?.word
    }

    /// The tree of the default scorer's best plan.
    pub(crate) fn draft(&self, given: &Event, request: &Request) -> Result<Parts, Error> {
        given.check()?;
        let event = &*complete(given, self.labels, true);
        let unpacked = self.wording.unpack(event);
        let scene = self.scene(unpacked.as_ref().unwrap_or(event));
        let plans = self.blend.plans(&scene, 1, false);
        // Of plans that tie, `generate` takes the first by its frame.
        let best = plans.iter().min_by(|a, b| {
            b.score.total_cmp(&a.score).then_with(|| tree::frame(a).cmp(&tree::frame(b)))
        });
        Ok(tree::parts(
            &scene,
            best.expect("blend has a plan for every event"),
            given.args.len(),
            request,
        ))
    }
}
