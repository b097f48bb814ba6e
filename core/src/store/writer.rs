//! Writes a stored file.

use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use rkyv::api::high::{HighSerializer, to_bytes_in};
use rkyv::rancor::{self, Source};
use rkyv::ser::Positional;
use rkyv::ser::allocator::ArenaHandle;
use rkyv::util::AlignedVec;
use tempfile::SpooledTempFile;
use xxhash_rust::xxh3::xxh3_64;

use super::error::{Problem, StoreError};
use super::format::{
    CHECKSUM_BYTES, ENTRY_BYTES, Kind, PREAMBLE_BYTES, Section, VERSION, piece_tag, tag,
};
use super::reader::Store;
use crate::atomic::{folder_of, replace, sweep, target_of};

const ALIGNMENT: usize = 16;
/// An rkyv archive has offsets of 32 bits, and panics beyond them.
const MAX_SECTION_BYTES: usize = i32::MAX as usize;
/// Sections beyond this wait in a temporary file.
const IN_MEMORY_BYTES: usize = 128 << 20;

/// The bytes of one section, which refuse to grow past the limit.
pub struct Bounded(Vec<u8>);

impl Positional for Bounded {
    fn pos(&self) -> usize {
        self.0.len()
    }
}

impl<E: Source> rkyv::ser::Writer<E> for Bounded {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<(), E> {
        if self.0.len() + bytes.len() > MAX_SECTION_BYTES {
            return Err(E::new(io::Error::from(io::ErrorKind::FileTooLarge)));
        }
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

/// A section that [`Writer::add_bounded`] takes, as is any that derives `rkyv::Serialize`.
pub trait BoundedSection:
    Section + for<'a> rkyv::Serialize<HighSerializer<Bounded, ArenaHandle<'a>, rancor::BoxedError>>
{
}

impl<T> BoundedSection for T where
    T: Section
        + for<'a> rkyv::Serialize<HighSerializer<Bounded, ArenaHandle<'a>, rancor::BoxedError>>
{
}

struct Entry {
    tag: [u8; 8],
    /// From the start of the first section.
    start: usize,
    length: usize,
    checksum: u64,
}

/// Collects sections, then writes them as one file.
pub struct Writer {
    path: PathBuf,
    target: PathBuf,
    kind: Kind,
    entries: Vec<Entry>,
    sections: SpooledTempFile,
}

impl Writer {
    /// Checks that `path` can be written, so that a long run fails at its start. Writes nothing.
    pub fn new(path: &Path, kind: Kind) -> Result<Writer, StoreError> {
        let mut writer = Writer::without_check(path, kind);
        writer.target = target_of(path).map_err(|e| writer.failed(e))?;
        match tempfile::tempfile_in(writer.folder()) {
            Ok(_) => {
                sweep(writer.folder());
                Ok(writer)
            }
            Err(e) => {
                let cause = format!("{} (the folder {})", e.kind(), writer.folder().display());
                Err(writer.failed(io::Error::new(e.kind(), cause)))
            }
        }
    }

    /// The same for one of many files in a folder that is known to be writable.
    pub fn without_check(path: &Path, kind: Kind) -> Writer {
        let sections = tempfile::spooled_tempfile_in(IN_MEMORY_BYTES, folder_of(path));
        Writer {
            path: path.to_owned(),
            target: path.to_owned(),
            kind,
            entries: Vec::new(),
            sections,
        }
    }

    /// The [`Store::fingerprint`](super::Store::fingerprint) of a file with the sections so far.
    pub fn fingerprint(&self) -> u64 {
        let header = self.header();
        xxh3_64(&header[..header.len() - CHECKSUM_BYTES])
    }

    /// Adds a section that is known to be small. One that may pass 2 GiB needs
    /// [`add_bounded`](Writer::add_bounded), since rkyv panics beyond that size.
    pub fn add<T>(&mut self, section: &T) -> Result<(), StoreError>
    where
        T: Section
            + for<'a> rkyv::Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, rancor::BoxedError>>,
    {
        let bytes = rkyv::to_bytes(section).map_err(|e| self.failed(io::Error::other(e)))?;
        self.append(tag(T::NAME), &bytes)
    }

    /// Adds a section, or fails if it would be larger than 2 GiB.
    pub fn add_bounded<T: BoundedSection>(&mut self, section: &T) -> Result<(), StoreError> {
        self.append(tag(T::NAME), &self.bounded_bytes(section)?)
    }

    /// Adds one of the pieces of a section that may be larger.
    pub fn add_piece<T: BoundedSection>(&mut self, piece: &T) -> Result<(), StoreError> {
        self.append(piece_tag(T::NAME), &self.bounded_bytes(piece)?)
    }

    fn bounded_bytes<T: BoundedSection>(&self, section: &T) -> Result<Vec<u8>, StoreError> {
        match to_bytes_in(section, Bounded(Vec::new())) {
            Ok(Bounded(bytes)) => Ok(bytes),
            Err(_) => {
                Err(StoreError { path: self.path.clone(), problem: Problem::TooLarge(T::NAME) })
            }
        }
    }

    fn append(&mut self, tag: [u8; 8], bytes: &[u8]) -> Result<(), StoreError> {
        let end = self.entries.last().map_or(0, |last| last.start + last.length);
        let start = end.next_multiple_of(ALIGNMENT);
        self.entries.push(Entry { tag, start, length: bytes.len(), checksum: xxh3_64(bytes) });
        let padded = self.sections.write_all(&[0; ALIGNMENT][..start - end]);
        padded.and_then(|()| self.sections.write_all(bytes)).map_err(|e| self.failed(e))
    }

    /// Replaces the target atomically.
    pub fn finish(mut self) -> Result<(), StoreError> {
        let target = self.target.clone();
        replace(&target, |file| self.write(file)).map_err(|e| self.failed(e))
    }

    /// Opens the sections in memory, and writes no file.
    pub fn into_store(mut self) -> Result<Store, StoreError> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).map_err(|e| self.failed(e))?;
        let length = bytes.len() as u64;
        Store::of(&self.path, self.kind, Box::new(io::Cursor::new(bytes)), length, true)
    }

    fn folder(&self) -> &Path {
        folder_of(&self.target)
    }

    fn failed(&self, error: io::Error) -> StoreError {
        StoreError { path: self.path.clone(), problem: Problem::Write(error) }
    }

    fn header(&self) -> Vec<u8> {
        let mut header = self.kind.magic().to_vec();
        header.extend(VERSION.to_le_bytes());
        header.extend((self.entries.len() as u32).to_le_bytes());
        let length = PREAMBLE_BYTES + self.entries.len() * ENTRY_BYTES + CHECKSUM_BYTES;
        for entry in &self.entries {
            let start = length.next_multiple_of(ALIGNMENT) + entry.start;
            header.extend(entry.tag);
            for word in [start as u64, entry.length as u64, entry.checksum] {
                header.extend(word.to_le_bytes());
            }
        }
        header.extend(xxh3_64(&header).to_le_bytes());
        header
    }

    fn write(&mut self, file: &mut impl Write) -> io::Result<()> {
        let mut header = self.header();
        if !self.entries.is_empty() {
            header.resize(header.len().next_multiple_of(ALIGNMENT), 0);
        }
        file.write_all(&header)?;
        self.sections.rewind()?;
        io::copy(&mut io::BufReader::with_capacity(1 << 20, &mut self.sections), file).map(drop)
    }
}
