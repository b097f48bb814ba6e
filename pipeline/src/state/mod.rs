//! Work that is kept from run to run, so that only what is new or changed is mined.
//!
//! The state is a set of units, each the counts of a few files, and their sum. Every file in it is
//! written whole and says what it was made of, so no order of writing matters: after a kill, whatever
//! is there is either of use or found to be out of date. Nothing is deleted until [`State::prune`].

mod matching;
mod units;
mod update;

pub(crate) use update::update;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::Error;
use crate::run::context::unusable;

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
        let lock = fs::create_dir_all(folder)
            .and_then(|()| File::options().append(true).create(true).open(folder.join("lock")));
        let lock = lock.map_err(|e| unusable(folder, e))?;
        match lock.try_lock() {
            Ok(()) => Ok(State(Arc::new(Locked { folder: folder.to_owned(), _lock: lock, obsolete: Mutex::default() }))),
            Err(TryLockError::Error(error)) => Err(unusable(folder, error)),
            Err(TryLockError::WouldBlock) => Err(Error::Folder {
                path: folder.to_owned(),
                cause: "another run is using this state; wait for it to end, or give this run a state of its own".into(),
            }),
        }
    }

    /// Forgets the files that the last run did not find. Call it once that run's result is accepted:
    /// if a disk was only unmounted, their counts are still of use.
    pub fn prune(&self) {
        for path in self.0.obsolete.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            // What stays is found again by the next run.
            let _ = fs::remove_file(path);
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.0.folder
    }

    fn set_obsolete(&self, paths: Vec<PathBuf>) {
        *self.0.obsolete.lock().unwrap_or_else(PoisonError::into_inner) = paths;
    }
}
