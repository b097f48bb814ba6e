//! What holds for any text: what is written is read back, however it is marked up, and none is lost.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{TextFormat, transcript};
use crate::text::characters::{normalised, unescape};
use crate::text::citations::{Cleaner, MARK};
use crate::text::{split, tex};

/// The words of a sentence whose end is beyond doubt, without its stop.
fn words() -> impl Strategy<Value = Vec<String>> {
    let middle = vec("[a-z]{2,9}|[αβé]{2}|p53|R&D|x<5", 1..12);
    ("[A-Z][a-z]{4,8}", middle, "[a-z]{8}")
        .prop_map(|(first, middle, last)| [vec![first], middle, vec![last]].concat())
}

fn sentences() -> impl Strategy<Value = Vec<String>> {
    vec(words().prop_map(|words| words.join(" ") + "."), 1..5)
}

/// Any characters, with many of those that mean something to a reader of prose.
fn any_text() -> impl Strategy<Value = String> {
    "((?s:.)|[ .?!()\\],;\"\r\n-]{1,3}|[A-Za-z0-9]{1,9}|e\\.g\\. |see |Fig\\. ){0,60}"
}

fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text).into()
}

fn letters(text: &str) -> String {
    text.chars().filter(|character| character.is_alphabetic()).collect()
}

/// Ways to mark a word up, in which `_` stands for it.
const INLINE: [&str; 6] = [
    "_",
    "<italic>_</italic>",
    "<a b='>'><sub>_</sub></a>",
    "_<!-- <p> -->",
    "\r\n\t_<?page 2?>",
    "<ext-link>_</ext-link><index-term>no</index-term>",
];
/// Ways to cite, in which `_` stands for a link to a reference.
const CITATIONS: [&str; 8] =
    ["", " [_]", " [_, _–_]", "<sup>_,_</sup>", " (_; _)", " (see _)", " (reviewed in [_])", " _"];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn inline_markup_and_citations_leave_an_article_its_words(
        words in words(),
        marks in vec((select(&INLINE[..]), select(&CITATIONS[..])), 14),
    ) {
        let marked = words.iter().zip(marks).map(|(word, (inline, citation))| {
            let citation = citation.replace('_', "<xref ref-type='bibr'>12</xref>");
            inline.replace('_', &escaped(word)) + &citation
        });
        let text = marked.collect::<Vec<_>>().join(" ");
        let read = transcript(TextFormat::Jats, format!("<article><body><p>{text}.</p></body></article>"));
        prop_assert_eq!(read?, ["# ".into(), words.join(" ") + "."]);
    }

    #[test]
    fn records_are_read_back(records in vec((1..99_999_999u32, sentences()), 1..4)) {
        let (mut pubmed, mut genia, mut expected) = (String::new(), String::new(), Vec::new());
        for (id, sentences) in &records {
            let (title, rest) = (escaped(&sentences[0]), escaped(&sentences[1..].join(" ")));
            pubmed += &format!(
                "<MedlineCitation><PMID>{id}</PMID><Article><ArticleTitle>{title}</ArticleTitle>\
                 <Abstract><AbstractText>{rest}</AbstractText></Abstract></Article></MedlineCitation>"
            );
            genia += &format!("<article><bibliomisc>PMID-{id}</bibliomisc>");
            genia.extend(sentences.iter().map(|s| format!("<sentence>{}</sentence>", escaped(s))));
            genia += "</article>";
            expected.push(format!("# PMID-{id}"));
            expected.extend_from_slice(sentences);
        }
        prop_assert_eq!(&transcript(TextFormat::Pubmed, pubmed)?, &expected);
        prop_assert_eq!(&transcript(TextFormat::Genia, format!("<set>{genia}</set>"))?, &expected);
    }

    #[test]
    fn wrapped_text_is_read_back(sentences in sentences(), width in 40..120usize, ending in "\n\n?") {
        // A line or two do not show whether a text is wrapped.
        let sentences = [&sentences[..]; 12].concat();
        let mut lines = vec![String::new()];
        for word in sentences.join(" ").split(' ') {
            match lines.last_mut().filter(|line| line.chars().count() + word.len() <= width) {
                Some(line) => *line += &format!("{word} "),
                None => lines.push(format!("{word} ")),
            }
        }
        // Nor do lines that mostly end with their sentences.
        prop_assume!(lines.iter().filter(|line| line.ends_with(". ")).count() * 2 < lines.len());
        let lower = lines.iter().filter(|line| line.starts_with(char::is_lowercase)).count();
        let ending = if lines.len() > 5 && lower * 2 > lines.len() { ending } else { "\n".into() };
        prop_assert_eq!(&transcript(TextFormat::Plain, lines.join(&ending))?[1..], sentences);
    }

    #[test]
    fn no_reader_loses_a_letter(text in any_text()) {
        let inside = escaped(&text);
        let line = text.replace(['\t', '\r', '\n'], " ");
        for (kind, file) in [
            (TextFormat::Plain, text.clone()),
            (TextFormat::Plain, format!("==== Front\n==== Body\n. . {line}")),
            (TextFormat::Jats, format!("<article><body>{inside}</body></article>")),
            (TextFormat::Genia, format!("<set><sentence>{inside}</sentence></set>")),
        ] {
            let read = transcript(kind, &file)?.concat();
            prop_assert_eq!(letters(&read), letters(&normalised(&text)), "{:?}", file);
        }
    }

    #[test]
    fn the_splitter_cuts_at_spaces_and_drops_only_what_has_no_letter(text in any_text()) {
        let (paragraph, mut found) = (normalised(&text), Vec::new());
        split(&paragraph, |sentence| found.push(format!(" {sentence} ")));
        let spaced = format!(" {paragraph} ");
        prop_assert!(found.iter().all(|sentence| spaced.contains(sentence)));
        prop_assert_eq!(letters(&found.concat()), letters(&paragraph));
    }

    #[test]
    fn cleaning_takes_every_mark_and_adds_no_letter(pieces in vec("[ ()\\[\\],;.é–]{0,4}|see|in|Li|2002", 0..20)) {
        let text = pieces.chunks(2).map(<[_]>::concat).collect::<Vec<_>>().join(&MARK.to_string());
        let cleaned = Cleaner::default().clean(&text).replace("REF", "");
        let mut before = text.chars();
        prop_assert!(!cleaned.contains(MARK));
        prop_assert!(letters(&cleaned).chars().all(|letter| before.any(|old| old == letter)));
    }

    #[test]
    fn white_space_is_collapsed_and_nothing_else(text in "([ -~]{1,20}|[ \t\r\n\u{a0}\u{2028}]{1,3}|[é€𝛼]){0,12}") {
        prop_assert_eq!(normalised(&text), text.split_whitespace().collect::<Vec<_>>().join(" "));
    }

    #[test]
    fn references_give_their_characters(text in "[^\u{80}-\u{9f}]{0,20}") {
        let decimal = text.chars().map(|c| format!("&#{};", u32::from(c))).collect();
        let hexadecimal = text.chars().map(|c| format!("&#x{:X};", u32::from(c))).collect();
        for written in [escaped(&text), decimal, hexadecimal] {
            let mut read = String::new();
            unescape(&written, |piece| read += piece);
            prop_assert_eq!(&read, &text);
        }
    }

    #[test]
    fn a_formula_keeps_its_symbols_and_loses_its_layout(
        parts in vec((
            select(&[("x", "x"), ("2", "2"), (r"\alpha ", "α"), (r"\%", "%"), (r"\frac{a}{b}", "a/b")][..]),
            select(&["@", "{@}", "_{@}", "^@", r"\mathrm{@}", r"\hspace{1em}$@$"][..]),
        ), 0..8),
        depth in 0..2000usize,
    ) {
        let formula: String = parts.iter().map(|((tex, _), form)| form.replace('@', tex)).collect();
        let mut text = String::new();
        tex::render(&["{".repeat(depth), formula, "}".repeat(depth)].concat(), &mut text);
        prop_assert_eq!(text.replace("2^2", "22").replace("2^2", "22"), parts.iter().map(|((_, text), _)| *text).collect::<String>());
    }

    #[test]
    fn no_formula_grows(formula in r"((?s:.)|[\\{}\[\]$]|\\frac|\\begin|\\up|\\alpha){0,20}") {
        let mut text = String::new();
        tex::render(&formula, &mut text);
        prop_assert!(text.chars().count() <= formula.chars().count());
    }
}
