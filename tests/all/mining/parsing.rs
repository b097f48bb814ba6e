//! The built-in parser: `parse`, and mining raw text with no other program.

use super::models::conllu;
use super::raw::{article, pubmed, tar, with_parser};
use crate::common::{Folder, with_fixtures};
use serde_json::{Value, json};

const CLAUSE: &str = "Filters/NN/2/nsubj block/VB/0/root ions/NN/2/dobj";
const PASSIVE: &str = "Ions are blocked by filters.";

/// The `# text` of each tree, once the rules of the UD validator's first level are seen to hold.
fn valid_texts(conllu: &str) -> Vec<&str> {
    assert!(conllu.ends_with("\n\n") && !conllu.contains('\r'), "{conllu}");
    assert!(unicode_normalization::is_nfc(conllu));
    let mut texts = Vec::new();
    for (tree, number) in conllu.split_terminator("\n\n").zip(1..) {
        let lines: Vec<&str> = tree.split('\n').collect();
        let (comments, rows) = lines.split_at(lines.partition_point(|line| line.starts_with('#')));
        assert!(
            comments.contains(&&*format!("# sent_id = {number}")) && !rows.is_empty(),
            "{tree}"
        );
        for (row, id) in rows.iter().zip(1..) {
            let cells: Vec<&str> = row.split('\t').collect();
            assert_eq!((cells.len(), cells[0]), (10, &*id.to_string()), "{tree}");
            assert!(cells.iter().all(|cell| !cell.is_empty() && !cell.contains(' ')), "{tree}");
        }
        texts.extend(comments.iter().filter_map(|line| line.strip_prefix("# text = ")));
    }
    texts
}

fn frames(folder: &Folder, options: &str) -> Value {
    folder.ok(&format!("build --kb kb.jsonl {options} --allow-shrink --out model"));
    folder.ok("inspect --model model --format json --event Block").json()["frames"].take()
}

#[test]
fn what_parse_writes_gives_the_model_of_the_raw_text() {
    let folder = with_fixtures(&["demo/kb.jsonl", "demo/lexicon.tsv", "demo/corpus.txt"]);
    folder.write("raw/demo.txt", folder.read("corpus.txt").repeat(3));
    folder.write("raw/a.xml", article("1", "Membranes block ions. Nothing else happens."));
    folder.write("raw/b.tar.gz", tar(&[("1.xml", &pubmed(&[(7, "Roots move water.")], &[]))]));
    folder.write("raw/c.xml", pubmed(&[(7, "Water moves to the leaves.")], &[]));
    let parsed = folder.run("parse raw").ends(0, &["parsed 903 sentences"]).out;
    let sentences = folder.ok("sentences raw").out;
    assert!(
        sentences.lines().map(|line| line.split_once('\t').unwrap().1).eq(valid_texts(&parsed))
    );
    assert_eq!(parsed, folder.ok("parse raw --threads 1").out);

    folder.write("parsed.conllu", &parsed);
    assert_eq!(parsed, folder.ok("parse parsed.conllu").out);
    let [raw, parsed] = ["raw", "parsed.conllu"].map(|corpus| {
        let terms = "--kb kb.jsonl --lexicon lexicon.tsv --no-wordnet --cases";
        folder.ok(&format!("build {terms} --corpus {corpus} --strict --out model"));
        folder.read("model")
    });
    assert!(raw == parsed);
}

#[test]
fn each_line_gets_exactly_one_tree_however_the_file_is_saved() {
    let long = "Cells grow and ".repeat(6000) + "die.";
    let lines =
        ["Cells grow. Then they die [1].", "", "1 2 3", "# newdoc", "Cafe\u{301}\tβ", &long];
    let expected = ["Cells grow. Then they die [1].", "_", "1 2 3", "# newdoc", "Café β", &long];
    let (folder, text) = (Folder::new(), lines.join("\n"));
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let savings: [Vec<u8>; 5] = [
        format!("{text}\n").into(),
        format!("\u{feff}{}", lines.join("\r\n")).into(),
        lines.join("\r").into(),
        utf16,
        tar(&[("lines.txt", &text)]),
    ];
    for bytes in savings {
        assert_eq!(valid_texts(&folder.pipe("parse --lines -", bytes).ends(0, &[]).out), expected);
    }
    assert_eq!(valid_texts(&folder.pipe("parse --lines -", "\n42\n").out), ["_", "42"]);
    assert_eq!(folder.pipe("parse --lines -", "").ends(0, &[]).out, "");
}

#[test]
fn parse_names_what_it_cannot_read() {
    let folder = Folder::new();
    folder.write("long.txt", format!("Short.\n{}", "word ".repeat(300_000)));
    let run = folder.run("parse --lines long.txt").ends(1, &["long.txt:2: ", "1 MiB"]);
    assert_eq!(run.out, "");
    folder.run("parse missing.txt").ends(1, &["missing.txt"]);
    folder.pipe("parse -", "").ends(1, &["holds no sentence"]);
    folder.write("good.txt", PASSIVE);
    let run = folder.run("parse good.txt missing.txt --keep-going").ends(3, &["missing.txt"]);
    assert_eq!(valid_texts(&run.out), [PASSIVE]);
}

#[test]
fn raw_text_is_parsed_by_default_unless_its_folder_has_conllu() {
    let folder = with_parser();
    let parsed = conllu(&[(1, CLAUSE)]);
    folder.write("raw/a.xml", article("1", PASSIVE));
    folder.write("parsed.conllu", &parsed);
    folder.write("mixed/notes/a.txt", PASSIVE);
    folder.write("mixed/trees/oddly-named.txt", &parsed);
    folder.write("mixed.tar.gz", tar(&[("a.txt", PASSIVE), ("b.txt", &parsed)]));
    let (active, passive) = ("nsubj,VB,dobj", "nsubjpass,auxpass,VB,agent");

    for corpus in ["raw", "raw/a.xml"] {
        assert_eq!(frames(&folder, &format!("--corpus {corpus}")), json!({passive: 1}));
    }
    for corpus in ["raw parsed.conllu", "raw mixed", "mixed --parser builtin"] {
        assert_eq!(frames(&folder, &format!("--corpus {corpus}")), json!({active: 1, passive: 1}));
    }
    for corpus in ["mixed", "mixed.tar.gz"] {
        assert_eq!(frames(&folder, &format!("--corpus {corpus}")), json!({active: 1}));
        let run = folder.run(&format!("build --kb kb.jsonl --corpus {corpus} --out model"));
        run.ends(0, &["warning", "a.txt", "--parser builtin"]);
    }
    folder
        .run("build --kb kb.jsonl --corpus raw --parser none --out model")
        .ends(1, &["a.xml is not parsed", "--parser builtin"]);
}

#[test]
fn a_state_follows_the_default_as_conllu_comes_and_goes_and_keeps_no_parses() {
    let folder = with_parser();
    folder.write("one/a.txt", PASSIVE);
    folder.write("two/a.txt", "The filters block ions.");
    let night = |said: &str| {
        let build = "build --kb kb.jsonl --corpus one two --allow-shrink";
        folder.run(&format!("{build} --state state --out model")).ends(0, &[said]);
        folder.ok(&format!("{build} --out fresh"));
        assert!(folder.read("model") == folder.read("fresh"));
    };
    night("parsed 2 sentences");
    night("reused the counts of 2 files");
    folder.write("two/b.conllu", conllu(&[(1, CLAUSE)]));
    night("reused the counts of 1 file");
    std::fs::remove_file(folder.path("two/b.conllu")).unwrap();
    night("parsed 1 sentence");
    assert!(!folder.path("state/parses").exists());
    folder
        .run("build --kb kb.jsonl --corpus one two --parser builtin --state state --out model")
        .ends(0, &["reused the counts of 2 files"]);
    folder
        .run("build --kb kb.jsonl --corpus one two --parser ./parser --state state --out model")
        .ends(0, &["everything was mined again"]);
}

#[test]
fn a_shard_is_mined_again_as_the_default_first_mined_it() {
    let folder = with_parser();
    folder.write("old/1.xml", pubmed(&[(1, PASSIVE), (2, PASSIVE)], &[]));
    folder.write("mixed/a.txt", PASSIVE);
    folder.write("mixed/b.conllu", conllu(&[(1, CLAUSE)]));
    folder.write("new/2.xml", pubmed(&[], &[1]));
    folder.ok("mine --kb kb.jsonl --corpus old mixed --out 1.counts");
    folder.ok("mine --kb kb.jsonl --corpus new --allow-empty --out 2.counts");
    let expected = json!({"nsubj,VB,dobj": 1, "nsubjpass,auxpass,VB,agent": 1});
    assert_eq!(frames(&folder, "--counts 1.counts 2.counts"), expected);
}

#[test]
fn files_lists_what_build_would_read_and_with_which_parser() {
    let folder = Folder::new();
    for name in ["raw/a.txt", "raw/README", "raw/drafts/b.txt", "mixed/c.txt"] {
        folder.write(name, PASSIVE);
    }
    folder.write("mixed/d.conllu", conllu(&[(1, CLAUSE)]));
    folder.write("framewright.toml", "corpus = ['raw', 'mixed']\nexclude = ['drafts']\nout = 'm'");
    let listed = |options: &str| -> Vec<String> {
        let describe = |file: &Value| {
            let name = file["path"].as_str().unwrap().rsplit('/').next().unwrap();
            format!("{name} {}", file["parser"].as_str().unwrap_or("-").split(' ').next().unwrap())
        };
        folder.ok(&format!("files {options}")).json_lines().iter().map(describe).collect()
    };
    assert_eq!(listed(""), ["a.txt builtin", "c.txt -", "d.conllu -"]);
    assert_eq!(listed("--corpus mixed --parser cat"), ["c.txt command", "d.conllu command"]);
    folder.run("files --corpus raw gone").ends(1, &["gone"]);
    folder.run("files --corpus raw gone --keep-going").ends(3, &["gone"]);
}
