//! Knowledge bases: [`Event`]s, and the formats that they are read from.

mod event;
mod fields;
mod format;
pub mod ids;
mod json;
mod kbgen;
mod lisp;
#[cfg(feature = "mining")]
mod load;
#[cfg(feature = "mining")]
pub mod overrides;
mod reader;
mod rows;
#[cfg(test)]
mod tests;
mod words;

pub use event::{Arg, Event, Filler, InvalidEvent, Typing};
#[cfg(feature = "mining")]
pub use load::Kb;
pub use reader::{Item, Reader};
#[cfg(feature = "mining")]
pub use words::Mention;
pub use words::{ArgWords, TypeWords};
