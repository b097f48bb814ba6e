//! Stored files: a header and named rkyv sections, each with a checksum.
//!
//! A file is mapped, and a section is checked only when it is asked for, so a large unused section
//! costs nothing. A reader ignores sections that it does not know. A file is written beside its
//! target, synced and renamed, so that a reader sees the old file or the new one, whole.
//! `docs/formats.md` gives the layout.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use memmap2::Mmap;
use rkyv::api::high::{HighDeserializer, HighSerializer, HighValidator};
use rkyv::bytecheck::CheckBytes;
use rkyv::rancor;
use rkyv::ser::allocator::ArenaHandle;
use rkyv::util::AlignedVec;
use xxhash_rust::xxh3::xxh3_64;

use crate::atomic::folder_of;
pub use crate::atomic::{replace, sweep, target_of};

/// The format version of the files that this release writes.
pub const VERSION: u32 = 2;

const PREAMBLE_BYTES: usize = 16;
const ENTRY_BYTES: usize = 32;
const CHECKSUM_BYTES: usize = 8;
const ALIGNMENT: usize = 16;

/// What a stored file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The output of `build`.
    Model,
    /// The output of `mine`.
    Counts,
}

impl Kind {
    fn magic(self) -> &'static [u8; 8] {
        match self {
            Kind::Model => b"FWMODEL\n",
            Kind::Counts => b"FWCOUNT\n",
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Kind::Model => "model",
            Kind::Counts => "counts file",
        }
    }

    fn command(self) -> &'static str {
        match self {
            Kind::Model => "framewright build",
            Kind::Counts => "framewright mine",
        }
    }
}

/// A stored file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct StoreError {
    path: PathBuf,
    problem: Problem,
}

impl StoreError {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("cannot read the {}: {}", .0.noun(), .1)]
    Read(Kind, io::Error),
    #[error("cannot write here: {0}")]
    Write(io::Error),
    #[error("this is not a Framewright {}; make one with `{}`", .0.noun(), .0.command())]
    Foreign(Kind),
    #[error(
        "this is a counts file, not a model; make a model of it with `framewright build --counts`"
    )]
    CountsAsModel,
    #[error("this is a model, not a counts file; make counts with `framewright mine`")]
    ModelAsCounts,
    #[error("the {} has format version {}, and this release reads {VERSION}; upgrade Framewright", .0.noun(), .1)]
    Version(Kind, u32),
    #[error("the {} is damaged or cut off ({}); copy it again, or remake it with `{}`", .0.noun(), .1, .0.command())]
    Damaged(Kind, String),
}

/// A type that is stored as one section.
pub trait Section: rkyv::Archive {
    /// Up to eight ASCII characters. A released name keeps its layout for good.
    const NAME: &'static str;
}

fn tag(name: &str) -> [u8; 8] {
    std::array::from_fn(|i| name.as_bytes().get(i).copied().unwrap_or(0))
}

struct Entry {
    tag: [u8; 8],
    range: std::ops::Range<usize>,
    checksum: u64,
}

/// An open stored file.
pub struct Store {
    path: PathBuf,
    kind: Kind,
    map: Mmap,
    entries: Vec<Entry>,
}

impl Store {
    /// Maps a file and checks its header and length.
    pub fn open(path: &Path, kind: Kind) -> Result<Store, StoreError> {
        let fail = |problem| StoreError { path: path.to_owned(), problem };
        let file = File::open(path).map_err(|e| fail(Problem::Read(kind, e)))?;
        if !file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            return Err(fail(Problem::Read(kind, io::Error::other("it is not a regular file"))));
        }
        // SAFETY: stored files are replaced by renaming, never written in place, so the mapped
        // bytes do not change.
        #[allow(unsafe_code)]
        let map = unsafe { Mmap::map(&file) }.map_err(|e| fail(Problem::Read(kind, e)))?;
        let entries = read_header(&map, kind).map_err(fail)?;
        Ok(Store { path: path.to_owned(), kind, map, entries })
    }

    /// Checks a section's checksum and structure, and returns it in place. Each call checks again.
    pub fn section<T>(&self) -> Result<&T::Archived, StoreError>
    where
        T: Section,
        T::Archived: for<'a> CheckBytes<HighValidator<'a, rancor::Failure>>,
    {
        let entry = self.entries.iter().find(|entry| entry.tag == tag(T::NAME));
        let entry = entry.ok_or_else(|| self.damaged(format!("no section `{}`", T::NAME)))?;
        rkyv::access::<T::Archived, rancor::Failure>(self.checked(entry)?)
            .map_err(|_| self.malformed(T::NAME))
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
        self.entries.iter().any(|entry| entry.tag == tag(T::NAME))
    }

    /// The format version of the release that wrote it.
    pub fn version(&self) -> u32 {
        // `open` has checked the header.
        self.map[8..].first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes))
    }

    /// Checks a section and copies it out.
    pub fn load<T>(&self) -> Result<T, StoreError>
    where
        T: Section,
        T::Archived: for<'a> CheckBytes<HighValidator<'a, rancor::Failure>>
            + rkyv::Deserialize<T, HighDeserializer<rancor::Failure>>,
    {
        rkyv::deserialize(self.section::<T>()?).map_err(|_| self.malformed(T::NAME))
    }

    /// Checks every section's checksum.
    pub fn verify(&self) -> Result<(), StoreError> {
        self.entries.iter().try_for_each(|entry| self.checked(entry).map(drop))
    }

    /// A hash of the whole content.
    pub fn fingerprint(&self) -> u64 {
        xxh3_64(&self.map[..PREAMBLE_BYTES + self.entries.len() * ENTRY_BYTES])
    }

    /// The checksum of a section, if the file has it.
    pub fn checksum<T: Section>(&self) -> Option<u64> {
        self.entries.iter().find(|entry| entry.tag == tag(T::NAME)).map(|entry| entry.checksum)
    }

    /// The error for a section whose content makes no sense.
    pub fn malformed(&self, name: &str) -> StoreError {
        self.damaged(format!("section `{name}` is malformed"))
    }

    fn damaged(&self, how: String) -> StoreError {
        StoreError { path: self.path.clone(), problem: Problem::Damaged(self.kind, how) }
    }

    fn checked(&self, entry: &Entry) -> Result<&[u8], StoreError> {
        let bytes = &self.map[entry.range.clone()];
        if xxh3_64(bytes) == entry.checksum {
            return Ok(bytes);
        }
        let name = String::from_utf8_lossy(&entry.tag).replace('\0', "");
        Err(self.damaged(format!("the checksum of section `{name}` is wrong")))
    }
}

fn read_header(bytes: &[u8], kind: Kind) -> Result<Vec<Entry>, Problem> {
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
        entries.push(Entry { tag: word(at)?.to_le_bytes(), range, checksum: word(at + 24)? });
    }
    if end != bytes.len() {
        return Err(damaged(&format!("it has {} bytes and should have {end}", bytes.len())));
    }
    Ok(entries)
}

/// Collects sections, then writes them as one file.
pub struct Writer {
    path: PathBuf,
    target: PathBuf,
    kind: Kind,
    sections: Vec<(&'static str, AlignedVec)>,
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
                Err(writer.failed(io::Error::other(cause)))
            }
        }
    }

    /// The same for one of many files in a folder that is known to be writable.
    pub fn without_check(path: &Path, kind: Kind) -> Writer {
        Writer { path: path.to_owned(), target: path.to_owned(), kind, sections: Vec::new() }
    }

    /// The [`Store::fingerprint`] of a file with the sections so far.
    pub fn fingerprint(&self) -> u64 {
        let header = self.header();
        xxh3_64(&header[..header.len() - CHECKSUM_BYTES])
    }

    /// Adds a section.
    pub fn add<T>(&mut self, section: &T) -> Result<(), StoreError>
    where
        T: Section
            + for<'a> rkyv::Serialize<HighSerializer<AlignedVec, ArenaHandle<'a>, rancor::BoxedError>>,
    {
        let bytes = rkyv::to_bytes(section).map_err(|e| self.failed(io::Error::other(e)))?;
        self.sections.push((T::NAME, bytes));
        Ok(())
    }

    /// Replaces the target atomically.
    pub fn finish(self) -> Result<(), StoreError> {
        replace(&self.target, |file| self.write(file)).map_err(|e| self.failed(e))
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
        header.extend((self.sections.len() as u32).to_le_bytes());
        let mut end = PREAMBLE_BYTES + self.sections.len() * ENTRY_BYTES + CHECKSUM_BYTES;
        for (name, bytes) in &self.sections {
            let start = end.next_multiple_of(ALIGNMENT);
            end = start + bytes.len();
            header.extend(tag(name));
            for word in [start as u64, bytes.len() as u64, xxh3_64(bytes)] {
                header.extend(word.to_le_bytes());
            }
        }
        header.extend(xxh3_64(&header).to_le_bytes());
        header
    }

    fn write(&self, file: &mut File) -> io::Result<()> {
        let header = self.header();
        file.write_all(&header)?;
        let mut end = header.len();
        for (_, bytes) in &self.sections {
            let start = end.next_multiple_of(ALIGNMENT);
            file.write_all(&[0; ALIGNMENT][..start - end])?;
            file.write_all(bytes)?;
            end = start + bytes.len();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[derive(rkyv::Archive, rkyv::Serialize)]
    struct Words(Vec<String>);

    impl Section for Words {
        const NAME: &'static str = "words";
    }

    fn first_word(path: &Path, kind: Kind) -> Result<String, StoreError> {
        Ok(Store::open(path, kind)?.section::<Words>()?.0[0].to_string())
    }

    fn write(path: &Path, word: &str) {
        let mut writer = Writer::new(path, Kind::Model).unwrap();
        writer.add(&Words(vec![word.to_owned()])).unwrap();
        writer.finish().unwrap();
    }

    #[test]
    fn no_cut_or_flipped_byte_changes_what_is_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model");
        write(&path, "phosphorylation");
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            fs::write(&path, &whole[..at]).unwrap();
            assert!(first_word(&path, Kind::Model).is_err(), "cut at {at}");
            let mut flipped = whole.clone();
            flipped[at] ^= 0x10;
            fs::write(&path, flipped).unwrap();
            if let Ok(word) = first_word(&path, Kind::Model) {
                assert_eq!((word.as_str(), whole[at]), ("phosphorylation", 0), "only padding");
            }
        }
    }

    #[test]
    fn an_open_file_survives_its_replacement() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model");
        write(&path, "old");
        let open = Store::open(&path, Kind::Model).unwrap();
        write(&path, "new");
        assert_eq!(open.section::<Words>().unwrap().0[0], "old");
        assert_eq!(first_word(&path, Kind::Model).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        let error = first_word(&path, Kind::Counts).unwrap_err().to_string();
        assert!(error.contains("this is a model, not a counts file"), "{error}");
    }
}
