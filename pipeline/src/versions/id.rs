//! PubMed and PMC ids, with their versions.

use rkyv::{Archive, Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize, Deserialize)]
pub struct Id {
    /// Twice its number, and one more for PMC.
    document: u64,
    /// 1 where none is given.
    version: u16,
}

impl Id {
    /// `PMID-7`, `PMID-7.2`, `PMC123` or `PMC123.2`.
    pub fn parse(text: &[u8]) -> Option<Id> {
        let (rest, is_pmc) = text
            .strip_prefix(b"PMID-")
            .zip(Some(false))
            .or(text.strip_prefix(b"PMC").zip(Some(true)))?;
        let rest = str::from_utf8(rest).ok()?;
        let (number, version) = rest.split_once('.').unwrap_or((rest, "1"));
        // Rust's numbers may have a sign.
        let number: u64 = number.parse().ok().filter(|_| !rest.contains('+'))?;
        Some(Id {
            document: number.checked_mul(2)? + u64::from(is_pmc),
            version: version.parse().ok()?,
        })
    }

    /// The id that PMC names a file by: `PMC123.2` for `…/PMC123.2.xml`.
    pub fn in_file_name(path: &str) -> Option<&str> {
        let name = path.rsplit(['/', '\\']).next()?;
        let name = name.trim_end_matches(".gz").trim_end_matches(".GZ");
        let (stem, ending) = name.rsplit_once('.')?;
        // In `PMC123.2` what follows the stop is the version.
        let stem = if ending.starts_with(|c: char| c.is_ascii_digit()) { name } else { stem };
        (stem.starts_with("PMC") && Id::parse(stem.as_bytes()).is_some()).then_some(stem)
    }

    pub fn is_same_document(self, other: Id) -> bool {
        self.document == other.document
    }
}
