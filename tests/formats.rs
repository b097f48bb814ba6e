//! A file of every released format version still opens whole. `fixtures/formats/` is never remade.

mod common;

use common::with_fixtures;

#[test]
fn a_version_1_model_opens_whole() {
    let folder = with_fixtures(&["formats/v1.model"]);
    let inspect =
        |view| folder.ok(&format!("inspect --model v1.model --format json {view}")).json();
    assert_eq!([&inspect("")["sentences"], &inspect("")["events"]], [24, 3]);
    assert_eq!(inspect("--event Block")["frames"]["nsubj,VB,dobj"], 8);
    assert_eq!(
        [&inspect("--role r1")["profile_from"], &inspect("--role gate")["profile_from"]],
        ["corpus", "user"]
    );
    assert_eq!(inspect("--lexicon")[0]["verb"], "block");
    let sentences = "Filters block ions.\nWater flows through a gate.\nA vesicle transports a protein to the Golgi apparatus of a plant cell.\n";
    assert_eq!(folder.ok("generate --model v1.model").out, sentences);
    assert!(
        folder
            .ok("generate --model v1.model --scorer m2 --explain")
            .out
            .contains("in d1: Filters block ions")
    );
}

#[cfg(feature = "mining")]
#[test]
fn version_1_counts_still_build_a_model() {
    let folder = with_fixtures(&[
        "formats/v1.counts",
        "formats/v1.jsonl",
        "formats/v1.tsv",
        "kbgen/sorting.trip",
    ]);
    folder.ok("build --kb v1.jsonl sorting.trip --lexicon v1.tsv --counts v1.counts --out model");
    assert_eq!(
        folder.ok("inspect --model model --format json --event Block").json()["frames"]["nsubj,VB,dobj"],
        8
    );
    assert!(
        folder.ok("generate --model model --explain").out.contains("in d1: Filters block ions")
    );
}

#[test]
fn a_version_2_model_opens_whole() {
    let folder = with_fixtures(&["formats/v2.model"]);
    let inspect =
        |view| folder.ok(&format!("inspect --model v2.model --format json {view}")).json();
    assert_eq!(
        [&inspect("")["sentences"], &inspect("")["lexicon_sources"]["sibling"]["concepts"]],
        [4, 1]
    );
    assert_eq!(inspect("--event Block")["frames"]["nsubj,VB,dobj"], 2);
    let sentences = "A filter blocks an ion; this blocking supplies the fuel for growth.\nCells make it.\nATM glorbates DNA.\n";
    assert_eq!(folder.ok("generate --model v2.model").out, sentences);
    let event = common::events(&["X_0001 agent=ATM object=DNA"]).replace("X_0001", "X:0001");
    assert_eq!(folder.pipe("generate --model v2.model -", event).out, "ATM glorbates DNA.\n");
}

#[cfg(all(feature = "mining", unix))]
#[test]
fn version_2_counts_and_state_are_still_used() {
    let folder = common::raw::with_parser();
    let packed = std::fs::File::open(common::fixture("formats/v2.tar.gz")).unwrap();
    tar::Archive::new(flate2::read::GzDecoder::new(packed)).unpack(folder.path("")).unwrap();
    let build = "build --kb v2.ofn --roles roles.csv --no-wordnet --out model";
    let frames =
        || folder.ok("inspect --model model --format json --event Block").json()["frames"].clone();
    folder.ok(&format!("{build} --counts v2.counts"));
    assert_eq!(frames()["nsubj,VB,dobj"], 2);
    let from_corpus = format!("{build} --corpus pubmed.xml --parser ./parser --state state");
    folder.run(&from_corpus).ends(0, &["reused the counts of 1 file"]);
    folder
        .run(&format!("{from_corpus} --keep-retracted"))
        .ends(0, &["parsed 0 sentences, and took 4"]);
    assert_eq!(frames()["nsubj,VB,dobj"], 2);
}

#[test]
fn a_version_2_model_with_cases_opens_whole() {
    let folder = with_fixtures(&["formats/v2-cases.model"]);
    let query = r#"{"args":[{"role":"ACTOR","entity":"cells"},{"role":"OBJECT","entity":"salt"}]}"#;
    let run = folder.pipe("generate --model v2-cases.model --scorer cases --explain -", query);
    assert!(run.out.starts_with("Cells lose salt.") && run.out.contains("in d1: Cells lost salt"));
    let listed = folder.ok("inspect --model v2-cases.model --cases").out;
    assert!(listed.contains("LEX: accuse_of, ACTOR: they, OBJECT: Ivanov, OF: NC"), "{listed}");
}

#[cfg(feature = "mining")]
#[test]
fn version_2_counts_with_cases_still_build_a_model() {
    let folder = with_fixtures(&["formats/v2-cases.counts", "formats/v2-cases.model"]);
    folder.ok("build --cases --no-wordnet --counts v2-cases.counts --out model");
    let cases = |model| folder.ok(&format!("inspect --model {model} --cases")).out;
    assert_eq!((cases("model"), cases("model").lines().count()), (cases("v2-cases.model"), 3));
}
