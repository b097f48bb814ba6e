//! The reader's place and focus, as links, the history, the search and the keyboard move them.

use super::in_chromium::open;
use crate::common::Folder;
use crate::mining::browser::Browser;

const OPEN: &str = ".event[open] summary code";

/// The events `e120` down to `e1`, each with an agent that has no label, and then one with a GO id.
fn long_list() -> (Folder, Browser) {
    let line = |id: String, agent: String| {
        let args = [("agent", &*agent), ("object", "Ion")];
        let args = args.map(|(role, entity)| serde_json::json!({"role": role, "entity": entity}));
        format!("{}\n", serde_json::json!({"id": id, "event": "Block", "args": args}))
    };
    let lines = (1..=120).rev().map(|n| line(format!("e{n}"), format!("GO:{}", 1902400 + n)));
    let folder = Folder::new();
    folder.write("kb.jsonl", String::from_iter(lines) + &line("GO:1902434".into(), "Pump".into()));
    folder.ok("build --no-wordnet --kb kb.jsonl --out model");
    let mut page = open(&folder, "model");
    page.resize(1100);
    (folder, page)
}

/// Whether the first such element is all in the window, and not behind the sticky bar.
fn is_in_sight(page: &mut Browser, selector: &str) -> bool {
    let script = "((own, bar) => own.bottom <= innerHeight + 1 && own.top >= bar.bottom - 1)\
                  (e.getBoundingClientRect(), document.querySelector('#controls').getBoundingClientRect()) + ''";
    page.each(selector, script)[0] == "true"
}

#[test]
#[ignore = "needs Chromium"]
fn reload_back_and_a_link_keep_the_place() {
    let (folder, mut page) = long_list();
    page.click(".pager a", "Next");
    page.click("summary", "e45");
    page.click("summary", "e40");
    let place = |page: &mut Browser| {
        (page.texts(OPEN), page.value("Math.round(scrollY)"), page.texts(":focus code"))
    };
    let before = place(&mut page);
    assert!(before.0 == ["e45", "e40"] && before.1.as_u64().unwrap() > 1000, "{before:?}");
    page.reload();
    assert_eq!(place(&mut page), before);
    page.click("#tabs a", "Frames");
    page.back();
    let after = place(&mut page);
    assert_eq!((after.0, after.1), (before.0, before.1));

    let link = page.value("location.hash");
    let purl = "#event=http://purl.obolibrary.org/obo/GO_1902434";
    for (fragment, id) in [(link.as_str().unwrap(), "e40"), (purl, "GO:1902434")] {
        page.visit(&folder.path("page.html"), fragment);
        assert_eq!(page.texts(OPEN), [id]);
        assert!(is_in_sight(&mut page, ".event[open] summary:focus"));
    }
    page.visit(&folder.path("page.html"), "#event=e999");
    assert!(page.texts("aside")[0].contains("no event “e999”"));
}

#[test]
#[ignore = "needs Chromium"]
fn search_puts_an_exact_id_first_and_shows_its_results_from_the_top() {
    let (_folder, mut page) = long_list();
    page.fill("#search", "e1");
    assert_eq!(page.texts("summary code"), ["e1"]);
    for typed in ["GO:1902434", "go_1902434", "http://purl.obolibrary.org/obo/GO_1902434"] {
        page.fill("#search", typed);
        assert_eq!(page.texts("summary code"), ["GO:1902434", "e34"], "{typed}");
    }
    page.fill("#search", "ion");
    page.value("scrollTo(0, 2000)");
    page.fill("#search", "block");
    assert!(is_in_sight(&mut page, "summary"));
    assert_eq!(page.each(":focus", "e.id"), ["search"]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_focus_stays_in_sight_after_each_key() {
    let (_folder, mut page) = long_list();
    page.click("summary", "e90");
    let steps = [
        ("Tab", "Accept"),
        ("Enter", "Undo"),
        ("Enter", "Accept"),
        ("Tab", "Edit"),
        ("Enter", "Your sentence"),
        ("Escape", "Edit"),
        ("Enter", "Your sentence"),
        ("Enter", "Edit"),
    ];
    for (key, focused) in steps {
        page.press(key);
        assert_eq!(page.each(":focus", "e.ariaLabel ?? e.textContent"), [focused], "{key}");
        assert!(is_in_sight(&mut page, ":focus"), "{focused}");
    }
    for _ in 0..20 {
        page.press("Shift+Tab");
        assert!(is_in_sight(&mut page, ":focus"));
    }
    page.click(".pager a", "Next");
    assert!(is_in_sight(&mut page, ":focus"));
    page.click(".legend a", "agent");
    assert_eq!(page.texts(":focus"), ["agent"]);
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_narrow_window_what_needs_attention_shows_its_sentences() {
    let (_folder, mut page) = long_list();
    page.resize(390);
    for (selector, text) in
        [(".tile", "no evidence"), (".tile", "no label"), ("aside .chip", "GO:")]
    {
        page.click(selector, text);
        assert!(is_in_sight(&mut page, "summary"), "{text}");
    }
    page.click(".tile", "no label");
    for view in ["Paragraphs", "Changes"] {
        page.click("#tabs a", view);
        assert_eq!(page.value("document.documentElement.scrollWidth <= innerWidth"), true);
    }
}
