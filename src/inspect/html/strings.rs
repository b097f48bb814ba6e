//! Stores each distinct string of the page once.

use foldhash::HashMap;
use serde::Serialize;

/// The place of a string in the page's list of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Text(usize);

#[derive(Default)]
pub struct Strings(HashMap<Box<str>, Text>);

impl Strings {
    pub fn add(&mut self, string: &str) -> Text {
        let next = Text(self.0.len());
        self.0.get(string).copied().unwrap_or_else(|| *self.0.entry(string.into()).or_insert(next))
    }

    pub fn add_all(&mut self, strings: &[String]) -> Vec<Text> {
        strings.iter().map(|string| self.add(string)).collect()
    }

    /// The strings in the order of their places.
    pub fn into_list(self) -> Vec<Box<str>> {
        let mut all = Vec::from_iter(self.0);
        all.sort_unstable_by_key(|&(_, place)| place);
        all.into_iter().map(|(string, _)| string).collect()
    }
}
