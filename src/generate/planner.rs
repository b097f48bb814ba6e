//! What a scorer must be able to do.

use super::plan::Plan;
use super::scene::Scene;

/// A scorer. It changes nothing, and never sees a sentence.
pub trait Planner {
    /// At least the `n` best plans of a scene, if it has so many. With `explain`, each has the
    /// factors of its score.
    fn plans(&self, scene: &Scene, n: usize, explain: bool) -> Vec<Plan>;
}
