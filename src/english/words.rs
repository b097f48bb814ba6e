//! What single words are by their spelling, and which are prepositions.

use framewright_core::Slot;
use framewright_core::fold::fold;

/// Whether a word, in any case, is a preposition that has a slot, or the first word of one.
pub fn is_preposition(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    Slot::of_preposition(word.as_bytes()).is_some()
        || matches!(word.as_str(), "out" | "away" | "using")
}

/// The slot of the preposition that `words` start with, and the number of its words.
pub fn leading_preposition(words: &[&str]) -> Option<(Slot, usize)> {
    (1..=words.len().min(2)).rev().find_map(|length| {
        let name = words[..length].join("_").to_ascii_lowercase();
        let slot = if name == "using" {
            Some(Slot::VmodUsing)
        } else {
            Slot::of_preposition(name.as_bytes())
        };
        Some((slot?, length))
    })
}

/// Whether a word is ordinary: letters only, and none a capital after the first.
pub fn is_plain(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_alphabetic) && letters.all(char::is_lowercase)
}

/// The words that a slot is named after: "out of", "using".
pub fn slot_words(slot: Slot) -> Option<String> {
    slot.name().split_once('_').map(|(_, words)| words.replace('_', " "))
}

/// Folded text between spaces, so that whole words can be looked for in it.
pub fn spaced(text: &str) -> String {
    format!(" {} ", fold(text))
}

/// `text` cut before its last word, which a space or a hyphen sets off.
pub fn split_last_word(text: &str) -> (&str, &str) {
    text.split_at(text.rfind([' ', '-']).map_or(0, |at| at + 1))
}

/// "1 file", "2 files"
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
