//! Finds the ids that a sentence shows for want of a label.

use std::collections::BTreeSet;

use crate::Event;
use crate::event::ids::{IDENTIFIER, has_serial_number};

/// The event's types and entities that stand in `sentence` as ids. One that a lexicon table gives
/// words to is not there.
pub fn ids<'e>(event: &'e Event, sentence: &str) -> BTreeSet<&'e str> {
    let mut shown: Vec<(&str, Option<&str>)> = Vec::new();
    for event in event.and_nested() {
        shown.push((event.label(), None));
        for arg in &event.args {
            shown.push((arg.label(), arg.class.as_deref()));
            shown.extend(arg.words.of.iter().map(|other| {
                (other.label.as_deref().unwrap_or(&other.name), other.class.as_deref())
            }));
        }
    }
    let ids = shown.into_iter().filter(|&(text, class)| class == Some(IDENTIFIER) || is_id(text));
    ids.map(|(id, _)| id).filter(|id| sentence.contains(id)).collect()
}

/// Whether it is a CURIE or an IRI with a serial number: `GO:0006810`, but not `MALT1:BCL10`.
fn is_id(text: &str) -> bool {
    !text.contains(' ') && text.split_once(':').is_some_and(|(_, local)| has_serial_number(local))
}
