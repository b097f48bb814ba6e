//! A GO-CAM model in the JSON of Minerva, the server behind Noctua: OWL individuals and their facts.

use foldhash::HashSet;
use serde::Deserialize;

use super::reading::{Id, Record, misshapen};
use crate::input::Fault;
use crate::kb::ontology::statement::{Expression, Name, Statement};
use crate::kb::ontology::syntax::names::canonical;
use crate::kb::ontology::syntax::output::{EVIDENCE, Output, combined};

/// The class of an imported reaction whose function is not known.
const MOLECULAR_EVENT: &str = "molecular_event";

pub struct Model {
    pub annotations: Vec<Record<Annotation>>,
    pub individuals: Vec<Record<Individual>>,
    pub facts: Vec<Record<Fact>>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct Annotation {
    key: String,
    #[serde(default)]
    value: String,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct Individual {
    id: Id,
    #[serde(rename = "type")]
    types: Vec<Class>,
    annotations: Option<Vec<Annotation>>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", expecting = "an object with a \"type\"")]
enum Class {
    #[serde(rename = "class")]
    Named(Term),
    Complement {
        filler: Box<Class>,
    },
    Svf {
        property: Term,
        filler: Box<Class>,
    },
    Intersection {
        expressions: Vec<Class>,
    },
    Union {
        expressions: Vec<Class>,
    },
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Term {
    id: Id,
    label: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", expecting = "an object")]
pub struct Fact {
    subject: Id,
    property: Id,
    property_label: Option<String>,
    object: Id,
    annotations: Option<Vec<Annotation>>,
}

impl Model {
    pub fn read(self, id: &str, output: &mut Output, left_out: &mut Vec<Fault>) {
        for (_, title) in self.annotations.iter().filter(|(_, note)| note.key == "title") {
            output.annotate(id, "dc:title", &title.value, "");
        }
        let mut known: HashSet<Name> = HashSet::default();
        for (line, individual) in self.individuals {
            if individual.types.is_empty() {
                left_out.push(misshapen(line, "individual", "its \"type\" is empty"));
                continue;
            }
            individual.read(output);
            known.insert(individual.id.0);
        }
        for (line, fact) in self.facts {
            match [&fact.subject.0, &fact.object.0].into_iter().find(|end| !known.contains(*end)) {
                Some(end) => {
                    let cause = format_args!("{end} is not among the individuals that were read");
                    left_out.push(misshapen(line, "fact", cause));
                }
                None => fact.read(output),
            }
        }
    }
}

impl Individual {
    fn read(&self, output: &mut Output) {
        let name = &self.id.0;
        for class in &self.types {
            let class = class.expression(output);
            output.give(Statement::Instance(name.clone(), class));
        }
        // An imported individual has the label of its source, which may be an abbreviation or HTML.
        let needs_label = self.types.iter().all(|class| {
            matches!(class, Class::Named(term) if term.label.is_none() || term.id.0 == MOLECULAR_EVENT)
        });
        for Annotation { key, value } in self.annotations.iter().flatten() {
            match key.as_str() {
                "source" => output.annotate(name, "dc:source", value, ""),
                "evidence" => output.annotate(name, EVIDENCE, value, ""),
                "rdfs:label" if needs_label && !is_html(value) => output.label(name, Some(value)),
                _ => {}
            }
        }
    }
}

fn is_html(text: &str) -> bool {
    text.contains("</") || text.contains('&') && text.contains(';')
}

impl Class {
    fn expression(&self, output: &mut Output) -> Expression {
        let mut all = |classes: &[Class]| classes.iter().map(|c| c.expression(output)).collect();
        match self {
            Class::Intersection { expressions } => combined(Expression::And, all(expressions)),
            Class::Union { expressions } => combined(Expression::Or, all(expressions)),
            Class::Named(term) => Expression::Class(term.name(output)),
            Class::Complement { filler } => Expression::Not(filler.expression(output).into()),
            Class::Svf { property, filler } => {
                Expression::Some(property.name(output), filler.expression(output).into())
            }
        }
    }
}

impl Term {
    fn name(&self, output: &mut Output) -> Name {
        output.label(&self.id.0, self.label.as_deref());
        self.id.0.clone()
    }
}

impl Fact {
    fn read(&self, output: &mut Output) {
        let (Id(subject), Id(object)) = (&self.subject, &self.object);
        output.label(&self.property.0, self.property_label.as_deref());
        output.fact(subject, &self.property.0, object);
        for note in self.annotations.iter().flatten().filter(|note| note.key == "evidence") {
            let (subject, object) = (subject.clone(), Some(object.clone()));
            output.give(Statement::Evidence { subject, object, evidence: canonical(&note.value) });
        }
    }
}
