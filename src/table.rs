//! Reads a table as people and spreadsheets save it: any common separator, encoding and line end,
//! columns in any order and case, and title rows above the header.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::error::InputError;

const SEPARATORS: [u8; 3] = *b"\t,;";
/// How many rows may stand above the header.
const TITLE_ROWS: usize = 20;

/// One row's cells, in the order of the columns that were asked for.
pub struct Row<const N: usize> {
    pub line: u64,
    /// `None` where the table has no such column.
    pub cells: [Option<String>; N],
}

/// Reads the named columns, of which the first `required` must be there.
pub fn read<const N: usize>(
    path: &Path,
    columns: [&str; N],
    required: usize,
) -> Result<Vec<Row<N>>, InputError> {
    let name = path.display().to_string();
    let bytes = std::fs::read(path).map_err(|e| InputError::unreadable(&name, e))?;
    decode(&bytes, &name, columns, required)
}

/// The same for the bytes of the file with this name.
pub fn decode<const N: usize>(
    bytes: &[u8],
    name: &str,
    columns: [&str; N],
    required: usize,
) -> Result<Vec<Row<N>>, InputError> {
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(InputError::new(
            name,
            "this is a workbook; save the sheet as CSV or as tab-separated text",
        ));
    }
    // Excel's plain "CSV" is in the Windows code page.
    let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, ..) = Encoding::decode(unmarked, bytes);
    parse(&text, columns, required).map_err(|(line, cause)| InputError::at(name, line, cause))
}

/// The same for text at hand. An error is a line and a cause.
pub fn parse<const N: usize>(
    text: &str,
    columns: [&str; N],
    required: usize,
) -> Result<Vec<Row<N>>, (u64, String)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    for separator in SEPARATORS {
        let mut rows = records(&text, separator);
        let header = rows.by_ref().take(TITLE_ROWS + 1).find_map(|(_, cells)| {
            let places = columns.map(|column| cells.iter().position(|cell| is_named(cell, column)));
            places[..required].iter().all(Option::is_some).then_some((places, cells))
        });
        let Some((places, header)) = header else { continue };
        let row = |(line, cells): (u64, Vec<String>)| {
            if cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                return Err((line, "the row has more cells than the header; put a cell that holds the separator in quotes".into()));
            }
            let cells = places
                .map(|place| place.map(|place| cells.get(place).cloned().unwrap_or_default()));
            if cells.iter().flatten().any(|cell| cell.contains('\n')) {
                return Err((
                    line,
                    "a cell runs over several lines; close its quote or take out the line break"
                        .into(),
                ));
            }
            Ok(Row { line, cells })
        };
        return rows.filter(|(_, cells)| *cells != header).map(row).collect();
    }
    Err((
        1,
        format!(
            "no header row was found; the columns are {}, parted by tabs, commas or semicolons",
            columns.join(", ")
        ),
    ))
}

/// Whether a text has a header row with these columns.
pub fn has_header(text: &str, columns: &[&str]) -> bool {
    let is_header = |(_, cells): (u64, Vec<String>)| {
        columns.iter().all(|column| cells.iter().any(|cell| is_named(cell, column)))
    };
    SEPARATORS
        .into_iter()
        .any(|separator| records(text, separator).take(TITLE_ROWS + 1).any(is_header))
}

/// Whether a header cell names the column, in any case and in the singular or plural.
fn is_named(cell: &str, column: &str) -> bool {
    cell.trim_end_matches(['s', 'S']).eq_ignore_ascii_case(column.trim_end_matches('s'))
}

/// The trimmed cells of each row that is neither blank nor a comment, with its line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (u64, Vec<String>)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    // Reading valid UTF-8 from memory, with any number of cells, cannot fail.
    reader.into_records().map_while(Result::ok).filter_map(move |record| {
        let start = record.position()?;
        let blank_lines = text.as_bytes()[start.byte() as usize..]
            .iter()
            .take_while(|&&byte| byte == b'\n')
            .count();
        let cells: Vec<String> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        let is_data = cells.iter().any(|cell| !cell.is_empty()) && !cells[0].starts_with('#');
        is_data.then_some((start.line() + blank_lines as u64, cells))
    })
}

/// The rows of a table that is compiled in: tab-separated, with `#` comments and no header.
pub fn built_in<const N: usize>(text: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let mut cells = line.split('\t');
        std::array::from_fn(|_| cells.next().unwrap_or_default())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_with_a_title_and_semicolons_reads_as_plain_tsv_does() {
        let sheet = "My words;;\r\n;;\r\nNouns;Notes; CONCEPT \r\n\r\n\"a; b\";x;C\r\n";
        let rows = parse(sheet, ["concept", "noun", "use"], 1).unwrap();
        assert_eq!(rows.len(), 1);
        assert_eq!(
            (rows[0].line, &rows[0].cells),
            (5, &[Some("C".into()), Some("a; b".into()), None])
        );
    }

    #[test]
    fn an_open_quote_or_a_stray_separator_is_an_error() {
        assert_eq!(parse("a,b\n1,\"x\n2,y\n", ["a", "b"], 2).err().unwrap().0, 2);
        assert_eq!(parse("a,b\n1,x\n2,y,z\n", ["a", "b"], 2).err().unwrap().0, 3);
    }
}
