//! The library's errors. Each message gives the place, the cause and the remedy.

use std::fmt::Display;

use framewright_core::store::StoreError;

use crate::kb::InvalidEvent;

/// Anything that stops the library from doing its work.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A model is missing, damaged or of another kind, or cannot be written.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// A knowledge base, a lexicon or another file of the user's is at fault.
    #[error(transparent)]
    Input(#[from] InputError),
    /// An event is incomplete or beyond a limit.
    #[error(transparent)]
    Event(#[from] InvalidEvent),
}

/// A fault in a file that the user gave, with its place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct InputError {
    place: String,
    cause: String,
}

impl InputError {
    pub(crate) fn new(file: impl Display, cause: impl Display) -> InputError {
        InputError { place: file.to_string(), cause: cause.to_string() }
    }

    pub(crate) fn at(file: impl Display, line: u64, cause: impl Display) -> InputError {
        InputError::new(format_args!("{file}:{line}"), cause)
    }

    pub(crate) fn unreadable(file: impl Display, cause: impl Display) -> InputError {
        InputError::new(file, format_args!("cannot read it: {cause}"))
    }
}
