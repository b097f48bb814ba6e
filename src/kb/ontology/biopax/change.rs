//! What happens in an interaction, in a form that can be told as a clause or under a noun.

use super::notes::Notes;
use super::participant::{Participant, named};
use crate::event::{Arg, Event, OBJECT, SUBJECT};
use crate::kb::formats::reaction_site;

/// The role of what is made.
pub const INTO: &str = "into";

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

    /// Adds a phrase whose role is its preposition.
    pub fn add(&mut self, role: &str, participants: &[Participant]) {
        self.phrases.extend(args(role, participants));
    }

    /// The same with more words after the preposition: "in", "exchange for".
    pub fn add_after(&mut self, role: &str, words: &str, participants: &[Participant]) {
        if let [first, others @ ..] = &ordered(participants)[..] {
            self.phrases.push(first.arg_after(role, words));
            self.phrases.extend(others.iter().flat_map(|other| other.args(role)));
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
    pub fn by_itself(self) -> Event {
        let adverb = self.manner.map_or("", |manner| manner.words().1);
        // A name is singular, even where it is "3 Na+".
        if matches!(&self.themes[..], [only] if only.is_counted() && !only.is_repeated()) {
            let predicate = format!("results in {}", self.noun());
            return self.under(vec![named(SUBJECT, "reaction", "a reaction".into())], &predicate);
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

    /// Whether what acts on it is also what it happens to, with at most small molecules beside.
    pub fn is_reflexive(&self, actor: &Participant) -> bool {
        let is_actor = |theme: &Participant| theme.element == actor.element && !theme.is_counted();
        let is_used_up = |theme: &Participant| self.kind == Kind::Conversion && theme.is_small();
        self.manner.is_none()
            && self.themes.iter().any(is_actor)
            && self.themes.iter().all(|theme| is_actor(theme) || is_used_up(theme))
    }

    /// "E catalyzes its own conversion into F and ADP with the consumption of ATP."
    pub fn of_itself(mut self, actor: &Participant, verb: &str) -> Event {
        let mut others = std::mem::take(&mut self.themes);
        others.retain(|theme| theme.element != actor.element);
        self.add_after("with", "the consumption of", &others);
        let own = format!("its own {}", self.kind.words().0);
        self.event(verb, [actor.args(SUBJECT), vec![named(OBJECT, &own, own.clone())]].concat())
    }

    fn event(self, predicate: &str, mut args: Vec<Arg>) -> Event {
        args.extend(self.phrases);
        args.extend(self.place.map(reaction_site));
        self.notes.event(&words(predicate), args)
    }
}

pub fn place(role: &str, name: &str) -> Arg {
    named(role, name, format!("the {name}"))
}

pub fn args(role: &str, participants: &[Participant]) -> Vec<Arg> {
    ordered(participants).into_iter().flat_map(|participant| participant.args(role)).collect()
}

/// Small molecules follow the others, as in an equation, and what has a long description comes last.
fn ordered<'p, 'e>(participants: &'p [Participant<'e>]) -> Vec<&'p Participant<'e>> {
    let mut ordered: Vec<&Participant> = participants.iter().collect();
    ordered.sort_by_key(|participant| (participant.is_long(), participant.is_small()));
    ordered
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
