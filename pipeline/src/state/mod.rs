//! Work that is kept from run to run, so that only what is new or changed is mined.
//!
//! The state is a set of units, each the counts of a few files, and their sum. A unit of raw text also
//! keeps its sentences, so that its counts can be edited. Every file in it is
//! written whole and says what it was made of, so no order of writing matters: after a kill, whatever
//! is there is either of use or found to be out of date. Nothing is deleted until [`State::prune`].

mod affected;
mod edit;
mod matching;
mod settle;
mod text;
mod units;
mod update;

pub(crate) use update::update;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::run::context::unusable;
use crate::{Error, lock};

/// A state folder, which no other run can open while this or a clone of it lives.
#[derive(Clone, Debug)]
pub struct State(Arc<Locked>);

#[derive(Debug)]
struct Locked {
    folder: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
    obsolete: Mutex<Vec<PathBuf>>,
}

impl State {
    /// Makes the folder if need be, and fails at once if it is in use.
    pub fn open(folder: &Path) -> Result<State, Error> {
        const IN_USE: &str = "another run is using this state; wait for it to end, or give this run a state of its own";
        let file = fs::create_dir_all(folder)
            .and_then(|()| File::options().append(true).create(true).open(folder.join("lock")))
            .map_err(|e| unusable(folder, e))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::Error(error) => unusable(folder, error),
            TryLockError::WouldBlock => Error::Folder { path: folder.into(), cause: IN_USE.into() },
        })?;
        Ok(State(Arc::new(Locked {
            folder: folder.into(),
            _lock: file,
            obsolete: Mutex::default(),
        })))
    }

    /// Forgets the files that the last run did not find. Call it once that run's result is accepted:
    /// if a disk was only unmounted, their counts are still of use.
    pub fn prune(&self) {
        for path in lock(&self.0.obsolete).drain(..) {
            // What stays is found again by the next run.
            let _ = fs::remove_file(path);
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.0.folder
    }

    fn set_obsolete(&self, paths: Vec<PathBuf>) {
        *lock(&self.0.obsolete) = paths;
    }
}
