//! Tells whether a paragraph is in another language than English.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use whatlang::Lang;

use super::words::{ENGLISH_FUNCTION_WORDS, OTHER_FUNCTION_WORDS};

/// English has one of its function words in about five, and a sentence that quotes a title has fewer.
const WORDS_FOR_A_FUNCTION_WORD: usize = 10;
/// The start of a paragraph is enough.
const SEEN_WORDS: usize = 80;
const SEEN_BYTES: usize = 600;

/// Whether a language tag, such as `pt-BR`, names another language. `None` if there is no tag.
pub fn is_other(tag: &[u8]) -> Option<bool> {
    let language = tag.trim_ascii().split(|byte| b"-_".contains(byte)).next()?;
    let is_english =
        [&b"en"[..], b"eng", b"english"].iter().any(|name| language.eq_ignore_ascii_case(name));
    (!language.is_empty()).then_some(!is_english)
}

/// Whether it has enough of the function words of English, and at least `least`.
fn looks_english(text: &str, least: usize) -> bool {
    let (mut words, mut found) = (0, 0);
    for word in text.split(' ').take(SEEN_WORDS) {
        words += 1;
        found += usize::from(word.len() <= 5 && ENGLISH_FUNCTION_WORDS.has_in_any_case(word));
        if found >= 2 && found * WORDS_FOR_A_FUNCTION_WORD >= words {
            break;
        }
    }
    found >= least && found * WORDS_FOR_A_FUNCTION_WORD >= words
}

/// `is_marked` says that the markup names another language, which is often wrong of an abstract.
/// After a paragraph in another language, less evidence will do.
pub fn is_foreign(text: &str, is_marked: bool, follows_foreign: bool) -> bool {
    static THE: LazyLock<Finder> = LazyLock::new(|| Finder::new(" the "));
    // This settles most paragraphs at next to no cost.
    let is_plainly_english = !is_marked && THE.find(text.as_bytes()).is_some() && text.is_ascii();
    if is_plainly_english || looks_english(text, if is_marked { 2 } else { 1 }) {
        return false;
    }
    // Detection is slow, and unsure of a list of names, so it needs a hint first.
    let has_hint = || {
        let (mut words, mut function_words, mut accented, mut letters) = (0, 0, 0, 0);
        for word in text.split(' ').take(SEEN_WORDS) {
            let own = word.chars().filter(|c| !c.is_ascii() && c.is_alphabetic()).count();
            (words, accented, letters) =
                (words + 1, accented + usize::from(own > 0), letters + own);
            function_words += usize::from(OTHER_FUNCTION_WORDS.has(word));
        }
        // Scripts without spaces have stops of their own.
        let is_running_text = words > 5 || text.contains(['。', '，', '、']);
        function_words >= 2 || is_running_text && 2 * accented >= words && letters >= 10
    };
    let is_detected = || {
        let end = (0..=SEEN_BYTES.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        whatlang::detect(&text[..end.unwrap_or(0)]).is_some_and(|found| {
            found.lang() != Lang::Eng
                && (follows_foreign || found.is_reliable() && text.len() >= 40)
        })
    };
    is_marked || has_hint() && is_detected()
}
