//! Remembers which sentences are being parsed and which were skipped, so that none is tried twice.

use std::sync::{Condvar, Mutex};

use foldhash::{HashMap, HashSet};

use super::Skipped;
use super::cache::Key;
use super::process::TICK;
use crate::threads::lock;

/// Bounds the memory for verdicts at a few megabytes. Beyond it, a repeated sentence is tried again.
const MOST_VERDICTS: usize = 100_000;

#[derive(Default)]
pub struct Claims {
    in_flight: Mutex<HashSet<Key>>,
    released: Condvar,
    verdicts: Mutex<HashMap<Key, Skipped>>,
}

impl Claims {
    pub fn open(&self) -> Claim<'_> {
        Claim { claims: self, keys: Vec::new() }
    }

    /// Waits a moment, or until a claim ends. The caller must hold none itself.
    pub fn wait(&self) {
        drop(self.released.wait_timeout(lock(&self.in_flight), TICK));
    }

    pub fn verdict(&self, key: Key) -> Option<Skipped> {
        lock(&self.verdicts).get(&key).copied()
    }

    pub fn skip(&self, key: Key, cause: Skipped) {
        let mut verdicts = lock(&self.verdicts);
        if verdicts.len() < MOST_VERDICTS {
            verdicts.insert(key, cause);
        }
    }
}

/// The sentences that one thread is parsing. They are free again on drop, also after an error.
pub struct Claim<'c> {
    claims: &'c Claims,
    keys: Vec<Key>,
}

impl Claim<'_> {
    /// Takes a sentence, unless it is taken.
    pub fn take(&mut self, key: Key) -> bool {
        let is_free = lock(&self.claims.in_flight).insert(key);
        self.keys.extend(is_free.then_some(key));
        is_free
    }

    /// Frees the sentence just taken, so that nobody waits for one that needs no parsing.
    pub fn give_back_last(&mut self) {
        if let Some(key) = self.keys.pop() {
            lock(&self.claims.in_flight).remove(&key);
        }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        if !self.keys.is_empty() {
            let mut in_flight = lock(&self.claims.in_flight);
            for key in &self.keys {
                in_flight.remove(key);
            }
            self.claims.released.notify_all();
        }
    }
}
