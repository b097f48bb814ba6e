//! What is known of English words apart from any corpus. The knowledge is in the tables of `data/`.

mod article;
mod inflection;
pub mod nouns;
pub mod phrases;
pub mod verbs;

pub use article::indefinite_article;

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

/// Whether a phrase has a word, which may be given in the plural.
pub fn mentions(phrase: &str, word: &str) -> bool {
    let phrase = spaced(phrase);
    phrase.contains(&spaced(word))
        || nouns::singular(word).is_some_and(|word| phrase.contains(&spaced(&word)))
}

/// `text` cut before its last word, which a space or a hyphen sets off.
fn split_last_word(text: &str) -> (&str, &str) {
    text.split_at(text.rfind([' ', '-']).map_or(0, |at| at + 1))
}
