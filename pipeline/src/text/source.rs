//! A window on the input that knows its line, and never ends a piece of text inside a character.

use std::io::{self, BufRead, Read};

use super::scan;

const WINDOW_BYTES: usize = 64 << 10;
/// The XML parser gathers a tag, comment or CDATA section whole, so their size needs a limit.
pub const MAX_MARKUP_BYTES: usize = 16 << 20;
/// More than the longest character reference.
pub const MAX_ENTITY_BYTES: usize = 40;

pub struct Source<'i> {
    input: &'i mut dyn Read,
    window: Vec<u8>,
    at: usize,
    /// Line feeds in what has left the window.
    lines: u64,
    is_ended: bool,
    /// What `fill_buf` has fetched since this was last set to zero.
    pub fetched: usize,
}

impl<'i> Source<'i> {
    pub fn new(input: &'i mut dyn Read) -> Self {
        let window = Vec::with_capacity(WINDOW_BYTES);
        Source { input, window, at: 0, lines: 0, is_ended: false, fetched: 0 }
    }

    pub fn line(&self) -> u64 {
        self.lines + memchr::memchr_iter(b'\n', &self.window[..self.at]).count() as u64 + 1
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        if !self.is_ended {
            self.lines = self.line() - 1;
            self.window.drain(..self.at);
            self.at = 0;
            let room = WINDOW_BYTES - self.window.len();
            self.is_ended = self.input.take(room as u64).read_to_end(&mut self.window)? < room;
        }
        Ok(())
    }

    /// What the window holds of the input to come.
    #[inline(always)]
    pub fn ahead(&self) -> &[u8] {
        &self.window[self.at..]
    }

    /// The last bytes that were taken.
    pub fn behind(&self, length: usize) -> &[u8] {
        &self.window[self.at - length..self.at]
    }

    /// Takes text up to the next `<`, or a window of it. Empty at a `<` and at the end.
    #[inline(always)]
    pub fn text(&mut self) -> io::Result<&[u8]> {
        let length = match scan::find(self.ahead(), *b"<") {
            Some(length) => length,
            None => {
                self.refill()?;
                memchr::memchr(b'<', self.ahead()).unwrap_or_else(|| self.whole_characters())
            }
        };
        Ok(self.advance(length))
    }

    /// Takes a window of whole lines, or else a part of one long line. Empty at the end.
    pub fn whole_lines(&mut self) -> io::Result<&[u8]> {
        self.refill()?;
        let rest = &self.window[self.at..];
        let length = if self.is_ended {
            rest.len()
        } else {
            // A carriage return in the last place may have its line feed in the next window.
            let rest = rest.strip_suffix(b"\r").unwrap_or(rest);
            memchr::memrchr2(b'\n', b'\r', rest)
                .or_else(|| memchr::memrchr(b' ', rest))
                .map_or_else(|| self.whole_characters(), |last| last + 1)
        };
        Ok(self.advance(length))
    }

    /// How much of a fresh window can be taken without cutting a character or a reference to one.
    fn whole_characters(&self) -> usize {
        let rest = &self.window[self.at..];
        if self.is_ended {
            return rest.len();
        }
        let tail = rest.len() - MAX_ENTITY_BYTES;
        let cut = memchr::memrchr(b'&', &rest[tail..])
            .or_else(|| rest[tail..].iter().rposition(|byte| byte & 0xc0 != 0x80));
        cut.map_or(rest.len(), |cut| tail + cut)
    }

    fn advance(&mut self, length: usize) -> &[u8] {
        self.at += length;
        self.behind(length)
    }
}

impl Read for Source<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(into)?;
        self.consume(length);
        Ok(length)
    }
}

impl BufRead for Source<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        // Past the limit the input seems to end, and the parser gives up.
        if self.at == self.window.len() && self.fetched <= MAX_MARKUP_BYTES {
            self.refill()?;
            self.fetched += self.window.len() - self.at;
        }
        Ok(&self.window[self.at..])
    }

    #[inline]
    fn consume(&mut self, length: usize) {
        self.at += length;
    }
}
