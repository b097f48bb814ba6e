//! What the words of a role's label say of a role that no table describes.
//!
//! A label gets a thematic class only where that says all that the label does. Any other is said in
//! its own words, so that no direction or sign is guessed.

use framewright_core::Slot;

use super::{Class, Profile, label, shipped_role};
use crate::english::predicate::Predicate;
use crate::english::verbs::{self, VerbForm};
use crate::english::{WordClass, leading_preposition};

/// The words of a label before the preposition that ends it, and the slot of that.
fn split_preposition<'w>(words: &'w [&'w str]) -> Option<(&'w [&'w str], Slot)> {
    [2, 1].into_iter().find_map(|length| {
        let (before, last) = words.split_at_checked(words.len().checked_sub(length)?)?;
        Some((before, leading_preposition(last).filter(|found| found.1 == length)?.0))
    })
}

fn of_slot(slot: Slot) -> Profile {
    match slot {
        Slot::PrepBy => Class::Actor.profile().clone(),
        Slot::PrepOf => Class::Undergoer.profile().clone(),
        _ => Profile::new(class_of_slot(slot), vec![(slot, 1.0)]),
    }
}

fn is_listed_verb(word: &str) -> bool {
    verbs::of_form(word, VerbForm::Singular).is_some_and(|verb| verbs::traits(&verb).is_some())
}

/// The shipped role that a label only qualifies: "product" in "has specified products".
pub fn named_role(role: &str) -> Option<&'static str> {
    let label = label(role);
    let mut words =
        label.split(' ').skip_while(|word| *word == "has" || WordClass::ROLE_QUALIFIER.has(word));
    let found = match (words.next()?, words.next(), words.next()) {
        // "Causes" and "targets" are verbs.
        (verb, None, _) if verb == label && is_listed_verb(verb) => None,
        (noun, None, _) => shipped_role(noun).or_else(|| shipped_role(noun.strip_suffix('s')?)),
        (end, Some(place), None) if WordClass::LOCATION.has(place) => match end {
            "start" | "initial" | "source" | "origin" => shipped_role("Source"),
            "end" | "final" | "destination" | "target" => shipped_role("Goal"),
            _ => None,
        },
        _ => None,
    };
    found.filter(|role| role.clause.is_none()).map(|role| role.label)
}

/// The profile that a label gives its role in any event: by naming a shipped role, or by a preposition
/// that can only tell a way ("pumped out of") or stands alone ("occurs at").
pub fn hinted(role: &str) -> Option<Profile> {
    use Slot::*;
    if let Some(named) = named_role(role).and_then(shipped_role) {
        return Some(named.profile.clone());
    }
    let label = label(role);
    let words: Vec<&str> = label.split(' ').collect();
    match split_preposition(&words)? {
        ([] | ["occurs" | "happens" | "located"] | ["takes", "place"], slot) => Some(of_slot(slot)),
        (
            [verb],
            slot @ (PrepInto | PrepOnto | PrepOutOf | PrepAcross | PrepAlong | PrepThrough),
        ) => {
            let base = verbs::of_past(verb).or_else(|| verbs::of_form(verb, VerbForm::Singular))?;
            verbs::traits(&base)
                .is_none_or(|traits| traits.control.is_none())
                .then(|| of_slot(slot))
        }
        _ => None,
    }
}

/// The profile of a role whose label is made of the event's own verb: "carrier" and "carried by" act,
/// "carried" undergoes, and "carried to" is a goal. A "regulator" acts in any kind of regulation.
pub fn derived_from_verb(role: &str, verb: &str) -> Option<Profile> {
    let label = label(role);
    let words: Vec<&str> =
        label.split(' ').skip_while(|word| matches!(*word, "is" | "has")).collect();
    let own = verbs::split_at_verb(verb).1;
    let is_form = |word: &str| {
        [VerbForm::Participle, VerbForm::Singular]
            .iter()
            .any(|&form| verbs::inflect(own, form) == word)
    };
    let control = |verb: &str| verbs::traits(verb).and_then(|traits| traits.control);
    let is_doer = |noun: &str| {
        let stem = noun.strip_suffix("er").or_else(|| noun.strip_suffix("or"));
        stem.is_some_and(|stem| is_form(&format!("{stem}ed")))
            || control(own).is_some()
                && verbs::of_doer(noun).is_some_and(|verb| control(&verb) == Some(0))
    };
    match (&words[..], split_preposition(&words)) {
        ([word], _) if is_form(word) => Some(Class::Undergoer.profile().clone()),
        ([noun], _) if is_doer(noun) => Some(Class::Actor.profile().clone()),
        (_, Some(([word], slot))) if is_form(word) => Some(of_slot(slot)),
        (["results", "in", noun, "of"], _)
            if verbs::of_noun(noun).is_some_and(|verb| verb == own) =>
        {
            Some(Class::Undergoer.profile().clone())
        }
        _ => None,
    }
}

/// The verb phrase that a label is, whose subject is the event: "be inhibited by" for `inhibited-by`,
/// and for "inhibitor" too. A label that is any other noun has none.
pub fn clause_of(role: &str) -> Option<String> {
    let label = label(role);
    match Predicate::read(&label) {
        // A bare stem is more likely a noun: "signal", "template".
        Predicate::Verb { words, .. }
            if label.contains(' ') || verbs::of_form(&label, VerbForm::Singular).is_some() =>
        {
            Some(words)
        }
        Predicate::Verb { .. } => None,
        Predicate::Noun(noun) | Predicate::Has(noun) => {
            let (adverb, doer) = match noun.split_once(' ') {
                Some((sign, doer)) if WordClass::POLARITY.has(sign) => (format!("{sign}ly "), doer),
                _ => (String::new(), &*noun),
            };
            let verb = verbs::of_doer(doer)?;
            verbs::traits(&verb)?.control?;
            Some(format!("be {adverb}{} by", verbs::inflect(&verb, VerbForm::Participle)))
        }
    }
}

/// The class that a slot most surely stands for.
pub fn class_of_slot(slot: Slot) -> Class {
    match slot {
        Slot::Dobj => Class::Undergoer,
        Slot::PrepWith => Class::Instrument,
        Slot::PrepIn => Class::Place,
        _ => {
            let likelier = |a: &&Class, b: &&Class| {
                a.profile().probability(slot).total_cmp(&b.profile().probability(slot))
            };
            let best = Class::ALL
                .iter()
                .rev()
                .max_by(likelier)
                .filter(|class| class.profile().probability(slot) > 0.0);
            best.copied().unwrap_or(Class::Other)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_has_a_class_only_if_that_says_all_of_it() {
        let class = |role| hinted(role).map(|profile| profile.class);
        assert_eq!(class("start_location"), Some(Class::Source));
        assert_eq!(class("hasSubstrates"), Some(Class::Input));
        assert_eq!(class("has specified product"), Some(Class::Output));
        assert_eq!(
            hinted("pumped out of").unwrap(),
            Profile::new(Class::Source, vec![(Slot::PrepOutOf, 1.0)])
        );
        for role in
            ["r1", "input_of", "inhibited-by", "start time", "absent in", "due to", "causes"]
        {
            assert_eq!(class(role), None, "{role}");
        }
    }

    #[test]
    fn a_label_is_otherwise_read_as_english() {
        for (role, clause) in [
            ("prevented_by", Some("be prevented by")),
            ("causes", Some("cause")),
            ("negative regulator", Some("be negatively regulated by")),
            ("cofactor", None),
        ] {
            assert_eq!(clause_of(role).as_deref(), clause);
        }
        let class = |role, verb| derived_from_verb(role, verb).map(|profile| profile.class);
        assert_eq!(class("inhibited-by", "inhibit"), Some(Class::Actor));
        assert_eq!(class("regulator", "negatively regulate"), Some(Class::Actor));
        assert_eq!(
            (class("inhibited-by", "secrete"), class("inhibitor", "activate")),
            (None, None)
        );
    }
}
