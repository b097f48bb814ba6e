use proptest::prelude::*;

use super::*;
use crate::net::{LOW_BIAS, Net, Row, Sum};
use crate::shortlists::Shortlists;

const PROSE: &str = "When DNA is damaged, ATM (a kinase) phosphorylates p53 at Ser15, which \
    stabilizes it and lets cells that can't be repaired die; see Fig. 2 of Li et al., 2004.";

fn conllu(parser: &mut Parser, text: &str) -> String {
    let mut rows = String::new();
    parser.parse(text).write_conllu(&mut rows);
    rows
}

fn assert_sound(text: &str) {
    let mut parser = Parser::new();
    let tree = parser.parse(text);
    let heads: Vec<usize> = tree.words().map(Word::head).collect();
    assert_eq!(heads.iter().filter(|&&head| head == 0).count(), 1);
    for (word, number) in tree.words().zip(1..) {
        assert_eq!(word.head() == 0, word.label() == "root");
        let ancestors = std::iter::successors(Some(number), |&at: &usize| {
            heads.get(at.checked_sub(1)?).copied()
        });
        assert_eq!(ancestors.take(heads.len() + 1).last(), Some(0));
    }
    let visible = |text: &str| text.replace(|c: char| c.is_whitespace() || c.is_control(), "");
    assert_eq!(tree.words().map(Word::form).collect::<String>(), visible(tree.text()));
    assert!(visible(text).is_empty() || tree.text().chars().eq(text.nfc()));

    let rows = conllu(&mut parser, text);
    assert!(is_nfc(&rows), "{rows}");
    assert_eq!(rows.lines().count(), heads.len() + 1);
    for row in rows.trim_end_matches('\n').lines() {
        assert_eq!(
            row.split('\t').filter(|cell| !cell.is_empty() && visible(cell) == *cell).count(),
            10,
            "{row}"
        );
    }
}

fn shuffled_prose() -> impl Strategy<Value = String> {
    let word = prop::sample::select(PROSE.split(' ').collect::<Vec<_>>());
    prop::collection::vec(word, 0..60).prop_map(|words| words.join(" "))
}

fn any_text() -> impl Strategy<Value = String> {
    prop_oneof![
        shuffled_prose(),
        "(?s:.){0,80}",
        "([a-zA-Z0-9]{0,4}[-'’.,+°/@ \u{301}İ]|n't|www\\.|cannot){0,20}"
    ]
}

#[test]
fn a_sentence_gets_its_lemmas_tags_and_arcs() {
    assert_eq!(
        conllu(&mut Parser::new(), "Two kinases were activated by IL2."),
        "1\tTwo\ttwo\tNUM\tCD\t_\t2\tnummod\t_\t_\n\
         2\tkinases\tkinase\tNOUN\tNNS\t_\t4\tnsubjpass\t_\t_\n\
         3\twere\tbe\tAUX\tVBD\t_\t4\tauxpass\t_\t_\n\
         4\tactivated\tactivate\tVERB\tVBN\t_\t0\troot\t_\t_\n\
         5\tby\tby\tADP\tIN\t_\t4\tagent\t_\t_\n\
         6\tIL2\tIL2\tNOUN\tNN\t_\t5\tpobj\t_\tSpaceAfter=No\n\
         7\t.\t.\tPUNCT\t.\t_\t4\tpunct\t_\t_\n\n"
    );
}

#[test]
fn a_relative_pronoun_is_an_argument() {
    let mut parser = Parser::new();
    let tree = parser.parse("We found a protein that accumulates in the nucleus.");
    let pronoun = tree.words().nth(4).unwrap();
    assert_eq!((pronoun.label(), pronoun.head(), pronoun.universal_tag()), ("nsubj", 6, "PRON"));
}

#[test]
fn irregular_and_unknown_words_get_their_lemmas() {
    let mut parser = Parser::new();
    let tree =
        parser.parse("Mice grew because the mRNAs of these isoforms were being glorbulated.");
    let lemmas: Vec<String> = tree.words().map(Word::lemma).collect();
    assert_eq!(lemmas.join(" "), "mouse grow because the mRNA of these isoform be be glorbulate .");
}

#[test]
fn tokenised_text_keeps_its_words() {
    let mut parser = Parser::new();
    let forms: Vec<&str> =
        parser.parse_tokenised(" IL-2 binds\t(it) ").words().map(Word::form).collect();
    assert_eq!(forms, ["IL-2", "binds", "(it)"]);
}

#[test]
fn texts_that_are_no_sentences_get_sound_trees() {
    for text in [
        "",
        " \t\u{0}",
        "_",
        "#",
        "s",
        "'s",
        "12 34",
        "細胞は分裂する。",
        "الخلايا تنقسم",
        "J\u{30c}",
    ] {
        assert_sound(text);
    }
    for piece in ["a", "(", "of ", "é,", "cells grow and "] {
        assert_sound(&piece.repeat(4000 / piece.len()));
    }
}

#[test]
fn the_weights_take_at_most_six_megabytes() {
    assert!(include_bytes!("../weights.bin").len() <= 6_000_000);
}

proptest! {
    #[test]
    fn any_text_gets_a_sound_tree(text in any_text()) {
        assert_sound(&text);
    }

    #[test]
    fn vector_instructions_give_the_portable_tree_whatever_came_before(before in any_text(), text in any_text()) {
        let mut portable = Parser { instructions: Arch::Scalar, ..Parser::new() };
        let mut fast = Parser::new();
        fast.parse(&before);
        prop_assert_eq!(conllu(&mut fast, &text), conllu(&mut portable, &text));
    }

    #[test]
    fn packed_weights_score_as_plain_arithmetic_does(
        rows in prop::collection::vec([-127..=127i16, -127..=127i16], 1..50),
        outputs in prop::collection::vec([-1000..=1000i16, -1000..=1000i16], 2..6),
    ) {
        let unit = |at: usize| rows.iter().map(|row| i32::from(row[at])).sum::<i32>().clamp(0, 1023).pow(2) / 64;
        let score = |answer: &usize| unit(0) * i32::from(outputs[*answer][0]) + unit(1) * i32::from(outputs[*answer][1]);
        let net = Net {
            rows: rows.iter().map(|[low, high]| Row([high << 8 | (low + LOW_BIAS)])).collect(),
            outputs: outputs.iter().map(|weights| weights.map(|weight| Row([weight]))).collect(),
            shortlists: Shortlists::new([]),
        };
        let sum = net.add(&Sum::ZERO, &(0..rows.len() as u32).collect::<Vec<_>>());
        let expected = (0..outputs.len()).rev().max_by_key(score);
        prop_assert_eq!(Some(net.choose(0, (1 << outputs.len()) - 1, || sum)), expected);
    }
}

#[cfg(feature = "train")]
#[test]
fn the_trainer_learns_a_small_treebank_and_gives_the_same_bytes_again() {
    let sentences = ["Kinases bind the receptors.", "The mice were killed by a virus."];
    let trees = sentences.map(|sentence| conllu(&mut Parser::new(), sentence));
    let folder = tempfile::tempdir().unwrap();
    let (clusters, treebank) = (&folder.path().join("clusters"), &folder.path().join("treebank"));
    std::fs::write(clusters, "the\t0\nkinases\t1\nmice\t1\nbind\t2\n").unwrap();
    std::fs::write(treebank, trees.concat().repeat(20)).unwrap();
    let files = train::Files { clusters, craft: treebank, teacher: treebank, spacy: treebank };
    let bytes = train::train(&files).unwrap();
    assert!(bytes == train::train(&files).unwrap());

    let mut aligned = rkyv::util::AlignedVec::<16>::new();
    aligned.extend_from_slice(&bytes);
    let weights = rkyv::from_bytes::<Weights, rkyv::rancor::Error>(&aligned).unwrap();
    let mut parser = Parser { weights: Box::leak(Box::new(weights)), ..Parser::new() };
    assert_eq!(sentences.map(|sentence| conllu(&mut parser, sentence)), trees);

    std::fs::write(treebank, "# text = Go\n1\tGo\n").unwrap();
    assert!(train::train(&files).unwrap_err().to_string().contains("treebank:2: "));
}
