//! Lists the corpus files under the given paths, each once.

use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use framewright_core::paths::is_beside_data;
use globset::{Glob, GlobSet};
use walkdir::WalkDir;

use crate::versions::Id;
use crate::{Error, FileError};

/// The path that stands for standard input.
const STDIN: &str = "-";

#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    Stdin,
    /// Paragraphs from the knowledge base.
    Definitions(Vec<String>),
}

#[derive(Clone)]
pub struct Input {
    pub source: Source,
    /// The size in bytes, unless it is a stream.
    pub size: Option<u64>,
    /// Whether the user named this very file. Then an unknown format is an error.
    pub is_named: bool,
}

impl Input {
    pub fn name(&self) -> String {
        match &self.source {
            Source::File(path) => path.display().to_string(),
            Source::Stdin => "standard input".into(),
            Source::Definitions(_) => "the KB's definitions".into(),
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

/// The files in the order of the paths, a folder's by name.
pub fn discover(paths: &[PathBuf], definitions: &[String], exclusions: &Exclusions) -> Listing {
    let mut listing = Listing::default();
    let mut seen = HashSet::default();
    for root in paths {
        if root == Path::new(STDIN) {
            if seen.insert(root.clone()) {
                listing.inputs.push(Input { source: Source::Stdin, size: None, is_named: true });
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
                            source: Source::File(path),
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
    listing.passed_over += drop_text_twins(&mut listing.inputs);
    if !definitions.is_empty() {
        let source = Source::Definitions(definitions.to_vec());
        listing.inputs.push(Input { source, size: Some(0), is_named: true });
    }
    listing
}

/// Leaves out `PMC123.1.txt` where `PMC123.1.xml` is beside it. It would be superseded anyway, but
/// only after it had been parsed.
fn drop_text_twins(inputs: &mut Vec<Input>) -> u64 {
    let stem = |input: &Input, endings: &[&str]| {
        let Source::File(path) = &input.source else { return None };
        let name = path.to_str()?;
        let stem = endings.iter().find_map(|ending| name.strip_suffix(ending))?;
        Id::in_file_name(name).map(|_| stem.to_owned())
    };
    let marked: HashSet<String> = inputs
        .iter()
        .filter(|input| input.size != Some(0))
        .filter_map(|input| stem(input, &[".xml", ".nxml"]))
        .collect();
    let before = inputs.len();
    inputs.retain(|input| stem(input, &[".txt"]).is_none_or(|stem| !marked.contains(&stem)));
    (before - inputs.len()) as u64
}
