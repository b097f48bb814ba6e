//! What happens in an interaction, in a form that can be told as a clause or under a noun.

use super::participant::{Participant, named};
use crate::event::{Arg, Event, OBJECT, SUBJECT};

/// The role of what is made.
pub const INTO: &str = "into";

/// What is set aside while an interaction is read.
#[derive(Default)]
pub struct Notes {
    pub unsaid: Vec<String>,
    pub review: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Conversion,
    Assembly,
    Dissociation,
    Transport,
    Degradation,
    Consumption,
    Production,
    Expression,
    Interaction,
    GeneticInteraction,
}

impl Kind {
    /// Its noun and its verb phrase. An adverb goes in at `_`.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Kind::Conversion => ("conversion", "is _ converted"),
            Kind::Assembly => ("assembly", "_ assembles"),
            Kind::Dissociation => ("dissociation", "_ dissociates"),
            Kind::Transport => ("transport", "_ translocates"),
            Kind::Degradation => ("degradation", "is _ degraded"),
            Kind::Consumption => ("consumption", "is _ consumed"),
            Kind::Production => ("production", "is _ produced"),
            Kind::Expression => ("expression", "is _ expressed"),
            Kind::Interaction => ("interaction", "interacts"),
            Kind::GeneticInteraction => ("genetic interaction", "interacts genetically"),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Manner {
    Reversible,
    Spontaneous,
}

impl Manner {
    /// Its adjective and its adverb.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Manner::Reversible => ("reversible", "reversibly"),
            Manner::Spontaneous => ("spontaneous", "spontaneously"),
        }
    }
}

pub struct Change<'e> {
    pub kind: Kind,
    pub manner: Option<Manner>,
    /// What it happens to.
    pub themes: Vec<Participant<'e>>,
    /// The prepositional phrases that follow, in their order.
    pub phrases: Vec<Arg>,
    /// Where it happens, which is said last.
    pub place: Option<&'e str>,
    pub notes: Notes,
}

impl<'e> Change<'e> {
    pub fn new(kind: Kind, themes: Vec<Participant<'e>>, notes: Notes) -> Change<'e> {
        Change { kind, manner: None, themes, phrases: Vec::new(), place: None, notes }
    }

    /// Adds a phrase. Its role is a plain preposition, and its `words` may be more than that.
    pub fn add(&mut self, role: &str, words: Option<&str>, participants: &[Participant]) {
        for mut arg in args(role, participants) {
            arg.words.preposition = words.map(String::from);
            self.phrases.push(arg);
        }
    }

    /// Notes the place of each participant that is not where the sentence says.
    pub fn note_places<'p>(&mut self, participants: impl IntoIterator<Item = &'p Participant<'p>>) {
        for participant in participants {
            if let Some(place) = participant.place.filter(|&place| Some(place) != self.place) {
                self.notes.unsaid.push(format!("{} located in: {place}", participant.name));
            }
        }
    }

    /// "the reversible conversion of"
    pub fn noun(&self) -> String {
        let adjective = self.manner.map_or("", |manner| manner.words().0);
        words(&format!("the {adjective} {} of", self.kind.words().0))
    }

    /// "A and B assemble into the A:B complex in the cytosol."
    pub fn by_itself(mut self) -> Event {
        let adverb = self.manner.map_or("", |manner| manner.words().1);
        // A name is singular, even where it is "two molecules of A".
        if matches!(&self.themes[..], [only] if only.is_counted()) {
            if self.kind != Kind::Assembly {
                let predicate = format!("results in {}", self.noun());
                return self
                    .under(vec![named(SUBJECT, "reaction", "a reaction".into())], &predicate);
            }
            let mut args = std::mem::take(&mut self.phrases);
            args.iter_mut().for_each(|complex| complex.role = SUBJECT.into());
            self.phrases = vec![self.themes[0].arg("from")];
            return self.event(&format!("{adverb} forms"), args);
        }
        let predicate = self.kind.words().1.replace('_', adverb);
        let subjects = args(SUBJECT, &self.themes);
        self.event(&predicate, subjects)
    }

    /// "E catalyzes the conversion of A into B." The predicate ends in the [noun](Change::noun).
    pub fn under(self, mut subjects: Vec<Arg>, predicate: &str) -> Event {
        subjects.extend(args(OBJECT, &self.themes));
        self.event(predicate, subjects)
    }

    fn event(self, predicate: &str, mut args: Vec<Arg>) -> Event {
        args.extend(self.phrases);
        args.extend(self.place.map(|name| {
            let is_surface = name.ends_with("membrane") || name.ends_with("surface");
            place(if is_surface { "at" } else { "in" }, name)
        }));
        self.notes.event(&words(predicate), args)
    }
}

impl Notes {
    pub fn event(mut self, predicate: &str, args: Vec<Arg>) -> Event {
        for list in [&mut self.unsaid, &mut self.review] {
            list.sort_unstable();
            list.dedup();
        }
        Event { args, unsaid: self.unsaid, review: self.review, ..Event::new(predicate) }
    }
}

pub fn place(role: &str, name: &str) -> Arg {
    named(role, name, format!("the {name}"))
}

/// Small molecules follow the others, as in an equation, and what has a long description comes last.
pub fn args(role: &str, participants: &[Participant]) -> Vec<Arg> {
    let mut ordered: Vec<&Participant> = participants.iter().collect();
    ordered.sort_by_key(|participant| (participant.is_long(), participant.is_small()));
    ordered.into_iter().map(|participant| participant.arg(role)).collect()
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
