//! Reads the usual row of a word at once, from a window of fixed size.
//!
//! A column is five bytes long on average, too short for a search call of its own. So one pass makes
//! a bit mask of the row's tabs, and the columns are read off its bits with no branch on their lengths
//! and no check of bounds. Whatever is unusual is left to [`Row`](super::rows::Row).

use wide::u8x16;

use super::rows::{COLUMNS, first_line};

/// The bytes of a mask. Nearly all rows have their nine tabs within it.
const MASKED: usize = 64;
/// Eight bytes can be read from the start of any column.
const WINDOW: usize = MASKED + 8;
/// By the number of bytes that they keep.
pub const PREFIX_MASKS: [u64; 9] =
    [0, !0 >> 56, !0 >> 48, !0 >> 40, !0 >> 32, !0 >> 24, !0 >> 16, !0 >> 8, !0];

pub struct Window<'a> {
    bytes: &'a [u8; WINDOW],
    pub line: &'a [u8],
    pub tabs: [usize; COLUMNS - 1],
}

impl<'a> Window<'a> {
    /// The first line of `text`, if it has all ten columns and they are short.
    #[inline(always)]
    pub fn first(text: &'a [u8]) -> Option<Window<'a>> {
        let bytes = text.first_chunk::<WINDOW>()?;
        let (mut bits, newlines) = masks(&bytes[..MASKED]);
        let tabs: [usize; COLUMNS - 1] = std::array::from_fn(|_| {
            // The last bit stands for any tab that is missing, and is not accepted below.
            let tab = (bits | 1 << (MASKED - 1)).trailing_zeros() as usize;
            bits &= bits.wrapping_sub(1);
            tab
        });
        let end = (newlines | 1 << (MASKED - 1)).trailing_zeros() as usize;
        if tabs[COLUMNS - 2] >= end {
            return None;
        }
        Some(Window {
            bytes,
            line: if newlines == 0 { first_line(text) } else { &bytes[..end] },
            tabs,
        })
    }

    #[inline(always)]
    fn start(&self, column: usize) -> usize {
        if column == 0 { 0 } else { self.tabs[column - 1] + 1 }
    }

    #[inline(always)]
    pub fn column(&self, column: usize) -> &'a [u8] {
        &self.bytes[self.start(column)..self.tabs[column]]
    }

    /// The first eight bytes of a column, with zeros after its end.
    #[inline(always)]
    pub fn prefix(&self, column: usize) -> u64 {
        let start = self.start(column);
        let bytes = std::array::from_fn(|index| self.bytes[start + index]);
        u64::from_le_bytes(bytes) & PREFIX_MASKS[self.tabs[column].wrapping_sub(start).min(8)]
    }

    /// The value of a column of one or two digits.
    #[inline(always)]
    pub fn small_number(&self, column: usize) -> Option<u32> {
        let start = self.start(column);
        let more = self.tabs[column].wrapping_sub(start + 1);
        let [first, last] =
            [start, start + more % 2].map(|at| u32::from(self.bytes[at].wrapping_sub(b'0')));
        ((more < 2) & (first.max(last) < 10)).then(|| first * 10 * more as u32 + last)
    }
}

/// One bit for each tab, and one for each newline.
#[inline(always)]
fn masks(bytes: &[u8]) -> (u64, u64) {
    let (mut tabs, mut newlines) = (0, 0);
    for (index, lane) in bytes.as_chunks::<16>().0.iter().enumerate() {
        let bytes = u8x16::new(*lane);
        let mask = |byte| u64::from(bytes.simd_eq(u8x16::splat(byte)).to_bitmask()) << (16 * index);
        tabs |= mask(b'\t');
        newlines |= mask(b'\n');
    }
    (tabs, newlines)
}

#[cfg(test)]
mod tests {
    use super::super::rows::{Row, number, prefix};
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn a_window_agrees_with_a_row(text in "(([a-zé]{0,12}|[0-9:]{1,3})\t){7,12}[a-z]{0,70}\n[a-z\t\n]{72}") {
            let (row, window) = (Row::first(text.as_bytes()), Window::first(text.as_bytes()));
            prop_assert_eq!(window.is_some(), row.is_whole() && row.tabs[COLUMNS - 2] < MASKED - 1);
            for (window, index) in window.iter().flat_map(|window| (0..COLUMNS - 1).map(move |index| (window, index))) {
                let column = row.column(index);
                prop_assert_eq!((window.line, window.column(index), window.prefix(index)), (row.line, column, prefix(column)));
                prop_assert_eq!(window.small_number(index), number(column).filter(|_| column.len() <= 2));
            }
        }
    }
}
