//! The participants of one slot as a list, each with its determiner and its number.

use std::borrow::Cow;

use framewright_core::Slot;

use super::phrasing::{Phrasing, Placed};
use super::states::with_states;
use crate::english::phrases::pronoun;
use crate::event::State;
use crate::generate::plan::{Placement, StandIn, is_prenominal};
use crate::generate::scene::Participant;
use crate::lexicon::entity_noun::{EntityNoun, Style};
use crate::syntax::{
    Attachment, Clause, Coordination, Determiner, Modifier, Noun, NounPhrase, Number, Phrase,
    PronounPhrase, Tag,
};

/// The slot of an argument that stands outside the frame.
const CLAUSE: &str = "clause";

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

/// Whether a noun that stands for `count` things is said in the plural, wherever it is.
fn is_plural(noun: &EntityNoun, count: usize) -> bool {
    noun.plural.is_some() && (matches!(noun.style, Style::Plural | Style::NamedPlural) || count > 1)
}

impl<'t> Phrasing<'t> {
    /// The participants of these placements as one list, if they have any.
    pub fn list(&mut self, placements: &[&Placement]) -> Option<Phrase<'t>> {
        let args: Vec<usize> = placements.iter().flat_map(|own| &own.args).copied().collect();
        let wholes: Vec<usize> = placements.iter().flat_map(|own| &own.modifier).copied().collect();
        let slot_of = |arg| {
            let placement = placements.iter().find(|placement| placement.args.contains(&arg));
            placement.map_or(Slot::Modifier.name(), |placement| placement.slot_name())
        };
        let position = if self.is_nominal() && placements.iter().all(|own| is_prenominal(own.slot))
        {
            Position::BeforeNoun
        } else if wholes.is_empty() {
            Position::Free
        } else {
            Position::Part { of_plural: self.are_several(&wholes) }
        };
        let mut list = self.coordination(&args, &slot_of, position);
        list.items.extend(placements.iter().filter_map(|own| own.stand_in).map(Phrasing::stand_in));
        if !wholes.is_empty() {
            let wholes = self.coordination(&wholes, &slot_of, Position::Free);
            list.dependents.push(Modifier::after("of", wholes).into());
        }
        (!list.items.is_empty()).then(|| list.into())
    }

    /// The arguments of a relation.
    pub fn related(&mut self, args: &[usize]) -> Coordination<'t> {
        self.coordination(args, &|_| CLAUSE, Position::Free)
    }

    pub fn stand_in(stand_in: StandIn) -> Phrase<'t> {
        let word = if stand_in == StandIn::Person { "someone" } else { "something" };
        pronoun(word).expect("the table of pronouns has both").into()
    }

    /// An entity repeated in one role is several things. Named in two roles, it is one.
    fn items(&self, args: &[usize]) -> Vec<Item> {
        let (scene, mut items) = (self.scene, Vec::<Item>::new());
        let given = &scene.event.args;
        for &arg in args {
            let is_same = |item: &&mut Item| {
                given[arg].filler.entity().is_some()
                    && given[item.args[0]].filler == given[arg].filler
                    && given[item.args[0]].state == given[arg].state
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

    fn are_several(&self, args: &[usize]) -> bool {
        match &self.items(args)[..] {
            [only] => (self.scene.participants[only.args[0]].entity())
                .is_some_and(|noun| is_plural(noun, only.count)),
            _ => true,
        }
    }

    fn coordination(
        &mut self,
        args: &[usize],
        slot_of: &dyn Fn(usize) -> &'static str,
        position: Position,
    ) -> Coordination<'t> {
        let scene = self.scene;
        let stands_for_kind = |&arg: &usize| {
            scene.participants[arg].entity().is_some_and(|noun| noun.style == Style::Plural)
        };
        let position = if position == Position::Free && args.iter().any(stands_for_kind) {
            Position::AmongPlurals
        } else {
            position
        };
        let mut list = Coordination::default();
        for Item { args, count } in self.items(args) {
            let first = &scene.event.args[args[0]];
            let (tag, mut name, mut inside) = ((self.mentions.tag_of)(first), None, Vec::new());
            let phrase = match &scene.participants[args[0]] {
                Participant::Entity(noun) => {
                    let kind = noun.kind.as_deref().filter(|_| self.mentions.has_kinds);
                    entity(noun, kind, count, position, Some(tag), &first.state)
                }
                Participant::Event(nested) => {
                    let mut nested = self.nested(args[0], nested);
                    let phrase = nested.as_participant(tag);
                    // An event with no type goes by its verb.
                    name = nested.verb.filter(|_| nested.scene.event.event.is_empty());
                    let unspoken = nested.scene.unspoken();
                    self.unspoken.extend(
                        nested
                            .unspoken
                            .into_iter()
                            .chain((!unspoken.is_empty()).then(|| unspoken.join(" "))),
                    );
                    inside = nested.placed;
                    phrase
                }
            };
            list.items.push(match &first.words.aspect {
                Some(aspect) => NounPhrase::new(Determiner::Definite, aspect)
                    .with(Modifier::after("of", phrase))
                    .into(),
                None => phrase,
            });
            // Only entities share an item.
            for arg in args {
                let given = &scene.event.args[arg];
                let (entity, inside) =
                    (name.unwrap_or(given.filler.name()), std::mem::take(&mut inside));
                self.placed[arg] =
                    Some(Placed { role: &given.role, entity, slot: slot_of(arg), tag, inside });
            }
        }
        list
    }

    fn as_participant(&mut self, tag: Tag) -> Phrase<'t> {
        let tag = Some(tag);
        match self.plan.embedding {
            Some(_) => Clause { tag, ..self.clause().0 }.into(),
            None => NounPhrase { tag, ..self.nested_noun() }.into(),
        }
    }
}

/// Whether a phrase is a name with nothing before or after it.
pub fn is_bare_name(phrase: &Phrase) -> bool {
    matches!(phrase, Phrase::Noun(own) if own.determiner == Determiner::None
        && own.number == Number::Singular
        && own.adjectives.is_empty()
        && own.dependents.is_empty())
}

/// "The kinase ATM", but "the TORC1 complex, a kinase,"
pub fn with_kind<'t>(phrase: Phrase<'t>, kind: Cow<'t, str>) -> Phrase<'t> {
    if is_bare_name(&phrase) {
        return NounPhrase::new(Determiner::Definite, kind)
            .with(Modifier::Apposition(phrase))
            .into();
    }
    let kind = Modifier::Apposition(NounPhrase::new(Determiner::Indefinite, kind).into());
    let dependents = vec![kind.attached(Attachment::Supplementary)];
    Coordination { dependents, ..Coordination::of([phrase]) }.into()
}

fn entity<'t>(
    noun: &'t EntityNoun,
    kind: Option<&'t str>,
    count: usize,
    position: Position,
    tag: Option<Tag>,
    states: &[State],
) -> Phrase<'t> {
    let is_plural = match (position, noun.style) {
        (_, Style::Pronoun(pronoun)) => return Phrase::Pronoun(PronounPhrase { pronoun, tag }),
        (Position::BeforeNoun, _) => false,
        (Position::AmongPlurals, Style::Indefinite) => noun.plural.is_some(),
        (Position::Part { of_plural }, Style::Indefinite | Style::Plural) if count == 1 => {
            noun.plural.is_some() && of_plural
        }
        _ => is_plural(noun, count),
    };
    let determiner = match (&noun.determiner, noun.style, position) {
        (Some(own), ..) => Determiner::Word(own.into()),
        (.., Position::BeforeNoun) => Determiner::None,
        _ if is_plural && count > 1 => Determiner::Count(count),
        (_, Style::Bare, _) => Determiner::None,
        (_, Style::Definite, _) | (.., Position::Part { .. }) => Determiner::Definite,
        (_, Style::Indefinite, _) => Determiner::Indefinite,
        _ => Determiner::None,
    };
    let mut phrase = NounPhrase {
        determiner,
        noun: Noun {
            singular: Cow::from(&noun.singular),
            plural: noun.plural.as_ref().map(Cow::from),
            is_name: noun.is_name,
        },
        number: if is_plural { Number::Plural } else { Number::Singular },
        tag,
        ..NounPhrase::default()
    };
    if !noun.of.is_empty() && position != Position::BeforeNoun {
        let others = noun.of.iter().map(|other| entity(other, None, 1, Position::Free, None, &[]));
        phrase = phrase.with(Modifier::after("of", Coordination::of(others)));
    }
    let mut phrase = with_states(phrase, states);
    if let Some(kind) = kind {
        phrase = with_kind(phrase, kind.into());
    }
    match noun.unit.filter(|_| count > 1 && !is_plural && position != Position::BeforeNoun) {
        Some(unit) => {
            let units = NounPhrase {
                number: Number::Plural,
                ..NounPhrase::new(Determiner::Count(count), unit)
            };
            units.with(Modifier::after("of", phrase)).into()
        }
        None => phrase,
    }
}
