//! Reads a file at an offset that this process keeps for itself.
//!
//! Forked processes, such as those of Python's `multiprocessing`, share the system's offset in an open
//! model, and would move it under one another.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

pub struct OwnOffset {
    file: File,
    offset: u64,
}

impl OwnOffset {
    pub fn new(file: File) -> OwnOffset {
        OwnOffset { file, offset: 0 }
    }
}

impl Read for OwnOffset {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(&self.file, buffer, self.offset)?;
        #[cfg(not(unix))]
        let count = self.file.read(buffer)?;
        self.offset += count as u64;
        Ok(count)
    }
}

impl Seek for OwnOffset {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let to = match to {
            SeekFrom::Current(step) => SeekFrom::Start(self.offset.saturating_add_signed(step)),
            other => other,
        };
        self.offset = self.file.seek(to)?;
        Ok(self.offset)
    }
}
