//! What is kept of an ontology, whatever its syntax. Every reader yields these statements.

/// The name of a class, an individual or a relation, spelt one way for every syntax: a CURIE for an
/// OBO PURL or a database's IRI (`GO:0006810`), a bare name where the file gives no namespace
/// (`Block`, `has_primary_input`), and otherwise the whole IRI.
pub type Name = String;

/// A class expression.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expression {
    Class(Name),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    Not(Box<Expression>),
    /// At least one filler is of this class.
    Some(Name, Box<Expression>),
    /// Every filler, if there is one, is of this class.
    Only(Name, Box<Expression>),
    /// This individual is a filler.
    Value(Name, Name),
    /// From `least` to `most` fillers are of this class, which is `owl:Thing` if none was given.
    Count {
        relation: Name,
        least: u32,
        most: Option<u32>,
        filler: Box<Expression>,
    },
    /// Anything else, described for `unsaid` in the words of functional syntax, the same for every
    /// syntax: `DataHasValue(RO:0002029)`, `ObjectOneOf`.
    Unsupported(String),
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

    pub fn visit_names(&self, visit: &mut dyn FnMut(&Name)) {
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

    /// Lets `rename` change each of its names.
    pub fn rename(&mut self, rename: &dyn Fn(&mut Name)) {
        match self {
            Expression::Class(name) => rename(name),
            Expression::And(parts) | Expression::Or(parts) => {
                parts.iter_mut().for_each(|part| part.rename(rename));
                parts.sort();
                parts.dedup();
            }
            Expression::Not(inner) => inner.rename(rename),
            Expression::Some(relation, filler)
            | Expression::Only(relation, filler)
            | Expression::Count { relation, filler, .. } => {
                rename(relation);
                filler.rename(rename);
            }
            Expression::Value(relation, individual) => {
                rename(relation);
                rename(individual);
            }
            Expression::Unsupported(_) => {}
        }
    }
}

/// A triple of RDF that is taken as it stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlainFact {
    pub subject: Name,
    pub predicate: Name,
    pub object: Object,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Object {
    Thing(Name),
    Text(String),
    /// A number, a date or another typed literal.
    Value(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Statement {
    SubClass(Name, Expression),
    Equivalent(Name, Expression),
    /// An individual is of this class.
    Instance(Name, Expression),
    /// Two individuals are related, or with `holds` false, are not.
    Fact {
        subject: Name,
        relation: Name,
        object: Name,
        holds: bool,
    },
    Plain(PlainFact),
    /// A label in English or in no stated language.
    Label(Name, String),
    /// An exact synonym.
    Synonym(Name, String),
    /// A definition in English text.
    Definition(Name, String),
    Obsolete(Name),
    SubRelation(Name, Name),
    Inverse(Name, Name),
    /// The first is another name of the second, a relation: an OBO name with its xref.
    Alias(Name, Name),
    /// The first is an id that was merged into the second, and now stands for it.
    AlternativeId(Name, Name),
    /// The title of a GO-CAM model.
    Title(Name, String),
    /// An individual is supported by a piece of evidence, or with an `object`, a fact of it is.
    Evidence {
        subject: Name,
        object: Option<Name>,
        evidence: Name,
    },
    /// A piece of evidence comes from this publication, such as `PMID:7`.
    Source(Name, String),
    /// An IRI by which other files may import this one.
    Ontology(String),
    Import(String),
}
