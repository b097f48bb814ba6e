//! Chooses the words and the frame for an event.
//!
//! An event and its words make a `scene`. A scorer reads that and returns `plan`s, each of which
//! becomes a `tree` for [`crate::syntax`] to write. Scorers choose no word but the verb, and trees
//! hold no probabilities.

mod attest;
mod blend;
mod candidate;
pub mod cases;
mod complete;
mod draft;
mod event_words;
mod generator;
mod learnt;
mod marks;
mod owned;
pub mod paper;
pub mod pinned;
mod plan;
mod planner;
mod review;
mod scene;
mod scorer;
pub mod tree;
mod typos;
mod unpack;
mod wording;

pub use candidate::{
    About, Attestation, Candidate, CaseSource, Explanation, Factor, Link, Source, as_map,
};
pub use cases::{Similarity, require_cases};
pub use event_words::{LearntWord, is_faculty};
pub use generator::Generator;
pub use owned::OwnedGenerator;
pub use scorer::Scorer;
pub use typos::TypoWarnings;
