//! Files that are cut off, malformed or built to exhaust a reader.

use proptest::prelude::*;

use super::Syntax::*;
use super::*;
use crate::input::testing::{assert_has_line, damaged};

#[track_caller]
fn assert_refused(syntax: Syntax, text: impl AsRef<[u8]>, start: &str) {
    let prefixes = if syntax == Turtle { PREFIXES } else { "" };
    let text = [prefixes.as_bytes(), text.as_ref()].concat();
    let message = statements(syntax, text.as_slice()).expect_err(start).to_string();
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn an_error_gives_the_line_and_the_cause() {
    for (syntax, text, start) in [
        (
            Functional,
            "SubClassOf(:A\n:B\nSubClassOf(:B :C)",
            "kb:3: \")\" is missing for the SubClassOf opened on line 1; add",
        ),
        (
            Functional,
            "Ontology(\nSubClassOf(:A :B)\n",
            "kb:2: \")\" is missing for the Ontology opened on line 1; the file",
        ),
        (Functional, "SubClassOf(:A :B))", "kb:1: this \")\" closes nothing"),
        (Functional, "\nSubclassOf(:A :B)", "kb:2: \"SubclassOf\" is not an axiom"),
        (
            Functional,
            "SubClassOf(:A\nObjectSomeValueFrom(:p :B))",
            "kb:2: \"ObjectSomeValueFrom\" is not a class expression",
        ),
        (Functional, "SubClassOf(:A :B :C)", "kb:1: SubClassOf takes two classes"),
        (
            Functional,
            "SubClassOf(:A ObjectMinCardinality(-1 :p))",
            "kb:1: ObjectMinCardinality takes a whole number",
        ),
        (Functional, "SubClassOf(<a\n<b>)", "kb:1: \">\" is missing"),
        (Functional, "SubClassOf(:A :B)\nSubCl", "kb:2: \"SubCl\" stands outside any axiom"),
        (
            OwlXml,
            "<Ontology>\n<SubClassOf>\n</Ontology>",
            "kb:3: </SubClassOf> is missing for the element opened on line 2",
        ),
        (OwlXml, "<Ontology>\n<SubClassOf><Class/>", "kb:2: this Class has no IRI"),
        (OwlXml, "<Ontology>\n<Import>&obo;</Import>", "kb:2: the entity &obo; is not declared"),
        (OwlXml, "<Ontology/>\n<Ontology/>", "kb:2: something stands outside the root"),
        (
            RdfXml,
            &format!("{RDF}\n<A>\n<p r:resource='a' r:nodeID='b'/>"),
            "kb:3: this is not valid RDF/XML",
        ),
        (
            RdfXml,
            &format!("{RDF}\n<A/>"),
            "kb:2: </r:RDF> is missing for the element opened on line 1",
        ),
        (Turtle, ":a :b :c .\n:a :b", "kb:3: this is not valid Turtle"),
        (Turtle, ":a :b no:c .", "kb:2: this is not valid Turtle"),
        (Turtle, ":a :b <c .\n:a :b <d> .", "kb:3: the IRI <c ."),
        (
            Turtle,
            ":a :b :c .\n:A rdfs:subClassOf _:x .",
            "kb:3: the blank class here has no definition",
        ),
        (
            Turtle,
            ":A rdfs:subClassOf [ owl:onProperty :p ] .",
            "kb:2: the restriction here has no filler",
        ),
        (Turtle, ":A owl:unionOf [ rdf:first :B ] .", "kb:2: the list here has no rdf:rest"),
        (
            Turtle,
            "_:x owl:onProperty :p .\n_:x owl:onProperty :q .",
            "kb:3: this gives a second value",
        ),
        (Obo, "[Term]\nid: A\ndef: \"cut", "kb:3: this \"def\" has no closing quote"),
        (Obo, "[Term]\nid: A\ndef: \"a\" [PM", "kb:3: this \"def\" has no \"]\""),
        (Obo, "[Term]\nid: A\n\n[Term]\n", "kb:4: this [Term] has no id"),
        (Obo, "[Term]\nid: A\n\nid: B\n", "kb:4: this is the second id"),
        (Obo, "[Term]\nid: A\n[Ter", "kb:3: \"[Ter\" is neither"),
        (Obo, "[Term]\nid: A\ncomment:", "kb:3: this \"comment\" has no value"),
        (
            Obo,
            "[Term]\nid: A\nintersection_of: B",
            "kb:3: this \"intersection_of\" is the only one",
        ),
        (
            Obo,
            "[Term]\nid: A\nrelationship: p",
            "kb:3: this \"relationship\" needs a relation and a term",
        ),
        (
            Obo,
            "[Term]\nid: A\nrelationship: p B {all_on",
            "kb:3: this \"relationship\" has qualifiers",
        ),
    ] {
        assert_refused(syntax, text, start);
    }
    assert_refused(Obo, b"[Term]\nid: A\nname: \xb5m", "kb:3: this line is not in UTF-8");
}

#[test]
fn every_cut_is_refused_where_the_syntax_has_an_end_mark() {
    for (syntax, text) in &CELL[..3] {
        for length in 0..text.trim_end().len() {
            assert!(read(*syntax, &text.as_bytes()[..length]).is_err(), "{syntax:?} {length}");
        }
    }
}

#[test]
fn every_cut_within_a_triple_is_refused() {
    for (syntax, text) in &CELL[3..5] {
        for length in text.find("import1").unwrap()..text.len() {
            let cut = &text.as_bytes()[..length];
            if read(*syntax, cut).is_ok() {
                assert!(cut.trim_ascii_end().ends_with(b"."), "{syntax:?} {length}");
            }
        }
    }
}

#[test]
fn cycles_and_deep_or_doubling_expressions_are_refused() {
    let deep = 100_000;
    let nested =
        |open: &str, inner: &str, close: &str| open.repeat(deep) + inner + &close.repeat(deep);
    let too_deep = "kb:1: expressions are nested more than";
    assert_refused(Functional, nested("ObjectComplementOf(", ":A", ")"), too_deep);
    assert_refused(OwlXml, format!("<Ontology>{}", nested("<a>", "", "</a>")), too_deep);
    assert_refused(RdfXml, format!("{RDF}{}", nested("<A><p>", "", "</p></A>")), too_deep);
    let doubling: String =
        (0..60).map(|n| format!("_:n{n} owl:unionOf (_:n{0} _:n{0}) . ", n + 1)).collect();
    for rest in [
        "_:n0 owl:complementOf _:n0 .".to_owned(),
        "_:n0 owl:unionOf _:list . _:list rdf:first :B ; rdf:rest _:list .".to_owned(),
        format!(
            "_:n0 owl:complementOf {}:B{} .",
            "[ owl:complementOf ".repeat(500),
            "]".repeat(500)
        ),
        doubling + "_:n60 owl:complementOf :B .",
    ] {
        assert_refused(
            Turtle,
            format!(":A rdfs:subClassOf _:n0 . {rest}"),
            "kb:2: the expression here contains itself",
        );
    }
}

#[test]
fn entities_neither_grow_without_bound_nor_come_from_outside() {
    let growing: String = (0..12)
        .map(|n| format!("<!ENTITY e{n} '{}'>", format!("&e{};", n + 1).repeat(10)))
        .collect();
    for declarations in [
        growing + "<!ENTITY e12 ''>",
        "<!ENTITY e0 '&e0;'>".into(),
        "<!ENTITY e0 SYSTEM 'other.xml'>".into(),
    ] {
        for (syntax, root) in [(OwlXml, "<Ontology>"), (RdfXml, RDF)] {
            let text = format!("<!DOCTYPE a [{declarations}]>{root}\n<Import>&e0;</Import>");
            assert_refused(syntax, text, "kb:2: the entity &e");
        }
    }
}

proptest! {
    #[test]
    fn a_damaged_file_is_read_or_refused_at_one_of_its_lines(
        cell in CELL.map(|(syntax, text)| (Just(syntax), damaged(text))),
        beyond in BEYOND.map(|(syntax, text)| (Just(syntax), damaged(text))),
    ) {
        for (syntax, bytes) in cell.into_iter().chain(beyond) {
            // The damage may also have it taken for another syntax.
            for syntax in Syntax::of(&bytes).filter(|&other| other != syntax).into_iter().chain([syntax]) {
                if let Err(error) = statements(syntax, &bytes) {
                    assert_has_line(&error, &bytes);
                }
            }
        }
    }
}
