//! The text of a file as the program keeps it.

use encoding_rs::WINDOWS_1252;
use unicode_normalization::UnicodeNormalization;

/// The text of a format that prescribes no encoding.
///
/// Excel's plain "CSV" is in the Windows code page, and old MeSH in Latin-1, a subset of it. Files
/// may have been joined end to end, so each line has its own encoding and byte order mark.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match str::from_utf8(line) {
            Ok(line) => text += line.trim_start_matches('\u{feff}'),
            Err(_) => text += &WINDOWS_1252.decode_without_bom_handling(line).0,
        }
    }
    text
}

/// The words of a text, [`composed`] and parted by single spaces.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    composed(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

/// The text with each accent and its letter as one character (NFC), as every name is kept.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}
