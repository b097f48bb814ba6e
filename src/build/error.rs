//! The error of a build.

use std::io;
use std::path::Path;

use framewright_core::stop::Stopped;
use framewright_core::store::StoreError;

use super::report::Report;
use crate::error::Error;
use crate::input::InputError;

/// Why a build failed. Its message gives the place, the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct BuildError {
    pub(super) cause: Cause,
    pub(super) report: Box<Report>,
}

impl BuildError {
    /// What the build had done when it failed.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The file or folder, with the kind of the error, if the system could not read or write it.
    pub fn io_failure(&self) -> Option<(&Path, io::ErrorKind)> {
        match &self.cause {
            Cause::Library(error) => error.io_failure(),
            Cause::Mining(error) => error.io_failure(),
            Cause::Settings(_) => None,
        }
    }

    /// The pipeline's error, if it was mining that failed.
    pub fn mining_error(&self) -> Option<&framewright_pipeline::Error> {
        if let Cause::Mining(error) = &self.cause { Some(error) } else { None }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Library(#[from] Error),
    #[error(transparent)]
    Mining(#[from] Box<framewright_pipeline::Error>),
    /// The settings do not fit together.
    #[error("{0}")]
    Settings(&'static str),
}

impl From<framewright_pipeline::Error> for Cause {
    fn from(error: framewright_pipeline::Error) -> Cause {
        Box::new(error).into()
    }
}

impl From<InputError> for Cause {
    fn from(error: InputError) -> Cause {
        Error::from(error).into()
    }
}

impl From<Stopped> for Cause {
    fn from(error: Stopped) -> Cause {
        Error::from(error).into()
    }
}

impl From<StoreError> for Cause {
    fn from(error: StoreError) -> Cause {
        Error::from(error).into()
    }
}
