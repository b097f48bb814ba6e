//! Checks on the reference data, whose folder `FRAMEWRIGHT_DATA` names. Run them with `--ignored`.

use crate::common::{Folder, Run};
use serde_json::Value;

const KBGEN: &str = "--kb data/kbgen/triples --lexicon data/kbgen/lexicon.tsv";
const BIONLP: &str = "--kb data/bionlp/events.jsonl --lexicon data/bionlp/lexicon.tsv";

pub fn with_data() -> Folder {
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
        let run = folder.ok(&format!(
            "build {KBGEN} --corpus data/{corpus} --strict --allow-shrink --out model"
        ));
        assert!(!run.err.contains("warning"), "{}", run.err);
    }
    let levels = ["1", "2", "3", "4-5"]
        .map(|level| folder.path(&format!("data/conllu-cases/invalid-level{level}")));
    for file in levels.iter().flat_map(|level| level.read_dir().unwrap()) {
        let run = folder.pipe(
            &format!("build {KBGEN} --corpus - --allow-shrink --out model"),
            std::fs::read(file.unwrap().path()).unwrap(),
        );
        assert!(
            run.status == 0 || run.status == 1 && run.err.starts_with("error: "),
            "{}",
            run.err
        );
    }
}

#[test]
#[ignore = "needs the reference data"]
fn go_transport_terms_read_alike_in_both_syntaxes_with_each_role_in_its_place() {
    let folder = with_data();
    let [obo, functional] = ["obo", "ofn"].map(|syntax| {
        folder.ok(&format!(
            "build --kb data/kb/go/go-transport-derived.{syntax} --corpus data/corpus --out model"
        ));
        folder.ok("generate --model model --format jsonl").json_lines()
    });
    assert_eq!((obo.len(), &obo), (149, &functional));
    for best in obo.iter().map(|line| &line["candidates"][0]) {
        // "Import into cell" has the cytosol as its goal.
        assert!(best["unsaid"].as_array().unwrap().iter().all(|own| own == "name: cell"), "{best}");
        for link in best["links"].as_array().unwrap() {
            let slots: &[&str] = match link["role"].as_str().unwrap() {
                "RO:0004009" => &["nsubjpass"],
                "RO:0002338" => &["prep_from"],
                "RO:0002339" => &["prep_to", "prep_into"],
                _ => &["prep_across"],
            };
            assert!(slots.contains(&link["slot"].as_str().unwrap()), "{best}");
        }
    }
    let sulfate = "Sulfate is imported from the extracellular region into the cytosol across the plasma membrane.";
    assert!(obo.iter().any(|line| line["candidates"][0]["text"] == sulfate));
}

#[test]
#[ignore = "needs the reference data"]
fn every_ontology_builds_and_every_enabler_is_the_actor() {
    let folder = with_data();
    let mut enablers = 0;
    for name in ["go", "gocam", "gocam-labelled"] {
        let path = folder.path(&format!("data/kb/{name}"));
        let files = std::fs::read_dir(&path).unwrap().map(|file| file.unwrap().path());
        for kb in files
            .filter(|file| !file.ends_with("SOURCE.txt") && !file.ends_with("labels.ttl"))
            .chain([path])
        {
            folder.ok(&format!("build --kb {} --lexicon data/mesh --out model", kb.display()));
            for line in folder.ok("generate --model model --format jsonl").json_lines() {
                let best = &line["candidates"][0];
                assert!(!best["unsaid"].to_string().contains("enabled by"), "{line}");
                for link in best["links"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .filter(|link| link["role"] == "RO:0002333")
                {
                    assert_eq!(link["slot"], "nsubj", "{line}");
                    enablers += usize::from(kb.is_dir());
                }
            }
        }
    }
    assert_eq!(enablers, 80);
}

#[test]
#[ignore = "needs the reference data"]
fn kbgen_finds_most_of_its_verbs_with_no_lexicon() {
    let folder = with_data();
    let verbs = |options: &str| {
        folder.ok(&format!("build {options} --out model"));
        let lines =
            folder.ok("generate --model model data/kbgen/events.jsonl --format jsonl").json_lines();
        lines.into_iter().map(|line| line["candidates"][0]["verb"].clone()).collect::<Vec<_>>()
    };
    let (written, found) = (verbs(KBGEN), verbs("--kb data/kbgen/triples --corpus data/corpus"));
    let pairs =
        || written.iter().zip(&found).filter(|(verb, _)| *verb != "occur" && *verb != "carry out");
    assert_eq!(pairs().count(), 50);
    assert!(4 * pairs().filter(|(written, found)| written == found).count() >= 3 * 50);
}

#[test]
#[ignore = "needs the reference data and spaCy"]
fn all_the_raw_text_builds_with_spacy_and_the_textbook_scores_as_its_parse_does() {
    let folder = with_data();
    let build = |corpus: &str| {
        let run = folder.ok(&format!(
            "build {KBGEN} --corpus data/{corpus} --parser spacy --state state --allow-shrink --out model"
        ));
        (run, folder.ok("evaluate --model model data/kbgen/events.jsonl --format json"))
    };
    let (all, _) = build("raw");
    assert!(all.err.contains("parsed ") && !all.err.contains("warning"), "{}", all.err);
    let ((run, raw), (_, parsed)) =
        (build("raw/textbook.txt.gz"), build("corpus/textbook.conllu.gz"));
    assert!(run.err.contains("parsed 0 sentences"), "{}", run.err);
    for (scorer, measure) in [("blend", "strict"), ("blend", "voice_neutral"), ("m2", "strict")] {
        let [raw, parsed] =
            [&raw, &parsed].map(|report| percent(report, scorer, measure, "best_1"));
        assert!((raw - parsed).abs() <= 3.0, "{scorer} {measure}: {raw} against {parsed}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn the_built_in_parse_of_the_textbook_scores_as_that_of_spacy_does() {
    let folder = with_data();
    for (kb, gold) in [(KBGEN, "kbgen/events.jsonl"), (BIONLP, "bionlp/clauses.jsonl --given-verb")]
    {
        let [built_in, spacy] =
            ["raw/textbook.txt.gz", "corpus/textbook.conllu.gz"].map(|corpus| {
                folder.ok(&format!("build {kb} --corpus data/{corpus} --out model"));
                folder.ok(&format!("evaluate --model model data/{gold} --format json"))
            });
        for measure in ["strict", "voice_neutral"] {
            let [built_in, spacy] =
                [&built_in, &spacy].map(|run| percent(run, "blend", measure, "best_1"));
            assert!(built_in >= spacy - 2.0, "{gold} {measure}: {built_in} against {spacy}");
        }
    }
}
