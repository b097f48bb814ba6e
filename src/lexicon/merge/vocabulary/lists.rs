//! Reads plain synonym lists: one set a line, as in "Block, prevent, stop".
//!
//! A line is parted by one separator alone, so the others can stand in its names. The cells are
//! split here because a CSV reader would split "1,2-diol" and miss a quote after a space.

use super::set::add;
use crate::input::Fault;

/// In order of precedence: the less often a name holds one, the earlier it stands.
pub const SEPARATORS: [char; 4] = ['\t', '|', ';', ','];
/// A list has two names or more on at least one line in this many. The rest may be lone names.
const LINES_PER_SET: usize = 4;
/// Prose ends a sentence on at least one line in this many, even when wrapped at 40 columns.
const LINES_PER_SENTENCE: usize = 5;
/// A cell with a full stop needs this many words to be taken for a clause.
const CLAUSE_WORDS: usize = 4;

/// Calls `sink` with each line's names.
pub fn parse(text: &str, sink: &mut dyn FnMut(&[String])) -> Result<(), Fault> {
    for (number, line) in (1..).zip(text.lines()) {
        let cells = cells(line).ok_or_else(|| {
            Fault::new(number, "a quote is not closed on its line; close it or take it out")
        })?;
        let mut set = Vec::new();
        cells.iter().for_each(|cell| add(&mut set, cell));
        if !set.is_empty() {
            sink(&set);
        }
    }
    Ok(())
}

/// Whether these lines, none of them blank or a comment, are sets of names and not running prose.
pub fn is_list(lines: &[&str]) -> bool {
    let (mut sets, mut sentences) = (0, 0);
    for line in lines {
        // A line with an open quote still counts, so that its error is reported.
        let cells = cells(line).or_else(|| cells(&line.replace('"', ""))).unwrap_or_default();
        let names = cells.iter().filter(|cell| cell.contains(char::is_alphabetic));
        sets += usize::from(names.count() > 1);
        sentences += usize::from(cells.iter().any(|cell| is_prose(cell)));
    }
    sets * LINES_PER_SET >= lines.len() && sentences * LINES_PER_SENTENCE < lines.len()
}

/// Whether a cell ends a sentence or heads a note ("licence: free"). Initials and short
/// abbreviations ("E. coli", "sp.") end none.
fn is_prose(cell: &str) -> bool {
    let is_last = |word: &str| word.len() > 3 && word.ends_with(['.', '?', '!']);
    cell.contains(": ")
        || cell.split_whitespace().count() >= CLAUSE_WORDS && cell.split_whitespace().any(is_last)
}

/// Whether a comma between these two texts is a part of a chemical name: "1,2-", "3',5'-", "N,N-".
pub fn joins_locants(before: &str, after: &str) -> bool {
    let before = before.trim_end_matches(['\'', '′', '’']);
    let is_digit = |character: char| character.is_ascii_digit();
    let follows_nitrogen =
        before.strip_suffix('N').is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
    let precedes_nitrogen =
        after.strip_prefix('N').is_some_and(|rest| rest.starts_with(['-', ',', '\'', '′', '’']));
    before.ends_with(is_digit) && after.starts_with(is_digit)
        || follows_nitrogen && precedes_nitrogen
}

/// A line's cells without its comment, or `None` if a quote is left open.
fn cells(line: &str) -> Option<Vec<String>> {
    let line = line.trim();
    // A spreadsheet quotes a comment that holds a comma.
    if line.trim_start_matches('"').starts_with('#') {
        return Some(Vec::new());
    }
    // Each piece of text, with the separator that stands before it.
    let mut pieces = vec![(None, String::new())];
    let (mut is_quoted, mut is_blank) = (false, true);
    let mut characters = line.char_indices().peekable();
    while let Some((at, character)) = characters.next() {
        let (before, after) = (&line[..at], &line[at + character.len_utf8()..]);
        let (_, piece) = pieces.last_mut()?;
        match character {
            '"' if is_quoted && characters.next_if(|&(_, next)| next == '"').is_some() => {
                piece.push('"');
            }
            '"' if is_quoted || is_blank => is_quoted = !is_quoted,
            _ if is_quoted => piece.push(character),
            // Without the spaces it is a part of a name: "clone #3".
            '#' if before.ends_with([' ', '\t']) && after.starts_with(' ') => break,
            ',' if joins_locants(before, after) => piece.push(character),
            _ if SEPARATORS.contains(&character) => {
                pieces.push((Some(character), String::new()));
                is_blank = true;
                continue;
            }
            _ => piece.push(character),
        }
        is_blank &= character.is_whitespace();
    }
    // A separator with nothing after it is padding, and does not say how the line is parted.
    while pieces.pop_if(|(_, piece)| piece.trim().is_empty()).is_some() {}
    let separator =
        SEPARATORS.into_iter().find(|&mark| pieces.iter().any(|piece| piece.0 == Some(mark)));
    let mut cells: Vec<String> = Vec::new();
    for (mark, piece) in pieces {
        match cells.last_mut() {
            Some(cell) if mark != separator => cell.extend(mark.into_iter().chain(piece.chars())),
            _ => cells.push(piece),
        }
    }
    (!is_quoted).then_some(cells)
}

#[cfg(test)]
mod tests {
    use super::super::tests::{LIST, content, sets};
    use super::super::{Content, Format};

    #[test]
    fn a_line_is_a_set_whatever_parts_it() {
        assert_eq!(
            sets(Format::SynonymList, LIST).unwrap(),
            [
                "Block/prevent/stop",
                "cell membrane/plasma membrane/plasmalemma",
                "release/set free",
                "digest/break down",
                "propane-1,2-diol/propylene glycol",
                "3',5'-cyclic AMP/cAMP",
                "DMT/N,N-dimethyltryptamine",
                "protein, soluble/the \"free\" protein",
                "Ångström/angstrom",
            ]
        );
    }

    #[test]
    fn marks_that_do_not_part_a_line_stay_in_its_names() {
        for (line, expected) in [
            ("tRNA, charged\taminoacyl-tRNA", "tRNA, charged/aminoacyl-tRNA"),
            ("a, \"b; c\", a,,", "a/b; c"),
            ("a, b;", "a/b"),
            ("clone #3, 5\" disc # a note, with a comma", "clone #3/5\" disc"),
            ("IL-1, 17K factor", "IL-1/17K factor"),
            ("\"# a note, quoted\",,\nalone", "alone"),
        ] {
            assert_eq!(sets(Format::SynonymList, line).unwrap(), [expected]);
        }
    }

    #[test]
    fn an_open_quote_is_an_error_on_its_line() {
        let list = "a, b\r\n\r\n\"c, d\r\ne, f\r\n";
        assert_eq!(content(list), Some(Content::Vocabulary(Format::SynonymList)));
        assert!(sets(Format::SynonymList, list).unwrap_err().starts_with("f:3: a quote"));
    }
}
