//! Cuts a line into its tab-separated columns, sixteen bytes at a time.
//!
//! A column is five bytes long on average, too short for a search call of its own. So one pass
//! makes a bit mask of a line's tabs, and the columns are read off its bits.

use wide::u8x16;

/// The columns of CoNLL-U. Any further ones are ignored.
pub const COLUMNS: usize = 10;
/// Nearly all rows end within one window; the rest take the plain search.
const WINDOW: usize = 64;
const PREFIX_MASKS: [u64; 9] =
    [0, !0 >> 56, !0 >> 48, !0 >> 40, !0 >> 32, !0 >> 24, !0 >> 16, !0 >> 8, !0];

/// A line and the places of its first tabs.
pub struct Row<'a> {
    /// The line without its newline.
    pub line: &'a [u8],
    /// The line and all the text after it.
    text: &'a [u8],
    pub tabs: [usize; COLUMNS - 1],
}

impl<'a> Row<'a> {
    /// The first line of `text`.
    #[inline(always)]
    pub fn first(text: &'a [u8]) -> Row<'a> {
        if let Some(window) = text.first_chunk::<WINDOW>() {
            let (mut bits, newlines) = masks(window);
            let end = match newlines {
                0 if bits.count_ones() as usize >= COLUMNS - 1 => {
                    WINDOW + line_end(&text[WINDOW..])
                }
                0 => return Row::searched(text),
                _ => newlines.trailing_zeros() as usize,
            };
            let tabs = std::array::from_fn(|_| {
                // The last bit stands for any tab that is missing: no shorter line reaches it.
                let tab = (bits | 1 << (WINDOW - 1)).trailing_zeros() as usize;
                bits &= bits.wrapping_sub(1);
                tab
            });
            return Row { line: &text[..end], text, tabs };
        }
        Row::searched(text)
    }

    fn searched(text: &'a [u8]) -> Row<'a> {
        let line = &text[..line_end(text)];
        let mut found = memchr::memchr_iter(b'\t', line);
        Row { line, text, tabs: std::array::from_fn(|_| found.next().unwrap_or(line.len())) }
    }

    /// Whether the line has all ten columns.
    #[inline(always)]
    pub fn is_whole(&self) -> bool {
        self.tabs[COLUMNS - 2] < self.line.len()
    }

    /// One of the first nine columns of a whole row, counted from 0.
    #[inline(always)]
    pub fn column(&self, index: usize) -> &'a [u8] {
        &self.line[self.start(index)..self.tabs[index]]
    }

    /// The value of a column that holds only digits.
    #[inline(always)]
    pub fn number(&self, index: usize) -> Option<u32> {
        let digits = self.column(index);
        // Whether an id has one digit or two cannot be predicted, so no branch tells them apart.
        if digits.len().wrapping_sub(1) < 2 {
            let [first, last] = [digits[0], digits[digits.len() - 1]]
                .map(|digit| u32::from(digit.wrapping_sub(b'0')));
            return (first.max(last) < 10).then_some(first * 10 * (digits.len() as u32 - 1) + last);
        }
        number(digits)
    }

    /// The first eight bytes of a column, with zeros after its end.
    #[inline(always)]
    pub fn prefix(&self, index: usize) -> u64 {
        let start = self.start(index);
        // Reading on into the next columns and masking them off needs no branch on the length.
        match self.text.get(start..start + 8) {
            Some(bytes) => prefix(bytes) & PREFIX_MASKS[(self.tabs[index] - start).min(8)],
            None => prefix(self.column(index)),
        }
    }

    #[inline(always)]
    fn start(&self, index: usize) -> usize {
        if index == 0 { 0 } else { self.tabs[index - 1] + 1 }
    }
}

/// The first eight bytes of `text`, with zeros after its end.
#[inline(always)]
pub const fn prefix(text: &[u8]) -> u64 {
    if let Some(bytes) = text.first_chunk() {
        return u64::from_le_bytes(*bytes);
    }
    let (mut bytes, mut index) = ([0; 8], 0);
    while index < text.len() {
        bytes[index] = text[index];
        index += 1;
    }
    u64::from_le_bytes(bytes)
}

pub fn number(digits: &[u8]) -> Option<u32> {
    let add =
        |value, digit: &u8| digit.is_ascii_digit().then(|| value * 10 + u32::from(digit - b'0'));
    (1..=9).contains(&digits.len()).then(|| digits.iter().try_fold(0, add)).flatten()
}

fn line_end(text: &[u8]) -> usize {
    memchr::memchr(b'\n', text).unwrap_or(text.len())
}

/// One bit for each tab of the window, and one for each newline.
#[inline(always)]
fn masks(window: &[u8; WINDOW]) -> (u64, u64) {
    let (mut tabs, mut newlines) = (0, 0);
    for (index, lane) in window.as_chunks::<16>().0.iter().enumerate() {
        let bytes = u8x16::new(*lane);
        let mask = |byte| u64::from(bytes.simd_eq(u8x16::splat(byte)).to_bitmask()) << (16 * index);
        tabs |= mask(b'\t');
        newlines |= mask(b'\n');
    }
    (tabs, newlines)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn masks_agree_with_splitting(text in "(([a-zé]{0,12}|[0-9:]{1,3})\t){0,12}[a-z]{0,70}\n?[a-z\t\n]{0,70}") {
            let line = text.split('\n').next().unwrap();
            let columns: Vec<&str> = line.split('\t').collect();
            let row = Row::first(text.as_bytes());
            prop_assert_eq!(row.line, line.as_bytes());
            prop_assert_eq!(row.is_whole(), columns.len() >= COLUMNS);
            for (index, column) in columns.iter().enumerate().take(COLUMNS - 1) {
                if row.is_whole() {
                    let column = column.as_bytes();
                    prop_assert_eq!(row.column(index), column);
                    prop_assert_eq!((row.prefix(index), row.number(index)), (prefix(column), number(column)));
                }
            }
        }
    }
}
