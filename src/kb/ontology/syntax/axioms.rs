//! Maps OWL axioms to statements. An axiom that has no statement is skipped, but a misspelt or
//! misshapen one is an error, since skipping it would lose something that the author meant.

use super::excerpt::excerpt;
use super::names::{canonical, is_number};
use super::output::{Output, combined, takes_name};
use super::tree::{self, Node, Tree};
use crate::input::Fault;
use crate::kb::ontology::statement::{Expression, Name, Statement};

/// What the constructors take, for the error when they are given something else.
const OPERANDS: [(&[&str], &str); 15] = [
    (&["SubClassOf"], "two classes"),
    (&["EquivalentClasses", "ObjectIntersectionOf", "ObjectUnionOf"], "a list of classes"),
    (&["ObjectComplementOf"], "one class"),
    (&["ClassAssertion"], "a class and an individual"),
    (
        &["ObjectPropertyAssertion", "NegativeObjectPropertyAssertion"],
        "a property and two individuals",
    ),
    (&["DataPropertyAssertion"], "a property, an individual and a literal"),
    (&["AnnotationAssertion"], "a property, a subject and a value"),
    (&["SubObjectPropertyOf", "InverseObjectProperties"], "two properties"),
    (&["Import"], "one IRI"),
    (&["ObjectSomeValuesFrom", "ObjectAllValuesFrom"], "a property and a class"),
    (&["ObjectHasValue"], "a property and an individual"),
    (&["ObjectHasSelf", "ObjectInverseOf"], "one property"),
    (
        &["ObjectMinCardinality", "ObjectMaxCardinality", "ObjectExactCardinality"],
        "a whole number, a property and at most one class",
    ),
    (
        &["DataSomeValuesFrom", "DataAllValuesFrom", "DataHasValue"],
        "a property and a data range or a literal",
    ),
    (
        &["DataMinCardinality", "DataMaxCardinality", "DataExactCardinality"],
        "a whole number, a property and at most one data range",
    ),
];

#[derive(Default)]
pub struct Axioms {
    pub output: Output,
    /// Axioms on anonymous individuals, whose names hold the digest of the whole file.
    waiting: Vec<Tree>,
    digest: u64,
}

impl Axioms {
    pub fn add(&mut self, mut axiom: Tree) -> Result<(), Fault> {
        axiom.items.retain(|item| !matches!(item, Node::Tree(t) if t.constructor == "Annotation"));
        if axiom.has_anonymous() {
            self.waiting.push(axiom);
            return Ok(());
        }
        self.map(&axiom)
    }

    pub fn finish(mut self, digest: u64) -> Result<Vec<Statement>, Fault> {
        self.digest = digest;
        std::mem::take(&mut self.waiting).iter().try_for_each(|axiom| self.map(axiom))?;
        Ok(self.output.finish())
    }

    fn map(&mut self, axiom: &Tree) -> Result<(), Fault> {
        let constructor = axiom.constructor.as_str();
        match (constructor, axiom.items.as_slice()) {
            ("AnnotationAssertion", [Node::Name(property), subject, value]) => {
                let subject = self.individual(subject, axiom)?;
                let property = canonical(property);
                match value {
                    Node::Literal(text, language) => {
                        self.output.annotate(&subject, &property, text, language);
                    }
                    Node::Name(name) if takes_name(&property) => {
                        self.output.annotate(&subject, &property, name, "");
                    }
                    _ => {}
                }
            }
            ("Declaration", [Node::Tree(entity)]) if entity.constructor == "ObjectProperty" => {
                if let [Node::Name(relation)] = entity.items.as_slice() {
                    self.output.declare_relation(canonical(relation));
                }
            }
            ("SubClassOf", [class, parent]) => {
                let (class, parent) = (self.class(class, axiom)?, self.class(parent, axiom)?);
                if let Expression::Class(class) = class {
                    self.output.give(Statement::SubClass(class, parent));
                }
            }
            ("EquivalentClasses", members @ [_, ..]) => {
                let members = self.classes(members, axiom)?;
                self.output.equate(&members);
            }
            ("ClassAssertion", [class, individual]) => {
                let individual = self.individual(individual, axiom)?;
                self.output.give(Statement::Instance(individual, self.class(class, axiom)?));
            }
            (
                "ObjectPropertyAssertion" | "NegativeObjectPropertyAssertion",
                [relation, from, to],
            ) => {
                let (relation, inverse) = property(relation, axiom)?;
                let (from, to) = (self.individual(from, axiom)?, self.individual(to, axiom)?);
                let (subject, object) = if inverse { (to, from) } else { (from, to) };
                let holds = constructor == "ObjectPropertyAssertion";
                self.output.give(Statement::Fact { subject, relation, object, holds });
            }
            ("DataPropertyAssertion", [Node::Name(property), individual, Node::Literal(..)]) => {
                let value = unsupported("DataHasValue", &canonical(property));
                self.output.give(Statement::Instance(self.individual(individual, axiom)?, value));
            }
            // A chain or an inverse has no statement.
            ("SubObjectPropertyOf" | "InverseObjectProperties", [one, other]) => {
                if let (Node::Name(one), Node::Name(other)) = (one, other) {
                    let is_sub = constructor == "SubObjectPropertyOf";
                    let statement =
                        if is_sub { Statement::SubRelation } else { Statement::Inverse };
                    self.output.give(statement(canonical(one), canonical(other)));
                }
            }
            ("Import", [Node::Name(iri)]) => self.output.give(Statement::Import(iri.clone())),
            _ if operands(constructor).is_some() && tree::is_axiom(constructor) => {
                return Err(misshapen(axiom));
            }
            _ if tree::is_axiom(constructor) || constructor == "Annotation" => {}
            _ => return Err(misplaced(axiom, "an axiom")),
        }
        Ok(())
    }

    fn individual(&self, node: &Node, parent: &Tree) -> Result<Name, Fault> {
        match node {
            Node::Name(name) => Ok(canonical(name)),
            Node::Anonymous(label) => Ok(format!("_:{:016x}-{label}", self.digest)),
            _ => Err(misshapen(parent)),
        }
    }

    fn classes(&self, nodes: &[Node], parent: &Tree) -> Result<Vec<Expression>, Fault> {
        nodes.iter().map(|node| self.class(node, parent)).collect()
    }

    fn class(&self, node: &Node, parent: &Tree) -> Result<Expression, Fault> {
        match node {
            Node::Name(name) => Ok(Expression::Class(canonical(name))),
            Node::Tree(tree) => self.expression(tree),
            _ => Err(misshapen(parent)),
        }
    }

    fn expression(&self, tree: &Tree) -> Result<Expression, Fault> {
        let constructor = tree.constructor.as_str();
        let filler = |node| self.class(node, tree).map(Box::new);
        let restriction = |relation, restrict: &dyn Fn(Name) -> Result<Expression, Fault>| {
            let (name, inverse) = property(relation, tree)?;
            let described = inverse.then(|| format!("ObjectInverseOf({name})"));
            let plain = restrict(name)?;
            Ok(described.map_or(plain, |inverse| unsupported(constructor, &inverse)))
        };
        match (constructor, tree.items.as_slice()) {
            ("ObjectIntersectionOf", items @ [_, ..]) => {
                Ok(combined(Expression::And, self.classes(items, tree)?))
            }
            ("ObjectUnionOf", items @ [_, ..]) => {
                Ok(combined(Expression::Or, self.classes(items, tree)?))
            }
            ("ObjectComplementOf", [class]) => Ok(Expression::Not(filler(class)?)),
            ("ObjectSomeValuesFrom", [relation, class]) => {
                restriction(relation, &|name| Ok(Expression::Some(name, filler(class)?)))
            }
            ("ObjectAllValuesFrom", [relation, class]) => {
                restriction(relation, &|name| Ok(Expression::Only(name, filler(class)?)))
            }
            ("ObjectHasValue", [relation, value]) => restriction(relation, &|name| {
                Ok(Expression::Value(name, self.individual(value, tree)?))
            }),
            (
                "ObjectMinCardinality" | "ObjectMaxCardinality" | "ObjectExactCardinality",
                [Node::Name(number), relation, class @ ..],
            ) if class.len() <= 1 => restriction(relation, &|relation| {
                let number = match number.parse() {
                    Ok(number) => number,
                    // OWL sets no bound on a cardinality.
                    Err(_) if is_number(number) => return Ok(unsupported(constructor, &relation)),
                    Err(_) => return Err(misshapen(tree)),
                };
                let least = if constructor == "ObjectMaxCardinality" { 0 } else { number };
                let most = (constructor != "ObjectMinCardinality").then_some(number);
                let anything = || Box::new(Expression::Class("owl:Thing".into()));
                let filler = class.first().map(filler).transpose()?.unwrap_or_else(anything);
                Ok(Expression::Count { relation, least, most, filler })
            }),
            ("ObjectHasSelf", [relation])
            | ("DataSomeValuesFrom" | "DataAllValuesFrom" | "DataHasValue", [relation, _, ..])
            | (
                "DataMinCardinality" | "DataMaxCardinality" | "DataExactCardinality",
                [_, relation, ..],
            ) => restriction(relation, &|name| Ok(unsupported(constructor, &name))),
            // RDF alone can speak of a class without naming or defining it.
            ("ObjectOneOf" | "AnonymousClass", _) => {
                Ok(Expression::Unsupported(constructor.into()))
            }
            _ if operands(constructor).is_some() && !tree::is_axiom(constructor) => {
                Err(misshapen(tree))
            }
            _ => Err(misplaced(tree, "a class expression")),
        }
    }
}

/// A property's name, and whether its inverse is meant.
fn property(node: &Node, parent: &Tree) -> Result<(Name, bool), Fault> {
    match node {
        Node::Name(name) => Ok((canonical(name), false)),
        Node::Tree(tree) if tree.constructor == "ObjectInverseOf" => match tree.items.as_slice() {
            [inner] => property(inner, tree).map(|(name, inverse)| (name, !inverse)),
            _ => Err(misshapen(tree)),
        },
        _ => Err(misshapen(parent)),
    }
}

fn unsupported(constructor: &str, property: &str) -> Expression {
    Expression::Unsupported(format!("{constructor}({property})"))
}

fn operands(constructor: &str) -> Option<&'static str> {
    OPERANDS.iter().find(|(names, _)| names.contains(&constructor)).map(|&(_, takes)| takes)
}

fn misshapen(tree: &Tree) -> Fault {
    let takes = operands(&tree.constructor).unwrap_or("other operands");
    Fault::new(tree.line, format_args!("{} takes {takes}; correct this one", tree.constructor))
}

fn misplaced(tree: &Tree, expected: &str) -> Fault {
    let name = excerpt(&tree.constructor);
    Fault::new(
        tree.line,
        format_args!("\"{name}\" is not {expected} of OWL 2; check its spelling and its place"),
    )
}
