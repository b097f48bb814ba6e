//! What goes with the tree of an event: what it lacks, what is in doubt, and its sources.

use foldhash::HashSet;

use super::phrasing::Phrasing;
use crate::generate::review;

/// The fields of the same names in a [`Candidate`](crate::Candidate).
#[derive(Default)]
pub struct Notes {
    pub unsaid: Vec<String>,
    pub review: Vec<String>,
    pub references: Vec<String>,
}

impl Notes {
    /// The notes of a finished tree. Only the first `given` arguments are the caller's.
    pub(super) fn of(phrasing: &Phrasing, given: usize) -> Notes {
        let event = phrasing.scene.event;
        let left_out =
            event.args.iter().zip(&phrasing.placed[..given]).filter(|(_, placed)| placed.is_none());
        let mut unsaid: Vec<String> =
            left_out.map(|(arg, _)| format!("{}: {}", arg.role_label(), arg.label())).collect();
        let mut review = review::reasons(phrasing.scene, phrasing.plan);
        review.extend(unsaid.iter().map(|fact| format!("a participant is left out ({fact})")));
        let all = event.and_nested();
        unsaid.extend(all.iter().flat_map(|event| &event.unsaid).cloned());
        unsaid.extend(phrasing.unspoken.iter().map(|words| format!("name: {words}")));
        let references = all.iter().flat_map(|event| event.references.clone()).collect();
        Notes { unsaid, review: distinct(review), references: distinct(references) }
    }
}

/// The items without their repeats, in their order.
pub fn distinct(mut items: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::default();
    items.retain(|item| seen.insert(item.clone()));
    items
}
