//! Finds the files that paths stand for, and opens each as text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use framewright_core::paths::is_beside_data;
use walkdir::{DirEntry, WalkDir};

use crate::error::InputError;

const BUFFER_BYTES: usize = 64 << 10;
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

/// A file that the user named, or that is in a folder which they named.
pub struct Found {
    pub path: PathBuf,
    pub is_named: bool,
}

/// The files of each path, a folder's in the order of their names. The path `-` is standard input.
pub fn files(paths: &[PathBuf]) -> impl Iterator<Item = Result<Found, InputError>> + use<> {
    Vec::from(paths).into_iter().flat_map(|root| {
        let stdin = Some(Found { path: root.clone(), is_named: true }).filter(Found::is_stdin);
        let is_stdin = stdin.is_some();
        let walk = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
        let is_hidden_folder = |entry: &DirEntry| {
            entry.depth() > 0 && entry.file_type().is_dir() && is_beside_data(entry.file_name())
        };
        let files =
            walk.filter_entry(move |entry| !is_hidden_folder(entry)).filter_map(
                |entry| match entry {
                    Ok(entry) if entry.file_type().is_dir() => None,
                    Ok(entry) => {
                        Some(Ok(Found { is_named: entry.depth() == 0, path: entry.into_path() }))
                    }
                    // Without a cause, it is a link back to a folder that is being read.
                    Err(error) => Some(Err(InputError::unreadable(
                        error.path()?.display(),
                        error.io_error()?,
                    ))),
                },
            );
        stdin.map(Ok).into_iter().chain(files.filter(move |_| !is_stdin))
    })
}

impl Found {
    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Whether its name or kind shows that it holds no data.
    pub fn is_passed_over(&self) -> bool {
        !self.is_named
            && (self.path.file_name().is_some_and(is_beside_data) || !self.path.is_file())
    }

    /// Its name in messages.
    pub fn name(&self) -> String {
        if self.is_stdin() { "standard input".to_owned() } else { self.path.display().to_string() }
    }

    pub fn open(&self) -> Result<Text, InputError> {
        self.text().map_err(|e| InputError::unreadable(self.name(), e))
    }

    fn text(&self) -> io::Result<Text> {
        let raw: Box<dyn Read> =
            if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(&self.path)?) };
        let mut raw = BufReader::with_capacity(BUFFER_BYTES, raw);
        let plain =
            if raw.fill_buf()?.starts_with(GZIP_MAGIC) { gunzip(raw)? } else { Box::new(raw) };
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(plain);
        let (mut start, mut rest) = (Vec::new(), BufReader::with_capacity(BUFFER_BYTES, decoded));
        // A program that sends an event may wait for the answer before it sends the next.
        let may_wait = |start: &[u8]| self.is_stdin() && start.trim_ascii().starts_with(b"{");
        while start.len() < BUFFER_BYTES && !may_wait(&start) {
            if rest.by_ref().take(BUFFER_BYTES as u64).read_until(b'\n', &mut start)? == 0 {
                break;
            }
        }
        Ok(Text { start, rest: Box::new(rest) })
    }
}

#[cfg(feature = "mining")]
fn gunzip(raw: impl BufRead + 'static) -> io::Result<Box<dyn Read>> {
    // A gzip file may hold many members; bgzip always writes several.
    Ok(Box::new(flate2::bufread::MultiGzDecoder::new(raw)))
}

#[cfg(not(feature = "mining"))]
fn gunzip(_: impl BufRead) -> io::Result<Box<dyn Read>> {
    Err(io::Error::other("the lightweight build does not read gzip; unpack the file"))
}

/// A file without its gzip layer and byte order mark, and in UTF-8 if it was in UTF-16.
pub struct Text {
    /// Enough of it to tell its format.
    pub start: Vec<u8>,
    rest: Box<dyn Read>,
}

impl Text {
    /// All of it, from the start.
    pub fn into_reader(self) -> BufReader<Box<dyn Read>> {
        BufReader::with_capacity(
            BUFFER_BYTES,
            Box::new(io::Cursor::new(self.start).chain(self.rest)),
        )
    }

    pub fn into_bytes(mut self, name: &str) -> Result<Vec<u8>, InputError> {
        self.rest.read_to_end(&mut self.start).map_err(|e| InputError::unreadable(name, e))?;
        Ok(self.start)
    }
}
