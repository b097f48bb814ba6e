//! What the miner and the generator both need: [`Slot`]s, [`Frame`]s and [`case`]s, the [`fold`]ing that
//! makes two spellings one term, the [`store`] that holds models and counts, how to [`decode`] a
//! user's file, and how to [`stop`] long work.
//!
//! It is a crate of its own so that the lightweight generator links none of the pipeline.

mod atomic;
pub mod case;
pub mod decode;
pub mod fold;
mod frame;
pub mod paths;
mod slot;
pub mod sort;
pub mod stop;
pub mod store;

pub use frame::{Frame, Head, SlotSet};
pub use slot::Slot;
