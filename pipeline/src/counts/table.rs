//! A hash map in shards. Its owner adds to it without locking; when it is shared, each shard has a
//! lock of its own, so workers seldom wait and rayon merges the shards side by side.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use rayon::prelude::*;

const SHARDS: usize = 16;
/// Below this many entries, waking rayon's threads costs more than the merge.
const PARALLEL_FROM: usize = 20_000;

/// A value that joins another in any order with the same result.
pub trait Merge {
    fn merge(&mut self, other: Self);
}

impl Merge for u64 {
    fn merge(&mut self, other: u64) {
        *self = self.saturating_add(other);
    }
}

/// The text behind a hash, which is the same on both sides.
impl Merge for String {
    fn merge(&mut self, _: String) {}
}

pub struct Table<K, V>([Mutex<HashMap<K, V>>; SHARDS]);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Table(std::array::from_fn(|_| Mutex::default()))
    }
}

impl<K: Hash + Ord + Send, V: Merge + Default + Send> Table<K, V> {
    #[inline]
    fn shard(&mut self, key: &K) -> &mut HashMap<K, V> {
        let shard = FixedState::default().hash_one(key) as usize % SHARDS;
        self.0[shard].get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn entry(&mut self, key: K) -> &mut V {
        self.shard(&key).entry(key).or_default()
    }

    pub fn add_rows(&mut self, rows: Vec<(K, V)>) {
        rows.into_iter().for_each(|(key, value)| add(self.shard(&key), key, value));
    }

    pub fn absorb(&self, other: Table<K, V>, pool: &rayon::ThreadPool) {
        let shards = other.into_shards();
        let merge = |(total, mut shard): (&Mutex<HashMap<K, V>>, HashMap<K, V>)| {
            let mut total = total.lock().unwrap_or_else(PoisonError::into_inner);
            if total.len() < shard.len() {
                std::mem::swap(&mut *total, &mut shard);
            }
            shard.into_iter().for_each(|(key, value)| add(&mut total, key, value));
        };
        if shards.iter().map(HashMap::len).sum::<usize>() < PARALLEL_FROM {
            self.0.iter().zip(shards).for_each(merge);
        } else {
            pool.install(|| self.0.par_iter().zip(shards).for_each(merge));
        }
    }

    /// The entries, sorted by key.
    pub fn into_rows(self) -> Vec<(K, V)> {
        let shards = self.into_shards();
        let mut rows = Vec::with_capacity(shards.iter().map(HashMap::len).sum());
        shards.into_iter().for_each(|shard| rows.extend(shard));
        rows.par_sort_unstable_by(|a, b| a.0.cmp(&b.0));
        rows
    }

    fn into_shards(self) -> [HashMap<K, V>; SHARDS] {
        self.0.map(|shard| shard.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

fn add<K: Hash + Eq, V: Merge>(map: &mut HashMap<K, V>, key: K, value: V) {
    match map.entry(key) {
        Entry::Occupied(entry) => entry.into_mut().merge(value),
        Entry::Vacant(entry) => drop(entry.insert(value)),
    }
}
