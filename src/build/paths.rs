//! Reads lists of paths, and keeps a build from destroying its own inputs.

use std::fs;
use std::path::{Path, PathBuf};

use super::builder::Builder;
use super::error::Cause;
use crate::input::{InputError, whole};

/// Tens of millions of paths.
const MAX_LIST_BYTES: usize = u32::MAX as usize;

/// The paths in the files of `--corpus-list`.
pub fn listed_files(lists: &[PathBuf]) -> Result<Vec<PathBuf>, InputError> {
    let mut paths = Vec::new();
    for list in lists {
        let text = whole::read_within(list, MAX_LIST_BYTES)?;
        paths.extend(text.lines().filter(|line| !line.trim().is_empty()).map(PathBuf::from));
    }
    Ok(paths)
}

pub fn check(builder: &Builder, out: &Path) -> Result<(), Cause> {
    let is_input = |out: PathBuf| {
        builder.inputs().any(|input| fs::canonicalize(input).is_ok_and(|input| input == out))
    };
    let is_stdin = |path: &&PathBuf| path.as_os_str() == "-";
    if fs::canonicalize(out).is_ok_and(|out| out.is_file() && is_input(out)) {
        let cause = "--out would replace an input; name another file";
        return Err(InputError::new(out.display(), cause).into());
    } else if builder.knowledge.kb.iter().any(|path| is_stdin(&path))
        && builder.inputs().filter(is_stdin).count() > 1
    {
        return Err(Cause::Settings("standard input can be read only once; give a file for --kb"));
    }
    Ok(check_state(builder)?)
}

/// The state may be deleted at any time, so it must hold nothing of the user's.
fn check_state(builder: &Builder) -> Result<(), InputError> {
    let Some(state) = builder.state.as_ref().and_then(|state| fs::canonicalize(state).ok()) else {
        return Ok(());
    };
    let is_inside = |input: &&PathBuf| {
        fs::canonicalize(input).is_ok_and(|input| input != state && input.starts_with(&state))
    };
    match builder.inputs().chain(&builder.corpus_lists).find(is_inside) {
        Some(input) => Err(InputError::new(
            input.display(),
            "this input lies in the state, which needs a folder of its own; name another with --state",
        )),
        None => Ok(()),
    }
}
