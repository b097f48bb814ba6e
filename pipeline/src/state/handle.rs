//! Opens a state folder for one run at a time, and deletes what that run found to be obsolete.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::Error;
use crate::error::unusable;
use crate::threads::lock;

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
            TryLockError::WouldBlock => Error::Folder {
                path: folder.into(),
                cause: IN_USE.into(),
                io_kind: Some(ErrorKind::ResourceBusy),
            },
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

    pub(super) fn set_obsolete(&self, paths: Vec<PathBuf>) {
        *lock(&self.0.obsolete) = paths;
    }
}
