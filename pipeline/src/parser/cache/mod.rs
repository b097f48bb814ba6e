//! Keeps parses on disk, in memory that does not grow with their number.
//!
//! Each parser has a folder, `v1-` and a hash of its identity, which holds:
//!
//! - `parser.txt`, the identity, for a person who wants to delete the parses of an old parser;
//! - `parses`, [`record`]s one after another, only ever appended to;
//! - `index`, a hash table from sentence to record, which can be made again from `parses`.
//!
//! A record is written before the index names it, and everything read is checked against a
//! checksum. So there is nothing to repair after a kill, and damage costs only the parses that it
//! touches. That is why this is not a general store: redb, for one, checks no checksum in a lookup
//! and panics on a damaged page.

mod file;
mod index;
mod key;
mod record;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};

use index::{Index, IndexSlot};
pub use key::Key;
use xxhash_rust::xxh3::xxh3_64;

use super::ParserError;

/// The version of the layout. It is in the folder's name, so no release misreads another's files.
const VERSION: u32 = 1;

pub struct Cache {
    folder: PathBuf,
    parses: File,
    /// Its write lock also orders the appends to `parses`.
    index: RwLock<Index>,
    was_rebuilt: bool,
    is_damaged: AtomicBool,
}

impl Cache {
    pub fn open(root: &Path, identity: &str) -> Result<Cache, ParserError> {
        let folder = root.join(format!("v{VERSION}-{:016x}", xxh3_64(identity.as_bytes())));
        Cache::open_folder(&folder, identity).map_err(|error| ParserError::cache(&folder, &error))
    }

    /// Its files have no names, so nothing is left however the process ends.
    pub fn temporary() -> Result<Cache, ParserError> {
        let folder = std::env::temp_dir();
        let files = tempfile::tempfile().and_then(|parses| Ok((parses, Index::create(None)?)));
        let (parses, index) = files.map_err(|error| ParserError::cache(&folder, &error))?;
        Ok(Cache {
            folder,
            parses,
            index: index.into(),
            was_rebuilt: false,
            is_damaged: false.into(),
        })
    }

    fn open_folder(folder: &Path, identity: &str) -> io::Result<Cache> {
        fs::create_dir_all(folder)?;
        let (label, text) = (folder.join("parser.txt"), format!("{identity}\n"));
        if !fs::read(&label).is_ok_and(|found| found == text.as_bytes()) {
            fs::write(label, text)?;
        }
        let (parses, path) = (file::open(&folder.join("parses"))?, folder.join("index"));
        let (index, was_rebuilt) = match Index::open(&path)? {
            Some(index) => (index, false),
            None => (rebuild(&path, &parses)?, parses.metadata()?.len() > 0),
        };
        let (index, is_damaged) = (RwLock::new(index), AtomicBool::new(false));
        Ok(Cache { folder: folder.into(), parses, index, was_rebuilt, is_damaged })
    }

    pub fn get(&self, key: Key) -> Option<String> {
        self.read(key).unwrap_or_else(|_| {
            self.is_damaged.store(true, Ordering::Relaxed);
            None
        })
    }

    fn read(&self, key: Key) -> io::Result<Option<String>> {
        let found = self.index.read().unwrap_or_else(PoisonError::into_inner).find(key.short())?;
        let Some(slot) = found else { return Ok(None) };
        let mut bytes = vec![0; slot.length];
        file::read_at(&self.parses, &mut bytes, slot.offset)?;
        Ok(Some(record::decode(key, &bytes).ok_or(io::ErrorKind::InvalidData)?))
    }

    pub fn put(&self, parses: &[(Key, &str)]) -> Result<(), ParserError> {
        if parses.is_empty() {
            return Ok(());
        }
        self.write(parses).map_err(|error| ParserError::cache(&self.folder, &error))
    }

    fn write(&self, parses: &[(Key, &str)]) -> io::Result<()> {
        let (mut encoder, mut bytes, mut slots) = (record::Encoder::new(), Vec::new(), Vec::new());
        for &(key, parse) in parses {
            let start = bytes.len();
            encoder.append(key, parse, &mut bytes)?;
            slots.push(IndexSlot {
                key: key.short(),
                offset: start as u64,
                length: bytes.len() - start,
            });
        }
        let mut index = self.index.write().unwrap_or_else(PoisonError::into_inner);
        let end = self.parses.metadata()?.len();
        if let Err(error) = file::write_at(&self.parses, &bytes, end) {
            // Half a batch would do no harm, but would take up what room there is.
            let _ = self.parses.set_len(end);
            return Err(error);
        }
        slots
            .into_iter()
            .try_for_each(|slot| index.insert(IndexSlot { offset: end + slot.offset, ..slot }))
    }

    pub fn warnings(&self) -> Vec<String> {
        let findings = [
            (
                self.was_rebuilt,
                "the index of the parse cache was missing or damaged, and has been made again",
            ),
            (
                self.is_damaged.load(Ordering::Relaxed),
                "the parse cache is damaged; the sentences that it lost are parsed again",
            ),
        ];
        let found = findings.into_iter().filter(|&(is_found, _)| is_found);
        found.map(|(_, what)| format!("{}: {what}", self.folder.display())).collect()
    }
}

/// Indexes every sound record. The index takes its name only when it is whole.
fn rebuild(path: &Path, parses: &File) -> io::Result<Index> {
    let mut index = Index::create(Some(path.with_file_name("rebuilt")))?;
    record::scan(parses, |key, offset, length| {
        index.insert(IndexSlot { key: key.short(), offset, length })
    })?;
    index.rename(path)?;
    Ok(index)
}
