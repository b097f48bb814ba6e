//! The names of the scorers.

use crate::event::Typing;

/// A way to choose the frame and link roles to its slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scorer {
    /// Role priors and corpus evidence together. It words every event.
    #[default]
    Blend,
    /// The paper's M1: the frame by P(f|e) and P(f|r), then the mapping by P(d|r).
    M1,
    /// The paper's M2: frame and mapping together.
    M2,
    /// M2, or the paper's BL-LING mapping where M2's score is low.
    M2Ling,
    /// The paper's BL-LING mapping.
    Ling,
    /// Retrieval of the most similar cases, which also chooses the verb of an event that has no type.
    /// The model must have been built with `--cases`.
    Cases,
}

impl Scorer {
    /// The scorers that every model has, the paper's first. [`Scorer::Cases`] is not among them.
    pub const ALL: &[Scorer] =
        &[Scorer::Ling, Scorer::M1, Scorer::M2, Scorer::M2Ling, Scorer::Blend];

    /// The name that `--scorer` takes.
    pub fn name(self) -> &'static str {
        match self {
            Scorer::Blend => "blend",
            Scorer::M1 => "m1",
            Scorer::M2 => "m2",
            Scorer::M2Ling => "m2-ling",
            Scorer::Ling => "ling",
            Scorer::Cases => "cases",
        }
    }

    pub(crate) fn typing(self) -> Typing {
        if self == Scorer::Cases { Typing::Optional } else { Typing::Required }
    }
}
