//! One suite over every syntax.

mod coverage;
mod faults;
mod real;
mod round_trips;

use std::collections::BTreeSet;

use super::*;
use crate::input::InputError;
use crate::input::testing::text;
use crate::kb::ontology::statement::Expression;

macro_rules! fixture {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/", $name))
    };
}

const CELL: [(Syntax, &str); 6] = [
    (Syntax::Functional, fixture!("ontology/syntax/cell.ofn")),
    (Syntax::OwlXml, fixture!("ontology/syntax/cell.owx")),
    (Syntax::RdfXml, fixture!("ontology/syntax/cell.rdf")),
    (Syntax::Turtle, fixture!("ontology/syntax/cell.ttl")),
    (Syntax::Turtle, fixture!("ontology/syntax/cell.nt")),
    (Syntax::Obo, fixture!("ontology/syntax/cell.obo")),
];
const BEYOND: [(Syntax, &str); 3] = [
    (Syntax::Functional, fixture!("ontology/syntax/beyond.ofn")),
    (Syntax::OwlXml, fixture!("ontology/syntax/beyond.owx")),
    (Syntax::Turtle, fixture!("ontology/syntax/beyond.ttl")),
];

const PREFIXES: &str = "@prefix : <#> . @prefix owl: <http://www.w3.org/2002/07/owl#> . \
    @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . \
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n";
const RDF: &str =
    "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='http://e.org/'>";

fn statements(syntax: Syntax, bytes: &[u8]) -> Result<BTreeSet<Statement>, InputError> {
    let all = read(syntax, text(bytes).into_reader()).map_err(|fault| fault.in_file("kb"))?;
    Ok(all.into_iter().collect())
}

/// The statements, one a line, without quotes and with every anonymous individual as `_`.
fn listed(syntax: Syntax, text: impl AsRef<[u8]>) -> Vec<String> {
    let list = |statement| {
        let text = format!("{statement:?}");
        text.split('"').map(|part| if part.starts_with("_:") { "_" } else { part }).collect()
    };
    statements(syntax, text.as_ref()).unwrap().iter().map(list).collect()
}

#[test]
fn every_syntax_gives_the_same_statements() {
    let expected = [
        "SubClass(GO:0000001, Class(GO:0006810))",
        "SubClass(GO:0000001, Only(BFO:0000066, Class(http://example.org/cell#Cell)))",
        "SubClass(GO:0000001, Count { relation: RO:0000057, least: 0, most: Some(0), filler: Class(CHEBI:15377) })",
        "SubClass(GO:0000001, Count { relation: RO:0000057, least: 0, most: Some(1), filler: Class(http://example.org/cell#Cell) })",
        "SubClass(GO:0000001, Count { relation: RO:0000057, least: 2, most: None, filler: Class(CHEBI:16189) })",
        "Equivalent(GO:0000001, And([Class(GO:0006810), Some(has_primary_input, Class(CHEBI:16189))]))",
        "Equivalent(GO:0000002, Class(GO:0000003))",
        "Equivalent(GO:0000002, Or([Class(GO:0000001), Class(GO:0006810)]))",
        "Equivalent(GO:0000003, Class(GO:0000002))",
        "Instance(http://example.org/cell#import1, Class(GO:0000001))",
        "Fact { subject: http://example.org/cell#import1, relation: BFO:0000066, object: http://example.org/cell#cell1, holds: true }",
        "Label(BFO:0000066, occurs in)",
        "Label(CHEBI:16189, sulfate)",
        "Label(GO:0000001, {sulfate} import!)",
        "Label(GO:0006810, transport)",
        "Synonym(GO:0006810, carriage)",
        r"Definition(GO:0006810, The \directed\ movement of a substance, as of Ca²⁺ & water.)",
        "Obsolete(GO:0000002)",
        "SubRelation(has_primary_input, RO:0000057)",
        "Inverse(BFO:0000066, BFO:0000067)",
        "Alias(has_primary_input, RO:0004009)",
        "Ontology(http://purl.obolibrary.org/obo/cell.owl)",
        "Ontology(http://purl.obolibrary.org/obo/cell/releases/1/cell.owl)",
        "Import(http://purl.obolibrary.org/obo/ro.owl)",
    ];
    for (syntax, text) in CELL {
        let mut found = listed(syntax, text);
        found.retain(|statement| statement != "Ontology(http://purl.obolibrary.org/obo/cell.obo)");
        assert_eq!(found, expected, "{syntax:?}");
    }
}

#[test]
fn so_do_the_constructs_that_obo_lacks() {
    let expected = [
        "SubClass(A, Not(Value(p, i)))",
        "SubClass(A, Some(p, Unsupported(ObjectOneOf)))",
        "SubClass(A, Count { relation: p, least: 1, most: None, filler: Class(owl:Thing) })",
        "SubClass(A, Unsupported(DataMaxCardinality(d)))",
        "SubClass(A, Unsupported(DataSomeValuesFrom(d)))",
        "SubClass(A, Unsupported(ObjectHasSelf(p)))",
        "SubClass(A, Unsupported(ObjectSomeValuesFrom(ObjectInverseOf(p))))",
        "Instance(_, Class(A))",
        "Instance(i, Unsupported(DataHasValue(d)))",
        "Fact { subject: i, relation: p, object: _, holds: true }",
        "Fact { subject: i, relation: p, object: j, holds: false }",
        "Label(_, an enzyme)",
        "Obsolete(B)",
        "Alias(short, p)",
    ];
    for (syntax, text) in BEYOND {
        assert_eq!(listed(syntax, text), expected, "{syntax:?}");
    }
}

#[test]
fn the_size_of_reads_changes_nothing() {
    for (syntax, text) in CELL.into_iter().chain(BEYOND) {
        let trickle = Trickle(text.as_bytes().chunks(1));
        assert_eq!(read(syntax, trickle).unwrap(), read(syntax, text.as_bytes()).unwrap());
    }
}

struct Trickle<'b>(std::slice::Chunks<'b, u8>);

impl std::io::Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.next().unwrap_or_default().read(buffer)
    }
}

#[test]
fn an_anonymous_individual_has_one_name_that_no_other_file_has() {
    for (syntax, text) in BEYOND {
        let names = |text: &str| -> BTreeSet<String> {
            let all = statements(syntax, text.as_bytes()).unwrap().into_iter();
            let names = all.filter_map(|statement| match statement {
                Statement::Instance(name, Expression::Class(_))
                | Statement::Label(name, _)
                | Statement::Fact { object: name, holds: true, .. } => Some(name),
                _ => None,
            });
            names.collect()
        };
        assert_eq!(names(text).len(), 1);
        assert_eq!(names(text), names(text));
        assert!(names(text).is_disjoint(&names(&text.replace("short", "brief"))));
    }
}

#[test]
fn bare_axioms_are_read_as_a_paper_prints_them() {
    let text = "SubClassOf (: Gate : Entity)\nSubClassOf (: Block\n  ObjectIntersectionOf (: Event
        ObjectSomeValuesFrom (: instrument : Gate)\n ObjectSomeValuesFrom (ex:object : Class)))";
    assert_eq!(Syntax::of(text.as_bytes()), Some(Syntax::Functional));
    let expected = [
        "SubClass(Block, And([Class(Event), Some(ex:object, Class(Class)), Some(instrument, Class(Gate))]))",
        "SubClass(Gate, Class(Entity))",
    ];
    assert_eq!(listed(Syntax::Functional, text), expected);
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let file = |encoding: &str, label: &[u8]| {
        let start = format!(
            "<?xml version='1.0' encoding='{encoding}'?><r:RDF xmlns:s='http://www.w3.org/2000/01/rdf-schema#'
             xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#'><r:Description r:about='#A' s:label='"
        );
        [start.as_bytes(), label, b"'/></r:RDF>"].concat()
    };
    assert_eq!(listed(Syntax::RdfXml, file("ISO-8859-1", b"\xb5m")), ["Label(A, µm)"]);
    // An editor that saves a file in another encoding leaves its declaration as it was.
    for stale in ["UTF-16", "ISO-8859-1"] {
        assert_eq!(listed(Syntax::RdfXml, file(stale, "µm".as_bytes())), ["Label(A, µm)"]);
    }
}

#[test]
fn obo_headings_and_tags_may_be_in_any_case() {
    let text = "[TERM]\nID: A\nName: a\nIs_a: B\nSynonym: \"b\" Exact []";
    assert_eq!(Syntax::of(text.as_bytes()), Some(Syntax::Obo));
    assert_eq!(
        listed(Syntax::Obo, text),
        ["SubClass(A, Class(B))", "Label(A, a)", "Synonym(A, b)"]
    );
}

#[test]
fn an_obo_line_that_holds_under_a_condition_is_never_plain() {
    let text = "[Term]\nid: A\nis_a: B {gci_relation=\"in\", gci_filler=\"T\"}
relationship: p C {gci_filler=\"T\", gci_relation=\"in\"}\nrelationship: p D {all_some=true, all_only=true}
exact_synonym: \"an \\\nA\" []\nsynonym: \"not EXACT\" []";
    let expected = [
        "SubClass(A, And([Some(p, Class(D)), Only(p, Class(D))]))",
        "SubClass(A, Unsupported(SubClassOf(B) if in(T)))",
        "SubClass(A, Unsupported(p(C) if in(T)))",
        "Synonym(A, an A)",
    ];
    assert_eq!(listed(Syntax::Obo, text), expected);
}

#[test]
fn an_obo_comment_names_a_term_that_has_no_other_name() {
    let text = "[Term]\nid: A\nis_a: B ! stale\nis_a: C ! implied link ! sea
relationship: RO:1 D ! part of dee\nrelationship: RO:1 E ! part of\nrelationship: RO:2 F ! near eff
[Term]\nid: B\nname: bee\n[Typedef]\nid: RO:1\nname: part of";
    let mut labels = listed(Syntax::Obo, text);
    labels.retain(|statement| statement.starts_with("Label"));
    assert_eq!(labels, ["Label(B, bee)", "Label(C, sea)", "Label(D, dee)", "Label(RO:1, part of)"]);
}

#[test]
fn each_syntax_is_known_by_its_start() {
    for (syntax, text) in CELL.into_iter().chain(BEYOND) {
        for length in [250, 251, 400, text.len()] {
            assert_eq!(Syntax::of(&text.as_bytes()[..length]), Some(syntax), "{length}");
        }
    }
    for (syntax, text) in [
        (Syntax::Obo, "! no header\n\n[Term]\nid: A"),
        (Syntax::Obo, "ontology: a\n[Typedef]\n"),
        (Syntax::Turtle, "_:a <http://e.org/p> \"x\" ."),
        (Syntax::Turtle, "prefix : <http://e.org/>"),
        (Syntax::Functional, "Ontology(\nDeclaration(Class(:A)))"),
        (Syntax::Functional, "Prefix (: = <http://e.org/>)"),
    ] {
        assert_eq!(Syntax::of(text.as_bytes()), Some(syntax), "{text}");
    }
}

#[test]
fn other_files_are_not_taken_for_ontologies() {
    for text in [
        "",
        fixture!("kbgen/sorting.trip"),
        fixture!("demo/kb.jsonl"),
        fixture!("demo/lexicon.tsv"),
        fixture!("demo/corpus.txt"),
        fixture!("demo/README.md"),
        "id,event,role,entity\n1,GO:1,agent,CHEBI:2",
        "# Notes\n\nOntology (from the Greek) is the study of being.",
        "Prefix (grammar)",
        "Base pairs: the rungs of DNA.",
        "[Term](terms.md) is a link.",
        "# sent_id = 1\n1\tCells\tcell\tNOUN",
        "*NEWRECORD\nRECTYPE = D\nMH = Calcimycin",
        "<?xml version=\"1.0\"?>\n<!DOCTYPE DescriptorRecordSet SYSTEM \"https://e.org/d.dtd\">\n<DescriptorRecordSet>",
        "<article><front><rdf:RDF/>",
        "<catalog xmlns=\"urn:oasis:names:tc:entity:xmlns:xml:catalog\"><uri name=\"http://e.org/a.owl\"/>",
    ] {
        assert_eq!(Syntax::of(text.as_bytes()), None, "{text}");
    }
}
