//! Verbs: their forms, and their action nouns.

pub use super::inflection::VerbForm;
pub use super::verb_table::{Traits, traits};
use super::verb_table::{listed_noun, verb_of_listed_noun};
use super::words::split_last_word;
use super::{inflection, is_plain};

pub const COPULA: &str = "be";

/// Endings of nouns that always have a verb, with the verb's ending.
const PRODUCTIVE: [(&str, &str); 4] =
    [("ylation", "ylate"), ("ization", "ize"), ("isation", "ise"), ("ification", "ify")];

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

/// The base of a listed verb in the third person, perhaps after an adverb: "negatively regulates".
pub fn of_singular(phrase: &str) -> Option<String> {
    let base = phrase.strip_suffix('s')?;
    let verb = split_last_word(base).1;
    (traits(verb).is_some() && inflect(base, VerbForm::Singular) == phrase).then(|| base.to_owned())
}

/// A verb phrase in the third person ("directly provides input for", "is part of") in its base form.
pub fn base_of_phrase(phrase: &str) -> Option<String> {
    let (adverbs, verb, rest) = split_at_verb(phrase);
    let bases = [("is", "be"), ("has", "have"), ("ies", "y"), ("s", ""), ("es", "")]
        .into_iter()
        .filter_map(|(ending, base)| Some(format!("{}{base}", verb.strip_suffix(ending)?)));
    let is_verb = |base: &String| traits(base).is_some() || matches!(&**base, "be" | "have");
    { bases }.find(is_verb).map(|base| [adverbs, &base, rest].concat())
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
    let is_adverb = |word: &str| word == "never" || word.ends_with("ly") && traits(word).is_none();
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
