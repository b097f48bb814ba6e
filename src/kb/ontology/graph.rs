//! An ontology: all that is said of each name, and the taxonomy over them.

use std::cell::OnceCell;
use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use framewright_core::fold::fold;

use super::identifiers::{is_opaque, local_part};
use super::provenance::Provenance;
use super::statement::{Expression, Name, PlainFact};
use super::syntax::canonical;
use crate::input::composed;

/// Classes seldom have so many ancestors. Without a limit, a deep taxonomy would take square time.
const SEARCHED_ANCESTORS: usize = 200;

/// All that is said of one class, individual or relation. Every list is sorted and has no repeats.
#[derive(Default)]
pub struct Node {
    /// The best first.
    pub labels: Vec<String>,
    pub synonyms: Vec<String>,
    pub definitions: Vec<String>,
    pub is_obsolete: bool,
    /// The named classes among its superclasses and in its definitions, or a relation's parents.
    pub parents: Vec<Name>,
    pub children: Vec<Name>,
    pub superclasses: Vec<Expression>,
    pub equivalents: Vec<Expression>,
    pub types: Vec<Expression>,
    pub facts: Vec<Fact>,
    pub inverses: Vec<Name>,
    /// Other ids of a relation.
    pub aliases: Vec<Name>,
    /// The name of the file that an individual came in.
    pub group: Option<Name>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    pub relation: Name,
    pub object: Name,
    pub holds: bool,
}

#[derive(Default)]
pub struct Ontology {
    nodes: HashMap<Name, Node>,
    /// The IRIs that go by their last part, because that is readable and no other name has it.
    by_local: HashMap<String, Name>,
    by_label: OnceCell<HashMap<String, Vec<Name>>>,
    /// The term that each alternative id stands for. Such an id has no node of its own.
    pub primary_ids: HashMap<Name, Name>,
    pub provenance: Provenance,
    /// Sorted, and without repeats.
    pub plain_facts: Vec<PlainFact>,
    pub missing_imports: Vec<String>,
}

fn tidy<T: Ord>(list: &mut Vec<T>) {
    list.sort_unstable();
    list.dedup();
}

impl Ontology {
    pub fn new(nodes: HashMap<Name, Node>, missing_imports: Vec<String>) -> Ontology {
        let mut by_local: HashMap<String, Option<Name>> = HashMap::default();
        for (name, local) in nodes.keys().map(|name| (name, local_part(name))) {
            if name.contains("://") && !is_opaque(name) && !nodes.contains_key(local) {
                by_local
                    .entry(local.to_owned())
                    .and_modify(|only| *only = None)
                    .or_insert(Some(name.clone()));
            }
        }
        let by_local = by_local.into_iter().filter_map(|(local, name)| Some((local, name?)));
        Ontology { nodes, by_local: by_local.collect(), missing_imports, ..Ontology::default() }
    }

    /// Adds pairs of a class and its parent to the taxonomy.
    pub fn add_parents(&mut self, pairs: Vec<(String, String)>) {
        for (child, parent) in pairs.into_iter().filter(|(child, parent)| child != parent) {
            let [child, parent] =
                [child, parent].map(|name| self.by_local.get(&name).cloned().unwrap_or(name));
            self.nodes.entry(parent.clone()).or_default().children.push(child.clone());
            self.nodes.entry(child).or_default().parents.push(parent);
        }
        for node in self.nodes.values_mut() {
            // Older releases of an ontology spell some labels as identifiers.
            node.labels.sort_unstable_by(|a, b| (a.contains('_'), a).cmp(&(b.contains('_'), b)));
            node.labels.dedup();
            node.is_obsolete |= node.labels.iter().any(|label| label.starts_with("obsolete "));
            let Node { synonyms, definitions, parents, children, inverses, .. } = node;
            [synonyms, definitions, parents, children, inverses].into_iter().for_each(tidy);
            [&mut node.superclasses, &mut node.equivalents, &mut node.types]
                .into_iter()
                .for_each(tidy);
            tidy(&mut node.facts);
        }
    }

    /// The definitions of the terms that are not obsolete, sorted.
    pub fn definitions(&self) -> Vec<String> {
        let mut all: Vec<String> = self
            .nodes
            .values()
            .filter(|node| !node.is_obsolete)
            .flat_map(|node| node.definitions.clone())
            .collect();
        tidy(&mut all);
        all
    }

    /// How many classes have a label, synonyms, and a parent.
    pub fn sizes(&self) -> [u64; 3] {
        let lists: [fn(&Node) -> &Vec<String>; 3] =
            [|node| &node.labels, |node| &node.synonyms, |node| &node.parents];
        lists.map(|list| {
            self.nodes.values().filter(|node| !node.is_obsolete && !list(node).is_empty()).count()
                as u64
        })
    }

    /// Every node, in no order.
    pub fn nodes(&self) -> impl Iterator<Item = (&Name, &Node)> {
        self.nodes.iter()
    }

    /// The node of a name, which may be short or an alternative id.
    pub fn get(&self, name: &str) -> Option<(&Name, &Node)> {
        let whole = self.by_local.get(name).or_else(|| self.primary_ids.get(name));
        self.nodes.get_key_value(whole.map_or(name, String::as_str))
    }

    pub fn node(&self, name: &str) -> Option<&Node> {
        self.get(name).map(|(_, node)| node)
    }

    /// The name that events and the lexicon use: `Block` for `http://example.org/kb#Block`.
    pub fn short<'n>(&self, name: &'n str) -> &'n str {
        let local = local_part(name);
        if self.by_local.get(local).is_some_and(|whole| whole == name) { local } else { name }
    }

    /// The node that a user means by an IRI, a CURIE or a short name.
    pub fn identify(&self, text: &str) -> Option<&Name> {
        let found = self.get(text).or_else(|| self.get(&canonical(text.trim_matches(['<', '>']))));
        found.map(|(name, _)| name)
    }

    /// The same, or else the nodes with that label.
    pub fn resolve(&self, text: &str) -> Vec<&Name> {
        let by_label = || {
            let mut index: HashMap<String, Vec<Name>> = HashMap::default();
            for (name, node) in self.nodes.iter().filter(|(_, node)| !node.is_obsolete) {
                node.labels
                    .iter()
                    .for_each(|label| index.entry(fold(label)).or_default().push(name.clone()));
            }
            index.values_mut().for_each(tidy);
            index
        };
        match self.identify(text) {
            Some(name) => vec![name],
            None => self
                .by_label
                .get_or_init(by_label)
                .get(&fold(&composed(text)))
                .into_iter()
                .flatten()
                .collect(),
        }
    }

    /// The classes at or below any of `tops`. A taxonomy may have cycles.
    pub fn descendants<'o>(&'o self, tops: impl IntoIterator<Item = &'o Name>) -> HashSet<&'o str> {
        self.closure(tops, |node| &node.children).collect()
    }

    /// Whether a class or a relation is at or below another.
    pub fn is_below(&self, name: &Name, other: &Name) -> bool {
        self.lineage(name).any(|above| above == other)
    }

    /// A class or a relation, then its ancestors, the nearest first.
    pub fn lineage<'o>(&'o self, name: &'o Name) -> impl Iterator<Item = &'o str> {
        self.closure([name], |node| &node.parents).take(SEARCHED_ANCESTORS)
    }

    /// Each name once, the nearest first.
    fn closure<'o>(
        &'o self,
        starts: impl IntoIterator<Item = &'o Name>,
        next: fn(&Node) -> &Vec<Name>,
    ) -> impl Iterator<Item = &'o str> {
        let (mut seen, mut waiting) = (HashSet::default(), VecDeque::from_iter(starts));
        std::iter::from_fn(move || {
            let name = std::iter::from_fn(|| waiting.pop_front())
                .find(|name| seen.insert(name.as_str()))?;
            waiting.extend(self.nodes.get(name).into_iter().flat_map(next));
            Some(name.as_str())
        })
    }
}
