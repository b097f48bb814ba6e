//! Reads a file whole, as a build reads its tables, lists and settings.

use std::path::Path;

use super::table::{Row, parse};
use super::{InputError, InputFile, text};

/// The whole of a file that the user named, decoded.
pub fn read_to_string(path: &Path) -> Result<String, InputError> {
    read_within(path, text::MAX_BYTES)
}

/// The same for a file with a limit of its own.
pub fn read_within(path: &Path, limit: usize) -> Result<String, InputError> {
    let file = InputFile::named(path);
    file.open()?.into_string_within(limit).map_err(|fault| fault.in_file(file.name()))
}

/// Reads the named columns, of which the first `required` must be there.
pub fn read_table<const N: usize>(
    path: &Path,
    columns: [&str; N],
    required: usize,
) -> Result<Vec<Row<N>>, InputError> {
    let text = read_to_string(path)?;
    parse(&text, columns, required)
        .and_then(Iterator::collect)
        .map_err(|fault| fault.in_file(path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::testing::{self, text};

    #[test]
    fn a_gzip_file_is_read_to_its_last_member_and_refused_wherever_it_is_cut() {
        let member = testing::gzipped(b"a\nb\n");
        assert_eq!(text(member.repeat(2)).into_string().unwrap(), "a\nb\na\nb\n");
        let file = tempfile::NamedTempFile::new().unwrap();
        for length in 2..member.len() {
            std::fs::write(&file, &member[..length]).unwrap();
            let error = read_to_string(file.path()).unwrap_err().to_string();
            assert!(error.contains("cut off"), "{error}");
        }
    }
}
