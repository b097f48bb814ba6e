//! Input that is cut off, malformed or absurd.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::sample::select;

use super::{ARTICLE, FIXTURES, TextError, TextFormat, Transcript, damage, read, transcript};

fn fault(kind: TextFormat, input: &str) -> String {
    transcript(kind, input).unwrap_err().to_string()
}

#[test]
fn every_cut_of_an_xml_file_is_a_fault_on_its_last_line() {
    for (kind, text) in FIXTURES.into_iter().filter(|(kind, _)| *kind != TextFormat::Plain) {
        for length in 0..text.trim_end().len() {
            let last = text[..length].matches('\n').count() + 1;
            let fault = fault(kind, &text[..length]);
            assert!(
                fault.starts_with(&format!("line {last}: the file is cut off")),
                "{length}: {fault}"
            );
        }
    }
}

#[test]
fn a_wrong_end_tag_is_named_with_its_line() {
    let article = format!("<article>{}<back><p></back></article>", "\n".repeat(100_000));
    assert_eq!(fault(TextFormat::Jats, &article), "line 100001: </back> stands where </p> should");
}

#[test]
fn an_error_of_the_input_comes_back_unchanged() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::from_raw_os_error(5))
        }
    }
    for start in [String::new(), format!("<article><!--{}", " ".repeat(100_000))] {
        for (kind, _) in FIXTURES {
            let result =
                read(kind, &mut start.as_bytes().chain(Broken), &mut Transcript::default());
            assert!(matches!(result, Err(TextError::Io(error)) if error.raw_os_error() == Some(5)));
        }
    }
}

#[test]
fn depth_and_size_have_limits_and_need_no_stack() {
    let nested = |depth| {
        let (open, close) = ("<fig><sup>a".repeat(depth), "</sup></fig>".repeat(depth));
        format!("<article><body>{open}{close}</body></article>")
    };
    assert!(transcript(TextFormat::Jats, nested(50_000)).is_ok());
    assert!(fault(TextFormat::Jats, &nested(200_000)).contains("nested"));
    let comment = format!("{ARTICLE}<!--{}-->", " ".repeat(17 << 20));
    assert!(fault(TextFormat::Jats, &comment).contains("over 16 MiB"));
}

#[rustfmt::skip]
const PIECES: [&str; 30] = [
    "<", ">", "&", "&#1;", ";", "\u{1}", "\r", "\n", " ", ". ", "(", ")", "[", "]", ",", "é", "–",
    "\u{a0}", "\u{ad}", "Li", "2002", "[1]", "<xref ref-type='bibr'>1</xref>", "<fig/>", "<p/>",
    "<xref ref-type='bibr'>Lé (2002<p/>é</xref>", "<xref ref-type='bibr'>2002</xref>",
    r"<tex-math>\frac{é}{\</tex-math>", "<disp-formula/>", "<![CDATA[",
];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    // `Transcript` checks the form of each sentence.
    #[test]
    fn damage_never_panics_or_breaks_the_form_of_a_sentence(
        (kind, text) in select(&FIXTURES[..]),
        damage in damage(&PIECES),
    ) {
        let bytes = damage.to(text);
        TextFormat::of(&bytes);
        if let Err(fault) = transcript(kind, &bytes) {
            let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
            prop_assert!(matches!(fault, TextError::Malformed { line, .. } if (1..=lines).contains(&line)), "{}", fault);
        }
    }

    #[test]
    fn any_paragraph_gives_well_formed_sentences(
        pieces in prop::collection::vec(select(&PIECES[2..29]), 0..30),
    ) {
        let text = pieces.concat();
        transcript(TextFormat::Jats, format!("<article><body>{text}</body></article>")).unwrap();
        transcript(TextFormat::Plain, text).unwrap();
    }
}
