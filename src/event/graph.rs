//! Events with the relations between them, the groups that they came in, and their entities.

use std::sync::OnceLock;

use foldhash::HashMap;
use pathfinding::undirected::connected_components::connected_components;

use super::roles::{self, Relation};
use super::{Arg, Event};

/// The events of a knowledge base, each known by its place among them.
#[derive(Clone, Debug, Default)]
pub struct EventGraph {
    events: Vec<Event>,
    edges: Vec<Edge>,
    /// A build never asks for these.
    entities: OnceLock<HashMap<String, EntityId>>,
}

/// A relation between two events of a graph. It runs one way, whichever event stated it: both
/// "A regulates B" and "B is regulated by A" start at A.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edge {
    /// The place of the event at its start.
    pub from: usize,
    /// The place of the event at its end.
    pub to: usize,
    /// What the first is to the second.
    pub relation: Relation,
    /// The place of the event that states it, and of the argument that does so. No argument states
    /// the order of the steps of a pathway.
    pub stated_by: Option<(usize, usize)>,
}

/// The identity of an entity in a graph. All mentions of one thing have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(usize);

/// Events that belong together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The name that they came under. Without one, shared entities and edges connect them.
    pub name: Option<String>,
    /// Their places, in rising order.
    pub events: Vec<usize>,
}

impl EventGraph {
    /// The graph of these events. A relation to an event that is not among them makes no edge.
    pub fn new(events: Vec<Event>) -> EventGraph {
        let mut places: HashMap<&str, usize> = HashMap::default();
        for (place, event) in events.iter().enumerate() {
            if let Some(id) = &event.id {
                places.entry(id).or_insert(place);
            }
        }
        let mut edges = Vec::new();
        for (place, event) in events.iter().enumerate() {
            for (index, arg) in event.args.iter().enumerate() {
                let known = roles::shipped_for(arg).and_then(|role| role.edge);
                let (relation, is_reversed) = known.unwrap_or((Relation::Other, false));
                for &other in arg.targets.iter().filter_map(|id| places.get(id.as_str())) {
                    let (from, to) = if is_reversed { (other, place) } else { (place, other) };
                    edges.push(Edge { from, to, relation, stated_by: Some((place, index)) });
                }
            }
            for &to in event.next.iter().filter_map(|id| places.get(id.as_str())) {
                edges.push(Edge { from: place, to, relation: Relation::Precedes, stated_by: None });
            }
        }
        EventGraph { events, edges, entities: OnceLock::new() }
    }

    /// The events, in the order in which they were given.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The events, taken out of the graph.
    pub fn into_events(self) -> Vec<Event> {
        self.events
    }

    /// The relations between them, in the order in which they are stated.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The identity of an argument's filler, if that is an entity of this graph.
    pub fn entity(&self, arg: &Arg) -> Option<EntityId> {
        let entities = self.entities.get_or_init(|| {
            let mut entities = HashMap::default();
            for name in self.events.iter().flat_map(entity_names) {
                if !entities.contains_key(name) {
                    entities.insert(name.to_owned(), EntityId(entities.len()));
                }
            }
            entities
        });
        entities.get(arg.filler.entity()?).copied()
    }

    /// The groups, in the order of their first events. Each event is in exactly one.
    pub fn groups(&self) -> Vec<Group> {
        #[derive(Clone, PartialEq, Eq, Hash)]
        enum Node<'g> {
            Event(usize),
            Entity(&'g str),
            Name(&'g str),
        }
        let is_loose = |place: usize| self.events[place].group.is_none();
        let mut neighbours: Vec<Vec<Node>> = (self.events.iter())
            .map(|event| match &event.group {
                Some(name) => vec![Node::Name(name)],
                None => entity_names(event).map(Node::Entity).collect(),
            })
            .collect();
        for edge in self.edges.iter().filter(|edge| is_loose(edge.from) && is_loose(edge.to)) {
            neighbours[edge.from].push(Node::Event(edge.to));
        }
        let starts: Vec<Node> = (0..self.events.len()).map(Node::Event).collect();
        let components = connected_components(&starts, |node| match node {
            Node::Event(place) => neighbours[*place].clone(),
            _ => Vec::new(),
        });
        let group = |component: std::collections::HashSet<Node>| {
            let places = component.into_iter().filter_map(|node| match node {
                Node::Event(place) => Some(place),
                _ => None,
            });
            let mut events: Vec<usize> = places.collect();
            events.sort_unstable();
            Group { name: self.events[events[0]].group.clone(), events }
        };
        let mut groups: Vec<Group> = components.into_iter().map(group).collect();
        groups.sort_unstable_by_key(|group| group.events[0]);
        groups
    }
}

/// The names of the entities in an event and in those inside it.
fn entity_names(event: &Event) -> impl Iterator<Item = &str> {
    let args = event.and_nested().into_iter().flat_map(|event| &event.args);
    args.filter_map(|arg| arg.filler.entity())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::Sign;

    fn event(id: &str, agent: &str, relations: &[(&str, &str)]) -> Event {
        let mut event = Event { id: Some(id.into()), ..Event::new("Act").with("agent", agent) };
        event.args.extend(relations.iter().map(|&(role, target)| Arg {
            targets: vec![target.into()],
            ..Arg::new(role, Event::new("Act"))
        }));
        event
    }

    #[test]
    fn an_edge_runs_the_same_way_whichever_event_states_it() {
        let graph = EventGraph::new(vec![
            event("a", "ATM", &[("negatively regulates", "b"), ("regulates", "elsewhere")]),
            event("b", "p53", &[("RO:0002335", "a"), ("mimics", "a")]),
        ]);
        let edges = graph.edges().iter().map(|edge| (edge.from, edge.to, edge.relation));
        let inhibits = (0, 1, Relation::Regulates(Sign::Negative));
        assert_eq!(Vec::from_iter(edges), [inhibits, inhibits, (1, 0, Relation::Other)]);
        assert_eq!(graph.edges()[1].stated_by, Some((1, 1)));
    }

    #[test]
    fn events_without_a_named_group_are_grouped_by_what_connects_them() {
        let named = |event| Event { group: Some("repair".into()), ..event };
        let graph = EventGraph::new(vec![
            event("a", "ATM", &[]),
            named(event("b", "ATM", &[])),
            event("c", "p53", &[("regulates", "d")]),
            event("d", "ATM", &[]),
            event("e", "MDM2", &[("regulates", "b")]),
            named(event("f", "ATR", &[])),
        ]);
        let groups = graph.groups().into_iter().map(|group| (group.name, group.events));
        let expected =
            [(None, vec![0, 2, 3]), (Some("repair".into()), vec![1, 5]), (None, vec![4])];
        assert_eq!(Vec::from_iter(groups), expected);
        let agent = |place: usize| graph.entity(&graph.events()[place].args[0]).unwrap();
        assert!(agent(0) == agent(3) && agent(0) != agent(2));
    }
}
