//! What holds for any output of a parser, any command line and any damage to the cache.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::cache::{filled, lost, open};
use super::*;
use crate::conllu::{Content, Reader};
use crate::parser::answers::Answers;
use crate::parser::command::{identity, words};
use crate::text::tests::damage;

fn lines() -> impl Strategy<Value = Vec<String>> {
    vec("[A-Za-z0-9]{1,6}( ([a-zβ]{1,6}|[.,(#])){0,6}", 1..6)
}

/// What is made of an output that comes `size` bytes at a time.
fn answered(sent: &[&str], output: &[u8], size: usize) -> Result<Vec<Parsed>, String> {
    let mut answers = Answers::to(sent);
    output.chunks(size).try_for_each(|chunk| answers.feed(chunk))?;
    answers.end()?;
    let failed = !answers.are_complete();
    Ok(answers.into_parses(failed))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn answers_are_the_same_however_they_are_written(
        lines in lines(),
        before in "\u{feff}?(# text = \\PC{0,9}\n|\n){0,2}",
        ending in "\r?\n",
        size in 1..200usize,
    ) {
        let sent = borrowed(&lines);
        let output: String = sent.iter().map(|line| before.clone() + &tree(line)).collect();
        let output = output.trim_end().replace('\n', &ending);
        prop_assert_eq!(answered(&sent, output.as_bytes(), size), Ok(trees(&sent)));
    }

    #[test]
    fn a_damaged_answer_passes_only_if_it_is_sound_and_spells_its_line(
        lines in lines(),
        damage in damage(&["\t", "\n", "\n\n", "\r", "#", "1", "1-9", "1.1", "99999999999", "-LRB-"]),
    ) {
        let sent = borrowed(&lines);
        let output = damage.to(sent.iter().map(|line| tree(line)).collect::<String>());
        let spelling = |text: &[u8]| {
            let text = String::from_utf8_lossy(text).to_ascii_lowercase().replace("-lrb-", "");
            text.replace(|c: char| !c.is_ascii_alphanumeric(), "")
        };
        for (parse, line) in answered(&sent, &output, 64).unwrap_or_default().iter().zip(&sent) {
            let Ok(parse) = parse else { continue };
            let (mut reader, mut spelt) = (Reader::new(parse.as_bytes()), String::new());
            while let Some(block) = reader.next_block() {
                let Content::Sentence(sentence) = block.content else { panic!("{parse:?}") };
                spelt.extend(sentence.words.iter().map(|word| spelling(word.form)));
            }
            prop_assert_eq!(spelt, spelling(line.as_bytes()));
        }
    }

    #[test]
    fn quoted_words_are_read_back(written in vec("(?s:.){1,8}|[ '\"\\\\|;]{2,4}", 0..5)) {
        let quotings: [fn(&String) -> String; 3] = [
            |word| format!("'{}'", word.replace('\'', r"'\''")),
            |word| format!("\"{}\"", word.replace('\\', r"\\").replace('"', "\\\"")),
            |word| word.chars().flat_map(|c| ['\\', c]).collect(),
        ];
        for quoted in quotings {
            let line = written.iter().map(quoted).collect::<Vec<_>>().join(" \t");
            prop_assert_eq!(&words(&line), &written);
        }
    }

    #[test]
    fn spacy_is_named_in_any_letter_case(name in "(?i-u:spacy)", space in " ?", model in "[a-zA-Z_/:]{1,9}") {
        prop_assert_eq!(name.parse::<Parser>(), "spacy:en_core_web_md".parse());
        prop_assert_eq!(format!("{name}:{space}{model}").parse(), Ok(Parser::Spacy { model }));
    }

    #[test]
    fn any_command_line_has_an_identity_and_is_shown_as_it_is_read(
        line in "(spacy:?)?([^/]|[ '\"\\\\|&<>$={}\0]|sh |env ){0,12}",
    ) {
        let start = format!("command {line}");
        prop_assert!(identity(&line).starts_with(&start));
        if let Ok(parser) = line.parse::<Parser>() {
            prop_assert_eq!(parser.to_string().parse(), Ok(parser));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn the_cache_is_a_map_with_its_index_or_one_made_again(
        batches in vec(vec((0..400u32, "(?s:.){0,9}"), 0..120), 1..4),
    ) {
        let (root, folder) = filled(&[]);
        let mut map = HashMap::new();
        for batch in &batches {
            let parses: Vec<_> = batch.iter().map(|(n, parse)| (Key::of(&n.to_string()), &**parse)).collect();
            open(root.path()).put(&parses)?;
            map.extend(parses);
        }
        for _ in ["as written", "made again"] {
            let cache = open(root.path());
            for key in (0..400).map(|n| Key::of(&n.to_string())) {
                let found = cache.get(key);
                prop_assert_eq!(found.as_deref(), map.get(&key).copied());
            }
            drop(cache);
            fs::remove_file(folder.join("index"))?;
        }
    }

    #[test]
    fn a_damaged_cache_gives_no_wrong_parse_and_heals(
        names in select(vec![vec!["parses"], vec!["index"], vec!["parses", "index"]]),
        damage in damage(&["\0\0\0\0", "P"]),
        count in any::<Index>(),
    ) {
        let sentences = numbered(1 + count.index(200));
        let (root, folder) = filled(&sentences);
        for path in names.iter().map(|name| folder.join(name)) {
            fs::write(&path, damage.to(fs::read(&path)?))?;
        }
        let cache = open(root.path());
        // `lost` checks each parse that it finds.
        let missing = lost(&cache, &sentences);
        prop_assert!(missing.is_empty() || !cache.warnings().is_empty() || names.len() == 2);
        super::cache::put(&cache, &missing)?;
        prop_assert!(lost(&open(root.path()), &sentences).is_empty());
    }
}
