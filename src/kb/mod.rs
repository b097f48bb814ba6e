//! Knowledge bases: [`Event`]s, and the formats that they are read from.

mod event;
mod jsonl;
mod kbgen;
mod lisp;
#[cfg(feature = "mining")]
mod load;
mod reader;

pub use event::{Arg, Event, Filler, InvalidEvent};
#[cfg(feature = "mining")]
pub use load::Kb;
pub use reader::{Item, Reader};
