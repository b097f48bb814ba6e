//! A curator's round: from the page, through its downloads and `build`, to the corrected text.

use super::in_chromium::{BEST, open, small_model};
use super::markup;
use crate::common::{Folder, with_fixtures};
use crate::mining::browser::Browser;
use crate::report::page;

const EDIT: &str = "TP53 in turn induces p21, which inhibits CDK2.";

fn build(folder: &Folder, options: &str) {
    folder.ok(&format!(
        "build --no-wordnet --kb pathway.yaml --corpus abstracts.txt --out model {options}"
    ));
}

fn pathway() -> (Folder, Browser) {
    let folder = with_fixtures(&["tutorial/pathway.yaml", "tutorial/abstracts.txt"]);
    build(&folder, "");
    let browser = open(&folder, "model");
    (folder, browser)
}

fn paragraph(folder: &Folder) -> String {
    folder.ok("describe --model model").out.trim_end().into()
}

fn edit(page: &mut Browser, text: &str) {
    page.click("button", "Edit");
    page.fill("textarea", text);
    page.press("Enter");
}

/// Downloads a table into the folder.
fn download(folder: &Folder, page: &mut Browser, name: &str) {
    page.visit(&folder.path("page.html"), "#view=changes");
    folder.write(name, page.download(name));
}

/// Opens the report of the folder's model as it is now.
fn reopen(folder: &Folder, browser: &mut Browser, fragment: &str) {
    page(folder, "model");
    browser.visit(&folder.path("page.html"), fragment);
}

#[test]
#[ignore = "needs Chromium"]
fn a_paragraph_is_built_as_the_page_showed_it_and_a_second_round_keeps_the_first() {
    let (folder, mut page) = pathway();
    let (generated, own) = (page.texts(".passage"), folder.ok("generate --model model").out);
    assert_eq!(generated.join(" "), paragraph(&folder));
    page.click("button", "Accept");
    page.click(".passage", "CDKN1A");
    edit(&mut page, EDIT);
    assert_eq!(page.texts(".panel .badge"), ["edited", "Leaves out CDKN1A"]);
    page.reload();
    let shown = [&generated[0], EDIT, &generated[2]];
    assert_eq!(page.texts(".passage"), shown);

    download(&folder, &mut page, "overrides.csv");
    assert!(page.texts("pre")[0].ends_with("--overrides overrides.csv --out model"));
    build(&folder, "--overrides overrides.csv");
    assert_eq!(paragraph(&folder), shown.join(" "));
    assert_eq!(folder.ok("generate --model model").out, own);
    assert!(folder.ok("inspect --model model --pins").out.contains("enabled by: CDKN1A"));

    folder.write("earlier.html", folder.read("page.html"));
    reopen(&folder, &mut page, "#view=changes");
    assert_eq!(page.texts(".count, .change .badge"), ["pinned", "pinned", "Leaves out CDKN1A"]);
    page.visit(&folder.path("earlier.html"), "");
    assert_eq!(page.texts(".count"), ["2"], "the earlier report still needs its changes");
    reopen(&folder, &mut page, "");
    page.click("button", "Unpin");
    page.click(".passage", "RB1");
    page.click("summary", "Alternatives");
    page.click(".others li:nth-child(2) button", "Use this");
    let shown = page.texts(".passage");
    assert!(shown[1] == EDIT && shown[2].starts_with("RB1 is phosphorylated"), "{shown:?}");
    download(&folder, &mut page, "overrides.csv");
    build(&folder, "--overrides overrides.csv");
    assert_eq!(paragraph(&folder), shown.join(" "));
    assert!(!folder.ok("inspect --model model --pins").out.contains("ATM"));
}

#[test]
#[ignore = "needs Chromium"]
fn an_event_that_is_accepted_leaves_its_paragraph_and_one_that_is_edited_enters_it() {
    let (folder, mut page) = pathway();
    let before = page.texts(".passage");
    page.visit(&folder.path("page.html"), "#event=gomodel:tutorial/atm");
    page.click("button", "Accept");
    page.visit(&folder.path("page.html"), "#event=gomodel:tutorial/cdk2");
    edit(&mut page, "Nuclear CDK2 modifies RB1.");
    download(&folder, &mut page, "overrides.csv");
    build(&folder, "--overrides overrides.csv");
    let after = paragraph(&folder);
    assert!(after.starts_with(&before[0]), "{after}");
    assert!(after.ends_with("inhibits CDK2. Nuclear CDK2 modifies RB1."), "{after}");
}

#[test]
#[ignore = "needs Chromium"]
fn a_learnt_verb_is_corrected_or_forbidden_once_for_its_type() {
    let (folder, mut page) = pathway();
    let before = paragraph(&folder);
    page.click("button", "Correct the verb");
    page.fill(".editor input", "modify");
    page.click("button", "Save for the whole type");
    // The second download is that of a model which already has the correction.
    for _ in 0..2 {
        download(&folder, &mut page, "verbs.csv");
        build(&folder, "--lexicon verbs.csv");
        assert_eq!(paragraph(&folder), before.replace("phosphorylates", "modifies"));
        reopen(&folder, &mut page, "");
        assert_eq!(page.texts(".count"), [""; 0]);
    }
    page.click("button", "Correct the verb");
    page.click("button", "Use no learnt word");
    for _ in 0..2 {
        download(&folder, &mut page, "verbs.csv");
        build(&folder, "--lexicon verbs.csv");
        assert!(paragraph(&folder).ends_with("CDK2 acts on RB1."));
        reopen(&folder, &mut page, "#view=changes");
    }
    page.click("button", "Remove");
    download(&folder, &mut page, "verbs.csv");
    build(&folder, "--lexicon verbs.csv");
    assert_eq!(paragraph(&folder), before);
}

#[test]
#[ignore = "needs Chromium"]
fn any_text_comes_back_exactly_from_events_with_any_id_or_none() {
    let ids = [Some("#1"), Some("=2"), Some("a | b"), Some("twin"), Some("twin"), None];
    let texts =
        [markup::IN_KB, "=1+1;-2,\t@3\n+4", "'=quoted'", "\"A\" said \"B\"", "# 𝛿", "' ;'-"];
    let line = |(id, n): (&Option<&str>, usize)| {
        let mut own = crate::common::event(&format!("Block agent=A{n} object=B{n}"));
        (own["id"], own["group"]) = (serde_json::json!(id), markup::IN_KB.into());
        format!("{own}\n")
    };
    let folder = Folder::new();
    folder.write("kb.jsonl", String::from_iter(ids.iter().zip(0..).map(line)));
    folder.ok("build --kb kb.jsonl --out model");
    let mut page = open(&folder, "model");
    for (n, text) in texts.iter().enumerate() {
        page.click(".passage", &format!("A{n}"));
        edit(&mut page, text);
    }
    assert_eq!(page.texts(".passage"), texts);
    page.click("#tabs a", "Changes");
    assert_eq!(page.texts("img, b, i, main script"), [""; 0]);
    let table = page.download("overrides.csv");
    let records = csv::Reader::from_reader(&table[..]).into_records().map(Result::unwrap);
    assert!(!records.into_iter().any(|row| row.iter().any(|own| own.starts_with(['=', '#']))));
    folder.write("overrides.csv", table);
    folder.ok("build --kb kb.jsonl --overrides overrides.csv --out model");
    let described = folder.ok("describe --model model kb.jsonl --format jsonl").json();
    assert_eq!(described["text"], texts.join(" "));
    reopen(&folder, &mut page, "");
    assert_eq!(page.texts(".passage"), texts);
    assert_eq!(page.texts(".count"), [""; 0]);
    assert_eq!(page.value("'ran' in window"), false);
}

#[test]
#[ignore = "needs Chromium"]
fn work_stays_with_its_knowledge_base_and_can_be_done_without_storage() {
    let folder = small_model("");
    let mut page = open(&folder, "model");
    page.click("summary", "p53");
    edit(&mut page, "PKC𝛿 marks p53.");
    page.click("button", "Edit");
    page.fill("textarea", "Half a");
    page.reload();
    assert_eq!(page.texts(BEST)[3], "PKC𝛿 marks p53.");
    assert_eq!(page.each("textarea", "e.value"), ["Half a"]);

    folder.build(&["Phosphorylation Cause=PKC𝛿 Theme=p53"], &[], "");
    reopen(&folder, &mut page, "");
    assert_eq!(page.texts("summary .sentence, .count"), ["PKC𝛿 phosphorylates p53."]);

    page.prepare("Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })");
    page.reload();
    edit(&mut page, "PKC𝛿 tags p53.");
    page.click("[role=alert] a", "Download it");
    folder.write("overrides.csv", page.download("overrides.csv"));
    folder.ok("build --kb kb.jsonl --overrides overrides.csv --out model");
    assert_eq!(folder.ok("generate --model model").out, "PKC𝛿 tags p53.\n");
}

#[test]
#[ignore = "needs Chromium"]
fn groups_lead_to_their_graphs_whose_nodes_and_sentences_point_to_each_other() {
    let folder = with_fixtures(&["tutorial/pathway.yaml", "databases/genes.gaf"]);
    folder.ok("build --no-wordnet --kb pathway.yaml genes.gaf --out model");
    let mut page = open(&folder, "model");
    // The terms of the genes have no labels, which is a reason for review.
    assert_eq!(page.texts(".group h2"), ["abc-1", "def-2", "The DNA damage checkpoint"]);
    page.click(".group a", "checkpoint");
    assert_eq!(page.texts(".node .name"), ["ATM", "CHEK2", "TP53", "CDKN1A", "CDK2"]);
    assert_eq!(page.texts(".canvas .lowers title"), ["CDKN1A directly negatively regulates CDK2"]);
    page.click(".passage", "TP53 in turn");
    assert_eq!(page.texts(".node[aria-current] .name"), ["TP53", "CDKN1A"]);
    page.click(".node", "CDK2");
    page.reload();
    assert_eq!(page.texts(".passage[aria-current]"), ["CDK2 acts on RB1."]);
    page.back();
    page.click(".group a", "abc-1");
    assert_eq!(page.texts(".node .name")[0], "abc-1");
}
