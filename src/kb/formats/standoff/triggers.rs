//! What an event's trigger, the word of the text that it was annotated on, adds to its type.

use crate::english::verbs::{self, Traits, VerbForm};
use crate::event::Event;

/// The verb behind any form of a word: "induce" for "induction" and "induced".
fn verb_of(word: &str) -> String {
    let word = word.to_lowercase().replace('-', "");
    let forms = [VerbForm::Singular, VerbForm::Past, VerbForm::Gerund];
    verbs::of_noun(&word)
        .or_else(|| forms.iter().find_map(|&form| verbs::of_form(&word, form)))
        .unwrap_or(word)
}

/// The text's own verb for a movement, for a raised expression, or for a regulation if it has that
/// one's sign. An effect may also "require" its cause, but that verb has no noun for a nested event.
pub fn own_verb(event: &Event, trigger: &str, is_nested: bool) -> Option<String> {
    let has_cause = event.args.iter().any(|arg| arg.role == "Cause");
    let has_effect =
        event.args.iter().any(|arg| arg.role == "Theme" && arg.filler.entity().is_none());
    let verb = verb_of(trigger);
    let fits = |traits: Traits| match &*event.event {
        // A chemical that "is reduced" has not become less.
        _ if traits.changes => false,
        "Positive_regulation" if traits.cause.is_some() => {
            has_cause && has_effect && !event.negated && !is_nested
        }
        "Positive_regulation" => traits.control == Some(1),
        "Negative_regulation" => traits.control == Some(-1),
        "Gene_expression" => traits.control == Some(1) && verb.ends_with("express"),
        "Transport" => traits.control.is_none() && !traits.creates && traits.partner.is_none(),
        _ => false,
    };
    verbs::traits(&verb).is_some_and(fits).then_some(verb)
}

/// A reason for review, where a regulation is of a thing or is denied, and the text had only a word such
/// as "associated" or "insufficient". The type then says more than the text did.
pub fn doubt(event: &Event, trigger: &str) -> Option<String> {
    let is_of_thing =
        event.args.iter().any(|arg| arg.role == "Theme" && arg.filler.entity().is_some());
    let controls = |word: &str| {
        let doer = verbs::of_doer(word.to_lowercase().trim_end_matches('s'));
        let mut verbs = doer.into_iter().chain([verb_of(word)]);
        verbs.any(|verb| verbs::traits(&verb).is_some_and(|traits| traits.control.is_some()))
    };
    let is_strong = event.event.ends_with("egulation") && (is_of_thing || event.negated);
    (is_strong && !trigger.split(' ').any(controls))
        .then(|| format!("the text has only {trigger:?} for this regulation"))
}
