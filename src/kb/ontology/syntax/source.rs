//! The bytes of a file as the readers take them: with a digest, or by lines.

use std::io::{self, BufRead, Read};

use crate::input::Fault;

const MAX_LINE_BYTES: usize = 64 << 20;

/// The constants of the 64-bit FNV-1a hash, which, unlike the standard library's, never changes.
const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;

/// Keeps a digest of what has been read.
pub struct Source<R> {
    input: R,
    pub digest: u64,
}

impl<R> Source<R> {
    pub fn new(input: R) -> Source<R> {
        Source { input, digest: FNV_START }
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        for &byte in &buffer[..length] {
            self.digest = (self.digest ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
        Ok(length)
    }
}

/// Numbered lines of UTF-8.
pub struct Lines<'i> {
    input: &'i mut dyn BufRead,
    /// The number of the line that was read last.
    pub number: u64,
}

impl<'i> Lines<'i> {
    pub fn new(input: &'i mut dyn BufRead) -> Lines<'i> {
        Lines { input, number: 0 }
    }

    /// The next line, with its line end if it has one.
    pub fn next(&mut self) -> Result<Option<String>, Fault> {
        let (mut bytes, number) = (Vec::new(), self.number + 1);
        if self
            .input
            .take(MAX_LINE_BYTES as u64 + 1)
            .read_until(b'\n', &mut bytes)
            .map_err(|e| Fault::unreadable(number, &e))?
            == 0
        {
            return Ok(None);
        }
        if bytes.len() > MAX_LINE_BYTES {
            let limit = MAX_LINE_BYTES >> 20;
            return Err(Fault::new(
                number,
                format_args!(
                    "the line is longer than the limit of {limit} MiB; save the file with line breaks"
                ),
            ));
        }
        self.number = number;
        String::from_utf8(bytes).map(Some).map_err(|_| Fault::not_utf8(number))
    }
}
