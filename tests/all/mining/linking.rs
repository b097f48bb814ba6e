//! What `blend` takes from role profiles and what from the corpus. The verbs are invented, so that
//! no table can know them.

use crate::common::Folder;

const KB: &[&str] = &["Zorp agent=Actin object=Water destination=Starch"];

#[test]
fn the_corpus_decides_between_an_intransitive_and_a_passive() {
    let event = "Zorp object=Water =>";
    let undergoing = [
        (20, "water/NN/2/nsubj zorps/zorp/VBZ/0/root"),
        (5, "actin/NN/2/nsubj zorps/zorp/VBZ/0/root water/NN/2/dobj"),
    ];
    Folder::with_model(KB, &undergoing, "").words(&[&format!("{event} Water zorps.")]);
    Folder::with_model(KB, &undergoing[1..], "").words(&[&format!("{event} Water is zorped.")]);
    // "Actin zorps" is like "animals eat": its subject acts.
    let acting = [(20, "actin/NN/2/nsubj zorps/zorp/VBZ/0/root"), undergoing[1]];
    Folder::with_model(KB, &acting, "").words(&[&format!("{event} Water is zorped.")]);
}

#[test]
fn the_corpus_decides_the_voice_and_the_preposition() {
    let corpus = [(
        20,
        "it/PRP/3/nsubjpass is/VBZ/3/auxpass zorped/zorp/VBN/0/root onto/IN/3/prep this/DT/4/pobj by/IN/3/agent us/PRP/6/pobj",
    )];
    let event = KB[0];
    Folder::with_model(KB, &[], "").words(&[&format!("{event} => Actin zorps water to starch.")]);
    Folder::with_model(KB, &corpus, "")
        .words(&[&format!("{event} => Water is zorped onto starch by actin.")]);
}

#[test]
fn a_verb_backs_off_to_its_event_class() {
    let folder = Folder::new();
    folder.write("words", "concept,kind,verb,use\nZorp,event,zorp,say\nZorp,event,blick,match\n");
    folder.build(
        KB,
        &[(40, "we/PRP/2/nsubj blick/VBP/0/root it/PRP/2/dobj onto/IN/2/prep this/DT/4/pobj")],
        "--lexicon words",
    );
    folder.words(&[&format!("{} => Actin zorps water onto starch.", KB[0])]);
}

#[test]
fn no_counts_turn_the_meaning_round() {
    let corpus = [(
        500,
        "water/NN/2/nsubj zorps/zorp/VBZ/0/root actin/NN/2/dobj from/IN/2/prep starch/NN/4/pobj to/IN/2/prep blood/NN/6/pobj",
    )];
    let event = "Zorp agent=Actin object=Water destination=Starch origin=Blood";
    let folder = Folder::with_model(&[event], &corpus, "");
    folder.words(&[&format!("{event} => Actin zorps water from blood to starch.")]);
    for candidate in folder.candidates(event, "-n 50") {
        let slot = |arg: usize| candidate["links"][arg]["slot"].as_str().unwrap();
        assert!(["nsubj", "agent", "prep_by"].contains(&slot(0)), "{candidate}");
        assert!(!slot(2).contains("from") && !slot(3).contains("to"), "{candidate}");
    }
}

#[test]
fn an_undescribed_role_is_learnt_from_the_entities_that_fill_it() {
    let corpus = [(
        10,
        "actin/NN/2/nsubj zorps/zorp/VBZ/0/root water/NN/2/dobj via/IN/2/prep starch/NN/4/pobj",
    )];
    let folder = Folder::with_model(&["Zorp r1=Starch r2=Water r3=Actin"], &corpus, "");
    folder.words(&["Zorp r2=Oxygen r1=Blood r3=Myosin => Myosin zorps oxygen via blood."]);
    assert_eq!(
        folder.ok("inspect --model model --role r3 --format json").json()["profile_from"],
        "corpus"
    );
}

#[test]
fn labels_and_iris_give_profiles() {
    Folder::with_model(KB, &[], "").words(&[
        "Zorp performed_by=Actin cargo=Water start-location=Blood => Actin zorps water from blood.",
        "Zorp zorped=Water zorper=Actin => Actin zorps water.",
        "Zorp RO:0004009=Water http://purl.obolibrary.org/obo/RO_0002342=Skin => Water is zorped across the skin.",
    ]);
}

#[test]
fn the_users_profiles_come_first() {
    let folder = Folder::new();
    folder.write(
        "roles.tsv",
        "role\tclass\tslots\nq1\tactor\ndestination\tgoal\tprep_toward:3 prep_to:1\n",
    );
    folder.build(KB, &[], "--roles roles.tsv");
    folder.words(&[
        "Zorp q1=Actin object=Water destination=Starch => Actin zorps water toward starch.",
    ]);
    for (row, cause) in [
        ("q,hero,", "one of actor, "),
        ("q,goal,prep_yonder", "not a slot"),
        ("q,actor,dobj", "never the thing acted on"),
    ] {
        folder.write("roles.csv", format!("role,class,slots\n{row}\n"));
        folder
            .run("build --kb kb.jsonl --roles roles.csv --out model")
            .ends(1, &["roles.csv:2: ", cause]);
    }
}

#[test]
fn an_explanation_adds_up_and_cites_the_corpus() {
    let corpus = [
        (1, "rain/NN/0/root"),
        (20, "we/PRP/2/nsubj zorp/VBP/0/root it/PRP/2/dobj onto/IN/2/prep this/DT/4/pobj"),
    ];
    let folder = Folder::with_model(KB, &corpus, "");
    let candidate = &folder.candidates(KB[0], "--explain")[0];
    let factors = candidate["explain"]["factors"].as_array().unwrap();
    let sum: f64 = factors.iter().map(|factor| factor["log"].as_f64().unwrap()).sum();
    assert!((sum - candidate["score"].as_f64().unwrap()).abs() < 1e-6);
    assert!(
        ["prior", "corpus"]
            .iter()
            .all(|source| factors.iter().any(|factor| factor["source"] == *source))
    );
    assert!(
        folder
            .ok("generate --model model --explain")
            .out
            .contains("attested for \"zorp\" in d2: we zorp it onto this")
    );
}
