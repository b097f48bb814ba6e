//! Which files are read, which are passed over, and what happens when none is left.

mod common;

use common::*;
use framewright_pipeline::{Error, Mined, Options};
use tempfile::TempDir;

/// Mines the same files as a folder and as an archive.
fn in_folder_and_archive(files: &[(&str, &str)], set: impl Fn(&mut Options)) -> [Mined; 2] {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        write(&folder, name, text);
    }
    [mine_with(&[folder.path().into()], &set), mine_bytes(tar(files), &set)].map(Result::unwrap)
}

#[test]
fn notes_dotfiles_and_unknown_formats_are_passed_over_with_a_count() {
    let text = sentence(0);
    let names = ["data", "README.md", "LICENSE", "x/SOURCE.txt", ".hidden", ".git/data"];
    let mut files = names.map(|name| (name, &*text)).to_vec();
    files.push(("table.csv", "a,b\n1,2\n"));
    for mined in in_folder_and_archive(&files, |_| {}) {
        assert_eq!((mined.counts.totals.sentences, mined.passed_over), (1, 6));
        assert_eq!(mined.unknown.len(), 1);
        assert_says(&mined.unknown[0], "/table.csv");
    }
}

#[test]
fn a_named_file_is_never_passed_over() {
    let folder = TempDir::new().unwrap();
    assert_eq!(mine_with(&[write(&folder, "README", sentence(0))], |_| {}).unwrap().files, 1);
    assert_says(mine_bytes("a,b\n1,2\n", |_| {}).unwrap_err(), "corpus: it is not CoNLL-U");
    let missing = mine_with(&[folder.path().join("missing")], |_| {});
    assert_says(missing.unwrap_err(), "missing: cannot read it");
}

#[test]
fn exclude_matches_names_and_folders() {
    let text = sentence(0);
    let files = ["new/a", "new/a.bak", "x/old/a", "older/a"].map(|name| (name, &*text));
    let exclude = |options: &mut Options| options.exclude = vec!["*.bak".into(), "old/".into()];
    for mined in in_folder_and_archive(&files, exclude) {
        assert_eq!((mined.counts.totals.sentences, mined.passed_over), (2, 2));
    }
    let malformed = mine_bytes(&text, |options| options.exclude = vec!["[".into()]);
    assert!(matches!(malformed, Err(Error::Pattern(_))));
}

#[test]
fn a_file_named_twice_counts_once() {
    let folder = TempDir::new().unwrap();
    let path = write(&folder, "x/a", sentences(0..3));
    let paths = [path.clone(), path, folder.path().join("x/../x/a"), folder.path().into()];
    let mined = mine_with(&paths, |_| {}).unwrap();
    assert_eq!((mined.files, mined.counts.totals.sentences), (1, 3));
}

#[test]
fn a_corpus_without_a_sentence_is_an_error() {
    let folder = TempDir::new().unwrap();
    let files = [vec![], "\n\n".into(), "# newdoc\n".into(), gzip(""), tar(&[("README", "Hi")])];
    let results = files.into_iter().map(|bytes| mine_bytes(bytes, |_| {}));
    for result in results.chain([mine_with(&[folder.path().into()], |_| {})]) {
        assert!(matches!(result, Err(Error::Empty { .. })), "{result:?}");
    }
}
