//! Tells whether a file has changed: cheaply by its size, times and inode, and surely by its content.

use std::fs::{File, Metadata};
use std::io::{self, BufReader};
use std::path::Path;
use std::time::{Duration, SystemTime};

use framewright_core::stop::Stop;
use rkyv::{Archive, Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

/// A second change within one tick of the file system's clock leaves the same times. These are the
/// longest ticks of clocks that give fractions of a second, and of those that do not.
const FINE_TICK: Duration = Duration::from_millis(20);
const COARSE_TICK: Duration = Duration::from_secs(2);
const READ_BYTES: usize = 256 << 10;

/// A hash of a file's size, times and inode, unless it changed so lately that they cannot vouch for it.
pub fn stamp(metadata: &Metadata, now: SystemTime) -> Option<u64> {
    let since_epoch = |time: SystemTime| time.duration_since(SystemTime::UNIX_EPOCH).ok();
    let modified = since_epoch(metadata.modified().ok()?).unwrap_or_default();
    #[cfg(unix)]
    let (changed, inode) = {
        use std::os::unix::fs::MetadataExt;
        (
            Duration::new(
                metadata.ctime().try_into().ok()?,
                metadata.ctime_nsec().try_into().ok()?,
            ),
            metadata.ino(),
        )
    };
    #[cfg(not(unix))]
    let (changed, inode) = (modified, 0);
    let tick = if changed.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
    let words = [metadata.len(), modified.as_nanos() as u64, changed.as_nanos() as u64, inode];
    (changed + tick < since_epoch(now)?)
        .then(|| xxh3_64(words.map(u64::to_le_bytes).as_flattened()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Archive, Serialize, Deserialize)]
pub struct ContentHash {
    pub size: u64,
    hash: u64,
}

impl ContentHash {
    pub fn of_file(path: &Path, stop: &Stop) -> io::Result<ContentHash> {
        let mut digest = Digest::default();
        io::copy(
            &mut BufReader::with_capacity(READ_BYTES, stop.guard(File::open(path)?)),
            &mut digest,
        )?;
        Ok(digest.content())
    }

    pub fn of_text(paragraphs: &[String]) -> ContentHash {
        ContentHash { size: 0, hash: xxh3_64(paragraphs.join("\n").as_bytes()) }
    }
}

/// The content of the bytes so far.
#[derive(Default)]
pub struct Digest(u64, Xxh3Default);

impl Digest {
    pub fn add(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() as u64;
        self.1.update(bytes);
    }

    pub fn content(&self) -> ContentHash {
        ContentHash { size: self.0, hash: self.1.digest() }
    }
}

impl io::Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
