//! The work of one reader: a file, or anything else that can be read into a feed.

use super::context::Context;
use super::feed::Feed;
use crate::read::discover::Input;
use crate::read::{self, FileSummary, Settings};
use crate::sources::{SourceFile, Sources};
use crate::{Error, FileError};

/// What one reader takes at a time.
pub trait Readable: Sync {
    /// In bytes, unless it is a stream.
    fn size(&self) -> Option<u64>;
    fn read(&self, settings: Settings, feed: &mut Feed) -> Result<FileSummary, FileError>;
}

/// A file to read.
#[derive(Clone, Copy)]
pub struct Task<'t> {
    pub input: &'t Input,
    /// The places of its documents that must not count.
    pub superseded: &'t [u32],
}

impl Readable for Task<'_> {
    fn size(&self) -> Option<u64> {
        self.input.size
    }

    fn read(&self, settings: Settings, feed: &mut Feed) -> Result<FileSummary, FileError> {
        let summary = read::read(self.input, self.superseded, settings, feed);
        // In a folder of CoNLL-U a text may be a stray note, but not where the user named it.
        if let Some(name) =
            feed.first_unparsed().filter(|_| self.input.is_named && feed.is_unused())
        {
            feed.fail(Error::NoParser(name.to_owned()));
        }
        summary
    }
}

/// The files that were read, and the errors of the others.
pub fn gather<'t>(
    tasks: impl Iterator<Item = Task<'t>>,
    files: Vec<Result<FileSummary, FileError>>,
    context: &Context,
) -> (Sources, Vec<FileError>) {
    let (mut sources, mut left_out) =
        (Sources { settings: context.settings(), files: Vec::new() }, Vec::new());
    for (task, file) in tasks.zip(files) {
        match file {
            Ok(summary) => {
                sources.files.push(SourceFile::new(task.input, summary, task.superseded))
            }
            Err(error) => left_out.push(error),
        }
    }
    (sources, left_out)
}
