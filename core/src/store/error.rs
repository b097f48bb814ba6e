//! What can go wrong with a stored file. Each message gives the file, the cause and the remedy.

use std::io;
use std::path::{Path, PathBuf};

use super::format::{Kind, VERSION};

/// A stored file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct StoreError {
    pub(super) path: PathBuf,
    pub(super) problem: Problem,
}

impl StoreError {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file, with the kind of the error, if the system could not read or write it.
    pub fn io_failure(&self) -> Option<(&Path, io::ErrorKind)> {
        match &self.problem {
            Problem::Read(_, error) | Problem::Write(error) => Some((&self.path, error.kind())),
            _ => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Problem {
    #[error("cannot read the {}: {}", .0.noun(), .1)]
    Read(Kind, io::Error),
    #[error("cannot write here: {0}")]
    Write(io::Error),
    #[error(
        "its section `{0}` would be larger than 2 GiB, which is the limit; split the knowledge base or the largest corpus file"
    )]
    TooLarge(&'static str),
    #[error("this is not a Framewright {}; make one with `{}`", .0.noun(), .0.command())]
    Foreign(Kind),
    #[error(
        "this is a counts file, not a model; make a model of it with `framewright build --counts`"
    )]
    CountsAsModel,
    #[error("this is a model, not a counts file; make counts with `framewright mine`")]
    ModelAsCounts,
    #[error("the {} has format version {}, and this release reads {VERSION}; upgrade Framewright", .0.noun(), .1)]
    Version(Kind, u32),
    #[error("the {} is damaged or cut off ({}); copy it again, or remake it with `{}`", .0.noun(), .1, .0.command())]
    Damaged(Kind, String),
}
