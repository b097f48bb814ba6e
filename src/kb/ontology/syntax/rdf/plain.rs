//! Reads RDF as plain facts: each triple says something of its subject, and OWL has no meaning.

use foldhash::{HashMap, HashSet};
use oxrdf::vocab::xsd;
use oxrdf::{Literal, Term, Triple};

use super::graph::name_of;
use crate::input::{Fault, one_line};
use crate::kb::ontology::identifiers::local_part;
use crate::kb::ontology::statement::{Name, Object, PlainFact, Statement};
use crate::kb::ontology::syntax::names::is_built_in;
use crate::kb::ontology::syntax::output::{Output, is_english, is_wording};

/// The properties that name a thing which has no label. Beside a label they state facts.
const NAMES: [&str; 5] = [
    "http://xmlns.com/foaf/0.1/name",
    "http://schema.org/name",
    "https://schema.org/name",
    "dcterms:title",
    "dc:title",
];
/// The properties of RDF itself that say something of the world.
const TAXONOMY: [&str; 2] = ["rdf:type", "rdfs:subClassOf"];
/// The classes whose members only describe the file.
const DESCRIPTIONS: [&str; 3] = ["owl:Ontology", "owl:Axiom", "rdf:Statement"];

#[derive(Default)]
pub struct PlainTriples {
    output: Output,
    facts: Vec<PlainFact>,
    /// The parsers label blank nodes at random, so they are numbered as they appear.
    blank_nodes: HashMap<Term, usize>,
    /// The labels of blank nodes, whose names wait for the digest of the file.
    blank_labels: Vec<(Name, String)>,
    labelled: HashSet<Name>,
    descriptions: HashSet<Name>,
}

impl PlainTriples {
    pub fn add(&mut self, triple: Triple, line: u64) -> Result<(), Fault> {
        let subject = self.name(triple.subject.into(), line)?;
        let predicate = name_of(&triple.predicate, line)?;
        let object = match triple.object {
            Term::Literal(text) if !is_english(text.language().unwrap_or_default()) => {
                return Ok(());
            }
            Term::Literal(text) if is_wording(&predicate) => {
                let is_label = matches!(predicate.as_str(), "rdfs:label" | "skos:prefLabel");
                match is_label {
                    true => self.label(subject, text.value()),
                    false if is_blank(&subject) => {}
                    false => self.output.annotate(&subject, &predicate, text.value(), ""),
                }
                return Ok(());
            }
            Term::Literal(text) if text.value().trim().is_empty() => return Ok(()),
            Term::Literal(text) => value(&text),
            node => Object::Thing(self.name(node, line)?),
        };
        match &object {
            Object::Thing(class) if predicate == "rdf:type" && DESCRIPTIONS.contains(&&**class) => {
                self.descriptions.insert(subject);
            }
            _ if is_built_in(&predicate) && !TAXONOMY.contains(&predicate.as_str()) => {}
            Object::Thing(class) if is_built_in(class) || class.starts_with("skos:") => {}
            _ => self.facts.push(PlainFact { subject, predicate, object }),
        }
        Ok(())
    }

    fn name(&mut self, node: Term, line: u64) -> Result<Name, Fault> {
        if let Term::NamedNode(node) = &node {
            return name_of(node, line);
        }
        let next = self.blank_nodes.len();
        Ok(format!("_:{}", self.blank_nodes.entry(node).or_insert(next)))
    }

    fn label(&mut self, name: Name, text: &str) {
        match is_blank(&name) {
            true => self.blank_labels.push((name.clone(), text.to_owned())),
            false => self.output.annotate(&name, "rdfs:label", text, ""),
        }
        self.labelled.insert(name);
    }

    /// `digest` keeps the blank nodes of this file apart from those of others.
    pub fn finish(mut self, digest: u64) -> Output {
        let mut facts = std::mem::take(&mut self.facts);
        let labelled = std::mem::take(&mut self.labelled);
        facts.retain(|PlainFact { subject, predicate, object }| match object {
            _ if self.descriptions.contains(subject) => false,
            Object::Text(text) if NAMES.contains(&&**predicate) && !labelled.contains(subject) => {
                self.label(subject.clone(), text);
                false
            }
            _ => true,
        });
        let own = |name: &mut Name| {
            if is_blank(name) {
                *name = format!("{name}-{digest:016x}");
            }
        };
        for (mut name, label) in self.blank_labels {
            own(&mut name);
            self.output.annotate(&name, "rdfs:label", &label, "");
        }
        for mut fact in facts {
            own(&mut fact.subject);
            if let Object::Thing(name) = &mut fact.object {
                own(name);
            }
            self.output.give(Statement::Plain(fact));
        }
        self.output
    }
}

fn is_blank(name: &str) -> bool {
    name.starts_with("_:")
}

fn value(literal: &Literal) -> Object {
    let (text, datatype) = (one_line(literal.value()), literal.datatype());
    if datatype == xsd::STRING || literal.language().is_some() {
        Object::Text(text)
    } else if datatype.as_str().starts_with("http://www.w3.org/") || text.parse::<f64>().is_err() {
        Object::Value(text)
    } else {
        // DBpedia gives a number's unit as its datatype.
        Object::Value(format!("{text} ({})", local_part(datatype.as_str())))
    }
}
