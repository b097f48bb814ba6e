//! Lists the corpus files under the given paths, each once.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use framewright_core::paths::is_beside_data;
use globset::{Glob, GlobSet};
use walkdir::WalkDir;

use crate::{Error, FileError};

/// The path that stands for standard input.
pub const STDIN: &str = "-";

pub struct Input {
    pub path: PathBuf,
    /// The size in bytes, unless it is a stream.
    pub size: Option<u64>,
    /// Whether the user named this very file. Then an unknown format is an error.
    pub is_named: bool,
}

impl Input {
    pub fn name(&self) -> String {
        if self.path == Path::new(STDIN) {
            "standard input".into()
        } else {
            self.path.display().to_string()
        }
    }
}

/// Patterns of files to leave alone.
pub struct Exclusions(GlobSet);

impl Exclusions {
    pub fn new(patterns: &[String]) -> Result<Exclusions, Error> {
        let globs = patterns.iter().map(|pattern| Glob::new(pattern.trim_end_matches('/')));
        let set = globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new);
        set.map(Exclusions).map_err(|e| Error::Pattern(e.to_string()))
    }

    /// Whether a pattern matches the end of the path: its name, all of it, or anything between.
    pub fn covers(&self, path: &Path) -> bool {
        let ending = |skip| path.iter().skip(skip).collect::<PathBuf>();
        !self.0.is_empty() && (0..path.iter().count()).any(|skip| self.0.is_match(ending(skip)))
    }
}

#[derive(Default)]
pub struct Listing {
    pub inputs: Vec<Input>,
    pub unreadable: Vec<FileError>,
    pub passed_over: u64,
}

pub fn discover(paths: &[PathBuf], exclusions: &Exclusions) -> Listing {
    let mut listing = Listing::default();
    let mut seen = HashSet::default();
    for root in paths {
        if root == Path::new(STDIN) {
            if seen.insert(root.clone()) {
                listing.inputs.push(Input { path: root.clone(), size: None, is_named: true });
            }
            continue;
        }
        let mut walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let is_unwanted = |path: &Path, depth| {
                exclusions.covers(path) || depth > 0 && path.file_name().is_some_and(is_beside_data)
            };
            match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
                Ok((metadata, entry)) if is_unwanted(entry.path(), entry.depth()) => {
                    listing.passed_over += 1;
                    if metadata.is_dir() {
                        walk.skip_current_dir();
                    }
                }
                Ok((metadata, _)) if metadata.is_dir() => {}
                // Opening a pipe or a device that merely lies in a folder could block for ever.
                Ok((metadata, entry)) if !metadata.is_file() && entry.depth() > 0 => {
                    listing.passed_over += 1
                }
                Ok((metadata, entry)) => {
                    let (is_named, path) = (entry.depth() == 0, entry.into_path());
                    if seen.insert(fs::canonicalize(&path).unwrap_or_else(|_| path.clone())) {
                        listing.inputs.push(Input {
                            path,
                            size: metadata.is_file().then_some(metadata.len()),
                            is_named,
                        });
                    }
                }
                Err(error) => match (error.path().unwrap_or(root), error.io_error()) {
                    (path, Some(cause)) if !is_unwanted(path, error.depth()) => {
                        let cause = format!("cannot read it: {cause}");
                        listing
                            .unreadable
                            .push(FileError { place: path.display().to_string(), cause });
                    }
                    // What is left is unwanted, or a link back to a folder that is being read.
                    _ => listing.passed_over += 1,
                },
            }
        }
    }
    // The largest first, so that no long gzip stream is left to run alone at the end.
    listing.inputs.sort_by_key(|input| std::cmp::Reverse(input.size.unwrap_or(u64::MAX)));
    listing
}
