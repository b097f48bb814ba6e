//! The nightly job: its configuration, its state, and what it survives.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use super::models::conllu;
use super::raw::{PARSER, pubmed, with_parser};
use crate::common::{Folder, events};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

const BUILD: &str =
    "build --kb kb.jsonl --corpus corpus --state state --report report.json --out model";

fn clauses(times: usize, subject: &str) -> String {
    conllu(&[(times, &format!("{subject}/NN/2/nsubj block/VB/0/root ions/NN/2/dobj"))])
}

fn with_files(files: usize, sentences: usize) -> Folder {
    let folder = with_parser();
    (0..files).for_each(|file| {
        folder.write(&format!("corpus/{file}"), clauses(sentences, &format!("Filter{file}")))
    });
    folder
}

fn report(folder: &Folder) -> Value {
    serde_json::from_slice(&folder.read("report.json")).unwrap()
}

/// Builds with the state, checks the model against one from nothing, and returns the files read and reused.
#[track_caller]
fn night(folder: &Folder, options: &str) -> [u64; 2] {
    folder.ok(&format!("{BUILD} {options}"));
    folder.ok(&format!(
        "build --kb kb.jsonl --corpus corpus --allow-shrink --out afresh {}",
        options.replace("--allow-shrink", "")
    ));
    assert!(folder.read("model") == folder.read("afresh"), "the models differ");
    ["read", "reused"].map(|key| report(folder)["files"][key].as_u64().unwrap())
}

fn state_files(folder: &Folder) -> Vec<std::path::PathBuf> {
    fs::read_dir(folder.path("state/counts")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn only_what_is_new_or_changed_is_mined() {
    let folder = with_files(4, 3);
    assert_eq!(night(&folder, ""), [4, 0]);
    assert_eq!(night(&folder, ""), [0, 4]);
    folder.write("corpus/new", clauses(1, "Gates"));
    folder.write("corpus/0", folder.read("corpus/0"));
    fs::rename(folder.path("corpus/1"), folder.path("corpus/one")).unwrap();
    assert_eq!(night(&folder, ""), [1, 4]);
    // An edit that keeps the size and the time of modification.
    let modified = fs::metadata(folder.path("corpus/2")).unwrap().modified().unwrap();
    folder.write("corpus/2", clauses(3, "Barrier"));
    fs::File::options()
        .write(true)
        .open(folder.path("corpus/2"))
        .unwrap()
        .set_modified(modified)
        .unwrap();
    fs::remove_file(folder.path("corpus/3")).unwrap();
    assert_eq!(night(&folder, ""), [1, 3]);
    assert_eq!(state_files(&folder).len(), 2 * 4 + 1, "what is gone is forgotten");
}

#[test]
fn other_terms_parser_or_settings_are_noticed() {
    let folder = with_files(2, 3);
    folder.write("corpus/text", "Gates block ions.");
    night(&folder, "");
    folder.write("kb.jsonl", events(&["Block instrument=Filter object=Ion"]));
    assert_eq!(night(&folder, ""), [0, 3], "the terms are the same");
    folder.write("kb.jsonl", events(&["Block agent=Gate object=Ion"]));
    for options in ["", PARSER, "--parser ./parser --keep-retracted"] {
        assert_eq!(night(&folder, options), [3, 0]);
    }
    assert_eq!(state_files(&folder).len(), 2 * 3 + 1);
}

#[test]
fn damaged_state_is_mined_again_with_a_warning() {
    let folder = with_files(3, 3);
    for damage in [
        |bytes: &mut Vec<u8>| bytes.truncate(100),
        |bytes: &mut Vec<u8>| *bytes.last_mut().unwrap() ^= 1,
    ] {
        for ending in ["files", "counts"] {
            night(&folder, "");
            for path in
                state_files(&folder).into_iter().filter(|path| path.extension().unwrap() == ending)
            {
                let mut bytes = fs::read(&path).unwrap();
                damage(&mut bytes);
                fs::write(path, bytes).unwrap();
            }
            assert_eq!(night(&folder, ""), [3, 0]);
            assert!(report(&folder)["warnings"][0].as_str().unwrap().contains("damaged"));
        }
    }
}

#[test]
fn the_state_may_lie_in_the_corpus_but_not_be_it() {
    let folder = with_files(2, 3);
    let build = "build --kb kb.jsonl --corpus corpus --out model --state corpus";
    folder.ok(&format!("{build}/state"));
    folder.run(&format!("{build}/state")).ends(0, &["reused the counts of 2 files, and mined 0"]);
    folder.run(build).ends(1, &["corpus: it is the state too"]);
}

#[test]
fn a_corpus_that_has_shrunk_replaces_neither_the_model_nor_the_state() {
    let folder = with_files(5, 3);
    night(&folder, "");
    fs::rename(folder.path("corpus"), folder.path("disk")).unwrap();
    folder.write("corpus/0", folder.read("disk/0"));
    folder.run(BUILD).ends(1, &["from 15 sentences to 3", "--allow-shrink"]);
    assert_eq!(
        (folder.read("model"), &report(&folder)["status"]),
        (folder.read("afresh"), &json!(1))
    );
    fs::rename(folder.path("disk"), folder.path("corpus/disk")).unwrap();
    assert_eq!(night(&folder, ""), [1, 5]);
    fs::remove_dir_all(folder.path("corpus/disk")).unwrap();
    assert_eq!(night(&folder, "--allow-shrink"), [0, 1]);
}

fn start(folder: &Folder, shell: &str, options: &str) -> Child {
    let line = format!("{shell} exec \"$0\" {BUILD} -q {options}");
    let mut command = Command::new("sh");
    command.args(["-c", &line, env!("CARGO_BIN_EXE_framewright")]).current_dir(folder.path(""));
    command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn a_second_run_is_refused_and_sigterm_stops_the_first() {
    let folder = with_files(2, 3);
    night(&folder, "");
    let units = state_files(&folder).len();
    folder.write("corpus/new", clauses(1, "Gates"));
    // It mines the new file, and waits for its standard input.
    let mut first = start(&folder, "", "--corpus - --threads 2");
    let saved = || state_files(&folder).iter().filter(|path| path.extension().is_some()).count();
    while saved() != units + 2 {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    folder.run(BUILD).ends(1, &["another run is using this state"]);
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill {}", first.id())])
            .status()
            .unwrap()
            .success()
    );
    let _open = first.stdin.take();
    assert!(!first.wait().unwrap().success());
    assert_eq!(folder.read("model"), folder.read("afresh"));
    assert_eq!(night(&folder, ""), [0, 3], "the work that was done is kept");
}

#[test]
fn a_full_disk_leaves_the_old_model_whole() {
    let folder = with_files(2, 3);
    night(&folder, "");
    folder.write("corpus/new", clauses(1, "Gates"));
    // No file may grow past one block, and a write beyond that fails as it does on a full disk.
    assert_eq!(start(&folder, "trap '' XFSZ; ulimit -f 1;", "").wait().unwrap().code(), Some(1));
    assert_eq!(folder.read("model"), folder.read("afresh"));
    assert_eq!(night(&folder, ""), [1, 2]);
}

#[test]
fn twenty_kills_never_harm_the_model() {
    let folder = with_files(1, 3);
    night(&folder, "");
    let old = folder.read("model");
    for file in 1..40 {
        folder.write(&format!("corpus/{file}"), clauses(4000, &format!("Filter{file}")));
        folder.write(
            &format!("corpus/pubmed{file}.xml"),
            pubmed(&[(file % 7, &format!("Gate{file} blocks ions."))], &[]),
        );
    }
    let clock = Instant::now();
    folder.ok(&format!("build --kb kb.jsonl --corpus corpus --state other --out new {PARSER}"));
    let (whole_run, new) = (clock.elapsed(), folder.read("new"));
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for kill in 0..20 {
        // Work adds up from run to run, so it is thrown away now and then to leave some to kill.
        if kill % 4 == 0 {
            fs::remove_dir_all(folder.path("state")).unwrap();
        }
        fs::create_dir_all(folder.path("state")).unwrap();
        let mut run = start(&folder, "", PARSER);
        std::thread::sleep(whole_run.mul_f64(random.random::<f64>().powi(2)));
        run.kill().and_then(|()| run.wait()).unwrap();
        assert!([&old, &new].contains(&&folder.read("model")));
    }
    folder.ok(&format!("{BUILD} {PARSER}"));
    assert!(folder.read("model") == new);
}

#[derive(Clone, Debug)]
enum Change {
    Write(u8, String),
    Rename(u8, u8),
    Delete(u8),
    /// Enough small files that they share units.
    Many(u8),
}

fn changes() -> impl Strategy<Value = Change> {
    let parsed = vec((0..5u32, "[AB]"), 1..4).prop_map(|documents| {
        let document = |(id, word): &(u32, String)| {
            clauses(1, word)
                .replace("d1", &if *id == 0 { "local".into() } else { format!("PMID-{id}") })
        };
        documents.iter().map(document).collect::<String>()
    });
    let raw = (vec((1..5u32, "(A|B) blocks ions\\."), 0..3), vec(1..5u32, 0..2)).prop_map(
        |(records, deleted)| {
            pubmed(&records.iter().map(|(id, text)| (*id, &**text)).collect::<Vec<_>>(), &deleted)
        },
    );
    prop_oneof![
        5 => (0..6u8, prop_oneof![parsed, raw]).prop_map(|(file, content)| Change::Write(file, content)),
        2 => (0..6u8, 0..6u8).prop_map(|(from, to)| Change::Rename(from, to)),
        2 => (0..6u8).prop_map(Change::Delete),
        1 => (0..3u8).prop_map(Change::Many),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn after_any_history_the_model_is_that_of_a_build_from_nothing(history in vec(vec(changes(), 1..5), 1..6)) {
        let folder = with_files(1, 1);
        let name = |file: &u8| format!("corpus/file{file}");
        for day in &history {
            for change in day {
                // A file that is not there cannot be renamed or deleted, which is no fault.
                match change {
                    Change::Write(file, content) => folder.write(&name(file), content),
                    Change::Rename(from, to) => drop(fs::rename(folder.path(&name(from)), folder.path(&name(to)))),
                    Change::Delete(file) => drop(fs::remove_file(folder.path(&name(file)))),
                    Change::Many(kind) => (0..70).for_each(|file| folder.write(&format!("corpus/many/{file}"), clauses(1, &format!("C{}", file * kind % 5)))),
                }
            }
            night(&folder, &format!("--allow-shrink {PARSER}"));
        }
    }

    #[test]
    fn whatever_befalls_the_files_of_the_state_the_model_is_the_same(
        mishaps in vec((any::<[Index; 2]>(), 0..5u8), 1..4),
    ) {
        let folder = with_files(3, 2);
        folder.ok(BUILD);
        for ([file, place], mishap) in mishaps {
            let mut paths = state_files(&folder);
            paths.sort();
            let (path, mut bytes) = (file.get(&paths), fs::read(file.get(&paths))?);
            let at = place.index(bytes.len().max(1));
            match mishap {
                0 => fs::remove_file(path)?,
                1 => fs::write(path, &bytes[..at])?,
                2 => fs::write(place.get(&paths), bytes)?,
                3 => fs::write(path.with_file_name(["9.files", "9.counts", "0 (copy).files"][at % 3]), bytes)?,
                _ => {
                    bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1);
                    fs::write(path, bytes)?
                }
            }
        }
        folder.write("corpus/new", clauses(1, "Gates"));
        night(&folder, "");
        prop_assert_eq!(night(&folder, ""), [0, 4]);
    }
}

#[test]
fn a_configuration_holds_any_option_with_paths_relative_to_it_and_flags_win() {
    let folder = with_files(2, 3);
    folder.write("corpus/text", "Gates block ions.");
    let settings = "kb = '../kb.jsonl'\ncorpus = ['../corpus']\nout = 'model'\nparser = '../parser'\nthreads = 1\nno_examples = true\nkeep-going = false\n";
    folder.write("job/framewright.toml", settings);
    let sentences = |model: &str| {
        folder.ok(&format!("inspect --model {model} --format json")).json()["sentences"].clone()
    };
    folder.ok("build --config job/framewright.toml");
    assert_eq!(sentences("job/model"), 7);
    assert!(!String::from_utf8_lossy(&folder.read("job/model")).contains("block ions"));
    folder.ok("build --config job/framewright.toml --corpus corpus/0 --out other");
    assert_eq!(sentences("other"), 3);
    folder
        .run("build --config job/framewright.toml --report job/model")
        .ends(1, &["--report would replace"]);
    folder.run("mine --config job/framewright.toml").ends(2, &["--out"]);
    for (line, said) in [
        ("lexicons = []", "did you mean \"lexicon\""),
        ("strict = 'yes'", "true or false"),
        ("max-broken = 200", "from 0 to 100"),
        ("roles = [", "not TOML"),
    ] {
        folder.write("framewright.toml", format!("kb = 'kb.jsonl'\n{line}"));
        folder.run("build --out model").ends(2, &["framewright.toml:2", said]);
    }
}

#[test]
fn a_running_generate_keeps_its_old_model() {
    use std::io::{BufRead, BufReader, Write};
    let folder = with_files(1, 3);
    night(&folder, "");
    let mut command = Command::new(env!("CARGO_BIN_EXE_framewright"));
    command.args(["generate", "--model", "model", "-"]).current_dir(folder.path(""));
    let mut generate = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(generate.stdout.take().unwrap()).lines();
    let mut ask = || {
        generate
            .stdin
            .as_ref()
            .unwrap()
            .write_all(events(&["Block object=DNA"]).as_bytes())
            .unwrap();
        answers.next().unwrap().unwrap()
    };
    assert_eq!(ask(), "DNA is blocked.");
    folder.write("words.csv", "concept,kind,verb\nBlock,event,cut\n");
    night(&folder, "--lexicon words.csv");
    assert_eq!(ask(), "DNA is blocked.");
    assert!(generate.wait().unwrap().success());
    folder.words(&["Block object=DNA => DNA is cut."]);
}
