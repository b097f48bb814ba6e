//! An event with the words for itself and for each participant, found once for all its plans.

use std::cell::LazyCell;

use framewright_core::Slot;
use framewright_core::fold::fold;
use framewright_core::store::{Store, StoreError};

use super::noun_phrase::NounPhrase;
use super::plan::Plan;
use crate::english::verbs::{self, Form, Traits};
use crate::english::{leading_preposition, nouns};
use crate::kb::{Event, Filler};
use crate::lexicon::names::{self, EventName};
use crate::lexicon::{self, ArchivedRow};
use crate::model::sections::{ArchivedNouns, ArchivedWords, Nouns, Words, find};

pub struct Scene<'e> {
    pub event: &'e Event,
    /// The key of the event's type.
    pub key: String,
    pub words: EventWords,
    /// One for each of the event's arguments.
    pub participants: Vec<Participant<'e>>,
}

pub enum Participant<'e> {
    Entity(NounPhrase),
    /// A nested event with the plan of its noun phrase.
    Event(Box<(Scene<'e>, Plan)>),
}

impl Participant<'_> {
    pub fn entity(&self) -> Option<&NounPhrase> {
        if let Participant::Entity(phrase) = self { Some(phrase) } else { None }
    }
}

pub struct EventWords {
    /// `None` if the event has no verb, or none that says all that its name does.
    pub verb: Option<String>,
    pub noun: String,
    /// What the table of verbs says of the verb, if it lists it.
    pub traits: Option<Traits>,
    /// Whether the event joins or parts two things, whatever verb it is given.
    pub is_reciprocal: bool,
    /// Slots that the event's name asks for: each for the argument that it names after that
    /// preposition, or for any place.
    pub named_slots: Vec<(Slot, Option<usize>)>,
    /// All its words that the corpus was searched for.
    pub counted: Vec<String>,
}

/// The sections that words come from.
pub struct Wording<'m> {
    words: &'m ArchivedWords,
    nouns: &'m ArchivedNouns,
}

impl<'m> Wording<'m> {
    pub fn new(store: &'m Store) -> Result<Wording<'m>, StoreError> {
        Ok(Wording { words: store.section::<Words>()?, nouns: store.section::<Nouns>()? })
    }

    pub fn scene<'e>(&self, event: &'e Event, plan_nested: &dyn Fn(&Scene) -> Plan) -> Scene<'e> {
        let participants: Vec<Participant> = (event.args.iter())
            .map(|arg| match &arg.filler {
                Filler::Entity(name) => {
                    let rows = find(&self.words.entities, &lexicon::key(name))
                        .map_or(&[][..], |concept| &concept.rows);
                    let row = rows.iter().find(|row| row.is_said);
                    Participant::Entity(NounPhrase::new(
                        name,
                        arg.class.as_deref(),
                        row,
                        self.nouns,
                    ))
                }
                Filler::Event(nested) => {
                    let scene = self.scene(nested, plan_nested);
                    let plan = plan_nested(&scene);
                    Participant::Event(Box::new((scene, plan)))
                }
            })
            .collect();
        let key = lexicon::key(&event.event);
        let rows = find(&self.words.events, &key).map_or(&[][..], |concept| &concept.rows);
        Scene { event, words: event_words(event, rows, &participants), key, participants }
    }
}

fn event_words(event: &Event, rows: &[ArchivedRow], participants: &[Participant]) -> EventWords {
    let name = EventName::of(&event.event);
    let first = |is_said: bool, word: fn(&ArchivedRow) -> &str| {
        rows.iter()
            .filter(move |row| row.is_said == is_said)
            .map(word)
            .filter(|word| !word.is_empty())
    };
    let is_unsayable = |word: &String| {
        first(false, |row| &row.verb)
            .chain(first(false, |row| &row.noun))
            .any(|other| other == word)
    };
    // Each participant's words between spaces, so that whole words can be looked for.
    let spoken = LazyCell::new(|| {
        let phrases = participants.iter().map(Participant::entity);
        Vec::from_iter(
            phrases.map(|phrase| phrase.map(|phrase| format!(" {} ", fold(&phrase.singular)))),
        )
    });
    let (mut verb, mut noun) =
        match (first(true, |row| &row.verb).next(), first(true, |row| &row.noun).next()) {
            (None, None) => {
                let is_spoken = |word: &String| {
                    let word = format!(
                        " {} ",
                        fold(&nouns::singular(word).unwrap_or_else(|| word.clone()))
                    );
                    spoken.iter().flatten().any(|words| words.contains(&word))
                };
                // "Digests" stands for `Cellulose-Digestion` only if cellulose is said anyway.
                let says_all = name.others.iter().all(is_spoken);
                (
                    name.verb.filter(|verb| says_all && !is_unsayable(verb)),
                    Some(if says_all { name.head } else { name.noun }),
                )
            }
            (verb, noun) => (verb.map(str::to_owned), noun.map(str::to_owned)),
        };
    let has_partner = |verb: &Option<String>| {
        verb.as_deref().and_then(verbs::traits).is_some_and(|traits| traits.partner.is_some())
    };
    let was_reciprocal = has_partner(&verb);
    if let Some(given) =
        event.verb.as_deref().map(names::tidy).filter(|given| verb.as_ref() != Some(given))
    {
        (verb, noun) = (Some(given), None);
    }
    let noun = noun.filter(|noun| {
        verb.is_none()
            || !is_unsayable(noun)
            || first(true, |row| &row.noun).any(|said| said == noun)
    });
    let noun = noun.unwrap_or_else(|| {
        let verb = verb.as_deref().unwrap_or_default();
        Some(verbs::noun(verb))
            .filter(|noun| !is_unsayable(noun))
            .unwrap_or_else(|| verbs::inflect(verb, Form::Gerund))
    });

    let mut named_slots = Vec::new();
    for (slot, object) in name.prepositions {
        let wanted = format!(" {} ", fold(&object));
        let arg = spoken
            .iter()
            .position(|words| words.as_ref().is_some_and(|words| words.ends_with(&wanted)));
        let slot = if slot == Slot::PrepOf { Slot::Dobj } else { slot };
        named_slots.extend((object.is_empty() || arg.is_some()).then_some((slot, arg)));
    }
    let last_word = verb.as_deref().and_then(|verb| verb.rsplit_once(' '));
    named_slots.extend(
        last_word.and_then(|(_, word)| leading_preposition(&[word])).map(|(slot, _)| (slot, None)),
    );

    let counted = rows
        .iter()
        .flat_map(|row| [&row.verb, &row.noun])
        .filter(|word| !word.is_empty())
        .map(ToString::to_string);
    EventWords {
        traits: verb.as_deref().and_then(verbs::traits),
        is_reciprocal: was_reciprocal || has_partner(&verb),
        verb,
        noun,
        named_slots,
        counted: counted.collect(),
    }
}
