//! Frees the verb of a long name, such as `Diffusion-Of-Anion-Across-Plasma-Membrane`.
//!
//! What the name says and no participant does becomes a participant of its own. Where a role has that
//! place already, its participant is the more exact, and the name's word goes to `unsaid`.

use framewright_core::Slot;

use crate::english::phrases::mentions;
use crate::english::{WordClass, is_plain, names, nouns, slot_words};
use crate::event::roles::{self, Class};
use crate::event::{Arg, Event, TypeWords};
use crate::lexicon::{Derive, EventName, fact_name};

/// The shipped role for what follows each preposition of a name.
const ROLES: [(Class, &str); 7] = [
    (Class::Undergoer, "object"),
    (Class::Actor, "agent"),
    (Class::Source, "origin"),
    (Class::Goal, "destination"),
    (Class::Path, "path"),
    (Class::Place, "Location"),
    (Class::Input, "raw-material"),
];

/// The event with a short name and any further arguments after its own, if its name needs that.
pub fn unpack(event: &Event, derive: &Derive) -> Option<Event> {
    let is_whole =
        event.words.as_ref().is_none_or(|words| words.core.as_ref() == Some(&words.label));
    if event.is_fact() && event.verb.is_none() {
        return fact_name::without_auxiliary(event);
    } else if !is_whole || event.verb.is_some() {
        return None;
    }
    let name = EventName::of_event(event, derive);
    if name.verb.is_none() || name.others.is_empty() {
        return None;
    }
    let phrases: Vec<String> = event.args.iter().map(|arg| names::phrase(arg.label())).collect();
    let is_said = |words: &str| {
        words.split(' ').all(|word| phrases.iter().any(|phrase| mentions(phrase, word)))
    };
    let has_undergoer = event.args.iter().any(|arg| class_of(arg) == Some(Class::Undergoer));
    if name
        .others
        .iter()
        .all(|word| is_said(word) || has_undergoer && WordClass::GENERAL_OBJECT.has(word))
    {
        return None;
    }
    let names_object = is_noun_phrase(&name.before)
        && !name.prepositions.iter().any(|(slot, _)| *slot == Slot::PrepOf);
    let object = names_object.then(|| (Slot::PrepOf, name.before.clone()));
    let mut unpacked = event.clone();
    let mut phrases_of_name =
        Vec::from_iter(object.into_iter().chain(name.prepositions.iter().cloned()));
    if !name.object.is_empty() && !is_said(&name.object) {
        let mut undergoers = unpacked
            .args
            .iter_mut()
            .filter(|arg| class_of(arg) == Some(Class::Undergoer))
            .peekable();
        if undergoers.peek().is_none() {
            phrases_of_name.push((Slot::PrepOf, name.object.clone()));
        }
        undergoers.for_each(|arg| arg.words.aspect = Some(name.object.clone()));
    }
    for (slot, words) in phrases_of_name.iter().filter(|(_, words)| !words.is_empty()) {
        let preposition = slot_words(*slot);
        let class = match slot {
            Slot::PrepOf => Class::Undergoer,
            Slot::PrepBy => Class::Actor,
            Slot::VmodUsing => Class::Input,
            _ => roles::class_of_slot(*slot),
        };
        let (_, role) = ROLES.iter().find(|(own, _)| *own == class)?;
        if let Some(index) =
            phrases.iter().position(|phrase| words.split(' ').all(|word| mentions(phrase, word)))
        {
            let is_place = class_of(&event.args[index]).is_some_and(Class::is_location);
            unpacked.args[index].words.preposition =
                preposition.filter(|_| class.is_location() || is_place && class == Class::Actor);
        } else if class == Class::Undergoer && nouns::is_happening(words)
            || event.args.iter().any(has_no_side)
        {
            // What follows a happening may be said of that, and not of the name's head.
            return None;
        } else if event.args.iter().any(|arg| takes_place(arg, class)) {
            // To leave a word out of a denial is to deny more.
            if event.negated {
                return None;
            }
            let is_implied = WordClass::GENERAL_OBJECT.has(words)
                || phrases.iter().any(|phrase| phrase.ends_with(words));
            unpacked.unsaid.extend((!is_implied).then(|| format!("name: {words}")));
        } else {
            let mut arg = Arg::new(*role, words.clone());
            arg.words.preposition =
                preposition.filter(|_| class != Class::Undergoer && class != Class::Actor);
            unpacked.args.push(arg);
        }
    }
    let core = if !name.object.is_empty() {
        name.verb?
    } else if names_object || name.before.is_empty() {
        name.head
    } else {
        format!("{} {}", name.before, name.head)
    };
    let label = event.words.as_ref().map_or(name.noun, |words| words.label.clone());
    unpacked.words = Some(Box::new(TypeWords { label, core: Some(core), ..TypeWords::default() }));
    Some(unpacked)
}

fn class_of(arg: &Arg) -> Option<Class> {
    roles::shipped_for(arg).map(|role| role.profile.class)
}

/// Whether nothing tells which of the name's participants an argument may be.
fn has_no_side(arg: &Arg) -> bool {
    arg.words.clause.is_none() && matches!(class_of(arg), None | Some(Class::Participant))
}

/// Whether an argument may be the participant of this class.
fn takes_place(arg: &Arg, class: Class) -> bool {
    class_of(arg).is_some_and(|own| match class {
        Class::Undergoer => matches!(own, Class::Undergoer | Class::Output | Class::Input),
        Class::Actor => own.acts(),
        _ => own == class,
    })
}

/// Whether words name a thing ("cellulose", "DNA"), and not a manner ("active", "reverse").
fn is_noun_phrase(words: &str) -> bool {
    !words.is_empty()
        && words.split(' ').all(|word| {
            let singular = nouns::singular(word).unwrap_or(word.to_owned());
            let class = nouns::listed_class(&singular).or(nouns::class_by_ending(&singular));
            class.map_or(!is_plain(word) && !word.contains('-'), |class| {
                class != nouns::NounClass::Adjective
            })
        })
}
