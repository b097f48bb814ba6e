//! Made-up corpora, their packings, and short ways to mine them.

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use flate2::{Compression, write::GzEncoder};
use framewright_pipeline::{Counts, Error, Mined, Options, Term, TermKind, Terms, mine};
use tempfile::TempDir;

/// So many sentences fill several batches.
pub const MANY: usize = 4000;

pub fn terms() -> Terms {
    let verbs = ["move", "bind"].map(|verb| Term::verb(verb, [format!("{verb}s")]));
    let nouns = ["ion", "β cell"].map(|noun| Term::noun(TermKind::Entity, noun, [""; 0]));
    Terms::new(verbs.into_iter().chain(nouns))
}

pub fn row(id: usize, word: &str, tag: &str, head: usize, label: &str) -> String {
    format!("{id}\t{word}\t{word}\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n")
}

/// Eight lines, the last of them blank. Two sentences in three match an event term.
pub fn sentence(number: usize) -> String {
    let verb = ["move", "bind", "rest"][number % 3];
    let preposition = ["in", "to", "from", "with", "through"][number % 5];
    [
        format!("# text = ion {verb} {preposition} β cell {number}\n"),
        row(1, "ion", "NOUN", 2, "nsubj"),
        row(2, verb, "VERB", 0, "root"),
        row(3, preposition, "ADP", 5, "case"),
        row(4, "β", "NOUN", 5, "compound"),
        row(5, "cell", "NOUN", 2, "obl"),
        row(6, &number.to_string(), "NUM", 5, "nummod"),
        "\n".into(),
    ]
    .concat()
}

pub fn sentences(numbers: Range<usize>) -> String {
    numbers.map(sentence).collect()
}

pub fn document(id: &str, numbers: Range<usize>) -> String {
    format!("# newdoc id = {id}\n{}", sentences(numbers))
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn tar(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.as_ref().len() as u64);
        archive.append_data(&mut header, name, bytes.as_ref()).unwrap();
    }
    archive.into_inner().unwrap()
}

pub fn write(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    path
}

pub fn mine_with(paths: &[PathBuf], set: impl FnOnce(&mut Options)) -> Result<Mined, Error> {
    let mut options = Options::default();
    options.threads = 2.try_into().unwrap();
    set(&mut options);
    mine(paths, &terms(), &options)
}

/// Mines one file named `corpus`, a name that says nothing of its format.
pub fn mine_bytes(bytes: impl AsRef<[u8]>, set: impl FnOnce(&mut Options)) -> Result<Mined, Error> {
    mine_with(&[write(&TempDir::new().unwrap(), "corpus", bytes)], set)
}

/// The counts of a file that has no broken sentence.
pub fn counts_of(bytes: impl AsRef<[u8]>) -> Counts {
    mine_bytes(bytes, |options| options.strict = true).unwrap().counts
}

#[track_caller]
pub fn assert_says(message: impl ToString, part: &str) {
    let message = message.to_string().replace('\\', "/");
    assert!(message.contains(part), "{part:?} is not in {message:?}");
}
