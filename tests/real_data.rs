//! Checks on the reference data, whose folder `FRAMEWRIGHT_DATA` names. Run them with `--ignored`.

#![cfg(all(feature = "mining", unix))]

mod common;

use common::{Folder, Run};
use serde_json::Value;

const KBGEN: &str = "--kb data/kbgen/triples --lexicon data/kbgen/lexicon.tsv";
const BIONLP: &str = "--kb data/bionlp/events.jsonl --lexicon data/bionlp/lexicon.tsv";

fn with_data() -> Folder {
    let data = std::env::var("FRAMEWRIGHT_DATA")
        .expect("FRAMEWRIGHT_DATA names the folder of reference data");
    let folder = Folder::new();
    std::os::unix::fs::symlink(std::fs::canonicalize(data).unwrap(), folder.path("data")).unwrap();
    folder
}

fn percent(report: &Run, scorer: &str, measure: &str, best: &str) -> f64 {
    (1000.0 * report.json()["scorers"][scorer][measure][best]["share"].as_f64().unwrap()).round()
        / 10.0
}

#[test]
#[ignore = "needs the reference data"]
fn kbgen_builds_from_its_triples_and_reaches_its_accuracy() {
    let folder = with_data();
    folder
        .run(&format!("build {KBGEN} --corpus data/corpus --out model"))
        .ends(0, &["read 100632 sentences"]);
    let sorted = |events| {
        let mut lines =
            folder.ok(&format!("generate --model model --format jsonl {events}")).json_lines();
        lines.sort_by_key(|line| line["id"].to_string());
        lines
    };
    assert_eq!(sorted("").len(), 52);
    assert_eq!(
        sorted(""),
        sorted("data/kbgen/events.jsonl"),
        "the triples reduce to the gold events"
    );
    let report = folder.ok("evaluate --model model data/kbgen/events.jsonl --format json");
    assert_eq!(percent(&report, "ling", "strict", "best_1"), 42.6);
    for (measure, best, least) in
        [("voice_neutral", "best_1", 85.0), ("strict", "best_1", 65.0), ("strict", "best_5", 80.0)]
    {
        assert!(percent(&report, "blend", measure, best) >= least, "{measure} {best}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn bionlp_reaches_its_accuracy_with_its_roles_named_or_not() {
    let folder = with_data();
    folder.ok(&format!("build {BIONLP} --corpus data/corpus --out model"));
    let report =
        folder.ok("evaluate --model model data/bionlp/clauses.jsonl --given-verb --format json");
    assert!(percent(&report, "blend", "voice_neutral", "best_1") >= 82.0);
    let worded = folder.ok("generate --model model data/bionlp/events.jsonl data/bionlp/nested.jsonl --format jsonl").json_lines();
    assert_eq!(
        worded
            .iter()
            .filter(|line| line["candidates"][0]["unsaid"] == Value::Array(Vec::new()))
            .count(),
        4508
    );

    let roles = [
        "Theme",
        "Participant",
        "Cause",
        "Instrument",
        "AtLoc",
        "ToLoc",
        "Product",
        "Site",
        "FromLoc",
    ];
    for name in ["events.jsonl", "clauses.jsonl"] {
        let text = String::from_utf8(folder.read(&format!("data/bionlp/{name}"))).unwrap();
        let rename = |text: String, (role, number): (&&str, usize)| {
            text.replace(&format!("\"{role}\""), &format!("\"r{number}\""))
        };
        folder.write(name, roles.iter().zip(1..).fold(text, rename));
    }
    folder.ok("build --kb events.jsonl --lexicon data/bionlp/lexicon.tsv --corpus data/corpus --out model");
    let report = folder.ok("evaluate --model model clauses.jsonl --format json");
    assert!(percent(&report, "blend", "voice_neutral", "best_1") >= 70.0);
}

#[test]
#[ignore = "needs the reference data"]
fn the_reference_model_has_the_same_bytes_however_it_is_mined() {
    let folder = with_data();
    let files = ["textbook.conllu.gz", "craft.tar.gz", "abstracts.conllu.gz"]
        .map(|name| format!("data/corpus/{name}"));
    for (file, shard) in files.iter().zip(1..) {
        folder.ok(&format!("mine {BIONLP} --corpus {file} --out {shard}"));
    }
    folder.ok(&format!("build {BIONLP} --corpus data/corpus --threads 1 --out expected"));
    for source in [format!("--corpus {} --threads 2", files.join(" ")), "--counts 3 1 2".into()] {
        folder.ok(&format!("build {BIONLP} {source} --out model"));
        assert!(folder.read("model") == folder.read("expected"), "{source}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn valid_conllu_gives_no_warning_and_invalid_no_panic() {
    let folder = with_data();
    for corpus in ["conllu-cases/valid", "schemes"] {
        let run = folder.ok(&format!("build {KBGEN} --corpus data/{corpus} --strict --out model"));
        assert!(!run.err.contains("warning"), "{}", run.err);
    }
    let levels = ["1", "2", "3", "4-5"]
        .map(|level| folder.path(&format!("data/conllu-cases/invalid-level{level}")));
    for file in levels.iter().flat_map(|level| level.read_dir().unwrap()) {
        let run = folder.pipe(
            &format!("build {KBGEN} --corpus - --out model"),
            std::fs::read(file.unwrap().path()).unwrap(),
        );
        assert!(
            run.status == 0 || run.status == 1 && run.err.starts_with("error: "),
            "{}",
            run.err
        );
    }
}
