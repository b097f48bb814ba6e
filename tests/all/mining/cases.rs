//! `--cases` and the scorer `cases`, on the paper's examples and on made-up sentences.

use super::models::conllu;
use crate::common::{Folder, events};

const PAPER: [&str; 4] = [
    "The/DT/2/det events/event/NNS/3/nsubj reminded/remind/VBD/0/root Mr/NNP/5/compound Ivanov/NNP/3/dobj of/IN/3/prep 1937/CD/6/pobj",
    "The/DT/2/det president/NN/3/nsubj accused/accuse/VBD/0/root Georgia/NNP/3/dobj of/IN/3/prep terrorism/NN/5/pobj",
    "The/DT/2/det president/NN/3/nsubj accuses/accuse/VBZ/0/root Georgia/NNP/3/dobj of/IN/3/prep acting/act/VBG/5/pcomp like/IN/6/prep Stalinists/NNPS/7/pobj",
    "The/DT/2/det leaders/leader/NNS/3/nsubj behave/VBP/0/root like/IN/3/prep Stalinists/NNPS/4/pobj",
];
const OTHERS: [&str; 9] = [
    "The/DT/2/det farmer/NN/3/nsubj has/have/VBZ/0/root a/DT/5/det car/NN/3/dobj",
    "The/DT/2/det farmer/NN/3/nsubj says/say/VBZ/0/root a/DT/5/det word/NN/3/dobj",
    "Dogs/dog/NNS/2/nsubj eat/VBP/0/root meat/NN/2/dobj in/IN/2/prep Kansas/NNP/4/pobj",
    "Dogs/dog/NNS/2/nsubj eat/VBP/0/root with/IN/2/prep teeth/tooth/NNS/3/pobj",
    "Ships/ship/NNS/2/nsubj sink/VBP/0/root during/IN/2/prep storms/storm/NNS/3/pobj",
    "They/they/PRP/2/nsubj like/VBP/0/root it/PRP/2/dobj",
    "Leaders/leader/NNS/2/nsubj want/VBP/0/root to/TO/4/aux win/VB/2/xcomp",
    "Leaders/leader/NNS/2/nsubj claim/VBP/0/root that/IN/5/mark dogs/dog/NNS/5/nsubj bark/VBP/2/ccomp",
    "Enzymes/enzyme/NNS/2/nsubj cut/VBP/0/root meat/NN/2/dobj",
];
/// Each synset's word and hypernym. The first synset of a word is its commonest sense.
const NOUNS: &str = "entity: organism:entity person:organism leader:person president:leader \
    minister:leader farmer:person animal:organism dog:animal cat:animal artifact:entity \
    vehicle:artifact car:vehicle bus:vehicle ship:vehicle message:entity word:message phrase:message \
    food:entity meat:food bread:food enzyme:entity cat:vehicle";

fn write_wordnet(folder: &Folder) {
    let synsets: Vec<(&str, &str)> =
        NOUNS.split(' ').filter_map(|pair| pair.split_once(':')).collect();
    let senses = |word: &str| -> Vec<String> {
        let places = (1..).zip(&synsets).filter(|(_, (own, _))| *own == word);
        places.map(|(place, _)| format!("{place:08}")).collect()
    };
    let (mut data, mut index) = (String::new(), String::new());
    for (place, (word, above)) in (1..).zip(&synsets) {
        let pointer =
            senses(above).first().map_or("000".into(), |own| format!("001 @ {own} n 0000"));
        data += &format!("{place:08} 03 n 01 {word} 0 {pointer} | a gloss\n");
        let all = senses(word);
        index += &format!("{word} n {0} 0 {0} 0 {1}\n", all.len(), all.join(" "));
    }
    for file in std::fs::read_dir(crate::common::fixture("wordnet")).unwrap().map(Result::unwrap) {
        folder.write(
            &format!("wordnet/{}", file.file_name().display()),
            std::fs::read(file.path()).unwrap(),
        );
    }
    folder.write("wordnet/data.noun", data);
    folder.write("wordnet/index.noun", index);
}

fn corpus(sentences: &[&str]) -> String {
    conllu(&sentences.iter().map(|&sentence| (1, sentence)).collect::<Vec<_>>())
}

fn with_cases(options: &str) -> Folder {
    let folder = Folder::new();
    write_wordnet(&folder);
    folder.write("corpus.conllu", corpus(&[&PAPER[..], &OTHERS].concat()));
    folder.ok(&format!(
        "build --cases --wordnet wordnet --corpus corpus.conllu --out model {options}"
    ));
    folder
}

/// Asserts the sentence of each query, written `event => sentence`. A type of `_` is left out.
#[track_caller]
fn assert_words(folder: &Folder, options: &str, queries: &[&str]) {
    let (given, expected): (Vec<&str>, Vec<&str>) =
        queries.iter().map(|query| query.split_once(" => ").unwrap()).unzip();
    let input = events(&given).replace("\"event\":\"_\",", "");
    let run = folder
        .pipe(&format!("generate --model model --scorer cases {options} -"), input)
        .ends(0, &[]);
    assert_eq!(run.out.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn the_papers_examples_are_mined_without_a_kb_and_said_again() {
    let folder = with_cases("");
    let listed = folder.ok("inspect --model model --cases").out;
    let line = "LEX: remind_of, ACTOR: event, OBJECT: Mr Ivanov, OF: 1937\t_ reminded _ of _\td1\tThe events reminded Mr Ivanov of 1937\n";
    assert!(listed.contains(line), "{listed}");
    assert_words(
        &folder,
        "",
        &[
            "remind_of ACTOR=The+events OBJECT=Mr+Ivanov of=1937 => The events remind Mr Ivanov of 1937.",
            "_ ACTOR=president OBJECT=Georgia OF=terrorism => The president accuses Georgia of terrorism.",
            "behave_like ACTOR=leaders like=Stalinists => Leaders behave like Stalinists.",
            "accuse ACTOR=president OBJECT=Georgia of=[act,like=Stalinists] => The president accuses Georgia of acting like Stalinists.",
            "_ ACTOR=president OBJECT=Georgia of=[_,ACTOR=Georgia,like=Stalinists] => The president accuses Georgia of acting like Stalinists.",
        ],
    );
}

#[test]
fn the_kind_of_object_tells_having_from_saying_by_either_measure() {
    let folder = with_cases("");
    for measure in ["depth", "distance"] {
        assert_words(
            &folder,
            &format!("--similarity {measure}"),
            &[
                "_ ACTOR=farmer OBJECT=bus => The farmer has the bus.",
                "_ ACTOR=farmer OBJECT=short+phrase => The farmer says the short phrase.",
                "_ ACTOR=cats OBJECT=bread in=Ohio => Cats eat bread in Ohio.",
            ],
        );
    }
}

#[test]
fn an_explanation_has_the_cases_their_activation_and_their_sentences() {
    let folder = with_cases("");
    let event = "accuse ACTOR=minister OBJECT=Georgia of=terrorism";
    let best = &folder.candidates(event, "--scorer cases --explain --similarity distance")[0];
    let case = &best["explain"]["cases"][0];
    assert_eq!(
        [&case["lex"], &case["attributes"]["ACTOR"], &case["document"]],
        ["accuse_of", "president", "d2"]
    );
    // Two steps lie between a minister and a president, and the other values are equal.
    assert_eq!(case["activation"], 0.5 * (0.9 + 1.0 + 1.0));
    let logs = best["explain"]["factors"]
        .as_array()
        .unwrap()
        .iter()
        .map(|factor| factor["log"].as_f64().unwrap());
    assert!((logs.sum::<f64>() - best["score"].as_f64().unwrap()).abs() < 1e-6);
    let text =
        folder.pipe("generate --model model --scorer cases --explain -", events(&[event])).out;
    assert!(text.contains("in d2: The president accused Georgia of terrorism"), "{text}");

    let pronouns = &folder.candidates("like ACTOR=they OBJECT=it", "--scorer cases --explain")[0];
    assert_eq!(
        [&pronouns["text"], &pronouns["explain"]["cases"][0]["activation"]],
        [&serde_json::json!("They like it."), &0.0.into()]
    );
}

#[test]
fn cases_are_combined_and_nothing_of_theirs_is_said() {
    let folder = with_cases("");
    let event = "eat ACTOR=cats OBJECT=bread in=Ohio with=forks during=May since=1937";
    let best = &folder.candidates(event, "--scorer cases --explain")[0];
    assert_eq!(best["text"], "Cats eat bread with forks since 1937 in Ohio during May.");
    let used = best["explain"]["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["lex"].as_str().unwrap());
    assert_eq!(used.collect::<Vec<_>>(), ["eat_in", "eat_with", "sink_during"]);
    assert_eq!(
        [&best["links"][5]["slot"], &best["unsaid"].to_string().into()],
        ["prep_since", "[]"]
    );
    assert_words(
        &folder,
        "",
        &[
            "accuse ACTOR=minister OBJECT=Ohio => The minister accuses Ohio.",
            "remind ACTOR=ships of=1937 => Ships remind someone of 1937.",
            "accuse OBJECT=Ohio of=terrorism => Someone accuses Ohio of terrorism.",
            "cut ACTOR=him => He cuts something.",
            "!glorb OBJECT=us by=Monday => We are not glorbed by Monday.",
        ],
    );
}

#[test]
fn a_message_with_no_verb_needs_an_attribute_but_no_subject() {
    let folder = with_cases("");
    assert_words(
        &folder,
        "",
        &[
            "_ site=Lung => Something eats in a lung.",
            "want ACTOR=cats OBJECT=[_,glorb=Water] => Cats want activity with water as the glorb.",
        ],
    );
    let run = folder
        .pipe(
            "generate --model model --scorer cases -",
            r#"{"args":[{"role":"glorb","entity":"dog"}]}"#,
        )
        .ends(0, &["no candidate for 1 event; give a verb"]);
    assert_eq!(run.out, "\n");
}

#[test]
fn a_nested_event_takes_the_form_of_its_case_at_any_depth() {
    assert_words(
        &with_cases(""),
        "",
        &[
            "want ACTOR=cats OBJECT=[eat,ACTOR=cats,OBJECT=meat] => Cats want to eat meat.",
            "want ACTOR=cats OBJECT=[!eat,ACTOR=dogs,OBJECT=meat] => Cats want dogs not to eat meat.",
            "claim ACTOR=cats OBJECT=[want,ACTOR=dogs,OBJECT=[win]] => Cats claim that dogs want to win.",
            "accuse ACTOR=cats OBJECT=dogs of=[bite,ACTOR=bugs,OBJECT=dogs] => Cats accuse dogs of being bitten by bugs.",
        ],
    );
}

#[test]
fn a_kbs_roles_and_taxonomy_serve_the_cases() {
    let folder = Folder::new();
    write_wordnet(&folder);
    folder.write(
        "kb.jsonl",
        events(&["Cut agent=XK9:enzyme object=Water", "Eat agent=Dog object=Water site=Kansas"]),
    );
    folder.write("corpus.conllu", corpus(&OTHERS));
    folder
        .run("build --cases --kb kb.jsonl --wordnet wordnet --corpus corpus.conllu --out model")
        .ends(0, &["3 cases"]);
    assert_words(
        &folder,
        "",
        &[
            "_ ACTOR=XK9 OBJECT=bread => XK9 cuts bread.",
            "_ agent=ZZ1:animal object=Water site=Lung => ZZ1 eats water in a lung.",
            "Eat agent=Dog object=Water site=Lung => A dog eats water in a lung.",
        ],
    );
    assert_eq!(folder.ok("generate --model model --scorer cases").out.lines().count(), 2);
}

#[test]
fn a_bounded_sample_is_the_same_for_any_shards_order_or_state() {
    let folder = Folder::new();
    let sentence = |number: usize| {
        format!(
            "w{number}/NN/2/nsubj cut/VB/0/root and/CC/2/cc eat/VB/2/conj v{}/NN/4/dobj",
            number % 7
        )
    };
    let shards = [0..150, 120..200, 200..201].map(|range| {
        range
            .map(|number| conllu(&[(1, &sentence(number))]).replace("d1", &format!("d{number}")))
            .collect::<String>()
    });
    let build = |rest: &str| {
        folder.ok(&format!("build --cases --max-cases 41 --no-wordnet --out model {rest}"));
        folder.read("model")
    };
    for (shard, name) in shards.iter().zip(["a", "b", "c"]) {
        folder.write(&format!("corpus/{name}"), shard);
        folder
            .ok(&format!("mine --cases --max-cases 60 --corpus corpus/{name} --out {name}.counts"));
    }
    let whole = build("--corpus corpus --threads 1");
    assert_eq!(folder.ok("inspect --model model --format json").json()["cases"]["kept"], 41);
    for rest in [
        "--counts c.counts a.counts b.counts",
        "--counts b.counts --corpus corpus/c corpus/a",
        "--corpus corpus --threads 4 --keep-going",
        "--corpus corpus --state state",
        "--corpus corpus --state state",
    ] {
        assert!(build(rest) == whole, "{rest}");
    }
    folder.write("corpus/d.conllu", corpus(&PAPER) + "1\tcut off");
    folder
        .run("build --cases --max-cases 41 --no-wordnet --corpus corpus --keep-going --out model")
        .ends(3, &["left out"]);
    assert!(folder.read("model") == whole, "a file that is left out gives no case");
}

#[test]
fn a_corpus_without_lemmas_gives_base_forms_and_no_examples_keeps_no_text() {
    let folder = Folder::new();
    let rows = corpus(&[
        "Cells/NNS/2/nsubj absorbed/VBD/0/root water/NN/2/dobj",
        "Cells/NNS/2/nsubj zorbed/VBD/0/root",
    ]);
    folder.write(
        "corpus.conllu",
        rows.replace("\tabsorbed\tVBD", "\t_\tVBD").replace("\tzorbed\tVBD", "\t_\tVBD"),
    );
    folder.ok("build --cases --no-wordnet --no-examples --corpus corpus.conllu --out model");
    assert_words(&folder, "", &["_ ACTOR=roots OBJECT=water => Roots absorb water."]);
    let summary = &folder.ok("inspect --model model --format json").json()["cases"];
    assert_eq!([&summary["sampled"], &summary["kept"]], [2, 1]);
    assert!(!String::from_utf8_lossy(&folder.read("model")).contains("absorbed water"));
}

#[cfg(unix)]
#[test]
fn with_no_kb_every_sentence_of_raw_text_is_parsed() {
    let folder = super::raw::with_parser();
    folder.write("notes.txt", "Farmers grow wheat. Ships carry it.\n");
    folder
        .run("build --cases --no-wordnet --corpus notes.txt --parser ./parser --out model")
        .ends(0, &["parsed 2 sentences", "2 cases"]);
}

#[test]
fn what_needs_cases_says_how_to_get_them() {
    let folder = Folder::with_model(&["Cut agent=Enzyme object=Water"], &[(1, OTHERS[8])], "");
    folder
        .run("generate --model model --scorer cases")
        .ends(1, &["model: this model has no cases; build it with --cases"]);
    folder
        .pipe("generate --model model -", r#"{"args":[{"role":"ACTOR","entity":"dog"}]}"#)
        .ends(1, &["--scorer cases"]);
    folder.ok("mine --kb kb.jsonl --corpus corpus.conllu --out plain.counts");
    folder
        .run("build --kb kb.jsonl --cases --counts plain.counts --out model")
        .ends(1, &["plain.counts", "without --cases"]);
    folder.run("build --cases --out model").ends(1, &["give --corpus or --counts"]);
    folder.run("build --corpus corpus.conllu --out model").ends(2, &["--kb"]);
    let folder = with_cases("");
    folder.run("generate --model model --scorer cases").ends(1, &["no events of its own"]);
    folder
        .pipe("generate --model model --scorer cases -", r#"{"args":[]}"#)
        .ends(1, &["\"event\" is empty"]);
}
