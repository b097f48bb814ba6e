//! Finds the sentences of a paragraph.
//!
//! A full stop, question mark or exclamation mark before a space ends a sentence unless the words
//! on either side say otherwise. In this field a capital proves little ("E. coli", "i.p. LPS") and
//! neither does its absence ("p53 binds").

use super::citations::open_bracket;
use super::words::{BEFORE_INITIALS, IN_NAMES, LEADING, NUMBERING, OPENERS, TRAILING};

/// No real sentence is longer, and a parser's time and memory grow with the length.
pub const MAX_BYTES: usize = 4000;
/// A stop does not end a sentence inside brackets that close within this many bytes.
const ASIDE_BYTES: usize = 160;
/// A word this long is unlikely to be an abbreviation that the lists lack.
const FULL_WORD_LETTERS: usize = 5;
/// No abbreviation in the lists is longer.
const ABBREVIATION_BYTES: usize = 7;
/// How much of a word is looked at.
const WORD_BYTES: usize = 64;

pub const CLOSERS: [char; 7] = [')', ']', '"', '\'', '”', '’', '»'];
const OPENING: [char; 7] = ['(', '[', '"', '\'', '“', '‘', '«'];

/// Hands on each sentence of a paragraph whose white space is single spaces.
pub fn split(paragraph: &str, mut each: impl FnMut(&str)) {
    let mut start = 0;
    for stop in memchr::memchr3_iter(b'.', b'?', b'!', paragraph.as_bytes()) {
        let after = paragraph[stop + 1..].trim_start_matches(CLOSERS);
        let Some(next) = after.strip_prefix(' ') else { continue };
        let end = paragraph.len() - after.len();
        let is_full_stop = paragraph.as_bytes()[stop] == b'.';
        let ends = if is_full_stop {
            stop_ends(&paragraph[start..stop], next)
        } else {
            !matches!(Start::of(first_word(next)), Start::Lower | Start::Punctuation)
        };
        if ends && !is_in_aside(&paragraph[start..end], next) {
            split_long(&paragraph[start..end], &mut each);
            start = end + 1;
        }
    }
    split_long(&paragraph[start..], each);
}

/// Hands on one sentence, in pieces if it is too long, and not at all if it has no letter.
pub fn split_long(sentence: &str, mut each: impl FnMut(&str)) {
    let mut rest = sentence.trim_ascii();
    while !rest.is_empty() {
        let mut length = rest.len();
        if length > MAX_BYTES {
            length = memchr::memrchr(b' ', &rest.as_bytes()[..=MAX_BYTES])
                .or_else(|| (0..=MAX_BYTES).rfind(|&at| rest.is_char_boundary(at)))
                .unwrap_or(length);
        }
        if rest[..length].contains(char::is_alphabetic) {
            each(&rest[..length]);
        }
        rest = rest[length..].trim_ascii_start();
    }
}

/// How the word after a stop begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// "Mice"
    Capitalised,
    /// "LPS", "A", "Shh1"
    Capitals,
    /// "p53", "mRNA", "β-catenin"
    Symbol,
    Digit,
    Lower,
    Punctuation,
}

impl Start {
    pub fn of(word: &str) -> Start {
        let mut characters = word.chars();
        let Some(first) = characters.next() else { return Start::Punctuation };
        let is_plain = |c: char| !c.is_uppercase() && !c.is_ascii_digit();
        if first.is_uppercase() {
            let is_word = !characters.as_str().is_empty() && characters.all(is_plain);
            if is_word { Start::Capitalised } else { Start::Capitals }
        } else if first.is_numeric() {
            Start::Digit
        } else if ",;:.=)]&/%±×".contains(first) {
            Start::Punctuation
        } else if first.is_ascii_lowercase() && characters.all(is_plain) {
            Start::Lower
        } else {
            Start::Symbol
        }
    }
}

/// The first word without the punctuation around it.
pub fn first_word(text: &str) -> &str {
    let end = text.bytes().take(WORD_BYTES).position(|byte| byte == b' ').unwrap_or(WORD_BYTES);
    let word = text.get(..end).unwrap_or(text).trim_start_matches(OPENING);
    let end = word.char_indices().take(WORD_BYTES).find(|&(at, c)| at > 0 && ",;:)]".contains(c));
    end.map_or(word, |(at, _)| &word[..at])
}

/// The text before the last word, and that word without an opening bracket.
fn last_word(text: &str) -> (&str, &str) {
    let mut bytes = text.bytes().enumerate().rev().take(WORD_BYTES);
    let start = bytes.find(|(_, byte)| b" ([".contains(byte)).map_or(0, |(at, _)| at + 1);
    let word = if text.len() - start > WORD_BYTES { "" } else { &text[start..] };
    (text[..start].trim_ascii_end(), word.trim_start_matches(OPENING))
}

/// Whether a full stop between `before` and `after` ends a sentence.
pub fn stop_ends(before: &str, after: &str) -> bool {
    // Most sentences end in a word too long for the lists, and have a capital after them.
    if let Some(tail) = before.as_bytes().last_chunk::<{ ABBREVIATION_BYTES + 1 }>()
        && !tail
            .iter()
            .fold(false, |found, byte| found | matches!(byte, 0..=b'(' | b'.' | b'[' | 0x80..))
        && after.starts_with(|c: char| c.is_ascii_uppercase())
    {
        return true;
    }
    let (earlier, word) = last_word(before);
    let next = first_word(after);
    let start = Start::of(next);
    if start == Start::Punctuation || LEADING.has(word) {
        return false;
    }
    let is_code = || start != Start::Capitalised && next.contains(|c: char| c.is_ascii_digit());
    let follows_number = || earlier.ends_with(|c: char| c.is_ascii_digit());
    if is_code() && NUMBERING.has_in_any_case(word) && !follows_number() {
        return false;
    }
    // The letter of a panel or a list item belongs to what follows.
    if before.len() == 1 && before.starts_with(char::is_alphabetic) {
        return false;
    }
    let opens = || OPENERS.has(next);
    if is_initial(word) {
        let (_, previous) = last_word(earlier);
        let names_a_thing = !earlier.is_empty()
            && !previous.ends_with(['.', ','])
            && !matches!(Start::of(previous), Start::Capitalised | Start::Punctuation)
            && !BEFORE_INITIALS.has(previous);
        let is_next_initial = next.strip_suffix('.').is_some_and(is_initial);
        return opens() || names_a_thing && start != Start::Lower && !is_next_initial;
    }
    if IN_NAMES.has(word) || is_dotted(word) && word.starts_with(char::is_uppercase) {
        return opens();
    }
    if TRAILING.has(word) || is_dotted(word) {
        // After a number it is a unit, which modern writers do not give a stop of its own.
        let is_unit = follows_number() && !is_dotted(word);
        return start == Start::Capitalised || opens() || is_unit && start != Start::Lower;
    }
    match start {
        Start::Lower => {
            // "(a) The left lobe" starts a sentence; "conc. (in mM)" does not.
            let is_label = after.starts_with('(') && next.len() == 1;
            let is_full_word = word.len() >= FULL_WORD_LETTERS && !word.ends_with('.');
            is_label || !after.starts_with('(') && (is_full_word || word.ends_with(')'))
        }
        _ => true,
    }
}

fn is_initial(word: &str) -> bool {
    let mut characters = word.chars();
    characters.next().is_some_and(char::is_uppercase) && characters.next().is_none()
}

/// "i.p", "U.S", "s.e.m", "J.-P"
fn is_dotted(word: &str) -> bool {
    word.contains('.')
        && word.split('.').all(|part| {
            let part = part.trim_start_matches('-');
            (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphabetic())
        })
}

/// Whether the place between `sentence` and `after` is in brackets that opened in mid-sentence.
fn is_in_aside(sentence: &str, after: &str) -> bool {
    let ahead = &after.as_bytes()[..after.len().min(ASIDE_BYTES)];
    memchr::memchr2(b')', b']', ahead).is_some_and(|close| {
        memchr::memchr2(b'(', b'[', &ahead[..close]).is_none()
            && open_bracket(sentence).is_some_and(|open| open > 0)
    })
}
