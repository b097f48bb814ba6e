//! Verbs: their forms, and their action nouns.

pub use super::inflection::VerbForm;
pub use super::verb_table::{Traits, traits};

use framewright_core::sort::SharedSort;

use super::verb_table::{listed_noun, verb_of_listed_noun};
use super::vocabulary::{Use, Uses};
use super::words::split_last_word;
use super::{inflection, is_plain};

pub const COPULA: &str = "be";

/// Endings of nouns that always have a verb, with the verb's ending.
const PRODUCTIVE: [(&str, &str); 5] = [
    ("ylation", "ylate"),
    ("ubiquitination", "ubiquitinate"),
    ("ization", "ize"),
    ("isation", "ise"),
    ("ification", "ify"),
];

/// Shorter stems make false analyses: "re-act" is a verb, but "co-age" is none.
const SHORTEST_STEM: usize = 3;
const PREFIXES: [&str; 8] = ["auto", "co", "de", "over", "pre", "re", "trans", "un"];

/// The verb behind an action noun. None is invented.
pub fn of_noun(noun: &str) -> Option<String> {
    let by_ending = || {
        PRODUCTIVE
            .iter()
            .find_map(|(ending, verb)| Some(format!("{}{verb}", noun.strip_suffix(ending)?)))
    };
    verb_of_listed_noun(noun).map(str::to_owned).or_else(by_ending)
}

/// Whether the table or running text has this verb, or it is made as only verbs are.
pub fn is_verb(word: &str) -> bool {
    traits(word).is_some() || Uses::of(word).has(Use::Verb) || is_made_as_verb(word)
}

/// Whether a word is a verb more often than it is anything else.
pub fn is_mostly_verb(word: &str) -> bool {
    let uses = Uses::of(word);
    uses.is_mostly(Use::Verb) || !uses.is_common() && is_verb(word)
}

/// Whether a verb names the adding or removing of a chemical group.
pub fn is_modification(verb: &str) -> bool {
    verb.ends_with("ylate") || verb.ends_with("ubiquitinate")
}

pub fn is_intransitive(verb: &str) -> bool {
    traits(verb).is_some_and(|traits| traits.intransitive)
}

/// The known verb that has this regular form.
pub fn of_form(word: &str, form: VerbForm) -> Option<String> {
    let stems = (1..=4).filter_map(|cut| word.get(..word.len().checked_sub(cut)?));
    let bases = stems.flat_map(|stem| ["", "e", "y"].map(|ending| format!("{stem}{ending}")));
    let mut bases: Vec<String> =
        bases.filter(|base| inflection::verb(base, form) == word && is_verb(base)).collect();
    // A lemmatiser's slips are in the vocabulary too, so a listed verb comes first.
    bases.order_by_key(|base| traits(base).is_none());
    bases.into_iter().next().or_else(|| (word == "has").then(|| "have".into()))
}

/// The verb of a past tense or a past participle.
pub fn of_past(word: &str) -> Option<String> {
    inflection::base_of_irregular(word).or_else(|| of_form(word, VerbForm::Past))
}

/// The same, or else the stem of a word that only looks like one. That stem may lack a final "e".
pub fn stem_of_past(word: &str) -> Option<String> {
    of_past(word).or_else(|| Some(word.strip_suffix("ed").filter(|_| is_participle(word))?.into()))
}

/// Whether a word is, or looks like, a past participle.
pub fn is_participle(word: &str) -> bool {
    let is_regular = word.len() > 4 && word.ends_with("ed") && !word.ends_with("eed");
    is_regular || word == "born" || of_past(word).is_some() && !Uses::of(word).is_noun()
}

pub fn is_inflected(word: &str) -> bool {
    of_form(word, VerbForm::Singular).is_some() || is_participle(word)
}

/// The verb behind the noun for its doer: "inhibit" for "inhibitor".
pub fn of_doer(noun: &str) -> Option<String> {
    let stem = noun.strip_suffix("or").or_else(|| noun.strip_suffix("er"))?;
    of_past(&format!("{stem}ed"))
}

pub fn is_adverb(word: &str) -> bool {
    word == "never" || word.ends_with("ly") && !is_verb(word) && !Uses::of(word).is_noun()
}

/// Whether a word that no table lists is surely a verb: by its ending, or as a listed verb with a
/// prefix.
pub fn is_made_as_verb(word: &str) -> bool {
    let is_prefixed = |prefix| {
        word.strip_prefix(prefix)
            .is_some_and(|stem| stem.len() > SHORTEST_STEM && traits(stem).is_some())
    };
    is_plain(word) && PRODUCTIVE.iter().any(|(_, ending)| word.ends_with(ending))
        || PREFIXES.into_iter().any(is_prefixed)
}

/// The usual action noun of a verb, or else its gerund.
pub fn noun(verb: &str) -> String {
    let by_ending = || {
        PRODUCTIVE
            .iter()
            .find_map(|(noun, ending)| Some(format!("{}{noun}", verb.strip_suffix(ending)?)))
    };
    listed_noun(verb)
        .map(str::to_owned)
        .or_else(by_ending)
        .unwrap_or_else(|| inflect(verb, VerbForm::Gerund))
}

/// Inflects the verb in a phrase such as "take up", "co-transport" or "negatively regulate".
pub fn inflect(phrase: &str, form: VerbForm) -> String {
    let (adverbs, verb, rest) = split_at_verb(phrase);
    let (prefix, verb) = split_last_word(verb);
    [adverbs, prefix, &inflection::verb(verb, form), rest].concat()
}

/// A verb phrase's leading adverbs, its verb, and the rest.
pub fn split_at_verb(phrase: &str) -> (&str, &str, &str) {
    let mut start = 0;
    while let Some((word, _)) = phrase[start..].split_once(' ').filter(|(word, _)| is_adverb(word))
    {
        start += word.len() + 1;
    }
    let end = phrase[start..].find(' ').map_or(phrase.len(), |length| start + length);
    (&phrase[..start], &phrase[start..end], &phrase[end..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verb_of_a_phrase_is_inflected() {
        let verbs = [
            ("bind", "binds", "bound"),
            ("take up", "takes up", "taken up"),
            ("co-transport", "co-transports", "co-transported"),
            ("negatively regulate", "negatively regulates", "negatively regulated"),
            ("carry", "carries", "carried"),
            ("transfer", "transfers", "transferred"),
            ("inhibit", "inhibits", "inhibited"),
            ("sumoylate", "sumoylates", "sumoylated"),
        ];
        for (verb, singular, participle) in verbs {
            assert_eq!(
                (inflect(verb, VerbForm::Singular), inflect(verb, VerbForm::Participle)),
                (singular.into(), participle.into())
            );
        }
    }

    #[test]
    fn only_real_verbs_are_derived() {
        assert_eq!(of_noun("digestion").as_deref(), Some("digest"));
        assert_eq!(of_noun("geranylgeranylation").as_deref(), Some("geranylgeranylate"));
        assert_eq!(of_noun("photosynthesis"), None);
    }
}
