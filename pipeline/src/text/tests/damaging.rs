//! Damages a file at random, for the property tests of every reader.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

#[derive(Debug)]
pub struct Damage {
    insertions: Vec<(Index, String)>,
    changes: Vec<(Index, u8)>,
    cut: Option<Index>,
}

/// Puts in `pieces` that mean something to the reader or any character, changes bytes, and may cut.
pub fn damage(pieces: &'static [&'static str]) -> impl Strategy<Value = Damage> {
    let piece = prop_oneof![4 => select(pieces).prop_map(String::from), 1 => "(?s:.)"];
    (vec((any::<Index>(), piece), 0..6), vec(any::<(Index, u8)>(), 0..3), any::<Option<Index>>())
        .prop_map(|(insertions, changes, cut)| Damage { insertions, changes, cut })
}

impl Damage {
    /// The file must not be empty.
    pub fn to(&self, file: impl Into<Vec<u8>>) -> Vec<u8> {
        let mut bytes = file.into();
        for (at, piece) in &self.insertions {
            let at = at.index(bytes.len());
            bytes.splice(at..at, piece.bytes());
        }
        for (at, byte) in &self.changes {
            *at.get_mut(&mut bytes) = *byte;
        }
        bytes.truncate(self.cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        bytes
    }
}
