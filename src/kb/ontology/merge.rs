//! Merges the statements of all files into one ontology.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::alternative_ids::{self, Claims};
use super::graph::{Fact, Node, Ontology};
use super::provenance::{FileGroup, Provenance};
use super::statement::{Expression, Name, PlainFact, Statement};
use crate::event::roles;

/// An ontology that is still being read.
#[derive(Default)]
pub struct Statements {
    nodes: HashMap<Name, Node>,
    alternative_ids: Claims,
    provenance: Provenance,
    plain_facts: Vec<PlainFact>,
    imports: BTreeSet<String>,
    files: BTreeSet<String>,
}

impl Statements {
    /// Adds all that one file says. If the file has a name, its individuals are one group.
    pub fn add_file(&mut self, statements: Vec<Statement>) {
        let file = FileGroup::of(&statements);
        for statement in statements {
            if let Statement::Instance(individual, _) = &statement
                && let Some(group) = file.group(individual)
            {
                // An individual that several files have is in the same group in any order of them.
                let own = &mut self.node(individual.clone()).group;
                *own = own.take().into_iter().chain([group.to_owned()]).min();
            }
            self.add(statement);
        }
    }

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
            Statement::Plain(fact) => self.plain_facts.push(fact),
            Statement::Label(name, text) => self.node(name).labels.push(text),
            Statement::Synonym(name, text) => self.node(name).synonyms.push(text),
            Statement::Definition(name, text) => self.node(name).definitions.push(text),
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
            Statement::AlternativeId(id, term) => {
                self.node(term.clone());
                self.alternative_ids.entry(id).or_default().insert(term);
            }
            Statement::Title(model, title) => self.provenance.add_title(model, title),
            Statement::Evidence { subject, object, evidence } => {
                self.provenance.add_evidence(subject, object, evidence);
            }
            Statement::Source(evidence, source) => self.provenance.add_source(evidence, source),
            Statement::Ontology(iri) => {
                self.files.insert(without_extension(&iri).to_owned());
            }
            Statement::Import(iri) => {
                self.imports.insert(iri);
            }
        }
    }

    pub fn into_ontology(self) -> Ontology {
        let Statements { mut nodes, alternative_ids, provenance, mut plain_facts, imports, files } =
            self;
        let primary_ids = alternative_ids::resolve(&mut nodes, &alternative_ids);
        drop_stand_ins(&mut nodes);
        let (mut aliases, mut pairs) = (Vec::new(), Vec::new());
        for (name, node) in &mut nodes {
            // A relation's id is the xref that the shipped roles know.
            node.aliases.sort_by_cached_key(|id| (roles::shipped_role(id).is_none(), id.clone()));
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
        let is_missing = |iri: &String| !files.contains(without_extension(iri));
        let mut ontology = Ontology::new(nodes, imports.into_iter().filter(is_missing).collect());
        ontology.primary_ids = primary_ids;
        ontology.provenance = provenance;
        plain_facts.sort_unstable();
        plain_facts.dedup();
        ontology.plain_facts = plain_facts;
        ontology.add_parents(pairs);
        ontology
    }
}

/// A format that has no name for a participant makes one of its event's. Where another file of the same
/// model does name that participant, the two are one.
fn drop_stand_ins(nodes: &mut HashMap<Name, Node>) {
    let mut repeats = Vec::new();
    for (name, node) in nodes.iter() {
        let stands_in = |fact: &&Fact| {
            fact.object
                .strip_prefix(&**name)
                .is_some_and(|rest| rest.starts_with(&format!("/{}/", fact.relation)))
        };
        let class = |fact: &Fact| nodes.get(&fact.object).and_then(|own| own.types.first());
        for fact in node.facts.iter().filter(stands_in) {
            let mut named =
                node.facts.iter().filter(|own| own.relation == fact.relation && !stands_in(own));
            if named.any(|own| class(own) == class(fact)) {
                repeats.push((name.clone(), fact.clone()));
            }
        }
    }
    for (name, repeat) in repeats {
        nodes.entry(name).or_default().facts.retain(|fact| *fact != repeat);
    }
}

/// OBO files import `go.obo`, and OWL files `go.owl`.
fn without_extension(iri: &str) -> &str {
    let extension = [".owl", ".obo"].into_iter().find_map(|extension| iri.strip_suffix(extension));
    extension.unwrap_or(iri.trim_end_matches(['/', '#']))
}
