//! Files as people save them: with other line ends and encodings, under a title, wrapped or joined.

use std::io::{self, Read};

use encoding_rs::{ISO_8859_7, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1252};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::text::source::WINDOW_BYTES;

const ENDINGS: [&str; 4] = ["\n", "\r\n", "\r", "\r\r\n"];

/// Reads a file as the kind that it is taken for.
fn told(file: impl AsRef<[u8]>) -> Vec<String> {
    transcript(TextFormat::of(file.as_ref()).unwrap(), file).unwrap()
}

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'b>(&'b [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        Read::take(&mut self.0, self.1 as u64).read(into)
    }
}

#[test]
fn xml_may_stand_under_a_title() {
    for text in [ARTICLE, PUBMED, GENIA] {
        for title in ["Saved in May\n", "HTTP/1.1 200 OK\r\nContent-Type: text/xml\r\n\r\n"] {
            assert_eq!(told(format!("{title}{text}")), told(text));
        }
    }
    assert_eq!(
        TextFormat::of(b"The list of my files\n<?xml version='1.0'?><list>of them</list>"),
        None
    );
}

#[test]
fn xml_may_be_wrapped_by_a_service() {
    for (text, root) in [(ARTICLE, "<article "), (PUBMED, "<PubmedArticleSet>")] {
        let inside = &text[text.find(root).unwrap()..];
        let wrapped =
            format!("<OAI-PMH><request>Not this.</request><record>{inside}</record></OAI-PMH>");
        assert_eq!(told(wrapped), told(text));
    }
}

#[test]
fn a_failed_download_among_joined_files_is_a_fault() {
    let fault =
        transcript(TextFormat::Pubmed, "<PubmedArticleSet/>\n<html>502</html>").unwrap_err();
    assert!(fault.to_string().starts_with("line 2: <html> holds neither"), "{fault}");
}

#[test]
fn a_fault_has_its_line_whatever_ends_the_lines() {
    for ending in ENDINGS {
        let fault = transcript(TextFormat::Jats, format!("<article>{}</p>", ending.repeat(70_000)));
        assert!(fault.unwrap_err().to_string().starts_with("line 70001: "), "{ending:?}");
    }
}

#[test]
fn what_other_programs_make_of_characters_is_undone() {
    let text = "The cell&#146;s 5&#x96;6 ﬁlters block the eﬄux of TNF-α.";
    let file =
        format!("<?xml version='1.0' encoding='US-ASCII'?><article><body>{text}</body></article>");
    assert_eq!(told(file)[1], "The cell’s 5–6 filters block the efflux of TNF-α.");
}

#[test]
fn an_id_may_be_written_in_either_case() {
    let id = "<article-id pub-id-type='PMCID'>pmc12</article-id>";
    assert_eq!(
        told(format!("<article><front><article-meta>{id}</article-meta></front></article>")),
        ["# PMC12"]
    );
}

#[test]
fn double_spacing_does_not_show() {
    let line = "The cells of the skin divide in the spring, and\nmove outwards when they are fully grown, so that\nnew ones can take their place. That goes on for\nmany years\n\n";
    for text in [PMC, OLDER_PMC, &line.repeat(3)] {
        assert_eq!(told(text.replace('\n', "\n\n")), told(text));
    }
}

#[test]
fn pmc_text_may_be_indented_or_under_a_title() {
    assert_eq!(told(PMC.replace('\n', "\n  ").replace("References", "References:")), told(PMC));
    assert_eq!(told(format!("Saved in May\n{PMC}"))[2..], told(PMC));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn line_ends_byte_order_marks_and_sizes_of_reads_do_not_show(
        (kind, text) in select(&FIXTURES[..]),
        ending in select(&ENDINGS[..]),
        mark in "\u{feff}?",
        size in 1..300usize,
    ) {
        let (file, mut found) = (mark + &text.replace('\n', ending), Transcript::default());
        prop_assert_eq!(TextFormat::of(file.as_bytes()), Some(kind));
        read(kind, &mut Trickle(file.as_bytes(), size), &mut found)?;
        prop_assert_eq!(found.0, told(text));
    }

    #[test]
    fn a_declared_encoding_is_obeyed(
        (encoding, word) in select(vec![
            (UTF_8, "β–€"), (WINDOWS_1252, "Å²–µ"), (ISO_8859_7, "αβ"), (KOI8_R, "ион"), (SHIFT_JIS, "表α"),
        ]),
        before in "\n{0,2}|A title\r\n",
        count in 1..40usize,
    ) {
        let (name, text) = (encoding.name(), word.repeat(count));
        let file = format!("{before}<?xml version='1.0' encoding='{name}'?><article><body>{text}</body></article>");
        prop_assert_eq!(&told(encoding.encode(&file).0)[1], &text);
    }

    #[test]
    fn joined_files_give_what_each_would(
        files in prop_oneof![vec(select(&[ARTICLE, PUBMED][..]), 2..5), vec(select(&[PMC, OLDER_PMC][..]), 2..5)],
        ending in select(&ENDINGS[..]),
        mark in "\u{feff}?",
        edge in any::<Index>(),
    ) {
        let saved: Vec<String> = files.iter().map(|text| mark.clone() + &text.replace('\n', ending)).collect();
        // The first window ends somewhere in the second file.
        let padding = " ".repeat(WINDOW_BYTES - saved[0].len() - edge.index(saved[1].len()));
        let joined = [&*saved[0], &padding, &saved[1..].concat()].concat();
        let read = transcript(TextFormat::of(saved[0].as_bytes()).unwrap(), joined)?;
        prop_assert_eq!(read, files.iter().flat_map(told).collect::<Vec<_>>());
    }
}
