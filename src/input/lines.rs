//! Line ends in a stream: making them all LF, and counting them.

use std::io::{self, BufRead, Read};

pub fn line_ends(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|&&byte| byte == b'\n').count() as u64
}

/// Turns CRLF and CR into LF.
pub struct LineFeeds<R> {
    input: R,
    after_return: bool,
}

impl<R> LineFeeds<R> {
    pub fn new(input: R) -> LineFeeds<R> {
        LineFeeds { input, after_return: false }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, mut kept) = (self.input.read(buffer)?, 0);
            if length == 0 || !self.after_return && !buffer[..length].contains(&b'\r') {
                return Ok(length);
            }
            for at in 0..length {
                let byte = buffer[at];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            // A read of nothing but the LF of a CRLF must not look like the end of the file.
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}

/// Counts the lines that a parser has taken, since a stream cannot go back to an offset.
pub struct Counted<R> {
    pub input: R,
    /// The line of the next byte.
    pub line: u64,
}

impl<R> Counted<R> {
    pub fn new(input: R) -> Counted<R> {
        Counted { input, line: 1 }
    }
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.line += line_ends(&buffer[..length]);
        Ok(length)
    }
}

impl<R: BufRead> BufRead for Counted<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.input.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        // Bytes that are consumed are in the buffer already, so this reads nothing.
        if length > 0
            && let Ok(buffer) = self.input.fill_buf()
        {
            self.line += line_ends(&buffer[..length.min(buffer.len())]);
        }
        self.input.consume(length);
    }
}
