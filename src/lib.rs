//! Turns knowledge-base events into English sentences, with wording learnt from a corpus.
//!
//! Open a [`Model`] that `framewright build` wrote, take a [`Generator`] from it, and give that an
//! [`Event`]. It returns [`Candidate`]s, best first.
//!
//! ```
//! use framewright::{Event, Model, Scorer};
//!
//! let model = Model::open("fixtures/formats/v1.model")?;
//! let generator = model.generator(Scorer::default())?;
//! let event = Event::new("Phosphorylation").with("Cause", "ATM").with("Theme", "p53");
//! assert_eq!(generator.generate(&event, 1)?[0].text, "ATM phosphorylates p53.");
//! # Ok::<(), framewright::Error>(())
//! ```
//!
//! Every type here is `Send + Sync`, so one generator can serve many threads. With
//! `default-features = false` the crate has no mining code.

// Only `build` writes the model's sections, so without it their plain forms are never made.
#![cfg_attr(not(feature = "mining"), allow(dead_code))]

mod cli;
#[cfg(feature = "mining")]
mod discard;
mod english;
mod error;
mod evaluate;
mod generate;
mod input;
mod inspect;
mod kb;
mod lexicon;
mod model;
#[cfg(feature = "mining")]
mod ontology;
mod roles;
mod suggest;
mod table;

/// The command line, for the `framewright` binary alone.
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use error::{Error, InputError};
pub use generate::{
    Attestation, Candidate, CaseSource, Explanation, Factor, Generator, Link, Scorer, Similarity,
    Source,
};
pub use kb::{Arg, Event, Filler, InvalidEvent};
pub use model::Model;
