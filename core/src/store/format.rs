//! What the reader and the writer must agree on: versions, kinds of file and names of sections.

/// The format version of the files that this release writes.
pub const VERSION: u32 = 2;

pub(super) const PREAMBLE_BYTES: usize = 16;
pub(super) const ENTRY_BYTES: usize = 32;
pub(super) const CHECKSUM_BYTES: usize = 8;

/// What a stored file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The output of `build`.
    Model,
    /// The output of `mine`.
    Counts,
}

impl Kind {
    pub(super) fn magic(self) -> &'static [u8; 8] {
        match self {
            Kind::Model => b"FWMODEL\n",
            Kind::Counts => b"FWCOUNT\n",
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Kind::Model => "model",
            Kind::Counts => "counts file",
        }
    }

    pub(super) fn command(self) -> &'static str {
        match self {
            Kind::Model => "framewright build",
            Kind::Counts => "framewright mine",
        }
    }
}

/// A type that is stored as one section.
pub trait Section: rkyv::Archive {
    /// Up to eight ASCII characters. A released name keeps its layout for good.
    const NAME: &'static str;
}

pub(super) fn tag(name: &str) -> [u8; 8] {
    std::array::from_fn(|i| name.as_bytes().get(i).copied().unwrap_or(0))
}

/// The pieces of a section have its name in capitals, so no reader takes one of them for the whole.
pub(super) fn piece_tag(name: &str) -> [u8; 8] {
    tag(name).map(|byte| byte.to_ascii_uppercase())
}
