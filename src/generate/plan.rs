//! A plan: what a scorer decides for a sentence. Its only word is a verb that the scorer chose.

use framewright_core::case::Attribute;
use framewright_core::{Frame, Slot};

use super::Factor;

/// The shape of the sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construction {
    /// "A cuts B", "B moves"
    Active,
    /// "B is cut by A"
    Passive,
    /// "A causes B to die"
    Causative,
    /// "The cutting of B by A occurs", or the noun phrase alone for a nested event.
    Nominal,
    /// The event's noun is the object of a general verb.
    Supported(Support),
    /// "The capital of A is B"
    Attribute,
}

/// What the subject of a general verb is to the event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    Performs,
    Causes,
    Undergoes,
    TakesPart,
}

/// The clause that a nested event is said as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Embedding {
    /// "of cutting B"
    Gerund,
    /// "to cut B"
    Infinitive,
    /// "lets A cut B"
    BareInfinitive,
    /// "that A cuts B"
    Clause,
}

/// A general word for a participant that the verb needs and the event lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StandIn {
    Person,
    Thing,
}

/// The participants that stand in one slot, as a list.
#[derive(Clone, Debug)]
pub struct Placement {
    pub slot: Slot,
    /// Indices into the event's arguments.
    pub args: Vec<usize>,
    /// The argument that is worded as a modifier of these ("of a cell").
    pub modifier: Vec<usize>,
    /// Whether the role's own label must be said, because the slot does not tell the role.
    pub is_labelled: bool,
    /// A case's preposition that has no slot of its own. It is placed as "with" is.
    pub preposition: Option<Attribute>,
    /// What is said where there is no argument.
    pub stand_in: Option<StandIn>,
    /// The embedding of its nested event, if that is a clause.
    pub embedding: Option<Embedding>,
}

impl Placement {
    pub fn new(slot: Slot, args: Vec<usize>) -> Placement {
        let (modifier, is_labelled, preposition, stand_in, embedding) = Default::default();
        Placement { slot, args, modifier, is_labelled, preposition, stand_in, embedding }
    }

    /// In the slot that an attribute has in an active clause.
    pub fn of_attribute(attribute: Attribute, args: Vec<usize>) -> Placement {
        match Slot::from_name(attribute.slot_name()) {
            Some(slot) => Placement::new(slot, args),
            None => {
                Placement { preposition: Some(attribute), ..Placement::new(Slot::PrepWith, args) }
            }
        }
    }

    /// The name of its slot in the output.
    pub fn slot_name(&self) -> &'static str {
        self.preposition.map_or(self.slot.name(), Attribute::slot_name)
    }
}

/// What an event is to some of its arguments, outside its frame.
#[derive(Clone, Copy, Debug)]
pub enum Predicate {
    /// What the discourse role of this argument says.
    Role(usize),
    /// It has no verb and no actor, and this argument is what it works on.
    ActsOn(usize),
}

/// Arguments that stand outside the frame, and share their predicate.
#[derive(Clone, Debug)]
pub struct DiscourseRelation {
    pub predicate: Predicate,
    pub args: Vec<usize>,
}

/// A case that a plan was adapted from.
#[derive(Clone, Copy, Debug)]
pub struct UsedCase {
    pub shape: u32,
    pub case: u32,
    pub activation: f64,
}

#[derive(Clone, Debug)]
pub struct Plan {
    /// The verb, if the scorer chose one. Otherwise it is the event's own.
    pub verb: Option<String>,
    pub form: Construction,
    /// In the order of the sentence. An argument in none of them is unsaid.
    pub placements: Vec<Placement>,
    pub relations: Vec<DiscourseRelation>,
    /// By argument, the plans of those nested events that are not said as the scene has them.
    pub nested: Vec<(usize, Plan)>,
    /// If it comes of a retrieval, the cases that were used, that of the main verb first.
    pub cases: Option<Vec<UsedCase>>,
    /// The corpus frame that the plan follows, if it follows one.
    pub frame: Option<Frame>,
    /// For a nested event, its clause if it is no noun phrase.
    pub embedding: Option<Embedding>,
    /// The arguments whose slots are guesses.
    pub guessed: Vec<usize>,
    /// A natural logarithm.
    pub score: f64,
    /// The terms of the score, if they were asked for.
    pub factors: Vec<Factor>,
}

impl Plan {
    /// A main clause with no relations, which follows no corpus frame.
    pub fn new(
        form: Construction,
        placements: Vec<Placement>,
        score: f64,
        factors: Vec<Factor>,
    ) -> Plan {
        let (verb, relations, nested, cases, frame, embedding, guessed) = Default::default();
        Plan {
            verb,
            form,
            placements,
            relations,
            nested,
            cases,
            frame,
            embedding,
            guessed,
            score,
            factors,
        }
    }
}

/// The rank of a slot in a sentence that follows no corpus frame: the core, then direction, then
/// means, then place and time, then participles.
pub fn sentence_order(slot: Slot) -> (u8, Slot) {
    use Slot::*;
    let rank = match slot {
        Nsubj | Nsubjpass | Amod | Compound => 0,
        Dobj | PrepOf => 1,
        PrepFrom | PrepOutOf | PrepAwayFrom => 2,
        PrepTo | PrepInto | PrepOnto | PrepToward | PrepTowards => 3,
        PrepAcross | PrepAlong | PrepDown | PrepThrough | PrepVia => 4,
        Agent | PrepBy => 5,
        PrepAt | PrepOn => 7,
        PrepIn | PrepInside | PrepWithin => 8,
        PrepDuring | PrepAfter | PrepBefore => 9,
        _ if slot.is_participial() => 10,
        _ => 6,
    };
    (rank, slot)
}

pub fn is_subject(slot: Slot) -> bool {
    matches!(slot, Slot::Nsubj | Slot::Nsubjpass)
}

/// Whether a slot stands before a noun.
pub fn is_prenominal(slot: Slot) -> bool {
    matches!(slot, Slot::Amod | Slot::Compound)
}

/// Whether a slot tells where from, where to, or which way.
pub fn is_direction(slot: Slot) -> bool {
    (sentence_order(Slot::PrepFrom).0..=sentence_order(Slot::PrepThrough).0)
        .contains(&sentence_order(slot).0)
}

/// Whether a slot tells where, when or with what outcome, and so follows "occurs".
pub fn is_circumstance(slot: Slot) -> bool {
    sentence_order(slot) >= sentence_order(Slot::PrepAt)
}
