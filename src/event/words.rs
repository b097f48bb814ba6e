//! What an ontology adds to an event for its wording, so that the event needs no other file.
//!
//! These are stored with a model's events, as JSON: a field may be added but never renamed.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// The words of an event.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct TypeWords {
    /// The label of its type, as a noun phrase.
    pub label: String,
    /// Its noun, if it has no core and a discourse role says a part of its label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub noun: Option<String>,
    /// What is left of the label once its participants say their part: "import".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub core: Option<String>,
    /// The action noun of its genus, for a core that has no verb.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub genus: Option<String>,
    /// An undergoer that only the core names: "protein" in "protein transport".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub implied: Option<String>,
    /// The general verb that says what its cause does: "mediate".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub support: Option<String>,
    /// An individual's own label, where its type does not tell it from others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

/// The words of a participant and its role.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct ArgWords {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The synonym that the event's label calls it by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub called: Option<String>,
    /// The determiner of a count noun, where the ontology settles it. An empty one asks for the plural.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub determiner: Option<String>,
    /// The preposition that the event's label puts before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preposition: Option<String>,
    /// What follows it after "of": the whole that it is part of, or the members of a complex.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub of: Vec<Mention>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role_label: Option<String>,
    /// The shipped role that this one is worded as, unless the user describes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role_like: Option<String>,
    /// The words that say the role outside the frame, where no table has them or has better ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clause: Option<String>,
    /// What of the participant is meant: "amount" in "decreases the amount of PAX6".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aspect: Option<String>,
}

/// The words of an argument, which it may share with others until it changes them. A database names one
/// gene or term in thousands of rows, and most arguments have no words at all.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(from = "ArgWords")]
pub struct SharedWords(Arc<ArgWords>);

impl From<ArgWords> for SharedWords {
    fn from(words: ArgWords) -> SharedWords {
        SharedWords(Arc::new(words))
    }
}

impl Deref for SharedWords {
    type Target = ArgWords;

    fn deref(&self) -> &ArgWords {
        &self.0
    }
}

impl DerefMut for SharedWords {
    fn deref_mut(&mut self) -> &mut ArgWords {
        Arc::make_mut(&mut self.0)
    }
}

impl Serialize for SharedWords {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// An entity that fills no role.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Mention {
    pub name: String,
    pub label: Option<String>,
    pub class: Option<String>,
    /// The whole that it is part of in its turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub of: Vec<Mention>,
}
