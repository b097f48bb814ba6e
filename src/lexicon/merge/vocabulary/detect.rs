//! Tells the kinds of lexicon file apart by their content.
//!
//! Nearly any text could pass for a synonym list, so that format is the last resort: a faulty table
//! or a file of another kind must end in an error, not in nonsense synonyms.

use framewright_core::decode;

use super::{Format, lists, mesh_ascii, mesh_xml};
use crate::input::{Text, table};
use crate::kb;
use crate::lexicon::COLUMNS;

/// How many rows are searched for a header. It is well beyond the title rows that a table may have,
/// so that a table with too many gets the table reader's error.
const HEADER_ROWS: usize = 100;
/// How many columns are searched for the kinds: those of a table, and as many for notes.
const KIND_COLUMNS: usize = 2 * COLUMNS.len();
/// Members that tell the zip archive of a workbook from other archives.
const WORKBOOK_MEMBERS: [&str; 3] = ["[Content_Types].xml", "xl/", "opendocument.spreadsheet"];

/// A kind of file that holds words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    /// A lexicon table, or what was plainly meant as one.
    Table,
    Vocabulary(Format),
}

impl Content {
    /// The content of a file by how it starts.
    pub fn of(file: &Text) -> Option<Content> {
        let start = &file.start;
        let text = decode::text(start);
        if text.starts_with("PK\x03\x04") {
            // The table reader says how to export a workbook.
            let is_workbook = WORKBOOK_MEMBERS.iter().any(|member| text.contains(member));
            return is_workbook.then_some(Content::Table);
        }
        if start.iter().any(|byte| matches!(byte, 0..=8 | 0x0e..=0x19)) {
            // It is no text, unless a table has a stray character in it.
            let is_table = table::has_header(&text, &COLUMNS[..2]);
            return is_table.then_some(Content::Table);
        }
        let lines: Vec<&str> = text
            .lines()
            .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
            .collect();
        let Some(first) = lines.first().map(|line| line.trim()) else {
            return Some(Content::Table);
        };
        let rows: Vec<Vec<&str>> = lines.iter().map(|line| rough_cells(line)).collect();
        let top = &rows[..rows.len().min(HEADER_ROWS)];
        // Below a title, MeSH's lines could pass for sets of synonyms.
        if lines.iter().any(|line| mesh_ascii::opens_record(line.trim())) {
            Some(Content::Vocabulary(Format::MeshAscii))
        } else if mesh_xml::has_descriptor_root(start) {
            Some(Content::Vocabulary(Format::MeshXml))
        } else if top.iter().any(|row| is_header(row)) {
            // This comes before the tests for other files, as a title row may look like anything.
            Some(Content::Table)
        } else if first.starts_with('<')
            || is_json(first)
            || lines.iter().any(|line| is_conllu(line))
            || kb::knowledge_base::holds_events(file)
        {
            None
        } else if has_kind_column(&rows) {
            Some(Content::Table)
        } else {
            lists::is_list(&lines).then_some(Content::Vocabulary(Format::SynonymList))
        }
    }
}

/// A line's cells by any separator that someone might try for a table, even spaces.
fn rough_cells(line: &str) -> Vec<&str> {
    let cells: Vec<&str> = if line.contains(lists::SEPARATORS) {
        line.split(lists::SEPARATORS).collect()
    } else {
        line.split_whitespace().collect()
    };
    cells.into_iter().map(|cell| cell.trim().trim_matches('"').trim()).collect()
}

/// How many of the names the row has as cells, in any case and in the singular or plural.
fn count_named(row: &[&str], names: &[&str]) -> usize {
    let has = |name| row.iter().any(|cell| table::is_named(cell, name));
    names.iter().filter(|name| has(name)).count()
}

/// One column's name is not enough: "kind, sort, type" is a set of synonyms.
fn is_header(row: &[&str]) -> bool {
    let named = count_named(row, &COLUMNS);
    let filled = row.iter().filter(|cell| !cell.is_empty()).count();
    named >= 2 && (2 * named >= filled || count_named(row, &COLUMNS[..2]) == 2)
}

/// Whether half of some column or more says `event` or `entity`. A list may have either as a name.
fn has_kind_column(rows: &[Vec<&str>]) -> bool {
    let is_kind = |cell: &str| {
        ["event", "events", "entity", "entities"].iter().any(|kind| cell.eq_ignore_ascii_case(kind))
    };
    let rows = || rows.iter().filter(|row| row.len() > 1);
    (0..KIND_COLUMNS).any(|column| {
        let cells = || rows().filter_map(|row| row.get(column)).filter(|cell| !cell.is_empty());
        let kinds = cells().filter(|&&cell| is_kind(cell)).count();
        // The last name of a list's longest line is alone in its column.
        let is_column = kinds > 1 || column == 1 || rows().count() <= 2;
        kinds > 0 && is_column && 2 * kinds >= cells().count()
    })
}

/// A name may start with a bracket too: "[3H]thymidine".
fn is_json(first_line: &str) -> bool {
    first_line.strip_prefix(['{', '[']).is_some_and(|rest| {
        rest.trim_start().chars().next().is_none_or(|next| "\"{}[]".contains(next))
    })
}

/// A word's line starts with its number and has ten columns, or about ten if the file is faulty.
fn is_conllu(line: &str) -> bool {
    let cells: Vec<&str> = line.split('\t').collect();
    let is_number = |cell: &str| cell.parse::<u32>().is_ok();
    cells.len() >= 8 && is_number(cells[0]) && (is_number(cells[6]) || cells.contains(&"_"))
}
