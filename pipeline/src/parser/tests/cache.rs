//! What is kept, and what becomes of it after a kill or damage.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, thread};

use super::*;
use crate::parser::cache::{Cache, Key};

#[test]
fn a_second_run_starts_no_parser() {
    let (fake, sentences) = (Fake::new(PLAIN), ["A b", "C d", "A b"]);
    assert_eq!(fake.parse(&sentences), Ok(trees(&sentences)));
    let pool = fake.pool();
    assert_eq!(pool.worker().parse(&sentences), Ok(trees(&sentences)));
    assert_eq!((pool.cached("C d"), pool.cached("E f")), (Some(tree("C d")), None));
    assert_eq!(
        (pool.statistics().parsed, pool.statistics().cached, pool.warnings().len()),
        (0, 4, 0)
    );
    assert_eq!((fake.lines("starts").len(), fake.lines("seen").len()), (1, 2));
}

#[test]
fn threads_share_the_parsing_of_the_same_sentences() {
    let (fake, sentences) = (Fake::new(PLAIN), numbered(300));
    let pool = fake.pool();
    thread::scope(|scope| {
        for turn in [0, 0, 7, 150] {
            let (pool, mut sentences) = (&pool, borrowed(&sentences));
            sentences.rotate_left(turn);
            scope.spawn(move || {
                let mut worker = pool.worker();
                for batch in sentences.chunks(50) {
                    assert_eq!(worker.parse(batch), Ok(trees(batch)));
                }
            });
        }
    });
    assert_eq!((fake.lines("seen").len(), pool.statistics().parsed), (300, 300));
}

#[test]
fn an_edited_parser_has_a_folder_of_its_own() {
    let fake = Fake::new(PLAIN);
    fake.parse(&["A b"]).unwrap();
    fs::write(fake.path("parser"), "# Another.").unwrap();
    assert_eq!(fake.pool().cached("A b"), None);
    assert_eq!(fs::read_dir(fake.path("cache")).unwrap().count(), 2);
}

pub fn put(cache: &Cache, sentences: &[String]) -> Result<(), ParserError> {
    let parses: Vec<_> = sentences.iter().map(|line| (Key::of(line), tree(line))).collect();
    cache.put(&parses.iter().map(|(key, parse)| (*key, parse.as_str())).collect::<Vec<_>>())
}

/// The sentences that the cache lacks. It must be right about all the others.
pub fn lost(cache: &Cache, sentences: &[String]) -> Vec<String> {
    let get = |line: &str| cache.get(Key::of(line)).inspect(|parse| assert_eq!(*parse, tree(line)));
    sentences.iter().filter(|line| get(line).is_none()).cloned().collect()
}

/// A root with one cache in it, and that cache's folder.
pub fn filled(sentences: &[String]) -> (TempDir, PathBuf) {
    let root = tempfile::tempdir().unwrap();
    put(&open(root.path()), sentences).unwrap();
    let folder = fs::read_dir(root.path()).unwrap().next().unwrap().unwrap().path();
    (root, folder)
}

pub fn open(root: &Path) -> Cache {
    Cache::open(root, "fake").unwrap()
}

#[test]
fn damage_costs_a_warning_and_the_parses_that_it_touches() {
    type Damage = fn(&mut Vec<u8>);
    let flip: Damage = |bytes| bytes[5000] ^= 1;
    let halve: Damage = |bytes| bytes.truncate(bytes.len() / 2);
    let zero: Damage = |bytes| bytes.fill(0);
    let sentences = numbered(2000);
    for (names, damage, most_lost) in [
        (&["parses"][..], flip, 1),
        (&["parses"], halve, 1100),
        (&["parses"], zero, 2000),
        (&["index"], flip, 127),
        (&["index"], halve, 0),
        (&["index"], zero, 0),
        (&["index"], Vec::clear, 0),
        (&["index", "parses"], |bytes| bytes[100..105].fill(7), 2),
    ] {
        let (root, folder) = filled(&sentences);
        for name in names {
            let mut bytes = fs::read(folder.join(name)).unwrap();
            damage(&mut bytes);
            fs::write(folder.join(name), bytes).unwrap();
        }
        let cache = open(root.path());
        let missing = lost(&cache, &sentences);
        assert!(missing.len() <= most_lost, "{names:?}: {}", missing.len());
        assert_eq!(cache.warnings().len(), 1);
        put(&cache, &missing).unwrap();
        let cache = open(root.path());
        assert_eq!((lost(&cache, &sentences), cache.warnings()), (vec![], vec![]));
    }
}

#[test]
fn what_a_kill_leaves_is_harmless() {
    let sentences = numbered(600);
    let (root, folder) = filled(&sentences[..300]);
    let records = fs::read(folder.join("parses")).unwrap();
    fs::write(folder.join("parses"), [&records, &records[..40]].concat()).unwrap();
    fs::write(folder.join("index.new"), "half a table").unwrap();
    let cache = open(root.path());
    put(&cache, &sentences[300..]).unwrap();
    assert_eq!((lost(&cache, &sentences), cache.warnings()), (vec![], vec![]));
}

#[test]
fn a_run_that_is_killed_keeps_every_batch_that_it_finished() {
    const CACHE: &str = "FRAMEWRIGHT_TEST_CACHE";
    const BATCH: usize = 100;
    let sentences = numbered(200 * BATCH);
    // The test runs itself again, to have a process to kill.
    if let Some(root) = env::var_os(CACHE) {
        let cache = open(root.as_ref());
        for batch in sentences.chunks(BATCH) {
            put(&cache, &lost(&cache, batch)).unwrap();
            println!("kept");
        }
        return;
    }
    let root = tempfile::tempdir().unwrap();
    for batches in (1..100).step_by(9) {
        let mut run = Command::new(env::current_exe().unwrap())
            .args(["a_run_that_is_killed_keeps_every_batch", "--nocapture"])
            .env(CACHE, root.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(run.stdout.take().unwrap()).lines().map(Result::unwrap);
        lines.by_ref().filter(|line| line.ends_with("kept")).nth(batches - 1).unwrap();
        thread::sleep(Duration::from_micros(40 * batches as u64));
        run.kill().unwrap();
        run.wait().unwrap();
        let cache = open(root.path());
        assert!(lost(&cache, &sentences).len() <= sentences.len() - batches * BATCH);
        assert_eq!(cache.warnings(), [""; 0]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let (root, folder) = filled(&[]);
    fs::remove_file(folder.join("parses")).unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.join("parses")).unwrap();
    let error = put(&open(root.path()), &numbered(1)).unwrap_err();
    assert!(error.to_string().contains("No space left"), "{error}");
}

#[test]
fn a_failed_write_is_an_error_and_loses_nothing_older() {
    let sentences = numbered(600);
    let (root, folder) = filled(&sentences[..100]);
    // The index cannot grow while a folder has the name of its copy.
    fs::create_dir(folder.join("index.new")).unwrap();
    assert!(matches!(put(&open(root.path()), &sentences[100..]), Err(ParserError::Cache { .. })));
    assert!(lost(&open(root.path()), &sentences[..100]).is_empty());
}

#[test]
fn version_1_stays_readable() {
    let bytes = |hex: &str| -> Vec<u8> {
        (0..hex.len())
            .step_by(2)
            .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
            .collect()
    };
    let parses =
        bytes("f75053ddfb20722e6e7c92f3cf58dbbf23a922d8159b1013f85e24000009000033c4114d48eee30200");
    let mut index = bytes("e17fccdf9a523514010000000000000022d8159b1013f85e0000000000290000");
    index.resize(2048, 0);
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("v1-0a6402de998c4ffe");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("parses"), parses).unwrap();
    fs::write(folder.join("index"), index).unwrap();
    let cache = open(root.path());
    let parse = "1\tcells\tcell\tNOUN\tNNS\t_\t0\troot\t_\t_\n\n";
    assert_eq!((cache.get(Key::of("cells")).as_deref(), cache.warnings()), (Some(parse), vec![]));
}
