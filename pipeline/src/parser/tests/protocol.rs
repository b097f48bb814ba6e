//! What a command may write, and when.

use super::*;

const THREE: [&str; 3] = ["Ions move .", "Cells grow .", "Pumps export water ."];

#[test]
fn a_parser_is_read_as_it_is_shown() {
    for text in ["spacy:en_core_sci_md", "spacy:/a model", "spacy-parse --fast"] {
        assert_eq!(text.parse::<Parser>().unwrap().to_string(), text);
    }
    assert_eq!("spacy".parse(), Ok(Parser::Spacy { model: "en_core_web_md".into() }));
    assert_eq!("spacy:".parse::<Parser>(), Err(ParserError::Unnamed));
    assert_eq!(" ".parse::<Parser>(), Err(ParserError::Unnamed));
}

#[test]
fn a_program_that_answers_as_it_goes_lives_on_even_after_a_slow_start() {
    let fake = Fake::new(&format!("sleep 1; {PLAIN}"));
    let (pool, sentences) = (fake.pool(), numbered(20));
    let mut worker = pool.worker();
    for batch in borrowed(&sentences).chunks(2) {
        assert_eq!(worker.parse(batch), Ok(trees(batch)));
    }
    assert_eq!(fake.lines("seen"), sentences);
    assert!(fake.lines("starts").len() <= 3);
}

#[test]
fn a_program_may_wait_for_the_end_of_its_input() {
    for script in [format!("cat >all; {PLAIN} <all"), format!("{PLAIN} | awk '{{print}}' | cat")] {
        let fake = Fake::new(&script);
        let (pool, sentences) = (fake.pool(), numbered(400));
        let mut worker = pool.worker();
        for batch in borrowed(&sentences).chunks(100) {
            assert_eq!(worker.parse(batch), Ok(trees(batch)));
        }
        assert_eq!((fake.lines("seen"), pool.statistics().restarts), (sentences, 0));
    }
}

#[test]
fn full_pipes_block_nothing() {
    let sentences: Vec<_> = (0..100).map(|n| format!("{n} {}", "x".repeat(3900))).collect();
    let (fake, sentences) = (Fake::new("each 'echo $line >&2; tree $line'"), borrowed(&sentences));
    assert_eq!(fake.parse(&sentences), Ok(trees(&sentences)));
}

#[test]
fn comments_carriage_returns_and_a_missing_last_blank_line_are_harmless() {
    for script in [
        r##"echo '# newdoc'; echo; each 'echo "# text = $line"; tree $line; echo'"##,
        r#"each 'tree $line' | awk '{ printf "%s\r\n", $0 }'"#,
        r#"printf %s "$(each 'tree $line')""#,
    ] {
        assert_eq!(Fake::new(script).parse(&THREE), Ok(trees(&THREE)), "{script}");
    }
}

#[test]
fn a_line_may_become_several_trees() {
    let fake = Fake::new("each 'for part in $line; do tree $part; done'");
    let sentences = ["Ions move . )", "( Cells grow", "...", "α β", "Yes ."];
    let split = sentences.map(|line| Ok(line.split(' ').map(tree).collect()));
    assert_eq!(fake.parse(&sentences).unwrap(), split);
}

#[test]
fn words_may_be_respelt_or_joined_in_a_multiword_token() {
    let token = "1-2\twon't\t_\t_\t_\t_\t_\t_\t_\t_\n";
    let rows = token.to_owned() + &tree("will not -LRB- `` go '' -RRB- &amp; stop");
    let fake = Fake::new("each 'cat rows'");
    fs::write(fake.path("rows"), &rows).unwrap();
    assert_eq!(fake.parse(&["Won’t (“go”) & stop."]), Ok(vec![Ok(rows)]));
}

#[test]
fn odd_white_space_neither_splits_a_line_nor_makes_a_column() {
    let parses = Fake::new(PLAIN).parse(&["a\tb\rc\u{2028}d\0", "\u{a0}"]);
    assert_eq!(parses, Ok(vec![Ok(tree("a b c d")), Err(Skipped::Blank)]));
}

#[test]
fn output_that_is_out_of_step_is_an_error_and_is_not_kept() {
    for script in [
        "each 'case $line in Cells?grow*) ;; *) tree $line;; esac'",
        "each 'case $line in Pumps*) ;; *) tree $line;; esac'",
        "each 'tree $line; tree $line'",
        "cat >all; each 'tree $line' <all; tree One more",
        "sort | each 'tree $line'",
        "each 'tree Something else'",
        "cat",
        "yes",
    ] {
        let fake = Fake::new(script);
        let result = fake.parse(&THREE);
        assert!(matches!(result, Err(ParserError::OutOfStep { .. })), "{script}: {result:?}");
        assert_eq!(THREE.map(|sentence| fake.pool().cached(sentence)), [None, None, None]);
    }
}

#[test]
fn an_unsound_tree_is_skipped() {
    let fake = Fake::on_bad(r#"printf "1\tbad\t_\tX\tX\t_\t7\tdep\t_\t_\n\n"; continue"#);
    let (sentences, cause) = (["bad", "Ions move"], Skipped::Invalid(crate::conllu::Fault::Head));
    assert_eq!(fake.parse(&sentences), Ok(trees_but_bad(&sentences, cause)));
    assert_eq!(fake.pool().cached("bad"), None);
}

#[test]
fn a_script_is_part_of_the_identity_and_a_log_is_not() {
    let fake = Fake::new("");
    let line = "sh 'D/my parser' D/log --with D/rules.py 2>>D/errors.sh | tee -a D/copy | D/tool";
    let line = line.replace("D/", &format!("{}/", fake.0.path().display()));
    let counted = ["my parser", "rules.py", "tool"];
    for name in counted.iter().chain(&["log", "errors.sh", "copy"]) {
        let [before, after] = ["old", "new"].map(|content| {
            fs::write(fake.path(name), content).unwrap();
            crate::parser::command::identity(&line)
        });
        assert_eq!(before != after, counted.contains(name), "{name}");
    }
}
