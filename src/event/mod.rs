//! What an event, a role and a graph of events are, apart from any file or wording.

mod features;
mod graph;
pub mod ids;
mod limits;
pub mod roles;
mod structure;
pub mod words;

pub use features::{Aspect, Modality, State, Tense};
pub use graph::{Edge, EntityId, EventGraph, Group};
pub use limits::{InvalidEvent, MAX_NESTING, MAX_PARTICIPANTS, MAX_REFERENCES, Typing};
pub use roles::{Relation, Sign};
pub use structure::{Arg, Event, Filler, OBJECT, SUBJECT};
pub use words::{ArgWords, TypeWords};
