//! The number that stands for a term in counts.

use rkyv::{Archive, Deserialize, Serialize};

/// A term's place in its [`Terms`](crate::Terms).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
pub struct TermId(pub(crate) u32);

impl TermId {
    /// The id as an index, from 0 to [`Terms::len`](crate::Terms::len).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
