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
//! [`Model::into_generator`] gives a generator that owns its model. A `Builder` makes a model, or
//! loads a knowledge base as an [`EventGraph`].
//!
//! Every type here is `Send + Sync`, so one generator can serve many threads. With
//! `default-features = false` the crate has no `Builder` and no mining code.

#[cfg(feature = "mining")]
mod build;
mod cli;
mod english;
mod error;
mod evaluate;
mod event;
mod generate;
mod input;
mod inspect;
mod kb;
mod lexicon;
mod model;
mod syntax;

/// The command line, for the `framewright` binary alone.
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use error::Error;
pub use event::{
    Arg, Edge, EntityId, Event, EventGraph, Filler, Group, InvalidEvent, Modality, Relation, Sign,
    State, Tense,
};
pub use generate::{
    About, Attestation, Candidate, CaseSource, Explanation, Factor, Generator, Link,
    OwnedGenerator, Scorer, Similarity, Source,
};
pub use input::InputError;
pub use model::Model;
#[cfg(feature = "mining")]
pub use {
    build::{
        BuildError, Builder, CorpusReport, FileCounts, KbReport, Message, ParserCounts, Report,
    },
    framewright_pipeline::{Options, Parser},
};
