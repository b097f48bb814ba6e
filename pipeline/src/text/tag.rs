//! Measures a start or end tag where it lies in the input.
//!
//! Tags are most of an article's bytes, and most of them are only skipped. quick-xml copies each one
//! twice, which took half of the reader's time.

use super::scan::{self, BLOCK};

/// An element's name in a form that is compared at once: its length and first sixteen bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name {
    start: u128,
    pub length: usize,
}

impl Name {
    /// The name that `bytes` start with.
    #[inline(always)]
    pub fn of(bytes: &[u8]) -> Name {
        let block = scan::block(bytes);
        let ends = scan::outside(block, b'!', u8::MAX) | scan::any_of(block, *b"/>");
        let start = u128::from_le_bytes(block);
        if ends == 0 {
            let length =
                bytes.iter().take_while(|byte| !matches!(byte, 0..=b' ' | b'/' | b'>')).count();
            return Name { start, length };
        }
        let length = ends.trailing_zeros() as usize;
        Name { start: start & ((1 << (8 * length)) - 1), length }
    }

    /// For a message. A damaged name may hold anything.
    pub fn shown(self) -> String {
        let start = self.start.to_le_bytes();
        let more = if self.length > BLOCK { "…" } else { "" };
        format!("{}{more}", start[..self.length.min(BLOCK)].escape_ascii())
    }
}

/// Where the `>` is that ends the tag which `bytes` start with. One in a quoted value does not.
#[inline(always)]
pub fn end(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += scan::find(&bytes[at..], *b">\"'")?;
        if bytes[at] == b'>' {
            return Some(at);
        }
        at += scan::find(&bytes[at + 1..], [bytes[at]])? + 2;
    }
}
