//! The error of a build.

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

impl From<StoreError> for Cause {
    fn from(error: StoreError) -> Cause {
        Error::from(error).into()
    }
}
