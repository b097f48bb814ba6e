//! What the corpus states of the participants and the actors that are [sought](crate::Sought).
//!
//! These are stored as they stand, so their layouts are fixed.

use framewright_core::fold;
use rkyv::{Archive, Deserialize, Serialize};

use super::examples::Example;
use super::merge::Merge;
use super::thinning::Pair;
use crate::TermId;

/// What a clause is about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize)]
pub enum Topic {
    /// Two entity terms, of which the first is the subject or has the attribute.
    Pair(TermId, TermId),
    /// An event term, and an entity term in one of its slots.
    Filler(TermId, TermId),
    /// The noun for an actor, who does something to an object.
    Actor(String),
}

/// How a clause joins two things.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Archive,
    Serialize,
    Deserialize,
)]
pub enum Linkage {
    /// "A binds to B", "A is the capital of B"
    #[default]
    Active,
    /// "A is bound by B"
    Passive,
    /// "The capital of A is B"
    Attribute,
}

/// The words of a clause, without those of its participants.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
pub struct Phrasing {
    /// The lemma of the verb, with its particle.
    pub verb: String,
    /// Its voice, or that the words are a noun.
    pub linkage: Linkage,
    /// The noun of an attribute, or else the verb phrase in its base form: "be born in". The second
    /// participant follows that, unless "_" marks its place: "have _ members".
    pub words: String,
    /// Whether it is in the past, if it has a tense.
    pub is_past: Option<bool>,
}

/// A topic with one way of putting it. That of a filler has no words, and that of an actor only a verb.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize)]
pub struct Statement {
    /// What it is about.
    pub topic: Topic,
    /// Its words.
    pub phrasing: Phrasing,
}

impl Statement {
    /// A term that all of its sentences have, or else a word.
    pub(crate) fn sign(&self) -> Result<TermId, &str> {
        match &self.topic {
            Topic::Pair(_, term) | Topic::Filler(_, term) => Ok(*term),
            Topic::Actor(actor) => Err(actor),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.sign().map_or_else(str::len, |_| 0)
            + self.phrasing.verb.len()
            + self.phrasing.words.len()
    }
}

impl Pair for Statement {
    /// They take about 1 GB with their sentences.
    const MOST_ROWS: usize = if cfg!(test) { 200 } else { 2_000_000 };

    fn pair(&self) -> [u64; 2] {
        match &self.topic {
            Topic::Pair(one, other) | Topic::Filler(one, other) => {
                crate::sought::ordered(*one, *other).map(|term| term.0.into())
            }
            Topic::Actor(actor) => [fold::hash(actor), 0],
        }
    }

    /// The actors are few, and each of them is needed.
    fn is_exempt(&self) -> bool {
        matches!(self.topic, Topic::Actor(_))
    }
}

/// The clauses that make one statement.
#[derive(Clone, Debug, Default, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub struct Sightings {
    /// Their number.
    pub count: u64,
    /// The sentence of smallest rank. Once its text is dropped, it still differs from any other.
    pub example: Option<Example>,
}

impl Sightings {
    /// Counts a clause whose sentence has this rank. `example` is called only if that may be the best.
    pub(crate) fn offer(&mut self, rank: u64, example: impl FnOnce() -> Example) {
        let may_lead = self.example.as_ref().is_none_or(|kept| rank <= kept.rank());
        self.merge(Sightings { count: 1, example: may_lead.then(example) });
    }
}

impl Merge for Sightings {
    fn merge(&mut self, other: Sightings) {
        self.count.merge(other.count);
        self.example = self.example.take().into_iter().chain(other.example).min();
    }
}
