//! Pairs the trees that a parser writes with the lines that it was sent.
//!
//! The words of a line's trees must spell the line's ASCII letters and digits, in order. That lets
//! a parser tokenise, split and respell punctuation as it likes, and still shows at once when a
//! sentence is dropped, added or moved.

use std::mem;

use super::Skipped;
use super::backend::Parsed;
use crate::conllu::{Content, Fault, MAX_SENTENCE_BYTES, Reader, lines};

/// What Penn Treebank and XML tokenisers write for punctuation.
const ESCAPES: [&str; 11] = [
    "-lrb-", "-rrb-", "-lsb-", "-rsb-", "-lcb-", "-rcb-", "&amp;", "&lt;", "&gt;", "&quot;",
    "&apos;",
];
/// CoNLL-U has ten columns.
const TABS_IN_ROW: usize = 9;
/// Enough of a sentence to recognise it in a message.
const EXCERPT_CHARS: usize = 80;

/// What is compared of a text.
#[derive(Default)]
struct Spelling {
    letters: Vec<u8>,
    /// The other characters after the last letter, white space aside.
    marks_after: usize,
}

impl Spelling {
    fn of(text: &str) -> Spelling {
        let letters = text.bytes().filter(u8::is_ascii_alphanumeric);
        let marks = text.chars().rev().take_while(|c| !c.is_ascii_alphanumeric());
        Spelling {
            letters: letters.map(|letter| letter.to_ascii_lowercase()).collect(),
            marks_after: marks.filter(|c| !c.is_whitespace()).count(),
        }
    }

    fn unescaped(text: &str) -> Spelling {
        let plain = |text: String, escape: &&str| text.replace(escape, "?");
        Spelling::of(&ESCAPES.iter().fold(text.to_ascii_lowercase(), plain))
    }
}

/// The rows of one tree, and the text that they spell.
#[derive(Default)]
struct Tree {
    rows: Vec<u8>,
    words: String,
    /// The last word of the latest multiword token, whose own row has their spelling.
    covered: u32,
}

/// The trees of one line.
#[derive(Default)]
struct Answer {
    rows: Vec<u8>,
    /// What the line has and the trees have not yet.
    owed: Spelling,
}

/// The answers to one batch. An error says how the output is out of step.
pub struct Answers<'a> {
    sent: &'a [&'a str],
    begun: Vec<Answer>,
    line: Vec<u8>,
    tree: Tree,
    trees: usize,
}

impl<'a> Answers<'a> {
    pub fn to(sent: &'a [&'a str]) -> Answers<'a> {
        Answers { sent, begun: Vec::new(), line: Vec::new(), tree: Tree::default(), trees: 0 }
    }

    /// The trees taken so far, as a measure of progress.
    pub fn trees(&self) -> usize {
        self.trees
    }

    /// Whether every letter that was sent has come back.
    pub fn are_complete(&self) -> bool {
        self.begun.len() == self.sent.len() && !self.is_within_line()
    }

    /// Whether a further tree might hold the latest line's closing punctuation.
    pub fn may_go_on(&self) -> bool {
        self.lacks_marks() || !self.tree.rows.is_empty()
    }

    fn lacks_marks(&self) -> bool {
        self.begun.last().is_some_and(|answer| answer.owed.marks_after > 0)
    }

    fn is_within_line(&self) -> bool {
        self.begun.last().is_some_and(|answer| !answer.owed.letters.is_empty())
    }

    pub fn feed(&mut self, output: &[u8]) -> Result<(), String> {
        for piece in output.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                let mut line = mem::take(&mut self.line);
                self.take_line(&line)?;
                line.clear();
                self.line = line;
            }
        }
        let answer = self.begun.last().map_or(0, |answer| answer.rows.len());
        if answer + self.tree.rows.len() + self.line.len() > MAX_SENTENCE_BYTES {
            return Err(format!("it wrote over {} MiB for one line", MAX_SENTENCE_BYTES >> 20));
        }
        Ok(())
    }

    /// Takes what a program that ended well left without a blank line. A pipeline ends well even
    /// if its first program dies in the middle of a row, so half a row is left out.
    pub fn end(&mut self) -> Result<(), String> {
        let tabs = self.line.iter().filter(|&&byte| byte == b'\t').count();
        let is_half_a_row = self.line.first().is_some_and(u8::is_ascii_digit) && tabs < TABS_IN_ROW;
        if is_half_a_row { Ok(()) } else { self.feed(b"\n\n") }
    }

    /// The parses of the first lines. After a failure, one that may lack its end is left out.
    pub fn into_parses(mut self, failed: bool) -> Vec<Parsed> {
        if self.is_within_line() || failed && self.lacks_marks() {
            self.begun.pop();
        }
        self.begun.into_iter().map(|answer| validated(answer.rows)).collect()
    }

    fn take_line(&mut self, line: &[u8]) -> Result<(), String> {
        let line = lines::without_bom(line);
        if line.trim_ascii().is_empty() {
            let tree = mem::take(&mut self.tree);
            return if tree.rows.is_empty() { Ok(()) } else { self.take_tree(&tree) };
        } else if line.starts_with(b"#") {
            return Ok(());
        }
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let text = String::from_utf8_lossy(line);
        let mut columns = text.split('\t');
        let id = columns.next().filter(|id| id.starts_with(|c: char| c.is_ascii_digit()));
        let (Some(id), Some(form)) = (id, columns.next()) else {
            return Err(format!("it wrote {}, which is not CoNLL-U", excerpt(&text)));
        };
        let tree = &mut self.tree;
        let is_spelt = match id.split_once('-') {
            Some((_, last)) => {
                tree.covered = last.parse().unwrap_or(0);
                true
            }
            None => {
                !id.contains('.') && !id.parse().is_ok_and(|id| (1..=tree.covered).contains(&id))
            }
        };
        if is_spelt {
            tree.words.extend([form, " "]);
        }
        tree.rows.extend_from_slice(line);
        tree.rows.push(b'\n');
        Ok(())
    }

    fn take_tree(&mut self, tree: &Tree) -> Result<(), String> {
        if self.place(tree, &Spelling::of(&tree.words))
            || self.place(tree, &Spelling::unescaped(&tree.words))
        {
            self.trees += 1;
            return Ok(());
        }
        let words = excerpt(tree.words.trim_end());
        Err(match self.sent.get(self.begun.len() - usize::from(self.is_within_line())) {
            Some(line) => format!("it answered {} with {words}", excerpt(line)),
            None => format!("it wrote {words} when every line had its answer"),
        })
    }

    /// Adds a tree to the line that it goes on with or starts, if there is one.
    fn place(&mut self, tree: &Tree, spelt: &Spelling) -> bool {
        if !self.is_within_line() && !self.closes_line(tree, spelt) {
            let Some(line) = self.sent.get(self.begun.len()) else { return false };
            let owed = Spelling::of(line);
            let starts_alike = if spelt.letters.is_empty() {
                !line.starts_with(|c: char| c.is_ascii_alphanumeric())
            } else {
                owed.letters.starts_with(&spelt.letters)
            };
            if !starts_alike {
                return false;
            }
            self.begun.push(Answer { rows: Vec::new(), owed });
        }
        let fits = |answer: &&mut Answer| answer.owed.letters.starts_with(&spelt.letters);
        let Some(Answer { rows, owed }) = self.begun.last_mut().filter(fits) else { return false };
        owed.letters.drain(..spelt.letters.len());
        if owed.letters.is_empty() {
            owed.marks_after = owed.marks_after.saturating_sub(spelt.marks_after);
        }
        rows.extend_from_slice(&tree.rows);
        rows.push(b'\n');
        true
    }

    /// Whether a tree is only the punctuation that the latest line still lacks.
    fn closes_line(&self, tree: &Tree, spelt: &Spelling) -> bool {
        let is_tree = |line: &&str| line.replace(' ', "") == tree.words.replace(' ', "");
        spelt.letters.is_empty()
            && self.lacks_marks()
            && !self.sent.get(self.begun.len()).is_some_and(is_tree)
    }
}

fn validated(rows: Vec<u8>) -> Parsed {
    let mut reader = Reader::new(&rows);
    while let Some(block) = reader.next_block() {
        match block.content {
            Content::Sentence(_) => {}
            Content::Broken(_, fault) => return Err(Skipped::Invalid(fault)),
            // Its rows are all ranges or empty nodes.
            Content::Comments => return Err(Skipped::Invalid(Fault::Id(1))),
        }
    }
    String::from_utf8(rows).map_err(|_| Skipped::Invalid(Fault::Encoding))
}

pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
