//! Rules out most words of a sentence without a branch.
//!
//! Whether a word is in the lexicon cannot be predicted, and a mispredicted branch costs more than
//! the look-up. So each word first reads one byte of a table, by the hash of its first piece, that
//! says what it may be. The answer can be a false yes, but never a false no.

use crate::conllu::prefix;

/// The word may stand in a term after its first.
pub const FOLLOWS: u8 = 1;
/// The word may start a term.
pub const OPENS: u8 = 2;
/// The word may start an event term.
pub const OPENS_EVENT: u8 = 4;
const ANYTHING: u8 = FOLLOWS | OPENS | OPENS_EVENT;

/// Cells for each word, which makes about one answer in this many a false yes.
const SPARSENESS: usize = 32;
const LOW_BITS: u64 = u64::from_le_bytes([0x01; 8]);
const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);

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
        let cells = (words.max(1) * SPARSENESS).next_power_of_two();
        Sieve { cells: vec![0; cells], bits: cells.ilog2() }
    }

    /// Notes what a folded piece may be.
    pub fn add(&mut self, piece: &str, flags: u8) {
        self.cells[spread(first_piece(prefix(piece.as_bytes())).0, self.bits)] |= flags;
    }

    /// What the word with this [`prefix`] may be.
    #[inline(always)]
    pub fn test(&self, prefix: u64) -> u8 {
        let (piece, is_unsure) = first_piece(prefix);
        // A lone hyphen is common, and can start nothing.
        let unsure = if prefix == u64::from(b'-') { FOLLOWS } else { ANYTHING };
        self.cells[spread(piece, self.bits)] | (unsure * u8::from(is_unsure))
    }
}

/// The letters and digits that a prefix starts with, in lower case, or else its first mark. The
/// second value is true where that may not be how it folds: beyond ASCII, or after a leading space,
/// hyphen or underscore.
#[inline(always)]
fn first_piece(prefix: u64) -> (u64, bool) {
    // The high bit of each byte in `low..=high`.
    let within = |bytes: u64, low: u8, high: u8| {
        (bytes + LOW_BITS * u64::from(0x80 - low))
            & !(bytes + LOW_BITS * u64::from(0x7f - high))
            & HIGH_BITS
    };
    let ascii = prefix & !HIGH_BITS;
    let letters = within(ascii | (LOW_BITS * 0x20), b'a', b'z');
    let others = !(letters | within(ascii, b'0', b'9')) & HIGH_BITS;
    let before_others = (others ^ others.wrapping_sub(1)) >> (8 * u32::from(others != 0));
    let first = prefix as u8;
    let is_unsure = (prefix & HIGH_BITS != 0) | (first <= b' ') | (first == b'-') | (first == b'_');
    ((prefix | letters >> 2) & (before_others | 0xff), is_unsure)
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
            prop_assert_eq!(sieve.test(prefix(word.as_bytes())) & FOLLOWS, FOLLOWS);
        }
    }

    #[test]
    fn other_words_mostly_do_not() {
        let mut sieve = Sieve::new(1000);
        sieve.add("ion", FOLLOWS | OPENS);
        let flags =
            ["Ion-free", "ions", "cation", ","].map(|word| sieve.test(prefix(word.as_bytes())));
        assert_eq!(flags, [FOLLOWS | OPENS, 0, 0, 0]);
    }
}
