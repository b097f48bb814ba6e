//! Tells a file's format from its first bytes.

use super::metadata::is_metadata;
use crate::conllu::lines;
use crate::text::TextFormat;

/// How much of a file is looked at.
pub const SNIFF_BYTES: usize = 16 << 10;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
pub const TAR_BLOCK: usize = 512;
const OTHER_PACKINGS: [(&[u8], &str); 4] =
    [(b"BZh", "bzip2"), (b"\xfd7zXZ", "xz"), (b"\x28\xb5\x2f\xfd", "zstd"), (b"PK\x03\x04", "zip")];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Gzip,
    Tar,
    Utf16,
    Conllu,
    /// Text that is not parsed.
    Prose(TextFormat),
    /// PMC's JSON about an article.
    Metadata,
    /// CoNLL-U whose lines end in a carriage return alone, and so would read as one comment.
    ReturnsOnly,
    Empty,
    /// Compressed in a way that is not read.
    Packed(&'static str),
    Unknown,
}

impl Format {
    pub fn of(start: &[u8]) -> Format {
        if start.starts_with(GZIP_MAGIC) {
            Format::Gzip
        } else if is_tar(start) {
            Format::Tar
        } else if start.starts_with(b"\xff\xfe") || start.starts_with(b"\xfe\xff") {
            Format::Utf16
        } else if let Some((_, name)) =
            OTHER_PACKINGS.iter().find(|(magic, _)| start.starts_with(magic) && !is_text(start))
        {
            Format::Packed(name)
        } else if lines::looks_like_conllu(start) {
            let has_returns = start.trim_ascii_end().contains(&b'\r');
            if has_returns && !start.contains(&b'\n') {
                Format::ReturnsOnly
            } else {
                Format::Conllu
            }
        } else if start.len() >= 2 * TAR_BLOCK
            && start.iter().all(|&byte| byte == 0)
            && start.len() < SNIFF_BYTES
        {
            // An archive with no member is only its closing zeros.
            Format::Tar
        } else if lines::is_blank(start) {
            // A blank start may have anything after it, and the reader will tell what.
            if start.len() < SNIFF_BYTES { Format::Empty } else { Format::Conllu }
        } else if is_metadata(start) {
            Format::Metadata
        } else {
            TextFormat::of(start).map_or(Format::Unknown, Format::Prose)
        }
    }

    /// Whether a file of this format can be read a line at a time. The user may name one with no word.
    pub fn may_be_lines(self, is_named: bool) -> bool {
        match self {
            Format::Packed(_) => false,
            Format::Unknown => is_named,
            _ => true,
        }
    }
}

/// Text may have the letters of a magic number by chance.
fn is_text(start: &[u8]) -> bool {
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let is_utf8 = str::from_utf8(start).err().is_none_or(|error| error.error_len().is_none());
    is_utf8 && !start.iter().any(is_control) && start.contains(&b' ')
}

/// The oldest tar headers have no magic number, but every one has a checksum.
fn is_tar(start: &[u8]) -> bool {
    let Some(block) = start.get(..TAR_BLOCK) else { return false };
    let header = tar::Header::from_byte_slice(block);
    let mut summed = header.clone();
    summed.set_cksum();
    // Its fields are padded with zeros, which no text has.
    block.contains(&0)
        && (block[257..].starts_with(b"ustar") || header.cksum().ok() == summed.cksum().ok())
}

/// Whether a name claims a compressed file or an archive. The name never chooses a format, but a
/// file that lost its first bytes must not pass for something that is none of our business.
pub fn claims_packing(name: &str) -> bool {
    without_ending(name, &[".gz", ".tgz", ".tar"]).is_some()
}

/// Whether a name claims CoNLL-U.
pub fn claims_conllu(name: &str) -> bool {
    without_ending(name, &[".conllu", ".conll", ".conllu.gz", ".conll.gz"]).is_some()
}

/// A name without whichever of these endings it has, in any letter case.
pub fn without_ending<'n>(name: &'n str, endings: &[&str]) -> Option<&'n str> {
    endings.iter().find_map(|ending| {
        let (stem, own) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        own.eq_ignore_ascii_case(ending).then_some(stem)
    })
}
