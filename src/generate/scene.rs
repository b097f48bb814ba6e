//! An event with the words for itself and for each participant, found once for all its plans.

use framewright_core::store::{Store, StoreError};

use super::event_words::EventWords;
use super::noun_phrase::NounPhrase;
use super::plan::Plan;
use crate::kb::{Event, Filler};
use crate::lexicon;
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
        Scene { event, words: EventWords::new(event, rows, &participants), key, participants }
    }
}
