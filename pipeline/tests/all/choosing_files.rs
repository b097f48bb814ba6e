//! Which files are read, which are passed over, and what happens when none is left.

use framewright_pipeline::{Error, Mined, Options};
use proptest::prelude::*;
use proptest::sample::select;
use tempfile::TempDir;

use crate::common::*;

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

#[test]
fn a_damaged_file_is_not_passed_over_whatever_the_case_of_its_name() {
    for (name, cause) in [("A.GZ", "no gzip or tar header"), ("A.CoNLLU", "is not CoNLL-U")] {
        let folder = TempDir::new().unwrap();
        write(&folder, name, "a,b\n1,2\n");
        assert_says(mine_with(&[folder.path().into()], |_| {}).unwrap_err(), cause);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn a_listed_file_is_found_between_spaces_and_quotes(
        name in "[a-zé ']{0,5}[a-z]",
        [before, after] in ["[ \t]{0,2}"; 2],
        quote in "[\"']?",
    ) {
        let folder = TempDir::new().unwrap();
        let line = format!("{before}{quote}{}{quote}{after}", write(&folder, &name, sentence(0)).display());
        let odd_name = write(&folder, &format!("{name}'"), sentences(0..2));
        let mined = mine_with(&[], |options| options.more_files = vec![line.into(), odd_name])?;
        prop_assert_eq!((mined.files, mined.counts.totals.sentences), (2, 3));
    }

    #[test]
    fn a_file_of_any_bytes_is_passed_over_or_named_and_harms_no_other(
        start in select(vec![&b""[..], b"\x1f\x8b\x08", b"\xff\xfe", b"\xef\xbb\xbf", b"<?xml ", b"[{\"pmcid\":1,\"is_retracted\":"]),
        rest in prop::collection::vec(any::<u8>(), 0..600),
        name in "(PMC1|[aé]{1,3})(\\.(gz|TAR|conllu|xml|é))?",
    ) {
        let folder = TempDir::new().unwrap();
        write(&folder, "sound", sentence(0));
        write(&folder, &name, [start, &rest].concat());
        let mined = mine_with(&[folder.path().into()], |options| options.keep_going = true)?;
        prop_assert_eq!(mined.counts.totals.sentences, 1);
        prop_assert!(mined.left_out.iter().all(|error| error.to_string().contains(&name)));
    }
}
