//! What can go wrong in reading a text.

use std::io;

/// Why a file was not read to its end.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    /// From the input or the sink, unchanged.
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {line}: {cause}")]
    Malformed { line: u64, cause: String },
}
