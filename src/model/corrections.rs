//! The curator's corrections, other than the sentences of [`Pinned`](super::sections::Pinned).
//!
//! These layouts are stored, so none may change. A model has the section only if it holds something.

use framewright_core::store::Section;
use rkyv::{Archive, Serialize};

use super::sections::Pin;

/// Each map is sorted by key.
#[derive(Default, Archive, Serialize)]
pub struct Corrections {
    /// By event id, the sentences that `generate` gives and that leave a paragraph as it is.
    pub standalone: Vec<(String, Pin)>,
    /// By event id, the rows of a table that `generate` wrote.
    pub sheets: Vec<(String, Sheet)>,
    pub passages: Vec<PassagePin>,
    /// By event id, an index into `passages`.
    pub passage_of: Vec<(String, u32)>,
    /// The keys of the types that may have no learnt word.
    pub unlearnt: Vec<String>,
}

impl Section for Corrections {
    const NAME: &'static str = "curated";
}

/// The candidates of one event as the curator left them. Only a generator can tell which was edited.
#[derive(Archive, Serialize)]
pub struct Sheet {
    /// In the order of their ranks.
    pub texts: Vec<String>,
    /// The highest of those ranks.
    pub depth: u32,
    /// As in a [`Pin`].
    pub events: Vec<u64>,
}

/// The text that tells some events in a paragraph.
#[derive(Archive, Serialize)]
pub struct PassagePin {
    /// The id of each event, with its signatures as in a [`Pin`].
    pub events: Vec<(String, Vec<u64>)>,
    pub text: String,
    /// The sentences that it was written in place of. It is empty if they are not known.
    pub replaces: String,
}
