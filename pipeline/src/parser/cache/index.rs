//! A hash table in a file, from a key to the place of its record. A lookup is one read.
//!
//! The file is a power of two of buckets, and a key's lowest bits choose one. A bucket is a
//! checksum (8 bytes), the number of its slots (8) and the slots: key (8), offset (5) and length
//! (3), all little-endian. When a bucket is full, the table is copied to one twice the size.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::file;

/// Half a page, so that a kill cannot tear a write. The table is about two thirds full when the
/// first bucket of this size overflows.
const BUCKET_BYTES: usize = 2048;
const SLOT_BYTES: usize = 16;
/// The head takes the room of one.
const SLOTS: usize = BUCKET_BYTES / SLOT_BYTES - 1;
/// A terabyte of records, or some three billion parses.
const OFFSET_BITS: u32 = 40;

#[derive(Clone, Copy)]
pub struct IndexSlot {
    pub key: u64,
    pub offset: u64,
    pub length: usize,
}

struct Bucket([u8; BUCKET_BYTES]);

impl Bucket {
    const EMPTY: Bucket = Bucket([0; BUCKET_BYTES]);

    fn word(&self, at: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[at])
    }

    fn set_word(&mut self, at: usize, word: u64) {
        self.0.as_chunks_mut().0[at] = word.to_le_bytes();
    }

    fn len(&self) -> usize {
        self.word(1) as usize
    }

    fn slots(&self) -> impl Iterator<Item = IndexSlot> {
        (1..=self.len()).map(|at| {
            let (key, place) = (self.word(2 * at), self.word(2 * at + 1));
            let offset = place & ((1 << OFFSET_BITS) - 1);
            IndexSlot { key, offset, length: (place >> OFFSET_BITS) as usize }
        })
    }

    /// Adds or replaces a slot, unless there is no room.
    fn put(&mut self, slot: IndexSlot) -> bool {
        let at = 1 + self.slots().position(|old| old.key == slot.key).unwrap_or(self.len());
        if at <= SLOTS {
            self.set_word(1, self.len().max(at) as u64);
            self.set_word(2 * at, slot.key);
            self.set_word(2 * at + 1, slot.offset | (slot.length as u64) << OFFSET_BITS);
        }
        at <= SLOTS
    }

    /// The seed shows up a bucket in the wrong place, and a table that is cut to half its size.
    fn checksum(&self, number: u64, buckets: u64) -> u64 {
        xxh3_64_with_seed(&self.0[8..], buckets + number)
    }

    fn sealed(&mut self, number: u64, buckets: u64) -> &[u8] {
        self.set_word(0, self.checksum(number, buckets));
        &self.0
    }
}

pub struct Index {
    /// A temporary table has none.
    path: Option<PathBuf>,
    file: File,
    buckets: u64,
}

fn empty_file(path: Option<&Path>) -> io::Result<File> {
    let file = path.map_or_else(tempfile::tempfile, file::open)?;
    file.set_len(0).map(|()| file)
}

impl Index {
    /// Gives `None` for a table that is missing, or damaged in its size or its first bucket.
    pub fn open(path: &Path) -> io::Result<Option<Index>> {
        // A kill may have left half a copy.
        let _ = fs::remove_file(path.with_extension("new"));
        let file = file::open(path)?;
        let bytes = file.metadata()?.len();
        let index = Index { path: Some(path.into()), file, buckets: bytes / BUCKET_BYTES as u64 };
        Ok((bytes.is_power_of_two() && index.bucket(0).is_ok()).then_some(index))
    }

    pub fn create(path: Option<PathBuf>) -> io::Result<Index> {
        let mut file = empty_file(path.as_deref())?;
        file.write_all({ Bucket::EMPTY }.sealed(0, 1))?;
        Ok(Index { path, file, buckets: 1 })
    }

    pub fn rename(&mut self, path: &Path) -> io::Result<()> {
        self.path.replace(path.into()).map_or(Ok(()), |old| fs::rename(old, path))
    }

    pub fn find(&self, key: u64) -> io::Result<Option<IndexSlot>> {
        Ok(self.bucket(key % self.buckets)?.slots().find(|slot| slot.key == key))
    }

    pub fn insert(&mut self, slot: IndexSlot) -> io::Result<()> {
        if slot.offset >> OFFSET_BITS > 0 {
            return Err(ErrorKind::FileTooLarge.into());
        }
        loop {
            let number = slot.key % self.buckets;
            let mut bucket = self.bucket_or_empty(number)?;
            if bucket.put(slot) {
                let bytes = bucket.sealed(number, self.buckets);
                return file::write_at(&self.file, bytes, number * BUCKET_BYTES as u64);
            }
            self.double()?;
        }
    }

    fn bucket(&self, number: u64) -> io::Result<Bucket> {
        let mut bucket = Bucket::EMPTY;
        file::read_at(&self.file, &mut bucket.0, number * BUCKET_BYTES as u64)?;
        let is_sound =
            bucket.word(0) == bucket.checksum(number, self.buckets) && bucket.len() <= SLOTS;
        if is_sound { Ok(bucket) } else { Err(ErrorKind::InvalidData.into()) }
    }

    /// A damaged bucket starts afresh, and fills as its sentences are parsed again.
    fn bucket_or_empty(&self, number: u64) -> io::Result<Bucket> {
        match self.bucket(number) {
            Err(error) if error.kind() == ErrorKind::InvalidData => Ok(Bucket::EMPTY),
            other => other,
        }
    }

    fn double(&mut self) -> io::Result<()> {
        let draft = self.path.as_ref().map(|path| path.with_extension("new"));
        let file = self.copy_doubled(draft.as_deref());
        match (draft.zip(self.path.as_ref()), &file) {
            (Some((draft, path)), Ok(_)) => fs::rename(draft, path)?,
            (Some((draft, _)), Err(_)) => fs::remove_file(draft).unwrap_or_default(),
            (None, _) => {}
        }
        let file = file?;
        (self.file, self.buckets) = (file, 2 * self.buckets);
        Ok(())
    }

    fn copy_doubled(&self, path: Option<&Path>) -> io::Result<File> {
        let (file, buckets) = (empty_file(path)?, 2 * self.buckets);
        let mut writer = BufWriter::new(file);
        for number in 0..buckets {
            let (old, mut new) = (self.bucket_or_empty(number % self.buckets)?, Bucket::EMPTY);
            for slot in old.slots().filter(|slot| slot.key % buckets == number) {
                new.put(slot);
            }
            writer.write_all(new.sealed(number, buckets))?;
        }
        let file = writer.into_inner()?;
        // After a power cut, the new name must not stand for data that never reached the disk.
        file.sync_data()?;
        Ok(file)
    }
}
