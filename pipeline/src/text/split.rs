//! Finds the sentences of a paragraph.
//!
//! A full stop, question mark or exclamation mark before a space ends a sentence unless the words
//! on either side say otherwise. In this field a capital proves little ("E. coli", "i.p. LPS") and
//! neither does its absence ("p53 binds").

use super::citations::open_bracket;
use super::words::{BEFORE_INITIALS, DANGLING, IN_NAMES, LEADING, NUMBERING, OPENERS, TRAILING};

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
        let end = paragraph.len() - after.len();
        let is_full_stop = paragraph.as_bytes()[stop] == b'.';
        let before = paragraph.get(start..stop).unwrap_or_default();
        let unspaced = || {
            (is_full_stop && !after.is_empty())
                .then(|| after_unspaced_stop(before, after))
                .flatten()
        };
        let Some(next) = after.strip_prefix(' ').or_else(unspaced) else { continue };
        let ends = if is_full_stop {
            next.is_empty() || stop_ends(before, next)
        } else {
            !matches!(Start::of(first_word(next)), Start::Lower | Start::Punctuation)
        };
        if ends && !is_in_aside(&paragraph[start..end], next) {
            split_long(&paragraph[start..end], &mut each);
            start = paragraph.len() - next.len();
        }
    }
    split_long(&paragraph[start..], each);
}

/// Where the next sentence would start after a stop that no space follows. Its space may have been lost
/// ("wound.Methods"), or the numbers of citations may stand there ("bone.2,3 It").
fn after_unspaced_stop<'t>(before: &str, after: &'t str) -> Option<&'t str> {
    let space = before.bytes().rev().take(WORD_BYTES).position(|byte| byte == b' ');
    let word =
        &before[before.len() - space.or((before.len() <= WORD_BYTES).then_some(before.len()))?..];
    let is_closed = word.ends_with([')', ']', '%']);
    let is_word =
        word.len() > 1 && word.ends_with(char::is_alphabetic) && !word.contains(['.', '/', '@']);
    let is_lower = is_word && word.chars().all(|c| c.is_lowercase() || c == '-');
    if !is_closed && !is_word || NUMBERING.has_in_any_case(word) {
        return None;
    }
    if after.starts_with(char::is_numeric) {
        let rest =
            after.trim_start_matches(|c: char| c.is_numeric() || matches!(c, ',' | '-' | '–'));
        let next = rest.strip_prefix(' ').or(rest.is_empty().then_some(rest))?;
        let is_start = matches!(Start::of(first_word(next)), Start::Capitalised | Start::Capitals);
        let is_likely = (is_lower || is_closed) && (is_start || next.is_empty());
        return (is_likely || OPENERS.has(first_word(next))).then_some(next);
    }
    // Not a name in a program, a file or an address: "Bio.Seq", "read.Table()", "www.Example.org".
    let next = first_word(after);
    let is_heading =
        after.strip_prefix(next).is_some_and(|rest| rest.starts_with(':')) && next.len() > 3;
    let is_capitalised =
        after.starts_with(char::is_uppercase) && next.chars().all(char::is_alphabetic);
    let is_likely = (is_lower || is_closed) && Start::of(next) == Start::Capitalised;
    (is_capitalised && (is_likely || is_heading || next.len() > 1 && OPENERS.has(next)))
        .then_some(after)
}

/// Whether a text is the mark of a list's item ("ii."), or a DOI or an address on its own.
fn is_label(text: &str) -> bool {
    let mark = text.trim_matches(['(', ')', '[', ']', '.', ':', ' ']);
    let is_numeral =
        |letters: &[u8]| mark.len() <= 5 && mark.bytes().all(|byte| letters.contains(&byte));
    let address = ["DOI:", "doi:", "DOI "]
        .iter()
        .find_map(|label| text.strip_prefix(label))
        .map(str::trim_start);
    let is_address =
        address.is_some() || text.starts_with("http://") || text.starts_with("https://");
    mark.len() < text.len() && (mark.len() == 1 || is_numeral(b"ivx") || is_numeral(b"IVX"))
        || is_address && !address.unwrap_or(text).contains(' ')
}

/// Hands on one sentence, in pieces if it is too long, and not at all if it has no letter or is a label.
pub fn split_long(sentence: &str, mut each: impl FnMut(&str)) {
    let mut rest = sentence.trim_ascii();
    while !rest.is_empty() {
        let mut length = rest.len();
        if length > MAX_BYTES {
            length = memchr::memrchr(b' ', &rest.as_bytes()[..=MAX_BYTES])
                .or_else(|| (0..=MAX_BYTES).rfind(|&at| rest.is_char_boundary(at)))
                .unwrap_or(length);
        }
        if rest[..length].contains(char::is_alphabetic) && !is_label(&rest[..length]) {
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
        let (still_earlier, previous) = last_word(earlier);
        // "P. Roe and S. Doe", "a gift of S. Doe (Leeds)"
        let (before_surname, surname) = last_word(still_earlier.trim_end_matches(','));
        let is_in_list = matches!(previous, "and" | "or" | "&")
            && Start::of(surname) == Start::Capitalised
            && last_word(before_surname)
                .1
                .strip_suffix('.')
                .is_some_and(|last| is_initial(last) || is_dotted(last));
        let after_next = after.strip_prefix(next).unwrap_or_default();
        let is_surname = DANGLING.has(previous)
            && [" (", " et al", " for ", " at "].iter().any(|end| after_next.starts_with(end));
        let is_name = start == Start::Capitalised && (is_in_list || is_surname);
        let names_a_thing = !earlier.is_empty()
            && !is_name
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
