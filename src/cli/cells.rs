//! Cells that a spreadsheet reads as they are meant.
//!
//! Spreadsheets also cut a row at semicolons and tabs: some by default, and some where the comma is the
//! decimal mark. So these count as separators here too.

use std::borrow::Cow;

use crate::input::table::FORMULA_MARKS;

const OTHER_SEPARATORS: [char; 2] = [';', '\t'];

/// The text with `'` wherever a formula could start.
pub fn inert(text: &str) -> String {
    let is_formula = |rest: &str| rest.starts_with(FORMULA_MARKS);
    let mut cell = String::with_capacity(text.len());
    // Some spreadsheets trim a cell before they read it.
    if text.starts_with(['\t', '\r']) || is_formula(text.trim_start()) {
        cell.push('\'');
    }
    for (index, part) in text.split_inclusive([';', '\t', '\r', '\n']).enumerate() {
        cell.extend((index > 0 && is_formula(part.trim_start_matches('"'))).then_some('\''));
        cell.push_str(part);
    }
    cell
}

/// A cell of CSV, by RFC 4180. The `csv` crate would leave the other separators outside quotes.
pub fn quoted(cell: &str) -> Cow<'_, str> {
    if cell.contains([',', '"', '\r', '\n']) || cell.contains(OTHER_SEPARATORS) {
        format!("\"{}\"", cell.replace('"', "\"\"")).into()
    } else {
        cell.into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn cells(row: &str, separator: u8) -> Vec<String> {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).delimiter(separator);
        let records = reader.from_reader(row.as_bytes()).into_records().map(Result::unwrap);
        records.flat_map(|record| record.iter().map(String::from).collect::<Vec<_>>()).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn a_cell_reads_back_and_no_separator_finds_a_formula(text in "[a=+@,;\"\t\r\n -]{0,8}") {
            let row = format!("e1,{},x", quoted(&inert(&text)));
            prop_assert_eq!(cells(&row, b',')[1].replace('\'', ""), text);
            for cell in b",;\t".iter().flat_map(|&separator| cells(&row, separator)) {
                prop_assert!(!cell.starts_with(FORMULA_MARKS), "{:?} in {:?}", cell, row);
            }
        }
    }
}
