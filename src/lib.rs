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
//! A [`Describer`] writes paragraphs for whole groups of events. An [`EventReader`] reads events in
//! any format of knowledge bases, from files or from memory.
//!
//! [`Model::into_generator`] gives a generator that owns its model. A `Builder` makes a model, or
//! loads a knowledge base as an [`EventGraph`].
//!
//! Every type here is `Send + Sync`, so one generator can serve many threads. With
//! `default-features = false` the crate has no `Builder` and no mining code.

#[cfg(feature = "mining")]
mod build;
mod cli;
mod document;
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
mod reading;
mod syntax;

/// The command line, for the `framewright` binary and the Python package alone.
#[doc(hidden)]
pub use cli::{main as run_command_line, run as run_arguments};
pub use document::{Describer, Description, Sentence};
pub use error::Error;
pub use event::{
    Arg, Edge, EntityId, Event, EventGraph, Filler, Group, InvalidEvent, Modality, Relation, Sign,
    State, Tense,
};
pub use framewright_core::stop::{Stop, Stopped};
pub use generate::{
    About, Attestation, Candidate, CaseSource, Explanation, Factor, Generator, Link,
    OwnedGenerator, Scorer, Similarity, Source,
};
pub use input::{Input, InputError};
pub use model::Model;
pub use reading::{DescriptionSink, EventReader, EventSink, Reading, ReadingReport, Remarks};
#[cfg(feature = "mining")]
pub use {
    build::{
        BuildError, Builder, CorpusReport, FileCounts, KbReport, Message, ParserCounts, Report,
    },
    framewright_pipeline::{Options, Parser},
};
