//! Turns sentences into CoNLL-U.
//!
//! A [`Backend`] is the built-in parser, or a [`Pool`] of outside ones. Each calling thread takes a
//! [`Worker`](backend::Worker) from it. Every parse spells its sentence and is sound for [`crate::conllu::Reader`].

mod answers;
mod backend;
mod builtin;
mod cache;
mod choice;
mod claims;
mod command;
mod error;
mod exchange;
mod pool;
mod process;
mod program;
mod recovery;
mod spacy;
#[cfg(all(test, unix))]
mod tests;

pub use backend::Backend;
pub use builtin::Builtin;
pub use choice::Parser;
pub use error::{ParserError, Skipped};
pub use pool::Pool;
pub use program::Program;
