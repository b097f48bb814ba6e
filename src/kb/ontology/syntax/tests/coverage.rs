//! What is valid in a syntax is read, or costs no more than itself.

use super::*;
use crate::kb::ontology::{EventCriteria, Ontology, Statements, events};

fn ontology(files: &[(Syntax, &str)]) -> Ontology {
    let mut all = Statements::default();
    for (syntax, text) in files {
        all.add_file(read(*syntax, text.as_bytes()).unwrap());
    }
    all.into_ontology()
}

#[test]
fn an_alternative_id_stands_for_its_term_in_any_file() {
    let user =
        "[Term]\nid: EX:01\nname: breakdown\nrelationship: has_primary_input EX:99 ! old name";
    let annotation = "AnnotationAssertion(oboInOwl:hasAlternativeId EX:23";
    let rest = "AnnotationAssertion(rdfs:label EX:23 \"insulin\")
        AnnotationAssertion(owl:deprecated EX:99 \"true\")";
    let turtle = format!(
        "{PREFIXES} <EX:23> rdfs:label 'insulin' ;
        <http://www.geneontology.org/formats/oboInOwl#hasAlternativeId> <{}EX_99> .",
        names::OBO
    );
    for owner in [
        (Syntax::Obo, "[Term]\nid: EX:23\nname: insulin\nalt_id: EX:99"),
        (
            Syntax::Obo,
            "[Term]\nid: EX:23\nname: insulin\nalt_id: EX:5\n[Term]\nid: EX:5\nalt_id: EX:99",
        ),
        (Syntax::Functional, &format!("{annotation} \"EX:99\") {rest}")),
        (Syntax::Functional, &format!("{annotation} obo:EX_99) {rest}")),
        (Syntax::Turtle, &turtle),
    ] {
        let ontology = ontology(&[(Syntax::Obo, user), owner]);
        let (criteria, stop) = (EventCriteria::default(), Default::default());
        let found = events(&ontology, &criteria, std::iter::empty(), &stop).unwrap();
        let arg = &found.events[0].args[0];
        assert_eq!((arg.filler.name(), arg.label()), ("EX:23", "insulin"), "{owner:?}");
        assert_eq!(ontology.identify("EX:99").unwrap(), "EX:23");
    }
}

#[test]
fn an_alternative_id_with_no_single_term_stays_as_it_is() {
    for text in [
        "[Term]\nid: A\nalt_id: B\n[Term]\nid: B\nalt_id: A",
        "[Term]\nid: A\nalt_id: C\n[Term]\nid: B\nalt_id: C",
    ] {
        assert!(ontology(&[(Syntax::Obo, text)]).primary_ids.is_empty(), "{text}");
    }
}

#[test]
fn the_owl_axioms_of_an_obo_header_are_read() {
    let header = r#"owl-axioms: Prefix(:=<#>)\nOntology(\n# Notes\nSubClassOf(:A ObjectComplementOf(:B))\nAnnotationAssertion(rdfs:label :B \"\{b\} ! \\\"c\\\"\")\n)"#;
    let expected = ["SubClass(A, Not(Class(B)))", r"Label(B, {b} ! \c\)"];
    assert_eq!(listed(Syntax::Obo, format!("{header}\n[Term]\nid: A")), expected);
    let text = b"format-version: 1.2\nowl-axioms: Ontology(\\nSubClassOf(:A)\\n)";
    let error = statements(Syntax::Obo, text).unwrap_err().to_string();
    assert!(error.starts_with("kb:2: in line 2 of these owl-axioms, SubClassOf takes"), "{error}");
}

#[test]
fn an_obo_id_may_have_escaped_colons_and_spaces() {
    let text = "[Term]\nid: EX:a\\:\nis_a: EX:b\\ c\\:";
    assert_eq!(listed(Syntax::Obo, text), ["SubClass(EX:a:, Class(EX:b c:))"]);
    assert!(statements(Syntax::Obo, b"[Term]\nid: EX\\\\:").is_err());
}

#[test]
fn a_valid_axiom_costs_at_most_itself() {
    let axioms = r#"HasKey(:C () (:d))
        HasKey(:C(:p ObjectInverseOf(:q))())
        HasKey(Annotation(Annotation(:n "1") :n _:x) <urn:C> (<urn:p>) (:d :e))
        HasKey(ObjectUnionOf(:C :D) (:p) ())
        Declaration(Annotation(:n "x"@en) Datatype(:t))
        DatatypeDefinition(:t DatatypeRestriction(xsd:int xsd:minInclusive "1"^^xsd:int))
        DataPropertyRange(:d DataUnionOf(DataOneOf("a" "b") DataComplementOf(xsd:int)))
        SubClassOf(:C DataAllValuesFrom(:d :e DataIntersectionOf(:t :u)))
        SubClassOf(:C ObjectMaxCardinality(99999999999999999999 :p))
        SubClassOf(ObjectHasSelf(ObjectInverseOf(:p)) DataExactCardinality(1 :d xsd:int))
        DisjointUnion(:C :D ObjectOneOf(:i _:j))
        SubObjectPropertyOf(ObjectPropertyChain(:p ObjectInverseOf(:q)) :r)
        InverseObjectProperties(:p ObjectInverseOf(:q))
        NegativeDataPropertyAssertion(:d _:j "1"^^<urn:t>)
        SameIndividual(:i _:j)
        AnnotationPropertyRange(:n <urn:C>)
        DLSafeRule(Body(ClassAtom(:C Variable(:x)) BuiltInAtom(:b Variable(:x) "1")) Head())"#;
    for axiom in axioms.lines() {
        let found = listed(Syntax::Functional, format!("Ontology({axiom}\nSubClassOf(:A :B))"));
        assert_eq!(found[0], "SubClass(A, Class(B))", "{axiom}");
    }
    let turtle = ":C owl:hasKey (:p :d) . :A rdfs:subClassOf :B .
        :p owl:inverseOf [ owl:inverseOf :q ], [ owl:inverseOf :r ] .";
    assert_eq!(listed(Syntax::Turtle, format!("{PREFIXES}{turtle}")), ["SubClass(A, Class(B))"]);
}
