//! The key that a parse is kept under.

use xxhash_rust::xxh3::xxh3_128;

/// Stands for a sentence. At 128 bits, no two of any corpus share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(super) u128);

impl Key {
    pub fn of(sentence: &str) -> Key {
        Key(xxh3_128(sentence.as_bytes()))
    }

    /// The part that the index holds.
    pub(super) fn short(self) -> u64 {
        (self.0 >> 64) as u64
    }
}
