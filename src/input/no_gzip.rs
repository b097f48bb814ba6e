//! Stands in for `gzip.rs` in the lightweight build, which links no inflater.

use std::io::{self, Read};

pub fn unpack(_packed: impl Read, _allowance: u64) -> io::Result<Box<dyn Read>> {
    Err(io::Error::other("the lightweight build does not read gzip; unpack the file"))
}
