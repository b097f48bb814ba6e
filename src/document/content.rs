//! What a group has to tell: its events in an order of their own, and the relations between them.

use std::borrow::Cow;

use foldhash::HashMap;

use super::genes::{self, Entry};
use super::hierarchy::Hierarchy;
use crate::event::roles::{self, Class};
use crate::event::{Arg, Edge, Event, EventGraph, Group, OBJECT, Relation, SUBJECT, State};
use crate::generate::Candidate;
use crate::kb::reaction_site;

/// The role of a fact that names what its other participants become.
pub const INTO: &str = "into";

pub struct Content<'g> {
    /// Their order depends on nothing but the events themselves.
    pub items: Vec<Item<'g>>,
    /// The edges between items, sorted. Each has items in place of the graph's events.
    pub edges: Vec<Edge>,
    /// What no item tells.
    pub unsaid: Vec<String>,
}

/// An event that is to be told.
pub struct Item<'g> {
    pub event: Cow<'g, Event>,
    /// The places in the graph of the events that it stands for.
    pub sources: Vec<usize>,
    /// Whether it denies what other evidence in the group affirms.
    pub is_disputed: bool,
    /// The curator's sentence for it, which it shares with no event that has another.
    pub pinned: Option<Candidate>,
}

/// The places of the events that are an ontology's classes, if that ontology only serves to name
/// the terms of annotations or models.
pub fn vocabulary(graph: &EventGraph) -> Vec<usize> {
    let uses_terms =
        |event: &Event| event.group.is_some() && (event.is_labelled() || event.aspect.is_some());
    let is_class = |event: &Event| {
        event.group.is_none()
            && event.is_labelled()
            && event.id.as_ref().is_some_and(|id| id.ends_with(&event.event))
    };
    let events = graph.events();
    let has_users = events.iter().any(uses_terms);
    (0..events.len()).filter(|&place| has_users && is_class(&events[place])).collect()
}

/// The class of an argument's role, as far as the shipped table and the roles of a fact tell it.
pub fn class_of(arg: &Arg, event: &Event) -> Option<Class> {
    match &arg.role {
        role if role.eq_ignore_ascii_case(SUBJECT) => Some(Class::Actor),
        role if role.eq_ignore_ascii_case(OBJECT) && event.is_fact() => Some(Class::Undergoer),
        role if role == INTO && event.is_fact() => Some(Class::Output),
        _ => roles::shipped_for(arg).map(|role| role.profile.class),
    }
}

pub fn acts(arg: &Arg, event: &Event) -> bool {
    class_of(arg, event).is_some_and(Class::acts)
}

/// Whether an event makes something of its other participants.
pub fn is_change(event: &Event) -> bool {
    event.args.iter().any(|arg| class_of(arg, event) == Some(Class::Output))
}

/// Whether an event is stated as a fact, and is neither denied nor only possible.
pub fn is_stated(event: &Event) -> bool {
    !event.negated && event.modality.is_none()
}

/// Whether the event at the start of an edge has an effect on the other.
pub fn is_causal(relation: Relation) -> bool {
    use Relation::*;
    matches!(relation, Regulates(_) | UpstreamOf(_) | ProvidesInputFor | RemovesInputFor)
}

/// A reaction that has no place of its own is where its enzyme is, and may share that place with others.
fn with_place_of_enzyme(event: &Event) -> Cow<'_, Event> {
    let mut own = Cow::Borrowed(event);
    if let [enzyme, others @ ..] = &event.args[..]
        && let [State::Located { location }] = &enzyme.state[..]
        && event.is_fact()
        && event.event.split(' ').next() == Some("catalyzes")
        && is_stated(event)
        && others.iter().all(|arg| {
            !acts(arg, event) && arg.state.is_empty() && !["in", "at"].contains(&&*arg.role)
        })
    {
        let args = &mut own.to_mut().args;
        args[0].state.clear();
        args.push(reaction_site(location));
    }
    own
}

impl<'g> Content<'g> {
    /// `pinned` has the curator's sentences by the places of their events. `hierarchy` is there if the group has annotations.
    pub fn new(
        graph: &'g EventGraph,
        group: &Group,
        edges: &[Edge],
        mut pinned: HashMap<usize, Candidate>,
        hierarchy: Option<&Hierarchy>,
    ) -> Content<'g> {
        let mut places = group.events.clone();
        // Events that differ only in their actors come together.
        places.sort_by_cached_key(|&place| {
            let event = &graph.events()[place];
            let (actors, others): (Vec<&Arg>, Vec<&Arg>) =
                event.args.iter().partition(|arg| acts(arg, event));
            let names = |args: Vec<&'g Arg>| {
                Vec::from_iter(args.into_iter().map(|arg| (&arg.role, arg.label())))
            };
            (event.aspect, !is_stated(event), event.label(), names(others), names(actors), event)
        });
        let (annotations, others): (Vec<usize>, Vec<usize>) =
            places.into_iter().partition(|&place| {
                let event = &graph.events()[place];
                event.aspect.is_some() && !pinned.contains_key(&place)
            });
        let (mut items, mut unsaid) = (Vec::new(), Vec::new());
        if let Some(hierarchy) = hierarchy {
            let summary = genes::summarise(graph.events(), &annotations, hierarchy, &mut unsaid);
            items.extend(summary.into_iter().map(
                |Entry { event, sources, is_disputed, .. }| Item {
                    event: Cow::Owned(event),
                    sources,
                    is_disputed,
                    pinned: None,
                },
            ));
        }
        let item_of: HashMap<usize, usize> = others.iter().copied().zip(items.len()..).collect();
        items.extend(others.iter().map(|&place| {
            let (event, pinned) = (&graph.events()[place], pinned.remove(&place));
            let event =
                if pinned.is_some() { Cow::Borrowed(event) } else { with_place_of_enzyme(event) };
            Item { event, sources: vec![place], is_disputed: false, pinned }
        }));
        let between_items = |edge: &Edge| {
            let (from, to) = (*item_of.get(&edge.from)?, *item_of.get(&edge.to)?);
            let stated_by = edge.stated_by.map(|(teller, arg)| (item_of[&teller], arg));
            Some(Edge { from, to, stated_by, ..*edge })
        };
        let mut edges: Vec<Edge> = edges.iter().filter_map(between_items).collect();
        edges.sort_unstable_by_key(|edge| (edge.from, edge.to, edge.relation, edge.stated_by));
        Content { items, edges, unsaid }
    }

    pub fn event(&self, item: usize) -> &Event {
        &self.items[item].event
    }

    /// The edges that start at an item.
    pub fn edges_from(&self, item: usize) -> &[Edge] {
        let start = self.edges.partition_point(|edge| edge.from < item);
        &self.edges[start..self.edges.partition_point(|edge| edge.from <= item)]
    }
}
