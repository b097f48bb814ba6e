//! A model of every released format version still opens whole. `fixtures/formats/` is never remade.

use crate::common::with_fixtures;

#[test]
fn a_version_1_model_opens_whole() {
    let folder = with_fixtures(&["formats/v1.model"]);
    let inspect =
        |view| folder.ok(&format!("inspect --model v1.model --format json {view}")).json();
    assert_eq!([&inspect("")["sentences"], &inspect("")["events"]], [24, 3]);
    assert_eq!(inspect("--event Block")["frames"]["nsubj,VB,dobj"], 8);
    assert_eq!(
        [&inspect("--role r1")["profile_from"], &inspect("--role gate")["profile_from"]],
        ["corpus", "user"]
    );
    assert_eq!(inspect("--lexicon")[0]["verb"], "block");
    let sentences = "Filters block ions.\nWater flows through a gate.\nA vesicle transports a protein to the Golgi apparatus of a plant cell.\n";
    assert_eq!(folder.ok("generate --model v1.model").out, sentences);
    assert!(
        folder
            .ok("generate --model v1.model --scorer m2 --explain")
            .out
            .contains("in d1: Filters block ions")
    );
}

#[test]
fn a_version_2_model_opens_whole() {
    let folder = with_fixtures(&["formats/v2.model"]);
    let inspect =
        |view| folder.ok(&format!("inspect --model v2.model --format json {view}")).json();
    assert_eq!(
        [&inspect("")["sentences"], &inspect("")["lexicon_sources"]["sibling"]["concepts"]],
        [4, 1]
    );
    assert_eq!(inspect("--event Block")["frames"]["nsubj,VB,dobj"], 2);
    let sentences = "A filter blocks an ion; this blocking supplies the fuel for growth.\nCells make it.\nATM glorbates DNA.\n";
    assert_eq!(folder.ok("generate --model v2.model").out, sentences);
    let event = crate::common::events(&["X_0001 agent=ATM object=DNA"]).replace("X_0001", "X:0001");
    assert_eq!(folder.pipe("generate --model v2.model -", event).out, "ATM glorbates DNA.\n");
}

#[test]
fn a_version_2_model_with_cases_opens_whole() {
    let folder = with_fixtures(&["formats/v2-cases.model"]);
    let query = r#"{"args":[{"role":"ACTOR","entity":"cells"},{"role":"OBJECT","entity":"salt"}]}"#;
    let run = folder.pipe("generate --model v2-cases.model --scorer cases --explain -", query);
    assert!(run.out.starts_with("Cells lose salt.") && run.out.contains("in d1: Cells lost salt"));
    let listed = folder.ok("inspect --model v2-cases.model --cases").out;
    assert!(listed.contains("LEX: accuse_of, ACTOR: they, OBJECT: Ivanov, OF: NC"), "{listed}");
}
