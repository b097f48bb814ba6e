//! Reads a table as people and spreadsheets save it: any common separator, columns in any order and
//! case, and title rows above the header.

use super::{Fault, composed};

pub const SEPARATORS: [u8; 4] = *b"\t,;|";
/// How many rows may stand above the header.
const TITLE_ROWS: usize = 20;
/// A row is many times its size once it is cut into cells.
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
/// What starts a formula in a spreadsheet, with the wide forms of East Asian locales.
pub const FORMULA_MARKS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub(super) const OPEN_QUOTE: &str = "a quote is not closed; close it or take it out";
pub(super) const INNER_QUOTE: &str = "a quote stands inside a cell; put the whole cell in quotes, \
    straight after the separator, and double the quotes inside it";
pub(super) const MORE_CELLS: &str =
    "the row has more cells than the header; put a cell that holds the separator in quotes";

/// Rewrites each part of a cell that a spreadsheet could take for a formula, after any apostrophes.
pub fn with_formulas(cell: &str, rewrite: impl Fn(&str) -> String) -> String {
    let is_formula = |part: &str| part.trim_start_matches('\'').starts_with(FORMULA_MARKS);
    cell.split_inclusive([';', ','])
        .map(|part| if is_formula(part) { rewrite(part) } else { part.to_owned() })
        .collect()
}

/// A cell with an apostrophe wherever a formula could start.
pub fn guarded(cell: &str) -> String {
    with_formulas(cell, |part| format!("'{part}"))
}

/// One row's cells, in the order of the columns that were asked for.
pub struct Row<const N: usize> {
    pub line: u64,
    /// `None` where the table has no such column.
    pub cells: [Option<String>; N],
}

/// What a kind of table allows.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// Whether a row that starts with `#` is a comment.
    pub has_comments: bool,
    /// Whether a cell in quotes may run over several lines.
    pub has_line_breaks: bool,
}

/// The named columns, a row at a time. The first `required` must be there.
pub fn parse<'t, const N: usize>(
    text: &'t str,
    columns: [&str; N],
    required: usize,
) -> Result<impl Iterator<Item = Result<Row<N>, Fault>> + use<'t, N>, Fault> {
    parse_with(text, columns, required, Dialect { has_comments: true, has_line_breaks: false })
}

/// The same for a table in another dialect.
pub fn parse_with<'t, const N: usize>(
    text: &'t str,
    columns: [&str; N],
    required: usize,
    dialect: Dialect,
) -> Result<impl Iterator<Item = Result<Row<N>, Fault>> + use<'t, N>, Fault> {
    if let Some(index) = text.split('\n').position(|line| line.len() > MAX_LINE_BYTES) {
        return Err(long_line(index as u64 + 1));
    }
    let (Header { line, cells: header, .. }, records) = find_header(text, &columns[..required])
        .ok_or_else(|| {
            let columns = columns.join(", ");
            let remedy = format!("the columns are {columns}, parted by tabs, commas or semicolons");
            Fault::new(1, format_args!("no header row was found; {remedy}"))
        })?;
    let is_repeated =
        |column| header.iter().filter(|cell| cell.eq_ignore_ascii_case(column)).count() > 1;
    if let Some(column) = columns.into_iter().find(|&column| is_repeated(column)) {
        return Err(Fault::new(line, format_args!("two columns are called {column}; rename one")));
    }
    let places = columns.map(|column| header.iter().position(|cell| is_named(cell, column)));
    let width = header.len();
    let row = move |record: Record| {
        let cells = record.pick(places, width, dialect);
        let cells = cells.map_err(|cause| Fault::new(record.line, cause))?;
        Ok(Row { line: record.line, cells: cells.map(|cell| Some(composed(&cell?))) })
    };
    let is_row = move |record: &Record| {
        record.cells != header && !(dialect.has_comments && record.is_comment())
    };
    Ok(records.filter(is_row).map(row))
}

pub(super) fn long_line(line: u64) -> Fault {
    let limit = MAX_LINE_BYTES >> 20;
    let cause = format!("the line is longer than the limit of {limit} MiB; write one row a line");
    Fault::new(line, cause)
}

/// The row that names a table's columns.
#[derive(Clone)]
pub struct Header {
    pub line: u64,
    pub cells: Vec<String>,
    pub separator: u8,
}

impl Header {
    /// The header that has these columns, near the start of a text.
    pub fn of(text: &str, columns: &[&str]) -> Option<Header> {
        find_header(text, columns).map(|(header, _)| header)
    }
}

/// Whether a text has a header row with these columns.
pub fn has_header(text: &str, columns: &[&str]) -> bool {
    find_header(text, columns).is_some()
}

/// Whether a header cell names the column, in any case and in the singular or plural.
pub fn is_named(cell: &str, column: &str) -> bool {
    cell.trim_end_matches(['s', 'S']).eq_ignore_ascii_case(column.trim_end_matches('s'))
}

/// The header, and the records below it.
fn find_header<'t>(
    text: &'t str,
    columns: &[&str],
) -> Option<(Header, impl Iterator<Item = Record<'t>> + use<'t>)> {
    SEPARATORS.into_iter().find_map(|separator| {
        let mut records = all_records(text, separator);
        let mut above = records.by_ref().filter(|record| !record.is_comment()).take(TITLE_ROWS + 1);
        let header = above.find(|Record { cells, .. }| {
            columns.iter().all(|column| cells.iter().any(|cell| is_named(cell, column)))
        })?;
        Some((Header { line: header.line, cells: header.cells, separator }, records))
    })
}

/// The rows that are neither blank, comments nor the rule under a Markdown table's header.
pub(super) fn records(text: &str, separator: u8) -> impl Iterator<Item = Record<'_>> {
    all_records(text, separator).filter(|record| !record.is_comment())
}

/// The same with the comments.
fn all_records(text: &str, separator: u8) -> impl Iterator<Item = Record<'_>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut reader, mut cells) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    let all = std::iter::from_fn(move || {
        let start = reader.position().clone();
        // Reading valid UTF-8 from memory, with any number of cells, cannot fail.
        reader.read_record(&mut cells).ok().filter(|&is_read| is_read)?;
        let taken = &text[start.byte() as usize..reader.position().byte() as usize];
        let written = taken.trim_start_matches('\n');
        Some(Record::new(start.line() + (taken.len() - written.len()) as u64, written, &cells))
    });
    let rule: &[char] = if separator == b'|' { &['-', ':'] } else { &[] };
    all.filter(move |Record { cells, has_open_quote, .. }| {
        let is_blank = cells.iter().all(|cell| cell.trim_matches(rule).is_empty());
        *has_open_quote || !is_blank
    })
}

/// A row as the CSV reader gives it. That takes any fault of quoting in silence, so each cell is
/// looked for in the row's own text.
pub(super) struct Record<'t> {
    pub line: u64,
    pub written: &'t str,
    /// Trimmed, and without the quotes around them.
    pub cells: Vec<String>,
    /// Whether a cell has swallowed the rows after it.
    pub has_open_quote: bool,
}

impl<'t> Record<'t> {
    fn new(line: u64, written: &'t str, cells: &csv::StringRecord) -> Record<'t> {
        let is_open = |cell: &str| {
            cell.trim().contains('\n')
                && [cell, cell.trim_end_matches(' ')]
                    .iter()
                    .all(|cell| !written.contains(&quoted(cell)))
        };
        let tidy = |cell: &str| {
            // After a space the reader takes no quote for one.
            let inner = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            match inner.filter(|inner| cell.starts_with(' ') && !inner.contains('"')) {
                Some(inner) => inner.trim().to_owned(),
                None => cell.trim().to_owned(),
            }
        };
        let has_open_quote = cells.iter().any(is_open);
        Record { line, written, cells: cells.iter().map(tidy).collect(), has_open_quote }
    }

    fn is_comment(&self) -> bool {
        !self.has_open_quote && self.cells[0].starts_with('#')
    }

    pub fn is_misquoted(&self, cell: &str) -> bool {
        let is_split = cell.starts_with('"') && cell.matches('"').count() == 1;
        !self.written.contains(&cell.replace('"', "\"\""))
            && (is_split || !self.written.contains(cell))
    }

    /// Whether the text that it is the last row of ends inside its last cell's quotes.
    pub fn is_cut_short(&self, text: &str) -> bool {
        let last = self.cells.last().map_or("", String::as_str).replace('"', "\"\"");
        let before = self.written.trim_end().strip_suffix(&last).map(str::trim_end);
        self.written.as_bytes().as_ptr_range().end == text.as_bytes().as_ptr_range().end
            && before.is_some_and(|before| before.ends_with('"'))
            && self.written.matches('"').count() % 2 == 1
    }

    /// The cells at these places, in a table of `width` columns.
    fn pick<const N: usize>(
        &self,
        places: [Option<usize>; N],
        width: usize,
        dialect: Dialect,
    ) -> Result<[Option<String>; N], &'static str> {
        let cells = places.map(|place| Some(self.cells.get(place?).cloned().unwrap_or_default()));
        if self.has_open_quote {
            Err(OPEN_QUOTE)
        } else if cells.iter().flatten().any(|cell| self.is_misquoted(cell)) {
            Err(INNER_QUOTE)
        } else if self.cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            Err(MORE_CELLS)
        } else if !dialect.has_line_breaks && cells.iter().flatten().any(|cell| cell.contains('\n'))
        {
            Err("a cell runs over several lines; close its quote or take out the line break")
        } else {
            Ok(cells)
        }
    }
}

fn quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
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
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::input::testing::{assert_has_line, damaged, text};

    const SHEET: &str = "My words;;\n;;\nB;Notes; As \n\n\"a; b\";\"x\ny\";C\n# 5;\"\"\nd;;E\n";

    fn rows(text: &str) -> Result<Vec<(u64, [String; 2])>, Fault> {
        let rows = parse(text, ["a", "b"], 2)?.collect::<Result<Vec<_>, _>>()?.into_iter();
        Ok(rows.map(|row| (row.line, row.cells.map(Option::unwrap))).collect())
    }

    #[test]
    fn a_sheet_may_have_a_title_notes_and_comments() {
        let expected = [(5, ["C", "a; b"]), (8, ["E", "d"])];
        assert_eq!(rows(SHEET).unwrap(), expected.map(|(line, row)| (line, row.map(String::from))));
        assert_eq!(parse(SHEET, ["a", "z"], 1).unwrap().next().unwrap().unwrap().cells[1], None);
    }

    #[test]
    fn typed_tables_are_read_as_they_were_meant() {
        for (text, cell) in [
            ("\"a\", \"b\"\n1, \"x y\" \n", "x y"),
            ("a\tb\n1\tthe \"free\" 5\" form\n", "the \"free\" 5\" form"),
            ("a,b,bs\n1,x,\"y\nz\" \n", "x"),
            ("| a | b |\n|:--|---|\n| 1 | x |\n", "x"),
        ] {
            let cells: Vec<_> = rows(text).unwrap().into_iter().map(|(_, cells)| cells).collect();
            assert_eq!(cells, [["1", cell]]);
        }
    }

    #[test]
    fn what_would_lose_a_cell_is_an_error_on_its_line() {
        for (text, line, cause) in [
            ("a,b\n1,\"x\n2,y\n", 2, "not closed"),
            ("a,b,notes\n1,x,\"sic\n2,y,\n", 2, "not closed"),
            ("a,b,notes\n1,x,\"sic\n2,y,\"sic\n", 2, "not closed"),
            ("a,b\n# c,\"d\n1,x\n", 2, "not closed"),
            ("a\tb\n1\t\"free\" protein\n", 2, "inside a cell"),
            ("a,b,notes\n1, \"x, y\"\n", 2, "inside a cell"),
            ("a,b\n1,\"x\ny\"\n", 2, "several lines"),
            ("a,b\n1,x\n2,y,z\n", 3, "more cells"),
            ("\na,b,B\n1,x,y\n", 2, "two columns are called b"),
        ] {
            let fault = rows(text).unwrap_err();
            assert!(fault.line == line && fault.cause.contains(cause), "{text}: {fault:?}");
        }
    }

    proptest! {
        #[test]
        fn what_a_csv_writer_wrote_is_read_back(
            cells in prop::collection::vec(["x([\"\t,;|# é\\\\]{0,6}[\"y,])?"; 2], 0..5),
            notes in "[\"\n,;\tz]{0,6}",
            separator in select(&SEPARATORS[..]),
            style in select(&[csv::QuoteStyle::Always, csv::QuoteStyle::Necessary][..]),
        ) {
            let mut builder = csv::WriterBuilder::new();
            let mut writer = builder.delimiter(separator).quote_style(style).from_writer(vec![]);
            writer.write_record(["B", "notes", "a"]).unwrap();
            for [a, b] in &cells {
                writer.write_record([b, &notes, a]).unwrap();
            }
            let written = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let read: Vec<_> = rows(&written).unwrap().into_iter().map(|(_, row)| row).collect();
            prop_assert_eq!(read, cells);
        }

        #[test]
        fn a_damaged_table_is_read_or_refused_at_one_of_its_lines(bytes in damaged(SHEET)) {
            if let Err(fault) = text(&bytes).into_string().and_then(|text| rows(&text)) {
                assert_has_line(&fault.in_file("f"), &bytes);
            }
        }
    }
}
