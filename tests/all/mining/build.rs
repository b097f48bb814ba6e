//! `demo`, `mine` and `build`: equal bytes, bad input, and what becomes of the old model.

use std::io::Read;

use super::models::conllu;
use crate::common::{Folder, events, with_fixtures};

const KB: &str = "--kb kb.jsonl --lexicon lexicon.tsv";
const CUTS: &str = "pumps/pump/NNS/2/nsubj move/VBP/0/root ions/ion/NNS/2/dobj";

fn demo() -> Folder {
    with_fixtures(&["demo/kb.jsonl", "demo/lexicon.tsv", "demo/corpus.conllu.gz"])
}

#[test]
fn the_demo_prints_commands_that_repeat_it() {
    let folder = Folder::new();
    let printed = folder.ok("demo --dir example").out;
    let (commands, sentences): (Vec<&str>, Vec<&str>) =
        printed.lines().partition(|line| line.starts_with("$ "));
    assert!(sentences.contains(&"The liver converts glucose into glycogen."), "{printed}");
    std::fs::remove_file(folder.path("example/demo.model")).unwrap();
    let repeated: String =
        commands.iter().map(|line| folder.ok(&line["$ framewright ".len()..]).out).collect();
    assert_eq!(repeated.lines().collect::<Vec<_>>(), sentences);
}

#[test]
fn the_model_has_the_same_bytes_for_any_threads_order_or_sharding() {
    let folder = demo();
    let mut text = String::new();
    flate2::read::GzDecoder::new(&folder.read("corpus.conllu.gz")[..])
        .read_to_string(&mut text)
        .unwrap();
    let (first, second) = text.split_at(text.find("# newdoc id = demo-9\n").unwrap());
    folder.write("parts/a", first);
    folder.write("parts/b", second.replace('\n', "\r\n"));
    folder.ok(&format!("mine {KB} --corpus parts/a --out a.counts"));
    folder.ok(&format!("mine {KB} --corpus parts/b --out b.counts"));
    folder.ok(&format!("build {KB} --corpus corpus.conllu.gz --threads 1 --out expected"));
    let sources = [
        "--corpus parts --threads 2",
        "--corpus parts/b parts/a",
        "--counts b.counts a.counts",
        "--counts a.counts --corpus parts/b",
        "--corpus -",
    ];
    for source in sources {
        folder
            .pipe(&format!("build {KB} {source} --out model"), text.clone())
            .ends(0, &["300 sentences"]);
        assert!(folder.read("model") == folder.read("expected"), "{source}");
    }
}

#[test]
fn the_order_of_kb_files_makes_no_difference() {
    let folder = Folder::new();
    folder.write("a", events(&["Move object=Ion", "Cut object=Leaf"]));
    folder.write("b", events(&["Bind object=Ion"]));
    folder.run("build --kb a b --out one").ends(0, &["only priors"]);
    folder.ok("build --kb b a --out other");
    assert!(folder.read("one") == folder.read("other"));
}

#[test]
fn counts_serve_any_kb_with_the_same_terms_and_no_other() {
    let folder = Folder::with_model(&["Move agent=Pump object=Ion"], &[(1, CUTS)], "");
    folder.ok("mine --kb kb.jsonl --corpus corpus.conllu --out counts");
    folder.write("roles.jsonl", events(&["Move mover=Pump cargo=Ion"]));
    folder.ok("build --kb roles.jsonl --counts counts --out model");
    assert_eq!(
        folder.ok("inspect --model model --role mover --format json").json()["slots"]["nsubj"],
        1
    );
    folder.write("more.jsonl", events(&["Move agent=Pump object=Ion object=Water"]));
    folder
        .run("build --kb more.jsonl --counts counts --out model")
        .ends(1, &["counts: ", "other terms", "\"water\" is new"]);
    folder.run("build --kb kb.jsonl --counts counts counts --out model").ends(1, &["same counts"]);
    folder
        .run("build --kb kb.jsonl --counts model --out other")
        .ends(1, &["a model, not a counts file"]);
}

#[test]
fn a_cut_off_file_spares_the_old_model_unless_the_build_keeps_going() {
    let folder = demo();
    let whole = folder.read("corpus.conllu.gz");
    folder.write("cut.gz", &whole[..whole.len() - 100]);
    folder.write("good", conllu(&[(2, CUTS)]));
    folder.ok(&format!("build {KB} --corpus good --out model"));
    let old = folder.read("model");
    folder
        .run(&format!("build {KB} --corpus corpus.conllu.gz cut.gz --out model"))
        .ends(1, &["cut.gz: ", "cut off", "--keep-going"]);
    assert!(folder.read("model") == old);
    folder
        .run(&format!("build {KB} --corpus good cut.gz --keep-going --out new"))
        .ends(3, &["cut.gz"]);
    assert!(folder.read("new") == old);
}

#[test]
fn broken_sentences_are_named_and_may_be_fatal() {
    let folder = demo();
    folder.write("text", conllu(&[(19, CUTS), (1, "a/NN/1/dep")]));
    let build = |options| folder.run(&format!("build {KB} --corpus text --out model {options}"));
    build("--strict").ends(1, &["text:79: the heads form a cycle"]);
    build("--max-broken 4").ends(1, &["1 of 20 sentences", "--max-broken"]);
    build("--max-broken 101").ends(2, &["0 to 100"]);
    assert!(!folder.path("model").exists());
    build("").ends(0, &["text:79", "skipped 1 broken sentence", "19 sentences"]);
}

#[test]
fn a_build_with_nothing_to_read_or_nowhere_to_write_fails() {
    let folder = demo();
    folder.write("empty/README", "nothing");
    let build = |options| folder.run(&format!("build {KB} {options}"));
    build("--corpus empty --out model").ends(1, &["no sentence"]);
    build("--corpus missing --out model").ends(1, &["missing: "]);
    build("--corpus lexicon.tsv --out model").ends(1, &["lexicon.tsv: ", "not CoNLL-U"]);
    folder.write("returns", conllu(&[(1, CUTS)]).replace('\n', "\r"));
    build("--corpus corpus.conllu.gz returns --out model").ends(1, &["returns: ", "CR alone"]);
    build("--out missing/model").ends(1, &["missing/model: cannot write"]);
    build("--out empty").ends(1, &["not a regular file"]);
    build("--out kb.jsonl").ends(1, &["would replace an input"]);
    folder.run("build --kb empty --out model").ends(1, &["no event"]);
}

#[test]
fn one_bad_event_does_not_stop_the_build() {
    let folder = Folder::new();
    folder.write("kb", events(&["Move object=Ion", "Rest"]) + "\n{\"event\": 3}\n");
    folder.run("build --kb kb --out model --strict").ends(1, &["kb:4: "]);
    folder.run("build --kb kb --out model").ends(3, &["kb:4: ", "1 event with no role"]);
    assert_eq!(folder.ok("generate --model model").out, "An ion is moved.\n");
}

#[test]
fn a_lexicon_reads_alike_however_it_was_saved() {
    let folder = Folder::new();
    let plain =
        "concept\tkind\tverb\tnoun\tplural\nM1\tevent\tshift\t\t\nE1\tentity\t\tcafé au lait\t\n";
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let savings = [
        plain.as_bytes().to_vec(),
        format!("\u{feff}{}\r\n,,,,\r\n", plain.replace('\t', ",").replace('\n', "\r\n")).into_bytes(),
        b"Words\n\nKind;Concept;Noun;Verb;Plural\nEvent;M1;;shift\nEntity;E1;\"caf\xe9 au lait\";;\n".to_vec(),
        utf16(&format!("\u{feff}{plain}")),
    ];
    for saving in savings {
        folder.write("words", saving);
        folder.build(&["M1 object=E1"], &[], "--lexicon words");
        assert_eq!(folder.ok("generate --model model").out, "Café au lait is shifted.\n");
    }
    for (row, cause) in [
        ("X\tthing\t\tx", "event or entity"),
        ("\tevent\tgo", "concept is empty"),
        ("X\tentity\tgo", "has a verb"),
    ] {
        folder.write("words", format!("{plain}\n{row}\n"));
        folder
            .run("build --kb kb.jsonl --lexicon words --out model")
            .ends(1, &["words:5: ", cause]);
    }
}

#[test]
fn a_kbgen_file_gives_events_and_a_cut_one_its_line() {
    let folder = with_fixtures(&["kbgen/sorting.trip"]);
    folder.ok("build --kb sorting.trip --out model");
    let output = &folder.ok("generate --model model --format jsonl").json_lines()[0];
    assert_eq!(output["id"], "sorting#Transport10");
    assert_eq!(
        output["candidates"][0]["text"],
        "A vesicle transports a protein to the Golgi apparatus of a plant cell."
    );
    folder.write("cut.trip", &folder.read("sorting.trip")[..200]);
    folder.run("build --kb sorting.trip cut.trip --out model").ends(1, &["cut.trip:", "missing"]);
    folder.run("build --kb sorting.trip cut.trip --out model --keep-going").ends(3, &["cut.trip:"]);
}
