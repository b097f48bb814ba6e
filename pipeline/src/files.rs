//! The files that a run would read and what would parse them, for a workflow that shares them out.

use std::path::PathBuf;

use crate::parser::{Backend, Builtin, Program};
use crate::read::discover::{Exclusions, InputSource, discover};
use crate::{Error, FileError, Options, Parser};

/// What [`files`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Files {
    /// In the order of the paths, a folder's by name.
    pub files: Vec<CorpusFile>,
    /// The files and folders that [`Options::keep_going`] left out.
    pub left_out: Vec<FileError>,
    /// Changes with all that decides the parser's trees. `None` if there is no parser, or if it is not
    /// installed on this machine.
    pub parser_identity: Option<String>,
}

/// One of [`Files`].
#[derive(Debug)]
#[non_exhaustive]
pub struct CorpusFile {
    /// Its absolute path.
    pub path: PathBuf,
    /// A hash of its size, times and inode. `None` if it changed so lately that they prove nothing.
    pub stamp: Option<u64>,
    /// Whether any raw text in it would be parsed, and not passed over.
    pub has_parser: bool,
}

/// Lists the files that [`mine`](crate::mine) would open.
pub fn files(paths: &[PathBuf], options: &Options) -> Result<Files, Error> {
    let exclusions = Exclusions::new(&options.exclude)?;
    let mut listing = discover(paths, options, &exclusions);
    listing.check(options)?;
    let parser = listing.choose_parser(options, &exclusions);
    options.stop.check()?;
    let parser_identity = match &parser {
        Parser::Builtin => Some(Builtin::default().identity().to_owned()),
        other => Program::of(other).ok().flatten().and_then(|program| program.identity().ok()),
    };
    let files = listing.inputs.into_iter().filter_map(|input| {
        let InputSource::File(path) = input.source else { return None };
        Some(CorpusFile {
            path: std::path::absolute(&path).unwrap_or(path),
            stamp: input.stamp,
            has_parser: parser != Parser::Off && !input.skips_raw_text,
        })
    });
    Ok(Files { files: files.collect(), left_out: listing.unreadable, parser_identity })
}
