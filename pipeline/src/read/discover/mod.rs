//! Lists the corpus files under the given paths, each once.

mod default_parser;
mod exclusions;
mod input;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use foldhash::HashSet;
use framewright_core::paths::is_beside_data;
use framewright_core::stop::Stop;
use walkdir::{DirEntry, WalkDir};

pub use exclusions::Exclusions;
pub use input::{Input, InputSource};

use super::format::without_ending;
use super::stamp::stamp;
use crate::versions::Id;
use crate::{Error, FileError, Options, Parser};

/// The path that stands for standard input.
const STDIN: &str = "-";

#[derive(Default)]
pub struct Listing {
    pub inputs: Vec<Input>,
    pub unreadable: Vec<FileError>,
    pub passed_over: u64,
}

impl Listing {
    /// Fails on what could not be listed, unless the run is to keep going, and if a stop cut the list short.
    pub fn check(&self, options: &Options) -> Result<(), Error> {
        options.stop.check()?;
        let first = self.unreadable.iter().min().filter(|_| !options.keep_going);
        first.map_or(Ok(()), |error| Err(Error::File(error.clone())))
    }

    /// The parser of a run: the one that is asked for, or else the built-in one if it has anything to
    /// do. The inputs where it must leave raw text alone are marked.
    pub fn choose_parser(&mut self, options: &Options, exclusions: &Exclusions) -> Parser {
        if let Some(parser) = &options.parser {
            return parser.clone();
        }
        let mut has_work = false;
        for group in self.inputs.chunk_by_mut(|one, next| one.origin == next.origin) {
            let is_raw = default_parser::has_only_raw_text(group, exclusions, &options.stop);
            group.iter_mut().for_each(|input| input.skips_raw_text = !is_raw);
            has_work |= is_raw;
        }
        if !has_work {
            self.inputs.iter_mut().for_each(|input| input.skips_raw_text = false);
            return Parser::Off;
        }
        Parser::Builtin
    }
}

/// The files in the order of the paths, a folder's by name.
pub fn discover(paths: &[PathBuf], options: &Options, exclusions: &Exclusions) -> Listing {
    let mut walker = Walker {
        exclusions,
        stop: &options.stop,
        state: options.state.as_ref().and_then(|state| fs::canonicalize(state.folder()).ok()),
        now: SystemTime::now(),
        origin: 0,
        seen: HashSet::default(),
        listing: Listing::default(),
    };
    for (origin, path) in paths.iter().enumerate() {
        walker.origin = origin;
        walker.add(path, true);
    }
    walker.origin = paths.len();
    options.more_files.iter().for_each(|line| walker.add(as_meant(line), false));
    let mut listing = walker.listing;
    listing.passed_over += drop_text_twins(&mut listing.inputs);
    if !options.definitions.is_empty() {
        let definitions = InputSource::Definitions(options.definitions.clone());
        listing.inputs.push(Input::without_file(definitions, Some(0), paths.len() + 1));
    }
    listing
}

/// A line of a list without the spaces or quotes around it, unless they are part of a file's name.
fn as_meant(line: &Path) -> &Path {
    let bare = line.to_str().map_or(line, |text| Path::new(text.trim().trim_matches(['"', '\''])));
    if bare.as_os_str() == line.as_os_str() || line.exists() { line } else { bare }
}

struct Walker<'s> {
    exclusions: &'s Exclusions,
    stop: &'s Stop,
    /// The real path of the state, which may lie inside the corpus.
    state: Option<PathBuf>,
    now: SystemTime,
    origin: usize,
    /// A file that has several names is known by its real path.
    seen: HashSet<OsString>,
    listing: Listing,
}

impl Walker<'_> {
    fn add(&mut self, root: &Path, is_named: bool) {
        if root != Path::new(STDIN) {
            self.walk(root, is_named);
        } else if self.seen.insert(STDIN.into()) {
            self.listing.inputs.push(Input::without_file(InputSource::Stdin, None, self.origin));
        }
    }

    fn walk(&mut self, root: &Path, is_named: bool) {
        let absolute_root = std::path::absolute(root).unwrap_or_else(|_| root.to_owned());
        let exclusions = self.exclusions;
        let is_unwanted = |path: &Path, depth| {
            exclusions.covers(path)
                || (depth > 0 || !is_named) && path.file_name().is_some_and(is_beside_data)
        };
        // The real path of each folder above the entry.
        let mut above: Vec<PathBuf> = Vec::new();
        let mut walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while !self.stop.is_requested()
            && let Some(entry) = walk.next()
        {
            let added = match entry {
                Ok(entry) if is_unwanted(entry.path(), entry.depth()) => {
                    self.listing.passed_over += 1;
                    if entry.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                    continue;
                }
                Ok(entry) if entry.file_type().is_dir() => {
                    above.truncate(entry.depth());
                    above.push(real_path(&entry, &above));
                    if above.last() == self.state.as_ref() {
                        walk.skip_current_dir();
                        if entry.depth() == 0 {
                            self.refuse(
                                root,
                                "it is the state too, which needs a folder of its own".into(),
                                None,
                            );
                        }
                    }
                    continue;
                }
                Ok(entry) => {
                    let absolute = match entry.path().strip_prefix(root) {
                        Ok(below) if entry.depth() > 0 => absolute_root.join(below),
                        _ => absolute_root.clone(),
                    };
                    self.add_file(entry, &absolute, &above, is_named)
                }
                Err(error) => Err(error),
            };
            let Err(error) = added else { continue };
            match (error.path().unwrap_or(root), error.io_error()) {
                (path, Some(cause)) if !is_unwanted(path, error.depth()) => {
                    self.refuse(path, format!("cannot read it: {cause}"), Some(cause.kind()));
                }
                // What is left is unwanted, or a link back to a folder that is being read.
                _ => self.listing.passed_over += 1,
            }
        }
    }

    fn refuse(&mut self, path: &Path, cause: String, io_kind: Option<io::ErrorKind>) {
        self.listing.unreadable.push(FileError {
            place: path.display().to_string(),
            cause,
            io_kind,
        });
    }

    fn add_file(
        &mut self,
        entry: DirEntry,
        absolute: &Path,
        above: &[PathBuf],
        is_root_named: bool,
    ) -> walkdir::Result<()> {
        let (metadata, is_root) = (entry.metadata()?, entry.depth() == 0);
        // Opening a pipe or a device that merely lies in a folder could block for ever.
        if !metadata.is_file() && !is_root {
            self.listing.passed_over += 1;
        } else if self.seen.insert(real_path(&entry, above).into_os_string()) {
            self.listing.inputs.push(Input {
                source: InputSource::File(entry.into_path()),
                absolute: absolute.to_string_lossy().into_owned(),
                stamp: metadata.is_file().then(|| stamp(&metadata, self.now)).flatten(),
                size: metadata.is_file().then_some(metadata.len()),
                is_named: is_root && is_root_named,
                origin: self.origin,
                skips_raw_text: false,
            });
        }
        Ok(())
    }
}

/// Asks the system only about a root or a link.
fn real_path(entry: &DirEntry, above: &[PathBuf]) -> PathBuf {
    match entry.depth().checked_sub(1).and_then(|parent| above.get(parent)) {
        Some(folder) if !entry.path_is_symlink() => folder.join(entry.file_name()),
        _ => fs::canonicalize(entry.path()).unwrap_or_else(|_| entry.path().to_owned()),
    }
}

/// Leaves out `PMC123.1.txt` where `PMC123.1.xml` is beside it. It would be superseded anyway, but
/// only after it had been parsed.
fn drop_text_twins(inputs: &mut Vec<Input>) -> u64 {
    let stem = |input: &Input, endings: &[&str]| {
        let InputSource::File(path) = &input.source else { return None };
        let name = path.to_str()?;
        let stem = without_ending(name, endings)?;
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
