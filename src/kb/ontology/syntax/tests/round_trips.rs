//! What is written in any syntax, and saved in any way, is read back.

use proptest::prelude::*;
use quick_xml::escape::escape;

use super::Syntax::*;
use super::*;
use crate::input::one_line;
use crate::input::testing::Saving;
use crate::kb::ontology::syntax::output::combined;

/// An expression, and its text in functional syntax, OWL/XML and Turtle.
type Written = (Expression, [String; 3]);

fn class(name: String) -> Written {
    let texts = [format!(":{name}"), format!("<Class IRI='#{name}'/>"), format!(":{name}")];
    (Expression::Class(name), texts)
}

/// `turtle` is what stands before and after the operands in a blank node.
fn around(constructor: &str, turtle: [&str; 2], operands: &[[String; 3]]) -> [String; 3] {
    let [functional, xml, triples] = std::array::from_fn(|syntax| {
        operands.iter().map(|texts| texts[syntax].as_str()).collect::<Vec<_>>().join("\n")
    });
    [
        format!("{constructor}({functional})"),
        format!("<{constructor}>{xml}</{constructor}>"),
        format!("[ {} {triples} {} ]", turtle[0], turtle[1]),
    ]
}

fn expressions() -> impl Strategy<Value = Written> {
    "[A-D]".prop_map(class).prop_recursive(4, 12, 3, |inner| {
        let restriction = (inner.clone(), any::<bool>()).prop_map(|((filler, texts), is_some)| {
            let (make, constructor, key): (fn(_, _) -> _, _, _) = match is_some {
                true => (Expression::Some, "ObjectSomeValuesFrom", "someValuesFrom"),
                false => (Expression::Only, "ObjectAllValuesFrom", "allValuesFrom"),
            };
            let relation =
                [":p".into(), "<ObjectProperty IRI='#p'/>".into(), format!(":p ; owl:{key}")];
            let texts = around(constructor, ["owl:onProperty", ""], &[relation, texts]);
            (make("p".into(), Box::new(filler)), texts)
        });
        let complement = inner.clone().prop_map(|(inner, texts)| {
            let texts = around("ObjectComplementOf", ["owl:complementOf", ""], &[texts]);
            (Expression::Not(Box::new(inner)), texts)
        });
        let intersection = prop::collection::vec(inner, 2..4).prop_map(|operands| {
            let (operands, texts): (Vec<_>, Vec<_>) = operands.into_iter().unzip();
            let texts = around("ObjectIntersectionOf", ["owl:intersectionOf (", ")"], &texts);
            (combined(Expression::And, operands), texts)
        });
        prop_oneof![restriction, complement, intersection]
    })
}

fn only_statement(syntax: Syntax, body: &str) -> Statement {
    let file = match syntax {
        OwlXml => format!("<Ontology>{body}</Ontology>"),
        RdfXml => format!("{RDF}{body}</r:RDF>"),
        Turtle => format!("{PREFIXES}{body}"),
        Functional | Obo => body.to_owned(),
    };
    let [statement] = read(syntax, file.as_bytes()).unwrap().try_into().unwrap();
    statement
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn an_expression_is_read_back((expression, [functional, xml, turtle]) in expressions()) {
        let expected = Statement::SubClass("X".into(), expression);
        for (syntax, body) in [
            (Functional, format!("SubClassOf(:X {functional})")),
            (OwlXml, format!("<SubClassOf><Class IRI='#X'/>{xml}</SubClassOf>")),
            (Turtle, format!(":X rdfs:subClassOf {turtle} .")),
        ] {
            prop_assert_eq!(&only_statement(syntax, &body), &expected);
        }
    }

    #[test]
    fn a_label_is_read_back(label in "[ \"'\\\\<>&;#!{}()@^=:.µ]{0,4}a[ \"\\\\!{}=b]{0,6}z") {
        let expected = Statement::Label("X".into(), one_line(&label));
        let escaped = |marks: &str| -> String {
            label.chars().flat_map(|c| marks.contains(c).then_some('\\').into_iter().chain([c])).collect()
        };
        let (quoted, xml) = (escaped("\\\""), escape(&label));
        let property = "<AnnotationProperty abbreviatedIRI='rdfs:label'/>";
        let namespace = "xmlns='http://www.w3.org/2000/01/rdf-schema#'";
        for (syntax, body) in [
            (Functional, format!("AnnotationAssertion(rdfs:label :X \"{quoted}\")")),
            (OwlXml, format!("<AnnotationAssertion>{property}<IRI>#X</IRI><Literal>{xml}</Literal></AnnotationAssertion>")),
            (RdfXml, format!("<r:Description r:about='#X'><label {namespace}>{xml}</label></r:Description>")),
            (Turtle, format!(":X rdfs:label \"{quoted}\" .")),
            (Obo, format!("[Term]\nid: X\nname: {}", escaped("\\!{"))),
        ] {
            prop_assert_eq!(&only_statement(syntax, &body), &expected, "{:?}", syntax);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn an_ontology_is_the_same_however_it_is_saved(saving in Saving::in_unicode()) {
        for (syntax, file) in CELL.into_iter().chain(BEYOND) {
            let saved = saving.apply(file);
            prop_assert_eq!(Syntax::of(&text(&saved).start), Some(syntax));
            prop_assert_eq!(listed(syntax, saved), listed(syntax, file));
        }
    }
}
