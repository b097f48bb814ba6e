//! Stands in for `archive.rs` in the lightweight build, which links no reader of tar.

use std::io::{self, Read};

use super::Text;

pub fn members(_: Text, _: impl FnMut(&str, &mut dyn Read) -> io::Result<()>) -> io::Result<()> {
    let cause = "the lightweight build does not read tar; unpack it";
    Err(io::Error::new(io::ErrorKind::Unsupported, cause))
}
