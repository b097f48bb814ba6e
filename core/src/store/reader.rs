//! Opens a stored file, and reads its sections.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use memmap2::{MmapMut, MmapOptions};
use rkyv::api::high::{HighDeserializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor;
use xxhash_rust::xxh3::xxh3_64;

use super::error::{Problem, StoreError};
use super::format::{
    CHECKSUM_BYTES, ENTRY_BYTES, Kind, PREAMBLE_BYTES, Section, VERSION, piece_tag, tag,
};
use super::offset::OwnOffset;
use crate::atomic::irregular_kind;

struct Entry {
    tag: [u8; 8],
    range: std::ops::Range<usize>,
    checksum: u64,
    /// Its bytes, once they are used in place.
    bytes: OnceLock<MmapMut>,
}

/// A file, or its bytes in memory.
pub(super) trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// An open stored file.
pub struct Store {
    path: PathBuf,
    kind: Kind,
    /// A model stays open, so that its replacement goes unnoticed. Counts files may be thousands, so each
    /// is opened again to read a section.
    file: Option<Mutex<Box<dyn Source>>>,
    /// Without its checksum.
    header: Vec<u8>,
    entries: Vec<Entry>,
}

impl Store {
    /// Opens a file and checks its header and length.
    pub fn open(path: &Path, kind: Kind) -> Result<Store, StoreError> {
        let fail = |problem| StoreError { path: path.to_owned(), problem };
        let file = File::open(path).map_err(|e| fail(Problem::Read(kind, e)))?;
        let Some(metadata) = file.metadata().ok().filter(|metadata| metadata.is_file()) else {
            let error = io::Error::new(irregular_kind(path), "it is not a regular file");
            return Err(fail(Problem::Read(kind, error)));
        };
        Store::of(path, kind, Box::new(OwnOffset::new(file)), metadata.len(), kind == Kind::Model)
    }

    pub(super) fn of(
        path: &Path,
        kind: Kind,
        mut file: Box<dyn Source>,
        length: u64,
        stays_open: bool,
    ) -> Result<Store, StoreError> {
        let fail = |problem| StoreError { path: path.to_owned(), problem };
        let mut header = header_bytes(&mut file, kind).map_err(|e| fail(Problem::Read(kind, e)))?;
        let entries = read_header(&header, length, kind).map_err(fail)?;
        header.truncate(header.len() - CHECKSUM_BYTES);
        let file = stays_open.then(|| Mutex::new(file));
        Ok(Store { path: path.to_owned(), kind, file, header, entries })
    }

    /// Whether a file starts as one of this kind does, however damaged the rest may be.
    pub fn is_of_kind(path: &Path, kind: Kind) -> bool {
        let mut start = [0; 8];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *kind.magic()
    }

    /// Checks a section's checksum and structure, and returns it in place. Each call checks its structure again.
    pub fn section<T>(&self) -> Result<&T::Archived, StoreError>
    where
        T: Section,
        T::Archived: for<'a> CheckBytes<HighValidator<'a, rancor::Failure>>,
    {
        let entry = self.entry(T::NAME)?;
        let bytes = match entry.bytes.get() {
            Some(bytes) => bytes,
            None => {
                let bytes = self.read(entry)?;
                entry.bytes.get_or_init(|| bytes)
            }
        };
        self.access::<T>(bytes)
    }

    fn entry(&self, name: &str) -> Result<&Entry, StoreError> {
        let entry = self.entries.iter().find(|entry| entry.tag == tag(name));
        entry.ok_or_else(|| self.damaged(format!("no section `{name}`")))
    }

    /// A section's one entry, or those of its pieces.
    fn pieces<T: Section>(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| [tag(T::NAME), piece_tag(T::NAME)].contains(&entry.tag))
    }

    fn access<'b, T>(&self, bytes: &'b [u8]) -> Result<&'b T::Archived, StoreError>
    where
        T: Section,
        T::Archived: for<'a> CheckBytes<HighValidator<'a, rancor::Failure>>,
    {
        rkyv::access::<T::Archived, rancor::Failure>(bytes).map_err(|_| self.malformed(T::NAME))
    }

    /// Shows each [piece](super::Writer::add_piece) of a section in turn, or the section if it is whole.
    /// None stays in memory. `each` gives `None` for a piece that makes no sense.
    pub fn each_piece<T>(
        &self,
        mut each: impl FnMut(&T::Archived) -> Option<()>,
    ) -> Result<(), StoreError>
    where
        T: Section,
        T::Archived: for<'a> CheckBytes<HighValidator<'a, rancor::Failure>>,
    {
        if !self.has::<T>() {
            self.entry(T::NAME)?;
        }
        self.pieces::<T>().try_for_each(|entry| {
            each(self.access::<T>(&self.read(entry)?)?).ok_or_else(|| self.malformed(T::NAME))
        })
    }

    /// The same for a section that files of an earlier version lack.
    pub fn optional_section<T>(&self) -> Result<Option<&T::Archived>, StoreError>
    where
        T: Section,
        T::Archived: for<'a> CheckBytes<HighValidator<'a, rancor::Failure>>,
    {
        self.has::<T>().then(|| self.section::<T>()).transpose()
    }

    /// The path that it was opened by.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file has a section.
    pub fn has<T: Section>(&self) -> bool {
        self.pieces::<T>().next().is_some()
    }

    /// The format version of the release that wrote it.
    pub fn version(&self) -> u32 {
        // `open` has checked the header.
        self.header[8..].first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes))
    }

    /// Checks a section and copies it out.
    pub fn load<T>(&self) -> Result<T, StoreError>
    where
        T: Section,
        T::Archived: for<'a> CheckBytes<HighValidator<'a, rancor::Failure>>
            + rkyv::Deserialize<T, HighDeserializer<rancor::Failure>>,
    {
        let bytes = self.read(self.entry(T::NAME)?)?;
        rkyv::deserialize(self.access::<T>(&bytes)?).map_err(|_| self.malformed(T::NAME))
    }

    /// Checks every section's checksum.
    pub fn verify(&self) -> Result<(), StoreError> {
        self.entries.iter().try_for_each(|entry| self.read(entry).map(drop))
    }

    /// A hash of the whole content.
    pub fn fingerprint(&self) -> u64 {
        xxh3_64(&self.header)
    }

    /// The checksum of a section, if the file has it.
    pub fn checksum<T: Section>(&self) -> Option<u64> {
        self.pieces::<T>().map(|entry| entry.checksum).reduce(|sum, next| sum.rotate_left(1) ^ next)
    }

    /// The error for a section whose content makes no sense.
    pub fn malformed(&self, name: &str) -> StoreError {
        self.damaged(format!("section `{name}` is malformed"))
    }

    fn damaged(&self, how: String) -> StoreError {
        StoreError { path: self.path.clone(), problem: Problem::Damaged(self.kind, how) }
    }

    fn read(&self, entry: &Entry) -> Result<MmapMut, StoreError> {
        let read = |file: &mut dyn Source| {
            // It is aligned, and its pages come in one step.
            let mut bytes = MmapOptions::new().len(entry.range.len()).populate().map_anon()?;
            file.seek(SeekFrom::Start(entry.range.start as u64))?;
            file.read_exact(&mut bytes).map(|()| bytes)
        };
        let bytes = match &self.file {
            Some(file) => read(&mut *file.lock().unwrap_or_else(PoisonError::into_inner)),
            None => File::open(&self.path).and_then(|mut file| read(&mut file)),
        };
        let bytes = bytes.map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                self.damaged("it has shrunk since it was opened".into())
            }
            _ => StoreError { path: self.path.clone(), problem: Problem::Read(self.kind, error) },
        })?;
        if xxh3_64(&bytes) == entry.checksum {
            return Ok(bytes);
        }
        let name = String::from_utf8_lossy(&entry.tag).replace('\0', "");
        Err(self.damaged(format!("the checksum of section `{name}` is wrong")))
    }
}

/// As much of the header as the file has.
fn header_bytes(file: &mut impl Read, kind: Kind) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(1 << 10);
    file.take(PREAMBLE_BYTES as u64).read_to_end(&mut bytes)?;
    let count = bytes.last_chunk().filter(|_| bytes.starts_with(kind.magic()));
    let count = count.map_or(0, |count| u64::from(u32::from_le_bytes(*count)));
    file.take(count * ENTRY_BYTES as u64 + CHECKSUM_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_header(bytes: &[u8], length: u64, kind: Kind) -> Result<Vec<Entry>, Problem> {
    if !bytes.starts_with(kind.magic()) {
        return Err(match kind {
            Kind::Model if bytes.starts_with(Kind::Counts.magic()) => Problem::CountsAsModel,
            Kind::Counts if bytes.starts_with(Kind::Model.magic()) => Problem::ModelAsCounts,
            _ => Problem::Foreign(kind),
        });
    }
    let damaged = |how: &str| Problem::Damaged(kind, how.to_owned());
    let word = |at: usize| {
        let chunk = bytes.get(at..).and_then(<[u8]>::first_chunk);
        chunk
            .map(|chunk| u64::from_le_bytes(*chunk))
            .ok_or_else(|| damaged("the header ends early"))
    };
    let (version, count) = (word(8)? as u32, (word(8)? >> 32) as usize);
    if version > VERSION {
        return Err(Problem::Version(kind, version));
    }
    let table_end = count.saturating_mul(ENTRY_BYTES).saturating_add(PREAMBLE_BYTES);
    if word(table_end)? != xxh3_64(&bytes[..table_end]) {
        return Err(damaged("the checksum of the header is wrong"));
    }
    let mut entries = Vec::with_capacity(count);
    let mut end = table_end + CHECKSUM_BYTES;
    for at in (PREAMBLE_BYTES..table_end).step_by(ENTRY_BYTES) {
        let start = word(at + 8)? as usize;
        let range = start..start.saturating_add(word(at + 16)? as usize);
        end = end.max(range.end);
        entries.push(Entry {
            tag: word(at)?.to_le_bytes(),
            range,
            checksum: word(at + 24)?,
            bytes: OnceLock::new(),
        });
    }
    if end as u64 != length {
        return Err(damaged(&format!("it has {length} bytes and should have {end}")));
    }
    Ok(entries)
}
