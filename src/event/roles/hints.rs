//! What the words of a role's label say of a role that no table describes.

use framewright_core::Slot;

use super::{Class, Profile, label, shipped_role};
use crate::english::leading_preposition;

/// What a role's label suggests: by its preposition ("moves-into"), or by a word that is a role's
/// name ("energy_source").
pub fn hinted(role: &str) -> Option<Profile> {
    let label = label(role);
    let words: Vec<&str> = label.split(' ').collect();
    let ends_label = |length: usize| {
        leading_preposition(&words[words.len().checked_sub(length)?..])
            .filter(|found| found.1 == length)
    };
    let preposition =
        ends_label(2).or_else(|| ends_label(1)).or_else(|| leading_preposition(&words));
    let has = |hints: &[&str]| words.iter().any(|word| hints.contains(word));
    let class = match preposition.map(|(slot, _)| slot) {
        Some(Slot::PrepBy) => Class::Actor,
        // "Input of" turns the role round, so the words before "of" are no hint.
        Some(Slot::PrepOf) => {
            return (words.len() == 1 || has(&["results"]))
                .then(|| Class::Undergoer.profile().clone());
        }
        Some(Slot::PrepIn) if has(&["results", "resulting"]) => Class::Output,
        Some(slot) => return Some(Profile::new(class_of_slot(slot), vec![(slot, 1.0)])),
        None if has(&["start", "initial", "source", "origin"]) => Class::Source,
        None if has(&["end", "final", "destination"])
            || has(&["target"]) && has(&["location", "site", "place"]) =>
        {
            Class::Goal
        }
        None => {
            return words
                .iter()
                .rev()
                .find_map(|word| {
                    shipped_role(word).or_else(|| shipped_role(word.strip_suffix('s')?))
                })
                .map(|role| role.profile.clone());
        }
    };
    Some(class.profile().clone())
}

/// The class of a label that is made of the event's verb: "carrier" acts, and "carried" undergoes.
pub fn derived_from_verb(label: &str, verb: &str) -> Option<Class> {
    match label.strip_prefix(verb.trim_end_matches(['e', 'y']))?.as_bytes() {
        [b'e' | b'o', b'r'] | [_, b'e', b'r'] => Some(Class::Actor),
        [b'e', b'd' | b'e'] | [_, b'e', b'd'] => Some(Class::Undergoer),
        _ => None,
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
    fn a_label_gives_hints() {
        let class = |role| hinted(role).map(|profile| profile.class);
        assert_eq!(class("catalysed-by"), Some(Class::Actor));
        assert_eq!(class("start_location"), Some(Class::Source));
        assert_eq!(class("hasSubstrates"), Some(Class::Input));
        assert_eq!(
            hinted("pumped out of").unwrap(),
            Profile::new(Class::Source, vec![(Slot::PrepOutOf, 1.0)])
        );
        assert_eq!((class("r1"), class("input_of")), (None, None));
    }
}
