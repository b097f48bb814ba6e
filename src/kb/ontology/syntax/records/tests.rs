//! One suite over the formats that are lists of records.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::event::Event;
use crate::input::testing::{Saving, assert_has_line, damaged, text};
use crate::kb::ontology::syntax::{self, Syntax};
use crate::kb::ontology::{EventCriteria, Statement, Statements};

macro_rules! fixture {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/pathways/", $name))
    };
}

const GRAPH: &str = fixture!("transport.json");
const MINERVA: &str = fixture!("model.minerva.json");
const YAML: &str = fixture!("model.yaml");
const TURTLE: &str = fixture!("model.ttl");

fn read(bytes: impl AsRef<[u8]>) -> Result<Contents, Fault> {
    let text = text(bytes);
    Schema::of(&String::from_utf8_lossy(&text.start)).expect("a known schema").read(text)
}

fn events_of(files: Vec<Vec<Statement>>) -> Vec<Event> {
    let mut all = Statements::default();
    files.into_iter().for_each(|file| all.add_file(file));
    let (criteria, stop) = (EventCriteria::default(), Default::default());
    crate::kb::ontology::events(&all.into_ontology(), &criteria, std::iter::empty(), &stop)
        .unwrap()
        .events
}

#[track_caller]
fn events(bytes: impl AsRef<[u8]>) -> Vec<Event> {
    let contents = read(bytes).unwrap();
    assert!(contents.left_out.is_empty(), "{:?}", contents.left_out);
    events_of(contents.ontologies)
}

fn from_turtle(text: &str) -> Vec<Event> {
    events_of(vec![syntax::read(Syntax::Turtle, text.as_bytes()).unwrap()])
}

/// gocam-py has no id for a process.
fn without_targets(mut events: Vec<Event>) -> Vec<Event> {
    events.iter_mut().flat_map(|event| &mut event.args).for_each(|arg| arg.targets.clear());
    events
}

#[test]
fn obo_graphs_gives_the_statements_of_obo() {
    let obo = syntax::read(Syntax::Obo, fixture!("transport.obo").as_bytes()).unwrap();
    let json = read(GRAPH).unwrap().ontologies.concat();
    assert_eq!(BTreeSet::from_iter(json), BTreeSet::from_iter(obo));
}

#[test]
fn every_form_of_a_model_gives_the_same_events() {
    let expected = from_turtle(TURTLE);
    assert_eq!(events(MINERVA), expected);
    let options = serde_saphyr::options! { strict_booleans: true };
    let json: serde_json::Value = serde_saphyr::from_str_with_options(YAML, options).unwrap();
    let older =
        YAML.replace("has_part", "members").replace("- term: UniProtKB:P24", "- UniProtKB:P24");
    for text in [YAML.to_owned(), older, json.to_string(), format!("[{json:#}]")] {
        assert_eq!(without_targets(events(&text)), without_targets(expected.clone()), "{text}");
    }
}

#[test]
fn an_event_has_its_model_and_the_publications_of_its_own_evidence() {
    let events = from_turtle(TURTLE);
    let references: Vec<_> = events.iter().map(|event| event.references.join(" ")).collect();
    assert_eq!(references, ["PMID:1 PMID:2 PMID:3", "PMID:4"]);
    assert_eq!(events[0].group.as_deref(), Some("gomodel:0001"));
    assert_eq!(events[0].group_title.as_deref(), Some("Cell cycle entry"));
    let headless = from_turtle(&TURTLE.replace("a owl:Ontology ;", ""));
    assert_eq!(headless, events);
}

#[test]
fn a_file_may_hold_several_models() {
    for file in [MINERVA, YAML] {
        let events = events(format!("{file}{}", file.replace("gomodel:0001", "gomodel:0002")));
        let groups: Vec<_> = events.iter().flat_map(|event| event.group.as_deref()).collect();
        assert_eq!(groups, ["gomodel:0001", "gomodel:0001", "gomodel:0002", "gomodel:0002"]);
    }
}

#[test]
fn the_complement_of_a_class_negates_an_activity() {
    let class = r#"{"type": "class", "id": "GO:0004672", "label": "protein kinase activity"}"#;
    let denied = MINERVA.replace(class, &format!(r#"{{"type": "complement", "filler": {class}}}"#));
    assert!(events(denied)[0].negated);
}

#[test]
fn a_bad_record_has_its_line_and_costs_only_itself() {
    for (file, good, bad, kept, error) in [
        (
            GRAPH,
            r#", "obj": "GO:0008150""#,
            "",
            2,
            "18: this edge cannot be read: missing field `obj`",
        ),
        (GRAPH, r#""lbl": "cytosol""#, r#""lbl": []"#, 2, "13: this node cannot"),
        (
            MINERVA,
            r#""object": "gomodel:0001/place""#,
            r#""object": "x""#,
            2,
            "20: this fact cannot be read: x is not",
        ),
        (
            YAML,
            "occurs_in",
            "occurs_ni",
            2,
            "5: this record's \"occurs_ni\" cannot be read: the schema",
        ),
        (YAML, "downstream_activity", "downstream", 2, "5: this record's \"causal_associations\""),
        (
            YAML,
            "- id: gomodel:0001/a1",
            "- id: ''",
            1,
            "5: this activity cannot be read: it has no id",
        ),
    ] {
        let contents = read(file.replace(good, bad)).unwrap();
        let [fault] = &contents.left_out[..] else { panic!("{bad}: {:?}", contents.left_out) };
        assert!(format!("{}: {}", fault.line, fault.cause).starts_with(error), "{fault:?}");
        assert_eq!(events_of(contents.ontologies).len(), kept, "{bad}");
    }
}

#[test]
fn a_fault_of_syntax_has_its_line() {
    for (text, line) in [
        (MINERVA.replace("\"facts\"", "facts"), 18),
        (format!("// Exported today\n{GRAPH}"), 1),
        (GRAPH.trim_end().trim_end_matches('}').to_owned(), 32),
        (YAML.replace("  occurs_in", "occurs in\n  x"), 17),
    ] {
        let fault = read(&text).err().expect("a fault");
        assert!(fault.line.abs_diff(line) <= 1 && fault.cause.contains("not valid"), "{fault:?}");
    }
}

#[test]
fn events_and_other_files_are_not_taken_for_models() {
    for text in [
        r#"{"id": "gomodel:1", "event": "Cut", "facts": [], "graphs": [], "Args": []}"#,
        "{\n\"id\": \"gomodel:1/2\",\n",
        r#"{"facts": [["a", "b", "c"]]}"#,
        "activities:\n- swimming",
    ] {
        assert_eq!(Schema::of(text), None, "{text}");
    }
    assert_eq!(Schema::of("{\n  \"id\": \"gomodel:1\",\n"), Some(Schema::GoCamJson));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn records_are_the_same_however_they_are_saved(saving in Saving::in_unicode()) {
        for file in [GRAPH, MINERVA, YAML] {
            prop_assert_eq!(events(saving.apply(file)), events(file));
        }
    }

    #[test]
    fn a_damaged_file_gives_valid_events_and_errors_at_its_lines(
        files in [GRAPH, MINERVA, YAML].map(damaged),
    ) {
        for (bytes, schema) in files.iter().zip([Schema::OboGraphs, Schema::GoCamJson, Schema::GoCamYaml]) {
            let Contents { ontologies, left_out } = schema
                .read(text(bytes))
                .unwrap_or_else(|fault| Contents { left_out: vec![fault], ..Contents::default() });
            prop_assert!(events_of(ontologies).iter().all(|event| event.check().is_ok()));
            left_out.into_iter().for_each(|fault| assert_has_line(&fault.in_file("kb"), bytes));
        }
    }
}
