//! The hash maps of counts. A worker counts into a plain one of its own. The total is in shards, each
//! with its own lock, so workers seldom wait and rayon merges the shards side by side.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use foldhash::fast::RandomState;
use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use rayon::slice::ParallelSliceMut;

use super::merge::Merge;
use super::thinning::{Pair, halve};
use crate::threads::lock;

const SHARDS: usize = 16;
/// Below this many entries, waking rayon's threads costs more than the merge.
const PARALLEL_FROM: usize = 20_000;

type Shard<K, V> = Mutex<HashMap<K, V>>;

pub struct Sharded<K, V> {
    shards: [Shard<K, V>; SHARDS],
    hasher: RandomState,
}

impl<K, V> Default for Sharded<K, V> {
    fn default() -> Self {
        Sharded {
            shards: std::array::from_fn(|_| Mutex::default()),
            hasher: RandomState::default(),
        }
    }
}

impl<K: Hash + Ord + Send, V: Merge + Send> Sharded<K, V> {
    pub fn add(&self, rows: impl IntoIterator<Item = (K, V)>, pool: &rayon::ThreadPool) {
        let mut parts: [Vec<(K, V)>; SHARDS] = Default::default();
        rows.into_iter()
            .for_each(|row| parts[self.hasher.hash_one(&row.0) as usize % SHARDS].push(row));
        let merge = |(shard, rows): (&Shard<K, V>, Vec<(K, V)>)| {
            let mut shard = lock(shard);
            for (key, value) in rows {
                match shard.entry(key) {
                    Entry::Occupied(entry) => entry.into_mut().merge(value),
                    Entry::Vacant(entry) => {
                        entry.insert(value);
                    }
                }
            }
        };
        if parts.iter().map(Vec::len).sum::<usize>() < PARALLEL_FROM {
            self.shards.iter().zip(parts).for_each(merge);
        } else {
            pool.install(|| self.shards.par_iter().zip(parts).for_each(merge));
        }
    }

    /// The entries, sorted by key.
    pub fn into_rows(self) -> Vec<(K, V)> {
        let shards =
            self.shards.map(|shard| shard.into_inner().unwrap_or_else(PoisonError::into_inner));
        let mut rows = Vec::with_capacity(shards.iter().map(HashMap::len).sum());
        shards.into_iter().for_each(|shard| rows.extend(shard));
        rows.par_sort_unstable_by(|a, b| a.0.cmp(&b.0));
        rows
    }
}

impl<K: Pair, V> Sharded<K, V> {
    /// Keeps the table within its limit.
    pub fn thin(&self, halvings: &mut u8) {
        let rows = self.shards.iter().map(|shard| lock(shard).len()).sum();
        halve(halvings, rows, |keep| {
            self.shards.iter().for_each(|shard| lock(shard).retain(|key, _| keep(key)));
        });
    }
}
