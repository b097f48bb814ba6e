//! A night costs what has changed: the counts of raw text are edited, and stay those of a fresh build.

use std::fs;

use super::raw::{PARSER, pubmed, with_parser};
use crate::common::{Folder, events};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::Value;

const BUILD: &str =
    "build --kb kb.jsonl --no-wordnet --corpus corpus --allow-shrink --report report.json";

fn report(folder: &Folder) -> Value {
    serde_json::from_slice(&folder.read("report.json")).unwrap()
}

/// Builds with the state, checks the model against one from nothing, and returns the files that were read
/// and the sentences that were parsed.
#[track_caller]
fn night(folder: &Folder, options: &str) -> [u64; 2] {
    folder.ok(&format!("{BUILD} {options} --out afresh"));
    folder.ok(&format!("{BUILD} {options} --state state --out model"));
    assert!(folder.read("model") == folder.read("afresh"), "the models differ");
    let report = report(folder);
    [&report["files"]["read"], &report["parser"]["parsed"]].map(|count| count.as_u64().unwrap())
}

/// Two files of 500 records, each with a sentence about blocking. One in a hundred has a second.
fn with_baseline() -> Folder {
    let folder = with_parser();
    for file in 0..2 {
        let text = |id: u32| {
            let second = if id.is_multiple_of(100) { " The mice were cutting fibres." } else { "" };
            format!("The filters of strain S{id} block the ions, as we have often seen.{second}")
        };
        let texts: Vec<(u32, String)> =
            (500 * file + 1..=500 * (file + 1)).map(|id| (id, text(id))).collect();
        let records: Vec<(u32, &str)> = texts.iter().map(|(id, text)| (*id, &**text)).collect();
        folder.write(&format!("corpus/base{file}.xml"), pubmed(&records, &[]));
    }
    folder
}

#[test]
fn a_revised_or_deleted_record_costs_that_record() {
    let folder = with_baseline();
    assert_eq!(night(&folder, ""), [2, 1000]);
    folder.write("corpus/update.xml", pubmed(&[(7, "Ions are blocked by walls.")], &[900]));
    assert_eq!(night(&folder, ""), [1, 3]);
    fs::remove_file(folder.path("corpus/update.xml")).unwrap();
    assert_eq!(night(&folder, ""), [0, 2], "the old records come back");
}

#[test]
fn a_first_build_parses_no_superseded_record_with_a_state_or_without() {
    let folder = with_baseline();
    folder.write("corpus/update.xml", pubmed(&[(7, "Ions are blocked by walls.")], &[900]));
    assert_eq!(night(&folder, ""), [3, 999]);
    folder.ok(&format!("{BUILD} --out afresh"));
    assert_eq!(report(&folder)["parser"]["parsed"], 999);
}

#[test]
fn an_edit_of_the_kb_parses_only_the_sentences_that_it_can_affect() {
    let folder = with_baseline();
    night(&folder, "");
    let block = "Block agent=Filter object=Ion";
    folder.write("kb.jsonl", events(&[block, "Cut agent=Mouse"]));
    assert_eq!(night(&folder, ""), [0, 10]);
    folder.write("kb.jsonl", events(&[block, "Cut agent=Mouse object=Fibre"]));
    assert_eq!(night(&folder, ""), [0, 20], "each is taken out and put in again");
    folder.write("kb.jsonl", events(&[block]));
    assert_eq!(night(&folder, ""), [0, 10]);
    assert_eq!(
        fs::read_dir(folder.path("state/text")).unwrap().count(),
        2 + 1,
        "old terms are forgotten"
    );
}

#[test]
fn a_frame_that_loses_all_its_spare_examples_is_refilled() {
    let folder = with_baseline();
    night(&folder, "");
    folder.write("corpus/update.xml", pubmed(&[], &(3..=998).collect::<Vec<_>>()));
    assert_eq!(night(&folder, ""), [1, 996 + 4]);
}

#[test]
fn a_file_that_shares_its_unit_goes_without_its_neighbours_being_parsed() {
    let folder = with_parser();
    for file in 0..320 {
        folder.write(
            &format!("corpus/{file}.txt"),
            format!("The filters of strain S{file} block ions."),
        );
    }
    night(&folder, "");
    fs::remove_file(folder.path("corpus/7.txt")).unwrap();
    folder.write("corpus/200.txt", "Ions are blocked.");
    assert_eq!(night(&folder, ""), [1, 3]);
}

#[test]
fn text_or_terms_that_are_damaged_or_lost_are_made_again() {
    for (ending, is_lost) in [("sentences", false), ("sentences", true), ("terms", false)] {
        let folder = with_baseline();
        night(&folder, "");
        for path in
            fs::read_dir(folder.path("state/text")).unwrap().map(|entry| entry.unwrap().path())
        {
            let mut bytes = fs::read(&path).unwrap();
            *bytes.last_mut().unwrap() ^= 1;
            match path.extension().unwrap() == ending {
                true if is_lost => fs::remove_file(path).unwrap(),
                true => fs::write(path, bytes).unwrap(),
                false => {}
            }
        }
        folder.write("kb.jsonl", events(&["Block agent=Filter object=Ion", "Cut agent=Mouse"]));
        night(&folder, "");
        assert!(report(&folder)["warnings"][0].as_str().unwrap().contains("damaged"));
        assert_eq!(night(&folder, ""), [0, 0]);
    }
}

#[test]
fn sentences_that_a_parser_failed_on_are_tried_again() {
    let folder = with_parser();
    folder.write("parser", "#!/bin/sh\nif [ -e outage ]; then sed -u s/salts/poison/; else cat; fi | sh second-word.sh log\n");
    folder.write("corpus/a.txt", "Filters block ions.\n".repeat(20) + "Filters block salts.\n");
    folder.write("outage", "");
    folder.run(&format!("{BUILD} {PARSER} --state state --out model")).ends(0, &["was skipped"]);
    fs::remove_file(folder.path("outage")).unwrap();
    assert_eq!(night(&folder, PARSER), [0, 1]);
    assert_eq!(night(&folder, PARSER), [0, 0]);
}

const EVENTS: [&str; 7] = [
    "Take-Up agent=Mouse object=Ion",
    "Bind agent=Gene object=Site",
    "Move object=Binding-Site",
    "Expression object=Gene",
    "Gene-Expression site=Leaf",
    "Block agent=NO object=Calcium-Ion",
    "Study object=β-Catenin",
];

fn abstracts() -> impl Strategy<Value = String> {
    let subject =
        select(&["Mice", "Binding sites", "NO", "Gene expression", "Leaves", "Our studies"][..]);
    let verb = select(&["block", "took", "bound", "moved", "studied", "are blocked by"][..]);
    let object =
        select(&["calcium ions up", "the genes", "its expression", "β-catenin", "no site"][..]);
    let sentence = (subject, verb, object)
        .prop_map(|(subject, verb, object)| format!("{subject} {verb} {object}. "));
    vec(sentence, 1..6).prop_map(|sentences| sentences.concat())
}

#[derive(Clone, Debug)]
enum Change {
    Write(u8, Vec<(u32, String)>, Vec<u32>),
    Delete(u8),
    Kb(Vec<&'static str>),
}

fn changes() -> impl Strategy<Value = Change> {
    prop_oneof![
        4 => (0..4u8, vec((1..16u32, abstracts()), 0..14), vec(1..16u32, 0..4))
            .prop_map(|(file, records, deleted)| Change::Write(file, records, deleted)),
        1 => (0..4u8).prop_map(Change::Delete),
        3 => subsequence(&EVENTS[..], 1..6).prop_map(Change::Kb),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn after_any_history_of_updates_and_edits_of_the_kb_the_model_is_that_of_a_build_from_nothing(
        history in vec(vec(changes(), 1..4), 2..7),
        options in select(&["", "--cases", "--cases --max-cases 6", PARSER][..]),
    ) {
        let folder = with_parser();
        folder.write("corpus/first.txt", "Filters block ions.");
        let name = |file: &u8| format!("corpus/file{file}.xml");
        for day in &history {
            for change in day {
                match change {
                    Change::Write(file, records, deleted) => {
                        let records: Vec<_> = records.iter().map(|(id, text)| (*id, &**text)).collect();
                        folder.write(&name(file), pubmed(&records, deleted));
                    }
                    Change::Delete(file) => fs::remove_file(folder.path(&name(file))).unwrap_or_default(),
                    Change::Kb(kb) => folder.write("kb.jsonl", events(kb)),
                }
            }
            night(&folder, options);
        }
    }
}
