//! The tables that `--overrides` takes, and what their pins do to sentences and paragraphs.

use serde_json::{Value, json};

use crate::common::{Folder, Run};

const FACTS: [&str; 4] = ["A1 recruits B1", "B1 activates C1", "C1 inhibits D1", "D1 binds E1"];
const FIRST: &str = "A1 recruits B1, which activates C1.";
const REST: &str = "C1 in turn inhibits D1. D1 binds E1.";
const HEADER: &str = "id,sentence,scope,replaces\n";

/// Writes facts with the ids `e1`, `e2` and so on.
fn write_kb(folder: &Folder, facts: &[&str]) {
    let row = |(fact, n): (&&str, usize)| format!("e{n},{}\n", fact.replace(' ', ","));
    let rows = String::from_iter(facts.iter().zip(1..).map(row));
    folder.write("kb.csv", format!("id,subject,predicate,object\n{rows}"));
}

fn build(folder: &Folder, table: &str) -> Run {
    folder.write("pins.csv", table);
    folder.run("build --no-wordnet --kb kb.csv --overrides pins.csv --out model")
}

fn with_pins(rows: &str) -> Folder {
    let folder = Folder::new();
    write_kb(&folder, &FACTS);
    build(&folder, &format!("{HEADER}{rows}")).ends(0, &[]);
    folder
}

fn described(folder: &Folder) -> Value {
    folder.ok("describe --model model --format jsonl").json()
}

fn listed(folder: &Folder) -> Value {
    folder.ok("inspect --model model --pins --format json").json()
}

fn generated(folder: &Folder, options: &str) -> String {
    folder.ok(&format!("generate --model model {options}")).out
}

#[test]
fn a_pinned_passage_takes_the_place_of_its_sentence_and_changes_no_other() {
    let plain = with_pins("");
    assert_eq!(described(&plain)["text"], format!("{FIRST} {REST}"));
    let folder = with_pins(&format!("e2 | e1,A1 brings B1 to C1.,describe,\"{FIRST}\"\n"));
    let text = described(&folder);
    assert_eq!(text["text"], format!("A1 brings B1 to C1. {REST}"));
    let own = &text["sentences"][0];
    assert_eq!([&own["events"], &own["review"]], [&json!(["e1", "e2"]), &json!([])]);
    assert_eq!([&own["pinned"], &own["links"][1]["span"]], [&json!(true), &json!([10, 12])]);
    assert_eq!(generated(&folder, ""), generated(&plain, ""));
}

#[test]
fn an_accepted_sentence_leaves_its_paragraph_as_it_is_and_is_given_once() {
    let folder = with_pins("e1,A1 recruits B1.,generate,\n");
    assert_eq!(described(&folder), described(&with_pins("")));
    assert_eq!(generated(&folder, "-n 3").matches("A1 recruits B1.").count(), 1);
    assert_eq!(listed(&folder)[0]["scope"], "generate");
}

#[test]
fn a_passage_whose_events_are_planned_otherwise_tells_each_once_and_needs_review() {
    let folder = with_pins("");
    write_kb(&folder, &[&FACTS[..], &["B1 activates F1"]].concat());
    build(&folder, &format!("{HEADER}e1 | e2,A1 brings B1 to C1.,describe,\"{FIRST}\"\n"));
    let text = described(&folder);
    let sentences = text["sentences"].as_array().unwrap();
    let told = sentences.iter().flat_map(|own| own["events"].as_array().unwrap());
    let mut told = Vec::from_iter(told.map(|id| id.as_str().unwrap()));
    told.sort_unstable();
    assert_eq!(told, ["e1", "e2", "e3", "e4", "e5"], "{text}");
    assert_eq!(sentences[0]["text"], "A1 brings B1 to C1.");
    assert!(text["text"].as_str().unwrap().contains("B1 activates F1."), "{text}");
    assert!(sentences[0]["review"][0].as_str().unwrap().contains("has changed"));
    assert_eq!(listed(&folder)[0]["note"], sentences[0]["review"][0]);
}

#[test]
fn a_passage_that_tells_a_missing_event_is_kept_but_not_used() {
    let folder = with_pins("");
    build(&folder, &format!("{HEADER}e1 | gone,A1 does two things.,describe,\n"))
        .ends(0, &["pins.csv:2", "no event gone"]);
    assert_eq!(described(&folder)["text"], format!("{FIRST} {REST}"));
    assert!(listed(&folder)[0]["note"].as_str().unwrap().contains("no group"));
}

#[test]
fn a_pin_that_leaves_out_a_participant_says_so_everywhere() {
    let folder = with_pins("");
    build(&folder, &format!("{HEADER}e1 | e2,A1 acts on B1.,,\ne4,D1 binds E12.,,\n"))
        .ends(0, &["e1 | e2 leaves out a participant (object: C1)", "pinned 2 sentences"]);
    assert_eq!(described(&folder)["unsaid"], json!(["e4: object: E1", "e1: object: C1"]));
    let candidates = folder.ok("generate --model model --format jsonl").json_lines();
    assert_eq!(candidates[3]["candidates"][0]["unsaid"], json!(["object: E1"]));

    let (table, model) = (folder.ok("inspect --model model --pins").out, folder.read("model"));
    assert!(table.contains("e4\tD1 binds E12.\tboth\t\tobject: E1\t\n"), "{table}");
    build(&folder, &table).ends(0, &[]);
    assert!(folder.read("model") == model, "the list is a table of the same pins");
}

#[test]
fn a_citation_follows_a_pinned_passage() {
    let folder = Folder::new();
    folder.write("kb.csv", "id,subject,predicate,object,references\ne1,A1,binds,B1,PMID:7\n");
    build(&folder, &format!("{HEADER}e1,A1 holds B1.,describe,A1 binds B1.\n")).ends(0, &[]);
    let run = folder.ok("describe --model model --cite");
    assert_eq!((&*run.out, &*run.err), ("A1 holds B1 (PMID:7).\n", ""));
}

/// A model of three events with several candidates each, and the CSV that `generate` writes of it.
fn with_sheet(options: &str) -> (Folder, String) {
    let folder = Folder::new();
    let line = |(id, text)| {
        let mut own = crate::common::event(text);
        own["id"] = json!(id);
        format!("{own}\n")
    };
    let events = [
        ("=1", "Block agent=A1 object=B1"),
        ("#2", "Cut agent=B1 object=C1"),
        ("e3", "Release agent=C1 object=D1"),
    ];
    folder.write("kb.csv", events.map(line).concat());
    build(&folder, HEADER).ends(0, &[]);
    let sheet = generated(&folder, &format!("--format csv {options}"));
    (folder, sheet)
}

#[test]
fn a_csv_of_generate_that_nobody_edited_pins_nothing() {
    for options in ["", "-n 3 --review --explain --bom"] {
        let (folder, sheet) = with_sheet(options);
        let outputs = || [described(&folder).to_string(), generated(&folder, "--tense past")];
        let before = outputs();
        build(&folder, &sheet).ends(0, &["pinned 0 sentences"]);
        assert_eq!(outputs(), before);
    }
}

#[test]
fn a_row_of_that_csv_is_pinned_if_it_is_edited_or_those_above_it_are_deleted() {
    let (folder, sheet) = with_sheet("-n 3 --review");
    let edited = sheet
        .replace("A1 blocks B1.", "'-A1 stops B1.")
        .replace("C1 is cut by B1.", "\"B1 snips C1, \"\"twice\"\".\"");
    let rows = Vec::from_iter(edited.lines().filter(|row| !row.starts_with("e3,1,")));
    build(&folder, &rows.join("\r\n")).ends(0, &["pinned 3 sentences"]);
    let expected = "-A1 stops B1.\nB1 snips C1, \"twice\".\nD1 is released by C1.\n";
    assert_eq!(generated(&folder, ""), expected);

    build(&folder, &generated(&folder, "--format csv -n 3")).ends(0, &["pinned 3 sentences"]);
    assert_eq!(generated(&folder, ""), expected, "a second round keeps the first");
}

#[test]
fn a_bad_row_is_named_with_its_line_and_remedy() {
    let folder = with_pins("");
    for (table, status, said) in [
        ("id,sentence,scope\ne1,A.,page\n", 1, "pins.csv:2: the scope is \"page\"; write"),
        ("id,sentence,scope\ne1 | e2,A.,both\n", 1, "pins.csv:2: a sentence for several events"),
        ("id,sentence\ne1 | e2,A.\ne2 | e3,B.\n", 1, "pins.csv:3: e2 is already told"),
        ("id,sentence\ne1,\"A.\ne2,B.\n", 1, "pins.csv:2: a quote is not closed"),
        ("id,rank,text\ne1,best,A.\n", 1, "pins.csv:2: the rank is \"best\""),
        ("id,rank,text\ne1,1,A.\ne1,1,B.\n", 1, "pins.csv:3: e1 already has another sentence"),
        ("id,rank,text\n,1,A.\n", 0, "pins.csv:2: the event has no id"),
        ("id,words\ne1,A.\n", 1, "pins.csv:1: no header row"),
    ] {
        build(&folder, table).ends(status, &[said]);
    }
}
