//! The error for a file of the user's.

use std::fmt::Display;
use std::io;
use std::path::Path;

/// A fault in a file that the user gave, with its place.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct InputError {
    place: String,
    cause: String,
    io_kind: Option<io::ErrorKind>,
}

impl InputError {
    /// The file, with the kind of the error, if the system could not read it.
    pub fn io_failure(&self) -> Option<(&Path, io::ErrorKind)> {
        Some((Path::new(&self.place), self.io_kind?))
    }

    pub(crate) fn new(file: impl Display, cause: impl Display) -> InputError {
        InputError { place: file.to_string(), cause: cause.to_string(), io_kind: None }
    }

    pub(crate) fn at(file: impl Display, line: u64, cause: impl Display) -> InputError {
        InputError::new(format_args!("{file}:{line}"), cause)
    }

    pub(crate) fn unreadable(file: impl Display, cause: impl Display) -> InputError {
        InputError::new(file, format_args!("cannot read it: {cause}"))
    }

    /// The same for a file that the system failed to open or read.
    pub(crate) fn of_system(file: impl Display, error: &io::Error) -> InputError {
        let io_kind = error.raw_os_error().map(|_| error.kind());
        InputError { io_kind, ..InputError::unreadable(file, error) }
    }
}
