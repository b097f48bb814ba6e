//! Reads the events that a model is asked to word or describe, and tells what cannot be read.
//!
//! The command line and the Python package both come through here, so they give the same results.

mod descriptions;
mod events;
mod sink;

pub use events::{EventReader, Reading, ReadingReport};
pub use sink::{DescriptionSink, EventSink, Remarks};
