//! Reads plain text, a window of lines at a time. A file is one document, unless PMC's were joined.

use std::io::{self, BufRead, Read};

use framewright_core::decode;

use super::citation_marks::push_marking;
use super::layout::{Break, Layout};
use super::lines::{lines, trim};
use super::pmc_text::{PmcText, is_pmc_text, until_next_article};
use super::prose::Prose;
use super::source::Source;

pub fn read(input: &mut dyn Read, prose: &mut Prose) -> io::Result<()> {
    let mut source = Source::new(input);
    let (mut pmc, mut is_first) = (None, true);
    let mut last_line = String::new();
    // Whether the last window ended inside a line.
    let mut is_cut = false;
    let mut follows_text = false;
    loop {
        let window = until_next_article(source.lines_ahead()?);
        let (text, length) = (decode::text(window), window.len());
        if text.is_empty() {
            return prose.end_document();
        }
        if !is_cut && is_pmc_text(&text) {
            if !is_first {
                prose.end_document()?;
            }
            pmc = PmcText::of(&text, &mut prose.header);
        }
        let trimmed: Vec<&str> = lines(&text).map(trim).collect();
        let layout = pmc.is_none().then(|| Layout::of(&trimmed));
        let mut previous = last_line.as_str();
        for (index, (whole, &line)) in lines(&text).zip(&trimmed).enumerate() {
            let goes_on = index == 0 && is_cut;
            let is_spacing =
                std::mem::replace(&mut follows_text, !line.is_empty()) && line.is_empty();
            if is_spacing && layout.as_ref().is_some_and(|layout| layout.is_double_spaced) {
                continue;
            } else if !goes_on {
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
        (is_cut, is_first) = (!text.ends_with(['\n', '\r']), false);
        source.consume(length);
        prose.relieve()?;
    }
}
