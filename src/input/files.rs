//! Finds the files that paths stand for, and opens each as [`Text`].

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use framewright_core::paths::is_beside_data;
use walkdir::{DirEntry, WalkDir};

use super::{Fault, InputError, Text};

/// A file that the user named, or that is in a folder which they named.
pub struct InputFile {
    pub path: PathBuf,
    pub is_named: bool,
}

/// The files of each path, a folder's in the order of their names. The path `-` is standard input.
pub fn files(paths: &[PathBuf]) -> impl Iterator<Item = Result<InputFile, InputError>> + use<> {
    Vec::from(paths).into_iter().flat_map(|root| -> Box<dyn Iterator<Item = _>> {
        match InputFile::named(&root) {
            stdin if stdin.is_stdin() => Box::new(std::iter::once(Ok(stdin))),
            _ => Box::new(walk(root)),
        }
    })
}

fn walk(root: PathBuf) -> impl Iterator<Item = Result<InputFile, InputError>> {
    let is_hidden_folder = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_type().is_dir() && is_beside_data(entry.file_name())
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(move |entry| !is_hidden_folder(entry)).filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => Some(Ok(InputFile { is_named: entry.depth() == 0, path: entry.into_path() })),
        // Without a cause, it is a link back to a folder that is being read.
        Err(error) => Some(Err(InputError::unreadable(error.path()?.display(), error.io_error()?))),
    })
}

impl InputFile {
    pub fn named(path: &Path) -> InputFile {
        InputFile { path: path.to_owned(), is_named: true }
    }

    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Whether its name or kind shows that it holds no data.
    pub fn is_passed_over(&self) -> bool {
        !self.is_named
            && (self.path.file_name().is_some_and(is_beside_data) || !self.path.is_file())
    }

    /// A path that is the same by whichever way the file was reached.
    pub fn identity(&self) -> PathBuf {
        self.path.canonicalize().unwrap_or_else(|_| self.path.clone())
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
                Fault::unreadable(1, &error).in_file(self.name())
            }
            _ => InputError::unreadable(self.name(), error),
        })
    }
}
