//! Whatever a source states of an event is in its sentence or in `unsaid`, and no node's id is in either.

use framewright::{Builder, Model, Scorer};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

use super::ontologies::best;
use super::real_data::with_data;

/// The words of a label that a sentence may say by its grammar alone.
const GRAMMAR: &str = "a an the and or of to from into by in on at with via across through during for \
    within between onto along out away as upon involved process";

/// The content words of a label of which no form is in a candidate. It shares no code with the generator.
fn lost_words(label: &str, candidate: &Value) -> Vec<String> {
    let said = format!("{} {}", candidate["text"], candidate["unsaid"]).to_lowercase();
    let said = said.replace("bound", "bound bind");
    let is_said = |word: &str| {
        let root =
            ["bio", "trans"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
        let stem = |form: &str| form.trim_end_matches("ion").chars().take(4).collect::<String>();
        [word, root].iter().any(|form| said.contains(&stem(form)))
    };
    let label = label.to_lowercase();
    let words = label.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !GRAMMAR.split_whitespace().any(|own| own == *word) && !is_said(word))
        .map(String::from)
        .collect()
}

#[test]
fn generated_ontologies_lose_no_fact_and_no_word_of_a_label() {
    const HEADS: &str =
        "transport import binding activity regulation differentiation response oxidation assembly";
    const WORDS: &str =
        "of to by into positive vesicle-mediated nuclear retrograde Golgi proton glucose cell";
    const RELATIONS: &str = "RO:0004009 RO:0002233 RO:0002234 RO:0002333 RO:0002338 RO:0002339 BFO:0000066 \
        BFO:0000050 RO:0002212 RO:0002608 RO:0000057 RO:0002326 RO:0002327 RO:0012014 :cofactor :blocked_by :lacks";
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut pick = |items: &'static str| {
        let items: Vec<&str> = items.split_whitespace().collect();
        items[random.random_range(0..items.len())]
    };
    let (mut axioms, mut expected, mut incoming) = (String::new(), Vec::new(), Vec::new());
    for number in 0..600 {
        let mut label = Vec::from_iter((0..number % 3).map(|_| pick(WORDS)));
        label.push(pick(HEADS));
        label.extend(
            (0..number % 5 / 3).flat_map(|_| [pick("of by into"), pick("glucose proton Golgi")]),
        );
        let (class, label) = (format!("GO:{number:07}"), label.join(" "));
        axioms += &format!(
            "SubClassOf({class} GO:0008150) AnnotationAssertion(rdfs:label {class} \"{label}\")\n"
        );
        let (is_individual, mut names) = (number % 2 == 1, Vec::new());
        let event = format!("<http://example.org/node/{number}9999>");
        axioms += &if is_individual {
            format!("ClassAssertion({class} {event})\n")
        } else {
            String::new()
        };
        for place in 0..=number % 4 {
            let (thing, name, relation) =
                (format!("X:{number:06}{place}"), format!("ZQ{number}X{place}"), pick(RELATIONS));
            let filler = match pick("plain plain plain denied") {
                "denied" if place > 0 => format!("ObjectComplementOf({thing})"),
                _ => thing.clone(),
            };
            let node = format!("<http://example.org/node/{number}-{place}9999>");
            let ends = if place > 0 && pick("out out in") == "in" {
                [&node, &event]
            } else {
                [&event, &node]
            };
            axioms += &format!("AnnotationAssertion(rdfs:label {thing} \"{name}\")\n");
            axioms += &match (is_individual, place) {
                (true, 0) => format!(
                    "ClassAssertion({filler} {node}) ObjectPropertyAssertion(RO:0002233 {event} {node})\n"
                ),
                (true, _) => format!(
                    "ClassAssertion({filler} {node}) ObjectPropertyAssertion({relation} {} {})\n",
                    ends[0], ends[1]
                ),
                (false, 0) => format!(
                    "SubClassOf({class} ObjectSomeValuesFrom({} {filler}))\n",
                    pick("RO:0004009 RO:0002234 RO:0002333")
                ),
                (false, _) => {
                    format!("SubClassOf({class} ObjectSomeValuesFrom({relation} {filler}))\n")
                }
            };
            // The subject of an incoming fact may be an event, which then tells that fact itself.
            let is_incoming = is_individual && *ends[0] == node;
            if is_incoming { incoming.push(name) } else { names.push(name) }
        }
        expected.push((label, names));
    }
    let found = best(&axioms, "--no-wordnet");
    let all: Vec<String> =
        found.iter().map(|best| format!("{} {}", best["text"], best["unsaid"])).collect();
    assert!(all.iter().all(|said| !said.contains("9999")));
    for name in incoming {
        assert!(all.iter().any(|said| said.contains(&name)), "{name}");
    }
    for (label, names) in expected {
        let has_all = |said: &String| names.iter().all(|name| said.contains(name.as_str()));
        let place = all.iter().position(has_all).unwrap_or_else(|| panic!("{label}: {names:?}"));
        let says_label =
            |place: usize| has_all(&all[place]) && lost_words(&label, &found[place]).is_empty();
        assert!((place..all.len()).any(says_label), "{label}: {}", all[place]);
    }
}

/// Every argument, at any depth, has a link.
fn is_linked(event: &Value, links: &Value) -> bool {
    let (args, links) =
        (event["args"].as_array().unwrap(), links.as_array().map_or(&[][..], Vec::as_slice));
    args.len() == links.len()
        && args.iter().zip(links).all(|(arg, link)| {
            arg.get("event_arg").is_none_or(|nested| is_linked(nested, &link["links"]))
        })
}

#[test]
#[ignore = "needs the reference data"]
fn no_real_knowledge_base_loses_a_participant_or_a_word_of_a_label() {
    let folder = with_data();
    let kbs = "kb/go kb/gocam kb/gocam-labelled kbgen/triples bionlp/events.jsonl bionlp/nested.jsonl \
        databases/gocam databases/graphs databases/ontologies databases/go/go-nucleus.json \
        databases/go/go-basic.obo.gz+databases/go/wormbase.gaf databases/pathways/korkut_stmts.sif \
        databases/pathways/indra_statements.json databases/pathways/bionlp-pc-train.tar.gz \
        databases/pathways/reactome-bmp.biopax.owl databases/pathways/reactome-proline.biopax.owl webnlg/facts.tsv";
    let mut losses = Vec::new();
    for kb in kbs.split_whitespace() {
        let paths = kb.split('+').map(|path| folder.path(&format!("data/{path}")));
        let (graph, _) = Builder::new().kb(paths).load_kb().unwrap();
        let model = Model::open(crate::common::fixture("formats/v2-cases.model")).unwrap();
        let generator = model.generator(Scorer::Blend).unwrap();
        for event in graph.events() {
            let best = serde_json::to_value(&generator.generate(event, 1).unwrap()[0]).unwrap();
            let given = serde_json::to_value(event).unwrap();
            assert!(is_linked(&given, &best["links"]), "{kb}: {best}");
            let said = format!("{} {}", best["text"], best["unsaid"]);
            assert!(
                ["gomodel:", "_:", "model.geneontology"].iter().all(|id| !said.contains(id)),
                "{kb}: {said}"
            );
            let label = given["words"]["label"]
                .as_str()
                .filter(|_| !given.to_string().contains("\"subject\""));
            let lost = label.map(|label| lost_words(label, &best)).unwrap_or_default();
            losses.extend(
                (!lost.is_empty()).then(|| format!("{kb}: {lost:?} of {label:?} in {said}")),
            );
        }
    }
    assert!(losses.is_empty(), "{}", losses.join("\n"));
}
