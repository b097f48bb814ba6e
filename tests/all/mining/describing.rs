//! `describe` on pathways and genes, and its figures on the reference data.

use std::collections::{BTreeMap, BTreeSet};

use framewright::{Builder, EventGraph, Relation};
use pathfinding::directed::bfs::bfs_reach;
use serde_json::Value;

use super::real_data::with_data;
use crate::common::{Folder, with_fixtures};

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap())
}

fn sentences(description: &Value) -> &[Value] {
    description["sentences"].as_array().unwrap()
}

#[test]
fn a_pathway_is_the_same_from_its_file_and_from_a_model_which_may_pin_a_sentence() {
    let folder =
        with_fixtures(&["pathways/model.ttl", "pathways/model.yaml", "pathways/glycolysis.owl"]);
    let expected = folder.ok("describe model.ttl --format jsonl").json();
    assert_eq!(folder.ok("describe model.yaml --format jsonl").json()["text"], expected["text"]);
    folder.ok("build --no-wordnet --out model --kb model.ttl");
    assert_eq!(folder.ok("describe --model model --format jsonl").json(), expected);
    assert!(!expected["text"].as_str().unwrap().contains("carries out"), "{expected}");

    let id = strings(&sentences(&expected)[0]["events"]).next().unwrap();
    folder.write("pins.tsv", format!("id\tsentence\n{id}\tit is as the curator says\n"));
    folder.ok("build --no-wordnet --out model --kb model.ttl --overrides pins.tsv");
    let pinned = folder.ok("describe --model model --format jsonl").json();
    let own = Vec::from_iter(
        sentences(&pinned).iter().filter(|own| strings(&own["events"]).any(|own| own == id)),
    );
    assert!(
        matches!(own[..], [only] if only["text"] == "it is as the curator says" && only["pinned"] == true),
        "{pinned}"
    );

    let ids = |files| {
        Vec::from_iter(
            folder
                .ok(&format!("describe {files} --format jsonl"))
                .json_lines()
                .into_iter()
                .map(|own| own["id"].clone()),
        )
    };
    assert_eq!(ids("model.ttl glycolysis.owl").first(), Some(&expected["id"]));
    assert_eq!(ids("glycolysis.owl model.ttl").last(), Some(&expected["id"]));
}

#[test]
fn a_gene_has_its_most_exact_terms_with_predictions_and_denials_marked() {
    let terms = [
        ("molecular_function", 0),
        ("kinase activity", 1),
        ("protein kinase activity", 2),
        ("protein tyrosine kinase activity", 3),
        ("biological_process", 0),
        ("sleep", 5),
        ("repair", 5),
        ("DNA repair", 7),
        ("membrane repair", 7),
        ("growth", 5),
        ("aging", 5),
        ("learning", 5),
        ("mating", 5),
    ];
    let term = |(&(label, parent), id): (&(&str, usize), usize)| {
        let parent = if parent > 0 { format!("is_a: GO:900{parent:04}\n") } else { String::new() };
        format!("\n[Term]\nid: GO:900{id:04}\nname: {label}\n{parent}")
    };
    let row = |(qualifier, term, evidence): (&str, usize, &str)| {
        let aspect = if term < 5 { "F" } else { "P" };
        format!(
            "XB\tG1\tabc-1\t{qualifier}\tGO:900{term:04}\tPMID:{term}\t{evidence}\t\t{aspect}\t\t\tgene\ttaxon:1\t20240101\tXB\n"
        )
    };
    let rows = [
        ("", 2, "IDA"),
        ("", 3, "IDA"),
        ("", 3, "IEA"),
        ("", 4, "IEA"),
        ("NOT", 6, "IMP"),
        ("", 6, "IEA"),
    ];
    let rows = rows.into_iter().chain((8..=13).map(|term| ("", term, "IMP")));
    let folder = Folder::new();
    folder.write(
        "go.obo",
        format!("format-version: 1.2\n{}", String::from_iter(terms.iter().zip(1..).map(term))),
    );
    folder.write("genes.gaf", format!("!gaf-version: 2.2\n{}", String::from_iter(rows.map(row))));
    let gene = folder.ok("describe genes.gaf go.obo --format jsonl").json();
    assert_eq!(
        gene["text"],
        "abc-1 has protein kinase activity and is predicted to have protein tyrosine kinase activity. It is \
         involved in repair, aging, growth, learning and mating, and is not involved in sleep."
    );
    assert_eq!(Vec::from_iter(strings(&sentences(&gene)[0]["references"])), ["PMID:3", "PMID:4"]);
    for left_out in [
        "has kinase activity (GO:9000002): implied by protein kinase activity",
        "DNA repair (GO:9000008): said as repair",
        "sleep (GO:9000006): predicted, but denied",
    ] {
        assert!(strings(&gene["unsaid"]).any(|own| own.contains(left_out)), "{left_out}: {gene}");
    }
    folder.ok("build --no-wordnet --out model --kb genes.gaf go.obo");
    assert_eq!(folder.ok("describe --model model genes.gaf --format jsonl").json(), gene);
}

/// How many of a graph's causal edges outside cycles there are, and how many run forwards.
fn forward_edges(graph: &EventGraph, first: &BTreeMap<&str, usize>) -> [usize; 2] {
    let is_causal = |relation| {
        !matches!(relation, Relation::PartOf | Relation::CoincidesWith | Relation::Other)
    };
    let edges = Vec::from_iter(graph.edges().iter().filter(|edge| is_causal(edge.relation)));
    let next = |&event: &usize| {
        Vec::from_iter(edges.iter().filter(|edge| edge.from == event).map(|edge| edge.to))
    };
    let open = Vec::from_iter(
        edges.iter().filter(|edge| !bfs_reach(edge.to, next).any(|event| event == edge.from)),
    );
    let sentence = |event: usize| first[graph.events()[event].id.as_deref().unwrap()];
    [open.len(), open.iter().filter(|edge| sentence(edge.from) <= sentence(edge.to)).count()]
}

#[test]
#[ignore = "needs the reference data"]
fn every_real_pathway_is_told_whole_once_forwards_and_in_fewer_words() {
    let folder = with_data();
    let folders = ["databases/gocam", "databases/pathways", "kb/gocam", "kb/gocam-labelled"];
    let files = folders
        .into_iter()
        .flat_map(|own| folder.path("data").join(own).read_dir().unwrap())
        .map(|file| file.unwrap().path());
    let is_pathway = |name: &str| {
        name.contains("gocam") && !name.ends_with(".txt") && !name.ends_with("/labels.ttl")
            || name.ends_with(".biopax.owl")
    };
    let files = BTreeSet::from_iter(
        files.map(|file| file.display().to_string()).filter(|name| is_pathway(name)),
    );
    let (labels, mut totals) =
        (folder.path("data/kb/gocam/labels.ttl").display().to_string(), [0; 2]);
    assert_eq!(files.len(), 31);
    for file in &files {
        let kb = Vec::from_iter(
            [&**file].into_iter().chain(file.contains("/kb/gocam/").then_some(&*labels)),
        );
        folder.ok(&format!("build --no-wordnet --out model --kb {}", kb.join(" ")));
        let (graph, _) = Builder::new().kb(kb).load_kb().unwrap();
        let described = folder.ok("describe --model model --format jsonl").json_lines();
        let mut first = BTreeMap::new();
        for (index, sentence) in described.iter().flat_map(sentences).enumerate() {
            strings(&sentence["events"]).for_each(|id| _ = first.entry(id).or_insert(index));
        }
        assert_eq!(first.len(), graph.events().len(), "{file}");
        for own in described.iter().map(sentences) {
            assert_eq!(
                BTreeSet::from_iter(own.iter().map(|own| own["text"].as_str())).len(),
                own.len(),
                "{file}"
            );
        }
        let [edges, forward] = forward_edges(&graph, &first);
        assert!(10 * forward >= 9 * edges, "{file}: {forward} of {edges}");
        let own: usize = described
            .iter()
            .map(|own| own["text"].as_str().unwrap().split_whitespace().count())
            .sum();
        let separate = folder.ok("generate --model model").out.split_whitespace().count();
        println!("{own} of {separate} words, {forward} of {edges} edges: {file}");
        // A few short sentences have little to share.
        assert!(
            100 * own <= if separate > 150 { 71 } else { 100 } * separate,
            "{file}: {own} of {separate} words"
        );
        totals = [totals[0] + own, totals[1] + separate];
    }
    assert!(100 * totals[0] <= 70 * totals[1], "{totals:?}");
}

#[test]
#[ignore = "needs the reference data"]
fn every_real_annotation_is_told_or_unsaid() {
    let folder = with_data();
    let files = "data/databases/go/go-basic.obo.gz data/databases/go/wormbase.gaf";
    let genes = folder.ok(&format!("describe {files} --format jsonl")).json_lines();
    let mut ids = BTreeSet::new();
    for gene in &genes {
        ids.extend(sentences(gene).iter().flat_map(|own| strings(&own["events"])));
        ids.extend(
            strings(&gene["unsaid"])
                .filter(|own| own.contains("): "))
                .filter_map(|own| Some(own.split_once(": ")?.0)),
        );
        assert!(
            sentences(gene).len() <= 10 && !gene["text"].as_str().unwrap().contains("GO:"),
            "{gene}"
        );
    }
    assert_eq!((genes.len(), ids.len()), (19, 377));
}

/// The words of a text as sacreBLEU's tokeniser `13a` finds them, in lower case.
fn tokens(text: &str) -> Vec<String> {
    let characters = Vec::from_iter(format!(" {} ", text.to_lowercase()).chars());
    let spaced = characters.windows(3).map(|near| {
        let is_apart = match near[1] {
            '.' | ',' => !near[0].is_ascii_digit() || !near[2].is_ascii_digit(),
            '-' => near[0].is_ascii_digit(),
            other => other.is_ascii_punctuation() && other != '\'',
        };
        if is_apart { format!(" {} ", near[1]) } else { near[1].to_string() }
    });
    String::from_iter(spaced).split_whitespace().map(str::to_owned).collect()
}

/// The BLEU of a corpus of texts, each with its references.
fn bleu(entries: &[(Vec<String>, Vec<Vec<String>>)]) -> f64 {
    let count = |words: &[String], gram: &[String]| {
        words.windows(gram.len()).filter(|own| *own == gram).count()
    };
    let precision = |n: usize| {
        let (mut matched, mut all) = (0, 0);
        for (text, references) in entries {
            for gram in BTreeSet::from_iter(text.windows(n)) {
                matched += count(text, gram)
                    .min(references.iter().map(|own| count(own, gram)).max().unwrap());
                all += count(text, gram);
            }
        }
        matched as f64 / all as f64
    };
    let nearest = |(text, references): &(Vec<String>, Vec<Vec<String>>)| {
        references.iter().map(Vec::len).min_by_key(|&own| (own.abs_diff(text.len()), own)).unwrap()
    };
    let ratio = entries.iter().map(nearest).sum::<usize>() as f64
        / entries.iter().map(|own| own.0.len()).sum::<usize>() as f64;
    100.0 * (1.0 - ratio).min(0.0).exp() * (1..=4).map(precision).product::<f64>().powf(0.25)
}

#[test]
#[ignore = "needs the reference data"]
fn webnlg_keeps_its_bleu() {
    let folder = with_data();
    folder.ok("build --no-wordnet --out model --kb data/webnlg/facts.tsv --corpus data/webnlg/corpus.txt.gz");
    let described =
        folder.ok("describe --model model data/webnlg/dev.tsv --format jsonl").json_lines();
    let references = String::from_utf8(folder.read("data/webnlg/dev-references.jsonl")).unwrap();
    let entry = |(own, line): (&Value, &str)| {
        let expected: Value = serde_json::from_str(line).unwrap();
        assert_eq!(own["id"], expected["id"]);
        (
            tokens(own["text"].as_str().unwrap()),
            strings(&expected["references"]).map(tokens).collect(),
        )
    };
    let score = bleu(&Vec::from_iter(described.iter().zip(references.lines()).map(entry)));
    println!("BLEU {score:.1}");
    assert!(score >= 49.5, "{score}");
}
