//! A sentence as it is being written, which knows its length in characters.

use crate::english::nouns;

#[derive(Default)]
pub struct Text {
    text: String,
    characters: usize,
}

impl Text {
    /// Adds words after a space, and returns their span. The sentence's first word gets its capital
    /// here, unless it is a symbol.
    pub fn words(&mut self, words: &str) -> [usize; 2] {
        self.write(words, false)
    }

    /// The same for the name of a gene or protein, which gets a capital only if it is plain English.
    pub fn name(&mut self, words: &str) -> [usize; 2] {
        self.write(words, true)
    }

    fn write(&mut self, words: &str, is_name: bool) -> [usize; 2] {
        let is_first = self.text.is_empty();
        if !is_first {
            self.mark(' ');
        }
        let start = self.characters;
        let capital = usize::from(is_first && takes_capital(words, is_name));
        self.text.push_str(&words[..capital].to_ascii_uppercase());
        self.text.push_str(&words[capital..]);
        self.characters += words.chars().count();
        [start, self.characters]
    }

    /// Adds a mark with no space before it.
    pub fn mark(&mut self, mark: char) {
        self.text.push(mark);
        self.characters += 1;
    }

    pub fn ends_with_word(&self, word: &str) -> bool {
        self.text.rsplit(' ').next() == Some(word)
    }

    pub fn end(&self) -> usize {
        self.characters
    }

    pub fn finish(mut self) -> String {
        if !self.text.ends_with('.') {
            self.mark('.');
        }
        self.text
    }
}

/// "p53", "mTOR", "c-myc" and "α-actinin" keep their case.
fn takes_capital(words: &str, is_name: bool) -> bool {
    let word = words.split(' ').next().unwrap_or_default();
    let stem = word.split(['-', '/']).next().unwrap_or_default();
    let is_ordinary = stem.starts_with(|c: char| c.is_ascii_lowercase())
        && stem.chars().all(|c| c.is_lowercase() || c == '\'');
    let is_noun = |word: &str| nouns::listed_class(word).or(nouns::class_by_ending(word)).is_some();
    let is_plural_noun = || nouns::singular(word).is_some_and(|singular| is_noun(&singular));
    let is_english =
        || word.len() > 4 && word == stem && (word != words || is_noun(word) || is_plural_noun());
    is_ordinary
        && (stem.len() > 1 || words == "a")
        && (!is_name || is_english() || word.len() > 3 && nouns::listed_class(word).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_ordinary_words_get_a_capital() {
        let first = |words, is_name| {
            let mut text = Text::default();
            text.write(words, is_name);
            text.finish()
        };
        for symbol in ["p53", "mTOR", "cAMP", "c-myc", "α-actinin", "t tubules"] {
            assert_eq!(first(symbol, false), format!("{symbol}."));
        }
        assert_eq!(
            [first("water", false), first("insulin", true), first("ras", true)],
            ["Water.", "Insulin.", "ras."]
        );
    }
}
