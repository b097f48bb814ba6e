//! The members of a tar archive.

use std::io::{self, Read};

use super::Text;

/// Calls `visit` with the path and the bytes of each file in the archive.
pub fn members(
    archive: Text,
    mut visit: impl FnMut(&str, &mut dyn Read) -> io::Result<()>,
) -> io::Result<()> {
    let mut archive = tar::Archive::new(archive.into_reader());
    for member in archive.entries()? {
        let mut member = member?;
        if member.header().entry_type().is_file() {
            let path = String::from_utf8_lossy(&member.path_bytes()).into_owned();
            visit(&path, &mut member)?;
        }
    }
    // Gzip's checksum comes last.
    io::copy(&mut archive.into_inner(), &mut io::sink())?;
    Ok(())
}
