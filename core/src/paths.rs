//! Which files in a folder or archive are not data.

use std::ffi::OsStr;

/// Whether a file or folder of this name lies beside the data: a dotfile, or a note such as
/// `README.md`. Only capitals count, so that `sources/` and `source1.conllu` are read.
pub fn is_beside_data(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    let prefixes = [".", "README", "LICENSE", "SOURCE", "__MACOSX"];
    name != b"."
        && name != b".."
        && prefixes.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
}
