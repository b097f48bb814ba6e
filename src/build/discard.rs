//! Frees what is large out of the way of the work.

use std::thread;

/// Drops a value on a thread that nothing waits for, not even the end of the process. WordNet, an
/// ontology and a sample of cases are each a million small allocations, which take half a second to free.
///
/// It is no gain while the thread that made the value goes on allocating: the two then share a heap's lock.
pub fn discard(value: impl Send + 'static) {
    // If no thread can be had, the value is dropped here.
    let _ = thread::Builder::new().spawn(move || drop(value));
}
