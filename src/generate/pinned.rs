//! The curator's own sentence for an event.

use super::{Candidate, Explanation, Link};
use crate::event::Event;
use crate::model::sections::{ArchivedPinned, find_in};

/// The sentence pinned to the event's id. Another file may use the KB's id for another event, which
/// must not get that sentence.
pub fn find<'m>(pinned: Option<&'m ArchivedPinned>, event: &Event) -> Option<&'m str> {
    let pin = find_in(pinned.map(|pinned| &pinned.0), event.id.as_deref()?)?;
    let is_same = pin.events.is_empty() || pin.events.contains(&event.signature().into());
    is_same.then_some(&pin.text)
}

/// The sentence as a candidate, with the links of the `best` other one whose words it has.
pub fn candidate(text: &str, event: &Event, best: Option<&Candidate>, explain: bool) -> Candidate {
    let characters: Vec<char> = text.chars().collect();
    let relink = |link: &Link| {
        let [start, end] = link.span;
        let words: Vec<char> = best?.text.chars().take(end).skip(start).collect();
        let is_same =
            |window: &[char]| window.iter().zip(&words).all(|(a, b)| a.eq_ignore_ascii_case(b));
        let start = characters.windows(words.len().max(1)).position(is_same)?;
        Some(Link { span: [start, start + words.len()], links: Vec::new(), ..link.clone() })
    };
    Candidate {
        text: text.to_owned(),
        verb: String::new(),
        frame: String::new(),
        score: 0.0,
        unsaid: Vec::new(),
        review: Vec::new(),
        references: event.references.clone(),
        links: best.into_iter().flat_map(|best| &best.links).filter_map(relink).collect(),
        explain: explain.then_some(Explanation {
            factors: Vec::new(),
            example: None,
            cases: Vec::new(),
        }),
        pinned: true,
    }
}
