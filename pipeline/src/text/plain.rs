//! Reads plain text, a window of lines at a time. A file is one document.

use std::io::{self, Read};

use super::characters::{decode, is_space};
use super::citations::push_marking;
use super::layout::{Break, Layout};
use super::pmc_text::PmcText;
use super::prose::Prose;
use super::source::Source;

/// The lines of a text, whether they end in LF, CRLF or CR.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}

pub fn trim(line: &str) -> &str {
    line.trim_matches(|character| is_space(character) || character == '\u{feff}')
}

pub fn read(input: &mut dyn Read, prose: &mut Prose) -> io::Result<()> {
    let mut source = Source::new(input);
    let mut pmc = None;
    let mut last_line = String::new();
    // Whether the last window ended inside a line.
    let mut is_cut = false;
    loop {
        let text = decode(source.whole_lines()?);
        if text.is_empty() {
            return prose.end_document();
        }
        let pmc = pmc.get_or_insert_with(|| PmcText::of(&text, &mut prose.header));
        let trimmed: Vec<&str> = lines(&text).map(trim).collect();
        let layout = pmc.is_none().then(|| Layout::of(&trimmed));
        let ends_inside = !text.ends_with(['\n', '\r']);
        let mut previous = last_line.as_str();
        for (index, (whole, &line)) in lines(&text).zip(&trimmed).enumerate() {
            let goes_on = index == 0 && is_cut;
            if !goes_on {
                match layout.as_ref().map(|layout| layout.between(previous, line)) {
                    Some(Break::Nothing) => prose.truncate(prose.text().trim_end().len()),
                    Some(Break::Space) => prose.push(" "),
                    Some(Break::Paragraph) | None => prose.end_paragraph(),
                }
            }
            previous = line;
            if let Some(text) = pmc.as_mut().map_or(Some(whole), |pmc| pmc.take(whole, goes_on)) {
                push_marking(prose, text);
            }
        }
        last_line = previous.into();
        is_cut = ends_inside;
        prose.relieve()?;
    }
}
