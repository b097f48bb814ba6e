//! The verbs that a word of a label is made of.

use crate::english::verbs::{self, VerbForm};
use crate::english::{nouns, verb_table};

/// The ending of the noun for an enzyme.
const ENZYME: &str = "ase";
/// What makes an action noun of an enzyme's stem, and what makes a verb of any stem.
const NOUN_ENDINGS: [&str; 4] = ["ion", "ation", "ysis", "is"];
const VERB_ENDINGS: [&str; 3] = ["ate", "ize", ""];
/// The endings that a verb adds to the name of what it attaches.
const ATTACHING_ENDINGS: [&str; 2] = ["ate", "ylate"];
/// No verb is told by fewer letters.
const SHORTEST_STEM: usize = 3;

/// Prefixes that leave a doer's action what it is: a corepressor represses.
const PREFIXES: [&str; 4] = ["", "co", "mono", "di"];
/// The ending of the name of a chemical group.
const GROUP: &str = "yl";

pub fn enzyme_stem(noun: &str) -> Option<&str> {
    noun.strip_suffix(ENZYME).filter(|stem| stem.len() >= SHORTEST_STEM)
}

/// The verbs that the noun for a doer, or a gerund, may be made of.
pub fn of_doer(noun: &str) -> Vec<String> {
    let nouns = PREFIXES.iter().filter_map(|prefix| noun.strip_prefix(prefix));
    nouns
        .filter_map(|noun| verbs::of_doer(noun).or(verbs::of_form(noun, VerbForm::Gerund)))
        .collect()
}

/// The words that an enzyme's stem makes, if they are verbs: "oxidize" for "oxid".
pub fn of_stem(stem: &str) -> Vec<String> {
    let mut words = Vec::new();
    for stem in PREFIXES.iter().filter_map(|prefix| stem.strip_prefix(prefix)) {
        words.extend(
            NOUN_ENDINGS.iter().filter_map(|ending| verbs::of_noun(&format!("{stem}{ending}"))),
        );
        words.extend(stem.ends_with("at").then(|| format!("{stem}e")));
        words.extend(VERB_ENDINGS.map(|ending| format!("{stem}{ending}")));
    }
    words
}

/// The verb of a stem that names the taking away of something: "dehydrogenate".
pub fn of_removal(stem: &str) -> Option<String> {
    let removed = stem.strip_prefix("de")?;
    (removed.ends_with(GROUP) || removed.len() > SHORTEST_STEM && nouns::is_noun(removed))
        .then(|| format!("{stem}ate"))
}

/// The chemical group that an enzyme's noun opens with, and the stem of the enzyme that follows.
pub fn split_at_group(stem: &str) -> Option<(&str, &str)> {
    Some(stem.split_at(stem.rfind(GROUP)? + GROUP.len()))
}

/// The listed verb of which a word is another spelling, or else the word.
pub fn respelt(word: &str) -> &str {
    let is_variant = |verb: &&&str| {
        verb.len() == word.len() && verb.len() > 8 && strsim::hamming(verb, word) == Ok(1)
    };
    let variants = verb_table::listed().keys().filter(|_| verbs::traits(word).is_none());
    variants.filter(is_variant).min().copied().unwrap_or(word)
}

/// The verb for attaching a chemical group, by the group's name.
pub fn of_group(group: &str) -> Option<String> {
    let verbs = ATTACHING_ENDINGS.map(|ending| format!("{group}{ending}"));
    verbs.into_iter().find(|verb| verbs::is_modification(verb) && !verb.ends_with("eylate"))
}

/// Whether a noun opens with a verb's stem, as "methyltransferase" does with that of "methylate".
pub fn opens_with(noun: &str, verb: &str) -> bool {
    let stem = VERB_ENDINGS.iter().find_map(|ending| verb.strip_suffix(ending)).unwrap_or(verb);
    stem.len() > SHORTEST_STEM && noun.starts_with(stem)
}

/// Whether a modifier names a verb's action, or the group that it attaches.
pub fn names(modifier: &str, verb: &str) -> bool {
    verbs::of_noun(modifier).is_some_and(|own| own == verb)
        || verbs::is_modification(verb)
            && modifier.len() > SHORTEST_STEM
            && verb.starts_with(modifier)
}
