//! "A" or "an", by the sound of what follows.

use std::sync::LazyLock;

use crate::input::table;

static SOUNDS: LazyLock<Vec<[&str; 2]>> =
    LazyLock::new(|| table::built_in(include_str!("data/sounds.tsv")).collect());

const VOWELS: &str = "aeiou";
/// Letters whose names start with a vowel.
const VOWEL_NAMES: &str = "aefhilmnorsx";
/// The consonants after which an acronym can be said as a word, as SNARE is and HDAC is not.
const ONSETS: [&str; 15] =
    ["f", "h", "l", "m", "n", "r", "s", "fl", "fr", "sc", "sl", "sm", "sn", "sp", "st"];

pub fn indefinite_article(phrase: &str) -> &'static str {
    let word = phrase
        .split(|c: char| !c.is_alphanumeric())
        .find(|word| !word.is_empty())
        .unwrap_or_default();
    let lower = word.to_lowercase();
    let spelt_as = if super::is_plain(word) { &lower } else { word };
    let listed = SOUNDS
        .iter()
        .filter(|[start, _]| spelt_as.starts_with(start))
        .max_by_key(|[start, _]| start.len());
    let vowel_letters = if is_spelt_out(word, &lower) { VOWEL_NAMES } else { VOWELS };
    match listed {
        Some([_, article]) => article,
        None if lower.starts_with(|first| vowel_letters.contains(first)) => "an",
        None => "a",
    }
}

fn is_spelt_out(word: &str, lower: &str) -> bool {
    let letters = word.chars().take_while(|c| c.is_alphabetic()).count();
    let Some(onset) = lower.find(|c| VOWELS.contains(c) || c == 'y').map(|vowel| &lower[..vowel])
    else {
        return true;
    };
    // "siRNA" and "RNase" start letter by letter, and "Smad" does not.
    let has_early_capital = word.chars().skip(1).take(2).any(char::is_uppercase);
    // "LIM" and "SNARE" are words, and so is "HeLa", but "MEA" is none.
    let is_closed =
        letters > 3 || letters == 3 && lower.chars().nth(2).is_some_and(|c| !VOWELS.contains(c));
    let is_sayable = ONSETS.contains(&onset) && word.starts_with(char::is_uppercase) && is_closed;
    letters == 1 || has_early_capital && !is_sayable
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sound_decides() {
        let phrases = "an mRNA, a uracil base, an enzyme, a eukaryote, an hour, a hormone, an X chromosome, a T cell, \
            an RNA, a SNARE, an HDAC, a UTR, an siRNA, an unfolded protein, a unit, an 80S ribosome, a 5' cap, \
            an α helix, an S-phase cell, a MAP kinase, an NADH, a one-way valve, a Smad, an SH2 domain, an ulcer, \
            a HeLa cell, a LIM domain, a HOX cluster, a Ewing tumor, an HIV protease, a FoxO factor";
        for phrase in phrases.split(", ") {
            let (article, noun) = phrase.split_once(' ').unwrap();
            assert_eq!(indefinite_article(noun), article, "{noun}");
        }
    }
}
