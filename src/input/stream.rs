//! Reads lines, and the rows of a table, from a file of any size. A bad one costs only itself.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use framewright_core::decode;

use super::table::{self, Header, MAX_LINE_BYTES};
use super::{Fault, Text, composed, line_ends};

/// Rows are cut from blocks of whole lines, of about this size. A quoted cell may run over several
/// lines, but not over more than a block.
const BLOCK_BYTES: usize = 64 << 10;

/// A record with its line, or else why that record cannot be read.
pub type Record<T> = Result<(u64, T), Fault>;

/// The lines of a text, decoded and without their ends. Nothing follows an error.
pub struct Lines {
    input: Option<BufReader<Box<dyn Read>>>,
    line: u64,
}

impl Lines {
    pub fn new(text: Text) -> Lines {
        Lines { input: Some(text.into_reader()), line: 0 }
    }
}

impl Iterator for Lines {
    type Item = Result<Record<String>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut input, mut bytes) = (self.input.take()?, Vec::new());
        self.line += 1;
        let mut read = input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
        let is_whole = bytes.pop_if(|last| *last == b'\n').is_some();
        let is_long = !is_whole && bytes.len() > MAX_LINE_BYTES;
        if is_long {
            read = input.skip_until(b'\n').map(|_| MAX_LINE_BYTES);
        }
        match read {
            Ok(0) => return None,
            Ok(_) => self.input = Some(input),
            Err(error) => return Some(Err(Fault::unreadable(self.line, &error))),
        }
        Some(Ok(match is_long {
            true => Err(table::long_line(self.line)),
            // Files may have been joined end to end, so any line may have a byte order mark.
            false => Ok((self.line, composed(decode::text(&bytes).trim_start_matches('\u{feff}')))),
        }))
    }
}

/// The cells of each row that is neither blank nor a comment. Nothing follows an error.
pub struct Rows {
    lines: Lines,
    separator: u8,
    /// The lines that are yet to be cut, and the number of the first.
    block: (u64, String),
    ready: VecDeque<<Rows as Iterator>::Item>,
}

impl Rows {
    pub fn new(text: Text, separator: u8) -> Rows {
        let (block, ready) = Default::default();
        Rows { lines: Lines::new(text), separator, block, ready }
    }

    /// Cuts one more block into rows, and says whether more may follow.
    fn fill(&mut self) -> bool {
        let (mut fault, mut goes_on) = (None, true);
        let size = self.block.1.len() + BLOCK_BYTES;
        while goes_on && fault.is_none() && self.block.1.len() < size {
            match self.lines.next() {
                Some(Ok(Ok((line, text)))) => {
                    if self.block.1.is_empty() {
                        self.block.0 = line;
                    }
                    self.block.1.extend([&text, "\n"]);
                }
                Some(Ok(Err(bad_line))) => fault = Some(Ok(Err(bad_line))),
                Some(Err(bad_file)) => fault = Some(Err(bad_file)),
                None => goes_on = false,
            }
        }
        let (mut first, block) = std::mem::take(&mut self.block);
        let mut rest = block.as_str();
        while let Some(open) = self.cut(first, rest) {
            first += line_ends(&rest.as_bytes()[..open]);
            rest = &rest[open..];
            if goes_on && fault.is_none() && rest.len() < BLOCK_BYTES {
                // Its quote may be closed in the next block.
                self.block = (first, rest.to_owned());
                break;
            }
            let (line, others) = rest.split_once('\n').unwrap_or((rest, ""));
            self.ready.push_back(Ok(self.misquoted(first, line, table::OPEN_QUOTE)));
            (first, rest) = (first + 1, others);
        }
        self.ready.extend(fault);
        goes_on
    }

    /// Takes the rows of a text up to the first with an open quote, and gives that one's offset.
    fn cut(&mut self, first: u64, text: &str) -> Option<usize> {
        for record in table::records(text, self.separator) {
            let line = first + record.line - 1;
            let has_quote = record.written.contains('"');
            if record.has_open_quote || has_quote && record.is_cut_short(text) {
                return Some(record.written.as_ptr().addr() - text.as_ptr().addr());
            }
            let is_misquoted = has_quote && record.cells.iter().any(|c| record.is_misquoted(c));
            self.ready.push_back(Ok(match is_misquoted {
                true => self.misquoted(line, record.written, table::INNER_QUOTE),
                false => Ok((line, record.cells)),
            }));
        }
        None
    }

    /// Databases write tab-separated files with no quoting, so there a stray quote is part of its cell.
    fn misquoted(&self, line: u64, written: &str, cause: &str) -> Record<Vec<String>> {
        match self.separator == b'\t' && !written.trim_end().contains('\n') {
            true => Ok((line, written.split('\t').map(|cell| cell.trim().to_owned()).collect())),
            false => Err(Fault::new(line, cause)),
        }
    }
}

impl Iterator for Rows {
    type Item = Result<Record<Vec<String>>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && self.fill() {}
        self.ready.pop_front()
    }
}

/// The rows below a header, each with as many cells as that has.
pub fn below(
    header: &Header,
    text: Text,
) -> impl Iterator<Item = Result<Record<Vec<String>>, Fault>> + use<> {
    let Header { line: top, cells: names, separator } = header.clone();
    Rows::new(text, separator).filter_map(move |row| match row {
        Ok(Ok((line, _)) | Err(Fault { line, .. })) if line <= top => None,
        Ok(Ok((_, cells))) if cells == names => None,
        Ok(Ok((line, cells))) if cells.iter().skip(names.len()).any(|cell| !cell.is_empty()) => {
            Some(Ok(Err(Fault::new(line, table::MORE_CELLS))))
        }
        Ok(Ok((line, mut cells))) => {
            cells.resize(names.len(), String::new());
            Some(Ok(Ok((line, cells))))
        }
        fault => Some(fault),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::testing::text;

    fn rows(file: &str, separator: u8) -> Vec<Result<(u64, String), u64>> {
        let rows = Rows::new(text(file), separator).map(Result::unwrap);
        rows.map(|row| row.map(|(line, cells)| (line, cells.join("/"))).map_err(|fault| fault.line))
            .collect()
    }

    #[test]
    fn an_open_quote_or_a_long_line_costs_only_its_row() {
        let file = format!("a,\"b\nc,d\n{}\ne,\"f\ng\"\nh,\"i", "x".repeat(MAX_LINE_BYTES + 1));
        let expected = [Err(1), Ok((2, "c/d".into())), Err(3), Ok((4, "e/f\ng".into())), Err(6)];
        assert_eq!(rows(&file, b','), expected);
    }

    #[test]
    fn between_tabs_a_stray_quote_is_part_of_its_cell() {
        let expected = [Ok((1, "\"free\" form/b".into())), Ok((2, "\"c/d".into()))];
        assert_eq!(rows("\"free\" form\tb\n\"c\td\n", b'\t'), expected);
    }

    #[test]
    fn a_quoted_cell_may_run_from_one_block_into_the_next() {
        let read = rows(&"a,\"b\nc\nd\"\n".repeat(BLOCK_BYTES / 2), b',');
        let expected = (0..BLOCK_BYTES as u64 / 2).map(|row| Ok((3 * row + 1, "a/b\nc\nd".into())));
        assert!(read.into_iter().eq(expected));
    }
}
