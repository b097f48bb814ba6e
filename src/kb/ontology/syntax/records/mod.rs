//! Ontologies and GO-CAM models that are lists of records, in JSON or YAML.
//!
//! A file is read whole. A fault in its syntax costs the file, and any other only its record.

mod gocam_py;
mod json;
mod minerva;
mod models;
mod obo_graphs;
mod reading;
#[cfg(test)]
mod tests;

use super::names::GO_MODEL;
use crate::input::{Fault, Text};
pub use reading::Contents;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Schema {
    OboGraphs,
    /// Minerva's or gocam-py's, which the keys of each model tell apart.
    GoCamJson,
    GoCamYaml,
}

impl Schema {
    /// The schema of the file that starts with this text, which may end anywhere.
    pub fn of(start: &str) -> Option<Schema> {
        let is_model = || {
            [GO_MODEL, "model.geneontology.org", "molecular_function"]
                .iter()
                .any(|mark| start.contains(mark))
        };
        if !start.trim_start().starts_with(['{', '[']) {
            let has_activities = start.lines().any(|line| line.starts_with("activities:"));
            return (has_activities && is_model()).then_some(Schema::GoCamYaml);
        }
        // An event may have keys of its own beside its arguments.
        if start.to_ascii_lowercase().contains("\"args\"") {
            None
        } else if has_list(start, "\"graphs\"") {
            Some(Schema::OboGraphs)
        } else {
            let lists = ["\"individuals\"", "\"facts\"", "\"activities\""];
            let has_records = lists.iter().any(|key| has_list(start, key));
            (has_records && is_model() || is_only_model_id(start)).then_some(Schema::GoCamJson)
        }
    }

    pub fn read(self, text: Text) -> Result<Contents, Fault> {
        match self {
            Schema::OboGraphs => obo_graphs::read(&text.into_string()?),
            Schema::GoCamJson => models::read_json(&text.into_string()?),
            Schema::GoCamYaml => {
                models::read_yaml(&text.into_string_within(models::MAX_YAML_BYTES)?)
            }
        }
    }
}

fn has_list(text: &str, key: &str) -> bool {
    let mut values = text.split(key).skip(1).filter_map(|rest| rest.trim_start().strip_prefix(':'));
    values.any(|value| value.trim_start().starts_with('['))
}

/// Standard input is told by its first key. The id of a model has no "/", and most events' have one.
fn is_only_model_id(start: &str) -> bool {
    matches!(
        start.split('"').map(str::trim).collect::<Vec<_>>()[..],
        ["{", "id", ":", id, ","] if id.starts_with(GO_MODEL) && !id.contains('/')
    )
}
