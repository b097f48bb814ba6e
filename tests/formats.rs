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
