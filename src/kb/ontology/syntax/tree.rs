//! An OWL axiom as a tree of the constructors that functional syntax and OWL/XML share.

use crate::input::Fault;

/// Bounds every recursion over a tree. Published ontologies nest about ten deep.
pub const MAX_DEPTH: usize = 100;

/// What may stand directly in an ontology, the commonest first.
#[rustfmt::skip]
const AXIOMS: [&str; 41] = [
    "AnnotationAssertion", "Declaration", "SubClassOf", "EquivalentClasses", "ClassAssertion",
    "ObjectPropertyAssertion", "NegativeObjectPropertyAssertion", "DataPropertyAssertion",
    "NegativeDataPropertyAssertion", "SameIndividual", "DifferentIndividuals", "DisjointClasses",
    "DisjointUnion", "SubObjectPropertyOf", "EquivalentObjectProperties",
    "DisjointObjectProperties", "InverseObjectProperties", "ObjectPropertyDomain",
    "ObjectPropertyRange", "FunctionalObjectProperty", "InverseFunctionalObjectProperty",
    "ReflexiveObjectProperty", "IrreflexiveObjectProperty", "SymmetricObjectProperty",
    "AsymmetricObjectProperty", "TransitiveObjectProperty", "SubDataPropertyOf",
    "EquivalentDataProperties", "DisjointDataProperties", "DataPropertyDomain", "DataPropertyRange",
    "FunctionalDataProperty", "DatatypeDefinition", "HasKey", "SubAnnotationPropertyOf",
    "AnnotationPropertyDomain", "AnnotationPropertyRange", "DLSafeRule", "DescriptionGraphRule",
    "Import", "Prefix",
];

pub fn is_axiom(constructor: &str) -> bool {
    AXIOMS.contains(&constructor)
}

#[derive(Debug)]
pub enum Node {
    /// An IRI, a CURIE whose prefix is not declared, or the number of a cardinality.
    Name(String),
    /// An anonymous individual, by its label within the file.
    Anonymous(String),
    /// A text and its language, which is empty if none is stated.
    Literal(String, String),
    Tree(Tree),
}

#[derive(Debug)]
pub struct Tree {
    pub constructor: String,
    pub line: u64,
    pub items: Vec<Node>,
}

impl Tree {
    pub fn new(constructor: impl Into<String>, line: u64, items: Vec<Node>) -> Tree {
        Tree { constructor: constructor.into(), line, items }
    }

    pub fn has_anonymous(&self) -> bool {
        self.items.iter().any(|item| match item {
            Node::Tree(tree) => tree.has_anonymous(),
            item => matches!(item, Node::Anonymous(_)),
        })
    }
}

pub fn too_deep(line: u64) -> Fault {
    Fault::new(
        line,
        format_args!(
            "expressions are nested more than {MAX_DEPTH} deep; give the inner ones names of their own"
        ),
    )
}
