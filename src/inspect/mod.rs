//! Describes a model: as a whole, by event type, role or concept, or as one page for a curator.
//!
//! A view is one JSON value, and its text is that value laid out for reading.

mod event;
mod frames;
pub mod html;
mod lexicon;
mod names;
pub mod pins;
mod role;
mod summary;
mod text;

pub use event::view as event;
pub use lexicon::table as lexicon_table;
pub use role::view as role;
pub use summary::{cases, summary};
pub use text::text;
