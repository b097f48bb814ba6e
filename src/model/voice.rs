//! The voices by which a model counts the clauses of a verb.

use framewright_core::{Slot, SlotSet};

/// The order is that of [`Usage::clauses`](super::sections::Usage::clauses).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// Active, with an object.
    Transitive,
    Passive,
    Intransitive,
}

impl Voice {
    /// The frame as the model stores it.
    pub fn frame(self, obliques: SlotSet, has_agent: bool) -> SlotSet {
        match self {
            Voice::Transitive => obliques.with(Slot::Dobj),
            Voice::Passive if has_agent => obliques.with(Slot::Auxpass).with(Slot::Agent),
            Voice::Passive => obliques.with(Slot::Auxpass),
            Voice::Intransitive => obliques,
        }
    }
}
