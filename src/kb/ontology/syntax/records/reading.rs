//! What the readers of records fill in.

use std::fmt::Display;

use crate::input::Fault;
use crate::kb::ontology::statement::{Expression, Name, Statement};
use crate::kb::ontology::syntax::names::canonical;
use crate::kb::ontology::syntax::output::Output;

#[derive(Default)]
pub struct Contents {
    /// The statements of each ontology or model in the file.
    pub ontologies: Vec<Vec<Statement>>,
    /// The faults of the records that were left out.
    pub left_out: Vec<Fault>,
}

/// A record with the line that it starts on.
pub type Record<T> = (u64, T);

/// The fault of a record that is not what its list should hold.
pub fn misshapen(line: u64, kind: &str, cause: impl Display) -> Fault {
    let cause = Fault::shortened(&cause.to_string(), 3 * Fault::EXCERPT);
    Fault::new(line, format_args!("this {kind} cannot be read: {cause}; correct it or take it out"))
}

/// An id in its one spelling. It is never blank.
#[derive(Clone, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Id(pub Name);

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(id: String) -> Result<Id, Self::Error> {
        match id.trim() {
            "" => Err("an id is empty"),
            id => Ok(Id(canonical(id))),
        }
    }
}

impl Id {
    pub fn class(&self) -> Expression {
        Expression::Class(self.0.clone())
    }
}

impl Output {
    /// Exports put the id in the place of a label that they do not know.
    pub(super) fn label(&mut self, name: &str, label: Option<&str>) {
        if let Some(label) = label.filter(|label| canonical(label.trim()) != name) {
            self.annotate(name, "rdfs:label", label, "");
        }
    }

    pub(super) fn fact(&mut self, subject: &str, relation: &str, object: &str) {
        let [subject, relation, object] = [subject, relation, object].map(String::from);
        self.give(Statement::Fact { subject, relation, object, holds: true });
    }
}
