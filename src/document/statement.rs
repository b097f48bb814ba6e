//! What is to be said, between the tree of one event and the tree of a sentence.

use crate::event::Aspect;
use crate::syntax::{Clause, Extent, Modality, Modifier, NounPhrase, Phrase, VerbPhrase};

/// The usual limit of a sentence, in words. Only a single claim may pass it.
pub const MOST_WORDS: usize = 30;

/// Where an event happens, and what it is part of.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Setting {
    pub places: Vec<Modifier<'static>>,
    pub process: Option<Phrase<'static>>,
}

/// What is said of a subject.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Predication {
    pub predicate: VerbPhrase<'static>,
    /// The noun that the predicate is said of, if the subject only owns that: "the capital".
    pub attribute: Option<NounPhrase<'static>>,
}

#[derive(Clone)]
pub struct Claim {
    pub said: Predication,
    /// The items of the content that it tells.
    pub items: Vec<usize>,
    /// Whether its participants act together, so that one more in a list would make it another event.
    pub is_joint: bool,
    pub effect: Effect,
    pub aspect: Option<Aspect>,
}

/// What a claim says that its subject does to its object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effect {
    None,
    /// It raises, feeds or regulates it.
    Drives,
    Lowers,
}

/// Claims that share a subject and a setting.
#[derive(Clone)]
pub struct Statement {
    pub subject: Phrase<'static>,
    pub setting: Setting,
    /// Never empty.
    pub claims: Vec<Claim>,
    /// The item that it comes after by a relation which no claim says.
    pub follows: Option<usize>,
    /// Whether one of its claims was made before in another setting, so that its own must be said.
    pub is_repeat: bool,
}

pub enum Passage {
    Statement(Statement),
    /// A clause that shares its sentence with no other.
    Whole {
        clause: Clause<'static>,
        setting: Setting,
        item: usize,
    },
    /// The item that has the curator's own sentence.
    Pinned(usize),
}

impl Setting {
    pub fn is_empty(&self) -> bool {
        self.places.is_empty() && self.process.is_none()
    }

    pub fn place_words(&self) -> usize {
        self.places
            .iter()
            .filter_map(Modifier::phrase)
            .map(|place| 1 + Extent::of_phrase(place).words)
            .sum()
    }
}

impl Predication {
    pub fn extent(&self) -> Extent {
        let mut extent = Extent::of_predicate(&self.predicate);
        extent.words +=
            self.attribute.as_ref().map_or(0, |noun| 2 + noun.noun.singular.split(' ').count());
        extent
    }
}

impl Claim {
    /// Whether it is neither denied nor hedged.
    pub fn is_stated(&self) -> bool {
        !self.said.predicate.is_negated && self.said.predicate.modality == Modality::Actual
    }
}

/// Whether a phrase stands for things that have an identity, so that an equal phrase means the same ones.
pub fn has_referent(phrase: &Phrase) -> bool {
    match phrase {
        Phrase::Coordination(list) => list.items.iter().all(has_referent),
        _ => phrase.tag().is_some(),
    }
}
