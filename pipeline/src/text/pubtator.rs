//! Reads PubTator's format: `7|t|The title`, `7|a|The abstract`, and rows of annotations.

use std::io::Read;

use super::TextError;
use super::citation_marks::push_marking;
use super::prose::Prose;
use super::sentence_lines::each_line;

/// The id, the letter and the text of a line that has text.
pub fn passage(line: &str) -> Option<(&str, &str, &str)> {
    let (id, rest) = line.trim_start_matches('\u{feff}').split_once('|')?;
    let (kind, text) = rest.split_once('|')?;
    let is_id = !id.is_empty() && !id.contains(char::is_whitespace);
    (is_id && kind.len() == 1).then_some((id, kind, text))
}

pub fn read(input: &mut dyn Read, prose: &mut Prose) -> Result<(), TextError> {
    let mut open: Option<String> = None;
    each_line(input, |line| {
        let Some((id, kind, text)) = passage(line) else { return Ok(()) };
        if kind == "t" || open.as_deref() != Some(id) {
            if open.replace(id.to_owned()).is_some() {
                prose.end_document()?;
            }
            let is_number = id.bytes().all(|byte| byte.is_ascii_digit());
            prose.header.id = [if is_number { "PMID-" } else { "" }, id].concat();
        }
        push_marking(prose, text);
        prose.end_paragraph();
        prose.relieve()
    })?;
    Ok(prose.end_document()?)
}
