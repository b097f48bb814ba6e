//! What the files say of where their individuals come from: models, titles and evidence.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::statement::{Name, Statement};
use super::syntax::{GO_MODEL, canonical};

#[derive(Default)]
pub struct Provenance {
    titles: HashMap<Name, String>,
    /// For each individual, the object of a fact of its own, if any, and a piece of evidence.
    evidence: HashMap<Name, Vec<(Option<Name>, Name)>>,
    sources: HashMap<Name, Vec<String>>,
}

impl Provenance {
    /// Of several titles the least is kept, so that the order of files does not matter.
    pub fn add_title(&mut self, model: Name, title: String) {
        if self.titles.get(&model).is_none_or(|other| title < *other) {
            self.titles.insert(model, title);
        }
    }

    pub fn add_evidence(&mut self, subject: Name, object: Option<Name>, evidence: Name) {
        self.evidence.entry(subject).or_default().push((object, evidence));
    }

    pub fn add_source(&mut self, evidence: Name, source: String) {
        self.sources.entry(evidence).or_default().push(source);
    }

    pub fn title(&self, model: &str) -> Option<&String> {
        self.titles.get(model)
    }

    /// Each individual or fact that cites a publication: its subject, its object and the publication.
    pub fn citations(&self) -> impl Iterator<Item = (&str, Option<&str>, &str)> {
        self.evidence.iter().flat_map(move |(subject, pieces)| {
            pieces.iter().flat_map(move |(object, evidence)| {
                let sources = self.sources.get(evidence).into_iter().flatten();
                sources.map(move |source| (subject.as_str(), object.as_deref(), source.as_str()))
            })
        })
    }
}

/// What a file tells of the group of its individuals.
pub struct FileGroup {
    name: Option<Name>,
    /// The model that the names of its individuals show, if they show just one.
    only_model: Option<Name>,
}

impl FileGroup {
    pub fn of(statements: &[Statement]) -> FileGroup {
        let (mut iris, mut models) = (BTreeSet::new(), BTreeSet::new());
        for statement in statements {
            match statement {
                Statement::Ontology(iri) => iris.extend([iri]),
                Statement::Instance(individual, _) => models.extend(model_of(individual)),
                _ => {}
            }
        }
        let only_model = models.first().filter(|_| models.len() == 1).map(|&model| model.into());
        FileGroup { name: iris.first().map(|iri| canonical(iri)), only_model }
    }

    /// A model that was copied keeps the individuals' old names, so its own name comes first.
    pub fn group<'n>(&'n self, individual: &'n str) -> Option<&'n str> {
        let name = self.name.as_deref();
        (name.filter(|name| name.starts_with(GO_MODEL)))
            .or_else(|| model_of(individual))
            .or(self.only_model.as_deref().filter(|_| individual.starts_with(GO_MODEL)))
            .or(name)
    }
}

/// `gomodel:a` for `gomodel:a/b`.
fn model_of(individual: &str) -> Option<&str> {
    individual.split_once('/').map(|(model, _)| model).filter(|model| model.starts_with(GO_MODEL))
}
