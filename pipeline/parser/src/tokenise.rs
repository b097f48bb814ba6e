//! Cuts a sentence into words, by the conventions of the CRAFT treebank.
//!
//! Hyphens and slashes are words of their own, except after a prefix (`non-coding`). The words spell
//! the sentence: only white space and control characters lie between them.

use std::ops::Range;

/// What a hyphen joins to the next word. These are the bound prefixes that CRAFT keeps whole.
const PREFIXES: [&str; 29] = [
    "anti", "auto", "bi", "bio", "co", "cross", "de", "di", "extra", "hetero", "homo", "hyper",
    "hypo", "inter", "intra", "micro", "mid", "mis", "multi", "neo", "non", "over", "post", "pre",
    "pro", "pseudo", "re", "semi", "sub",
];
/// What follows the apostrophe of a contraction or a possessive.
const CLITICS: [&str; 6] = ["s", "re", "ve", "ll", "d", "m"];
const ADDRESS_STARTS: [&str; 4] = ["http://", "https://", "ftp://", "www."];
/// The most bytes of an abbreviation before its stop, as in "approx."
const ABBREVIATION_BYTES: usize = 6;

/// Adds the place of each word of `text` to `words`.
pub fn tokenise(text: &str, words: &mut Vec<Range<usize>>) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while at < bytes.len() {
        // Most words are plain letters before a space, and need none of the rules.
        let plain = at + bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        if plain > at && bytes.get(plain) == Some(&b' ') && !is_cannot(&bytes[at..plain]) {
            words.push(at..plain);
            at = plain + 1;
            continue;
        }
        let rest = &text[at..];
        let Some(first) = rest.chars().next() else { break };
        if is_gap(first) {
            at += first.len_utf8();
            continue;
        }
        let length = address(rest)
            .or_else(|| clitic(rest))
            .unwrap_or_else(|| if opens_word(rest) { word(rest) } else { marks(rest, first) });
        words.push(at..at + length);
        at += length;
    }
}

/// The same for a text that is cut into words already.
pub fn at_spaces(text: &str, words: &mut Vec<Range<usize>>) {
    let mut start = 0;
    for (at, gap) in text.match_indices(is_gap).chain([(text.len(), "")]) {
        if start < at {
            words.push(start..at);
        }
        start = at + gap.len();
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

fn is_cannot(word: &[u8]) -> bool {
    word.eq_ignore_ascii_case(b"cannot")
}

fn is_letter_or_digit(c: char) -> bool {
    // A combining accent belongs to the letter before it.
    c.is_alphanumeric() || matches!(c, '_' | '\u{300}'..='\u{36f}')
}

fn opens_word(text: &str) -> bool {
    text.strip_prefix('°').unwrap_or(text).starts_with(is_letter_or_digit)
}

/// The letters and digits at the start of `text`.
fn run(text: &str) -> &str {
    &text[..text.find(|c| !is_letter_or_digit(c)).unwrap_or(text.len())]
}

fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// The length of a web address, without the punctuation after it.
fn address(text: &str) -> Option<usize> {
    ADDRESS_STARTS.iter().any(|start| text.starts_with(start)).then(|| {
        let end = text.find(|c: char| !c.is_ascii_graphic()).unwrap_or(text.len());
        text[..end].trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != '/').len()
    })
}

/// The length of a leading `'s`, `'ll` or `n't`.
fn clitic(text: &str) -> Option<usize> {
    let negation = text.strip_prefix(['n', 'N']);
    let after = negation.unwrap_or(text).strip_prefix(['\'', '’'])?;
    let ending = run(after);
    let known: &[&str] = if negation.is_some() { &["t"] } else { &CLITICS };
    is_one_of(ending, known).then(|| text.len() - after.len() + ending.len())
}

/// The length of a mark, or of a row of one mark such as `...` or `**`.
fn marks(text: &str, mark: char) -> usize {
    if matches!(mark, '.' | '-' | '*' | '+' | '!' | '?' | '=' | '#' | '~' | '•') {
        text.len() - text.trim_start_matches(mark).len()
    } else {
        mark.len_utf8()
    }
}

/// The length of the word that opens `text`.
fn word(text: &str) -> usize {
    let mut end = text.len() - text.strip_prefix('°').unwrap_or(text).len();
    loop {
        end += run(&text[end..]).len();
        let (so_far, rest) = text.split_at(end);
        if is_cannot(so_far.as_bytes()) {
            return "can".len();
        }
        let mut chars = rest.chars();
        let Some(mark) = chars.next() else { return end };
        let (after, next) = (chars.as_str(), run(chars.as_str()));
        let goes_on = match mark {
            '\'' | '’' if so_far.ends_with(['n', 'N']) && clitic(&text[end - 1..]).is_some() => {
                return end - 1;
            }
            '\'' | '’' => next.starts_with(char::is_alphabetic) && clitic(rest).is_none(),
            '.' if next.is_empty() => return end + usize::from(is_abbreviation(so_far, after)),
            '.' | '@' => !next.is_empty(),
            ',' => is_number(so_far) && next.len() == 3 && is_number(next),
            '-' | '‐' | '‑' => {
                !next.is_empty() && is_one_of(so_far, &PREFIXES) || next == "fold"
            }
            '+' => return end + usize::from(is_charge(after)),
            _ => false,
        };
        if !goes_on {
            return end;
        }
        end += mark.len_utf8();
    }
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',')
}

/// Whether the stop between `word` and `after` belongs to the word. The text is one sentence, so a
/// stop before further words seldom ends anything.
fn is_abbreviation(word: &str, after: &str) -> bool {
    let Some(next) = after.chars().find(|c| c.is_alphanumeric()) else { return false };
    let may_end_sentence =
        next.is_uppercase() && word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    word.len() <= ABBREVIATION_BYTES
        && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'.')
        && !after.starts_with('.')
        && !may_end_sentence
}

/// Whether a plus sign before `after` is that of `Ca2+`, and not of a sum or of a genotype (`+/-`).
fn is_charge(after: &str) -> bool {
    match after.strip_prefix('/') {
        Some(other) => other.starts_with(char::is_uppercase),
        None => !after.starts_with(|c: char| c.is_alphanumeric() || c == '+'),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str) -> String {
        let mut words = Vec::new();
        tokenise(text, &mut words);
        words.into_iter().map(|word| &text[word]).collect::<Vec<_>>().join(" ")
    }

    const CASES: [(&str, &str); 9] = [
        ("IL-2-dependent growth (and/or death).", "IL - 2 - dependent growth ( and / or death ) ."),
        ("Non-coding RNA rose 2.5-fold, to 1,200.", "Non-coding RNA rose 2.5-fold , to 1,200 ."),
        (
            "See Fig. 2 of Li et al. (e.g., E. coli).",
            "See Fig. 2 of Li et al. ( e.g. , E. coli ) .",
        ),
        ("It's O'Neil’s; we can't, they cannot.", "It 's O'Neil ’s ; we ca n't , they can not ."),
        ("Na+/K+ pumps in Trp53+/- mice", "Na+ / K+ pumps in Trp53 + / - mice"),
        ("At 37°C, 5% of lanes 1,2 grew...", "At 37 °C , 5 % of lanes 1 , 2 grew ..."),
        ("(at https://example.org/a-b?c=1).", "( at https://example.org/a-b?c=1 ) ."),
        ("Cafe\u{301}\u{a0}TGF‑β\t\u{7}細胞。", "Cafe\u{301} TGF ‑ β 細胞 。"),
        ("They grew. Then they died.", "They grew . Then they died ."),
    ];

    #[test]
    fn words_are_cut_as_in_the_treebank() {
        for (text, words) in CASES {
            assert_eq!(cut(text), words);
        }
    }

    #[test]
    fn words_that_are_cut_already_stay_so() {
        for (_, words) in CASES {
            assert_eq!(cut(words), words);
        }
    }
}
