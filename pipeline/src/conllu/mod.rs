//! Reads CoNLL-U sentences, borrowing every column from the text.
//!
//! A sentence that is handed on is valid UTF-8, numbers its words from 1, and is free of cycles and
//! of heads outside it. Later stages index by head without checking again.

pub mod lines;
mod rows;
#[cfg(test)]
pub mod tests;
mod window;
mod word;

pub use rows::prefix;
use rows::{COLUMNS, Row, number};
pub use window::PREFIX_MASKS;
pub use word::Word;
use xxhash_rust::xxh3::xxh3_64;

/// The most words in a sentence. The longest of the reference corpus has 376.
pub const MAX_WORDS: usize = 10_000;
/// The most bytes between two blank lines, and so in a line.
pub const MAX_SENTENCE_BYTES: usize = 16 << 20;

/// The most bytes of a sentence's text that are kept.
const MAX_TEXT_BYTES: usize = 1000;

/// A sound sentence.
pub struct Sentence<'s, 'a> {
    pub words: &'s [Word<'a>],
    /// A hash of the rows.
    pub hash: u64,
    text: Option<&'a [u8]>,
}

impl<'s, 'a> Sentence<'s, 'a> {
    pub fn with_text(self, text: &'a str) -> Sentence<'s, 'a> {
        Sentence { text: Some(text.as_bytes()), ..self }
    }

    /// The `# text` comment, or else the words with spaces between.
    pub fn whole_text(&self) -> String {
        let mut text = Vec::new();
        self.write_start(usize::MAX, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// Appends the text, and may stop once it has more than `enough` bytes.
    fn write_start(&self, enough: usize, out: &mut Vec<u8>) {
        let start = out.len();
        match self.text {
            Some(text) => out.extend(&text[..text.len().min(enough)]),
            None => {
                for word in self.words {
                    out.extend(word.form);
                    out.push(b' ');
                    if out.len() - start > enough {
                        break;
                    }
                }
                out.pop();
            }
        }
    }

    /// The same, but a long one is cut, which bounds a sample in bytes too.
    pub fn text(&self) -> String {
        let mut text = Vec::new();
        self.write_text(&mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// Appends the [`text`](Self::text).
    pub fn write_text(&self, out: &mut Vec<u8>) {
        let start = out.len();
        self.write_start(MAX_TEXT_BYTES + 2 * size_of::<char>(), out);
        let opens_character = |&at: &usize| out[at] & 0xc0 != 0x80;
        if let Some(end) = (start + MAX_TEXT_BYTES..out.len()).find(opens_character) {
            out.truncate(end);
            out.extend("…".as_bytes());
        }
    }
}

/// Why a sentence cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Fault {
    #[error("the row has {0} of the {COLUMNS} tab-separated columns")]
    ShortRow(usize),
    #[error(
        "the ID should be {0}, since words are numbered from 1 and a blank line ends a sentence"
    )]
    Id(usize),
    #[error("the HEAD is neither 0 nor the ID of a word in the sentence")]
    Head,
    #[error("the heads form a cycle")]
    Cycle,
    #[error("the line is not valid UTF-8")]
    Encoding,
    #[error("the sentence has more than {MAX_WORDS} words")]
    TooLong,
    #[error("the file is cut off in the middle of a row")]
    CutOff,
    #[error("there is no blank line in the {} MiB from this line on, which is the limit for a sentence", MAX_SENTENCE_BYTES >> 20)]
    Endless,
}

impl Fault {
    /// Whether the rest of the file cannot be trusted either.
    pub fn spoils_file(self) -> bool {
        matches!(self, Fault::CutOff | Fault::Endless)
    }
}

/// The lines between two blank lines.
pub struct Block<'s, 'a> {
    /// The id of the document that starts here, empty if it has none.
    pub new_document: Option<&'a [u8]>,
    pub content: Content<'s, 'a>,
}

pub enum Content<'s, 'a> {
    Sentence(Sentence<'s, 'a>),
    /// The line, counted from 1 at the start of the text, and what is wrong with it.
    Broken(u32, Fault),
    Comments,
}

/// Reads the blocks of a text whose lines end in a bare newline.
pub struct Reader<'a> {
    rest: &'a [u8],
    line: u32,
    all_utf8: bool,
    words: Vec<Word<'a>>,
    ancestors: Vec<u32>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a [u8]) -> Reader<'a> {
        let all_utf8 = simdutf8::basic::from_utf8(text).is_ok();
        Reader {
            rest: text,
            line: 0,
            all_utf8,
            words: Vec::with_capacity(128),
            ancestors: Vec::new(),
        }
    }

    /// The number of lines read so far.
    pub fn lines(&self) -> u32 {
        self.line
    }

    pub fn next_block(&mut self) -> Option<Block<'_, 'a>> {
        if self.rest.is_empty() {
            return None;
        }
        self.words.clear();
        let (block, first_line) = (self.rest, self.line + 1);
        let (mut new_document, mut text, mut fault) = (None, None, None);
        // The rows are `block[rows.0..rows.1]`, whatever comments and line ends surround them.
        let mut rows = (0, 0);
        while !self.rest.is_empty() {
            let start = block.len() - self.rest.len();
            if let Some((word, length)) =
                Word::usual(self.rest, self.words.len() + 1, self.line + 1)
            {
                rows = (if self.words.is_empty() { start } else { rows.0 }, start + length);
                self.words.push(word);
                (self.rest, self.line) =
                    (self.rest.get(length + 1..).unwrap_or_default(), self.line + 1);
                continue;
            }
            let line = rows::first_line(self.rest);
            let ends_text = line.len() == self.rest.len();
            self.rest = self.rest.get(line.len() + 1..).unwrap_or_default();
            self.line += 1;
            if !line.first().is_some_and(u8::is_ascii_digit) {
                if lines::is_blank(line) {
                    break;
                }
                if lines::without_bom(line).starts_with(b"#") {
                    new_document = lines::new_document(line).or(new_document);
                    text = lines::sentence_text(line).or(text);
                    continue;
                }
            }
            if self.words.is_empty() {
                rows.0 = start + line.len() - lines::without_bom(line).len();
            }
            rows.1 = start + line.len();
            match self.push(&Row::first(line)) {
                Ok(()) => {}
                Err(Fault::ShortRow(_)) if ends_text => fault = Some((self.line, Fault::CutOff)),
                Err(found) => fault = fault.or(Some((self.line, found))),
            }
        }
        let block = &block[..block.len() - self.rest.len()];
        if block.len() > MAX_SENTENCE_BYTES {
            fault = Some((first_line, Fault::Endless));
        }
        let fault =
            fault.or_else(|| self.bad_encoding(block, first_line)).or_else(|| self.bad_tree());
        let content = match fault {
            Some((line, fault)) => Content::Broken(line, fault),
            None if self.words.is_empty() => Content::Comments,
            None => {
                let hash = xxh3_64(&block[rows.0..rows.1]);
                Content::Sentence(Sentence { words: &self.words, hash, text })
            }
        };
        Some(Block { new_document, content })
    }

    fn push(&mut self, row: &Row<'a>) -> Result<(), Fault> {
        if !row.is_whole() {
            return Err(Fault::ShortRow(1 + memchr::memchr_iter(b'\t', row.line).count()));
        }
        let expected = self.words.len() + 1;
        if number(row.column(0)) != Some(expected as u32) {
            let id = lines::without_bom(row.column(0));
            if is_range_or_empty_node(id) {
                return Ok(());
            } else if number(id) != Some(expected as u32) {
                return Err(Fault::Id(expected));
            }
        }
        if expected > MAX_WORDS {
            return Err(Fault::TooLong);
        }
        self.words.push(Word::new(row, self.line));
        Ok(())
    }

    fn bad_encoding(&self, block: &[u8], first_line: u32) -> Option<(u32, Fault)> {
        if self.all_utf8 {
            return None;
        }
        let valid = &block[..str::from_utf8(block).err()?.valid_up_to()];
        Some((first_line + memchr::memchr_iter(b'\n', valid).count() as u32, Fault::Encoding))
    }

    fn bad_tree(&mut self) -> Option<(u32, Fault)> {
        let length = self.words.len();
        if self.words.iter().fold(0, |most, word| word.head.max(most)) as usize > length {
            self.detach_collapsed_words();
            if let Some(word) = self.words.iter().find(|word| word.head as usize > length) {
                return Some((word.line, Fault::Head));
            }
        }
        // Each round at least doubles how far up every word points, with no branch to mispredict.
        // What has not reached the root after the longest possible path points into a cycle.
        self.ancestors.clear();
        self.ancestors.push(0);
        self.ancestors.extend(self.words.iter().map(|word| word.head));
        let ancestors = &mut self.ancestors[..];
        let mut highest = 0;
        for _ in 0..=length.checked_ilog2()? {
            highest = 0;
            for index in 1..ancestors.len() {
                ancestors[index] = ancestors[ancestors[index] as usize];
                highest = highest.max(ancestors[index]);
            }
            if highest == 0 {
                return None;
            }
        }
        Some((self.words[highest as usize - 1].line, Fault::Cycle))
    }

    /// Collapsed Stanford dependencies leave a preposition or conjunction with no head or label.
    fn detach_collapsed_words(&mut self) {
        let is_collapsed = |word: &Word| {
            word.label().starts_with(b"prep") && word.label().contains(&b'_')
                || word.label().starts_with(b"conj_")
                || word.label() == b"agent"
        };
        if self.words.iter().any(is_collapsed) {
            let is_loose = |word: &&mut Word| {
                word.head == u32::MAX && matches!(word.label(), b"_" | b"erased")
            };
            self.words.iter_mut().filter(is_loose).for_each(|word| word.head = 0);
        }
    }
}

fn is_range_or_empty_node(id: &[u8]) -> bool {
    let mark = id.iter().position(|byte| matches!(byte, b'-' | b'.'));
    mark.is_some_and(|at| number(&id[..at]).is_some() && number(&id[at + 1..]).is_some())
}
