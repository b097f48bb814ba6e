//! When and how surely an event happens, and the state that a participant is in.

use std::ops::Not;

use serde::{Deserialize, Serialize};

/// When an event happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tense {
    /// Now, or whenever its conditions hold.
    Present,
    /// It has happened.
    Past,
}

/// How an event falls short of being stated as a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Modality {
    /// It may happen.
    Possible,
}

/// What an annotation of the Gene Ontology says of a gene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aspect {
    Function,
    Process,
    Component,
}

/// Something that holds of a participant as it takes part.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[non_exhaustive]
pub enum State {
    /// "AKT1 phosphorylated on T308"
    Modified {
        /// Its noun or its participle, such as `phosphorylation`.
        modification: String,
        /// Such as `T308` or `tyrosine`.
        #[serde(skip_serializing_if = "Option::is_none")]
        site: Option<String>,
        /// Whether the participant lacks it.
        #[serde(default, skip_serializing_if = "Not::not")]
        negated: bool,
    },
    /// "BRAF V600E"
    Mutated {
        /// Such as `V600E`. It is empty where the source does not say which.
        mutation: String,
    },
    /// "KRAS bound to GTP"
    Bound {
        /// The name of the partner.
        bound: String,
        /// Whether it is free of that partner.
        #[serde(default, skip_serializing_if = "Not::not")]
        negated: bool,
    },
    /// "active BRAF", "kinase-inactive BRAF"
    Active {
        /// Whether it is active.
        active: bool,
        /// The kind of its activity, such as `kinase`.
        #[serde(skip_serializing_if = "Option::is_none")]
        activity: Option<String>,
    },
    /// "STAT3 in the nucleus"
    Located {
        /// The name of the place.
        location: String,
    },
    /// Any other state, in the words that are to be said.
    Described(String),
}
