//! Corpora that are not parsed: `sentences`, and mining with a parser.

use super::models::conllu;
use super::raw::{PARSER, article, pubmed, tar, with_parser};
use crate::common::{Folder, events};
use serde_json::json;

const CLAUSE: &str = "Filters/NN/2/nsubj block/VB/0/root ions/NN/2/dobj";

/// The lines that the parser has had since the last call, but for any with which it is tried out.
fn parsed(folder: &Folder) -> Vec<String> {
    let log = std::fs::read_to_string(folder.path("log")).unwrap_or_default();
    folder.write("log", "");
    let mut lines: Vec<String> =
        log.lines().filter(|line| line.ends_with("ions.")).map(String::from).collect();
    lines.sort();
    lines
}

#[test]
fn sentences_are_printed_after_their_ids_and_may_be_filtered() {
    let folder = with_parser();
    let text = "Pumps in <i>E. coli</i> export H<sub>2</sub>O<sup><xref ref-type=\"bibr\">4</xref></sup>. Filters blocked &alpha;.";
    folder.write("corpus/a.xml", article("1", text));
    folder.write("corpus/b.conllu", conllu(&[(1, CLAUSE), (1, "Go/VB/0/root")]));
    folder.write("corpus/c.tar.gz", tar(&[("p.xml", &pubmed(&[(7, "Ions move.")], &[]))]));
    let utf16 = "\u{feff}Walls are blocking\r\nthe way. Nothing is left."
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    folder.write("corpus/d.txt", utf16.collect::<Vec<u8>>());
    let all = folder.ok("sentences corpus").out;
    let (id, _) = all.lines().last().unwrap().split_once('\t').unwrap();
    assert_eq!(
        all.replace(id, "hash"),
        "PMC1\tPumps in E. coli export H2O.\nPMC1\tFilters blocked α.\nd1\tFilters block ions\nd2\tGo\n\
         PMID-7\tIons move.\nhash\tWalls are blocking the way.\nhash\tNothing is left.\n"
    );
    let wanted = folder.ok("sentences corpus --kb kb.jsonl --threads 1").out;
    assert!(wanted.lines().eq(all.lines().filter(|line| line.contains("block"))), "{wanted}");
}

#[test]
fn only_sentences_with_an_event_are_parsed_and_they_mix_with_conllu() {
    let folder = with_parser();
    folder.write(
        "corpus/a.xml",
        article("1", "Filters block ions. Pumps move ions. Filters block ions."),
    );
    folder.write("corpus/b.conllu", conllu(&[(1, CLAUSE)]));
    folder.ok(&format!("build --kb kb.jsonl --corpus corpus {PARSER} --out model"));
    assert_eq!(parsed(&folder), ["Filters block ions."]);
    let summary = folder.ok("inspect --model model --format json").json();
    assert_eq!(
        [&summary["sentences"], &summary["matched_sentences"], &summary["documents"]],
        [4, 3, 2]
    );
    let frames = &folder.ok("inspect --model model --format json --event Block").json()["frames"];
    assert_eq!(*frames, json!({"nsubj,VB,dobj": 3}));
}

#[test]
fn a_larger_lexicon_parses_only_the_newly_matching_sentences() {
    let folder = with_parser();
    folder.write(
        "a.txt",
        "Filters block ions. Pumps move ions. Cells take all the free ions up, with other ions.",
    );
    let build = format!("build --kb kb.jsonl --corpus a.txt {PARSER} --state state --out model");
    folder.ok(&build);
    assert_eq!(parsed(&folder), ["Filters block ions."]);
    folder
        .write("kb.jsonl", events(&["Block object=Ion", "Move object=Ion", "Take-Up object=Ion"]));
    folder.run(&build).ends(0, &["parsed 2 sentences, and took 2 from the cache"]);
    assert_eq!(
        parsed(&folder),
        ["Cells take all the free ions up, with other ions.", "Pumps move ions."]
    );
    folder.ok(&format!("build --kb kb.jsonl --corpus a.txt {PARSER} --out fresh"));
    assert_eq!(folder.read("model"), folder.read("fresh"));
}

#[test]
fn an_article_in_xml_and_in_text_counts_once_wherever_they_lie() {
    let folder = with_parser();
    let (xml, text) = (article("5", "Filters block ions."), "Plain filters block ions.");
    folder.write("loose/PMC5.1/PMC5.1.xml", &xml);
    folder.write("loose/PMC5.1/PMC5.1.txt", text);
    folder.write("loose/PMC5.1/PMC5.1.pdf", b"%PDF-1.4\n\x00\x01");
    folder.write(
        "loose/metadata/PMC5.1.json",
        r#"{"pmcid": "PMC5", "version": 1, "is_retracted": false}"#,
    );
    folder.write("one.tar.gz", tar(&[("PMC5.1/PMC5.1.txt", text), ("PMC5.1/PMC5.1.xml", &xml)]));
    folder.write("two/a.tar.gz", tar(&[("PMC5.1.xml", &xml)]));
    folder.write("two/b.tar.gz", tar(&[("PMC5.1.txt", text)]));
    let models = ["loose", "one.tar.gz", "two"].map(|corpus| {
        assert_eq!(folder.ok(&format!("sentences {corpus}")).out, "PMC5.1\tFilters block ions.\n");
        folder.ok(&format!("build --kb kb.jsonl --corpus {corpus} {PARSER} --out model"));
        folder.read("model")
    });
    assert!(models.iter().all(|model| *model == models[0]));
    assert_eq!(folder.ok("inspect --model model --format json").json()["sentences"], 1);
}

#[test]
fn a_sentence_that_kills_the_parser_is_skipped_and_named() {
    let folder = with_parser();
    folder.write("a.txt", format!("{}Filters block poison.\n", "Filters block ions.\n".repeat(20)));
    let build = format!("build --kb kb.jsonl --corpus a.txt {PARSER} --out model");
    folder
        .run(&build)
        .ends(0, &["a.txt: \"Filters block poison.\" was skipped", "read 20 sentences"]);
    folder.run(&format!("{build} --strict")).ends(1, &["Filters block poison."]);
    folder.run("build --kb kb.jsonl --corpus a.txt --parser cat --out model").ends(1, &["CoNLL-U"]);
}

#[test]
fn a_cut_off_file_is_named_with_its_line_or_left_out_whole() {
    let folder = with_parser();
    let records = pubmed(&[(1, "Filters block ions."), (2, "Walls block ions.")], &[]);
    folder.write("corpus/cut.xml", &records[..records.find("Walls").unwrap()]);
    folder.write("corpus/whole.txt", "Gates block ions.");
    let build = format!("build --kb kb.jsonl --corpus corpus {PARSER} --out model");
    folder.run(&build).ends(1, &["cut.xml:3"]);
    folder.run(&format!("{build} --keep-going")).ends(3, &["cut.xml:3", "read 1 sentence "]);
    assert_eq!(
        folder.run("sentences corpus --keep-going").ends(3, &["cut.xml:3"]).out.lines().count(),
        1
    );
}

#[test]
fn sentences_names_broken_conllu_by_file_and_line() {
    let folder = with_parser();
    // More than a batch.
    let sound = conllu(&[(3000, CLAUSE)]);
    let place = format!("a.conllu:{}: ", sound.lines().count() + 1);
    folder.write("a.conllu", format!("{sound}1 Go go VB VB _ 0 root _ _\n\n"));
    folder.run("sentences a.conllu").ends(0, &["1 broken sentence"]);
    folder.run("sentences a.conllu --strict").ends(1, &[&place, "tab-separated", "drop --strict"]);
    folder.write("a.conllu", format!("{sound}1\tGo"));
    folder.run("sentences a.conllu").ends(1, &[&place, "cut off"]);
    folder.run("sentences a.conllu --keep-going").ends(1, &[&place, "holds no sentence"]);
}

#[test]
fn the_definitions_of_the_kb_may_join_the_corpus() {
    let folder = with_parser();
    folder.write("kb.obo", "[Term]\nid: X:1\nname: block\ndef: \"Filters block ions. So it goes.\" []\nrelationship: RO:0004009 X:2\n");
    folder
        .run(&format!("build --kb kb.obo --definitions {PARSER} --out model"))
        .ends(0, &["read 2 sentences"]);
    assert_eq!(
        folder.ok("sentences --kb kb.obo --definitions").out,
        "definitions\tFilters block ions.\n"
    );
    folder.run("build --kb kb.obo --definitions --out model").ends(0, &["parsed 1 sentence"]);
}
