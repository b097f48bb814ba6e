//! A GO-CAM model in the schema of gocam-py, where each activity holds its associations.
//!
//! The schema names only activities and molecules. The other individuals of the model's OWL form
//! are made again here, so that both forms give the same events.

use foldhash::HashSet;
use serde::Deserialize;
use serde_json::Value;

use super::reading::{Id, Record, misshapen};
use crate::input::Fault;
use crate::kb::ontology::statement::{Expression, Name, Statement};
use crate::kb::ontology::syntax::names::publication;
use crate::kb::ontology::syntax::output::Output;

const MOLECULAR_FUNCTION: &str = "GO:0003674";
const PART_OF: &str = "BFO:0000050";

/// The keys whose associations have a `term`, in any release of the schema, and their relations.
const TERM_KEYS: [(&str, &str); 11] = [
    ("enabled_by", "RO:0002333"),
    ("occurs_in", "BFO:0000066"),
    ("located_in", "RO:0001025"),
    ("happens_during", "RO:0002092"),
    ("part_of", PART_OF),
    ("has_part", "BFO:0000051"),
    ("members", "BFO:0000051"),
    ("has_input", "RO:0002233"),
    ("has_primary_input", "RO:0004009"),
    ("has_output", "RO:0002234"),
    ("has_primary_output", "RO:0004008"),
];
/// The keys whose associations have a `predicate`, and the key of the record that they point to.
const LINK_KEYS: [(&str, &str); 2] =
    [("causal_associations", "downstream_activity"), ("molecular_associations", "molecule")];
/// The other keys that may hold an object.
const OTHER_KEYS: [&str; 3] = ["molecular_function", "evidence", "provenances"];

/// Reads the lists `activities`, `molecules` and `objects`.
pub fn read(
    model: &str,
    [activities, molecules, objects]: [Vec<Record<Value>>; 3],
    output: &mut Output,
    left_out: &mut Vec<Fault>,
) {
    let mut reader = Reader { model, output, left_out, known: HashSet::default(), line: 0 };
    for (line, object) in &objects {
        reader.line = *line;
        reader.attempt("object", |reader| reader.object(object));
    }
    let mut individuals = Vec::new();
    for (kind, records) in [("activity", &activities), ("molecule", &molecules)] {
        for (line, record) in records {
            reader.line = *line;
            let name = reader.attempt(kind, |reader| reader.individual(record, kind == "activity"));
            individuals.extend(name.map(|name| (*line, name, record, kind == "activity")));
        }
    }
    for (line, name, record, is_activity) in individuals {
        reader.line = line;
        reader.associations(&name, record, is_activity);
    }
}

struct Reader<'r> {
    model: &'r str,
    output: &'r mut Output,
    left_out: &'r mut Vec<Fault>,
    /// The activities and molecules that were read.
    known: HashSet<Name>,
    /// The line of the record at hand.
    line: u64,
}

impl Reader<'_> {
    fn attempt<T>(
        &mut self,
        kind: &str,
        read: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Option<T> {
        read(self).map_err(|cause| self.left_out.push(misshapen(self.line, kind, cause))).ok()
    }

    fn object(&mut self, object: &Value) -> Result<(), String> {
        let name = id(object, "id")?;
        let number = object["label"].as_number().map(ToString::to_string);
        self.output.label(&name, object["label"].as_str().or(number.as_deref()));
        if object["obsolete"] == true {
            self.output.give(Statement::Obsolete(name));
        }
        Ok(())
    }

    fn individual(&mut self, record: &Value, is_activity: bool) -> Result<Name, String> {
        let (name, function) = (id(record, "id")?, &record["molecular_function"]);
        let class = match is_activity {
            true if function.is_null() => MOLECULAR_FUNCTION.to_owned(),
            true => term(function)?,
            false => term(record)?,
        };
        self.output.give(Statement::Instance(name.clone(), Expression::Class(class)));
        self.cite(&name, None, function);
        self.known.insert(name.clone());
        Ok(name)
    }

    /// Reads what an activity, a molecule or an association says of its individual.
    fn associations(&mut self, subject: &str, holder: &Value, is_event: bool) {
        for (key, value) in holder.as_object().into_iter().flatten() {
            if OTHER_KEYS.contains(&key.as_str()) {
                continue;
            }
            let find = |table: &[(&str, &'static str)]| {
                table.iter().find(|(own, _)| own == key).map(|&(_, meaning)| meaning)
            };
            let kind = format!("record's {:?}", Fault::shortened(key, Fault::EXCERPT));
            for association in items(value) {
                self.attempt(&kind, |reader| match (find(&TERM_KEYS), find(&LINK_KEYS)) {
                    (Some(relation), _) => {
                        reader.associate(subject, relation, association, is_event)
                    }
                    (_, Some(target)) => reader.link(subject, target, association),
                    _ if association.is_object() => Err("the schema has no such key".into()),
                    _ => Ok(()),
                });
            }
        }
    }

    fn associate(
        &mut self,
        subject: &str,
        relation: &str,
        association: &Value,
        is_event: bool,
    ) -> Result<(), String> {
        let class = term(association)?;
        let is_process = is_event && relation == PART_OF;
        // Activities of one process each repeat it, and it must be told only once.
        let object = match is_process {
            true => format!("{}/{}", self.model, nested_terms(association).join("/")),
            false => format!("{subject}/{relation}/{}", nested_terms(association).join("/")),
        };
        self.output.give(Statement::Instance(object.clone(), Expression::Class(class)));
        self.output.fact(subject, relation, &object);
        self.cite(subject, Some(&object), association);
        self.associations(&object, association, is_process);
        Ok(())
    }

    fn link(&mut self, subject: &str, target: &str, association: &Value) -> Result<(), String> {
        let (relation, object) = (id(association, "predicate")?, id(association, target)?);
        if !self.known.contains(&object) {
            return Err(format!(
                "{object} is not among the activities and molecules that were read"
            ));
        }
        self.output.fact(subject, &relation, &object);
        self.cite(subject, Some(&object), association);
        Ok(())
    }

    /// Evidence has no name here, so its publication stands for it.
    fn cite(&mut self, subject: &str, object: Option<&str>, association: &Value) {
        let references = items(&association["evidence"]).filter_map(|e| e["reference"].as_str());
        for source in references.flat_map(|text| text.split('|')).filter_map(publication) {
            let (subject, object) = (subject.to_owned(), object.map(String::from));
            self.output.give(Statement::Evidence { subject, object, evidence: source.clone() });
            self.output.give(Statement::Source(source.clone(), source));
        }
    }
}

/// Releases of the schema differ in whether a key has one value or a list.
fn items(value: &Value) -> impl Iterator<Item = &Value> {
    let all = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    all.iter().filter(|item| !item.is_null())
}

fn id(record: &Value, key: &str) -> Result<Name, String> {
    Id::deserialize(&record[key]).map(|id| id.0).map_err(|_| format!("it has no id under {key:?}"))
}

/// Older releases give a bare term in the place of some associations.
fn term(association: &Value) -> Result<Name, String> {
    Id::deserialize(association).map(|id| id.0).or_else(|_| id(association, "term"))
}

/// The term of an association and those inside it, which together tell it from any other.
fn nested_terms(association: &Value) -> Vec<Name> {
    let inner = TERM_KEYS.iter().flat_map(|(key, _)| items(&association[key]));
    term(association).into_iter().chain(inner.flat_map(nested_terms)).collect()
}
