//! Each document counts once, in its latest version, in one process or over shards.

use super::raw::{PARSER, article, pubmed, tar, with_parser};
use crate::common::Folder;

const LIVE: [&str; 5] = [
    "PMC1.2\tVersion2 blocks ions.",
    "PMC2\tIncrement blocks ions.",
    "PMID-1\tRevised blocks ions.",
    "PMID-3\tKept blocks ions.",
    "PMID-4\tAgain blocks ions.",
];

/// `old/` has documents that `new/` revises, deletes and retracts, and `live/` only those that count.
fn with_corpus() -> Folder {
    let folder = with_parser();
    let first = [
        (1, "First blocks ions."),
        (2, "Deleted blocks ions."),
        (3, "Kept blocks ions."),
        (4, "Gone blocks ions."),
    ];
    folder.write("old/pubmed25n0009.xml", pubmed(&first, &[]));
    folder.write(
        "new/pubmed25n0010.xml",
        pubmed(&[(1, "Draft blocks ions."), (1, "Revised blocks ions.")], &[2, 4, 5]),
    );
    folder.write("new/pubmed25n0011.xml", pubmed(&[(4, "Again blocks ions.")], &[]));
    folder
        .write("old/a.conllu", "# newdoc id = PMID-5\n1\tblock\tblock\tVB\tVB\t_\t0\troot\t_\t_\n");
    folder.write("old/PMC1.1/PMC1.1.xml", article("1", "Version1 blocks ions."));
    folder.write("new/PMC1.2/PMC1.2.xml", article("1", "Version2 blocks ions."));
    let package = |text| tar(&[("PMC2.xml", &article("2", text))]);
    folder.write("old/oa_other_xml.baseline.2025-06-01.tar.gz", package("Baseline blocks ions."));
    folder.write("new/oa_comm_xml.incr.2025-06-02.tar.gz", package("Increment blocks ions."));
    folder.write("old/PMC3.1/PMC3.1.xml", article("3", "Retracted blocks ions."));
    folder.write(
        "new/metadata/PMC3.1.json",
        r#"{"pmcid": "PMC3", "version": 1, "is_retracted": true}"#,
    );

    folder.write(
        "live/p.xml",
        pubmed(&[(1, "Revised blocks ions."), first[2], (4, "Again blocks ions.")], &[]),
    );
    folder.write("live/PMC1.2.xml", article("1", "Version2 blocks ions."));
    folder.write("live/PMC2.xml", article("2", "Increment blocks ions."));
    folder.ok(&format!("build --kb kb.jsonl --corpus live {PARSER} --out expected"));
    folder
}

#[test]
fn only_the_latest_version_counts_in_any_order_of_arguments() {
    let folder = with_corpus();
    for corpus in ["old new", "new old"] {
        let out = folder.ok(&format!("sentences {corpus}")).out;
        let mut lines: Vec<&str> = out.lines().collect();
        lines.sort_unstable();
        assert_eq!(lines, LIVE);
        for state in ["", "--state state"] {
            folder
                .run(&format!("build --kb kb.jsonl --corpus {corpus} {PARSER} {state} --out model"))
                .ends(0, &["8 superseded"]);
            assert_eq!(folder.read("model"), folder.read("expected"));
        }
    }
    assert!(folder.ok("sentences old new --keep-retracted").out.contains("Retracted blocks"));
}

#[test]
fn revisions_and_deletions_hold_across_shards() {
    let folder = with_corpus();
    let mine = |shard: &str, options: &str| {
        folder.ok(&format!(
            "mine --kb kb.jsonl --corpus {shard} {PARSER} {options} --out {shard}.counts"
        ))
    };
    let build = |options: &str| folder.run(&format!("build --kb kb.jsonl {options} --out model"));
    mine("old", "");
    mine("new", "");
    build("--counts old.counts new.counts")
        .ends(1, &["old.counts", "--parser", "framewright resolve"]);
    for sources in ["--counts new.counts old.counts", "--counts new.counts --corpus old"] {
        build(&format!("{sources} {PARSER}")).ends(0, &["mined 1 shard again"]);
        assert_eq!(folder.read("model"), folder.read("expected"));
    }
    folder.run("resolve old.counts new.counts --out dead").ends(0, &["1 shard must"]);
    assert!(folder.read("dead/new.dead").is_empty());
    mine("old", "--without dead/old.dead");
    std::fs::remove_dir_all(folder.path("old")).unwrap();
    build("--counts old.counts new.counts").ends(0, &[]);
    assert_eq!(folder.read("model"), folder.read("expected"));
    build(&format!("--counts old.counts {PARSER}")).ends(1, &["is gone"]);
}

#[test]
fn the_same_counts_are_refused_even_from_a_copy_of_the_corpus() {
    let folder = with_parser();
    for name in ["a", "b"] {
        folder.write(name, "Filters block ions.");
        folder.ok(&format!("mine --kb kb.jsonl --corpus {name} {PARSER} --out {name}.counts"));
    }
    folder
        .run("build --kb kb.jsonl --counts a.counts b.counts --out model")
        .ends(1, &["the same counts"]);
}
