//! OBO Graphs, GO-CAM, BioPAX and plain RDF, through the command line and the library.

use framewright::Builder;

use crate::common::{Folder, fixture, with_fixtures};

/// The sentences of a knowledge base, which `generate` must also give from its file.
fn sentences(folder: &Folder, kb: &str) -> String {
    folder.ok(&format!("build --no-wordnet --out model --kb {kb}"));
    let built = folder.ok("generate --model model").out;
    assert_eq!(folder.ok(&format!("generate --model model {kb}")).out, built);
    built
}

#[test]
fn every_form_of_a_model_gives_the_same_sentences_also_from_standard_input() {
    let folder = with_fixtures(&[
        "pathways/model.ttl",
        "pathways/model.minerva.json",
        "pathways/model.yaml",
    ]);
    let expected = sentences(&folder, "model.ttl");
    assert!(
        ["CDK4", "CCND1", "NO", "RB1"].iter().all(|name| expected.contains(name)),
        "{expected}"
    );
    for file in ["model.minerva.json", "model.yaml"] {
        assert_eq!(sentences(&folder, file), expected);
        assert_eq!(folder.pipe("generate --model model -", folder.read(file)).out, expected);
    }
    let both = folder.ok("generate --model model model.ttl model.yaml").out;
    assert!(!both.contains("wo molecules"), "{both}");
}

#[test]
fn rdf_is_read_as_facts_only_when_that_is_asked_for() {
    let folder = with_fixtures(&["pathways/facts.ttl", "pathways/glycolysis.owl"]);
    folder.run("build --kb facts.ttl --out model").ends(1, &["no event"]);
    let facts = sentences(&folder, "facts.ttl --facts");
    assert!(facts.lines().count() == 6 && facts.contains("Lima is a city."), "{facts}");
    assert_eq!(sentences(&folder, "glycolysis.owl --facts").lines().count(), 3);
    let (graph, _) = Builder::new().kb([fixture("pathways/facts.ttl")]).facts().load_kb().unwrap();
    assert_eq!(graph.events().len(), 6);
}

#[test]
#[cfg(unix)]
#[ignore = "needs FRAMEWRIGHT_DATA"]
fn published_files_give_the_sentences_of_their_twins() {
    let data = std::env::var("FRAMEWRIGHT_DATA").expect("FRAMEWRIGHT_DATA is not set");
    let folder = Folder::new();
    std::os::unix::fs::symlink(std::fs::canonicalize(data).unwrap(), folder.path("data")).unwrap();
    let of = |path: String| sentences(&folder, &format!("data/{path}"));
    let minerva = |id| of(format!("databases/gocam/minerva-{id}.json"));
    assert_eq!(of("databases/go/go-nucleus.json".into()), of("databases/go/go-nucleus.obo".into()));
    for id in [
        "5f46c3b700001031",
        "633b013300000306",
        "64d5781900000615",
        "663d668500002178",
        "YeastPathways_LYSDEGII-PWY",
    ] {
        assert_eq!(minerva(id), of(format!("kb/gocam-labelled/{id}.ttl")));
    }
    for (id, extension) in [("663d668500002178", "json"), ("6606056e00002011", "yaml")] {
        assert_eq!(minerva(id), of(format!("databases/gocam/Model-{id}.{extension}")));
    }
    let (graph, _) = Builder::new().kb([folder.path("data/databases/gocam")]).load_kb().unwrap();
    for event in graph.events() {
        assert!(event.group.as_ref().is_some_and(|group| group.starts_with("gomodel:")));
    }
    let cited = graph.events().iter().filter(|event| !event.references.is_empty()).count();
    println!("{cited} of {} events have references", graph.events().len());
    assert!(2 * cited > graph.events().len());
}

#[test]
fn a_pathway_is_told_with_its_enzymes_places_and_regulators() {
    let folder = with_fixtures(&["pathways/glycolysis.owl"]);
    let expected = [
        "Glucose translocates from the extracellular region to the cytosol.",
        "HK1 catalyzes the conversion of glucose and ATP into G6P and ADP in the cytosol.",
        "G6P allosterically inhibits the conversion of glucose and ATP into G6P and ADP by HK1 in the cytosol.",
    ];
    assert_eq!(Vec::from_iter(sentences(&folder, "glycolysis.owl").lines()), expected);
}
