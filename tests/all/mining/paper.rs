//! The paper's distributions and scorers, against arithmetic on a tiny corpus.

use crate::common::Folder;
use serde_json::{Value, json};

const ACTIVE: &str = "nsubj,VB,dobj";
const PASSIVE: &str = "nsubjpass,auxpass,VB,agent";
const IN: &str = "nsubj,VB,prep_in";
const CUT: &str = "Cut agent=Knife object=Bread";

/// Three frames and six slots are seen, so the priors add 0.3 and 0.6 to the totals.
///
/// | count of | ACTIVE | PASSIVE | IN | slots |
/// |---|---|---|---|---|
/// | Cut | 3 | 20 | 0 | |
/// | Move | 0 | 0 | 2 | |
/// | agent (knife) | 2 | 1 | 0 | nsubj 2, agent 1 |
/// | object (bread) | 3 | 1 | 2 | dobj 3, nsubjpass 1, nsubj 2 |
/// | site (box) | 0 | 0 | 2 | prep_in 2 |
fn model() -> Folder {
    let corpus = [
        (2, "knife/NN/2/nsubj cuts/VBZ/0/root bread/NN/2/dobj"),
        (1, "we/PRP/2/nsubj cut/VBP/0/root bread/NN/2/dobj"),
        (1, "bread/NN/3/nsubjpass is/VBZ/3/auxpass cut/VBN/0/root by/IN/3/agent knife/NN/4/pobj"),
        (19, "it/PRP/3/nsubjpass is/VBZ/3/auxpass cut/VBN/0/root by/IN/3/agent us/PRP/4/pobj"),
        (2, "bread/NN/2/nsubj moves/VBZ/0/root in/IN/2/prep box/NN/3/pobj"),
        (5, "knife/NN/2/nsubj shines/VBZ/0/root"),
    ];
    Folder::with_model(&[CUT, "Move object=Bread site=Box"], &corpus, "")
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-9, "{found} is not {expected}");
}

fn slots(candidate: &Value) -> Vec<&str> {
    candidate["links"]
        .as_array()
        .unwrap()
        .iter()
        .map(|link| link["slot"].as_str().unwrap())
        .collect()
}

#[test]
fn the_three_distributions_follow_algorithm_1() {
    let model = model();
    let inspect = |view| model.ok(&format!("inspect --model model --format json {view}")).json();
    let (cut, agent, object) =
        (inspect("--event Cut"), inspect("--role agent"), inspect("--role object"));
    assert_eq!(cut["frames"], json!({PASSIVE: 20, ACTIVE: 3}));
    assert_near(&cut["p_frame"][ACTIVE], 3.1 / 23.3);
    assert_near(&cut["p_frame"][PASSIVE], 20.1 / 23.3);
    assert_near(&agent["p_frame"][ACTIVE], 2.1 / 3.3);
    assert_near(&object["p_frame"][IN], 2.1 / 6.3);
    assert_near(&agent["p_slot"]["agent"], 1.1 / 3.6);
    assert_near(&object["p_slot"]["dobj"], 3.1 / 6.6);
    let summary = inspect("");
    assert_eq!(
        [&summary["sentences"], &summary["matched_sentences"], &summary["documents"]],
        [30, 25, 6]
    );
}

#[test]
fn m1_and_m2_rank_as_their_products_say() {
    let model = model();
    let active: f64 = 3.1 / 23.3 * (2.1 / 3.3) * (3.1 / 6.3);
    let passive: f64 = 20.1 / 23.3 * (1.1 / 3.3) * (1.1 / 6.3);
    let rankings = [
        ("m1", [(PASSIVE, passive), (ACTIVE, active)]),
        (
            "m2",
            [
                (ACTIVE, active * (2.1 / 3.6) * (3.1 / 6.6)),
                (PASSIVE, passive * (1.1 / 3.6) * (1.1 / 6.6)),
            ],
        ),
    ];
    for (scorer, ranking) in rankings {
        let candidates = model.candidates(CUT, &format!("--scorer {scorer} -n 5"));
        assert_eq!(candidates.len(), 2, "only frames seen for the event are candidates");
        for (candidate, (frame, product)) in candidates.iter().zip(ranking) {
            assert_eq!(candidate["frame"], frame);
            assert_near(&candidate["score"], product.ln());
            assert_eq!(
                slots(candidate),
                if frame == ACTIVE { ["nsubj", "dobj"] } else { ["agent", "nsubjpass"] }
            );
        }
    }
}

#[test]
fn a_repeated_role_counts_once_and_other_arities_have_no_frame() {
    let model = model();
    let candidates =
        model.candidates("Cut agent=Enzyme object=Starch object=Glucose", "--scorer m2");
    assert_eq!(candidates[0]["text"], "An enzyme cuts starch and glucose.");
    assert!(model.candidates("Cut object=Bread", "--scorer m1").is_empty());
}

#[test]
fn m2_ling_keeps_m2_only_down_to_the_threshold() {
    // Of the KB's two events, 40% rounds up to one: Move, at 2.1/2.3 · 2.1/6.3 · 2.1/2.3 · 2.1/6.6 · 2.1/2.6.
    let model = model();
    let kept = model.candidates("Move object=Bread site=Box", "--scorer m2-ling -n 5");
    assert_eq!((kept.len(), slots(&kept[0])), (1, vec!["nsubj", "prep_in"]));
    let replaced = model.candidates("Cut instrument=Knife object=Bread", "--scorer m2-ling -n 5");
    assert_eq!((replaced.len(), slots(&replaced[0])), (1, vec!["prep_with", "dobj"]));
}

#[test]
fn ling_joins_roles_that_share_a_slot_and_lists_those_that_it_lacks() {
    let candidates = model()
        .candidates("Cut agent=Enzyme object=Starch result=Glucose mood=Calm", "--scorer ling");
    assert_eq!(candidates[0]["text"], "An enzyme cuts starch and glucose.");
    assert_eq!(candidates[0]["unsaid"], json!(["mood: Calm"]));
}

#[test]
fn a_noun_frame_is_worded_with_occurs() {
    let corpus =
        [(1, "digestion/NN/0/root of/IN/1/prep starch/NN/2/pobj in/IN/1/prep saliva/NN/4/pobj")];
    let event = "Digestion object=Starch site=Saliva";
    let candidates = Folder::with_model(&[event], &corpus, "").candidates(event, "--scorer m2");
    assert_eq!(candidates[0]["frame"], "NN,prep_of,prep_in");
    assert_eq!(candidates[0]["text"], "The digestion of starch occurs in saliva.");
}

#[test]
fn evaluate_counts_each_role_of_each_event_once() {
    let model = model();
    let gold = |form, args: &[(&str, &str)]| {
        let args: Vec<_> = args
            .iter()
            .map(|(role, slot)| json!({"role": role, "entity": "Bread", "slot": slot}))
            .collect();
        format!("{}\n", json!({"event": "Cut", "form": form, "head": "slice", "args": args}))
    };
    let events = [
        gold("active", &[("agent", "nsubj"), ("object", "dobj"), ("object", "prep_with")]),
        gold("passive", &[("object", "nsubjpass"), ("site", "none"), ("agent", "agent")]),
        gold("nominal", &[("object", "prep_of")]),
    ];
    model.write("gold.jsonl", events.concat());
    let report = model.ok("evaluate --model model gold.jsonl --format json").json();
    let share =
        |share: &Value| [&share["right"], &share["total"]].map(|count| count.as_u64().unwrap());
    let (ling, m1) = (&report["scorers"]["ling"], &report["scorers"]["m1"]);
    assert_eq!(share(&ling["strict"]["best_1"]), [2, 6]);
    assert_eq!(share(&ling["voice_neutral"]["best_1"]), [4, 4]);
    assert_eq!(share(&ling["by_role"]["object"]["strict"]["best_1"]), [1, 3]);
    assert_eq!(share(&ling["by_arity"]["3"]["strict"]["best_1"]), [0, 3]);
    assert_eq!(
        [&m1["coverage"], &m1["strict"]["best_1"], &m1["strict"]["best_5"]].map(share),
        [[1, 3], [0, 6], [2, 6]]
    );
    assert_eq!(share(&report["scorers"]["gold"]["strict"]["best_1"]), [3, 6]);
    assert!(
        model.ok("evaluate --model model gold.jsonl --given-verb").out.contains("33.3% (10-70)")
    );
    model.run("evaluate --model model kb.jsonl").ends(1, &["kb.jsonl", "slot"]);
}
