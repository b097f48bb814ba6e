//! Sorts triples as they arrive. Most are annotations, which are passed on or dropped at once. One
//! whose meaning depends on a blank node or a declaration is kept to the end, as triples have no order.

use oxrdf::{Literal, NamedNode, Term, Triple};

use super::evidence::AnnotatedFacts;
use super::shapes::{Id, Key, Part, ShapeKind, Shapes};
use crate::input::Fault;
use crate::kb::ontology::statement::{Expression, Name, Statement};
use crate::kb::ontology::syntax::axioms::Axioms;
use crate::kb::ontology::syntax::excerpt::excerpt;
use crate::kb::ontology::syntax::names::{self, canonical};
use crate::kb::ontology::syntax::output;
use crate::kb::ontology::syntax::tree::{Node, Tree};

/// The Turtle parser needs a base for `@prefix : <#>`. The file's path would make names depend on
/// where it lies, so this one stands in, and is taken off again.
pub const NO_BASE: &str = "x-no-base:/";

/// The types that bear on how other triples are read.
const KINDS: [(&str, ShapeKind); 8] = [
    ("owl:AnnotationProperty", ShapeKind::AnnotationProperty),
    ("owl:DatatypeProperty", ShapeKind::DataProperty),
    ("rdfs:Datatype", ShapeKind::Datatype),
    ("owl:DataRange", ShapeKind::Datatype),
    ("owl:Restriction", ShapeKind::Restriction),
    ("owl:Ontology", ShapeKind::Description),
    ("owl:Axiom", ShapeKind::Description),
    ("owl:Annotation", ShapeKind::Description),
];

/// A triple that is kept, without its subject.
enum Claim {
    SubClass(Id),
    Equivalent(Id),
    Type(Id),
    SubProperty(Id),
    /// A property and an object.
    Triple(Id, Id),
    /// A property that has a literal.
    Data(Id),
    /// The same for a label or the like on a blank node, with the literal.
    Wording(Id, Box<Literal>),
}

pub struct Graph<'g> {
    axioms: &'g mut Axioms,
    shapes: Shapes,
    annotated: AnnotatedFacts,
    /// With its subject and its line.
    claims: Vec<(Id, Claim, u64)>,
}

impl<'g> Graph<'g> {
    pub fn new(axioms: &'g mut Axioms) -> Graph<'g> {
        Graph {
            axioms,
            shapes: Shapes::default(),
            annotated: AnnotatedFacts::default(),
            claims: Vec::new(),
        }
    }

    pub fn add(&mut self, triple: Triple, line: u64) -> Result<(), Fault> {
        let (subject, predicate) = (Term::from(triple.subject), Term::from(triple.predicate));
        let (from, property) = (key(&subject, line)?, key(&predicate, line)?);
        let Key::Name(name) = &property else { return Ok(()) };
        if let Some(part) = Part::of(name) {
            let to = key(&triple.object, line)?;
            match (part, from, to) {
                (Part::InverseOf, Key::Name(one), Key::Name(other)) => {
                    self.axioms.output.give(Statement::Inverse(one, other));
                }
                // A property may be the inverse of any number of expressions, and none has a statement.
                (Part::InverseOf, Key::Name(_), _) => {}
                (part, from, to) => self.shapes.add(from, part, to, line)?,
            }
            return Ok(());
        }
        if let Term::Literal(literal) = triple.object {
            self.add_literal(from, property, literal, line);
            return Ok(());
        }
        let output = &mut self.axioms.output;
        let to = key(&triple.object, line)?;
        self.annotated.note(&subject, name, &to);
        match (name.as_str(), from, to) {
            ("rdf:type", from, Key::Name(class))
                if names::is_built_in(&class) && class != "owl:Thing" =>
            {
                if class == "owl:Ontology" {
                    iri(&subject).into_iter().for_each(|iri| output.give(Statement::Ontology(iri)));
                }
                self.declare(from, &class, line);
            }
            ("rdf:type", from, to) => self.keep(from, Claim::Type, to, line),
            ("rdfs:subClassOf", Key::Name(class), Key::Name(parent)) => {
                output.give(Statement::SubClass(class, Expression::Class(parent)));
            }
            ("rdfs:subClassOf", from @ Key::Name(_), to) => {
                self.keep(from, Claim::SubClass, to, line)
            }
            ("owl:equivalentClass", from, to) => self.keep(from, Claim::Equivalent, to, line),
            ("rdfs:subPropertyOf", from, to) => self.keep(from, Claim::SubProperty, to, line),
            ("owl:imports", ..) => {
                iri(&triple.object).into_iter().for_each(|iri| output.give(Statement::Import(iri)));
            }
            ("owl:versionIRI", ..) => {
                iri(&triple.object)
                    .into_iter()
                    .for_each(|iri| output.give(Statement::Ontology(iri)));
            }
            (property, Key::Name(subject), Key::Name(value)) if output::takes_name(property) => {
                output.annotate(&subject, property, &value, "");
            }
            ("owl:annotatedSource", from, _) => {
                self.shapes.declare(from, ShapeKind::Description, line)
            }
            (_, from, to) if !self.is_annotation(&property) => {
                let property = self.shapes.id(property, line);
                self.keep(from, |to| Claim::Triple(property, to), to, line);
            }
            _ => {}
        }
        Ok(())
    }

    fn keep(&mut self, from: Key, claim: impl FnOnce(Id) -> Claim, to: Key, line: u64) {
        self.claims.push((self.shapes.id(from, line), claim(self.shapes.id(to, line)), line));
    }

    /// Whether a property is known by now to be for annotations.
    fn is_annotation(&self, property: &Key) -> bool {
        matches!(property, Key::Name(name) if names::is_metadata(name) || output::is_wording(name))
            || self.shapes.kind_of(property) == ShapeKind::AnnotationProperty
    }

    fn add_literal(&mut self, from: Key, property: Key, literal: Literal, line: u64) {
        let Key::Name(name) = &property else { return };
        match &from {
            _ if self.shapes.kind_of(&from) == ShapeKind::Description
                && !output::is_title(name) =>
            {
                return;
            }
            Key::Name(subject) => {
                let language = literal.language().unwrap_or_default();
                self.axioms.output.annotate(subject, name, literal.value(), language);
            }
            _ if output::is_wording(name) => {
                return self.keep(from, |id| Claim::Wording(id, literal.into()), property, line);
            }
            _ => {}
        }
        if !self.is_annotation(&property) {
            self.keep(from, Claim::Data, property, line);
        }
    }

    fn declare(&mut self, subject: Key, class: &str, line: u64) {
        let kind = KINDS.iter().find(|(name, _)| *name == class).map(|&(_, kind)| kind);
        match (class, subject, kind) {
            (_, subject, Some(kind)) => self.shapes.declare(subject, kind, line),
            ("owl:ObjectProperty", Key::Name(name), _) => self.axioms.output.declare_relation(name),
            ("owl:DeprecatedClass" | "owl:DeprecatedProperty", Key::Name(name), _) => {
                self.axioms.output.give(Statement::Obsolete(name));
            }
            ("owl:NamedIndividual", ..) | (_, Key::Name(_), _) => {}
            (_, blank, None) => self.shapes.declare(blank, ShapeKind::Construct, line),
        }
    }

    pub fn finish(self) -> Result<(), Fault> {
        let Graph { axioms, shapes, annotated, claims } = self;
        annotated.statements().for_each(|statement| axioms.output.give(statement));
        shapes.allow_for(claims.len());
        let is_relation = |id| {
            !matches!(shapes.kind(id), ShapeKind::AnnotationProperty | ShapeKind::DataProperty)
        };
        for (subject, claim, line) in claims {
            let node = |id| shapes.leaf(id);
            let (constructor, items) = match claim {
                Claim::SubClass(parent) => {
                    ("SubClassOf", vec![node(subject), shapes.class(parent)?])
                }
                Claim::Equivalent(other) if !shapes.is_data(subject) && !shapes.is_data(other) => {
                    ("EquivalentClasses", vec![shapes.class(subject)?, shapes.class(other)?])
                }
                Claim::SubProperty(parent) if is_relation(subject) && is_relation(parent) => {
                    ("SubObjectPropertyOf", vec![node(subject), node(parent)])
                }
                _ if !shapes.may_be_individual(subject) => continue,
                Claim::Type(class) => ("ClassAssertion", vec![shapes.class(class)?, node(subject)]),
                Claim::Triple(property, to)
                    if is_relation(property) && shapes.may_be_individual(to) =>
                {
                    ("ObjectPropertyAssertion", vec![node(property), node(subject), node(to)])
                }
                Claim::Data(property) if shapes.kind(property) == ShapeKind::DataProperty => {
                    let value = Node::Literal(String::new(), String::new());
                    ("DataPropertyAssertion", vec![node(property), node(subject), value])
                }
                Claim::Wording(property, literal) => {
                    let language = literal.language().unwrap_or_default().to_owned();
                    let value = Node::Literal(literal.value().to_owned(), language);
                    ("AnnotationAssertion", vec![node(property), node(subject), value])
                }
                _ => continue,
            };
            axioms.add(Tree::new(constructor, line, items))?;
        }
        shapes.axioms().try_for_each(|axiom| axioms.add(axiom?))
    }
}

fn iri(term: &Term) -> Option<String> {
    match term {
        Term::NamedNode(node) => Some(node.as_str().trim_start_matches(NO_BASE).to_owned()),
        _ => None,
    }
}

/// The name for an IRI of a triple on this line.
pub fn name_of(node: &NamedNode, line: u64) -> Result<Name, Fault> {
    let iri = node.as_str().trim_start_matches(NO_BASE);
    // The lenient parser lets an IRI run on to the end of the next one.
    if iri.bytes().any(|byte| byte == b'\n' || byte == b'<') {
        let iri = excerpt(iri);
        return Err(Fault::new(line, format_args!("the IRI <{iri} is not closed; add its \">\"")));
    }
    Ok(canonical(iri))
}

fn key(term: &Term, line: u64) -> Result<Key, Fault> {
    match term {
        Term::NamedNode(node) => name_of(node, line).map(Key::Name),
        Term::BlankNode(node) => Ok(Key::Blank(node.as_str().into())),
        Term::Literal(literal) => Ok(Key::Literal(literal.value().trim().into())),
    }
}
