//! Finds the contexts in which a net hardly ever gives some answers, so that it need not weigh them.

use std::collections::BTreeMap;

use crate::shortlists::{Answers, Shortlists};
use crate::vocabulary::HashTable;

/// A context needs so many examples, and an answer stays on its list if it has one in so many. Higher
/// numbers make the parser slower, and on the development sets no more accurate.
const LEAST_EXAMPLES: u32 = 200;
const EXAMPLES_FOR_AN_ANSWER: u32 = 300;

/// How often each answer was given in each context.
#[derive(Default)]
pub struct Tally(HashTable<BTreeMap<u8, u32>>);

impl Tally {
    pub fn add(&mut self, context: u32, answer: usize) {
        *self.0.entry(context).or_default().entry(answer as u8).or_default() += 1;
    }

    pub fn shortlists(&self) -> Shortlists {
        let shortlist = |(&context, answers): (&u32, &BTreeMap<u8, u32>)| {
            let total: u32 = answers.values().sum();
            let usual =
                answers.iter().filter(|&(_, count)| count * EXAMPLES_FOR_AN_ANSWER >= total);
            let usual: Answers = usual.map(|(answer, _)| 1 << answer).sum();
            (total >= LEAST_EXAMPLES).then_some((total, context, usual))
        };
        let mut lists: Vec<_> = self.0.iter().filter_map(shortlist).collect();
        lists.sort_unstable();
        Shortlists::new(lists.into_iter().map(|(_, context, answers)| (context, answers)))
    }
}
