//! Thematic classes, and the priors over slots that they and roles have.

use std::sync::LazyLock;

use framewright_core::Slot;
use rkyv::{Archive, Deserialize, Serialize};

use crate::input::table;

/// In the order of [`Class`].
static CLASSES: LazyLock<Vec<Profile>> = LazyLock::new(|| {
    let rows = table::built_in(include_str!("data/classes.tsv"));
    rows.map(|[class, slots]| Profile::built_in(class, slots)).collect()
});

/// A thematic class. The order is stored, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub enum Class {
    /// It performs the event.
    Actor,
    /// It brings the event about.
    Cause,
    /// The event happens to it.
    Undergoer,
    /// The second of two that act on each other.
    Partner,
    /// It takes part, in no stated way.
    Participant,
    Instrument,
    Place,
    /// The whole that the place is a part of: a cell, an organism.
    Setting,
    Source,
    Goal,
    Path,
    Input,
    Output,
    Beneficiary,
    Time,
    /// It is worded with the role's own label.
    Other,
}

impl Class {
    pub const ALL: [Class; 16] = {
        use Class::*;
        [
            Actor,
            Cause,
            Undergoer,
            Partner,
            Participant,
            Instrument,
            Place,
            Setting,
            Source,
            Goal,
            Path,
            Input,
            Output,
            Beneficiary,
            Time,
            Other,
        ]
    };

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn named(name: &str) -> Option<Class> {
        Class::ALL.into_iter().find(|class| class.name().eq_ignore_ascii_case(name))
    }

    /// The class's own profile.
    pub fn profile(self) -> &'static Profile {
        &CLASSES[self as usize]
    }

    pub fn acts(self) -> bool {
        matches!(self, Class::Actor | Class::Cause)
    }

    pub fn is_location(self) -> bool {
        matches!(self, Class::Place | Class::Setting | Class::Source | Class::Goal | Class::Path)
    }
}

#[derive(Clone, Debug, PartialEq, Archive, Serialize, Deserialize)]
pub struct Profile {
    pub class: Class,
    /// Voice-neutral slots with their probabilities.
    pub slots: Vec<(Slot, f64)>,
}

impl Profile {
    pub fn new(class: Class, mut slots: Vec<(Slot, f64)>) -> Profile {
        let total: f64 = slots.iter().map(|(_, weight)| weight).sum();
        slots.iter_mut().for_each(|(_, weight)| *weight /= total);
        Profile { class, slots }
    }

    /// The profile of a row of a table that is compiled in.
    pub(super) fn built_in(class: &str, slots: &str) -> Profile {
        const CHECKED: &str = "a test reads the shipped profiles";
        Profile::new(Class::named(class).expect(CHECKED), parse_slots(slots).expect(CHECKED))
    }

    pub fn probability(&self, slot: Slot) -> f64 {
        self.slots.iter().filter(|(own, _)| *own == slot).map(|(_, probability)| probability).sum()
    }
}

/// Where a role's profile came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    User,
    Shipped,
    Label,
    Corpus,
    /// Nothing is known of the role.
    Unknown,
}

/// Reads `slot:weight` pairs. A slot alone has the weight 1.
pub fn parse_slots(text: &str) -> Result<Vec<(Slot, f64)>, String> {
    let pairs = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let read = |pair: &str| {
        let (name, weight) = pair.split_once([':', '=']).unwrap_or((pair, "1"));
        let slot = Slot::from_name(&name.to_lowercase()).map(Slot::voice_neutral);
        let slot =
            slot.filter(|&slot| matches!(slot, Slot::Nsubj | Slot::Dobj) || is_oblique(slot));
        let weight = weight.parse().ok().filter(|weight| (1e-9..1e9).contains(weight));
        let remedy = "write such as nsubj:3 prep_in:0.5";
        slot.zip(weight)
            .ok_or_else(|| format!("{pair:?} is not a slot with a positive weight; {remedy}"))
    };
    pairs.filter(|pair| !pair.is_empty()).map(read).collect()
}

/// Whether a preposition or a participle introduces the slot.
pub fn is_oblique(slot: Slot) -> bool {
    slot.is_prepositional() || slot.is_participial()
}
