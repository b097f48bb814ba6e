//! What is set aside while an interaction is read, for `unsaid` and `review`.

use crate::event::{Arg, Event};

#[derive(Default)]
pub struct Notes {
    pub unsaid: Vec<String>,
    pub review: Vec<String>,
}

impl Notes {
    pub fn event(mut self, predicate: &str, args: Vec<Arg>) -> Event {
        for list in [&mut self.unsaid, &mut self.review] {
            list.sort_unstable();
            list.dedup();
        }
        Event { args, unsaid: self.unsaid, review: self.review, ..Event::new(predicate) }
    }
}
