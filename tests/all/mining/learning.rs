//! What the corpus decides: verbs from what actors do, and from what is said of the same participants.
//! The words are invented where a table could know them.

use serde_json::Value;

use crate::common::{Folder, events};

const FUNCTIONS: &str = r#"
[Term]
id: X:0000001
name: snipase activity

[Term]
id: X:0000002
name: tail snipase activity
is_a: X:0000001

[Term]
id: X:0000003
name: snipase inhibitor activity
def: "Stops a snipase, an enzyme that cleaves." []

[Term]
id: X:0000004
name: sugar mixase activity
def: "Catalysis of the reaction: a sugar + water = syrup." []

[Term]
id: X:0000005
name: ubiquitin hookase activity
is_a: X:0000006

[Term]
id: X:0000006
name: hookase activity
"#;

/// A sentence of a subject, a verb and an object.
fn clause(subject: &str, verb: &str, object: &str) -> String {
    format!("{subject}/NN/2/nsubj {verb}s/{verb}/VBZ/0/root {object}/NN/2/dobj")
}

fn build(folder: &Folder, kb: &[&str], corpus: &[(usize, String)], options: &str) {
    let corpus: Vec<(usize, &str)> = corpus.iter().map(|(n, words)| (*n, &**words)).collect();
    folder.build(kb, &corpus, options);
}

fn with_functions(options: &str) -> Folder {
    let folder = Folder::new();
    folder.write("functions.obo", FUNCTIONS);
    rebuild_functions(&folder, options);
    folder
}

fn rebuild_functions(folder: &Folder, options: &str) {
    let converts =
        "mixase/NN/2/nsubj converts/convert/VBZ/0/root it/PRP/2/dobj into/IN/2/prep that/DT/4/pobj";
    let corpus = [
        (12, clause("snipase", "cleave", "actin")),
        (300, clause("inhibitor", "inhibit", "growth")),
        (12, clause("hookase", "ubiquitinate", "actin")),
        (5, converts.into()),
    ];
    build(folder, &["Convert object=Water"], &corpus, &format!("--kb functions.obo {options}"));
}

#[test]
fn a_function_gets_the_verb_of_its_actor_and_keeps_its_label() {
    with_functions("").words(&[
        "X:0000001 agent=AB1 input=CD2 => The snipase AB1 cleaves CD2.",
        "X:0000002 agent=AB1 input=CD2 site=cytosol => The tail snipase AB1 cleaves CD2 in the cytosol.",
        "X:0000003 agent=AB1 input=CD2 => The snipase inhibitor AB1 inhibits CD2.",
        "X:0000004 agent=AB1 input=glucose output=syrup => The sugar mixase AB1 converts glucose into syrup.",
        "X:0000001 agent=AB1 input=CD2:protein input=EF3:protein output=GH4 => The snipase AB1 converts CD2 and EF3 into GH4.",
        "X:0000005 agent=AB1 input=CD2 => The ubiquitin hookase AB1 ubiquitinates CD2.",
    ]);
}

#[test]
fn the_safe_wording_stays_where_a_learnt_verb_may_be_false() {
    with_functions("").words(&[
        // That verb is the mark of one kind of hookase.
        "X:0000006 agent=AB1 input=CD2 => AB1 carries out hookase activity on CD2.",
        "X:0000001 agent=AB1 input=CD2 input=water => AB1 carries out snipase activity on CD2 and water.",
        "!X:0000001 agent=AB1 input=CD2 => AB1 does not carry out snipase activity on CD2.",
        "X:0000001 agent=AB1 => AB1 carries out snipase activity.",
    ]);
}

#[test]
fn a_learnt_word_is_shown_with_its_counts_and_can_be_corrected() {
    let (folder, event) = (with_functions(""), "X:0000001 agent=AB1 input=CD2");
    let (table, model) = (folder.ok("inspect --model model --lexicon").out, folder.read("model"));
    let row = "X:0000001\tevent\tcleave\t\t\tsay\tcorpus: 12 of 12 clauses of snipase as an actor";
    assert!(table.contains(row), "{table}");
    let learnt: Vec<&str> =
        table.lines().take(1).chain(table.lines().filter(|own| own.contains("corpus: "))).collect();
    folder.write("words.tsv", learnt.join("\n"));
    rebuild_functions(&folder, "--lexicon words.tsv");
    assert!(folder.read("model") == model, "rows that are left alone change nothing");
    for (new, text) in [
        ("cut\t\t\tsay", "The snipase AB1 cuts CD2."),
        ("cleave\t\t\tmatch", "AB1 carries out snipase activity on CD2."),
    ] {
        folder.write("words.tsv", table.replace(row, &row.replace("cleave\t\t\tsay", new)));
        rebuild_functions(&folder, "--lexicon words.tsv");
        folder.words(&[&format!("{event} => {text}")]);
    }
    assert_eq!(folder.candidates("X:0000002@trim agent=AB1 input=CD2", "")[0]["verb"], "trim");
}

#[test]
fn the_verb_of_a_reaction_is_corrected_by_a_row_that_says_so() {
    let (folder, event) = (with_functions(""), "X:0000004 agent=AB1 input=glucose output=syrup");
    for (row, text) in [
        (
            "stir,say,\"corpus: a correction, in reactions\"",
            "The sugar mixase AB1 stirs glucose into syrup.",
        ),
        (
            ",match,corpus: a correction",
            "AB1 carries out sugar mixase activity, using glucose and producing syrup.",
        ),
    ] {
        folder.write("words.csv", format!("concept,kind,verb,use,source\nX:0000004,event,{row}\n"));
        rebuild_functions(&folder, "--lexicon words.csv");
        folder.words(&[&format!("{event} => {text}")]);
    }
}

/// The events of a type between `A0` and `B0`, `A1` and `B1` and so on, and a sentence for each pair.
fn pairs(
    head: &str,
    roles: [&str; 2],
    count: usize,
    sentence: impl Fn(&str, &str) -> String,
) -> (Vec<String>, Vec<(usize, String)>) {
    let pair = |n| {
        let (one, other) = (format!("A{n}"), format!("B{n}"));
        (format!("{head} {}={one} {}={other}", roles[0], roles[1]), (1, sentence(&one, &other)))
    };
    (0..count).map(pair).unzip()
}

fn model_of((kb, corpus): (Vec<String>, Vec<(usize, String)>)) -> Folder {
    let folder = Folder::new();
    build(&folder, &Vec::from_iter(kb.iter().map(String::as_str)), &corpus, "");
    folder
}

fn best(folder: &Folder, event: &str) -> Value {
    folder.candidates(event, "--explain").swap_remove(0)
}

#[test]
fn a_type_without_a_name_takes_the_verb_and_the_subject_of_its_pairs() {
    let folder = model_of(pairs("m1", ["r1", "r2"], 6, |one, other| clause(other, "zorp", one)));
    let found = best(&folder, "m1 r1=X1 r2=Y1");
    assert_eq!((&found["text"], &found["review"]), (&"Y1 zorps X1.".into(), &Value::Array(vec![])));
}

#[test]
fn one_famous_pair_does_not_decide_and_a_few_pairs_need_review() {
    let (kb, mut corpus) = pairs("m1", ["r1", "r2"], 4, |one, other| clause(one, "zorp", other));
    corpus.push((200, clause("A0", "blick", "B0")));
    let found = best(&model_of((kb, corpus)), "m1 r1=X1 r2=Y1");
    assert_eq!(found["text"], "X1 zorps Y1.");
    assert_eq!(found["review"][0], "the words for \"m1\" are a guess");
}

#[test]
fn no_sign_is_learnt_where_the_pairs_have_both() {
    let verb = |one: &str| match &one[1..] {
        "0" | "1" => "regulate",
        "2" | "3" | "4" => "inhibit",
        _ => "activate",
    };
    let folder =
        model_of(pairs("m1", ["r1", "r2"], 12, |one, other| clause(one, verb(one), other)));
    folder.words(&["m1 r1=X1 r2=Y1 => X1 regulates Y1."]);
}

#[test]
fn a_predicate_learns_its_words_and_its_tense_but_a_verb_in_its_name_stays() {
    let born = |one: &str, other: &str| {
        format!(
            "{one}/NN/3/nsubjpass was/be/VBD/3/auxpass born/bear/VBN/0/root in/IN/3/prep {other}/NN/4/pobj"
        )
    };
    let port = |one: &str, other: &str| {
        format!(
            "{other}/NN/2/nsubj is/be/VBZ/0/root the/DT/4/det port/NN/2/attr of/IN/4/prep {one}/NN/5/pobj"
        )
    };
    let says = |name: &str, sentence: &dyn Fn(&str, &str) -> String| {
        let folder = model_of(pairs(name, ["subject", "object"], 6, sentence));
        best(&folder, &format!("{name} subject=Ann object=Lima"))["text"].clone()
    };
    assert_eq!(says("birthPlace", &born), "Ann was born in Lima.");
    assert_eq!(says("p1", &port), "Lima is the port of Ann.");
    assert_eq!(says("inhibits", &|one, other| clause(one, "bind", other)), "Ann inhibits Lima.");
    let reversed = |one: &str, other: &str| clause(other, "digest", one);
    assert_eq!(says("digestion", &reversed), "Ann is linked to Lima by digestion.");
}

#[test]
fn a_subject_whose_own_clauses_differ_gets_their_words() {
    let verb = |one: &str| if one.len() > 2 { "blick" } else { "zorp" };
    let (kb, mut corpus) =
        pairs("medium", ["subject", "object"], 13, |one, other| clause(one, verb(one), other));
    corpus.iter_mut().for_each(|(count, _)| *count = 3);
    model_of((kb, corpus)).words(&[
        "medium subject=X1 object=Y1 => X1 zorps Y1.",
        "medium subject=A11 object=Y1 => A11 blicks Y1.",
    ]);
}

#[test]
fn a_verb_takes_as_its_subject_the_role_that_its_pairs_have_there() {
    let stems = |cause: &str, effect: &str| {
        format!("{effect}/NN/2/nsubj zorps/zorp/VBZ/0/root from/IN/2/prep {cause}/NN/3/pobj")
    };
    let folder = model_of(pairs("Regulation", ["Cause", "Theme"], 4, stems));
    folder.words(&["Regulation@zorp Cause=X1 Theme=Y1 => Y1 zorps from X1."]);
}

#[test]
fn a_verb_takes_its_recipient_as_its_subject_where_that_kind_stands_there() {
    let gets =
        "neurons/neuron/NNS/2/nsubj zorp/VBP/0/root water/NN/2/dobj from/IN/2/prep glia/NN/4/pobj";
    let event = "Zorp object=Water recipient=Neuron";
    let found = best(&Folder::with_model(&[event], &[(30, gets)], ""), event);
    assert_eq!(found["text"], "Neurons zorp water.");
}

#[test]
fn a_noun_chooses_its_preposition_whatever_the_verb() {
    let at = |noun: &str, preposition: &str| {
        format!("we/PRP/2/nsubj blick/VBP/0/root {preposition}/IN/2/prep {noun}/NN/3/pobj")
    };
    let folder = Folder::new();
    let kb = ["Zorp object=Water site=Rim", "Blick site=Vat"];
    build(&folder, &kb, &[(60, at("rim", "at")), (300, at("vat", "in"))], "");
    assert_eq!(best(&folder, kb[0])["links"][1]["slot"], "prep_at");
}

#[test]
fn the_nearest_sentence_is_quoted_and_says_what_it_shares() {
    let kb = [
        "Import agent=Pump object=Sulfate:ion",
        "Import object=Nitrate:ion",
        "Export agent=Pump object=Zinc",
    ];
    let corpus = [
        clause("pump", "import", "sulfate"),
        clause("Japan", "import", "timber"),
        clause("Peru", "export", "timber"),
    ];
    let folder = Folder::new();
    build(&folder, &kb, &corpus.map(|words| (1, words)), "");
    let quoted = |event| {
        let example = best(&folder, event)["explain"]["example"].clone();
        format!("{} {} {}", example["about"], example["text"], example["marks"])
    };
    assert_eq!(quoted(kb[0]), r#""participants" "pump imports sulfate" [[0,4],[5,12],[13,20]]"#);
    assert_eq!(quoted(kb[1]), r#""participant" "pump imports sulfate" [[5,12],[13,20]]"#);
    assert_eq!(quoted("Import object=Gold"), r#""verb" "pump imports sulfate" [[5,12]]"#);
    assert_eq!(quoted(kb[2]), r#""verb" "Peru exports timber" [[5,12]]"#);
    let factors = best(&folder, kb[1])["explain"]["factors"].to_string();
    assert!(factors.contains("the type ion, a back-off for Nitrate,"), "{factors}");
}

#[test]
fn counts_for_other_pairs_are_taken_with_a_warning() {
    let folder = Folder::with_model(
        &["m1 r1=A1 r2=B1", "m1 r1=A2 r2=B2"],
        &[(3, &clause("A1", "zorp", "B2"))],
        "",
    );
    folder.ok("mine --kb kb.jsonl --no-wordnet --corpus corpus.conllu --out counts");
    let build = "build --kb kb.jsonl --no-wordnet --counts counts --out model";
    assert!(!folder.ok(build).err.contains("other pairs"));
    folder.write("kb.jsonl", events(&["m1 r1=A1 r2=B2", "m1 r1=A2 r2=B1"]));
    folder.run(build).ends(0, &["counts was mined for other pairs"]);
}

#[test]
fn a_denied_case_is_no_evidence_and_the_very_participants_come_first() {
    let denied = "catalase/NN/3/nsubj not/RB/3/neg blicks/blick/VBZ/0/root peroxide/NN/3/dobj";
    let mut corpus = vec![(1, denied.to_owned()), (1, clause("catalase", "degrade", "peroxide"))];
    corpus.extend((0..150).map(|n| (1, clause("catalase", "contain", &format!("iron{n}")))));
    let folder = Folder::new();
    build(
        &folder,
        &["Blick object=Iron", "Degrade object=Iron", "Contain object=Iron"],
        &corpus,
        "--cases",
    );
    let query =
        r#"{"args":[{"role":"ACTOR","entity":"catalase"},{"role":"OBJECT","entity":"peroxide"}]}"#;
    let run =
        folder.pipe("generate --model model --scorer cases --format jsonl -n 3 -", query).json();
    let verbs =
        run["candidates"].as_array().unwrap().iter().map(|own| own["verb"].as_str().unwrap());
    assert_eq!(Vec::from_iter(verbs), ["degrade", "contain", "blick"]);
}
