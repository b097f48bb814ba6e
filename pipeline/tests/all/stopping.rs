//! A run that is asked to stop gives no result, and blames no file.

use framewright_pipeline::{Error, Options, State, sentences_of_text};
use tempfile::TempDir;

use crate::common::{MANY, mine_with, sentences, write};

#[test]
fn a_stopped_run_fails_even_if_it_is_to_keep_going() {
    let folder = TempDir::new().unwrap();
    let corpus = [write(&folder, "corpus", sentences(0..MANY))];
    let state = State::open(&folder.path().join("state")).unwrap();
    let stopped = mine_with(&corpus, |options| {
        (options.keep_going, options.allow_empty) = (true, true);
        options.state = Some(state.clone());
        options.stop.request();
    });
    assert!(matches!(stopped, Err(Error::Stopped(_))));
    let again = mine_with(&corpus, |options| options.state = Some(state)).unwrap();
    assert_eq!(again.counts.totals.sentences, MANY as u64);
}

#[test]
fn a_text_is_neither_read_nor_parsed_after_a_stop() {
    let (options, mut trees) = (Options::default(), Vec::new());
    let mut found = sentences_of_text("Cells divide.", false, &options).unwrap();
    assert_eq!(found.read, 1);
    options.stop.request();
    assert!(found.write_trees(&options, &mut trees).is_err());
    assert!(trees.is_empty());
    assert!(matches!(sentences_of_text("Cells divide.", false, &options), Err(Error::Stopped(_))));
}
