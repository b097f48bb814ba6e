//! Writes the participants of one slot: their articles, the commas between them, and their modifier.

use framewright_core::Slot;

use super::{Writer, is_prenominal};
use crate::english::indefinite_article;
use crate::generate::Link;
use crate::generate::noun_phrase::{NounPhrase, Style};
use crate::generate::plan::Placement;
use crate::generate::scene::Participant;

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

impl Writer<'_, '_> {
    /// An entity repeated in one role is several things. Named in two roles, it is one.
    fn items(&self, args: &[usize]) -> Vec<Item> {
        let (given, mut items) = (&self.scene.event.args, Vec::<Item>::new());
        for &arg in args {
            let is_same = |item: &&mut Item| {
                given[arg].filler.entity().is_some()
                    && given[item.args[0]].filler == given[arg].filler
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

    fn plural_of(&self, item: &Item) -> Option<&str> {
        let phrase = self.scene.participants[item.args[0]].entity()?;
        phrase.plural.as_deref().filter(|_| {
            matches!(phrase.style, Style::Plural | Style::NamedPlural) || item.count > 1
        })
    }

    /// Whether these arguments, as a subject, take a plural verb.
    pub fn is_plural(&self, args: &[usize]) -> bool {
        match &self.items(args)[..] {
            [only] => self.plural_of(only).is_some(),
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
                .map_or(Slot::Modifier, |placement| placement.slot)
        };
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

    fn coordination(
        &mut self,
        args: &[usize],
        slot_of: &dyn Fn(usize) -> Slot,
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
        for (index, item) in items.iter().enumerate() {
            match (index, items.len() - index) {
                (0, _) => {}
                (_, 1) => drop(self.text.words("and")),
                _ => self.text.mark(','),
            }
            let (span, links) = match &scene.participants[item.args[0]] {
                Participant::Entity(phrase) if position == Position::BeforeNoun => {
                    (self.text.words(&phrase.singular), Vec::new())
                }
                Participant::Entity(phrase) => (self.entity(phrase, item, position), Vec::new()),
                Participant::Event(nested) => {
                    let mut writer = Writer::new(&nested.0, &nested.1, self.text);
                    let start = writer.nested();
                    ([start, writer.text.end()], writer.into_links())
                }
            };
            for &arg in &item.args {
                let given = &scene.event.args[arg];
                let (role, entity) = (given.role.clone(), given.filler.name().to_owned());
                self.links[arg] = Some(Link {
                    role,
                    entity,
                    slot: slot_of(arg).name(),
                    span,
                    links: links.clone(),
                });
            }
        }
    }

    fn entity(&mut self, phrase: &NounPhrase, item: &Item, position: Position) -> [usize; 2] {
        let plural = match (position, phrase.style) {
            (Position::AmongPlurals, Style::Indefinite) => phrase.plural.clone(),
            (Position::Part { of_plural }, Style::Indefinite | Style::Plural)
                if item.count == 1 =>
            {
                phrase.plural.clone().filter(|_| of_plural)
            }
            _ => self.plural_of(item).map(str::to_owned),
        };
        let determiner = match phrase.style {
            _ if plural.is_some() && item.count > 1 => Some(
                NUMBERS
                    .get(item.count - 2)
                    .map_or_else(|| item.count.to_string(), |&word| word.into()),
            ),
            Style::Bare => None,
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
        let words = plural.as_ref().unwrap_or(&phrase.singular);
        if phrase.is_name { self.text.name(words) } else { self.text.words(words) }
    }
}
