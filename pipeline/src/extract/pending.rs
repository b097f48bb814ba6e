//! Observations that wait to be counted.
//!
//! The large tables do not fit in the cache. Counting a batch's keys in one tight loop lets the
//! processor wait for several of them at once.

use std::hash::Hash;

use foldhash::HashMap;

use crate::TermId;
use crate::counts::{EventFiller, EventFrame, Link, Merge, NounUse, PredicateFrame, Tally};

#[derive(Default)]
pub struct Pending {
    pub event_frames: Vec<EventFrame>,
    pub event_fillers: Vec<EventFiller>,
    pub links: Vec<Link>,
    pub nouns: Vec<(TermId, NounUse)>,
    /// Each with the end of its predicate's text in `names`.
    frames: Vec<(PredicateFrame, usize)>,
    names: String,
}

impl Pending {
    pub fn push_frame(&mut self, frame: PredicateFrame, name: &str) {
        self.names.push_str(name);
        self.frames.push((frame, self.names.len()));
    }

    pub fn count(&mut self, tally: &mut Tally) {
        add(&mut self.event_frames, &mut tally.event_frames);
        add(&mut self.event_fillers, &mut tally.event_fillers);
        add(&mut self.links, &mut tally.links);
        for (term, usage) in self.nouns.drain(..).filter(|(_, usage)| *usage != NounUse::default())
        {
            tally.nouns.entry(term).or_default().merge(usage);
        }
        let mut start = 0;
        for (frame, end) in self.frames.drain(..) {
            let count = tally.frames.entry(frame).or_default();
            if *count == 0 {
                tally
                    .words
                    .entry(frame.predicate.word)
                    .or_insert_with(|| self.names[start..end].into());
            }
            *count += 1;
            start = end;
        }
        self.names.clear();
    }
}

fn add<K: Hash + Eq>(keys: &mut Vec<K>, counts: &mut HashMap<K, u64>) {
    keys.drain(..).for_each(|key| *counts.entry(key).or_default() += 1);
}
