//! The words of a fact: its predicate, and the values that its object may be.

use crate::english::literals::Literal;
use crate::english::predicate::Predicate;
use crate::english::verbs::{self, COPULA, VerbForm};
use crate::english::{WordClass, action, indefinite_article, is_preposition, names, nouns};
use crate::event::{Arg, Event, Modality, OBJECT, TypeWords, ids};

/// The words of a predicate's label or name, without its namespace.
pub fn words(event: &Event) -> String {
    let name = event.label();
    let is_curie = !name.contains([' ', '/']) && !ids::is_code(name);
    let words = names::words_of_key(name.rsplit(':').next().filter(|_| is_curie).unwrap_or(name));
    if words.is_empty() { name.to_owned() } else { words }
}

/// Whether a fact says what kind of thing its subject is.
pub fn is_classification(event: &Event) -> bool {
    event.label().ends_with(['a', 'A', 'n', 'N'])
        && event.is_fact()
        && matches!(&*words(event).to_lowercase(), "is a" | "is an")
}

/// The number, date or quantity that an argument is. The digits of a postal code are none.
pub fn literal(arg: &Arg, predicate: &str) -> Option<Literal> {
    let found = Literal::read(arg.filler.entity()?.trim_matches('"'))?;
    let is_code = || {
        predicate.rsplit(' ').next().is_some_and(|head| WordClass::CODE.has(&head.to_lowercase()))
    };
    (!matches!(found, Literal::Quantity(_)) || !is_code()).then_some(found)
}

/// What a fact's predicate says, and whether that is a guess, as it is for a name like `p1`.
pub fn read(event: &Event) -> (Predicate, bool) {
    if is_classification(event) {
        return (Predicate::Verb { words: COPULA.into(), is_past: false }, false);
    }
    let name = words(event);
    let object = event.args.iter().find(|arg| arg.role.eq_ignore_ascii_case(OBJECT));
    let value = object.and_then(|arg| literal(arg, &name));
    let verb = |words: String, is_past| Predicate::Verb { words, is_past };
    let is_dated = matches!(value, Some(Literal::Period(_) | Literal::Day(_)));
    let predicate =
        match (Predicate::read(&if is_dated { passive(&name) } else { name.clone() }), value) {
            (Predicate::Verb { words, is_past }, Some(date))
                if is_dated && (is_past || words.starts_with(COPULA)) =>
            {
                // What has a date has happened: "was founded in 1923".
                let last = words.rsplit(' ').next().unwrap_or_default();
                let preposition = if matches!(date, Literal::Day(_)) { " on" } else { " in" };
                let is_past = is_past || words.split(' ').any(verbs::is_participle);
                verb(
                    format!("{words}{}", if is_preposition(last) { "" } else { preposition }),
                    is_past,
                )
            }
            (Predicate::Has(noun), value) => {
                let article = indefinite_article(&noun);
                match value {
                    _ if object.is_none() && nouns::is_count(&noun[nouns::head(&noun)]) => {
                        verb(format!("have {article} {noun}"), false)
                    }
                    _ if object.is_none() => verb(format!("have {noun}"), false),
                    Some(Literal::Quantity(_)) => verb(format!("have {article} {noun} of"), false),
                    _ => verb(format!("have _ as {article} {noun}"), false),
                }
            }
            (Predicate::Noun(noun), None) => {
                if let Some(words) = action::verb(&noun, event.label()) {
                    verb(words, false)
                } else if let Some(words) = action::link(&noun) {
                    return (verb(words, false), true);
                } else if action::is_doer(&noun) {
                    return (Predicate::Noun(noun), true);
                } else {
                    Predicate::Noun(noun)
                }
            }
            (predicate, _) => predicate,
        };
    (predicate, !name.split(' ').any(is_word) || !is_dated && Predicate::is_ambiguous(&name))
}

/// A name as it reads before a date, which is no object: "founded" is "was founded".
fn passive(name: &str) -> String {
    let mut words = name.split(' ');
    let is_passive =
        |base: String| !verbs::is_intransitive(&base) && !WordClass::OBJECTLESS.has(&base);
    let is_participle = words.next().and_then(verbs::stem_of_past).is_some_and(is_passive);
    if is_participle && words.next().is_none_or(is_preposition) {
        format!("was {name}")
    } else {
        name.into()
    }
}

/// The fact with any auxiliary of its predicate as a feature: "may treat", "does not treat".
pub fn without_auxiliary(event: &Event) -> Option<Event> {
    // Most predicates are told by their first letter, and need not be taken apart.
    let local = event.label().rsplit([':', '/', '#']).next()?;
    let name = local.starts_with(['m', 'M', 'd', 'D']).then(|| words(event))?;
    let (is_denied, rest) = match name.split_once(' ')? {
        ("may" | "might", rest) if !rest.starts_with("not ") => (false, rest),
        ("do" | "does", rest) => (true, rest.strip_prefix("not ")?),
        _ => return None,
    };
    let verb = rest.split(' ').next().filter(|verb| *verb == COPULA || verbs::is_verb(verb))?;
    let label = verbs::inflect(verb, VerbForm::Singular) + &rest[verb.len()..];
    Some(Event {
        negated: event.negated != is_denied,
        modality: event.modality.or((!is_denied).then_some(Modality::Possible)),
        words: Some(Box::new(TypeWords { label, ..TypeWords::default() })),
        ..event.clone()
    })
}

/// Whether a part of a name may be English, as `p1` is not.
pub fn is_word(word: &str) -> bool {
    word.len() > 2 && word.chars().all(char::is_alphabetic)
}
