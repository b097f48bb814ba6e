//! The sections that hold what the corpus decides: the words that it chose, and the sentences that show
//! them. These layouts are stored, so none may change.

use framewright_core::Slot;
use framewright_core::store::Section;
use rkyv::{Archive, Deserialize, Serialize};

use super::sections::{Example, FillerCount};

/// The words that the corpus chose. Each map is sorted by key.
#[derive(Default, Archive, Serialize, Deserialize)]
pub struct Learnt {
    /// By the key of a function, an index into `actions`.
    pub functions: Vec<(String, u32)>,
    pub actions: Vec<Action>,
    /// The verb by which actors make one thing of another, if the corpus has one.
    pub conversion: Option<String>,
    /// The folded names of what so many reactions use that none is about it, such as ATP. Sorted.
    pub cofactors: Vec<String>,
    /// By the key of a type that has no verb of its own, or of a predicate.
    pub relations: Vec<(String, Relation)>,
    /// By the key of a predicate, and then of a subject for which the corpus has other words.
    pub by_subject: Vec<(String, Vec<(String, Relation)>)>,
    /// By verb, the slots that it gives to two roles.
    pub linkings: Vec<(String, Vec<Linking>)>,
}

impl Section for Learnt {
    const NAME: &'static str = "learnt";
}

/// What the actor of a function does.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize, Deserialize)]
pub struct Action {
    /// What it does to its input. Empty if that is not known.
    pub verb: String,
    /// Whether it makes its outputs of its inputs.
    pub converts: bool,
    /// Whether the words before its head name a kind of actor, as in "kinase binding".
    pub names_object: bool,
    /// Whether the verb names a chemical change, and is that of an ancestor with another name. A
    /// phosphatase is a hydrolase, but does not hydrolyze the protein that it works on.
    pub is_only_of_chemicals: bool,
    /// The noun for its actor under which the corpus has the verb, if it has.
    pub actor: String,
    /// The counts behind the verb, for people to read.
    pub evidence: String,
}

/// How a type joins the fillers of two roles.
#[derive(Clone, Archive, Serialize, Deserialize)]
pub struct Relation {
    /// A verb phrase in its base form, or the noun of an attribute.
    pub words: String,
    pub is_noun: bool,
    pub is_past: bool,
    /// The role that is the subject, or that has the attribute, and the other.
    pub roles: [String; 2],
    /// Whether the evidence is too weak to publish it unread.
    pub is_guess: bool,
    /// The lemma of its verb, under which its sentences are quoted.
    pub lemma: String,
    /// The counts behind it, for people to read.
    pub evidence: String,
}

/// The role that a verb takes as its subject, and the slot that another role then has.
#[derive(Archive, Serialize, Deserialize)]
pub struct Linking {
    pub subject: String,
    pub other: String,
    pub slot: Slot,
    /// The number of distinct pairs that show it.
    pub pairs: u32,
}

/// How often each noun stands after each preposition, whatever the verb: "at the membrane", "in the
/// nucleus". It is sorted by [kind](super::sections::entity_kind), and all nouns together come first.
#[derive(Archive, Serialize)]
pub struct Prepositions(pub Vec<FillerCount>);

impl Section for Prepositions {
    const NAME: &'static str = "preps";
}

/// Prepositions that say nearly the same, so that the noun after them chooses.
pub const NEAR_SYNONYMS: [&[Slot]; 3] = [
    &[Slot::PrepIn, Slot::PrepAt, Slot::PrepOn],
    &[Slot::PrepTo, Slot::PrepInto, Slot::PrepOnto],
    &[Slot::PrepFrom, Slot::PrepOutOf],
];

/// Sentences that have a word together with participants of the KB.
#[derive(Default, Archive, Serialize)]
pub struct Quotes {
    /// By [`QuoteKey`], an index into `quotes`.
    pub index: Vec<(String, u32)>,
    pub quotes: Vec<Quote>,
}

impl Section for Quotes {
    const NAME: &'static str = "quotes";
}

#[derive(Archive, Serialize)]
pub struct Quote {
    pub example: Example,
    /// The keys of the terms that it names its participants by.
    pub names: Vec<String>,
}

/// What a sentence has besides the word that it is quoted for.
#[derive(Clone, Copy)]
pub enum QuoteKey<'k> {
    /// The entities with these keys.
    Pair(&'k str, &'k str),
    Entity(&'k str),
    /// An entity of this type, or the noun for an actor.
    Class(&'k str),
    AnyEntity,
}

impl QuoteKey<'_> {
    /// The key of the index.
    pub fn with(self, word: &str) -> String {
        match self {
            QuoteKey::Pair(one, other) => format!("{word}\t{}\t{}", one.min(other), one.max(other)),
            QuoteKey::Entity(entity) => format!("{word}\t{entity}"),
            QuoteKey::Class(class) => format!("{word}\t\t{class}"),
            QuoteKey::AnyEntity => word.into(),
        }
    }
}
