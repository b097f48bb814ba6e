//! One suite over every format of events.

mod databases;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::*;
use crate::event::{Arg, Event, Filler, State};
use crate::input::InputError;
use crate::input::testing::{Saving, assert_has_line, damaged};

const LINES: &str = include_str!("../../../fixtures/demo/kb.jsonl");
const TRIPLES: &str = include_str!("../../../fixtures/kbgen/sorting.trip");
const ROWS: &str = "id,event,role,entity,type,negated
e1,Block,agent,\"Na, K-ATPase\",Protein,TRUE
,,object,Ångström,,NA
e2,Move,part of,e1,,
";
const ARRAY: &str = r#"[
  {
    "event": "Block",
    "args": [{"role": "agent", "entity": "Ångström"}]
  },
  {"event": "Move", "args": []}
]
"#;

/// The events and the errors of a file that is called `kb`.
fn read(bytes: impl AsRef<[u8]>) -> (Vec<Event>, Vec<InputError>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kb");
    std::fs::write(&path, bytes).unwrap();
    let (mut events, mut errors) = (Vec::new(), Vec::new());
    for item in Reader::new(&[path]) {
        match item {
            Item::Event(event, _) => events.push(event),
            Item::BadEvent(error) | Item::BadFile(error) => errors.push(error),
            _ => {}
        }
    }
    (events, errors)
}

#[track_caller]
fn events(bytes: impl AsRef<[u8]>) -> Vec<Event> {
    let (events, errors) = read(bytes);
    assert!(errors.is_empty(), "{errors:?}");
    events
}

#[test]
fn rows_may_negate_an_event_also_where_it_is_linked_to() {
    let [block, moving] = &events(ROWS)[..] else { panic!("not two events") };
    assert!(block.negated && !moving.negated);
    assert!(matches!(&moving.args[0].filler, Filler::Event(linked) if linked.negated));
}

#[test]
fn rows_may_give_an_event_one_verb() {
    let rows = "id,event,role,entity,verb\ne1,Cut,agent,Saw,sever\n,,object,Log,";
    assert_eq!(events(rows)[0].verb.as_deref(), Some("sever"));
    assert!(read(format!("{rows}split")).1[0].to_string().contains("kb:3: the verb \"split\""));
}

#[test]
fn json_and_rows_give_the_same_group_tense_modality_references_and_state() {
    let line = json!({
        "id": "e1", "event": "Cut", "group": "g", "tense": "past", "modality": "possible",
        "references": ["PMID:7", "PMID:8"],
        "args": [{"role": "agent", "entity": "Saw", "state": ["active", "rusty"]}],
    });
    let rows = "id,event,role,entity,group,tense,modality,references,state
e1,Cut,agent,Saw,g,Past,possible,PMID:7|PMID:8,active; rusty";
    let read = events(line.to_string());
    assert_eq!(read, events(rows));
    assert_eq!(read[0].args[0].state[0], State::Active { active: true, activity: None });
    assert_eq!(json!(read[0])["references"], line["references"]);
    assert_eq!(events(json!(read[0]).to_string()), read);
}

#[test]
fn every_state_is_read_as_it_is_written() {
    let states = json!([
        {"modification": "phosphorylation", "site": "T308"},
        {"mutation": "V600E"},
        {"bound": "GTP", "negated": true},
        {"active": false, "activity": "kinase"},
        {"location": "nucleus"},
    ]);
    let line = json!({"event": "Cut", "args": [{"role": "agent", "entity": "A", "state": states}]});
    assert_eq!(json!(events(line.to_string())[0].args[0].state), states);
}

#[test]
fn keys_and_keywords_may_be_in_any_case() {
    let typed = r#"{"Event":"Cut","NEGATED":true,"Args":[{"Role":"agent","Entity":"Saw"}]}"#;
    assert_eq!(events(typed), [Event { negated: true, ..Event::new("Cut").with("agent", "Saw") }]);
    let mut triples = TRIPLES.replace("KBGEN-INPUT", "kbgen-input");
    for keyword in ["instance-of", "has-part", "|Event|"] {
        triples = triples.replace(keyword, &keyword.to_uppercase());
    }
    assert_eq!(events(triples), events(TRIPLES));
}

#[test]
fn an_error_gives_the_line_and_costs_only_what_cannot_be_read() {
    for (text, kept, error) in [
        (
            "{\"event\":\"A\",\"args\":[\n{\"event\":\"B\",\"args\":[]}\n",
            1,
            "kb:1: the line is not",
        ),
        (&ARRAY.replace("\"role\"", "\"rôle\""), 1, "kb:2: an argument has no \"role\""),
        (&ARRAY.replace("\"Move\"", "Move"), 1, "kb:6: this is not valid JSON"),
        (ARRAY.trim_end_matches(['\n', ']']), 2, "kb:6: \"]\" is missing"),
        ("{\"events\": []}", 0, "kb:1: the events are inside another object"),
        ("{\n\"@context\": []}", 0, "kb:1: this is an ontology in JSON-LD"),
        (&ROWS.replace("e1,,", "e1,,maybe"), 1, "kb:4: negated is \"maybe\""),
        ("(KBGEN-INPUT)\nstray", 0, "kb:2: text stands outside"),
        ("Notes", 0, "kb:1: this is not JSON"),
    ] {
        let (events, errors) = read(text);
        assert_eq!((events.len(), errors.len()), (kept, 1), "{text}: {errors:?}");
        assert!(errors[0].to_string().contains(error), "{}", errors[0]);
    }
}

fn names() -> impl Strategy<Value = String> {
    "[A-Cé]([ ,;\"'{(#][a-c])?"
}

/// Events that every format can hold, with the ids that KBGen gives them.
fn flat_events() -> impl Strategy<Value = Vec<Event>> {
    let event = (names(), prop::collection::vec((names(), names()), 1..4));
    prop::collection::vec(event, 1..4).prop_map(|events| {
        let whole = |(number, (name, args)): (usize, (String, Vec<(String, String)>))| Event {
            id: Some(format!("kb#e{number}")),
            args: args.into_iter().map(|(role, entity)| Arg::new(role, entity)).collect(),
            ..Event::new(name)
        };
        events.into_iter().enumerate().map(whole).collect()
    })
}

fn as_rows(events: &[Event], separator: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    writer.write_record(["My events", "", "", ""]).unwrap();
    writer.write_record(["Entity", "Role", "ID", "Event"]).unwrap();
    for event in events {
        for arg in &event.args {
            let id = event.id.as_deref().unwrap();
            writer.write_record([arg.filler.name(), &arg.role, id, &event.event]).unwrap();
        }
    }
    writer.into_inner().unwrap()
}

fn as_triples(events: &[Event]) -> String {
    let [mut triples, mut classes, mut roots] = [const { String::new() }; 3];
    for (number, event) in events.iter().enumerate() {
        roots += &format!("(e{number} instance-of Event)\n");
        classes += &format!("(e{number} instance-of |{}|)\n", event.event);
        for (place, arg) in event.args.iter().enumerate() {
            triples += &format!("(e{number} |{}| x{number}-{place})\n", arg.role);
            classes += &format!("(x{number}-{place} instance-of |{}|)\n", arg.filler.name());
        }
    }
    format!("(KBGEN-INPUT :TRIPLES ({triples}) :INSTANCE-TYPES ({classes}) :ROOT-TYPES ({roots}))")
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn events_are_read_back_from_every_format(
        written in flat_events(),
        separator in select(&b"\t,;|"[..]),
    ) {
        prop_assert_eq!(&events(as_rows(&written, separator)), &written);
        prop_assert_eq!(&events(as_triples(&written)), &written);
    }

    #[test]
    fn nested_events_are_read_back_from_every_layout_of_json(
        mut written in flat_events(),
        negated: bool,
    ) {
        let inner = Event { negated, ..written[0].clone() };
        written.push(Event::new("Cause").with("Theme", inner));
        let lines = written.iter().map(|event| format!("{}\n", json!(event))).collect();
        let spread = written.iter().map(|event| format!("{:#}\n", json!(event))).collect();
        for text in [lines, spread, json!(written).to_string(), format!("{:#}", json!(written))] {
            prop_assert_eq!(&events(text), &written);
        }
    }

    #[test]
    fn events_are_the_same_however_they_are_saved(
        unicode in Saving::in_unicode(),
        saving in Saving::with_code_page(),
    ) {
        for (file, saving) in [(LINES, &unicode), (ARRAY, &unicode), (ROWS, &saving), (TRIPLES, &saving)] {
            prop_assert_eq!(events(saving.apply(file)), events(file));
        }
    }

    #[test]
    fn a_damaged_file_gives_valid_events_and_errors_at_its_lines(
        files in [LINES, ARRAY, ROWS, TRIPLES].map(damaged),
    ) {
        for bytes in files {
            let (events, errors) = read(&bytes);
            prop_assert!(events.iter().all(|event| event.check().is_ok()));
            errors.iter().for_each(|error| assert_has_line(error, &bytes));
        }
    }
}
