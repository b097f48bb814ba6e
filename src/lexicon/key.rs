//! The key under which a concept's words are kept.
//!
//! Models store these keys, so a name must have the same key in every release. They therefore have a
//! table of their own, and do not follow the wording as it improves.

use std::sync::LazyLock;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::english::is_plain;
use crate::english::names::{self, Capitals};
use crate::input::table;

/// A capitalised word of this length is ordinary unless it is listed as a name.
const SHORTEST_UNLISTED_WORD: usize = 6;
/// The letters that a noun has before its ending, at the least.
const SHORTEST_STEM: usize = 2;

/// The text by which a concept's rows are found. Identifiers that differ in style alone
/// (`Plasma-membrane`, `Plasma_Membrane`) are one concept, and symbols (`Cdc6`, `CDC6`) are not.
pub fn key(name: &str) -> String {
    spelt_key(name, |name| name)
}

/// What `find` has under a name's key. A model of format 1 or 2 has a letter and its accent apart in
/// a key if the user's file had them so.
pub fn look_up<T>(name: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
    let decomposed = || find(&spelt_key(name, |name| name.nfd().collect()));
    find(&key(name)).or_else(|| if name.is_ascii() { None } else { decomposed() })
}

fn spelt_key(name: &str, spell: fn(String) -> String) -> String {
    if name.contains([':', '/']) {
        spell(name.to_owned())
    } else {
        names::in_words::<KeyWords>(spell(names::tidy(name)))
    }
}

#[derive(Default)]
struct KeyWords {
    /// The kind of each word, in lower case.
    kinds: HashMap<&'static str, &'static str>,
    endings: Vec<&'static str>,
}

static WORDS: LazyLock<KeyWords> = LazyLock::new(|| {
    let mut known = KeyWords::default();
    for [kind, words] in table::built_in(include_str!("data/key_words.tsv")) {
        match kind {
            "ending" => known.endings.extend(words.split(' ')),
            _ => known.kinds.extend(words.split(' ').map(|word| (word, kind))),
        }
    }
    known
});

fn kind_of(word: &str) -> Option<&'static str> {
    WORDS.kinds.get(word.to_lowercase().as_str()).copied()
}

impl Capitals for KeyWords {
    const READS_PHRASES: bool = false;

    fn is_name(word: &str) -> bool {
        kind_of(word) == Some("name")
    }

    fn is_ordinary(word: &str) -> bool {
        let is_long = || word.chars().count() >= SHORTEST_UNLISTED_WORD;
        is_plain(word) && kind_of(word).map_or_else(is_long, |kind| kind != "name")
    }

    fn only_opens(word: &str) -> bool {
        let has_ending = |ending: &&str| {
            word.strip_suffix(ending).is_some_and(|stem| stem.len() >= SHORTEST_STEM)
        };
        let is_known = kind_of(word) == Some("noun")
            || word.ends_with("ed")
            || WORDS.endings.iter().any(has_ending);
        is_known && Self::is_ordinary(word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_the_key_that_released_models_store() {
        for (name, stored) in [
            ("Plasma-Membrane", "plasma membrane"),
            ("ProtonPump", "proton pump"),
            ("Golgi-Apparatus", "Golgi apparatus"),
            ("Stem-X1", "stem X1"),
            ("Claisen Rearrangement", "claisen rearrangement"),
            ("Forkhead Box M1", "forkhead Box M1"),
            ("Fibroblast growth factor", "fibroblast growth factor"),
            ("Activated receptor", "activated receptor"),
        ] {
            assert_eq!(key(name), stored);
        }
        for name in ["Vena-Cava", "Coal-Ash", "Red blood cell", "Hypodermis cell", "GO:0006810"] {
            assert_eq!(key(name), name);
        }
    }

    #[test]
    fn a_name_is_found_under_a_key_with_its_accents_apart() {
        let finds = |name, stored| look_up(name, |key| (key == stored).then_some(())).is_some();
        assert!(finds("Müller-Cell", "müller cell"));
        assert!(finds("Müller-Cell", "Mu\u{308}ller cell"));
        assert!(!finds("Muller-Cell", "Mu\u{308}ller cell"));
    }
}
