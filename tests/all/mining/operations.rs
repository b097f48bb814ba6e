//! What a job or a running generator meets in service: other people's files, signals and hostile text.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use super::models::conllu;
use super::raw::{PARSER, with_parser};
use crate::common::{Folder, events};

const CLAUSE: &str = "Filters/NN/2/nsubj block/VB/0/root ions/NN/2/dobj";

fn start(folder: &Folder, line: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_framewright"));
    command.args(line.split(' ')).current_dir(folder.path("")).env("TMPDIR", folder.path("tmp"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Sends some lines, and waits for one.
fn ask(child: &mut Child, lines: &[u8]) -> String {
    child.stdin.as_ref().unwrap().write_all(lines).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(text.as_bytes()).unwrap();
    packed.finish().unwrap()
}

#[test]
fn a_state_deletes_only_what_it_wrote_and_holds_no_input() {
    let folder = with_parser();
    folder.write("a.conllu", conllu(&[(1, CLAUSE)]));
    for name in ["counts/3.files", "counts/4.counts", "text/5.sentences"] {
        folder.write(&format!("work/{name}"), "my own notes");
    }
    for name in ["1", "sum"] {
        folder.ok(&format!("mine --kb kb.jsonl --corpus a.conllu --out work/counts/{name}.counts"));
    }
    let names = [
        "counts/1.counts",
        "counts/sum.counts",
        "counts/3.files",
        "counts/4.counts",
        "text/5.sentences",
    ];
    let own = || names.map(|name| folder.read(&format!("work/{name}")));
    let (before, build) = (own(), "build --kb kb.jsonl --corpus a.conllu --state work --out model");
    folder
        .run(&format!("{build} --counts work/counts/1.counts"))
        .ends(1, &["1.counts", "folder of its own"]);
    for _ in 0..2 {
        assert!(!folder.ok(build).err.contains("warning"));
    }
    assert!(own() == before);
}

#[test]
fn a_killed_run_leaves_no_parse_cache() {
    let folder = with_parser();
    fs::create_dir(folder.path("tmp")).unwrap();
    let mut run = start(&folder, &format!("build --kb kb.jsonl --corpus - {PARSER} --out model"));
    run.stdin
        .as_ref()
        .unwrap()
        .write_all("Filters block ions.\n".repeat(40_000).as_bytes())
        .unwrap();
    while !folder.path("log").exists() {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_running_generate_outlives_a_copy_over_its_model() {
    let folder = Folder::with_model(&["Block object=DNA"], &[(1, CLAUSE)], "");
    let (mut generate, event) =
        (start(&folder, "generate --model model -"), events(&["Block object=DNA"]));
    assert_eq!(ask(&mut generate, event.as_bytes()), "DNA is blocked.");
    folder.write("model", "");
    assert_eq!(ask(&mut generate, event.as_bytes()), "DNA is blocked.");
    assert!(generate.wait().unwrap().success());
}

#[test]
fn a_corpus_file_that_is_shortened_while_it_is_read_is_named() {
    let folder = with_parser();
    // The parser cuts the file, of which the reader can have handed on only a little by then.
    folder.write("parser", "#!/bin/sh\n: >a.txt\nexec sh second-word.sh log\n");
    folder.write("a.txt", "Filters block ions.\n".repeat(400_000));
    let run =
        folder.run(&format!("build --kb kb.jsonl --corpus a.txt {PARSER} --threads 1 --out model"));
    run.ends(1, &["a.txt: it was shortened while it was read"]);
}

#[test]
fn a_bad_first_line_costs_that_line_alone() {
    let folder = Folder::with_model(&["Block object=DNA"], &[], "");
    for first in [&b"hello"[..], b"42", b"{", b"(a", b"{\"event\":", b"[Term]", b"\0\xff"] {
        let mut generate = start(&folder, "generate --model model -");
        let lines = [first, b"\n", events(&["Block object=DNA"]).as_bytes()].concat();
        assert_eq!(ask(&mut generate, &lines), "DNA is blocked.");
        let ended = generate.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(3));
        assert!(String::from_utf8_lossy(&ended.stderr).contains("standard input:1: "));
    }
}

#[test]
fn an_event_over_several_lines_is_answered_as_it_arrives() {
    let folder = Folder::with_model(&["Block object=DNA"], &[], "");
    let mut generate = start(&folder, "generate --model model -");
    let event = format!("{:#}\n", crate::common::event("Block object=DNA"));
    assert_eq!(ask(&mut generate, event.as_bytes()), "DNA is blocked.");
    assert!(generate.wait().unwrap().success());
}

#[test]
fn a_kb_beyond_a_limit_is_refused_while_it_is_read() {
    let folder = Folder::new();
    for (start, piece, mebibytes, limit) in [
        ("id,event,role,entity\ne1,Move,object,a\n", ",,object,a\n", 1, "1000 participants"),
        ("id,event,role,entity\n", ",", 2, "limit of 1 MiB"),
        ("@prefix : <http://x/> .\n:a :b ", "[ :b ", 1, "1000 deep"),
        ("(KBGEN-INPUT :TRIPLES ", "(", 4096, "limit of 64 MiB"),
    ] {
        let mebibyte = gzip(&piece.repeat((1 << 20) / piece.len()));
        folder.write("kb.gz", [gzip(start), mebibyte.repeat(mebibytes)].concat());
        folder.run("build --kb kb.gz --no-wordnet --out model").ends(1, &["kb.gz:", limit]);
    }
}

#[test]
fn control_characters_reach_no_terminal_and_json_keeps_them() {
    let folder = Folder::new();
    folder.write(
        "kb.jsonl",
        r#"{"id":"a\u009b1","event":"Block","args":[{"role":"object","entity":"Ion"}]}"#,
    );
    folder.write(
        "a.conllu",
        conllu(&[(1, "Filters/NN/2/nsubj block/VB/0/root \u{1b}[31mions/NN/2/dobj")]),
    );
    folder.ok("build --kb kb.jsonl --corpus a.conllu --cases --no-wordnet --out model");
    for line in [
        "generate --model model --format csv --explain",
        "inspect --model model --cases",
        "sentences a.conllu",
    ] {
        let out = folder.ok(line).out;
        assert!(!out.contains(['\u{1b}', '\u{9b}']) && out.contains("\\u00"), "{out}");
    }
    let json = folder.ok("generate --model model --format jsonl");
    assert!(!json.out.contains('\u{9b}') && json.json()["id"] == "a\u{9b}1");
    assert!(folder.run("generate --model \u{1b}[31m").err.contains("\\u001b[31m"));
}

#[test]
fn the_lexicon_has_no_formula_and_reads_back_the_same() {
    let folder =
        Folder::with_model(&["Move object==1-1 origin=-35+box destination='@home"], &[], "");
    let lexicon = folder.ok("inspect --model model --lexicon").out;
    assert!(
        !lexicon.split(['\t', '\n']).any(|cell| cell.starts_with(['=', '-', '@'])),
        "{lexicon}"
    );
    let sentence = folder.ok("generate --model model").out;
    folder.write("words.tsv", &lexicon);
    folder.ok("build --kb kb.jsonl --lexicon words.tsv --out model");
    assert_eq!(folder.ok("generate --model model").out, sentence);
    let concepts = |table: &str| {
        table
            .lines()
            .map(|row| row.split('\t').next().unwrap().to_owned())
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(concepts(&folder.ok("inspect --model model --lexicon").out), concepts(&lexicon));
}

#[test]
fn a_name_that_holds_an_address_keeps_its_words() {
    let folder = Folder::with_model(&["Move object=Ion"], &[], "");
    let event = r#"{"event":"Move","args":[{"role":"object","entity":"data from http://x.org/a and more"}]}"#;
    assert!(folder.pipe("generate --model model -", event).out.contains("http://x.org/a and more"));
}

#[test]
fn names_are_the_same_in_both_forms_of_unicode() {
    let folder = Folder::new();
    let [composed, mixed] = [["é", "é"], ["e\u{301}", "é"]].map(|[one, other]| {
        folder.write("kb.csv", format!("id,event,role,entity\ne1,Saut{one},agent,Ren{one} Dal{one}\ne1,Saut{other},object,Caf{one}-Cell\n"));
        folder.write("a.txt", format!("Ren{one} Dal{one} moved the caf{one} cells."));
        folder.ok("build --kb kb.csv --corpus a.txt --no-wordnet --out model");
        let event = events(&[&format!("Move agent=Ren{one}+Dal{one} object=Caf{one}-Cell")]);
        (folder.read("model"), folder.pipe("generate --model model -", event).out)
    });
    assert!(composed == mixed);
}

#[test]
fn text_with_the_letters_of_a_magic_number_is_text() {
    let folder = Folder::new();
    let mustard = format!(
        "{}The mustard grows. {}",
        "Seeds are sown. ".repeat(15) + "Rain falls. ",
        "It is cut. ".repeat(30)
    );
    assert_eq!(&mustard[257..262], "ustar");
    for text in [&mustard, "BZh is the name of a strain that grows in soil."] {
        folder.write("a.txt", text);
        assert!(folder.ok("sentences a.txt").out.contains("grows"));
    }
}

#[test]
fn text_in_another_language_is_counted_every_night() {
    let folder = with_parser();
    folder.write("a.xml", "<article xml:lang='fr'><body><p>Les filtres bloquent.</p><p xml:lang='en'>Filters block ions.</p></body></article>");
    let build = "build --kb kb.jsonl --corpus a.xml --state state --out model";
    for line in ["sentences a.xml", build, build] {
        folder.run(line).ends(0, &["another language than English, in 1 document"]);
    }
}

/// Work that grew with the square of their size would take many minutes here.
#[test]
fn very_many_synonyms_or_coordinated_verbs_are_all_counted() {
    let folder = Folder::new();
    let synonyms: String = (0..40_000).map(|n| format!("Ion, ion{}\n", n / 2)).collect();
    folder.write("synonyms.txt", synonyms);
    let verbs: String = (2..9000).map(|head| format!(" block/VB/{head}/conj")).collect();
    let sentence = format!("Filters/NN/2/nsubj block/VB/0/root{verbs}");
    folder.build(&["Block object=Ion"], &[(20, &sentence)], "--no-wordnet --lexicon synonyms.txt");
    let lexicon = folder.ok("inspect --model model --lexicon").out;
    assert_eq!(
        lexicon
            .lines()
            .filter(|row| row.ends_with("\tlist") && row.contains(|c: char| c.is_ascii_digit()))
            .count(),
        20_000
    );
    assert_eq!(
        folder.ok("inspect --model model --format json --event Block").json()["mentions"],
        20 * 8999
    );
}
