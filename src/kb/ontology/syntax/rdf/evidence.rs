//! The evidence for a fact. RDF puts it on a node that describes the fact, in any order of triples.

use foldhash::HashMap;
use oxrdf::Term;

use super::shapes::Key;
use crate::kb::ontology::statement::{Name, Statement};
use crate::kb::ontology::syntax::names::GO_MODEL;
use crate::kb::ontology::syntax::output::EVIDENCE;

#[derive(Default)]
struct Annotated {
    subject: Option<Name>,
    object: Option<Name>,
    evidence: Vec<Name>,
}

/// By the node that describes each.
#[derive(Default)]
pub struct AnnotatedFacts(HashMap<Term, Annotated>);

impl AnnotatedFacts {
    pub fn note(&mut self, node: &Term, property: &str, value: &Key) {
        // Other ontologies annotate millions of axioms, and none with evidence of this kind.
        let Key::Name(name) = value else { return };
        if !name.starts_with(GO_MODEL) {
            return;
        }
        match property {
            "owl:annotatedSource" => self.of(node).subject = Some(name.clone()),
            "owl:annotatedTarget" => self.of(node).object = Some(name.clone()),
            EVIDENCE => self.of(node).evidence.push(name.clone()),
            _ => {}
        }
    }

    fn of(&mut self, node: &Term) -> &mut Annotated {
        self.0.entry(node.clone()).or_default()
    }

    pub fn statements(self) -> impl Iterator<Item = Statement> {
        self.0.into_values().flat_map(|Annotated { subject, object, evidence }| {
            evidence.into_iter().filter_map(move |evidence| {
                let (subject, object) = (subject.clone()?, object.clone());
                Some(Statement::Evidence { subject, object, evidence })
            })
        })
    }
}
