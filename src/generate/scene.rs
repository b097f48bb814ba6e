//! An event with the words for itself and for each participant, found once for all its plans.

use framewright_core::Slot;

use super::event_words::{EventWords, WordSource};
use super::plan::{Plan, Predicate};
use crate::english::WordClass;
use crate::english::forms::missing_words;
use crate::event::roles::{self, DiscourseWords, Profile};
use crate::event::{Event, Tense};
use crate::lexicon::RoleLexicon;
use crate::lexicon::entity_noun::EntityNoun;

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
    pub tense: Tense,
    /// By argument, the verb phrase that its role is, where [`Predicate::ActsOn`] may need it.
    pub role_phrases: Vec<Option<String>>,
}

impl<'e> Scene<'e> {
    /// The words of a predicate. A role that needs a slot has none.
    pub fn words_of(&self, predicate: Predicate) -> Option<DiscourseWords<'_>> {
        match predicate {
            Predicate::Role(arg) => {
                self.roles.discourse(&self.event.args[arg]).map(DiscourseWords::of)
            }
            Predicate::ActsOn(arg) => {
                let own = self.role_phrases.get(arg).and_then(Option::as_deref);
                Some(DiscourseWords::Verb(own.unwrap_or(ACT_ON)))
            }
        }
    }

    /// Whether the sentence must use the event's verb, which the caller or the corpus chose.
    pub fn has_fixed_verb(&self) -> bool {
        self.event.verb.is_some() || self.words.learnt.is_some()
    }

    /// The slot that the corpus has settled for an argument.
    pub fn learnt_slot(&self, arg: usize) -> Option<Slot> {
        self.words.learnt.as_ref()?.slots[arg]
    }

    /// The profile of an argument whose role no table has, and whose label is made of the event's verb.
    pub fn own_profile(&self, index: usize) -> Option<Profile> {
        let arg = &self.event.args[index];
        let is_listed = roles::shipped_for(arg).is_some() || self.roles.is_users(arg);
        roles::derived_from_verb(
            arg.role_label(),
            self.words.verb.as_deref().filter(|_| !is_listed)?,
        )
    }

    /// The content words of the event's label that neither its own words nor its participants say.
    pub fn unspoken(&self) -> Vec<String> {
        let EventWords { verb, noun, source, .. } = &self.words;
        let Some(words) =
            self.event.words.as_ref().filter(|words| verb.is_some() || *noun != words.label)
        else {
            return Vec::new();
        };
        let is_whole = self.words.learnt.as_ref().is_some_and(|learnt| learnt.is_whole);
        if *source == WordSource::User || self.event.is_fact() || is_whole {
            return Vec::new();
        }
        let mut said =
            self.event.unsaid.iter().filter(|own| own.starts_with("name: ")).cloned().collect();
        self.collect_words(&mut said);
        missing_words(&words.label, &said.join(" "))
    }

    fn collect_words(&self, said: &mut Vec<String>) {
        fn of_noun(noun: &EntityNoun, said: &mut Vec<String>) {
            said.extend([noun.singular.clone()].into_iter().chain(noun.kind.clone()));
            noun.of.iter().for_each(|other| of_noun(other, said));
        }
        let support = self.event.words.as_ref().and_then(|words| words.support.clone());
        // A learnt verb says that there is an activity, and the noun of that is then left unsaid.
        let noun = match self.words.source {
            WordSource::Corpus => Vec::from_iter(WordClass::FACULTY.words()).join(" "),
            _ => self.words.noun.clone(),
        };
        said.extend([noun].into_iter().chain(self.words.verb.clone()).chain(support));
        for (arg, participant) in self.event.args.iter().zip(&self.participants) {
            said.extend(
                arg.words
                    .aspect
                    .clone()
                    .into_iter()
                    .chain(self.roles.discourse(arg).map(String::from)),
            );
            match participant {
                Participant::Entity(noun) => {
                    // The user's word for a participant stands for the label's.
                    said.extend(arg.words.called.clone().or_else(|| arg.words.label.clone()));
                    of_noun(noun, said);
                }
                Participant::Event(nested) => nested.0.collect_words(said),
            }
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
