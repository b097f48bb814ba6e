//! Finds the verb, the head and the prepositions in an event's name.

use framewright_core::Slot;

use crate::english::names::phrase;
use crate::english::nouns::{self, NounClass};
use crate::english::verbs::VerbForm;
use crate::english::{WordClass, is_plain, is_preposition, leading_preposition, verbs};
use crate::event::Event;

/// What an event's name says.
#[derive(Debug, Default, PartialEq)]
pub struct EventName {
    /// The whole name as a noun phrase.
    pub noun: String,
    /// The verb behind its head.
    pub verb: Option<String>,
    /// The head as a noun, which with `others` says as much as the whole name.
    pub head: String,
    /// The last word before any preposition.
    pub head_word: String,
    /// The words before the head that the verb does not say.
    pub before: String,
    /// What directly follows a verb that comes first: "amount" in `DecreaseAmount`.
    pub object: String,
    /// Whether nothing but its place in the name shows the verb to be one.
    pub is_guess: bool,
    /// The words that neither the verb nor the head says, in lower case.
    pub others: Vec<String>,
    /// Its prepositions, each with the words after it: none in `Move-Through`.
    pub prepositions: Vec<(Slot, String)>,
}

/// Gives the verb of a head word that the table of verbs lacks.
pub type Derive<'d> = dyn Fn(&str) -> Option<String> + 'd;

impl EventName {
    fn without_verb(noun: String) -> EventName {
        EventName { head: noun.clone(), noun, ..EventName::default() }
    }

    /// What an event's name says: its core if it is from an ontology, with its genus's verb if need be.
    pub fn of_event(event: &Event, derive: &Derive) -> EventName {
        let Some(words) = &event.words else {
            return EventName::of_identifier(&event.event, derive);
        };
        let Some(core) = &words.core else {
            return EventName::without_verb(words.noun.as_ref().unwrap_or(&words.label).clone());
        };
        let mut name = EventName::of(core, derive);
        if name.verb.is_none() && !name.noun.contains(' ') {
            name.verb = words.genus.as_deref().and_then(|genus| EventName::of(genus, derive).verb);
        }
        name
    }

    /// The name of a type outside an ontology, where a bare stem (`Quench`) is by custom a verb.
    pub fn of_identifier(name: &str, derive: &Derive) -> EventName {
        let is_stem = |word: &str| {
            is_plain(word)
                && word.is_ascii()
                && !word.ends_with(['y', 's', 'a', 'x'])
                && nouns::listed_class(word).is_none()
                && (word.ends_with("ate")
                    || matches!(nouns::class_by_ending(word), None | Some(NounClass::Adjective)))
                && phrase(name).eq_ignore_ascii_case(word)
        };
        let is_verb = |word: &str| {
            is_stem(word) || verbs::is_mostly_verb(word) && phrase(name).eq_ignore_ascii_case(word)
        };
        let found = EventName::of(name, &|word| {
            derive(word).or_else(|| is_verb(word).then(|| word.to_owned()))
        });
        let is_guess = found.verb.as_deref().is_some_and(|verb| {
            verb == found.head_word
                && !verbs::is_verb(verb)
                && derive(verb).is_none()
                && !verb.ends_with("ate")
        });
        EventName { is_guess, ..found }
    }

    pub fn of(name: &str, derive: &Derive) -> EventName {
        let mut text = phrase(name);
        if is_plain(&text) && nouns::listed_class(&text) != Some(NounClass::Name) {
            text = text.to_lowercase();
        }
        let words: Vec<&str> = text.split(' ').collect();
        let end = words
            .iter()
            .skip(1)
            .position(|word| is_preposition(word))
            .map_or(words.len(), |at| at + 1);
        let mut parsed = EventName {
            head_word: words[end - 1].to_owned(),
            ..EventName::without_verb(text.clone())
        };
        let mut rest = &words[end..];
        if let Some((verb, head, said)) = find_verb(&words, end, derive) {
            rest = &words[end.max(said.end)..];
            parsed.object = words[said.end..end.max(said.end)].join(" ");
            let (before, after) = (&words[..said.start], &words[said.end..]);
            let manner = match before {
                [adjective] if WordClass::POLARITY.has(adjective) => Some(*adjective),
                _ => None,
            };
            parsed.before = if manner.is_some() { String::new() } else { before.join(" ") };
            let unsaid = before.iter().filter(|_| manner.is_none()).chain(after);
            parsed.others = unsaid
                .filter(|word| !is_preposition(word) && !WordClass::FUNCTION_WORD.has(word))
                .map(|word| word.to_lowercase())
                .collect();
            parsed.noun = match after {
                [first, ..] if !is_preposition(first) => {
                    [before, &[&head, "of"], after].concat().join(" ")
                }
                _ if parsed.others.is_empty() => [before, &[&head]].concat().join(" "),
                _ => [before, &[&head], after].concat().join(" "),
            };
            parsed.verb = Some(manner.map_or(verb.clone(), |manner| format!("{manner}ly {verb}")));
            parsed.head = manner.map_or(head.clone(), |manner| format!("{manner} {head}"));
        }
        while let Some((slot, length)) = leading_preposition(rest) {
            rest = &rest[length..];
            let object = rest.iter().position(|word| is_preposition(word)).unwrap_or(rest.len());
            parsed.prepositions.push((slot, rest[..object].join(" ")));
            rest = &rest[object..];
        }
        parsed
    }
}

/// The verb of a name whose first preposition is at `end`, its noun, and the words that they say.
fn find_verb(
    words: &[&str],
    end: usize,
    derive: &Derive,
) -> Option<(String, String, std::ops::Range<usize>)> {
    let as_verb = |verb: String, said| Some((verb.clone(), verbs::noun(&verb), said));
    let (first, last) = (words[0], words[end - 1]);
    let is_listed = |verb: &str| verbs::traits(verb).is_some();
    let leading = leading_verb(words, end);
    match words {
        // In `Move-Out-Of`, "out" is no particle.
        [_, second, rest @ ..]
            if is_listed(&format!("{first} {second}"))
                && leading_preposition(&words[1..])
                    .is_none_or(|(_, length)| length == 1 && rest.is_empty()) =>
        {
            as_verb(format!("{first} {second}"), 0..2)
        }
        [_, second, ..] if is_listed(first) && WordClass::PARTICLE.has(second) => {
            as_verb(format!("{first} {second}"), 0..2)
        }
        _ if leading.is_some() => as_verb(leading?, 0..1),
        _ if verbs::of_noun(last).is_some() => {
            Some((verbs::of_noun(last)?, last.to_owned(), end - 1..end))
        }
        _ if end == 1 && (is_listed(last) || verbs::is_made_as_verb(last)) => {
            as_verb(last.to_owned(), 0..1)
        }
        _ => match derive(last)? {
            verb if verb == last && end == 1 => as_verb(verb, 0..1),
            verb => Some((verb, last.to_owned(), end - 1..end)),
        },
    }
}

/// The verb of a name that is a verb phrase: "treats", `DecreaseAmount`.
fn leading_verb(words: &[&str], end: usize) -> Option<String> {
    let (first, last) = (words[0], words[end - 1]);
    if words.get(1) == Some(&"of") {
        return None;
    } else if let Some(verb) = verbs::of_form(first, VerbForm::Singular) {
        return (verbs::is_mostly_verb(&verb) || end == 1 && verbs::traits(&verb).is_some())
            .then_some(verb);
    }
    // In `Transport-Regulation` the first word is a noun, and in `Increase-Expression` it is not.
    let has_sign = verbs::traits(first)?.control.is_some_and(|sign| sign != 0);
    let is_object =
        !nouns::is_noun(first) && verbs::of_noun(last).is_none() && nouns::is_noun(last);
    let is_phrasal = words.get(1).is_some_and(|word| WordClass::PARTICLE.has(word));
    (end > 1 && !is_phrasal && (has_sign && verbs::is_mostly_verb(first) || is_object))
        .then(|| first.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_name_gives_its_verb_and_what_the_verb_leaves_out() {
        let read = |name| {
            let name = EventName::of_identifier(name, &|_| None);
            format!("{}|{}|{}", name.verb.unwrap_or_default(), name.noun, name.others.join(" "))
        };
        assert_eq!(read("Cellulose-Digestion"), "digest|cellulose digestion|cellulose");
        assert_eq!(
            read("Release-Of-Calcium-By-Cell"),
            "release|release of calcium by cell|calcium cell"
        );
        assert_eq!(read("Negative_regulation"), "negatively regulate|negative regulation|");
        assert_eq!(read("Move-Out-Of"), "move|movement|");
        assert_eq!(read("Take-Up"), "take up|uptake|");
        assert_eq!(read("Photosynthesis"), "|photosynthesis|");
        assert_eq!(read("Anaphase"), "|anaphase|");
        assert_eq!(read("DecreaseAmount"), "decrease|decrease of amount|amount");
        assert_eq!(read("treats"), "treat|treatment|");
        assert_eq!(read("Quench"), "quench|quenching|");
        assert_eq!(
            EventName::of("Move-Out-Of", &|_| None).prepositions,
            [(Slot::PrepOutOf, String::new())]
        );
    }
}
