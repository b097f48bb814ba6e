//! The keys and values of the tables. Each is stored as it stands, so its layout is fixed.

use framewright_core::{Frame, Slot, SlotSet, fold};
use rkyv::{Archive, Deserialize, Serialize};

use super::merge::{Merge, Subtract};
use crate::TermId;

/// An event term with a frame in the paper's slots.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
pub struct EventFrame {
    /// The term at the head.
    pub event: TermId,
    /// Its frame.
    pub frame: Frame,
}

/// An entity term in a slot of an [`EventFrame`].
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
pub struct EventFiller {
    /// The term at the head.
    pub event: TermId,
    /// Its frame.
    pub frame: Frame,
    /// The slot.
    pub slot: Slot,
    /// The term in the slot.
    pub entity: TermId,
}

/// The hash of a folded word, which stands for it in keys.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
pub struct WordKey(pub(super) u64);

impl WordKey {
    /// The key of a folded verb or of a term's key.
    pub fn of(word: &str) -> WordKey {
        WordKey(fold::hash(word))
    }
}

/// Any verb, or an event term used as a noun.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
pub struct Predicate {
    /// The verb's lemma with its particle, or the term.
    pub word: WordKey,
    /// Whether it was tagged as a noun.
    pub is_noun: bool,
}

/// A predicate with all its slots, shared subjects and objects included.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
pub struct PredicateFrame {
    /// The head.
    pub predicate: Predicate,
    /// Its slots. A passive clause always has `auxpass`.
    pub slots: SlotSet,
}

/// An entity term in a slot of a predicate. Each conjunct of a filler counts.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Archive, Serialize, Deserialize,
)]
pub struct Link {
    /// The head.
    pub predicate: Predicate,
    /// Whether the clause has an object or a complement, or is passive.
    pub transitive: bool,
    /// The slot.
    pub slot: Slot,
    /// The term in the slot.
    pub entity: TermId,
}

/// A document that was read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Archive, Serialize, Deserialize)]
pub struct Document {
    /// The id as the file gives it, with any version (`PMC123.2`). Empty if it gives none.
    pub id: Box<str>,
    /// A hash of its sentences, which names a document that has no id.
    pub content: u64,
    /// The number of its sound sentences.
    pub sentences: u64,
}

/// A word whose lemma is not the start of its form, as with "mice".
#[derive(Debug, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub struct Lemma {
    pub form: String,
    pub lemma: String,
}

/// It stands behind a hash, and so is the same on both sides.
impl Merge for Lemma {
    fn merge(&mut self, _: Lemma) {}
}

/// Defines a struct of counts that merges field by field.
macro_rules! counters {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Archive, Serialize, Deserialize)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: u64,)*
        }

        impl Merge for $name {
            fn merge(&mut self, other: $name) {
                $(self.$field.merge(other.$field);)*
            }
        }

        impl Subtract for $name {
            fn minus(self, part: $name) -> Option<$name> {
                Some($name { $($field: self.$field.minus(part.$field)?,)* })
            }
        }

        impl std::ops::AddAssign for $name {
            fn add_assign(&mut self, other: $name) {
                self.merge(other);
            }
        }
    };
}

counters! {
    /// How much was read.
    Totals {
        /// Sound sentences.
        sentences,
        /// Those of them that match an event term.
        matched,
        /// Sentences that were skipped.
        broken,
        /// Event terms whose frame had too many slots to count.
        oversized_frames,
    }
}

counters! {
    /// How an entity term is used.
    NounUse {
        /// As a singular with no article.
        bare,
        /// As a singular after "a", "an", "each", "every" or "another".
        indefinite,
        /// As a singular after "the".
        definite,
        /// As a plural.
        plural,
        /// As an adjective.
        adjective,
        /// Inside a sentence, starting with a small letter.
        lower_case,
        /// Inside a sentence, starting with anything else.
        capitalised,
    }
}
