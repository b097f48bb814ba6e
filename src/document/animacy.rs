//! Whether a name is that of a person or of a thing, as far as its spelling and its facts tell.
//!
//! "It" and "which" are wrong for a person, and "who" for a thing, so a name of unknown kind is repeated.

use crate::english::{WordClass, is_plain, nouns, proper, verbs};
use crate::event::{Arg, Event, OBJECT, SUBJECT, ids};
use crate::lexicon::fact_name;

/// A shorter common noun may well be a surname: "Alan Bean", but "Aarhus Airport".
const SHORTEST_THING: usize = 6;
/// A person's name has no more words.
const MOST_NAMES: usize = 4;

/// What one mention shows. Of several mentions the greatest holds.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Animacy {
    #[default]
    Unknown,
    Thing,
    Person,
}

/// What the mention of an entity as an argument of an event shows.
pub fn of_mention(arg: &Arg, event: &Event) -> Animacy {
    let name = arg.label().replace('_', " ");
    let class = arg.class.as_deref().unwrap_or_default();
    if class.eq_ignore_ascii_case("person") {
        return Animacy::Person;
    } else if arg.words.label.is_some() && !class.is_empty()
        || class == ids::NAME
        || !may_be_person(&name)
    {
        return Animacy::Thing;
    } else if !event.is_fact() {
        return if class.is_empty() || name.contains(' ') {
            Animacy::Unknown
        } else {
            Animacy::Thing
        };
    }
    let predicate = fact_name::words(event).to_lowercase();
    let has = |class: WordClass| predicate.split(' ').any(|word| class.has(word));
    let is_subject = arg.role.eq_ignore_ascii_case(SUBJECT);
    let is_object = arg.role.eq_ignore_ascii_case(OBJECT);
    if is_subject && has(WordClass::PERSONAL) {
        Animacy::Person
    } else if predicate.ends_with("part of")
        || has(WordClass::PLACE) && (is_object || !name.contains(' '))
    {
        Animacy::Thing
    } else {
        Animacy::Unknown
    }
}

/// Whether a fact shows its argument to be a place, or else something that lies within another.
pub fn is_place(arg: &Arg, event: &Event) -> bool {
    let predicate =
        if event.is_fact() { fact_name::words(event).to_lowercase() } else { return false };
    predicate.ends_with("part of")
        || arg.role.eq_ignore_ascii_case(OBJECT)
            && predicate.split(' ').any(|word| WordClass::PLACE.has(word))
}

/// Whether a name is spelt as a person's may be.
fn may_be_person(name: &str) -> bool {
    let name = name.split(" (").next().unwrap_or(name);
    let words: Vec<&str> = name.split(' ').collect();
    let head = &name[nouns::head(name)];
    let noun = head.to_lowercase();
    let is_thing =
        noun.len() >= SHORTEST_THING && nouns::is_noun(&noun) && verbs::of_doer(&noun).is_none()
            || WordClass::INSTITUTION.has(head);
    let is_symbol = |word: &&str| {
        !word.contains(char::is_lowercase)
            && !word.ends_with('.')
            && word.chars().any(|c| !"IVX".contains(c))
    };
    name.starts_with(char::is_uppercase)
        && (words.len() > 1 || is_plain(name) && proper::is_proper(name))
        && words.iter().filter(|word| word.starts_with(char::is_uppercase)).count() <= MOST_NAMES
        && !name.contains(char::is_numeric)
        && name.split_once(", ").is_none_or(|(_, rest)| rest.ends_with('.'))
        && !words.iter().any(is_symbol)
        && words.last().is_some_and(|last| last.contains(char::is_uppercase))
        && !is_thing
        && !proper::takes_the(name)
}
