//! Lines that wait to be written out, in memory or, when they are many, in a temporary file.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use tempfile::SpooledTempFile;

const IN_MEMORY_BYTES: usize = 64 << 20;

pub struct Spool {
    file: SpooledTempFile,
    /// What is still to go into the file, and the length of both together.
    waiting: Vec<u8>,
    length: u64,
    /// It is kept here, as a reader would blame its own file for it.
    pub failure: Option<io::Error>,
}

impl Default for Spool {
    fn default() -> Spool {
        let file = SpooledTempFile::new(IN_MEMORY_BYTES);
        Spool { file, waiting: Vec::new(), length: 0, failure: None }
    }
}

impl Spool {
    /// Where the next line will start.
    pub fn end(&self) -> u64 {
        self.length
    }

    pub fn push(&mut self, line: &str) {
        self.waiting.extend_from_slice(line.as_bytes());
        self.waiting.push(b'\n');
        self.length += line.len() as u64 + 1;
    }

    /// Makes the lines so far ready to be copied.
    pub fn spill(&mut self) -> io::Result<()> {
        self.failure = self.file.write_all(&self.waiting).err().or(self.failure.take());
        self.waiting.clear();
        if self.failure.is_some() { Err(io::Error::other("stopped")) } else { Ok(()) }
    }

    /// Hands on each line of a range.
    pub fn each_line(
        &mut self,
        range: &Range<u64>,
        mut each: impl FnMut(&str) -> io::Result<()>,
    ) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(range.start))?;
        let mut text = BufReader::new((&mut self.file).take(range.end - range.start));
        let mut line = String::new();
        while text.read_line(&mut line)? > 0 {
            each(line.trim_end_matches('\n'))?;
            line.clear();
        }
        Ok(())
    }
}
