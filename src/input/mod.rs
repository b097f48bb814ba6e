//! Finds the files that paths stand for, and opens each as [`Text`].
//!
//! Every file of the user's but the corpus comes in here, so no parser knows of gzip, UTF-16, byte
//! order marks or any line end but LF.

mod fault;
mod lines;
mod strings;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod text;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use framewright_core::paths::is_beside_data;
use walkdir::{DirEntry, WalkDir};

use crate::error::InputError;
pub use fault::Fault;
pub use lines::{Counted, line_ends};
pub use strings::{composed, one_line};
pub use text::Text;
#[cfg(feature = "mining")]
pub use {fault::excerpt, strings::decode};

/// A file that the user named, or that is in a folder which they named.
pub struct Found {
    pub path: PathBuf,
    pub is_named: bool,
}

/// The files of each path, a folder's in the order of their names. The path `-` is standard input.
pub fn files(paths: &[PathBuf]) -> impl Iterator<Item = Result<Found, InputError>> + use<> {
    Vec::from(paths).into_iter().flat_map(|root| -> Box<dyn Iterator<Item = _>> {
        match Found::named(&root) {
            stdin if stdin.is_stdin() => Box::new(std::iter::once(Ok(stdin))),
            _ => Box::new(walk(root)),
        }
    })
}

fn walk(root: PathBuf) -> impl Iterator<Item = Result<Found, InputError>> {
    let is_hidden_folder = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_type().is_dir() && is_beside_data(entry.file_name())
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(move |entry| !is_hidden_folder(entry)).filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => Some(Ok(Found { is_named: entry.depth() == 0, path: entry.into_path() })),
        // Without a cause, it is a link back to a folder that is being read.
        Err(error) => Some(Err(InputError::unreadable(error.path()?.display(), error.io_error()?))),
    })
}

/// The whole of a file that the user named, decoded.
pub fn read_to_string(path: &Path) -> Result<String, InputError> {
    read_within(path, text::MAX_BYTES)
}

/// The same for a file with a limit of its own.
pub fn read_within(path: &Path, limit: usize) -> Result<String, InputError> {
    let file = Found::named(path);
    file.open()?.into_string_within(limit).map_err(|fault| fault.in_file(file.name()))
}

impl Found {
    fn named(path: &Path) -> Found {
        Found { path: path.to_owned(), is_named: true }
    }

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
        let text = match self.is_stdin() {
            true => Text::new(io::stdin(), true),
            false => File::open(&self.path).and_then(|file| Text::new(file, false)),
        };
        text.map_err(|error| match error.kind() {
            // The faults of a gzip layer.
            io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput => {
                Fault::unreadable(1, error).in_file(self.name())
            }
            _ => InputError::unreadable(self.name(), error),
        })
    }
}
