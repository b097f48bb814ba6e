//! Reads the name of a relation as English: "treats", "contraindicated in", "birth place".

use std::borrow::Cow;

use super::verbs::{self, VerbForm};
use super::vocabulary::{Use, Uses};
use super::{WordClass, indefinite_article, is_preposition, nouns};

/// What a relation's name says of its subject.
#[derive(Clone, Debug, PartialEq)]
pub enum Predicate {
    /// A verb phrase in its base form, which the object follows: "be located in".
    Verb { words: String, is_past: bool },
    /// The object is the one thing of this name: "the capital of Peru is Lima".
    Noun(String),
    /// The object is among the things of this name: "has a wheel as a part".
    Has(String),
}

impl Predicate {
    /// `name` is words parted by single spaces, in lower case but for names and symbols.
    pub fn read(name: &str) -> Predicate {
        let name = &*joined(name);
        let all: Vec<&str> = name.split(' ').collect();
        // "Process has causal agent" names its own subject.
        let all = match all[..] {
            [noun, "is" | "has", _, ..] if nouns::is_noun(noun) => &all[1..],
            _ => &all[..],
        };
        let is_adverb = |word: &&&str| verbs::is_adverb(word) || **word == "not";
        let (adverbs, words) =
            all.split_at(all[..all.len() - 1].iter().take_while(is_adverb).count());
        let (first, rest) = (words[0], &words[1..]);
        let is_open = is_preposition(words[words.len() - 1]) || rest.last() == Some(&"than");
        let verb = |parts: &[&str], is_past| {
            let parts: Vec<&str> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
            Predicate::Verb { words: parts.join(" "), is_past }
        };
        let adverbs = adverbs.join(" ");
        let be = |words: &[&str], is_past| verb(&["be", &adverbs, &described(words)], is_past);
        match first {
            "is" | "are" => be(rest, false),
            "was" | "were" => be(rest, true),
            "has" | "have" if is_open => verb(&[&adverbs, "have", &described(rest)], false),
            "has" | "have" if rest.first().is_some_and(|word| is_preposition(word)) => {
                verb(&[&adverbs, "have _", &rest.join(" ")], false)
            }
            "has" | "have" if !rest.is_empty() && adverbs.is_empty() => {
                Predicate::Has(rest.join(" "))
            }
            _ => match base_of_verb(first, rest, is_open) {
                Some(base) if adverbs != "not" => verb(&[&adverbs, &base, &object(rest)], false),
                _ if (is_open || rest.is_empty()) && verbs::is_participle(first) => {
                    match verbs::stem_of_past(first).filter(|base| is_active(first, base, rest)) {
                        Some(base) => verb(&[&adverbs, &base, &rest.join(" ")], true),
                        None => be(words, first == "born"),
                    }
                }
                _ if is_open => be(words, false),
                _ => Predicate::Noun(name.to_owned()),
            },
        }
    }

    /// Whether English has another reading of a name, as it has of "awards" and "studied in".
    pub fn is_ambiguous(name: &str) -> bool {
        let (first, rest) = name.split_once(' ').unwrap_or((name, ""));
        let is_unlisted = |base: &String| verbs::traits(base).is_none();
        match verbs::of_past(first) {
            Some(_) if rest.is_empty() => Uses::of(first).has(Use::Adjective),
            Some(base) => WordClass::OBJECTLESS.has(&base) && rest != "by",
            None if rest.is_empty() => match verbs::of_form(name, VerbForm::Singular) {
                Some(base) => is_unlisted(&base) && Uses::of(&base).is_noun(),
                None => is_unlisted(&name.into()) && verbs::is_mostly_verb(name),
            },
            None => is_preposition(first) && !rest.rsplit(' ').next().is_some_and(is_preposition),
        }
    }
}

/// A name with a verb or its noun that a hyphen has parted in one word again: "up regulates".
fn joined(name: &str) -> Cow<'_, str> {
    let Some((prefix @ ("up" | "down" | "co"), rest)) = name.split_once(' ') else {
        return name.into();
    };
    let word = rest.split(' ').next().unwrap_or_default();
    if verbs::is_inflected(word) || verbs::of_noun(&format!("{prefix}{word}")).is_some() {
        format!("{prefix}{rest}").into()
    } else {
        name.into()
    }
}

/// Whether a past form is a past tense, and not a passive participle. With no preposition after it,
/// it takes the object itself.
fn is_active(word: &str, base: &str, rest: &[&str]) -> bool {
    match rest {
        _ if verbs::is_intransitive(base) => true,
        _ if verbs::inflect(base, VerbForm::Past) != word => false,
        _ if verbs::inflect(base, VerbForm::Participle) != word => true,
        [] => !WordClass::NAMING.has(word),
        [.., last] => WordClass::OBJECTLESS.has(base) && *last != "by",
    }
}

/// The base form of a first word that is a finite verb, and not a noun that looks like one.
fn base_of_verb(word: &str, rest: &[&str], is_open: bool) -> Option<String> {
    let is_governing = is_open && rest.first().is_some_and(|&next| next != "of");
    match verbs::of_form(word, VerbForm::Singular) {
        Some(base) if rest.first() == Some(&"of") && Uses::of(&base).is_noun() => None,
        Some(base) => {
            let is_verb = verbs::traits(&base).is_some() || verbs::is_mostly_verb(&base);
            (is_verb || is_governing || !Uses::of(&base).is_noun()).then_some(base)
        }
        None if nouns::is_noun(word) && !verbs::is_mostly_verb(word) => None,
        // In "transfer fee" the first word is no verb, as it is in "bind to".
        // A property that is one word in its base form is a noun by convention: "award", "address".
        None => {
            let is_whole = is_open || rest.is_empty() && verbs::traits(word).is_some();
            (verbs::is_mostly_verb(word) && is_whole).then(|| word.to_owned())
        }
    }
}

/// What follows "is" or "has", with the article that a noun needs: "a member of", "the capital of".
fn described(words: &[&str]) -> String {
    let end = words.iter().position(|word| is_preposition(word) || *word == "that");
    let text = words.join(" ");
    if words.first() == Some(&"same") {
        return format!("the {text}");
    }
    let Some(head) = words[..end.unwrap_or(0)].last() else { return text };
    let is_noun = nouns::is_noun(head) && !Uses::of(head).is_mostly(Use::Adjective)
        || words[end.unwrap_or(0)] == "of" && !Uses::of(head).is_common();
    if !is_noun
        || *head == "part" && end == Some(1)
        || verbs::is_participle(head)
        || has_determiner(words)
    {
        text
    } else if nouns::is_count(head) {
        format!("{} {text}", indefinite_article(&text))
    } else if words[end.unwrap_or(0)] == "of" {
        format!("the {text}")
    } else {
        text
    }
}

/// What follows a verb, so that the object can follow that: "the amount of", "the condition".
fn object(words: &[&str]) -> String {
    let start = words.iter().take_while(|word| is_preposition(word)).count();
    let (lead, nominal) = words.split_at(start);
    let parts: &[&[&str]] = match nominal {
        _ if has_determiner(nominal) => &[words],
        [.., head, "of"] if !nouns::is_noun(head) && Uses::of(head).is_common() => &[words],
        [_, .., "of"] => &[lead, &["the"], nominal],
        [.., last] if nouns::is_noun(last) && !nominal.iter().any(|word| is_preposition(word)) => {
            let names_kind = nouns::is_count(last) && !WordClass::MEASURE.has(last);
            &[lead, &["the"], nominal, if names_kind { &[] } else { &["of"] }]
        }
        _ => &[words],
    };
    parts.concat().join(" ")
}

fn has_determiner(words: &[&str]) -> bool {
    words.iter().any(|word| *word != "that" && WordClass::DETERMINER.has(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_a_verb_a_participle_or_a_noun() {
        for case in [
            "treats: treat",
            "interacts with: interact with",
            "negatively regulates: negatively regulate",
            "decreases amount: decrease the amount of",
            "results in development of: result in the development of",
            "causes condition: cause the condition",
            "contraindicated in: be contraindicated in",
            "is inhibited by: be inhibited by",
            "not bound by: be not bound by",
            "died in: past die in",
            "born in: past be born in",
            "acts upstream of: act upstream of",
            "member of: be a member of",
            "is part of: be part of",
            "similar to: be similar to",
            "process is result of: be a result of",
            "has role in: have a role in",
            "has specified product: has specified product",
            "birth place: noun birth place",
            "members: noun members",
            "associated band: noun associated band",
        ] {
            let (name, expected) = case.split_once(": ").unwrap();
            let found = match Predicate::read(name) {
                Predicate::Verb { words, is_past: true } => format!("past {words}"),
                Predicate::Verb { words, .. } => words,
                Predicate::Noun(noun) => format!("noun {noun}"),
                Predicate::Has(noun) => format!("has {noun}"),
            };
            assert_eq!(found, expected);
        }
    }
}
