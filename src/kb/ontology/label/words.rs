//! What single words of a label are.

use crate::english::nouns;

/// Endings of the words that tell how an event is brought about.
const MEANS: [&str; 6] = ["mediated", "based", "dependent", "independent", "induced", "specific"];

pub fn is_means(word: &str) -> bool {
    MEANS.contains(&word.rsplit('-').next().unwrap_or(word))
}

pub fn is_adjective(word: &str) -> bool {
    let by_ending = nouns::class_by_ending(word) == Some(nouns::NounClass::Adjective)
        || word.ends_with("ed")
        || word.ends_with("grade");
    is_means(word) || word == "transmembrane" || by_ending && nouns::listed_class(word).is_none()
}

/// Whether a word is spelt as the names of people are, and not as a symbol: "Meyer-Schuster".
pub fn is_eponym(word: &str) -> bool {
    let is_name = |part: &str| {
        let mut letters = part.chars();
        letters.next().is_some_and(char::is_uppercase)
            && part.len() > 3
            && letters.all(char::is_lowercase)
    };
    word.split(['-', '–']).all(is_name)
}
