//! A window on the input that knows its line, and never ends a piece of text inside a character.

use std::io::{self, BufRead, Read};

use super::characters::MAX_ENTITY_BYTES;
use super::lines::whole_lines;
use super::scan;

pub const WINDOW_BYTES: usize = 64 << 10;
/// The XML parser gathers a tag, comment or CDATA section whole, so their size needs a limit.
pub const MAX_MARKUP_BYTES: usize = 16 << 20;

pub struct Source<'i> {
    input: &'i mut dyn Read,
    window: Vec<u8>,
    at: usize,
    /// The line feeds in what has left the window, and the carriage returns before the first of them.
    feeds: u64,
    returns: u64,
    is_ended: bool,
    /// What `fill_buf` has fetched since this was last set to zero.
    pub fetched: usize,
}

impl<'i> Source<'i> {
    pub fn new(input: &'i mut dyn Read) -> Self {
        let window = Vec::with_capacity(WINDOW_BYTES);
        Source { input, window, at: 0, feeds: 0, returns: 0, is_ended: false, fetched: 0 }
    }

    /// Carriage returns end the lines of a text that has had no line feed.
    pub fn line(&self) -> u64 {
        let (feeds, returns) = self.endings();
        1 + if feeds > 0 { feeds } else { returns }
    }

    fn endings(&self) -> (u64, u64) {
        let count = |byte| memchr::memchr_iter(byte, &self.window[..self.at]).count() as u64;
        let feeds = self.feeds + count(b'\n');
        (feeds, self.returns + if feeds > 0 { 0 } else { count(b'\r') })
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        if !self.is_ended {
            (self.feeds, self.returns) = self.endings();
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
        self.at += length;
        Ok(self.behind(length))
    }

    /// Shows a window of whole lines, or else a part of one long line. Empty at the end.
    pub fn lines_ahead(&mut self) -> io::Result<&[u8]> {
        self.refill()?;
        let rest = self.ahead();
        let length = if self.is_ended {
            rest.len()
        } else {
            whole_lines(rest)
                .or_else(|| memchr::memrchr(b' ', rest).map(|last| last + 1))
                .unwrap_or_else(|| self.whole_characters())
        };
        Ok(&rest[..length])
    }

    /// How much of a fresh window can be taken without cutting a character or a reference to one.
    fn whole_characters(&self) -> usize {
        let rest = self.ahead();
        if self.is_ended {
            return rest.len();
        }
        let tail = rest.len() - MAX_ENTITY_BYTES;
        let cut = memchr::memrchr(b'&', &rest[tail..])
            .or_else(|| rest[tail..].iter().rposition(|byte| byte & 0xc0 != 0x80));
        cut.map_or(rest.len(), |cut| tail + cut)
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
        Ok(self.ahead())
    }

    #[inline]
    fn consume(&mut self, length: usize) {
        self.at += length;
    }
}
