//! Finds the classes and individuals that are events.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::{HashMap, HashSet};
use framewright_core::stop::Stop;

use super::graph::{Fact, Node, Ontology};
use super::naming::CHEMICAL;
use super::relations::{EventCriteria, Relation, inverse_role};
use super::statement::{Expression, Name};
use crate::event::{Arg, Event};
use crate::input::InputError;

/// How many names a warning lists.
const LISTED: usize = 8;

pub struct FoundEvents {
    pub events: Vec<Event>,
    pub left_out: Vec<InputError>,
    pub warnings: Vec<String>,
    pub without_roles: usize,
}

/// An ontology with what has been worked out of it.
pub struct Finder<'o> {
    pub ontology: &'o Ontology,
    criteria: &'o EventCriteria,
    relations: RefCell<HashMap<String, Relation>>,
    event_classes: HashSet<&'o str>,
    /// Facts that the files state the other way round, by their event.
    inverted: HashMap<&'o str, Vec<Fact>>,
    /// The other facts whose object is an individual, by that object. Each has its subject as its object.
    pub incoming: HashMap<&'o str, Vec<Fact>>,
    /// The ids that stand in a sentence for want of a label.
    pub opaque: RefCell<BTreeSet<String>>,
}

/// The events of other formats, with any labels that the ontology has for them, and then its own.
pub fn events(
    ontology: &Ontology,
    criteria: &EventCriteria,
    others: impl Iterator<Item = Event>,
    stop: &Stop,
) -> FoundEvents {
    let finder = Finder::new(ontology, criteria);
    let events = stop.cut_short(others).map(|event| finder.labelled(event)).collect();
    let mut found =
        FoundEvents { events, left_out: Vec::new(), warnings: Vec::new(), without_roles: 0 };
    let mut nodes: Vec<(&Name, &Node)> =
        ontology.nodes().filter(|(_, node)| !node.is_obsolete).collect();
    nodes.sort_unstable_by_key(|&(name, _)| name);
    let mut obsolete = Vec::new();
    for (name, node) in stop.cut_short(nodes) {
        let is_class = finder.is_event_class(name);
        if !is_class && !finder.is_event_individual(name) {
            continue;
        } else if finder.types(node).any(|class| finder.is_obsolete(class)) {
            obsolete.push(name.clone());
            continue;
        }
        let mut event =
            if is_class { finder.of_class(name, node) } else { finder.of_individual(name, node) };
        event.id = Some(name.clone());
        match event.check() {
            Ok(()) if event.args.is_empty() => found.without_roles += 1,
            Ok(()) => found.events.push(event),
            Err(cause) => found.left_out.push(InputError::new(name, cause)),
        }
    }
    share_common_names(&mut found.events);
    let opaque = Vec::from_iter(finder.opaque.take());
    let warnings = [
        (
            "imports are not downloaded; add the files that you need to --kb",
            &ontology.missing_imports,
            usize::MAX,
        ),
        (
            "terms without a label are shown by their ids; add the ontologies that name them to --kb",
            &opaque,
            LISTED,
        ),
        ("individuals of an obsolete class are left out", &obsolete, LISTED),
    ];
    for (warning, names, most) in warnings.into_iter().filter(|(_, names, _)| !names.is_empty()) {
        let more = names.len().saturating_sub(most);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        found
            .warnings
            .push(format!("{warning}: {}{more}", names[..most.min(names.len())].join(", ")));
    }
    found
}

/// Where an event's label does not name a chemical, it goes by what other labels mostly call it.
fn share_common_names(events: &mut [Event]) {
    let is_chemical =
        |arg: &Arg| arg.class.as_deref() == Some(CHEMICAL) && arg.words.label.is_some();
    let mut uses: HashMap<String, BTreeMap<String, usize>> = HashMap::default();
    let is_named = |event: &Event, arg: &Arg| {
        arg.words.called.is_some() || event.label().contains(arg.label())
    };
    for event in events.iter() {
        for arg in event.args.iter().filter(|arg| is_chemical(arg) && is_named(event, arg)) {
            let called = arg.words.called.as_deref().unwrap_or(arg.label());
            *uses
                .entry(arg.filler.name().to_owned())
                .or_default()
                .entry(called.to_owned())
                .or_default() += 1;
        }
    }
    for event in events {
        for index in 0..event.args.len() {
            let arg = &event.args[index];
            let names =
                uses.get(arg.filler.name()).filter(|_| is_chemical(arg) && !is_named(event, arg));
            // "Iron" would lose what "iron(2+)" says, so only a name that is no part of its own will do.
            let commonest = names.and_then(|names| names.iter().max_by_key(|&(_, count)| count));
            if let Some((name, _)) = commonest
                .filter(|(name, _)| name.split(' ').all(|word| !arg.label().contains(word)))
            {
                event.args[index].words.called = Some(name.clone());
            }
        }
    }
}

/// The cause for a knowledge base that has no event.
pub fn nothing_found(without_roles: usize) -> String {
    format!(
        "no event with a role was found ({without_roles} had none). Looked for JSON Lines, KBGen and \
         id,event,role,entity rows; and in ontologies for \"some\" restrictions and facts on classes \
         and individuals that are under Event, BFO:0000015, GO:0008150 or GO:0003674, or have a known \
         role such as agent or has input. Name your own root with --event-root, or your roles with --roles"
    )
}

impl<'o> Finder<'o> {
    fn new(ontology: &'o Ontology, criteria: &'o EventCriteria) -> Finder<'o> {
        let (relations, event_classes, inverted, incoming, opaque) = Default::default();
        let mut finder =
            Finder { ontology, criteria, relations, event_classes, inverted, incoming, opaque };
        let upper = |kind| {
            ontology.nodes().map(|(name, _)| name).filter(move |name| ontology.is_upper(name, kind))
        };
        let things = ontology.descendants(upper("thing"));
        let marked = ontology.nodes().filter(|(name, node)| {
            !things.contains(name.as_str())
                && node
                    .superclasses
                    .iter()
                    .chain(&node.equivalents)
                    .any(|of| finder.has_event_role(of))
        });
        let named = criteria.roots.iter().flat_map(|root| ontology.resolve(root));
        let event_classes =
            ontology.descendants(upper("event").chain(named).chain(marked.map(|(name, _)| name)));
        finder.event_classes = event_classes;

        let mut inverses = HashMap::default();
        for (subject, node) in ontology.nodes() {
            for Fact { relation, object, holds } in &node.facts {
                let inverse = inverses
                    .entry(relation)
                    .or_insert_with(|| inverse_role(relation, ontology, criteria));
                let facts =
                    if inverse.is_some() { &mut finder.inverted } else { &mut finder.incoming };
                let relation = inverse.as_ref().unwrap_or(relation).clone();
                facts.entry(object).or_default().push(Fact {
                    relation,
                    object: subject.clone(),
                    holds: *holds,
                });
            }
        }
        finder.incoming.values_mut().for_each(|facts| facts.sort_unstable());
        finder
    }

    pub fn relation(&self, name: &str) -> Relation {
        let mut relations = self.relations.borrow_mut();
        let new = || Relation::of(name, self.ontology, self.criteria);
        relations.entry(name.to_owned()).or_insert_with(new).clone()
    }

    fn has_event_role(&self, expression: &Expression) -> bool {
        expression.conjuncts().into_iter().any(|part| match part {
            Expression::Some(relation, _)
            | Expression::Value(relation, _)
            | Expression::Count { relation, least: 1.., .. } => self.relation(relation).marks_event,
            _ => false,
        })
    }

    pub fn is_event_class(&self, name: &str) -> bool {
        self.event_classes.contains(name)
    }

    pub fn is_event_individual(&self, name: &str) -> bool {
        let Some(node) = self.ontology.node(name) else { return false };
        self.types(node).any(|class| self.is_event_class(class))
            || node.types.iter().any(|class| self.has_event_role(class))
            || self
                .facts(name)
                .iter()
                .any(|fact| fact.holds && self.relation(&fact.relation).marks_event)
    }

    pub fn is_obsolete(&self, name: &str) -> bool {
        self.ontology.node(name).is_some_and(|node| node.is_obsolete)
    }

    pub fn types<'n>(&self, node: &'n Node) -> impl Iterator<Item = &'n Name> + use<'n> {
        node.types.iter().flat_map(Expression::classes)
    }

    /// The facts of an individual, in whichever direction they were stated.
    pub fn facts(&self, name: &str) -> Vec<&Fact> {
        let own = self.ontology.node(name).into_iter().flat_map(|node| &node.facts);
        let mut facts: Vec<&Fact> =
            own.chain(self.inverted.get(name).into_iter().flatten()).collect();
        facts.sort_unstable();
        facts.dedup();
        facts
    }
}
