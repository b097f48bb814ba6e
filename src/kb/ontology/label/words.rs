//! What single words of a label are, and whether two are one.

use crate::english::nouns;

/// Words that agree in so many letters are one word: "nuclear" and "nucleus".
const STEM_LETTERS: usize = 5;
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

/// Whether two folded texts have a word in common.
pub fn shares_a_stem(a: &str, b: &str) -> bool {
    let is_same = |a: &str, b: &str| {
        a == b || a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count() >= STEM_LETTERS
    };
    fn words(text: &str) -> impl Iterator<Item = &str> {
        let words = text.split(|c: char| !c.is_alphanumeric());
        words.filter(|word| word.len() > 2 || !word.is_empty() && !text.contains(' '))
    }
    words(a).any(|a| words(b).any(|b| is_same(a, b)))
}
