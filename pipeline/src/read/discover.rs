//! Lists the corpus files under the given paths, each once.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use foldhash::HashSet;
use framewright_core::paths::is_beside_data;
use globset::{Glob, GlobSet};
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::xxh3_64;

use super::format::{claims_conllu, claims_packing};
use super::stamp::{Content, stamp};

use crate::versions::Id;
use crate::{Error, FileError, Options};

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
    /// A file's absolute path, by which it is known from run to run. Empty for anything else.
    pub absolute: String,
    pub stamp: Option<u64>,
    /// The size in bytes, unless it is a stream.
    pub size: Option<u64>,
    /// Whether the user named this very file. Then an unknown format is an error.
    pub is_named: bool,
}

impl Input {
    fn without_file(source: Source, size: Option<u64>) -> Input {
        Input { source, absolute: String::new(), stamp: None, size, is_named: true }
    }

    /// A hash of all that its name does to its reading.
    pub fn naming(&self) -> u64 {
        let name = &self.absolute;
        let claims = [self.is_named, claims_packing(name), claims_conllu(name), name.is_empty()]
            .map(u8::from);
        xxh3_64(&[&claims, Id::in_file_name(name).unwrap_or_default().as_bytes()].concat())
    }

    /// Reads it all, to hash it.
    pub fn content(&self) -> Option<Content> {
        match &self.source {
            Source::File(path) => Content::of_file(path).ok(),
            Source::Stdin => None,
            Source::Definitions(paragraphs) => Some(Content::of_text(paragraphs)),
        }
    }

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
pub fn discover(paths: &[PathBuf], options: &Options, exclusions: &Exclusions) -> Listing {
    let (mut listing, now) = (Listing::default(), SystemTime::now());
    let state = options.state.as_ref().and_then(|state| fs::canonicalize(state.folder()).ok());
    // A file that has several names is known by its real path.
    let (mut seen, mut has_stdin) = (HashSet::default(), false);
    let roots = paths
        .iter()
        .map(|path| (path, true))
        .chain(options.more_files.iter().map(|path| (path, false)));
    for (root, is_named_root) in roots {
        if root == Path::new(STDIN) {
            listing.inputs.extend(
                (!std::mem::replace(&mut has_stdin, true))
                    .then(|| Input::without_file(Source::Stdin, None)),
            );
            continue;
        }
        let absolute_root = std::path::absolute(root).unwrap_or_else(|_| root.clone());
        // The real path of each folder above the entry.
        let mut real: Vec<PathBuf> = Vec::new();
        let mut walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let is_unwanted = |path: &Path, depth| {
                exclusions.covers(path)
                    || (depth > 0 || !is_named_root) && path.file_name().is_some_and(is_beside_data)
            };
            let real_path = |entry: &DirEntry, real: &[PathBuf]| match real
                .get(entry.depth().wrapping_sub(1))
            {
                Some(folder) if !entry.path_is_symlink() => folder.join(entry.file_name()),
                _ => fs::canonicalize(entry.path()).unwrap_or_else(|_| entry.path().to_owned()),
            };
            let entry = match entry {
                Ok(entry) if is_unwanted(entry.path(), entry.depth()) => {
                    listing.passed_over += 1;
                    if entry.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                    continue;
                }
                Ok(entry) if entry.file_type().is_dir() => {
                    real.truncate(entry.depth());
                    real.push(real_path(&entry, &real));
                    if real.last() == state.as_ref() {
                        walk.skip_current_dir();
                    }
                    continue;
                }
                other => other.and_then(|entry| Ok((entry.metadata()?, entry))),
            };
            match entry {
                // Opening a pipe or a device that merely lies in a folder could block for ever.
                Ok((metadata, entry)) if !metadata.is_file() && entry.depth() > 0 => {
                    listing.passed_over += 1
                }
                Ok((_, entry)) if !seen.insert(real_path(&entry, &real).into_os_string()) => {}
                Ok((metadata, entry)) => {
                    let (is_root, path) = (entry.depth() == 0, entry.into_path());
                    let absolute = match path.strip_prefix(root) {
                        Ok(below) if !is_root => absolute_root.join(below),
                        _ => absolute_root.clone(),
                    };
                    listing.inputs.push(Input {
                        source: Source::File(path),
                        absolute: absolute.to_string_lossy().into_owned(),
                        stamp: metadata.is_file().then(|| stamp(&metadata, now)).flatten(),
                        size: metadata.is_file().then_some(metadata.len()),
                        is_named: is_root && is_named_root,
                    });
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
    if !options.definitions.is_empty() {
        listing
            .inputs
            .push(Input::without_file(Source::Definitions(options.definitions.clone()), Some(0)));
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
