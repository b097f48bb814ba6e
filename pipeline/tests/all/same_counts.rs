//! The counts depend on the documents alone: not on packing, threads, order or sharding.

use std::path::PathBuf;

use framewright_core::store::{Kind, Writer};
use framewright_pipeline::{Counts, Error, Term, TermKind, Terms};
use tempfile::TempDir;

use crate::common::*;

fn parts() -> [String; 3] {
    [document("a", 0..MANY), document("b", MANY..MANY + 7), document("c", 50..900)]
}

fn save(folder: &TempDir, name: &str, counts: Counts) -> PathBuf {
    let path = folder.path().join(name);
    counts.save(&terms(), Writer::new(&path, Kind::Counts).unwrap()).unwrap();
    path
}

fn add(paths: &[PathBuf], terms: &Terms) -> Result<Counts, Error> {
    Counts::default().add_files(paths, terms, 2.try_into().unwrap())
}

#[test]
fn every_sentence_of_a_large_file_counts_once() {
    let counts = counts_of(sentences(0..4500));
    assert_eq!((counts.totals.sentences, counts.totals.matched), (4500, 3000));
    let event = terms().id(TermKind::Event, "move").unwrap();
    let mut frames = counts.event_frames.iter().filter(|(key, _)| key.event == event);
    let found = frames.find(|(key, _)| key.frame.to_string() == "nsubj,VB,prep_in");
    assert_eq!(found.unwrap().1, 4500 / 3 / 5);
}

#[test]
fn packing_and_encoding_leave_the_counts_the_same() {
    let [a, b, c] = parts();
    let text = format!("{a}{b}{c}");
    let archive = tar(&[("a", &a), ("deep/b", &b), ("c", &c)]);
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let files = [
        ("gzip", gzip(&text)),
        ("members cut mid-line", text.as_bytes().chunks(9973).flat_map(gzip).collect()),
        ("empty members", [gzip(""), gzip(&text), gzip("")].concat()),
        ("zero-padded gzip", [gzip(&text), vec![0; 1000]].concat()),
        ("tar.gz", gzip(&archive)),
        ("tar", archive),
        ("tar of gzip", tar(&[("a.gz", gzip(&a)), ("b.gz", gzip(&b)), ("c.gz", gzip(&c))])),
        ("joined tars", [tar(&[("a", &a)]), tar(&[("b", &b), ("c", &c)])].concat()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CRLF in gzip", gzip(text.replace('\n', "\r\n"))),
        ("joined files with BOMs", format!("\u{feff}{a}\u{feff}{b}\u{feff}{c}").into()),
        ("no last newline", text.trim_end().into()),
        ("UTF-16LE", utf16(u16::to_le_bytes)),
        ("UTF-16BE in gzip", gzip(utf16(u16::to_be_bytes))),
    ];
    let expected = counts_of(&text);
    for (name, bytes) in files {
        assert!(counts_of(bytes) == expected, "{name}");
    }
}

#[test]
fn folders_threads_and_order_leave_the_counts_the_same() {
    let (folder, [a, b, c]) = (TempDir::new().unwrap(), parts());
    let expected = counts_of(parts().concat());
    let mut paths =
        [write(&folder, "a", a), write(&folder, "x/y/b", b), write(&folder, "x/c", gzip(c))];
    for threads in [1, 2, 7] {
        paths.rotate_left(1);
        for paths in [&paths[..], &[folder.path().into()]] {
            let mined = mine_with(paths, |options| options.threads = threads.try_into().unwrap());
            assert!(mined.unwrap().counts == expected, "{threads} threads on {paths:?}");
        }
    }
}

#[test]
fn saved_shards_add_up_to_one_run() {
    let (folder, [a, b, c]) = (TempDir::new().unwrap(), parts());
    let expected = counts_of(parts().concat());
    let [first, second, third] =
        [("a", &a), ("b", &b), ("c", &c)].map(|(name, text)| save(&folder, name, counts_of(text)));
    assert_eq!(add(&[third.clone(), first, second.clone()], &terms()).unwrap(), expected);
    let onto_mined = counts_of(a).add_files(&[second, third], &terms(), 1.try_into().unwrap());
    assert_eq!(onto_mined.unwrap(), expected);
}

#[test]
fn counts_for_other_terms_or_given_twice_are_refused() {
    let folder = TempDir::new().unwrap();
    let paths = ["one", "copy"].map(|name| save(&folder, name, counts_of(sentences(0..9))));
    let error = add(&paths[..1], &Terms::new([Term::verb("pump", ["pumps"])])).unwrap_err();
    assert_says(error, "one: these counts were mined for other terms (\"pump\" is new");
    assert_says(add(&paths, &terms()).unwrap_err(), "copy: these are the same counts as");
}

#[test]
fn a_document_keeps_its_sentences_and_examples_across_batches() {
    // Only the last sentence of each long document matches a term, far from its `# newdoc`.
    let filler = sentence(2).repeat(MANY);
    let (moves, binds) = (sentence(0), sentence(1));
    let text =
        format!("{filler}# newdoc id = a\n{filler}{moves}# newdoc id = b\n{filler}{filler}{binds}");
    for counts in [counts_of(&text), counts_of(gzip(&text))] {
        let sizes: Vec<_> =
            counts.documents.iter().map(|d| (&*d.id, d.sentences as usize)).collect();
        assert_eq!(sizes, [("", MANY), ("a", MANY + 1), ("b", 2 * MANY + 1)]);
        let examples = counts.examples.iter().flat_map(|(_, examples)| examples);
        let examples: Vec<_> = examples.map(|e| (&*e.document, &*e.text)).collect();
        assert_eq!(examples, [("b", "ion bind to β cell 1"), ("a", "ion move in β cell 0")]);
    }
}

#[test]
fn a_document_ends_with_its_tar_member() {
    let counts = counts_of(tar(&[("a", document("a", 2..3)), ("b", sentences(0..2))]));
    let sizes: Vec<_> = counts.documents.iter().map(|d| (&*d.id, d.sentences)).collect();
    assert_eq!(sizes, [("", 2), ("a", 1)]);
    assert!(counts.examples.iter().all(|(_, examples)| examples[0].document.is_empty()));
}
