//! The patterns of `--exclude`.

use std::path::{Path, PathBuf};

use globset::{Glob, GlobSet};

use crate::Error;

/// Patterns of files to leave alone.
#[derive(Clone)]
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
