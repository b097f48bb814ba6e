//! Gathers text into paragraphs, and hands their sentences to the sink in reading order.
//!
//! Sentences wait in a queue, because a document's header is complete only after its abstract, and
//! because a caption inside a paragraph is to follow that paragraph.

use std::borrow::Cow;
use std::io;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::characters::push_normalised;
use super::citations::{self, MARK};
use super::split::{split, split_long};
use super::{DocumentSink, Header, escaped, language};

/// A paragraph or a queue that grows past this is handed on before it is complete.
const MAX_HELD_BYTES: usize = 256 << 10;

pub struct Prose<'s> {
    pub sink: &'s mut dyn DocumentSink,
    /// Goes to the sink before the document's first sentence.
    pub header: Header,
    is_announced: bool,
    /// Whether each paragraph is known to be one sentence.
    pub is_split: bool,
    /// Whether the text may hold markup that was escaped twice.
    pub may_have_markup: bool,
    /// Whether the markup says that the paragraph is in another language than English.
    pub is_marked_foreign: bool,
    /// Whether the document has had such a paragraph, and whether the last one was.
    pub has_foreign: bool,
    follows_foreign: bool,
    paragraph: String,
    /// Paragraphs that a figure or the like has interrupted, innermost last.
    suspended: Vec<String>,
    /// Whether the paragraph ends here if a capital follows.
    may_end: bool,
    /// Sentences, a line each.
    queue: String,
    /// The sentences of the interruptions.
    asides: String,
    cleaner: citations::Cleaner,
}

impl<'s> Prose<'s> {
    pub fn new(sink: &'s mut dyn DocumentSink) -> Self {
        let (header, paragraph, suspended, queue, asides, cleaner) = Default::default();
        let (is_announced, is_split, may_end) = (false, false, false);
        Prose {
            sink,
            header,
            is_announced,
            is_split,
            may_have_markup: false,
            is_marked_foreign: false,
            has_foreign: false,
            follows_foreign: false,
            paragraph,
            suspended,
            may_end,
            queue,
            asides,
            cleaner,
        }
    }

    pub fn push(&mut self, text: &str) {
        if self.may_end
            && let Some(first) = text.trim_start().chars().next()
        {
            self.may_end = false;
            if first.is_uppercase() {
                self.end_paragraph();
            }
        }
        push_normalised(&mut self.paragraph, text);
    }

    /// Notes a citation at this place.
    pub fn push_mark(&mut self) {
        self.paragraph.push(MARK);
    }

    /// Leaves a gap for a displayed formula, which may have held the sentence's full stop.
    pub fn push_display(&mut self) {
        self.push(" ");
        self.may_end = true;
    }

    /// The paragraph so far.
    pub fn text(&self) -> &str {
        &self.paragraph
    }

    /// What was pushed since the paragraph had this length. The paragraph may have ended since.
    pub fn since(&self, length: usize) -> &str {
        self.paragraph.get(length..).unwrap_or_default()
    }

    /// Puts a mark before what was pushed since the paragraph had this length.
    pub fn insert(&mut self, length: usize, mark: char) {
        if self.paragraph.is_char_boundary(length) {
            self.paragraph.insert(length, mark);
        }
    }

    pub fn truncate(&mut self, length: usize) {
        if self.paragraph.is_char_boundary(length) {
            self.paragraph.truncate(length);
        }
    }

    pub fn end_paragraph(&mut self) {
        self.may_end = false;
        if !self.paragraph.is_empty() {
            self.enqueue(self.paragraph.len());
        }
        if self.suspended.is_empty() {
            self.queue.push_str(&self.asides);
            self.asides.clear();
        }
    }

    fn enqueue(&mut self, length: usize) {
        let queue = if self.suspended.is_empty() { &mut self.queue } else { &mut self.asides };
        let text = &self.paragraph[..length];
        let mut text =
            if self.may_have_markup { escaped::without_markup(text) } else { text.into() };
        if !text.is_ascii() && !is_nfc(&text) {
            text = Cow::Owned(text.nfc().collect());
        }
        let text = self.cleaner.clean(&text);
        let each = |sentence: &str| queue.extend([sentence, "\n"]);
        self.follows_foreign =
            language::is_foreign(text, self.is_marked_foreign, self.follows_foreign);
        if self.follows_foreign {
            self.has_foreign = true;
        } else if self.is_split {
            split_long(text, each)
        } else {
            split(text, each)
        }
        self.paragraph.drain(..length);
    }

    /// Sets the paragraph aside until `resume`.
    pub fn suspend(&mut self) {
        // Real figures are not nested deeply, and each level holds text.
        const MAX_LEVELS: usize = 8;
        if self.paragraph.is_empty() || self.suspended.len() >= MAX_LEVELS {
            self.end_paragraph();
        }
        self.suspended.push(std::mem::take(&mut self.paragraph));
    }

    pub fn resume(&mut self) {
        self.end_paragraph();
        self.paragraph = self.suspended.pop().unwrap_or_default();
        if self.paragraph.is_empty() { self.end_paragraph() } else { self.push(" ") }
    }

    /// Keeps memory bounded. To be called after every bounded amount of text.
    #[inline]
    pub fn relieve(&mut self) -> io::Result<()> {
        if self.paragraph.len() > MAX_HELD_BYTES {
            // The last sentence may be unfinished, and the end of the one before it undecided.
            let (mut before, mut last) = (0, 0);
            split(&self.paragraph, |sentence| {
                (before, last) = (last, sentence.as_ptr().addr() - self.paragraph.as_ptr().addr());
            });
            let is_enough = before > MAX_HELD_BYTES / 2;
            self.enqueue(if is_enough { before } else { self.paragraph.len() });
        }
        if self.asides.len() > MAX_HELD_BYTES {
            self.queue.push_str(&std::mem::take(&mut self.asides));
        }
        if self.queue.len() > MAX_HELD_BYTES { self.send() } else { Ok(()) }
    }

    fn send(&mut self) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_announced, true) {
            self.sink.document(std::mem::take(&mut self.header))?;
        }
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', self.queue.as_bytes()) {
            self.sink.sentence(&self.queue[start..end])?;
            start = end + 1;
        }
        self.queue.clear();
        Ok(())
    }

    pub fn end_document(&mut self) -> io::Result<()> {
        self.end_paragraph();
        self.send()?;
        if self.has_foreign {
            self.sink.note_foreign();
        }
        (self.header, self.is_announced) = Default::default();
        (self.is_marked_foreign, self.has_foreign, self.follows_foreign) = Default::default();
        Ok(())
    }
}
