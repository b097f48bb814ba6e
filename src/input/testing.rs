//! What the property tests of every reader share: ways to save a file, and ways to damage one.

use std::io::{Cursor, Read};

use encoding_rs::WINDOWS_1252;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::InputError;
use super::{Text, line_ends};

/// The marks that some format gives a meaning.
const MARKS: &[u8] = b"[](){}<>\"'\\&;:,|#!@^=/?%_. \t\n0";

/// A file with these bytes, opened.
pub fn text(bytes: impl AsRef<[u8]>) -> Text {
    Text::new(Cursor::new(bytes.as_ref().to_vec()), false).unwrap()
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16Le,
    Utf16Be,
    CodePage,
}

/// One way in which people and their programs save a text.
#[derive(Clone, Debug)]
pub struct Saving {
    encoding: Encoding,
    line_end: &'static str,
    ends_last_line: bool,
    is_packed: bool,
}

impl Saving {
    /// For the formats that prescribe Unicode.
    pub fn in_unicode() -> impl Strategy<Value = Saving> {
        Saving::with_code_page()
            .prop_filter("a code page", |saving| !matches!(saving.encoding, Encoding::CodePage))
    }

    pub fn with_code_page() -> impl Strategy<Value = Saving> {
        use Encoding::*;
        let encodings = select(&[Utf8, MarkedUtf8, Utf16Le, Utf16Be, CodePage][..]);
        (encodings, select(&["\n", "\r\n", "\r"][..]), any::<[bool; 2]>()).prop_map(
            |(encoding, line_end, [ends_last_line, is_packed])| {
                let is_packed = is_packed && cfg!(feature = "mining");
                Saving { encoding, line_end, ends_last_line, is_packed }
            },
        )
    }

    pub fn apply(&self, text: &str) -> Vec<u8> {
        let text = if self.ends_last_line { text } else { text.trim_end_matches('\n') };
        let text = text.replace('\n', self.line_end);
        let marked = format!("\u{feff}{text}");
        let bytes = match self.encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::MarkedUtf8 => marked.into_bytes(),
            Encoding::Utf16Le => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::CodePage => WINDOWS_1252.encode(&text).0.into_owned(),
        };
        if self.is_packed { gzipped(&bytes) } else { bytes }
    }
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(bytes, Default::default()).read_to_end(&mut packed).unwrap();
    packed
}

/// The file with a few bytes lost, added or changed, and perhaps cut off.
pub fn damaged(file: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let file = file.as_bytes().to_vec();
    let added = prop::collection::vec(prop_oneof![3 => select(MARKS), 1 => any::<u8>()], 0..3);
    let edits = prop::collection::vec((any::<Index>(), 0..4_usize, added), 0..4);
    (edits, prop::option::weighted(0.3, any::<Index>())).prop_map(move |(edits, cut)| {
        let mut bytes = file.clone();
        for (place, lost, added) in edits {
            let start = place.index(bytes.len() - lost);
            bytes.splice(start..start + lost, added);
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        bytes
    })
}

/// Asserts that an error names a line of the file with these bytes.
#[track_caller]
pub fn assert_has_line(error: &InputError, bytes: &[u8]) {
    let message = error.to_string();
    let line = message.split(": ").next().and_then(|place| place.rsplit(':').next()?.parse().ok());
    let lines = line_ends(&text(bytes).start) + 1;
    assert!(line.is_some_and(|line| (1..=lines).contains(&line)), "{message}");
}
