//! The lines of plain text, whichever system ended them.

use super::characters::is_space;

/// The longest comes first. Windows makes it when a program writes CRLF to a file opened as text.
const ENDINGS: [&str; 4] = ["\r\r\n", "\r\n", "\n", "\r"];

pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = ENDINGS.iter().find_map(|ending| rest.strip_prefix(ending)).unwrap_or_default();
        Some(line)
    })
}

/// The length of `text` up to its last line ending that no further input could lengthen.
pub fn whole_lines(text: &[u8]) -> Option<usize> {
    let sure = text.strip_suffix(b"\r\r").or(text.strip_suffix(b"\r")).unwrap_or(text);
    memchr::memrchr2(b'\n', b'\r', sure).map(|last| last + 1)
}

pub fn trim(line: &str) -> &str {
    line.trim_matches(|character| is_space(character) || character == '\u{feff}')
}
