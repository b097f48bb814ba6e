//! The text of a file as the program keeps it.

use unicode_normalization::UnicodeNormalization;

/// The words of a text, [`composed`] and parted by single spaces.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    composed(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

/// The text with each accent and its letter as one character (NFC), as every name is kept.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}
