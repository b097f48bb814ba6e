//! The last step of every reader: which annotations count, and the one form of each statement.

use foldhash::HashSet;

use super::names::{self, GO_MODEL, canonical};
use crate::input::one_line;
use crate::kb::ontology::statement::{Expression, Name, Statement};

/// The ontologies whose relations an xref can make an alias for. Relations also have xrefs to
/// papers and to looser matches elsewhere.
const RELATION_PREFIXES: [&str; 6] = ["RO", "BFO", "GOREL", "BSPO", "OBI", "IAO"];

/// Each member of an equivalence is paired with each other one, so their number needs a bound.
const MAX_EQUIVALENTS: usize = 64;

/// The property by which GO-CAM points to a piece of evidence.
pub const EVIDENCE: &str = "lego:evidence";

#[derive(Clone, Copy)]
enum Meaning {
    Text(fn(Name, String) -> Statement),
    AlternativeId,
    Title,
    Evidence,
    Source,
    Deprecated,
    Shorthand,
    Xref,
}

const ANNOTATIONS: [(&str, Meaning); 16] = [
    ("rdfs:label", Meaning::Text(Statement::Label)),
    ("skos:prefLabel", Meaning::Text(Statement::Label)),
    ("oboInOwl:hasExactSynonym", Meaning::Text(Statement::Synonym)),
    ("skos:altLabel", Meaning::Text(Statement::Synonym)),
    ("IAO:0000118", Meaning::Text(Statement::Synonym)),
    ("IAO:0000115", Meaning::Text(Statement::Definition)),
    ("skos:definition", Meaning::Text(Statement::Definition)),
    ("oboInOwl:hasAlternativeId", Meaning::AlternativeId),
    ("dc:title", Meaning::Title),
    ("dcterms:title", Meaning::Title),
    (EVIDENCE, Meaning::Evidence),
    ("dc:source", Meaning::Source),
    ("dcterms:source", Meaning::Source),
    ("owl:deprecated", Meaning::Deprecated),
    ("oboInOwl:shorthand", Meaning::Shorthand),
    ("oboInOwl:hasDbXref", Meaning::Xref),
];

fn meaning(property: &str) -> Option<Meaning> {
    ANNOTATIONS.iter().find(|(name, _)| *name == property).map(|&(_, meaning)| meaning)
}

/// Whether an annotation with this property can give a label, a synonym or a definition.
pub fn is_wording(property: &str) -> bool {
    matches!(meaning(property), Some(Meaning::Text(_)))
}

pub fn is_title(property: &str) -> bool {
    matches!(meaning(property), Some(Meaning::Title))
}

/// Whether an annotation with this property has a name for its value, as a text or as an IRI.
pub fn takes_name(property: &str) -> bool {
    matches!(meaning(property), Some(Meaning::AlternativeId | Meaning::Evidence))
}

/// An intersection or a union. Its operands are a set, which each syntax writes in its own order.
pub fn combined(
    combine: fn(Vec<Expression>) -> Expression,
    mut operands: Vec<Expression>,
) -> Expression {
    operands.sort();
    operands.dedup();
    if operands.len() == 1 { operands.remove(0) } else { combine(operands) }
}

#[derive(Default)]
pub struct Output {
    statements: Vec<Statement>,
    relations: HashSet<Name>,
    /// An annotated name, and the alias that holds if that is declared a relation, maybe later.
    aliases: Vec<(Name, Statement)>,
}

impl Output {
    pub fn give(&mut self, statement: Statement) {
        let statement = match statement {
            Statement::SubClass(class, Expression::Class(parent))
                if parent == "oboInOwl:ObsoleteClass" =>
            {
                Statement::Obsolete(class)
            }
            Statement::SubRelation(relation, parent) if parent == "oboInOwl:ObsoleteProperty" => {
                Statement::Obsolete(relation)
            }
            Statement::SubRelation(_, parent) if names::is_built_in(&parent) => return,
            Statement::Fact { relation, .. } if names::is_metadata(&relation) => return,
            Statement::Inverse(one, other) if other < one => Statement::Inverse(other, one),
            statement => statement,
        };
        self.statements.push(statement);
    }

    pub fn equate(&mut self, members: &[Expression]) {
        for member in members {
            let Expression::Class(class) = member else { continue };
            if members.len() > MAX_EQUIVALENTS {
                let rest = Expression::Unsupported("EquivalentClasses".into());
                self.give(Statement::Equivalent(class.clone(), rest));
                continue;
            }
            for other in members.iter().filter(|&other| other != member) {
                self.give(Statement::Equivalent(class.clone(), other.clone()));
            }
        }
    }

    pub fn declare_relation(&mut self, relation: Name) {
        self.relations.insert(relation);
    }

    /// `language` is empty where none is stated.
    pub fn annotate(&mut self, subject: &str, property: &str, text: &str, language: &str) {
        let text = text.trim();
        match meaning(property) {
            _ if text.is_empty() => {}
            Some(Meaning::Text(statement)) if is_english(language) => {
                // XML and long Turtle strings are wrapped and indented.
                let words = one_line(text);
                if !words.is_empty() {
                    self.give(statement(subject.to_owned(), words));
                }
            }
            Some(Meaning::Deprecated) if text.eq_ignore_ascii_case("true") || text == "1" => {
                self.give(Statement::Obsolete(subject.to_owned()));
            }
            Some(Meaning::AlternativeId) => {
                let id = canonical(text);
                if id != subject {
                    self.give(Statement::AlternativeId(id, subject.to_owned()));
                }
            }
            Some(Meaning::Title) if subject.starts_with(GO_MODEL) && is_english(language) => {
                self.give(Statement::Title(subject.to_owned(), one_line(text)));
            }
            Some(Meaning::Evidence) => {
                let (subject, evidence) = (subject.to_owned(), canonical(text));
                self.give(Statement::Evidence { subject, object: None, evidence });
            }
            Some(Meaning::Source) => {
                for source in text.split('|').filter_map(names::publication) {
                    self.give(Statement::Source(subject.to_owned(), source));
                }
            }
            Some(Meaning::Shorthand) => self.alias(subject, text, subject),
            // Between two such identifiers an xref is a loose match, and may run both ways.
            Some(Meaning::Xref) if !is_relation_id(subject) => {
                let target = canonical(text);
                if is_relation_id(&target) {
                    self.alias(subject, subject, &target);
                }
            }
            _ => {}
        }
    }

    fn alias(&mut self, annotated: &str, alias: &str, relation: &str) {
        if alias != relation {
            let alias = Statement::Alias(alias.to_owned(), relation.to_owned());
            self.aliases.push((annotated.to_owned(), alias));
        }
    }

    pub fn finish(mut self) -> Vec<Statement> {
        for (annotated, alias) in self.aliases {
            if self.relations.contains(&annotated) {
                self.statements.push(alias);
            }
        }
        self.statements
    }
}

pub fn is_english(language: &str) -> bool {
    let primary = language.split(['-', '_']).next().unwrap_or_default();
    ["", "en", "eng"].iter().any(|english| primary.eq_ignore_ascii_case(english))
}

fn is_relation_id(name: &str) -> bool {
    name.split_once(':').is_some_and(|(prefix, local)| {
        RELATION_PREFIXES.contains(&prefix) && names::is_number(local)
    })
}
