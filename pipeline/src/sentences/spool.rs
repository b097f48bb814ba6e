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

    /// Writes each line of a range after `id` and a tab.
    pub fn copy(&mut self, range: &Range<u64>, id: &str, out: &mut impl Write) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(range.start))?;
        let mut text = BufReader::new((&mut self.file).take(range.end - range.start));
        let mut line = format!("{id}\t").into_bytes();
        while text.read_until(b'\n', &mut line)? > 0 {
            out.write_all(&line)?;
            line.truncate(id.len() + 1);
        }
        Ok(())
    }
}
