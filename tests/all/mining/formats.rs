//! The counts and the state of every released format version are still used.

use crate::common::with_fixtures;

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

#[cfg(unix)]
#[test]
fn version_2_counts_and_state_are_still_used() {
    let folder = super::raw::with_parser();
    let packed = std::fs::File::open(crate::common::fixture("formats/v2.tar.gz")).unwrap();
    tar::Archive::new(flate2::read::GzDecoder::new(packed)).unpack(folder.path("")).unwrap();
    let build = "build --kb v2.ofn --roles roles.csv --no-wordnet --out model";
    let frames =
        || folder.ok("inspect --model model --format json --event Block").json()["frames"].clone();
    folder.ok(&format!("{build} --counts v2.counts"));
    assert_eq!(frames()["nsubj,VB,dobj"], 2);
    let from_corpus = format!("{build} --corpus pubmed.xml --parser ./parser --state state");
    // Its counts lack what is said of pairs, which is counted from its parses.
    folder.run(&from_corpus).ends(0, &["parsed 0 sentences, and took 4"]);
    folder.run(&from_corpus).ends(0, &["reused the counts of 1 file"]);
    assert_eq!(frames()["nsubj,VB,dobj"], 2);
}

#[test]
fn version_2_counts_with_cases_still_build_a_model() {
    let folder = with_fixtures(&["formats/v2-cases.counts", "formats/v2-cases.model"]);
    folder.ok("build --cases --no-wordnet --counts v2-cases.counts --out model");
    let cases = |model| folder.ok(&format!("inspect --model {model} --cases")).out;
    assert_eq!((cases("model"), cases("model").lines().count()), (cases("v2-cases.model"), 3));
}
