//! Puts a [`MARK`] where a citation stands, while a paragraph is being read.

use super::citations::{MARK, is_separator, is_year, open_bracket};
use super::prose::Prose;
use super::words::{CITING_WORDS, NAME_PARTICLES};

/// Replaces the link to a reference that began at `start` by a mark. Authors outside brackets are
/// part of the sentence ("as Li (2002) showed"), so they stay and only the year goes.
pub fn mark_link(prose: &mut Prose, start: usize) {
    let link = prose.since(start).trim();
    let before = prose.text().get(..start).unwrap_or_default();
    let has_name = link.starts_with(char::is_alphabetic)
        && link.split([' ', ',', '.']).next().is_some_and(|word| {
            word.chars().count() > 1
                && !word.contains(|c: char| c.is_ascii_digit())
                && !CITING_WORDS.has_in_any_case(word)
        });
    let mut kept = start;
    let ends_in_space = prose.text().ends_with(' ');
    if has_name && open_bracket(before).is_none() {
        let whole = prose.since(start);
        let end = whole.find(|c: char| c.is_ascii_digit()).unwrap_or(whole.len());
        kept += whole[..end].trim_end_matches([' ', ',', '(', '[']).len();
        // "Li (<xref>" and "<xref>Li (2002</xref>)" both occur; the bracket must find its mate.
        if let Some(at) = open_bracket(whole) {
            kept = start + at + 1;
        }
    } else if is_year(link)
        && let Some(open) = open_bracket(before)
    {
        // Some publishers link the year alone: "(Li et al. <xref>2002</xref>)".
        let mut rest = &before[open + 1..];
        while let Some(word) = rest.trim_end_matches([' ', ',']).rsplit([' ', MARK, ';']).next()
            && (word.starts_with(char::is_uppercase) || NAME_PARTICLES.has(word))
        {
            let trimmed = rest.trim_end_matches([' ', ',']);
            rest = &trimmed[..trimmed.len() - word.len()];
        }
        kept = open + 1 + rest.len();
    }
    prose.truncate(kept);
    prose.push_mark();
    if ends_in_space {
        prose.push(" ");
    }
}

/// Pushes text that has no markup, and marks what can only be a citation: ` [1,2]`, ` [3-5]`.
pub fn push_marking(prose: &mut Prose, mut text: &str) {
    while let Some(open) = memchr::memchr(b'[', text.as_bytes()) {
        prose.push(&text[..open]);
        let inside = &text[open + 1..];
        let rest = inside.trim_start_matches(|c: char| c.is_ascii_digit() || is_separator(c));
        // Not the interval "[0, 1]", the index "x[1]" or the compound "[2,3]pyrene".
        let is_citation = inside.starts_with(|c| matches!(c, '1'..='9'))
            && !prose.text().ends_with(char::is_alphanumeric)
            && rest.strip_prefix(']').is_some_and(|after| {
                let after = after.strip_prefix('-').unwrap_or(after);
                !after.starts_with(char::is_alphanumeric)
            });
        if is_citation {
            prose.push_mark();
            text = &rest[1..];
        } else {
            prose.push("[");
            text = inside;
        }
    }
    prose.push(text);
}
