//! Tells the line breaks of plain text that end something from those that only wrap it.
//!
//! A line goes on if its words say so (it ends in "the", or the next starts with "binds"), or if
//! the text is wrapped and the next word would not have fitted.

use super::split::{CLOSERS, Start, first_word, stop_ends};
use super::words::DANGLING;

/// Nobody wraps text more narrowly or more widely than this.
const WIDTHS: std::ops::RangeInclusive<usize> = 25..=200;
/// A line that reaches this share of the width with the next word is full. It is below 100 because
/// `fmt` evens lines out, and because proportional type is not wrapped by characters.
const FULL_PERCENT: usize = 85;
/// With fewer stops than one in so many lines, sentences are taken to be written without them.
const LINES_TO_A_STOP: usize = 8;
/// Fewer lines do not show that the blank ones between them are only spacing.
const LEAST_SPACED_LINES: usize = 6;

#[derive(PartialEq, Eq)]
pub enum Break {
    Paragraph,
    Space,
    /// After a hyphen.
    Nothing,
}

pub struct Layout {
    /// The width at which the text is wrapped, if it is.
    width: Option<usize>,
    has_stops: bool,
    /// Whether the text is wrapped with a blank line after every line, as when copied from a PDF.
    pub is_double_spaced: bool,
}

fn ends_in_stop(line: &str) -> bool {
    line.trim_end_matches(CLOSERS).ends_with(['.', '?', '!'])
}

fn is_full(line: &str, next: &str, width: usize) -> bool {
    let word = next.split(' ').next().unwrap_or_default();
    let length = line.chars().count();
    length <= *WIDTHS.end() && (length + 1 + word.chars().count()) * 100 > width * FULL_PERCENT
}

impl Layout {
    /// Judges a stretch of trimmed lines.
    pub fn of(lines: &[&str]) -> Layout {
        let filled = lines.iter().copied().filter(|line| !line.is_empty());
        let is_spaced = lines.windows(2).all(|pair| pair.contains(&""));
        let filled: Vec<&str> = if is_spaced { filled.collect() } else { Vec::new() };
        // Paragraphs seldom start in lower case, and wrapped lines mostly do.
        let lower = filled.iter().filter(|line| line.starts_with(char::is_lowercase)).count();
        if filled.len() >= LEAST_SPACED_LINES
            && lower * 2 > filled.len()
            && let closed @ Layout { width: Some(_), .. } = Layout::single_spaced(&filled)
        {
            return Layout { is_double_spaced: true, ..closed };
        }
        Layout::single_spaced(lines)
    }

    fn single_spaced(lines: &[&str]) -> Layout {
        let filled = || lines.iter().filter(|line| !line.is_empty());
        let mut lengths: Vec<usize> = filled().map(|line| line.chars().count()).collect();
        lengths.sort_unstable();
        // A few lines may be too long, for an address or a sequence that could not be broken.
        let width = lengths.get(lengths.len() * 19 / 20).copied().unwrap_or_default();
        let stops = filled().filter(|line| ends_in_stop(line) || line.contains(". ")).count();
        let has_stops = stops * LINES_TO_A_STOP >= lengths.len();
        let (mut breaks, mut wraps) = (0, 0);
        for pair in lines.windows(2).filter(|pair| !pair[0].is_empty() && !pair[1].is_empty()) {
            breaks += 1;
            wraps += usize::from(!ends_in_stop(pair[0]) && is_full(pair[0], pair[1], width));
        }
        let is_wrapped = has_stops && WIDTHS.contains(&width) && wraps * 3 > breaks;
        Layout { width: is_wrapped.then_some(width), has_stops, is_double_spaced: false }
    }

    /// What the break between two trimmed lines stands for.
    pub fn between(&self, line: &str, next: &str) -> Break {
        if line.is_empty() || next.is_empty() || next.starts_with(['•', '#']) {
            return Break::Paragraph;
        }
        let word = first_word(next);
        let is_lower = Start::of(word) == Start::Lower;
        let is_full = self.width.is_some_and(|width| is_full(line, next, width));
        let goes_on = if ends_in_stop(line) {
            let is_abbreviated = |before| !stop_ends(before, next) && !stop_ends(before, "Word");
            let may_go_on = self.width.is_some() || is_lower;
            is_full || may_go_on && line.strip_suffix('.').is_some_and(is_abbreviated)
        } else {
            let last = line.rsplit(' ').next().unwrap_or_default();
            let is_item = next.starts_with("- ") || next.starts_with("* ");
            let is_unfinished = line.ends_with([',', '\u{ad}']) || DANGLING.has(last);
            !is_item && (is_full || is_unfinished || is_lower && self.has_stops)
        };
        let is_hyphenated =
            line.strip_suffix('-').is_some_and(|line| line.ends_with(char::is_alphanumeric));
        if !goes_on {
            Break::Paragraph
        } else if line.ends_with('\u{ad}') || is_hyphenated && !matches!(word, "and" | "or" | "to")
        {
            // The hyphen stays: far more words have their own than are broken by a typesetter.
            Break::Nothing
        } else {
            Break::Space
        }
    }
}
