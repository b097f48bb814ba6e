//! How often the cases find a hidden verb in the reference corpus. Run it with `--ignored --nocapture`.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::File;
use std::io::read_to_string;

use crate::common::Folder;
use flate2::read::MultiGzDecoder;
use serde_json::{Value, json};

const BEST: usize = 5;

/// The documents of the reference corpus, in the order of its files.
fn documents() -> Vec<String> {
    let data =
        std::env::var("FRAMEWRIGHT_DATA").expect("FRAMEWRIGHT_DATA names the reference data");
    let open =
        |name: &str| MultiGzDecoder::new(File::open(format!("{data}/corpus/{name}")).unwrap());
    let mut texts = vec![read_to_string(open("abstracts.conllu.gz")).unwrap()];
    for member in tar::Archive::new(open("craft.tar.gz")).entries().unwrap().map(Result::unwrap) {
        if member.path().unwrap().to_string_lossy().contains(".conll") {
            texts.push(read_to_string(member).unwrap());
        }
    }
    texts.push(read_to_string(open("textbook.conllu.gz")).unwrap());
    let documents = texts.iter().flat_map(|text| text.split("# newdoc").skip(1));
    documents.map(|rest| format!("# newdoc{}\n\n", rest.trim_end())).collect()
}

fn attributes(case: &Value) -> Vec<&String> {
    let mut attributes: Vec<&String> = case["attributes"].as_object().unwrap().keys().collect();
    attributes.sort_unstable();
    attributes
}

/// The case without its verb. All that it tells of a nested case is that there is one.
fn query(case: &Value) -> String {
    let arg = |(role, value): (&String, &Value)| match value.as_str() {
        Some("NC") => json!({"role": role, "event_arg": {"verb": "glorb", "args": []}}),
        _ => json!({"role": role, "entity": value}),
    };
    format!(
        "{}\n",
        json!({"args": Value::from_iter(case["attributes"].as_object().unwrap().iter().map(arg))})
    )
}

#[test]
#[ignore = "needs the reference data and WordNet"]
fn a_hidden_verb_is_found_half_as_often_again_as_by_its_frequency() {
    let (folder, documents) = (Folder::new(), documents());
    let [known, hidden] = [("known", false), ("hidden", true)].map(|(name, is_last_tenth)| {
        let part =
            documents.iter().enumerate().filter(|(index, _)| (index % 10 == 9) == is_last_tenth);
        folder.write(name, part.map(|(_, document)| document.as_str()).collect::<String>());
        assert!(
            !folder
                .ok(&format!("build --cases --corpus {name} --out {name}.model"))
                .err
                .contains("warning")
        );
        let mut cases =
            folder.ok(&format!("inspect --model {name}.model --cases --format json")).json_lines();
        cases.retain(|case| case["verb"] != "be" && case["verb"] != "have");
        cases
    });
    println!("{}", folder.ok("inspect --model known.model --format json").json()["cases"]);

    let mut counts: HashMap<Vec<&String>, HashMap<&str, usize>> = HashMap::new();
    for case in &known {
        *counts
            .entry(attributes(case))
            .or_default()
            .entry(case["verb"].as_str().unwrap())
            .or_default() += 1;
    }
    let commonest = |(attributes, verbs): (_, HashMap<_, usize>)| {
        let mut verbs: Vec<(&str, usize)> = verbs.into_iter().collect();
        verbs.sort_unstable_by_key(|&(verb, count)| (Reverse(count), verb));
        verbs.truncate(BEST);
        (attributes, verbs)
    };
    let commonest: HashMap<_, _> = counts.into_iter().map(commonest).collect();
    let is_common = |case: &&Value| {
        commonest
            .get(&attributes(case))
            .is_some_and(|verbs| verbs.iter().any(|(verb, _)| case["verb"] == *verb))
    };
    let by_frequency = hidden.iter().filter(is_common).count();

    folder.write("queries.jsonl", hidden.iter().map(query).collect::<String>());
    let [depth, distance] = ["depth", "distance"].map(|measure| {
        let command = format!("generate --model known.model --scorer cases --similarity {measure} -n {BEST} --format jsonl queries.jsonl");
        let answers = folder.ok(&command).json_lines();
        let is_found = |(case, answer): &(&Value, &Value)| {
            answer["candidates"].as_array().unwrap().iter().any(|own| own["verb"] == case["verb"])
        };
        hidden.iter().zip(&answers).filter(is_found).count()
    });
    println!(
        "of {} verbs: {by_frequency} by frequency, {depth} by depth, {distance} by distance",
        hidden.len()
    );
    assert!(hidden.len() > 10_000 && 2 * depth >= 3 * by_frequency && depth > distance);
}
