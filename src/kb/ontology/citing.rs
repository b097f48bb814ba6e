//! Gives each event of a model its group, that group's title, and the publications behind it.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::graph::Ontology;
use crate::event::Event;

/// An event cites the evidence for itself, for its own facts, for those that its participants state
/// of it, and for what a participant has as a part or lies in. It does not cite another event's.
pub fn add_groups_and_references(ontology: &Ontology, events: &mut [Event]) {
    let node = |event: &Event| ontology.node(event.id.as_ref()?);
    let ids: HashSet<String> =
        events.iter().filter(|event| node(event).is_some()).flat_map(|e| e.id.clone()).collect();
    let mut cited: HashMap<&str, Vec<&str>> = HashMap::default();
    for (subject, object, source) in ontology.provenance.citations() {
        let stated_of = object.filter(|&object| ids.contains(object) && !ids.contains(subject));
        cited.entry(stated_of.unwrap_or(subject)).or_default().push(source);
    }
    for event in events {
        let (Some(node), Some(id)) = (node(event), &event.id) else { continue };
        if event.group.is_none() {
            event.group.clone_from(&node.group);
        }
        if let (Some(group), None) = (&event.group, &event.group_title) {
            event.group_title = ontology.provenance.title(group).cloned();
        }
        if event.references.is_empty() && !cited.is_empty() {
            let told = with_participants(ontology, id, &ids);
            let sources = told.iter().filter_map(|name| cited.get(name)).flatten();
            event.references =
                BTreeSet::from_iter(sources).into_iter().map(|&s| s.into()).collect();
        }
    }
}

/// A participant, its whole, that whole's cell and that cell's organ are as far as models go.
const FURTHEST: usize = 4;

/// An event, and the things that its facts lead to without passing another event.
fn with_participants<'o>(
    ontology: &'o Ontology,
    event: &'o str,
    events: &HashSet<String>,
) -> HashSet<&'o str> {
    let (mut seen, mut last) = (HashSet::from_iter([event]), vec![event]);
    for _ in 0..FURTHEST {
        let facts = last.iter().filter_map(|name| ontology.node(name)).flat_map(|node| &node.facts);
        let objects = facts.map(|fact| fact.object.as_str());
        last = objects.filter(|&object| !events.contains(object) && seen.insert(object)).collect();
    }
    seen
}
