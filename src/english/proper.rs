//! Tells the name of one person, place, body or species from a common noun, by its spelling.

use super::nouns::{self, NounClass};
use super::{WordClass, is_plain, is_preposition};

/// Whether a text is spelt as a proper name: "Microsoft", "Marie Curie", "Escherichia coli". A capital
/// is taken to be meant, unless the words are known to be common ones.
pub fn is_proper(text: &str) -> bool {
    let words: Vec<&str> = text.split([' ', '_', '-']).collect();
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    let first = words[0].trim_end_matches(['.', ',']);
    if !is_capitalised(first) || !is_plain(first) {
        return false;
    }
    let spaced = words.join(" ");
    let head = &spaced[nouns::head(&spaced)];
    let is_noun = nouns::is_noun(&head.to_lowercase());
    match words[..] {
        [_] => {
            !nouns::is_common(&first.to_lowercase())
                || nouns::listed_class(first) == Some(NounClass::Name)
        }
        // "Photosystem-II" and "Glucose-6-Phosphate" are told by their other words.
        _ if !is_plain(head) || head.len() == 1 => {
            !nouns::is_common(&first.to_lowercase()) && text.contains(' ')
        }
        _ if !is_noun => true,
        _ if !is_capitalised(head) => false,
        _ if takes_the(&spaced) => true,
        // An identifier has capitals on all its words, whatever they are.
        _ if !text.contains(' ') => false,
        _ => {
            let singular = nouns::singular(head).unwrap_or_else(|| head.to_owned());
            let is_known = |word: &&str| {
                !is_plain(word)
                    || is_preposition(word)
                    || nouns::listed_class(word).is_some()
                    || nouns::is_common(&word.to_lowercase())
            };
            nouns::listed_class(&singular).is_none() && nouns::technical_class(&singular).is_none()
                || !words.iter().all(is_known)
        }
    }
}

/// Whether a proper name stands after "the": "the United States", "the University of Texas".
pub fn takes_the(name: &str) -> bool {
    let head = nouns::head(name);
    let has_article = name.split(' ').next().is_some_and(|word| word.eq_ignore_ascii_case("the"));
    let word = &name[head.clone()];
    !has_article
        && (WordClass::DEFINITE_NAME.has(word) && (name.contains(' ') || word.ends_with('s'))
            || name[head.end..].starts_with(" of ") && WordClass::INSTITUTION.has(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capital_is_meant_unless_the_words_are_common() {
        let names = "Microsoft, Berlin, Marie Curie, Marie_Curie, Hewlett-Packard, United States, \
            Homo sapiens, E. coli, Activision Blizzard, Dodge Viper";
        let nouns = "Lithium, Toxin, Plasma Membrane, Guard_Cell, Free-Energy, Golgi Apparatus, \
            Kaposi sarcoma, Red blood cell, Erythrocytes, Photosystem-II, ATP, p53";
        for (texts, expected) in [(names, true), (nouns, false)] {
            for text in texts.split(", ") {
                assert_eq!(is_proper(text), expected, "{text}");
            }
        }
        let the = [
            "Netherlands",
            "Republic of Ireland",
            "University of Texas",
            "Yale University",
            "Peru",
        ];
        assert_eq!(the.map(takes_the), [true, true, true, false, false]);
    }
}
