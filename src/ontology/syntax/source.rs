//! The bytes of a file as every reader takes them, and the faults that readers find in them.

use std::fmt::Display;
use std::io::{self, BufRead, Read};

/// The constants of the 64-bit FNV-1a hash, which, unlike the standard library's, never changes.
const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x100_0000_01b3;
/// How many characters of the file an error quotes.
const EXCERPT: usize = 60;

/// An error that does not yet name its file.
#[derive(Debug)]
pub struct Fault {
    pub line: u64,
    pub cause: String,
}

impl Fault {
    pub fn new(line: u64, cause: impl Display) -> Fault {
        Fault { line, cause: cause.to_string() }
    }

    pub fn unreadable(line: u64, error: impl Display) -> Fault {
        Fault::new(line, format_args!("cannot read on: {error}; the file may be cut off"))
    }

    pub fn not_utf8(line: u64) -> Fault {
        Fault::new(line, "this line is not in UTF-8; save the file as UTF-8")
    }

    /// A library's own account of a syntax error, which may quote any amount of the file.
    pub fn invalid(line: u64, syntax: &str, error: impl Display) -> Fault {
        let error = shortened(&error.to_string(), 3 * EXCERPT);
        Fault::new(
            line,
            format_args!(
                "this is not valid {syntax}: {error}; correct it, or fetch the file again if it is cut off"
            ),
        )
    }
}

/// Enough of `text` for an error to quote.
pub fn excerpt(text: &str) -> String {
    shortened(text, EXCERPT)
}

fn shortened(text: &str, length: usize) -> String {
    let kept: String = text.chars().take_while(|&c| c != '\n').take(length).collect();
    if kept.len() < text.len() { kept + "..." } else { kept }
}

pub fn line_ends(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|&&byte| byte == b'\n').count() as u64
}

/// Turns CRLF and CR into LF, and keeps a digest of what has been read.
pub struct Source<R> {
    input: R,
    after_return: bool,
    digest: u64,
}

impl<R> Source<R> {
    pub fn new(input: R) -> Source<R> {
        Source { input, after_return: false, digest: FNV_START }
    }

    pub fn digest(&self) -> u64 {
        self.digest
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, mut kept) = (self.input.read(buffer)?, 0);
            for at in 0..length {
                let byte = buffer[at];
                if !(std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    self.digest = (self.digest ^ u64::from(buffer[kept])).wrapping_mul(FNV_PRIME);
                    kept += 1;
                }
            }
            // A read of nothing but the LF of a CRLF must not look like the end of the file.
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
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
        if self.input.read_until(b'\n', &mut bytes).map_err(|e| Fault::unreadable(number, e))? == 0
        {
            return Ok(None);
        }
        self.number = number;
        String::from_utf8(bytes).map(Some).map_err(|_| Fault::not_utf8(number))
    }
}
