//! Finds the files that paths stand for, and opens each as [`Text`].

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use framewright_core::paths::is_beside_data;
use walkdir::{DirEntry, WalkDir};

use super::{Fault, InputError, Text};

const STDIN: &str = "-";

/// Something to read events from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// A file or a folder, or `-` for standard input.
    Path(PathBuf),
    /// The content of a file, in memory.
    Text {
        /// What messages call it.
        name: String,
        /// Its format is told from this, as a file's is.
        text: Arc<str>,
    },
}

impl<P: AsRef<Path>> From<P> for Input {
    fn from(path: P) -> Input {
        Input::Path(path.as_ref().to_owned())
    }
}

impl Input {
    /// The files that it stands for, a folder's in the order of their names.
    pub(crate) fn into_files(self) -> Box<dyn Iterator<Item = Result<InputFile, InputError>>> {
        let file = match self {
            Input::Path(path) if path != Path::new(STDIN) => return Box::new(walk(path)),
            Input::Path(path) => InputFile::named(&path),
            Input::Text { name, text } => {
                InputFile { path: name.into(), is_named: true, content: Some(text.into()) }
            }
        };
        Box::new(std::iter::once(Ok(file)))
    }
}

/// A file that the user named, or that is in a folder which they named.
pub struct InputFile {
    pub path: PathBuf,
    pub is_named: bool,
    /// If it is in memory. Its path is then only a name.
    content: Option<Arc<[u8]>>,
}

fn walk(root: PathBuf) -> impl Iterator<Item = Result<InputFile, InputError>> {
    let is_hidden_folder = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_type().is_dir() && is_beside_data(entry.file_name())
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    entries.filter_entry(move |entry| !is_hidden_folder(entry)).filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => Some(Ok(InputFile {
            is_named: entry.depth() == 0,
            path: entry.into_path(),
            content: None,
        })),
        // Without a cause, it is a link back to a folder that is being read.
        Err(error) => Some(Err(InputError::of_system(error.path()?.display(), error.io_error()?))),
    })
}

impl InputFile {
    pub fn named(path: &Path) -> InputFile {
        InputFile { path: path.to_owned(), is_named: true, content: None }
    }

    pub fn is_stdin(&self) -> bool {
        self.content.is_none() && self.path == Path::new(STDIN)
    }

    /// Whether it can be opened only once.
    pub fn is_pipe(&self) -> bool {
        self.content.is_none() && (self.is_stdin() || !self.path.is_file())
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
        let text = match &self.content {
            Some(content) => Text::new(io::Cursor::new(content.clone()), false),
            None if self.is_stdin() => Text::new(io::stdin(), true),
            None => File::open(&self.path).and_then(|file| Text::new(file, false)),
        };
        text.map_err(|error| match error.kind() {
            // The faults of a gzip layer.
            io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput => {
                Fault::unreadable(1, &error).in_file(self.name())
            }
            _ => InputError::of_system(self.name(), &error),
        })
    }
}
