//! Small helpers for the code that runs on several threads.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Error;

/// Locks a mutex even if a thread has panicked with it, since that panic ends the run anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The threads that merge and sort tables.
pub fn thread_pool(threads: NonZeroUsize) -> Result<Arc<rayon::ThreadPool>, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build();
    pool.map(Arc::new).map_err(|e| Error::Threads(e.to_string()))
}
