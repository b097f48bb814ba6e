//! The error for a file of the user's.

use std::fmt::Display;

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
