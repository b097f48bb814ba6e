//! Rules out most words of a sentence without a branch.
//!
//! Whether a word is in the lexicon cannot be predicted, and a mispredicted branch costs more than
//! the look-up. So each word first reads one byte of a table, by the hash of its first piece, that
//! says what it may be. The answer can be a false yes, but never a false no.

use wide::u8x16;

use super::vocabulary::lower_case;
use crate::conllu::{PREFIX_MASKS, prefix};

/// The word may stand in a term after its first.
pub const FOLLOWS: u8 = 1;
/// The word may start a term.
pub const OPENS: u8 = 2;
/// The word may start an event term.
pub const OPENS_EVENT: u8 = 4;
/// The word may be the second of a verb of two words.
pub const PARTICLE: u8 = 8;
/// The word may be the noun for an actor.
pub const ACTOR: u8 = 16;
const ANYTHING: u8 = FOLLOWS | OPENS | OPENS_EVENT | PARTICLE | ACTOR;

/// Cells for each word, which makes about one answer in this many a false yes.
const SPARSENESS: usize = 16;
/// A larger table leaves the cache, and a lexicon that needs one lets most words through anyway.
const MOST_CELLS: usize = 1 << 17;

/// A hash of `bits` bits.
#[inline(always)]
pub fn spread(value: u64, bits: u32) -> usize {
    (value.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - bits)) as usize
}

pub struct Sieve {
    cells: Vec<u8>,
    bits: u32,
}

impl Sieve {
    /// A sieve with room for this many distinct words.
    pub fn new(words: usize) -> Sieve {
        let cells = (words.max(1) * SPARSENESS).next_power_of_two().min(MOST_CELLS);
        Sieve { cells: vec![0; cells], bits: cells.ilog2() }
    }

    /// Notes what a folded piece may be.
    pub fn add(&mut self, piece: &str, flags: u8) {
        let [piece, _] = first_pieces([prefix(piece.as_bytes()); 2]).0;
        self.cells[spread(piece, self.bits)] |= flags;
    }

    /// What a word may be, by the [`prefix`] of its form and of its lemma.
    #[inline(always)]
    pub fn test(&self, prefixes: [u64; 2]) -> u8 {
        let ([form, lemma], is_unsure) = first_pieces(prefixes);
        // A lone hyphen is common, and can start nothing.
        let unsure = if prefixes == [u64::from(b'-'); 2] { FOLLOWS } else { ANYTHING };
        self.cells[spread(form, self.bits)]
            | self.cells[spread(lemma, self.bits)]
            | (unsure * u8::from(is_unsure))
    }
}

/// The letters and digits that each prefix starts with, in lower case, or else its first mark. The
/// second value is true where that may not be how one folds: beyond ASCII, or after a leading space,
/// hyphen or underscore.
#[inline(always)]
fn first_pieces([form, lemma]: [u64; 2]) -> ([u64; 2], bool) {
    const FIRST_BYTES: u32 = 0x0101;
    let bytes = u8x16::new((u128::from(lemma) << 64 | u128::from(form)).to_le_bytes());
    let (lower, plain) = lower_case(bytes);
    let is = |byte| bytes.simd_eq(u8x16::splat(byte));
    let separators =
        (is(b'-') | is(b'_') | bytes.min(u8x16::splat(b' ')).simd_eq(bytes)).to_bitmask();
    let piece = |half: u32| {
        let length = (plain >> (8 * half)).trailing_ones().clamp(1, 8);
        (lower >> (64 * half)) as u64 & PREFIX_MASKS[length as usize]
    };
    ([piece(0), piece(1)], bytes.to_bitmask() | separators & FIRST_BYTES != 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use framewright_core::fold::fold;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn a_word_that_starts_with_a_known_piece_always_passes(word in "[a-zA-Z0-9]{0,10}[ -~éK\u{212a}–]{0,4}") {
            let mut sieve = Sieve::new(1000);
            sieve.add(fold(&word).split(' ').next().unwrap(), FOLLOWS);
            prop_assert_eq!(sieve.test([prefix(word.as_bytes()), prefix(b"other")]) & FOLLOWS, FOLLOWS);
        }
    }

    #[test]
    fn other_words_mostly_do_not() {
        let mut sieve = Sieve::new(1000);
        sieve.add("ion", FOLLOWS | OPENS);
        let flags = ["Ion-free", "ions", "cation", ","]
            .map(|word| sieve.test([prefix(word.as_bytes()); 2]));
        assert_eq!(flags, [FOLLOWS | OPENS, 0, 0, 0]);
    }
}
