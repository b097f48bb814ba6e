//! Parsers that die or hang, and runs that end early.

use std::io::Read;
use std::process::{Command, Stdio};
use std::{env, thread};

use super::*;

const MIXED: [&str; 7] = ["bad one", "A b", "C d", "E f", "bad two", "G h", "bad three"];

#[test]
fn only_the_sentences_that_kill_the_parser_are_skipped() {
    for fake in [
        Fake::on_bad("kill -s KILL $$"),
        Fake::on_bad("exit 0"),
        Fake::on_bad(r#"printf "1\tba"; exit 1"#),
        Fake::on_bad("sleep 600 & exit 1"),
        Fake::new(&format!("cat >all; grep -q bad all && exit 1; {PLAIN} <all")),
    ] {
        let pool = fake.pool();
        let mut worker = pool.worker();
        assert_eq!(worker.parse(&MIXED), Ok(trees_but_bad(&MIXED, Skipped::Killed)));
        let statistics = pool.statistics();
        assert_eq!((statistics.parsed, pool.cached("bad two")), (4, None));
        assert_eq!(worker.parse(&["bad two"]), Ok(vec![Err(Skipped::Killed)]));
        assert_eq!(pool.statistics(), statistics);
    }
}

#[test]
fn a_sentence_that_hangs_the_parser_is_skipped() {
    let (fake, sentences) = (Fake::on_bad("sleep 600"), ["A b", "bad", "C d"]);
    let parses = fake.pool_with(Duration::from_secs(1)).worker().parse(&sentences);
    assert_eq!(parses, Ok(trees_but_bad(&sentences, Skipped::Hung)));
}

#[test]
fn a_death_that_no_sentence_causes_skips_nothing() {
    for fake in [
        Fake::on_bad("mkdir once && exit 1"),
        Fake::new("each 'tree $line; exit 1'"),
        Fake::new("each '[ $((count += 1)) = 3 ] && exit 1; tree $line'"),
    ] {
        assert_eq!(fake.parse(&MIXED), Ok(trees(&MIXED)));
    }
}

#[test]
fn a_parser_that_never_works_is_an_error_with_its_last_words() {
    for (script, words) in [
        ("echo no model >&2; exit 2", "no model"),
        ("no-such-parser", "no-such-parser"),
        ("cat >/dev/null", "gave no tree"),
        ("each 'tree $line' | cut -f 1,2", "2 of the 10"),
    ] {
        let fake = Fake::new(script);
        let error = fake.parse(&MIXED).unwrap_err().to_string();
        assert!(error.contains("cannot parse even") && error.contains(words), "{error}");
        assert!(fake.lines("starts").len() <= 3);
    }
    let silent = Fake::new("sleep 600");
    let result = silent.pool_with(Duration::from_millis(50)).worker().parse(&MIXED);
    assert!(matches!(result, Err(ParserError::Broken { .. })), "{result:?}");
}

#[test]
fn a_parser_that_keeps_dying_is_an_error() {
    let fake = Fake::new("each 'case $line in Ion*) exit 1;; esac; tree $line'");
    let error = fake.parse(&borrowed(&numbered(256))).unwrap_err();
    assert!(error.to_string().contains("keeps failing"), "{error}");
}

/// Hangs on "bad" with a grandchild. Both are deaf to polite signals, and hold a named pipe open.
fn stubborn() -> Fake {
    let hold = r#"trap '' HUP INT TERM; exec 3>alive; sleep 600 & echo >&3"#;
    let fake = Fake::new(&format!("{hold}; each '[ \"$line\" = bad ] && wait; tree $line'; wait"));
    assert!(Command::new("mkfifo").arg(fake.path("alive")).status().unwrap().success());
    fake
}

/// Waits for the stubborn parser to start, runs `end`, and returns when its processes are gone.
fn outlive(fake: &Fake, end: impl FnOnce()) {
    let mut pipe = fs::File::open(fake.path("alive")).unwrap();
    pipe.read_exact(&mut [0]).unwrap();
    end();
    let (sender, closed) = crossbeam_channel::bounded(1);
    thread::spawn(move || sender.send(pipe.read_to_end(&mut Vec::new()).is_ok()));
    assert_eq!(closed.recv_timeout(Duration::from_secs(120)), Ok(true), "a process is left");
}

#[test]
fn no_process_outlives_its_worker() {
    let fake = stubborn();
    thread::scope(|scope| {
        let run = scope.spawn(|| fake.parse(&["A b"]));
        outlive(&fake, || assert_eq!(run.join().unwrap(), Ok(trees(&["A b"]))));
    });
}

#[test]
fn a_stop_ends_the_processes_and_the_threads_that_wait() {
    let fake = stubborn();
    let pool = fake.pool();
    thread::scope(|scope| {
        let runs = [(); 2].map(|()| scope.spawn(|| pool.worker().parse(&["bad"])));
        outlive(&fake, || pool.stop());
        for run in runs {
            assert_eq!(run.join().unwrap(), Err(ParserError::Stopped));
        }
    });
}

#[test]
fn no_process_outlives_a_run_that_is_killed() {
    const PARSER: &str = "FRAMEWRIGHT_TEST_PARSER";
    const CACHE: &str = "FRAMEWRIGHT_TEST_CACHE";
    // The test runs itself again, to have a process to kill.
    if let (Ok(parser), Some(cache)) = (env::var(PARSER), env::var_os(CACHE)) {
        let pool = Pool::of(&Parser::Command(parser), cache.as_ref(), NEVER).unwrap();
        let _ = pool.worker().parse(&["bad"]);
        return;
    }
    let fake = stubborn();
    let mut run = Command::new(env::current_exe().unwrap())
        .arg("no_process_outlives_a_run_that_is_killed")
        .env(PARSER, fake.parser().to_string())
        .env(CACHE, fake.path("cache"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    outlive(&fake, || run.kill().unwrap());
    run.wait().unwrap();
}
