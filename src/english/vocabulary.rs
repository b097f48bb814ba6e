//! The common words of English, and how running text uses each.
//!
//! The table is counted from open text, and is searched in place so that it costs nothing at start.

use std::cmp::Ordering;

const TABLE: &str = include_str!("data/vocabulary.tsv");

/// A way in which a word is used. Each has the letter that stands for it in the table.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Use {
    CountNoun = b'c',
    MassNoun = b'm',
    Verb = b'v',
    Adjective = b'a',
}

/// The uses of one word, the commonest first. A name, a symbol or a rare word has none.
#[derive(Clone, Copy, Default)]
pub struct Uses(&'static str);

impl Uses {
    /// The uses of a word in its base form and in lower case.
    pub fn of(word: &str) -> Uses {
        let mut rows = TABLE;
        while !rows.is_empty() {
            let start = rows[..rows.len() / 2].rfind('\n').map_or(0, |at| at + 1);
            let (row, after) = rows[start..].split_once('\n').unwrap_or((&rows[start..], ""));
            let (own, uses) = row.split_once('\t').unwrap_or_default();
            // A comment has no tab, and so comes before every word.
            match own.cmp(word) {
                Ordering::Equal => return Uses(uses),
                Ordering::Less => rows = after,
                Ordering::Greater => rows = &rows[..start],
            }
        }
        Uses::default()
    }

    pub fn is_common(self) -> bool {
        !self.0.is_empty()
    }

    pub fn has(self, wanted: Use) -> bool {
        self.0.as_bytes().contains(&(wanted as u8))
    }

    pub fn is_mostly(self, wanted: Use) -> bool {
        self.0.as_bytes().first() == Some(&(wanted as u8))
    }

    pub fn is_noun(self) -> bool {
        self.has(Use::CountNoun) || self.has(Use::MassNoun)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::table;

    #[test]
    fn every_row_is_found_and_no_name_is() {
        assert!(TABLE.is_ascii());
        for [word, uses] in table::built_in(TABLE) {
            assert_eq!(Uses::of(word).0, uses, "{word}");
        }
        assert!(["", "berlin", "Cell", "zzzz", "é"].iter().all(|word| !Uses::of(word).is_common()));
    }
}
