//! What was not counted, with the first few names of each kind.

use rkyv::with::Skip;
use rkyv::{Archive, Deserialize, Serialize};

use crate::BrokenSentence;
use crate::read::PassOverCause;

/// How many broken sentences, or files of one kind, are named.
pub const NAMED: usize = 5;

/// The state holds these, so the layout is fixed.
#[derive(Clone, Default, Archive, Serialize, Deserialize)]
pub struct Notes {
    #[rkyv(with = Skip)]
    pub broken: Vec<BrokenSentence>,
    pub passed_over: u64,
    pub unknown: Vec<String>,
    pub unparsed: Vec<String>,
    pub retracted: u64,
    /// The documents with text that was left out because it is not in English.
    #[rkyv(with = Skip)]
    pub foreign: u64,
}

impl Notes {
    pub fn pass_over(&mut self, name: &str, cause: PassOverCause) {
        self.passed_over += 1;
        match cause {
            PassOverCause::Unwanted => {}
            PassOverCause::Unknown => keep_first(&mut self.unknown, [name.to_owned()]),
            PassOverCause::Unparsed => keep_first(&mut self.unparsed, [name.to_owned()]),
        }
    }

    pub fn merge(&mut self, other: Notes) {
        self.passed_over += other.passed_over;
        self.retracted += other.retracted;
        self.foreign += other.foreign;
        keep_first(&mut self.broken, other.broken);
        keep_first(&mut self.unknown, other.unknown);
        keep_first(&mut self.unparsed, other.unparsed);
    }
}

/// Keeps the first few in sorted order, so that the same ones are named on every run.
fn keep_first<T: Ord>(kept: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    kept.extend(more);
    kept.sort();
    kept.truncate(NAMED);
}
