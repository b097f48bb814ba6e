//! One word of a sentence. What every word is asked for is read at once, and the other columns only
//! when they are wanted.

use super::rows::{Row, number, prefix};
use super::window::Window;

/// The [`prefix`] of a column that has no value.
const UNSPECIFIED: u64 = prefix(b"_");

/// Multiword tokens and empty nodes are not words.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub form: &'a [u8],
    row: &'a [u8],
    /// The tabs after the form, and after each further column up to the label.
    tabs: [u32; 7],
    /// The [`prefix`] of a column, for look-ups that need no branch.
    pub form_prefix: u64,
    pub lemma_prefix: u64,
    /// That of UPOS, or of XPOS where there is none.
    pub tag_prefix: u64,
    pub label_prefix: u64,
    /// The HEAD column: 0 for a root, or else the parent's index plus one.
    pub(super) head: u32,
    pub(super) line: u32,
}

impl<'a> Word<'a> {
    /// The word of a whole row. A head that is no number is `u32::MAX`.
    pub(super) fn new(row: &Row<'a>, line: u32) -> Word<'a> {
        let head = number(row.column(6)).unwrap_or(u32::MAX);
        let tabs = std::array::from_fn(|index| row.tabs[index + 1] as u32);
        Word::of_parts(
            (row.line, row.column(1), tabs),
            |column| prefix(row.column(column)),
            head,
            line,
        )
    }

    /// The word and the length of the first line of `text`, if that is the usual row of word `id`.
    #[inline(always)]
    pub(super) fn usual(text: &'a [u8], id: usize, line: u32) -> Option<(Word<'a>, usize)> {
        let row = Window::first(text)?;

        if row.small_number(0)? != id as u32 {
            return None;
        }
        let tabs = std::array::from_fn(|index| row.tabs[index + 1] as u32);
        let word = Word::of_parts(
            (row.line, row.column(1), tabs),
            |column| row.prefix(column),
            row.small_number(6)?,
            line,
        );
        Some((word, row.line.len()))
    }

    #[inline(always)]
    fn of_parts(
        (row, form, tabs): (&'a [u8], &'a [u8], [u32; 7]),
        prefix: impl Fn(usize) -> u64,
        head: u32,
        line: u32,
    ) -> Word<'a> {
        let upos = prefix(3);
        let tag_prefix = if upos == UNSPECIFIED || upos == 0 { prefix(4) } else { upos };
        Word {
            form,
            row,
            tabs,
            form_prefix: prefix(1),
            lemma_prefix: prefix(2),
            tag_prefix,
            label_prefix: prefix(7),
            head,
            line,
        }
    }

    /// A column from the lemma to the label, counted as in the row.
    #[inline(always)]
    fn column(&self, index: usize) -> &'a [u8] {
        &self.row[self.tabs[index - 2] as usize + 1..self.tabs[index - 1] as usize]
    }

    /// The lemma, or the form where the file gives none.
    pub fn lemma_or_form(&self) -> &'a [u8] {
        if self.has_lemma() { self.column(2) } else { self.form }
    }

    #[inline(always)]
    pub fn has_lemma(&self) -> bool {
        (self.lemma_prefix != UNSPECIFIED) & (self.lemma_prefix != 0)
    }

    pub fn upos(&self) -> &'a [u8] {
        self.column(3)
    }

    pub fn xpos(&self) -> &'a [u8] {
        self.column(4)
    }

    pub fn features(&self) -> &'a [u8] {
        self.column(5)
    }

    pub fn label(&self) -> &'a [u8] {
        self.column(7)
    }

    /// The index of the parent.
    pub fn parent(&self) -> Option<usize> {
        (self.head as usize).checked_sub(1)
    }
}
