//! `describe` on facts and events, which both builds have.

use crate::common::{Folder, event, with_fixtures};
use serde_json::{Value, json};

/// A table of facts that are written `subject predicate object`, with `+` for a space.
fn table(facts: &[&str]) -> String {
    let rows = facts.iter().map(|fact| format!("{}\n", fact.replace(' ', "\t").replace('+', " ")));
    format!("subject\tpredicate\tobject\n{}", String::from_iter(rows))
}

fn described(facts: &[&str]) -> String {
    Folder::new().pipe("describe -", table(facts)).ends(0, &[]).out.trim_end().to_owned()
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn facts_share_a_list_a_subject_or_an_object_and_causes_come_first() {
    for (facts, text) in [
        (&["B2 activates C3", "A1 activates B2"][..], "A1 activates B2, which activates C3."),
        (&["A1 binds C3", "A1 binds B2"], "A1 binds B2 and C3."),
        (&["B2 binds C3", "A1 binds C3"], "A1 and B2 bind C3."),
        (&["A1 activates B2", "A1 phosphorylates B2"], "A1 phosphorylates and activates B2."),
        (&["A1 binds B2", "A1 binds B2"], "A1 binds B2."),
        (
            &["A1 binds B2", "A1 inhibits C3", "A1 cleaves D4"],
            "A1 binds B2, cleaves D4 and inhibits C3.",
        ),
        (&["A1 phosphorylates A1"], "A1 phosphorylates itself."),
        (
            &["B2 inhibits A1", "A1 activates B2"],
            "A1 activates B2, which inhibits A1, closing a feedback loop.",
        ),
        // "Which" could be the inhibition.
        (&["B2 activates C3", "A1 inhibits B2"], "A1 inhibits B2. B2 in turn activates C3."),
    ] {
        assert_eq!(described(facts), text);
    }
}

#[test]
fn a_process_does_not_carry_over_to_an_event_outside_it() {
    let step = |actor: &str, object: &str, whole: &str| {
        let mut own = event(&format!("Inhibition agent={actor} object={object}{whole}"));
        own["group"] = "g".into();
        format!("{own}\n")
    };
    let steps =
        [("A1", "B2", " part+of=growth"), ("B2", "C3", " part+of=growth"), ("C3", "D4", "")];
    let given = String::from_iter(steps.map(|(actor, object, whole)| step(actor, object, whole)));
    assert_eq!(
        Folder::new().pipe("describe -", given).out.trim_end(),
        "As part of growth, A1 inhibits B2. B2 in turn inhibits C3.\n\nC3 inhibits D4."
    );
}

#[test]
fn two_lists_share_a_sentence_only_if_every_pair_is_a_fact() {
    let all = ["A1 binds C3", "A1 binds D4", "B2 binds C3", "B2 binds D4"];
    assert_eq!(described(&all), "A1 and B2 bind C3 and D4.");
    assert_eq!(described(&all[..3]), "A1 binds C3 and D4. B2 binds C3.");
}

#[test]
fn a_thing_becomes_it_and_a_person_a_surname() {
    let airport = ["Lima+Airport owner Ana+Ruiz", "Lima+Airport elevation 34"];
    assert_eq!(
        described(&airport),
        "Lima Airport has an elevation of 34, and its owner is Ana Ruiz."
    );
    let rocket =
        ["Antares_(rocket) is+built+by Orbital_(Virginia)", "Antares_(rocket) operator Ana+Ruiz"];
    assert_eq!(
        described(&rocket),
        "The rocket Antares, whose operator is Ana Ruiz, is built by Orbital."
    );
    let person = ["Ana+Ruiz birthPlace Lima", "Ana+Ruiz employer Acme"];
    assert_eq!(described(&person), "Ana Ruiz's birth place is Lima. Ruiz's employer is Acme.");
    assert_eq!(
        described(&["Acme location Peru", "Peru capital Lima"]),
        "The location of Acme is Peru, whose capital is Lima."
    );
}

#[test]
fn an_acid_loses_its_charge_unless_the_text_has_another_form_of_it() {
    assert_eq!(
        described(&["FH binds fumarate(2-)", "FH binds menthol(-)"]),
        "FH binds fumarate and menthol(-)."
    );
    assert_eq!(
        described(&["FH binds malate(1-)", "FH binds malate(2-)"]),
        "FH binds malate(1-) and malate(2-)."
    );
}

#[test]
fn each_group_has_a_line_with_its_events_spans_and_references() {
    let facts = "id,group,subject,predicate,object,negated,references,note\n\
        a,z,TIRAP,recruits,MYD88,,PMID:7,\nb,y,É1,binds,C3,true,,weak\n\
        c,z,MYD88,activates,IRAK4,,PMID:8,\nd,y,É1,binds,B2,true,,\n";
    let found =
        lines(&Folder::new().pipe("describe - --format jsonl --cite --tense past", facts).out);
    let texts = Vec::from_iter(found.iter().map(|line| [&line["id"], &line["text"]]));
    let expected = [
        ["z", "TIRAP recruited MYD88, which activated IRAK4 (PMID:7, PMID:8)."],
        ["y", "É1 did not bind B2 or C3."],
    ];
    assert_eq!(json!(texts), json!(expected));
    assert_eq!(found[0]["sentences"][0]["events"], json!(["a", "c"]));
    assert_eq!(found[1]["unsaid"], json!(["b: note: weak"]));
    for sentence in found.iter().map(|line| &line["sentences"][0]) {
        let characters = Vec::from_iter(sentence["text"].as_str().unwrap().chars());
        let links = sentence["links"].as_array().unwrap();
        assert!(links.len() >= 3, "{sentence}");
        for link in links {
            let [start, end] = [0, 1].map(|at| link["span"][at].as_u64().unwrap() as usize);
            assert_eq!(String::from_iter(&characters[start..end]), link["entity"]);
        }
    }
}

#[test]
fn a_relation_of_a_fact_is_said_of_the_event_and_not_of_its_subject() {
    let fact =
        crate::common::events(&["capital subject=Peru object=Lima precedes=[Move,agent=Ana]"]);
    let text = Folder::new().pipe("describe -", fact).out;
    assert!(text.starts_with("The capital of Peru is Lima; this event precedes "), "{text}");
}

#[test]
fn markdown_links_references_and_leaves_no_text_as_markup() {
    let facts = "group,subject,predicate,object,references\n\
        <b> #,1. A*,binds,[B](x),PMID:7|DOI:10.1/a(b)|javascript:alert(1)\n";
    let text = Folder::new().pipe("describe - --format markdown --cite", facts).out;
    assert!(text.starts_with("## \\<b\\> \\#\n\n1\\. A\\* binds \\[B\\](x) ("), "{text}");
    for link in ["[PMID:7](https://pubmed.ncbi.nlm.nih.gov/7)", "(https://doi.org/10.1/a%28b%29)"] {
        assert!(text.contains(link), "{text}");
    }
    assert!(!text.contains("](javascript"), "{text}");
}

#[test]
fn a_released_model_describes_its_own_events_and_bad_input_is_reported() {
    let folder = with_fixtures(&["formats/v1.model"]);
    let described = lines(&folder.ok("describe --model v1.model --format jsonl").out);
    let sentences = described.iter().flat_map(|line| line["sentences"].as_array().unwrap());
    let told = Vec::from_iter(sentences.flat_map(|own| own["events"].as_array().unwrap()));
    for event in lines(&folder.ok("generate --model v1.model --format jsonl").out) {
        assert!(event["id"].is_null() || told.contains(&&event["id"]), "{event}");
    }
    folder.run("describe").ends(2, &["--model"]);
    folder.run("describe missing.tsv").ends(1, &["missing.tsv"]);
    let partly =
        folder.pipe("describe -", table(&["A1 binds B2", "A1  C3"])).ends(3, &["predicate"]);
    assert_eq!(partly.out, "A1 binds B2.\n");
}

#[test]
fn a_long_chain_is_told_forwards_in_paragraphs() {
    let facts =
        Vec::from_iter((0..300).rev().map(|step| format!("G{step} activates G{}", step + 1)));
    let text = described(&Vec::from_iter(facts.iter().map(String::as_str)));
    let names =
        text.split([' ', ',', '.', '\n']).filter_map(|word| word.strip_prefix('G')?.parse().ok());
    assert!(Vec::<u32>::from_iter(names).is_sorted());
    assert!(text.split("\n\n").all(|paragraph| paragraph.split(' ').count() < 200));
}
