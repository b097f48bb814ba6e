//! The scorer `cases`: the case-based choice of templates of Francisco, Hervás and Gervás (2007).
//!
//! An event is read as a `query` of attributes. Each value activates the nodes of the net by their
//! `similarity` to it, and `retrieve` collects that in the cases. The best of them `choose` a wording,
//! which is `adapt`ed to the query as a plan. Before all that, the cases' `vocabulary` adds to the
//! words of the scene.

mod adapt;
mod base;
mod choose;
mod query;
pub mod retrieve;
pub mod similarity;
mod sources;
mod vocabulary;
mod weights;

pub use base::{CaseBase, require_cases};
pub use similarity::Similarity;

use super::plan::Plan;
use super::planner::Planner;
use super::scene::Scene;

impl Planner for CaseBase<'_> {
    /// An event of a KB that makes no clause, or whose words are learnt, is planned by `blend`.
    fn plans(&self, scene: &Scene, n: usize, explain: bool) -> Vec<Plan> {
        let has_clause = scene.words.learnt.is_none()
            && (scene.words.verb.is_some() || query::is_literal(scene.event));
        let choices = if has_clause { self.choices(scene, n) } else { Vec::new() };
        if choices.is_empty() && !scene.event.lacks_verb() {
            return self.blend.plans(scene, n, explain);
        }
        choices.iter().map(|choice| self.adapt(scene, choice)).collect()
    }
}
