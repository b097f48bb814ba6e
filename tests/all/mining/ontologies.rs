//! Events from ontologies and from tables of rows.

use std::io::Write;

use crate::common::{Folder, with_fixtures};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

const TRANSPORT: [&str; 7] = [
    "Protons are exported from the cytosol to the extracellular region across the plasma membrane.",
    "Taurine is imported from the extracellular region into the cytosol across the plasma membrane.",
    "Vesicle-mediated transport proceeds from the vacuole to the plasma membrane.",
    "In vacuole acidification, protons are transported to the vacuole as part of fruit ripening.",
    "Vacuole acidification is negatively regulated.",
    "Fruit ripening starts with taurine import across plasma membrane.",
    "Taurine is synthesized.",
];

fn lines(folder: &Folder, events: &str) -> Vec<String> {
    folder.ok(&format!("generate --model model {events}")).out.lines().map(String::from).collect()
}

/// The best candidate of each event of a KB in bare axioms.
pub fn best(axioms: &str, options: &str) -> Vec<Value> {
    let folder = Folder::new();
    folder.write("kb", axioms);
    folder.ok(&format!("build --kb kb --out model {options}"));
    let lines = folder.ok("generate --model model --format jsonl").json_lines();
    lines.into_iter().map(|line| line["candidates"][0].clone()).collect()
}

#[test]
fn a_class_is_worded_as_its_label_and_its_definition_say() {
    let folder = with_fixtures(&["ontology/transport.obo"]);
    folder
        .run("build --kb transport.obo --out model")
        .ends(0, &["not downloaded", "obo/chebi.owl", "3 events with no role"]);
    assert_eq!(lines(&folder, ""), TRANSPORT);
    let first = &folder.ok("generate --model model --format jsonl").json_lines()[0];
    assert_eq!(first["id"], "GO:9000003");
    let link = first["candidates"][0]["links"].as_array().unwrap().last().unwrap();
    assert_eq!(
        *link,
        json!({"role": "RO:0004009", "entity": "CHEBI:9000001", "slot": "nsubjpass", "span": [0, 7]})
    );
    for name in ["GO:9000006", "http://purl.obolibrary.org/obo/GO_9000006", "Vacuole-Acidification"]
    {
        let view = folder.ok(&format!("inspect --model model --format json --event {name}")).json();
        assert_eq!(view["words"][1], "vacuole acidification");
    }
    let role = folder.ok("inspect --model model --format json --role part_of").json();
    assert_eq!(role["clause"], "as part of");
}

#[test]
fn an_individual_has_its_enabler_as_actor_and_its_links_as_clauses() {
    let folder = with_fixtures(&["ontology/activities.ttl"]);
    folder
        .run("build --kb activities.ttl --out model")
        .ends(0, &["without a label", "GO:9000203, UniProtKB:X00003"]);
    assert_eq!(
        lines(&folder, ""),
        [
            "KIN1 carries out protein kinase activity on SWT2 in the cytosol as part of the wound signaling pathway; this activity directly positively regulates GTP binding by SWT2.",
            "SWT2 binds GTP.",
            "UniProtKB:X00003 carries out GO:9000203.",
            "SWT2 does not carry out protein kinase activity.",
        ]
    );
}

#[test]
fn every_syntax_gives_the_same_sentences_gzipped_or_not() {
    let sentences = ["ofn", "owx", "rdf", "ttl", "nt", "obo"].map(|syntax| {
        let folder = with_fixtures(&[&format!("ontology/syntax/cell.{syntax}")]);
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        packed.write_all(&folder.read(&format!("cell.{syntax}"))).unwrap();
        folder.write("packed", packed.finish().unwrap());
        folder.ok("build --kb packed --out model");
        assert_eq!(lines(&folder, ""), lines(&folder, &format!("cell.{syntax}")));
        folder.write("packed", &folder.read("packed")[..300]);
        folder.run("build --kb packed --out model").ends(1, &["packed"]);
        lines(&folder, "")
    });
    assert!(
        !sentences[0].is_empty() && sentences.iter().all(|own| *own == sentences[0]),
        "{sentences:#?}"
    );
}

#[test]
fn labels_may_come_from_another_file_or_from_the_model() {
    let folder = with_fixtures(&["ontology/transport.obo"]);
    let axiom = "SubClassOf(GO:9000004 ObjectSomeValuesFrom(BFO:0000066 GO:9000104))";
    folder.write("more.ofn", axiom);
    folder.write("rows.csv", "id,event,role,entity\ne1,GO:9000001,RO:0004009,CHEBI:9000001\n");
    folder.ok("build --kb rows.csv more.ofn transport.obo --out model");
    folder.ok("build --kb transport.obo more.ofn rows.csv --out other");
    assert_eq!(folder.read("model"), folder.read("other"));
    let all = lines(&folder, "");
    assert!(
        all[0].ends_with(" is transported.") && all[2].ends_with("membrane in the vacuole."),
        "{all:?}"
    );
    assert_eq!(lines(&folder, "rows.csv"), ["Hydron is transported."]);
    folder.write("more.ofn", axiom.replace("BFO:0000066", "RO:0002339"));
    assert!(lines(&folder, "more.ofn")[0].contains("the vacuole"));
}

#[test]
fn the_papers_bare_axioms_are_read() {
    let found = best(
        "SubClassOf (: Plasma-Membrane : Entity)\nSubClassOf (: Block\n ObjectIntersectionOf (: Event
           ObjectSomeValuesFrom (: instrument : Plasma-Membrane) ObjectSomeValuesFrom (: object : Toxin)))",
        "",
    );
    assert_eq!(found[0]["text"], "The plasma membrane blocks a toxin.");
}

#[test]
fn what_is_not_asserted_is_not_said_and_costs_nothing_else() {
    let found = best(
        "Prefix(:=<http://example.org/kb#>) Ontology(SubClassOf(:Digest ObjectIntersectionOf(
           ObjectSomeValuesFrom(:object :Starch) ObjectAllValuesFrom(:agent :Amylase)
           ObjectComplementOf(ObjectSomeValuesFrom(:site :Stomach)) ObjectMaxCardinality(0 :result :Fat)
           ObjectSomeValuesFrom(:base ObjectUnionOf(:Cow :Goat)) ObjectSomeValuesFrom(:never_in :Water)
           DataHasValue(:rate \"slow\") ObjectExactCardinality(2 :instrument :Pump))))",
        "",
    );
    assert_eq!(found[0]["text"], "Two pumps digest starch.");
    let unsaid = found[0]["unsaid"].as_array().unwrap();
    assert_eq!(unsaid.len(), 6, "{unsaid:?}");
    assert!(
        unsaid.contains(&json!("agent: only amylase"))
            && unsaid.contains(&json!("not site: stomach"))
    );
}

#[test]
fn a_filler_may_have_a_whole_or_be_an_event() {
    let found = best(
        "SubClassOf(:Store ObjectSomeValuesFrom(:object :Starch))
         SubClassOf(:Store ObjectSomeValuesFrom(:occurs_in ObjectIntersectionOf(:Cytosol ObjectSomeValuesFrom(:part_of :Neuron))))
         SubClassOf(:Inhibit ObjectSomeValuesFrom(:agent :Toxin)) SubClassOf(:Digest :Event)
         SubClassOf(:Inhibit ObjectSomeValuesFrom(:object ObjectIntersectionOf(:Digest ObjectSomeValuesFrom(:object :Starch))))",
        "",
    );
    assert_eq!(found[0]["text"], "A toxin inhibits the digestion of starch.");
    assert_eq!(found[1]["text"], "Starch is stored in the cytosol of a neuron.");
}

#[test]
fn a_relation_is_known_by_its_parent_and_a_taxonomy_may_have_cycles() {
    let found = best(
        "SubObjectPropertyOf(:r1 :r2) SubObjectPropertyOf(:r2 :r1) SubObjectPropertyOf(:r2 RO:0002333)
         SubClassOf(:Glycolysis :Pathway) SubClassOf(:Pathway :Glycolysis) SubClassOf(:Glycolysis ObjectSomeValuesFrom(:r1 :Yeast))",
        "",
    );
    assert!(
        found[0]["text"].as_str().unwrap().ends_with("east carries out glycolysis."),
        "{found:?}"
    );
}

#[test]
fn a_kb_without_events_says_what_was_looked_for_and_the_user_may_name_a_root() {
    let folder = Folder::new();
    folder.write("kb", "SubClassOf(:Glycolysis :Happening) SubClassOf(:Glycolysis ObjectSomeValuesFrom(:site :Cytosol))");
    folder.run("build --kb kb --out model").ends(1, &["no event", "GO:0008150", "--event-root"]);
    folder
        .run("build --kb kb --event-root Hapening --out model")
        .ends(1, &["no class is called \"Hapening\""]);
    folder.ok("build --kb kb --event-root Happening --out model");
    assert_eq!(lines(&folder, "kb"), ["Glycolysis occurs in the cytosol."]);
    folder.write("kb", "SubClassOf(:A :Event)\nSubClassOf(:B\n  ObjectSomeValuesFrom(:agent :C)");
    folder.run("build --kb kb --out model").ends(1, &["kb:3", "opened on line 2"]);
}

#[test]
fn the_user_may_give_a_link_its_words() {
    let folder = Folder::new();
    folder.write("roles.csv", "role,class,clause\nfeeds,other,supplies the fuel for\n");
    folder.write("kb", "SubClassOf(:Glycolysis ObjectSomeValuesFrom(:feeds :Mitosis))");
    folder.ok("build --kb kb --roles roles.csv --out model");
    assert_eq!(lines(&folder, ""), ["Glycolysis supplies the fuel for mitosis."]);
}

#[test]
fn rows_make_events_and_a_bad_row_costs_its_own() {
    let folder = Folder::new();
    folder.write(
        "kb.csv",
        "Events;;;\r\nID;Event;Role;Entity\r\na;Digest;agent;Amylase\r\n;;object;Starch\r\nb;Absorb;object;Glucose\r\n\
         a;Digest;provides input for;b\r\nc;Cut;agent;Saw\r\nc;Fold;object;DNA\r\n",
    );
    folder.run("build --kb kb.csv --out model").ends(3, &["kb.csv:8", "already that of \"Cut\""]);
    assert_eq!(
        lines(&folder, ""),
        [
            "Amylase digests starch; this digestion provides input for the absorption of glucose.",
            "Glucose is absorbed."
        ]
    );
}

#[test]
fn a_curator_pins_the_sentence_of_one_event() {
    let folder = with_fixtures(&["ontology/transport.obo"]);
    folder.write(
        "pins.tsv",
        "id\tsentence\ntaurine biosynthetic process\tCells make taurine.\nGO:1\tGone.\n",
    );
    folder
        .run("build --kb transport.obo --overrides pins.tsv --out model")
        .ends(0, &["pins.tsv:3", "no event GO:1"]);
    assert_eq!(lines(&folder, ""), [&TRANSPORT[..6], &["Cells make taurine."]].concat());
    let pinned =
        &folder.ok("generate --model model --format jsonl").json_lines()[6]["candidates"][0];
    assert_eq!((&pinned["pinned"], &pinned["links"][0]["span"]), (&json!(true), &json!([11, 18])));
    let other = r#"{"id":"GO:9000009","event":"Cut","args":[{"role":"object","entity":"DNA"}]}"#;
    assert_eq!(folder.pipe("generate --model model -", other).out, "DNA is cut.\n");
}

#[test]
fn an_individual_goes_by_its_name_unless_that_only_numbers_it() {
    let found = best(
        "ClassAssertion(:Transport :e1) ClassAssertion(:Protein :p53) ClassAssertion(:Glucose :glucose1)
         ObjectPropertyAssertion(:agent :e1 :p53) ObjectPropertyAssertion(:object :e1 :glucose1)",
        "",
    );
    assert_eq!(found[0]["text"], "p53 transports glucose.");
}

#[test]
fn any_labels_and_roles_give_one_tidy_sentence_each() {
    const WORDS: &str = "the a of to from into by across with in transport import process biosynthetic activity \
        binding response regulation positive differentiation establishment involved vesicle-mediated transmembrane \
        protein nuclear acid é , ( - Golgi blood out using constituent";
    const ROLES: &str = "RO:0004009 RO:0002233 RO:0002234 RO:0002333 RO:0002338 RO:0002339 RO:0002342 \
        BFO:0000066 BFO:0000050 RO:0002211 RO:0002608 RO:0000057 cofactor";
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut pick = |items: &[&str]| items[random.random_range(0..items.len())].to_owned();
    let (words, roles): (Vec<&str>, Vec<&str>) =
        (WORDS.split_whitespace().collect(), ROLES.split_whitespace().collect());
    let ids: Vec<String> =
        (0..4000).map(|number| format!("{}:{number:07}", ["GO", "CHEBI"][number % 2])).collect();
    let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
    let mut obo = String::new();
    for (number, id) in ids.iter().enumerate() {
        let label: Vec<String> = (0..=number % 5).map(|_| pick(&words)).collect();
        obo += &format!("[Term]\nid: {id}\nname: {}\n", label.join(" "));
        if number % 2 == 0 {
            obo += &format!("intersection_of: {}\n", pick(&ids).replace("CHEBI", "GO"));
            (0..=number % 3).for_each(|_| {
                obo += &format!("intersection_of: {} {}\n", pick(&roles), pick(&ids))
            });
        }
    }
    let found = best(&obo, "");
    assert!(found.len() > 1000);
    for text in found.iter().map(|best| best["text"].as_str().unwrap()) {
        assert!(text.ends_with('.') && !text.contains("  ") && !text.starts_with(' '), "{text}");
    }
}
