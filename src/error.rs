//! The library's errors. Each message gives the place, the cause and the remedy.

use std::io;
use std::path::Path;

use framewright_core::stop::Stopped;
use framewright_core::store::StoreError;

use crate::event::InvalidEvent;
use crate::input::InputError;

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
    /// The input holds no event that can be read.
    #[error("{0}")]
    NoEvents(String),
    /// A [`Stop`](framewright_core::stop::Stop) was requested.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Error {
    /// The file, with the kind of the error, if the system could not read or write it.
    pub fn io_failure(&self) -> Option<(&Path, io::ErrorKind)> {
        match self {
            Error::Store(error) => error.io_failure(),
            Error::Input(error) => error.io_failure(),
            _ => None,
        }
    }
}
