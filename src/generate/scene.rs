//! An event with the words for itself and for each participant, found once for all its plans.

use framewright_core::store::{Store, StoreError};
use rkyv::Archived;

use super::event_words::EventWords;
use super::plan::{Plan, Predicate};
use super::unpack::unpack;
use crate::event::roles::DiscourseWords;
use crate::event::{Arg, Event, Filler};
use crate::lexicon::entity_noun::{EntityNoun, Given};
use crate::lexicon::{self, RoleLexicon};
use crate::model::lexicon::{ArchivedRow, Concept};
use crate::model::sections::{
    ArchivedDerivedVerbs, ArchivedNouns, ArchivedWords, DerivedVerbs, Nouns, Words, find, find_in,
};

/// How an event with no verb and no actor relates to its inputs.
const ACT_ON: &str = "act on";

pub struct Scene<'e> {
    pub event: &'e Event,
    /// The key of the event's type.
    pub key: String,
    pub words: EventWords,
    /// One for each of the event's arguments.
    pub participants: Vec<Participant<'e>>,
    pub roles: RoleLexicon<'e>,
}

impl<'e> Scene<'e> {
    /// The words of a predicate. A role that needs a slot has none.
    pub fn words_of(&self, predicate: Predicate) -> Option<DiscourseWords<'e>> {
        match predicate {
            Predicate::Role(arg) => {
                self.roles.discourse(&self.event.args[arg]).map(DiscourseWords::of)
            }
            Predicate::ActsOn => Some(DiscourseWords::Verb(ACT_ON)),
        }
    }

    pub fn say_the_same(&self, one: Predicate, other: Predicate) -> bool {
        self.words_of(one) == self.words_of(other)
    }
}

pub enum Participant<'e> {
    Entity(EntityNoun),
    /// A nested event with the plan of its noun phrase.
    Event(Box<(Scene<'e>, Plan)>),
}

impl Participant<'_> {
    pub fn entity(&self) -> Option<&EntityNoun> {
        if let Participant::Entity(phrase) = self { Some(phrase) } else { None }
    }
}

/// The sections that words come from.
pub struct Wording<'m> {
    words: &'m ArchivedWords,
    nouns: &'m ArchivedNouns,
    derived: Option<&'m ArchivedDerivedVerbs>,
    pub roles: RoleLexicon<'m>,
}

impl<'m> Wording<'m> {
    pub fn new(store: &'m Store) -> Result<Wording<'m>, StoreError> {
        Ok(Wording {
            words: store.section::<Words>()?,
            nouns: store.section::<Nouns>()?,
            derived: store.optional_section::<DerivedVerbs>()?,
            roles: RoleLexicon::new(store)?,
        })
    }

    pub fn scene<'e>(
        &'e self,
        event: &'e Event,
        plan_nested: &dyn Fn(&Scene) -> Plan,
    ) -> Scene<'e> {
        let participants: Vec<Participant> = (event.args.iter())
            .map(|arg| match &arg.filler {
                Filler::Entity(name) => Participant::Entity(self.participant(name, arg)),
                Filler::Event(nested) => {
                    let scene = self.scene(nested, plan_nested);
                    let plan = plan_nested(&scene);
                    Participant::Event(Box::new((scene, plan)))
                }
            })
            .collect();
        let key = lexicon::key(&event.event);
        let rows = self.rows_of_event(event, &key);
        let entities: Vec<_> = participants.iter().map(Participant::entity).collect();
        let words = EventWords::new(event, rows, &entities, &|word| self.derive(word));
        Scene { event, words, key, participants, roles: self.roles }
    }

    /// The event with the parts of its name as participants, unless the user has words for it.
    pub fn unpack(&self, event: &Event) -> Option<Event> {
        if self.has_words_for(event) { None } else { unpack(event, &|word| self.derive(word)) }
    }

    /// Whether the user has words for an event's type.
    pub fn has_words_for(&self, event: &Event) -> bool {
        self.rows_of_event(event, &lexicon::key(&event.event)).iter().any(|row| row.is_said)
    }

    /// Whether the user or an ontology has words for an entity.
    pub fn knows(&self, arg: &Arg) -> bool {
        arg.words.label.is_some()
            || !rows_of(&self.words.entities, &lexicon::key(arg.label()), None).is_empty()
    }

    fn rows_of_event(&self, event: &Event, key: &str) -> &'m [ArchivedRow] {
        rows_of(&self.words.events, key, event.words.as_ref().map(|words| &*words.label))
    }

    fn derive(&self, word: &str) -> Option<String> {
        find_in(self.derived.map(|verbs| &verbs.0), word).map(|verb| verb.to_string())
    }

    fn participant(&self, name: &str, arg: &Arg) -> EntityNoun {
        let words = &arg.words;
        let mut phrase =
            self.entity(name, words.label.as_deref(), words.called.as_deref(), &arg.class);
        let of = words.of.iter();
        phrase.of = of
            .map(|other| self.entity(&other.name, other.label.as_deref(), None, &other.class))
            .collect();
        match &words.determiner {
            Some(determiner) => phrase.with_determiner(determiner),
            None => phrase,
        }
    }

    /// The user's words come before what the event's label has `called` it, and that before its label.
    fn entity(
        &self,
        name: &str,
        label: Option<&str>,
        called: Option<&str>,
        class: &Option<String>,
    ) -> EntityNoun {
        let rows = rows_of(&self.words.entities, &lexicon::key(name), label);
        let given = rows.iter().find(|row| row.is_said).map(|row| Given {
            noun: &row.noun,
            plural: &row.plural,
            is_mass: row.is_mass,
        });
        EntityNoun::new(called.or(label).unwrap_or(name), class.as_deref(), given, self.nouns)
    }
}

/// The user's rows for a concept, who may have named it by its label.
fn rows_of<'m>(
    concepts: &'m [Archived<(String, Concept)>],
    key: &str,
    label: Option<&str>,
) -> &'m [ArchivedRow] {
    let concept = find(concepts, key).or_else(|| find(concepts, &lexicon::key(label?)));
    concept.map_or(&[], |concept| &concept.rows)
}
