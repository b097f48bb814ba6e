//! The library's errors. Each message gives the place, the cause and the remedy.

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
}
