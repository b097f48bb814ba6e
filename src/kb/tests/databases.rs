//! The formats of databases.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{events, read};
use crate::event::{Arg, Event, Filler};
use crate::input::testing::{Saving, assert_has_line, damaged};
use crate::kb::{Item, Reader};

const FACTS: &str = include_str!("../../../fixtures/databases/facts.csv");
const NODES: &str = include_str!("../../../fixtures/databases/graph_nodes.tsv");
const EDGES: &str = include_str!("../../../fixtures/databases/graph_edges.tsv");
const SIF: &str = include_str!("../../../fixtures/databases/network.sif");
const GAF: &str = include_str!("../../../fixtures/databases/genes.gaf");
const INDRA: &str = include_str!("../../../fixtures/databases/statements.json");
const A1: &str = include_str!("../../../fixtures/databases/PMID-7.a1");
const A2: &str = include_str!("../../../fixtures/databases/PMID-7.a2");

/// An event in one line: `?` is a possibility, `!` a negation, and `*` a reason for review.
fn gloss(event: &Event) -> String {
    let arg = |arg: &Arg| match (&arg.filler, &arg.words.determiner) {
        (Filler::Event(nested), _) => format!(" {}=({})", arg.role, gloss(nested)),
        (_, Some(determiner)) => format!(" {}={determiner} {}", arg.role, arg.label()),
        _ => format!(" {}={}", arg.role, arg.label()),
    };
    let marks =
        [("?", event.modality.is_some()), ("!", event.negated), ("*", !event.review.is_empty())];
    let marks: String = marks.iter().filter(|(_, holds)| *holds).map(|(mark, _)| *mark).collect();
    format!("{marks}{}:{}", event.event, event.args.iter().map(arg).collect::<String>())
}

fn glosses(events: &[Event]) -> Vec<String> {
    events.iter().map(gloss).collect()
}

/// The events of the files that are `given`, in a folder that has all these.
#[track_caller]
fn of_files(files: &[(&str, &str)], given: &[&str], labels: &[(&str, &str)]) -> Vec<Event> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let paths: Vec<_> = given.iter().map(|name| folder.path().join(name)).collect();
    let items = Reader::new(&paths).with_labels(labels.iter().copied());
    let event = |item| match item {
        Item::Event(event, _) => Some(event),
        Item::BadEvent(error) | Item::BadFile(error) => panic!("{error}"),
        _ => None,
    };
    items.filter_map(event).collect()
}

#[test]
fn facts_are_the_same_in_a_table_and_in_json() {
    let facts = events(FACTS);
    let expected =
        ["capital: subject=Peru object=Lima", "!treats: subject=aspirin object=fever, mild"];
    assert_eq!(glosses(&facts), expected);
    assert_eq!(facts[1].unsaid, ["source: Ångström"]);
    let line = json!({"Subject": "Peru", "predicate": "capital", "object": "Lima", "group": "g1", "subjectType": "Country"});
    assert_eq!(events(line.to_string()), facts[..1]);
    assert_eq!(events(format!("{:#}", json!([line]))), facts[..1]);
}

#[test]
fn edges_have_the_names_of_their_nodes_and_say_their_qualifiers() {
    let files = [("g_edges.tsv", EDGES), ("g_nodes.tsv", NODES), ("a", EDGES), ("b", NODES)];
    for given in [&["g_edges.tsv"][..], &["a", "b"], &["b", "a"]] {
        let edges = of_files(&files, given, &[]);
        let expected = [
            "?biolink:expressed_in: subject=ABC1 object=the liver",
            "decreases the activity or abundance of: subject=caffeine object=ABC1 in=the liver",
            "!*biolink:has_phenotype: subject=ABC1 object=X:9",
        ];
        assert_eq!(glosses(&edges), expected);
        assert_eq!(edges[0].references, ["PMID:7", "PMID:8"]);
        assert_eq!((edges[2].review.len(), edges[2].unsaid.len()), (2, 1));
    }
}

#[test]
fn kgx_may_be_json_lines() {
    let node = json!({"id": "X:1", "name": "methionine", "category": ["biolink:SmallMolecule"]});
    let edge = json!({
        "subject": "X:1", "predicate": "biolink:causes", "object": "X:2", "object_label": "anemia",
        "subject_aspect_qualifier": "abundance", "subject_direction_qualifier": "decreased",
    });
    let edges = of_files(&[("a", &edge.to_string()), ("b", &node.to_string())], &["."], &[]);
    let expected = "causes: subject=decreased abundance of methionine object=anemia";
    assert_eq!(glosses(&edges), [expected]);
}

#[test]
fn a_line_of_sif_has_an_interaction_for_each_target() {
    let expected = [
        "positively regulates: subject=ABC1 object=DEF2",
        "positively regulates: subject=ABC1 object=GHI3",
        "negatively regulates: subject=DEF2 object=ABC1",
        "controls the expression of: subject=GHI3 object=JKL4",
    ];
    assert_eq!(glosses(&events(SIF)), expected);
    assert_eq!(
        glosses(&events("p53 protein\tdegrades\tB c\n")),
        ["degrades: subject=p53 protein object=B c"]
    );
    let extended = "PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\tINTERACTION_PUBMED_ID
A\tinteracts-with\tB\t7;8\nB\treacts-with\tC\t\n\nPARTICIPANT\tPARTICIPANT_TYPE\tNAME\nA\tProteinReference\ta";
    let interactions = events(extended);
    assert_eq!(interactions.len(), 2);
    assert_eq!(interactions[0].references, ["PMID:7", "PMID:8"]);
}

#[test]
fn rows_of_gaf_that_differ_only_in_evidence_are_one_event() {
    let labels = [
        ("GO:0016301", "kinase activity"),
        ("GO:0005634", "nucleus"),
        ("GO:0006915", "apoptotic process"),
    ];
    let annotations = of_files(&[("a", GAF)], &["a"], &labels);
    let expected = [
        "has: subject=abc-1 object=kinase activity",
        "!*is involved in: subject=abc-1 object=the apoptotic process in=the nucleus",
        "?is located in: subject=def-2 object=the nucleus",
        "acts upstream of: subject=def-2 object=the apoptotic process with=a negative effect",
    ];
    assert_eq!(glosses(&annotations), expected);
    assert_eq!(annotations[0].references, ["PMID:7", "PMID:8"]);
    assert_eq!(annotations[0].group.as_deref(), Some("XB:G1"));
    assert_eq!(annotations[1].unsaid, ["evidence: IMP", "extension: has_input(XB:G2)"]);
    assert_eq!(gloss(&events(GAF)[0]), "*enables: subject=abc-1 object=GO:0016301");
}

#[test]
fn an_indra_statement_keeps_its_states_and_references() {
    let statements = events(INDRA);
    let expected = [
        "phosphorylates: subject=MAP2K1 object=MAPK1 on=T185",
        "?stimulates the kinase activity of: subject=BRAF object=MAP2K1",
        "translocates: subject=STAT3 to=the nucleus",
    ];
    assert_eq!(glosses(&statements), expected);
    assert_eq!(statements[0].references, ["PMID:7"]);
    let states = json!([statements[0].args[0].state, statements[1].args[0].state]);
    assert_eq!(
        states,
        json!([[{"modification": "phosphorylation", "site": "S218"}], [{"mutation": "V600E"}]])
    );
}

#[test]
fn every_type_of_indra_statement_is_read() {
    let [a, b, c] = ["A", "B", "C"].map(|name| json!({"name": name, "db_refs": {}}));
    let bound = json!({"name": "A", "bound_conditions": [{"agent": b, "is_bound": true}]});
    let change =
        |concept: &Value, sign: i8| json!({"concept": concept, "delta": {"polarity": sign}});
    let known = |flag: &str, value: bool| json!([{"epistemics": {flag: value}}]);
    for (kind, mut statement, expected) in [
        (
            "Deacetylation",
            json!({"sub": b, "residue": "K"}),
            "is deacetylated: subject=B on=lysine",
        ),
        (
            "Methylation",
            json!({"enz": a, "sub": b, "evidence": known("direct", false)}),
            "leads to the methylation of: subject=A object=B",
        ),
        (
            "Inhibition",
            json!({"subj": a, "obj": b, "evidence": known("negated", true)}),
            "!inhibits: subject=A object=B",
        ),
        ("Autophosphorylation", json!({"enz": a}), "phosphorylates: subject=A object=itself"),
        ("Transphosphorylation", json!({"enz": bound}), "transphosphorylates: subject=A object=B"),
        ("GtpActivation", json!({"subj": a, "obj": b}), "activates: subject=A object=B"),
        ("ActiveForm", json!({"agent": a, "is_active": false}), "is inactive: subject=A"),
        (
            "HasActivity",
            json!({"agent": a, "activity": "kinase", "has_activity": false}),
            "lacks: subject=A object=kinase activity",
        ),
        ("Gef", json!({"gef": a, "ras": b}), "is a GEF for: subject=A object=B"),
        ("Gap", json!({"gap": a, "ras": b}), "is a GAP for: subject=A object=B"),
        (
            "Complex",
            json!({"members": [a, b, c]}),
            "forms a complex with: subject=A object=B object=C",
        ),
        ("IncreaseAmount", json!({"subj": null, "obj": b}), "is produced: subject=B"),
        (
            "DecreaseAmount",
            json!({"subj": a, "obj": b}),
            "decreases the amount of: subject=A object=B",
        ),
        (
            "Conversion",
            json!({"subj": a, "obj_from": [b], "obj_to": [c]}),
            "converts: subject=A object=B into=C",
        ),
        (
            "Influence",
            json!({"subj": change(&a, 1), "obj": change(&b, -1)}),
            "causes: subject=an increase in A object=a decrease in B",
        ),
        (
            "Association",
            json!({"members": [{"concept": a}, {"concept": b}]}),
            "is associated with: subject=A object=B",
        ),
        ("Event", change(&a, -1), "decreases: subject=A"),
    ] {
        statement["type"] = kind.into();
        assert_eq!(glosses(&events(statement.to_string())), [expected]);
    }
}

const NESTED: &str =
    "?!Negative_regulation: Cause=ABC1 Theme=(Transport: Theme=DEF2 ToLoc=nucleus)";

#[test]
fn a_standoff_document_is_read_once_by_whichever_of_its_files() {
    let files = [("PMID-7.txt", "ABC1 binds DEF2"), ("PMID-7.a1", A1), ("PMID-7.a2", A2)];
    for given in [&["."][..], &["PMID-7.txt"], &["PMID-7.a2", "PMID-7.a1", "PMID-7.txt"]] {
        let events = of_files(&files, given, &[]);
        assert_eq!(glosses(&events), [NESTED]);
        assert_eq!(events[0].group.as_deref(), Some("PMID-7"));
        assert_eq!(events[0].references, ["PMID:7"]);
    }
}

#[test]
fn a_pathway_is_named_by_its_members() {
    let spans = format!("{A1}T4\tPathway 0 1\tsignalling\nT5\tRegulation 0 1\tcontrols\n");
    let pathway = format!("{spans}E1\tPathway:T4 Participant:T1 Participant2:T3\n");
    let expected = "participates in: subject=ABC1 object=a signaling pathway with=DEF2";
    assert_eq!(glosses(&events(&pathway)), [expected]);
    let expected = "Regulation: Theme=the ABC1/DEF2 signaling pathway";
    assert_eq!(glosses(&events(pathway + "E2\tRegulation:T5 Theme:E1")), [expected]);
}

#[test]
fn a_standoff_trigger_gives_a_more_exact_verb_or_a_reason_for_review() {
    let of = |kind: &str, trigger: &str| {
        events(format!("{A1}T4\t{kind} 0 1\t{trigger}\nE1\t{kind}:T4 Theme:T3\n")).remove(0)
    };
    assert_eq!(of("Gene_expression", "Overexpression").verb.as_deref(), Some("overexpress"));
    assert_eq!(of("Gene_expression", "increased").verb, None);
    assert_eq!(
        of("Regulation", "associated").review,
        ["the text has only \"associated\" for this regulation"]
    );
    let denied = "T4\tPositive_regulation 0 1\tinsufficient\nE1\tBinding:T4 Theme:T3\n\
                  E2\tPositive_regulation:T4 Cause:T1 Theme:E1\nM1\tNegation E2\n";
    assert!(events(format!("{A1}{denied}"))[0].review[0].contains("insufficient"));
    for trigger in ["inhibitors", "down-regulated", "negative regulation"] {
        assert!(of("Negative_regulation", trigger).review.is_empty(), "{trigger}");
    }
}

#[test]
fn causing_a_change_in_standoff_is_that_change() {
    let spans = format!("{A1}T4\tRegulation 0 1\tdecrease\nE1\tNegative_regulation:T4 Theme:T3\n");
    let of = |kind| glosses(&events(format!("{spans}E2\t{kind}_regulation:T4 Cause:T1 Theme:E1")));
    assert_eq!(of("Positive"), ["Negative_regulation: Cause=ABC1 Theme=DEF2"]);
    let prevented = "Negative_regulation: Cause=ABC1 Theme=(Negative_regulation: Theme=DEF2)";
    assert_eq!(of("Negative"), [prevented]);
}

#[test]
fn standoff_may_be_in_tar_whatever_its_members_line_ends() {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, text) in
        [("d/x.a2", A2.replace('\n', "\r\n")), ("d/._x.a1", "?".into()), ("d/x.a1", A1.into())]
    {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        builder.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    let archive = builder.into_inner().unwrap();
    let (events, errors) = read(&archive);
    if cfg!(feature = "mining") {
        assert_eq!(glosses(&events), [NESTED], "{errors:?}");
        assert!(read(&archive[..600]).1[0].to_string().contains("cut off"));
    } else {
        assert!(errors[0].to_string().contains("does not read tar; unpack it"));
    }
}

#[test]
fn a_bad_record_costs_only_itself() {
    let standoff = format!("{A1}{A2}");
    for (text, kept, error) in [
        (FACTS.replace("Lima", ""), 1, "kb:2: the object is empty"),
        (FACTS.replace("TRUE", "maybe"), 1, "kb:3: negated is \"maybe\""),
        (format!("{SIF}A pp\n"), 4, "kb:5: a line needs a source, a type and a target"),
        (format!("{SIF}A pp B 0.9\n"), 4, "kb:5: 0.9 is a number"),
        (GAF.replace("located_in", "NEVER"), 3, "kb:3: column 4 is \"NEVER\""),
        (format!("{GAF}XB\tG1\n"), 4, "kb:8: GAF has 17 columns, and this row has 2"),
        (INDRA.replace("Activation", "Action"), 2, "statement 2: INDRA has no type \"Action\""),
        (INDRA.replace("\"sub\"", "\"sup\""), 2, "kb:2: statement 1: it has no \"sub\""),
        (format!("{standoff}E3\tBinding:T4 Theme:T9"), 1, "kb:10: \"T9\" is not defined"),
        (format!("{standoff}E3\tRegulation:T4 Theme:E3"), 1, "kb:10: E3 is inside itself"),
        (format!("{standoff}M3\tNegation"), 1, "kb:10: \"M3\" is not whole"),
    ] {
        let (events, errors) = read(&text);
        assert_eq!((events.len(), errors.len()), (kept, 1), "{text}: {errors:?}");
        assert!(errors[0].to_string().contains(error), "{}", errors[0]);
    }
}

#[test]
fn other_formats_of_the_field_are_refused_by_name() {
    for (text, name) in [
        ("<?xml version=\"1.0\"?>\n<!-- a <b> -->\n<sbml level=\"3\"><rdf:RDF/></sbml>", "SBML"),
        ("<!DOCTYPE pathway SYSTEM \"k.dtd\">\n<pathway name=\"x\"/>", "KGML"),
        ("# A document\nSET DOCUMENT Name = \"x\"\n", "BEL"),
        ("!gpa-version: 1.1\nXB\tG1\tenables\tGO:0016301\n", "GPAD"),
        ("[{\"numberVerification\": []}]", "CX"),
        (
            "{\"nodes\": [{\"id\": \"X:1\", \"category\": [\"biolink:Gene\"]}]}",
            "KGX as one JSON object",
        ),
        ("Some plain words\nthat make no sense\nas a network.\n", "not JSON"),
        ("gene\tdisease\tscore\nABC1\tfever\t3\n", "not JSON"),
    ] {
        let (events, errors) = read(text);
        assert!(
            events.is_empty() && errors[0].to_string().contains(&format!("this is {name}")),
            "{errors:?}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn records_are_the_same_however_they_are_saved(
        unicode in Saving::in_unicode(),
        saving in Saving::with_code_page(),
    ) {
        prop_assert_eq!(events(unicode.apply(INDRA)), events(INDRA));
        for file in [FACTS, EDGES, SIF, GAF, &format!("{A1}{A2}")] {
            prop_assert_eq!(events(saving.apply(file)), events(file));
        }
    }

    #[test]
    fn damaged_records_give_valid_events_and_errors_at_their_lines(
        files in [FACTS, NODES, EDGES, SIF, GAF, INDRA, &format!("{A1}{A2}")].map(damaged),
    ) {
        for bytes in files {
            let (events, errors) = read(&bytes);
            prop_assert!(events.iter().all(|event| event.check().is_ok()));
            errors.iter().for_each(|error| assert_has_line(error, &bytes));
        }
    }
}
