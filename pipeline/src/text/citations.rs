//! Takes citations out of a paragraph, with the brackets, separators and spaces they would leave.
//!
//! A reader puts a [`MARK`] where a citation stood. What goes with it is decided once the paragraph
//! is complete.

use super::scan;
use super::words::{CITING_WORDS, LEADING_IN, PREPOSITIONS};

/// A control character, so that normalised text never holds one of its own.
pub const MARK: char = '\u{1}';
/// Stands for a citation that the sentence cannot do without.
const PLACEHOLDER: &str = "REF";
/// How far from a citation its brackets are looked for. It keeps the work linear.
const REACH: usize = 400;

pub fn is_separator(character: char) -> bool {
    matches!(character, ' ' | ',' | ';' | '-' | '\u{2010}'..='\u{2015}' | '−' | '~')
}

/// Where the bracket opens that is still open at the end of `text`.
pub fn open_bracket(text: &str) -> Option<usize> {
    let near = text.len().saturating_sub(REACH);
    let (mut rest, mut closed) = (&text.as_bytes()[near..], 0);
    loop {
        let at = scan::rfind(rest, *b"()[]")?;
        match rest[at] {
            b')' | b']' => closed += 1,
            _ if closed == 0 => return Some(near + at),
            _ => closed -= 1,
        }
        rest = &rest[..at];
    }
}

pub fn is_year(word: &str) -> bool {
    let digits = word.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    digits.len() == 4 && digits.parse().is_ok_and(|year: u32| (1600..2100).contains(&year))
}

/// Holds the buffers, so that a paragraph allocates nothing.
#[derive(Default)]
pub struct Cleaner {
    out: String,
    inside: String,
}

impl Cleaner {
    pub fn clean<'t>(&'t mut self, text: &'t str) -> &'t str {
        let find = |text: &str| memchr::memchr(MARK as u8, text.as_bytes());
        if find(text).is_none() {
            return text;
        }
        self.out.clear();
        let mut rest = text;
        while let Some(at) = find(rest) {
            self.out.push_str(&rest[..at]);
            rest = after_run(&rest[at + 1..]);
            // Brackets that held only citations are a citation in turn: "(see [1])".
            while let Some(after) = self.drop_brackets(rest) {
                rest = after_run(after);
            }
            rest = self.close_gap(rest);
        }
        self.out.push_str(rest);
        &self.out
    }

    /// If the brackets around a mark hold nothing else worth keeping, drops them and returns what
    /// follows them.
    fn drop_brackets<'t>(&mut self, rest: &'t str) -> Option<&'t str> {
        let close = scan::find(&rest.as_bytes()[..rest.len().min(REACH)], *b"()[]")?;
        let after = rest[close..].strip_prefix([')', ']'])?;
        let open = open_bracket(&self.out)?;
        if close == 0 && open + 1 == self.out.len() {
            self.out.pop();
            return Some(after);
        }
        self.inside.clear();
        self.inside.extend([&self.out[open + 1..], " ", &rest[..close]]);
        let is_square = self.out[open..].starts_with('[');
        let is_lead_in = rest[..close].trim().is_empty()
            && !self.inside.contains([';', ','])
            && leads_in(&self.inside);
        (is_lead_in || only_cites(&self.inside, is_square)).then(|| {
            self.out.truncate(open);
            after
        })
    }

    /// Joins what stood on either side of a mark.
    fn close_gap<'t>(&mut self, mut rest: &'t str) -> &'t str {
        let out = &mut self.out;
        let next = rest.trim_start();
        if next.starts_with([')', ']', ';', ','])
            && let Some(open) = open_bracket(out)
        {
            // One item of several goes with its separator: "(Figure 1; see Li 2002)".
            let item = out[open..].rfind([';', ',']).map_or(open, |at| open + at);
            if only_cites(&out[item + 1..], false) || leads_in(&out[item + 1..]) {
                if item == open {
                    out.truncate(open + 1);
                    return next.trim_start_matches([';', ',', ' ']);
                }
                out.truncate(item);
                out.truncate(out.trim_end_matches([';', ',', ' ']).len());
            }
        }
        out.truncate(out.trim_end().len());
        if out.is_empty() || out.ends_with(['(', '[']) {
            return next.trim_start_matches([',', ';', ' ']);
        }
        let is_before_punctuation = next.starts_with(['.', ',', ';', ':', '?', '!', ')', ']']);
        let last_word = out.rsplit([' ', '(']).next().unwrap_or_default();
        let is_symbol = last_word.bytes().skip(1).any(|byte| byte.is_ascii_uppercase());
        let is_object = LEADING_IN.has_in_any_case(last_word) && !is_symbol
            || PREPOSITIONS.has(last_word) && (is_before_punctuation || next.is_empty());
        if is_object {
            out.extend([" ", PLACEHOLDER]);
        }
        if is_before_punctuation {
            rest = next;
            // "mice, [1]." and "mice.[1]." would leave two marks of punctuation.
            if out.ends_with([',', ';']) || out.ends_with('.') && next.starts_with('.') {
                out.pop();
            }
        } else if rest.starts_with(|c: char| c.is_alphanumeric() || c == '(') {
            out.push(' ');
        }
        rest
    }
}

/// What follows the last mark of a run such as "1, 2 and 5–7".
fn after_run(mut rest: &str) -> &str {
    loop {
        let next = rest.trim_start_matches(is_separator);
        match next.strip_prefix("and ").unwrap_or(next).strip_prefix(MARK) {
            Some(after) => rest = after,
            None => return rest,
        }
    }
}

/// Whether a text beside a citation only introduces it, or is more of it.
fn only_cites(text: &str, may_hold_numbers: bool) -> bool {
    text.split(|c| is_separator(c) || matches!(c, MARK | '.' | ':')).all(|word| {
        word.is_empty()
            || CITING_WORDS.has_in_any_case(word)
            || is_year(word)
            || may_hold_numbers && word.bytes().all(|byte| byte.is_ascii_digit())
    })
}

/// Whether an aside is left hanging without its citation: "(for a survey of such mice see [1])".
fn leads_in(text: &str) -> bool {
    text.trim_end().rsplit(' ').next().is_some_and(|word| LEADING_IN.has(word))
}
