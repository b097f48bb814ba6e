//! Tells from its first bytes whether a file is unparsed text, and in which format.
//!
//! A corpus folder also holds file lists, checksums, logs and scripts. They are text too, but must
//! not be parsed, so plain text has to look like running prose.

use framewright_core::decode;
use quick_xml::Reader;
use quick_xml::events::Event;

use super::lines::{lines, trim};
use super::pmc_text::is_pmc_text;
use super::{pubmed, pubtator, xml};

/// The formats of unparsed text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextFormat {
    Jats,
    Pubmed,
    Genia,
    BiocXml,
    BiocJson,
    Pubtator,
    Plain,
}

/// HTML has an `article` too, but none of these inside it.
const JATS_CHILDREN: [&[u8]; 5] = [b"front", b"processing-meta", b"body", b"back", b"floats-group"];
/// How files of other formats start, where the rest of them could pass for prose.
#[rustfmt::skip]
const OTHER_STARTS: [&str; 25] = [
    "%PDF", "%!PS", "{", "[[", "#!", "//", "/*", "\"\"\"", "r\"\"\"", "(:", "@prefix", "@base",
    "format-version:", "[Term]", "Prefix(", "\\documentclass", "# sent_id", "# text =", "# newdoc",
    "# newpar", "# global.columns", "# -*-", "PMID- ", "TY  - ", "@article{",
];
/// First words of a line of code or of a log.
#[rustfmt::skip]
const CODE_WORDS: [&str; 18] = [
    "//", "/*", "#include", "#define", "import", "def", "class", "fn", "pub", "use", "let", "return",
    "SELECT", "INFO", "WARN", "WARNING", "ERROR", "DEBUG",
];
/// A line of prose that starts with one of the `CODE_WORDS` is longer than this.
const CODE_LINE_BYTES: usize = 50;
/// Of the words between spaces, this share must be made of letters. Methods sections, the least
/// wordy prose, have about 70%.
const WORDY_PERCENT: usize = 50;
/// This share of the lines may be code, records or rows of a table.
const ODD_PERCENT: usize = 40;

impl TextFormat {
    /// `start` may end anywhere, even inside a character.
    pub fn of(start: &[u8]) -> Option<TextFormat> {
        let text = decode::text(start);
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let markup = xml::start(text.as_bytes()).map(|start| &text[start..]);
        if let Some(format) = markup.and_then(of_xml) {
            return Some(format);
        } else if text.starts_with(['{', '[']) && text.contains("\"passages\"") {
            return Some(TextFormat::BiocJson);
        } else if lines(text)
            .next()
            .and_then(pubtator::passage)
            .is_some_and(|(_, kind, _)| kind == "t")
        {
            return Some(TextFormat::Pubtator);
        }
        // Prose may have a line that starts with a tag, but not as its first, and no declaration.
        let is_other_xml =
            markup.is_some_and(|markup| markup.len() == text.len() || markup.starts_with("<?xml"));
        (!is_other_xml && (is_pmc_text(text) || is_prose(text))).then_some(TextFormat::Plain)
    }
}

fn of_xml(text: &str) -> Option<TextFormat> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().check_end_names = false;
    let mut tags = std::iter::from_fn(|| {
        loop {
            match reader.read_event().ok()? {
                Event::Start(tag) | Event::Empty(tag) => {
                    return Some(tag.local_name().into_inner().to_vec());
                }
                Event::Eof => return None,
                _ => {}
            }
        }
    });
    let is_article = |names: &[Vec<u8>]| {
        // With no child it is cut off, which the reader will report.
        names[0] == b"article" && names.get(1).is_none_or(|name| JATS_CHILDREN.contains(&&**name))
    };
    let mut names: Vec<Vec<u8>> = tags.by_ref().take(2).collect();
    if names.first()?.eq_ignore_ascii_case(b"html") {
        return None;
    } else if names[0] == b"pmc-articleset" || is_article(&names) {
        return Some(TextFormat::Jats);
    }
    names.extend(tags);
    if [&b"collection"[..], b"document"].contains(&&*names[0])
        && names.iter().any(|name| name == b"passage")
    {
        Some(TextFormat::BiocXml)
    } else if names[1..].iter().any(|name| name == b"sentence") {
        // CoreNLP's `<sentence>` holds a table of tokens.
        (!text.contains("<tokens>")).then_some(TextFormat::Genia)
    } else if names.iter().any(|name| pubmed::ROOTS.contains(&&**name)) {
        Some(TextFormat::Pubmed)
    } else {
        names.windows(2).any(is_article).then_some(TextFormat::Jats)
    }
}

fn is_prose(text: &str) -> bool {
    let controls = text.bytes().filter(|&byte| byte < b' ' && !byte.is_ascii_whitespace()).count();
    let is_fasta =
        text.starts_with('>') && lines(text).nth(1).is_some_and(|line| !line.trim().contains(' '));
    let is_json =
        text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '"']));
    if controls > 2 + text.len() / 100
        || is_fasta
        || is_json
        || OTHER_STARTS.iter().any(|start| text.starts_with(start))
    {
        return false;
    }
    let lines: Vec<&str> = lines(text).map(trim).filter(|line| !line.is_empty()).collect();
    let (mut words, mut wordy) = (0, 0);
    for word in text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)) {
        words += 1;
        wordy += usize::from(is_word(word));
    }
    let odd = lines.iter().filter(|line| is_odd(line)).count();
    // Scripts and settings are often more comment than code. Markdown has fewer headings.
    let comments = lines.iter().filter(|line| line.starts_with('#')).count();
    // A list of names or words has less than two to a line.
    words >= 2 * lines.len().max(1)
        && wordy * 100 >= words * WORDY_PERCENT
        && odd * 100 <= lines.len() * ODD_PERCENT
        && comments * 2 <= lines.len()
        && !is_table(&lines)
        && lines.iter().filter(|line| is_statement(line)).count() < 2
}

/// "cells," and "p53" are words; "a/b.txt", "x=1" and a checksum are not.
fn is_word(word: &str) -> bool {
    let word = word.trim_matches(|character: char| !character.is_alphanumeric());
    word.len() <= 30
        && word.starts_with(char::is_alphabetic)
        && word
            .chars()
            .all(|character| character.is_alphanumeric() || "-'’\u{ad}".contains(character))
}

/// Whether a line is code, an entry of a log, a field of a record or a row of a table.
fn is_odd(line: &str) -> bool {
    let mut words = line.split(' ');
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let is_key = first.ends_with(':') && first.starts_with(|c: char| c.is_lowercase() || c == '/');
    let has_time = line.split([' ', 'T', '[']).take(4).any(is_time);
    let has_columns = line.matches('\t').count() >= 4 || line.contains(" _ ");
    let ends_as_code = ["{", "}", ");", " ;"].iter().any(|end| line.ends_with(end));
    if is_key || has_time || has_columns || ends_as_code {
        return true;
    }
    !line.ends_with(['.', '?', '!'])
        && (line.contains(['\t', '|', '\\'])
            || matches!(second, "=" | "<-" | ":=")
            || first.trim_start_matches('(').contains(['(', '_', '='])
            || CODE_WORDS.contains(&first.trim_matches(['[', ']', ':']))
                && (line.len() < CODE_LINE_BYTES || !first.starts_with(char::is_lowercase)))
}

/// An import or a definition. Two give source code away, however long its comments are.
fn is_statement(line: &str) -> bool {
    let Some((first, rest)) = line.split_once(' ') else { return false };
    let is_code = rest.contains(['(', '<', '_', ':']) && rest.ends_with([':', '{', ';', '>']);
    CODE_WORDS.contains(&first) && is_code && rest.len() < CODE_LINE_BYTES
}

/// "10:11:12" or "2025-01-02"
fn is_time(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'0'..=b'9', _, b':', _, _, b':', ..] | [b'1' | b'2', _, _, _, b'-', _, _, b'-', ..]
    )
}

/// Whether nearly every line has a separator with no space after it, as rows of sentences do too.
fn is_table(lines: &[&str]) -> bool {
    let separates = |line: &str, separator: u8| {
        line.as_bytes().windows(3).any(|three| {
            let is_number =
                separator == b',' && three[0].is_ascii_digit() && three[2].is_ascii_digit();
            three[1] == separator && three[2] != b' ' && !is_number
        })
    };
    lines.len() > 1
        && b",\t;|".iter().any(|&separator| {
            lines.iter().filter(|line| separates(line, separator)).count() * 10 >= lines.len() * 9
        })
}
