//! Which of two files is the later, by their names.

use std::cmp::Ordering;

/// Compares the files' own names, then their folders from the nearest up. A date in a name comes
/// first, as PMC's packages have it after their licence and kind, and numbers go by their value.
pub fn compare_names(a: &str, b: &str) -> Ordering {
    fn parts(path: &str) -> impl Iterator<Item = (Option<&[u8]>, Natural<'_>)> {
        path.rsplit(['/', '\\']).map(|name| (date(name), Natural(name)))
    }
    parts(a).cmp(parts(b))
}

fn date(name: &str) -> Option<&[u8]> {
    let fits = |(byte, pattern): (&u8, &u8)| {
        if *pattern == b'-' { byte == pattern } else { byte.is_ascii_digit() }
    };
    let pattern = b"0000-00-00";
    name.as_bytes().windows(pattern.len()).find(|window| window.iter().zip(pattern).all(fits))
}

#[derive(PartialEq, Eq)]
struct Natural<'n>(&'n str);

impl Natural<'_> {
    /// A number by its length and digits, and any other text by its bytes.
    fn pieces(&self) -> impl Iterator<Item = (usize, &[u8])> {
        // "a.xml" is before "a-update.xml".
        let stem = self
            .0
            .split(".xml")
            .next()
            .and_then(|stem| stem.split(".conllu").next())
            .unwrap_or_default();
        stem.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|piece| {
            let digits = &piece[piece.iter().take_while(|&&byte| byte == b'0').count()..];
            if piece[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, piece) }
        })
    }
}

impl Ord for Natural<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.pieces().cmp(other.pieces()).then(self.0.cmp(other.0))
    }
}

impl PartialOrd for Natural<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_releases_have_later_names() {
        for (earlier, later) in [
            ("z/pubmed25n0999.xml.gz", "a/pubmed25n1000.xml.gz"),
            ("pubmed25n1300.xml.gz", "pubmed26n0001.xml.gz"),
            ("part9.conllu", "part10.conllu"),
            (
                "oa_noncomm_xml.incr.2025-01-30.tar.gz",
                "oa_comm_xml.PMC001xxxxxx.baseline.2025-06-26.tar.gz",
            ),
            ("b/2025-01-01/PMC1.xml", "a/2025-02-01/PMC1.xml"),
        ] {
            assert_eq!(compare_names(earlier, later), Ordering::Less, "{earlier}");
        }
    }
}
