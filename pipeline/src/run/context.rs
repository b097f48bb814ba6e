//! What the passes of one run share.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;

use super::{Mined, Options};
use crate::counts::thread_pool;
use crate::matcher::Matcher;
use crate::parser::Pool;
use crate::read::discover::Exclusions;
use crate::{Error, Terms};

pub struct Context<'c> {
    pub terms: &'c Terms,
    pub options: &'c Options,
    pub exclusions: Exclusions,
    /// It may take a second to make, and a night with nothing new needs none.
    pub matcher: OnceLock<Matcher<'c>>,
    pub threads: Arc<rayon::ThreadPool>,
    pub parser: Option<Pool>,
    /// Without a state, parses are kept for the run alone. These two are dropped after the parser.
    _scratch: Option<TempDir>,
    _lock: Option<File>,
}

impl<'c> Context<'c> {
    pub fn new(terms: &'c Terms, options: &'c Options) -> Result<Context<'c>, Error> {
        let lock = options.state.as_deref().map(lock).transpose()?;
        let needs_scratch = options.parser.is_some() && options.state.is_none();
        let scratch = needs_scratch.then(|| TempDir::with_prefix("framewright-")).transpose();
        let scratch = scratch.map_err(|e| unusable(&std::env::temp_dir(), e))?;
        let folder = options.state.as_deref().or(scratch.as_ref().map(TempDir::path));
        let parser = options.parser.as_ref().zip(folder).map(|(parser, folder)| {
            Pool::new(parser, &folder.join("parses"), options.parser_timeout)
        });
        Ok(Context {
            terms,
            options,
            exclusions: Exclusions::new(&options.exclude)?,
            matcher: OnceLock::new(),
            threads: thread_pool(options.threads)?,
            parser: parser.transpose()?,
            _scratch: scratch,
            _lock: lock,
        })
    }

    /// Adds what the parser did.
    pub fn report(&self, mined: &mut Mined) {
        if let Some(pool) = &self.parser {
            let tally = pool.tally();
            (mined.parsed, mined.cached) = (tally.parsed, tally.cached);
            mined.warnings.extend(pool.warnings());
            mined.warnings.extend((tally.restarts > 0).then(|| {
                format!("the parser died or hung, and was restarted {} times", tally.restarts)
            }));
        }
    }
}

pub fn unusable(path: &Path, error: std::io::Error) -> Error {
    Error::Folder {
        path: path.to_owned(),
        cause: format!("cannot write here ({error}); make room, or name another folder"),
    }
}

/// The system lets go of the lock however the process ends.
fn lock(folder: &Path) -> Result<File, Error> {
    let file = fs::create_dir_all(folder)
        .and_then(|()| File::create(folder.join("lock")))
        .map_err(|e| unusable(folder, e))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::Error(error)) => Err(unusable(folder, error)),
        Err(TryLockError::WouldBlock) => Err(Error::Folder {
            path: folder.to_owned(),
            cause: "another run is using this state; wait for it to end, or give this run a state of its own".into(),
        }),
    }
}
