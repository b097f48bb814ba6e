//! Keeps a spreadsheet from taking a sentence for a formula, in a way that can be undone exactly.
//!
//! The report's `tables.js` writes cells by the same rule. What `generate` writes is undone by it too.

use super::table::FORMULA_MARKS;

/// Spreadsheets may cut a cell after these.
const BREAKS: [char; 4] = [';', '\t', '\r', '\n'];

/// Whether a part of a cell needs an apostrophe. At the start of a row, `#` would open a comment.
fn is_risky(part: &str, is_first: bool) -> bool {
    let rest = part.trim_start_matches(['\'', '"']);
    rest.starts_with(FORMULA_MARKS) || is_first && rest.starts_with('#')
}

/// The text with one more apostrophe wherever a formula could start.
pub fn defused(text: &str) -> String {
    let parts = text.split_inclusive(BREAKS).enumerate();
    parts.flat_map(|(at, part)| [if is_risky(part, at == 0) { "'" } else { "" }, part]).collect()
}

/// The text that [`defused`] was given.
#[cfg(feature = "mining")]
pub fn revived(cell: &str) -> String {
    let parts = cell.split_inclusive(BREAKS).enumerate();
    parts
        .map(|(at, part)| {
            part.strip_prefix('\'').filter(|_| is_risky(part, at == 0)).unwrap_or(part)
        })
        .collect()
}

#[cfg(all(test, feature = "mining"))]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn any_text_comes_back_and_no_part_is_a_formula(text in "[a=+@#;'\"\t\n -]{0,8}") {
            let cell = defused(&text);
            prop_assert!(!cell.split(BREAKS).any(|part| part.starts_with(FORMULA_MARKS)));
            prop_assert_eq!(revived(&cell), text);
        }
    }
}
