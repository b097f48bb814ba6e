//! Writes the participants of one slot: their articles, the commas between them, and their modifier.

use framewright_core::Slot;

use super::{Writer, is_prenominal};
use crate::english::indefinite_article;
use crate::english::phrases::pronoun;
use crate::generate::Link;
use crate::generate::noun_phrase::{NounPhrase, Style};
use crate::generate::plan::{Placement, StandIn};
use crate::generate::scene::Participant;

/// The slot of a link, which is no part of the frame.
const CLAUSE: &str = "clause";
const NUMBERS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// One item of a list: the arguments that have the same words, and how many things they are.
struct Item {
    args: Vec<usize>,
    count: usize,
}

/// Where a list stands.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    Free,
    /// In a list that has a plural, which the others follow: "proteins and lipids".
    AmongPlurals,
    /// "Starch digestion"
    BeforeNoun,
    /// Before "of" and its whole, whose number it takes: "the lysosomes of cells".
    Part {
        of_plural: bool,
    },
}

/// The plural of a phrase that stands for `count` things, if it is said so.
fn plural_of(phrase: &NounPhrase, count: usize) -> Option<&str> {
    let is_plural =
        matches!(phrase.style, Style::Plural | Style::NamedPlural | Style::Pronoun) || count > 1;
    phrase.plural.as_deref().filter(|_| is_plural)
}

impl Writer<'_, '_> {
    /// An entity repeated in one role is several things. Named in two roles, it is one.
    fn items(&self, args: &[usize]) -> Vec<Item> {
        let (scene, mut items) = (self.scene, Vec::<Item>::new());
        let given = &scene.event.args;
        for &arg in args {
            let is_same = |item: &&mut Item| {
                given[arg].filler.entity().is_some()
                    && given[item.args[0]].filler == given[arg].filler
                    && scene.participants[item.args[0]].entity() == scene.participants[arg].entity()
            };
            match items.iter_mut().find(is_same) {
                Some(item) => {
                    item.count += usize::from(given[item.args[0]].role == given[arg].role);
                    item.args.push(arg);
                }
                None => items.push(Item { args: vec![arg], count: 1 }),
            }
        }
        items
    }

    /// Whether these arguments, as a subject, take a plural verb.
    pub fn is_plural(&self, args: &[usize]) -> bool {
        match &self.items(args)[..] {
            [only] => (self.scene.participants[only.args[0]].entity())
                .is_some_and(|phrase| plural_of(phrase, only.count).is_some()),
            _ => true,
        }
    }

    /// Writes the placements as one list.
    pub fn list(&mut self, placements: &[&Placement]) {
        let args: Vec<usize> =
            placements.iter().flat_map(|placement| &placement.args).copied().collect();
        let modifier: Vec<usize> =
            placements.iter().flat_map(|placement| &placement.modifier).copied().collect();
        let slot_of = |arg| {
            placements
                .iter()
                .find(|placement| placement.args.contains(&arg))
                .map_or(Slot::Modifier.name(), |placement| placement.slot_name())
        };
        for stand_in in placements.iter().filter_map(|placement| placement.stand_in) {
            self.text.words(if stand_in == StandIn::Person { "someone" } else { "something" });
        }
        let is_before_noun =
            self.is_nominal && placements.iter().all(|placement| is_prenominal(placement.slot));
        let position = match modifier.is_empty() {
            _ if is_before_noun => Position::BeforeNoun,
            true => Position::Free,
            false => Position::Part { of_plural: self.is_plural(&modifier) },
        };
        self.coordination(&args, &slot_of, position);
        if !modifier.is_empty() {
            self.text.words("of");
            self.coordination(&modifier, &slot_of, Position::Free);
        }
    }

    /// Writes the arguments of a link.
    pub fn linked(&mut self, args: &[usize]) {
        self.coordination(args, &|_| CLAUSE, Position::Free);
    }

    /// Writes what comes before an item of a list.
    pub fn separator(&mut self, index: usize, items: usize) {
        match (index, items - index) {
            (0, _) => {}
            (_, 1) => drop(self.text.words("and")),
            _ => self.text.mark(','),
        }
    }

    fn coordination(
        &mut self,
        args: &[usize],
        slot_of: &dyn Fn(usize) -> &'static str,
        position: Position,
    ) {
        let (items, scene) = (self.items(args), self.scene);
        let is_plural = |&arg: &usize| {
            scene.participants[arg].entity().is_some_and(|phrase| phrase.style == Style::Plural)
        };
        let position = if position == Position::Free && args.iter().any(is_plural) {
            Position::AmongPlurals
        } else {
            position
        };
        let is_finite = self.is_finite();
        let is_subject = |arg| is_finite && slot_of(arg).starts_with(Slot::Nsubj.name());
        for (index, item) in items.iter().enumerate() {
            self.separator(index, items.len());
            let (span, links) = match &scene.participants[item.args[0]] {
                Participant::Entity(phrase) if position == Position::BeforeNoun => {
                    (self.noun_of(phrase, &phrase.singular), Vec::new())
                }
                Participant::Entity(phrase)
                    if phrase.style == Style::Pronoun && is_subject(item.args[0]) =>
                {
                    let form =
                        pronoun(&phrase.singular).map_or(&phrase.singular[..], |own| own.subject);
                    (self.text.words(form), Vec::new())
                }
                Participant::Entity(phrase) => {
                    (self.entity(phrase, item.count, position), Vec::new())
                }
                Participant::Event(nested) => {
                    let mut writer = Writer::new(&nested.0, &nested.1, self.text);
                    let start = writer.nested();
                    ([start, writer.text.end()], writer.into_links())
                }
            };
            for &arg in &item.args {
                let given = &scene.event.args[arg];
                let name = match &scene.participants[arg] {
                    Participant::Event(nested) if nested.0.event.event.is_empty() => {
                        nested.0.words.verb.as_deref()
                    }
                    _ => None,
                };
                let (role, entity) =
                    (given.role.clone(), name.unwrap_or(given.filler.name()).to_owned());
                self.links[arg] =
                    Some(Link { role, entity, slot: slot_of(arg), span, links: links.clone() });
            }
        }
    }

    fn entity(&mut self, phrase: &NounPhrase, count: usize, position: Position) -> [usize; 2] {
        let plural = match (position, phrase.style) {
            (Position::AmongPlurals, Style::Indefinite) => phrase.plural.clone(),
            (Position::Part { of_plural }, Style::Indefinite | Style::Plural) if count == 1 => {
                phrase.plural.clone().filter(|_| of_plural)
            }
            _ => plural_of(phrase, count).map(str::to_owned),
        };
        let determiner = match phrase.style {
            _ if plural.is_some() && count > 1 => {
                Some(NUMBERS.get(count - 2).map_or_else(|| count.to_string(), |&word| word.into()))
            }
            Style::Bare | Style::Pronoun => None,
            Style::Definite => Some("the".into()),
            _ if matches!(position, Position::Part { .. }) => Some("the".into()),
            Style::Indefinite if plural.is_none() => {
                Some(indefinite_article(&phrase.singular).into())
            }
            _ => None,
        };
        if let Some(determiner) = determiner {
            self.text.words(&determiner);
        }
        let [start, _] = self.noun_of(phrase, plural.as_ref().unwrap_or(&phrase.singular));
        if !phrase.of.is_empty() {
            self.text.words("of");
        }
        for (index, other) in phrase.of.iter().enumerate() {
            self.separator(index, phrase.of.len());
            self.entity(other, 1, Position::Free);
        }
        [start, self.text.end()]
    }

    fn noun_of(&mut self, phrase: &NounPhrase, words: &str) -> [usize; 2] {
        if phrase.is_name { self.text.name(words) } else { self.text.words(words) }
    }
}
