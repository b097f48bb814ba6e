//! Tests of the reader, and a short way to write sentences for other tests.

use proptest::prelude::*;

use super::*;

/// CoNLL-U from words written `form/tag/head/label`, or `form/lemma/tag/head/label`.
pub fn conllu(words: &str) -> String {
    let row = |(index, word): (usize, &str)| {
        let mut columns: Vec<&str> = word.split('/').collect();
        if columns.len() == 4 {
            columns.insert(1, "_");
        }
        let [form, lemma, tag, head, label] = columns[..] else { panic!("malformed: {word}") };
        format!("{}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n", index + 1)
    };
    words.split_whitespace().enumerate().map(row).chain(["\n".to_owned()]).collect()
}

/// Calls `check` with the sentence that [`conllu`] makes of `words`.
pub fn with_sentence<T>(words: &str, check: impl FnOnce(&Sentence) -> T) -> T {
    let text = conllu(words);
    match Reader::new(text.as_bytes()).next_block().unwrap().content {
        Content::Sentence(sentence) => check(&sentence),
        _ => panic!("broken: {words}"),
    }
}

fn read(text: impl AsRef<[u8]>) -> Vec<Result<(String, u64), (u32, Fault)>> {
    let mut reader = Reader::new(text.as_ref());
    let mut found = Vec::new();
    while let Some(block) = reader.next_block() {
        match block.content {
            Content::Sentence(sentence) => found.push(Ok((sentence.text(), sentence.hash))),
            Content::Broken(line, fault) => found.push(Err((line, fault))),
            Content::Comments => {}
        }
    }
    found
}

const GOOD: &str = "Ions/NNS/2/nsubj move/VBP/0/root";

#[test]
fn a_bom_comments_and_blank_lines_leave_a_sentence_the_same() {
    let plain = conllu(GOOD);
    let expected = read(&plain);
    assert_eq!(expected[0].as_ref().unwrap().0, "Ions move");
    for text in
        [format!("\u{feff}{plain}"), format!("\n \n# c\n{plain}\n\t\n"), plain.trim_end().into()]
    {
        assert_eq!(read(text), expected);
    }
}

#[test]
fn multiword_tokens_and_empty_nodes_are_not_words() {
    let blank = "\t_".repeat(8);
    let text = conllu(GOOD).replace("2\tmove", &format!("1.1\tx{blank}\n2-3\ty{blank}\n2\tmove"));
    assert_eq!(read(text)[0].as_ref().unwrap().0, "Ions move");
}

#[test]
fn a_broken_sentence_names_its_line_and_spares_the_next() {
    let cases = [
        (conllu("a/NN/0/root b/NN/7/dep").into_bytes(), 2, Fault::Head),
        (conllu("a/NN/_/_").into_bytes(), 1, Fault::Head),
        (conllu("a/NN/0/root b/NN/2/dep").into_bytes(), 2, Fault::Cycle),
        (conllu("a/NN/2/dep b/NN/3/dep c/NN/2/dep").into_bytes(), 2, Fault::Cycle),
        (b"# c\n1\ta\tNN\n\n".to_vec(), 2, Fault::ShortRow(3)),
        (conllu(GOOD).replace("2\tmove", "3\tmove").into_bytes(), 2, Fault::Id(2)),
        ([b"# ok\n# \xff\n", conllu(GOOD).as_bytes()].concat(), 2, Fault::Encoding),
        (conllu(&"a/NN/0/root ".repeat(MAX_WORDS + 1)).into_bytes(), 10_001, Fault::TooLong),
    ];
    for (broken, line, fault) in cases {
        let found = read([broken, conllu(GOOD).into_bytes()].concat());
        assert_eq!(found, [Err((line, fault)), read(conllu(GOOD)).remove(0)]);
    }
}

#[test]
fn half_a_last_row_is_a_cut_off_file() {
    assert_eq!(read(&conllu(GOOD)[..40]), [Err((2, Fault::CutOff))]);
}

#[test]
fn the_last_document_is_a_comment_and_not_a_word() {
    let text = format!("# newdoc id = a\n#newdoc_id=b\r\n{}", conllu("newdoc/NN/0/root"));
    assert_eq!(lines::documents(text.as_bytes()).last().map(|(_, id)| id), Some(&b"b"[..]));
    assert_eq!(
        lines::documents(conllu("newdoc/NN/0/root").as_bytes()).last().map(|(_, id)| id),
        None
    );
}

proptest! {
    #[test]
    fn a_sentence_is_sound_exactly_when_every_word_reaches_the_root(
        heads in prop::collection::vec(0..7_usize, 1..7),
    ) {
        let reaches_root = |start| {
            let path = std::iter::successors(Some(start), |&id: &usize| heads.get(id.wrapping_sub(1)).copied());
            path.take(8).any(|id| id == 0)
        };
        let words: String = heads.iter().map(|head| format!("w/NN/{head}/dep ")).collect();
        prop_assert_eq!(read(conllu(&words))[0].is_ok(), (1..=heads.len()).all(reaches_root));
    }
}
