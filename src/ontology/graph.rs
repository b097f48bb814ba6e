//! The statements of several files, sorted by what they are about.

use std::cell::OnceCell;
use std::collections::{BTreeSet, VecDeque};

use foldhash::{HashMap, HashSet};
use framewright_core::fold::fold;

use super::naming::{is_opaque, local_part};
use super::statement::{Expression, Name, Statement};
use super::syntax::canonical;
use crate::roles;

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
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    pub relation: Name,
    pub object: Name,
    pub holds: bool,
}

/// An ontology that is still being read.
#[derive(Default)]
pub struct Statements {
    nodes: HashMap<Name, Node>,
    imports: BTreeSet<String>,
    files: BTreeSet<String>,
}

#[derive(Default)]
pub struct Ontology {
    nodes: HashMap<Name, Node>,
    /// The IRIs that go by their last part, because that is readable and no other name has it.
    by_local: HashMap<String, Name>,
    by_label: OnceCell<HashMap<String, Vec<Name>>>,
    pub missing_imports: Vec<String>,
}

impl Extend<Statement> for Statements {
    fn extend<I: IntoIterator<Item = Statement>>(&mut self, statements: I) {
        statements.into_iter().for_each(|statement| self.add(statement));
    }
}

impl Statements {
    fn node(&mut self, name: Name) -> &mut Node {
        self.nodes.entry(name).or_default()
    }

    /// Gives a node to each name in an expression.
    fn mention(&mut self, expression: Expression) -> Expression {
        expression.visit_names(&mut |name| {
            if !self.nodes.contains_key(name) {
                self.node(name.clone());
            }
        });
        expression
    }

    fn add(&mut self, statement: Statement) {
        match statement {
            Statement::SubClass(class, of) => {
                let of = self.mention(of);
                self.node(class).superclasses.push(of);
            }
            Statement::Equivalent(class, to) => {
                let to = self.mention(to);
                self.node(class).equivalents.push(to);
            }
            Statement::Instance(individual, class) => {
                let class = self.mention(class);
                self.node(individual).types.push(class);
            }
            Statement::Fact { subject, relation, object, holds } => {
                self.node(relation.clone());
                self.node(object.clone());
                self.node(subject).facts.push(Fact { relation, object, holds });
            }
            Statement::Label(name, text) => self.node(name).labels.extend(one_line(&text)),
            Statement::Synonym(name, text) => self.node(name).synonyms.extend(one_line(&text)),
            Statement::Definition(name, text) => {
                self.node(name).definitions.extend(one_line(&text))
            }
            Statement::Obsolete(name) => self.node(name).is_obsolete = true,
            Statement::SubRelation(relation, of) => self.node(relation).parents.push(of),
            Statement::Inverse(one, other) => {
                self.node(other.clone()).inverses.push(one.clone());
                self.node(one).inverses.push(other);
            }
            Statement::Alias(name, id) => {
                self.node(id.clone());
                self.node(name).aliases.push(id);
            }
            Statement::Ontology(iri) => drop(self.files.insert(without_extension(&iri).to_owned())),
            Statement::Import(iri) => drop(self.imports.insert(iri)),
        }
    }

    pub fn into_ontology(self) -> Ontology {
        let Statements { mut nodes, imports, files } = self;
        let (mut aliases, mut pairs) = (Vec::new(), Vec::new());
        for (name, node) in &mut nodes {
            // A relation's id is the xref that the shipped roles know.
            node.aliases.sort_by_cached_key(|id| (roles::shipped(id).is_none(), id.clone()));
            if let Some(id) = node.aliases.first() {
                aliases.push((
                    id.clone(),
                    node.labels.clone(),
                    node.parents.clone(),
                    node.inverses.clone(),
                ));
            }
            let defining = node.equivalents.iter().filter(|to| matches!(to, Expression::And(_)));
            let parents = node.superclasses.iter().chain(defining).flat_map(Expression::classes);
            pairs.extend(parents.map(|parent| (name.clone(), parent.clone())));
        }
        for (id, labels, parents, inverses) in aliases {
            let node = nodes.entry(id).or_default();
            node.labels.extend(labels);
            node.parents.extend(parents);
            node.inverses.extend(inverses);
        }
        let mut by_local: HashMap<String, Option<Name>> = HashMap::default();
        for (name, local) in nodes.keys().map(|name| (name, local_part(name))) {
            if name.contains("://") && !is_opaque(name) && !nodes.contains_key(local) {
                by_local
                    .entry(local.to_owned())
                    .and_modify(|only| *only = None)
                    .or_insert(Some(name.clone()));
            }
        }
        let mut ontology = Ontology {
            nodes,
            by_local: by_local
                .into_iter()
                .filter_map(|(local, name)| Some((local, name?)))
                .collect(),
            by_label: OnceCell::new(),
            missing_imports: imports
                .into_iter()
                .filter(|iri| !files.contains(without_extension(iri)))
                .collect(),
        };
        ontology.add_parents(pairs);
        ontology
    }
}

/// OBO files import `go.obo`, and OWL files `go.owl`.
fn without_extension(iri: &str) -> &str {
    let extension = [".owl", ".obo"].into_iter().find_map(|extension| iri.strip_suffix(extension));
    extension.unwrap_or(iri.trim_end_matches(['/', '#']))
}

fn one_line(text: &str) -> Option<String> {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    Some(words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
        .filter(|text| !text.is_empty())
}

fn tidy<T: Ord>(list: &mut Vec<T>) {
    list.sort_unstable();
    list.dedup();
}

impl Ontology {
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

    /// The node of a name, which may be short.
    pub fn get(&self, name: &str) -> Option<(&Name, &Node)> {
        self.nodes.get_key_value(self.by_local.get(name).map_or(name, String::as_str))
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
            None => {
                self.by_label.get_or_init(by_label).get(&fold(text)).into_iter().flatten().collect()
            }
        }
    }

    /// The classes at or below any of `tops`. A taxonomy may have cycles.
    pub fn descendants<'o>(&'o self, tops: impl IntoIterator<Item = &'o Name>) -> HashSet<&'o str> {
        self.closure(tops, |node| &node.children).collect()
    }

    /// Whether a class or a relation is at or below another.
    pub fn is_below(&self, name: &Name, other: &Name) -> bool {
        name == other
            || self
                .closure([name], |node| &node.parents)
                .take(SEARCHED_ANCESTORS)
                .any(|above| above == other)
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

impl Expression {
    /// The expressions that all hold where this one does.
    pub fn conjuncts(&self) -> Vec<&Expression> {
        match self {
            Expression::And(parts) => parts.iter().flat_map(Expression::conjuncts).collect(),
            other => vec![other],
        }
    }

    /// The named classes among its conjuncts, but for those that say nothing.
    pub fn classes(&self) -> impl Iterator<Item = &Name> {
        self.conjuncts().into_iter().filter_map(|part| match part {
            Expression::Class(name) if !name.starts_with("owl:") => Some(name),
            _ => None,
        })
    }

    fn visit_names(&self, visit: &mut dyn FnMut(&Name)) {
        match self {
            Expression::Class(name) => visit(name),
            Expression::And(parts) | Expression::Or(parts) => {
                parts.iter().for_each(|part| part.visit_names(visit))
            }
            Expression::Not(inner) => inner.visit_names(visit),
            Expression::Some(relation, filler)
            | Expression::Only(relation, filler)
            | Expression::Count { relation, filler, .. } => {
                visit(relation);
                filler.visit_names(visit);
            }
            Expression::Value(relation, individual) => {
                [relation, individual].into_iter().for_each(visit)
            }
            Expression::Unsupported(_) => {}
        }
    }
}
