//! A broken sentence is skipped and named, up to the limits that make it fatal.

use framewright_pipeline::{Error, MAX_SENTENCE_BYTES, MAX_WORDS};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::common::*;

/// A sentence whose second line is at fault.
fn broken() -> String {
    row(1, "move", "VERB", 0, "root") + &row(2, "ion", "NOUN", 9, "obj") + "\n"
}

#[test]
fn a_broken_sentence_is_named_by_file_and_line_however_far_in() {
    let (before, after) = (sentences(0..MANY), sentences(0..MANY / 2));
    let text = format!("{before}{}{after}", broken());
    let files = [
        ("corpus", text.clone().into()),
        ("corpus", text.replace('\n', "\r\n").into()),
        ("corpus", gzip(&text)),
        ("corpus/deep/b", tar(&[("a", ""), ("README", &after), ("deep/b", &text)])),
    ];
    let expected = counts_of(before + &after);
    for (name, bytes) in files {
        let mut mined = mine_bytes(bytes, |_| {}).unwrap();
        assert_eq!((mined.broken.len(), std::mem::take(&mut mined.counts.totals.broken)), (1, 1));
        assert_says(&mined.broken[0], &format!("{name}:{}: the HEAD", 8 * MANY + 2));
        assert_eq!(mined.counts, expected);
    }
}

#[test]
fn lines_are_counted_afresh_in_each_tar_member() {
    let archive = tar(&[("a", sentences(0..MANY)), ("b", sentence(0) + &broken())]);
    assert_says(&mine_bytes(archive, |_| {}).unwrap().broken[0], "corpus/b:10: ");
}

#[test]
fn strict_fails_on_the_first_broken_sentence() {
    let text = (sentences(0..MANY) + &broken()).repeat(3);
    let error = mine_bytes(text, |options| options.strict = true).unwrap_err();
    assert!(matches!(error, Error::Strict(_)), "{error}");
    assert_says(error, &format!("corpus:{}: ", 8 * MANY + 2));
}

#[test]
fn a_share_of_broken_sentences_above_the_limit_fails() {
    let text = sentences(0..80) + &broken().repeat(20);
    assert_says(mine_bytes(&text, |_| {}).unwrap_err(), "20 of 100 sentences are broken");
    let error = mine_bytes(&text, |options| options.max_broken = 19.9).unwrap_err();
    assert!(matches!(error, Error::TooBroken { .. }), "{error}");
    let mined = mine_bytes(&text, |options| options.max_broken = 20.0).unwrap();
    assert_eq!((mined.counts.totals.broken, mined.broken.len()), (20, 5));
}

#[test]
fn a_sentence_of_too_many_words_is_broken() {
    let chain =
        |words| (1..=words).map(|id| row(id, "move", "VERB", id - 1, "conj")).collect::<String>();
    assert_eq!(counts_of(chain(MAX_WORDS)).totals.sentences, 1);
    let mined = mine_bytes(chain(MAX_WORDS + 1) + "\n" + &sentences(0..20), |_| {}).unwrap();
    assert_says(&mined.broken[0], &format!("corpus:{}: the sentence has more", MAX_WORDS + 1));
}

#[test]
fn a_sentence_of_too_many_bytes_fails_its_file() {
    let padded = |bytes: usize| {
        let comment = "x".repeat(bytes - sentence(1).len() - "#\n".len());
        format!("{}#{comment}\n{}", sentence(0), sentences(1..3))
    };
    for pack in [String::into_bytes, |text| tar(&[("a", text)])] {
        assert_eq!(counts_of(pack(padded(MAX_SENTENCE_BYTES))).totals.sentences, 3);
        let error = mine_bytes(pack(padded(MAX_SENTENCE_BYTES + 1)), |_| {}).unwrap_err();
        assert!(matches!(error, Error::File(_)), "{error}");
        assert_says(error, ":9: there is no blank line");
    }
}

/// What means something to the reader, as a column or as a part of one.
const PIECES: &str = "|\t|\n|\n\n|\r|\u{feff}|#|# newdoc|_|-| |0|1|2|5|1-2|1.1|4294967296|İ|β|move|\
                      VERB|VBN|out|of|by|using|conj|prep|pobj|agent|prep_in|obl:|relcl|xcomp|prt";

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn mutated_text_never_panics(
        columns in prop::collection::vec((any::<Index>(), select(Vec::from_iter(PIECES.split('|')))), 0..40),
        bytes in prop::collection::vec(any::<(Index, u8)>(), 0..3),
    ) {
        let text = document("a", 0..6);
        let mut cells: Vec<&str> = text.split('\t').collect();
        columns.iter().for_each(|(at, piece)| *at.get_mut(&mut cells) = piece);
        let mut text = cells.join("\t").into_bytes();
        bytes.iter().for_each(|(at, byte)| *at.get_mut(&mut text) = *byte);
        let cases = std::num::NonZeroU64::new(100);
        if let Ok(mined) = mine_bytes(text, |options| (options.max_broken, options.cases) = (100.0, cases)) {
            let in_documents: u64 = mined.counts.documents.iter().map(|d| d.sentences).sum();
            prop_assert_eq!(in_documents, mined.counts.totals.sentences);
        }
    }
}
