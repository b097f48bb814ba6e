//! What kind of line a line is. The stage that cuts text into batches and the reader of a batch
//! both ask here, so they agree on where sentences and documents start.

use memchr::memmem;

use super::rows::{Row, first_line};

/// The line without a byte order mark. Joined files have one in the middle too.
pub fn without_bom(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)
}

/// Whether the line parts two sentences.
pub fn is_blank(line: &[u8]) -> bool {
    without_bom(line).iter().all(u8::is_ascii_whitespace)
}

fn comment(line: &[u8]) -> Option<&[u8]> {
    Some(without_bom(line).strip_prefix(b"#")?.trim_ascii())
}

/// The id in a `# newdoc` line, which is empty if the line gives none.
pub fn new_document(line: &[u8]) -> Option<&[u8]> {
    let rest = comment(line)?.strip_prefix(b"newdoc")?;
    let rest = rest.strip_prefix(b"_").unwrap_or(rest).trim_ascii();
    if rest.is_empty() {
        return Some(rest);
    }
    Some(rest.strip_prefix(b"id").unwrap_or(rest).trim_ascii().strip_prefix(b"=")?.trim_ascii())
}

/// The sentence in a `# text` line.
pub fn sentence_text(line: &[u8]) -> Option<&[u8]> {
    Some(comment(line)?.strip_prefix(b"text")?.trim_ascii().strip_prefix(b"=")?.trim_ascii())
}

/// The length of `text` up to the end of its last blank line.
pub fn whole_sentences(text: &[u8]) -> Option<usize> {
    let mut newlines = memchr::memrchr_iter(b'\n', text);
    let mut end = newlines.next()?;
    for start in newlines {
        if is_blank(&text[start + 1..end]) {
            return Some(end + 1);
        }
        end = start;
    }
    None
}

/// Where each `# newdoc` line of `text` starts, and its id.
pub fn documents(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut end = 0;
    memmem::find_iter(text, b"newdoc").filter_map(move |at| {
        let start =
            end + memchr::memrchr(b'\n', text.get(end..at)?).map_or(0, |newline| newline + 1);
        let line = first_line(&text[start..]);
        end = start + line.len();
        Some((start, new_document(line)?))
    })
}

/// Whether the start of a file is CoNLL-U. One good line is enough, since a broken first sentence
/// must not hide a file.
pub fn looks_like_conllu(start: &[u8]) -> bool {
    let is_number = |column: &[u8]| !column.is_empty() && column.iter().all(u8::is_ascii_digit);
    let is_word = |line: &[u8]| {
        let row = Row::first(without_bom(line));
        row.is_whole()
            && is_number(row.column(0))
            && !is_number(row.column(7))
            && (is_number(row.column(6)) || row.column(6) == b"_")
    };
    let is_marked = |line| {
        new_document(line).is_some()
            || sentence_text(line).is_some()
            || comment(line).is_some_and(|comment| comment.starts_with(b"sent_id"))
    };
    start.split(|&byte| byte == b'\n').any(|line| is_word(line) || is_marked(line))
}

/// `text` with each CRLF made a newline, in `space` if it has any. A sentence then has the same
/// hash whichever system saved it.
pub fn with_bare_newlines<'t>(text: &'t [u8], space: &'t mut Vec<u8>) -> &'t [u8] {
    let mut start = 0;
    space.clear();
    for at in memchr::memchr_iter(b'\r', text)
        .filter(|&at| text.get(at + 1).is_none_or(|&next| next == b'\n'))
    {
        space.extend_from_slice(&text[start..at]);
        start = at + 1;
    }
    if start == 0 {
        return text;
    }
    space.extend_from_slice(&text[start..]);
    space
}
