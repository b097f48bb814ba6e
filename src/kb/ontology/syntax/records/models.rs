//! Takes the GO-CAM models of a JSON or YAML file apart into records, for the reader of their schema.

use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::Spanned;

use super::json::{Json, List};
use super::reading::{Contents, Id, Record, misshapen};
use super::{gocam_py, minerva};
use crate::input::Fault;
use crate::kb::ontology::statement::Statement;
use crate::kb::ontology::syntax::output::Output;

/// The largest model has about 1 MiB. Parsed, YAML takes many times its size.
pub const MAX_YAML_BYTES: usize = 64 << 20;

/// The keys of both schemas, with `L` for a list of records.
#[derive(Deserialize)]
#[serde(expecting = "an object with an \"id\"")]
struct Model<L> {
    id: Id,
    title: Option<String>,
    activities: Option<L>,
    molecules: Option<L>,
    objects: Option<L>,
    annotations: Option<L>,
    individuals: Option<L>,
    facts: Option<L>,
}

impl<L> Model<L> {
    fn output(&self) -> Output {
        let mut output = Output::default();
        output.give(Statement::Ontology(self.id.0.clone()));
        output.annotate(&self.id.0, "dc:title", self.title.as_deref().unwrap_or_default(), "");
        output
    }
}

pub fn read_json(text: &str) -> Result<Contents, Fault> {
    let (json, mut contents) = (Json::new(text), Contents::default());
    for document in json.documents()? {
        let left_out = &mut contents.left_out;
        let model: Model<Vec<_>> = match json.parse(document, "model") {
            Ok(model) => model,
            Err(fault) => {
                left_out.push(fault);
                continue;
            }
        };
        let mut output = model.output();
        if model.activities.is_some() {
            let lists = [model.activities, model.molecules, model.objects];
            let lists = lists.map(|list: List| json.records(list, "record", left_out));
            gocam_py::read(&model.id.0, lists, &mut output, left_out);
        } else if model.individuals.is_some() {
            let records = minerva::Model {
                annotations: json.records(model.annotations, "annotation", left_out),
                individuals: json.records(model.individuals, "individual", left_out),
                facts: json.records(model.facts, "fact", left_out),
            };
            records.read(&model.id.0, &mut output, left_out);
        } else if model.title.is_none() {
            let cause = "it has neither \"individuals\" nor \"activities\"";
            left_out.push(misshapen(json.line(document), "model", cause));
        }
        contents.ontologies.push(output.finish());
    }
    Ok(contents)
}

pub fn read_yaml(text: &str) -> Result<Contents, Fault> {
    // The size of the file bounds these. The library's limits on aliases and depth stay.
    let budget = serde_saphyr::budget! {
        max_documents: MAX_YAML_BYTES,
        max_events: MAX_YAML_BYTES,
        max_nodes: MAX_YAML_BYTES / 4,
    };
    // "NO" is nitric oxide.
    let options =
        serde_saphyr::options! { budget: budget, strict_booleans: true, with_snippet: false };
    let models: Vec<Model<Vec<Spanned<Value>>>> =
        serde_saphyr::from_multiple_with_options(text, options).map_err(|e| invalid(text, &e))?;
    let mut contents = Contents::default();
    for model in models {
        let mut output = model.output();
        let lists = [model.activities, model.molecules, model.objects].map(|list| {
            let records = list.into_iter().flatten();
            records
                .map(|record| (record.referenced.line(), record.value))
                .collect::<Vec<Record<_>>>()
        });
        gocam_py::read(&model.id.0, lists, &mut output, &mut contents.left_out);
        contents.ontologies.push(output.finish());
    }
    Ok(contents)
}

fn invalid(text: &str, error: &serde_saphyr::Error) -> Fault {
    let last = text.lines().count().max(1) as u64;
    let line = error.location().map_or(1, |place| place.line().clamp(1, last));
    let message = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    Fault::invalid(line, "YAML for a GO-CAM model", cause)
}
