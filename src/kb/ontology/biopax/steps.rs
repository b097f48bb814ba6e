//! The order of the steps of a pathway.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::elements::{Element, Elements};
use crate::event::{Event, MAX_PARTICIPANTS};
use crate::input::Fault;

/// Gives each event the ids of those in the steps after its own. `told` has, for each interaction that
/// is no control, the places of the events that tell it.
pub fn link<'e>(
    elements: &'e Elements,
    told: &HashMap<Element<'e>, Vec<usize>>,
    events: &mut [Result<Event, Fault>],
) {
    let places = |step: Element<'e>| {
        let processes = step.links("stepProcess").chain(step.links("stepConversion"));
        processes.filter_map(|process| told.get(&process)).flatten().copied()
    };
    let mut next: HashMap<usize, BTreeSet<usize>> = HashMap::default();
    for step in elements.iter() {
        // The limit keeps two huge steps from making an edge for each pair of their events.
        let later = Vec::from_iter(step.links("nextStep").flat_map(places).take(MAX_PARTICIPANTS));
        for place in places(step) {
            next.entry(place).or_default().extend(later.iter().filter(|&&other| other != place));
        }
    }
    for (place, later) in next {
        let ids =
            later.iter().filter_map(|&other| events[other].as_ref().ok()?.id.clone()).collect();
        if let Ok(event) = &mut events[place] {
            event.next = ids;
        }
    }
}
