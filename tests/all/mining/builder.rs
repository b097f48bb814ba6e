//! The library's way to make a model, and to load a knowledge base.

use std::sync::mpsc;

use framewright::{BuildError, Builder, Message, Options, Relation, Report, Scorer, Sign};

use crate::common::{Folder, events, fixture};

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Builder, Report, BuildError)>();
};

fn demo() -> Builder {
    Builder::new().kb([fixture("demo/kb.jsonl")]).no_wordnet()
}

#[test]
fn it_writes_what_the_command_writes_from_a_corpus_or_from_its_counts() {
    let (folder, corpus) = (Folder::new(), fixture("demo/corpus.conllu.gz"));
    let kb = fixture("demo/kb.jsonl");
    let (kb, files) = (kb.display(), corpus.display());
    folder.ok(&format!("build --kb {kb} --corpus {files} --no-wordnet --out a"));
    let (model, report) = demo().corpus([&corpus]).build(folder.path("b")).unwrap();
    demo().corpus([&corpus]).mine(folder.path("counts")).unwrap();
    demo().counts([folder.path("counts")]).build(folder.path("c")).unwrap();
    assert!(folder.read("a") == folder.read("b") && folder.read("a") == folder.read("c"));

    assert_eq!(report.kb.unwrap().events, model.events().unwrap().count());
    assert_eq!(report.corpus.unwrap().files.read, 1);
    let generator = model.into_generator(Scorer::default()).unwrap();
    let first = generator.model().events().unwrap().next().unwrap().unwrap();
    let best = std::thread::spawn(move || generator.generate(&first, 1)).join().unwrap();
    assert!(folder.ok("generate --model a").out.starts_with(&best.unwrap()[0].text));
}

#[test]
fn what_is_left_out_is_told_as_it_happens_and_in_the_report() {
    let folder = Folder::new();
    folder.write("kb.jsonl", events(&["Block agent=Filter"]) + "{\"event\": 3}\n");
    let (sender, heard) = mpsc::channel();
    let builder = Builder::new().kb([folder.path("kb.jsonl")]);
    let builder = builder.on_message(move |message| sender.send(message.clone()).unwrap());
    let (_, report) = builder.build(folder.path("model")).unwrap();
    assert!(!report.is_complete());
    assert!(matches!(&report.messages[0], Message::Warning(text) if text.contains("kb.jsonl:2")));
    assert_eq!(Vec::from_iter(heard.try_iter()), report.messages);

    let mut options = Options::default();
    options.strict = true;
    assert!(builder.options(options).load_kb().unwrap_err().to_string().contains("kb.jsonl:2"));
}

#[test]
fn a_failed_build_reports_as_far_as_it_came() {
    let folder = Folder::new();
    let error = demo().corpus([folder.path("none")]).build(folder.path("model")).err().unwrap();
    assert!(error.to_string().contains("none"), "{error}");
    assert!(error.report().kb.is_some() && error.report().corpus.is_none());
    assert!(!folder.path("model").exists());
}

#[test]
fn a_causal_model_is_one_group_whose_relations_are_edges() {
    let folder = Folder::new();
    let model = r#"@prefix o: <http://purl.obolibrary.org/obo/> . @prefix m: <http://model.geneontology.org/> .
        @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        m:7 a owl:Ontology . o:GO_0016301 rdfs:label "kinase activity" .
        m:a a o:GO_0016301 ; o:RO_0002333 m:x ; o:RO_0002629 m:b .
        m:b a o:GO_0016301 ; o:RO_0002333 m:y .
        m:x a o:PR_1 . m:y a o:PR_2 . o:PR_1 rdfs:label "ATM" . o:PR_2 rdfs:label "CHEK2" ."#;
    folder.write("model.ttl", model);
    let builder = Builder::new().kb([folder.path("model.ttl")]);
    let (graph, _) = builder.load_kb().unwrap();
    let [edge] = graph.edges() else { panic!("{:?}", graph.edges()) };
    assert_eq!((edge.from, edge.to, edge.relation), (0, 1, Relation::Regulates(Sign::Positive)));
    let [group] = &graph.groups()[..] else { panic!() };
    assert!(group.name.as_ref().is_some_and(|name| name.ends_with('7')), "{group:?}");
    let stored = builder.build(folder.path("model")).unwrap().0.graph().unwrap();
    assert_eq!((stored.edges(), stored.groups()), (graph.edges(), graph.groups()));
}
