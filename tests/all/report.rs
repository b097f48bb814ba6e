//! `inspect`, and the page that `--html` writes.

use crate::common::{Folder, with_fixtures};
use serde_json::Value;

/// Writes the page of a model as `page.html`, and returns it.
pub fn page(folder: &Folder, model: &str) -> String {
    let run = folder.run(&format!("inspect --model {model} --html page.html"));
    assert_eq!(run.ends(0, &["wrote page.html"]).out, "");
    String::from_utf8(folder.read("page.html")).unwrap()
}

/// A page's block of JSON, up to where a browser would end it.
pub fn block(page: &str) -> &str {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    rest.split_once("</script").unwrap().0
}

pub fn has_string(page: &str, string: &str) -> bool {
    let data: Value = serde_json::from_str(block(page)).unwrap();
    let pins = data["pins"].as_array().unwrap().iter().map(|pin| &pin["sentence"]);
    data["strings"].as_array().unwrap().iter().chain(pins).any(|own| own == string)
}

#[test]
fn the_page_of_each_format_version_has_every_sentence() {
    let folder = with_fixtures(&["formats/v1.model", "formats/v2.model"]);
    for model in ["v1.model", "v2.model"] {
        let (page, said) = (page(&folder, model), folder.ok(&format!("generate --model {model}")));
        assert!(said.out.lines().count() > 1);
        said.out.lines().for_each(|sentence| assert!(has_string(&page, sentence), "{sentence}"));
    }
}

#[test]
fn a_model_always_gives_the_same_page_which_names_no_other_place() {
    let folder = with_fixtures(&["formats/v2.model"]);
    folder.write("private/v2.model", folder.read("v2.model"));
    let first = page(&folder, "v2.model");
    assert_eq!(page(&folder, "private/v2.model"), first);
    let shell = first.replace(block(&first), "");
    for outside in ["://", "src=", "<link", "url(", "@import"] {
        assert!(!shell.contains(outside), "{outside}");
    }
}

#[test]
fn a_model_is_never_replaced_by_its_page() {
    let folder = with_fixtures(&["formats/v1.model", "formats/v2.model"]);
    let mut names = vec!["v1.model", "./v1.model", "v2.model"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("v1.model", folder.path("link.html")).unwrap();
        names.push("link.html");
    }
    for name in names {
        let before = folder.read(name);
        let run = folder.run(&format!("inspect --model v1.model --html {name}"));
        run.ends(1, &[name, "would replace a model"]);
        assert_eq!(folder.read(name), before);
    }
}

#[test]
fn a_failure_names_its_cause_and_leaves_the_old_page() {
    let folder = with_fixtures(&["formats/v1.model"]);
    let mut damaged = folder.read("v1.model");
    let middle = damaged.len() / 2;
    damaged[middle..middle + 64].iter_mut().for_each(|byte| *byte ^= 1);
    folder.write("damaged.model", damaged);
    folder.write("out/page.html", "old");
    let fails =
        |options, cause| folder.run(&format!("inspect --model {options}")).ends(1, &[cause]);
    fails("damaged.model --html out/page.html", "damaged.model");
    fails("v1.model --event Nothing --html out/page.html", "no event type");
    fails("v1.model --html out", "out: it is not a regular file");
    fails("v1.model --html absent/page.html", "its folder does not exist");
    assert_eq!(folder.read("out/page.html"), b"old");
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 1);
}

#[test]
fn a_view_is_printed_beside_the_page() {
    let folder = with_fixtures(&["formats/v1.model"]);
    let run = folder.ok("inspect --model v1.model --format json --html page.html");
    assert_eq!(run.json()["events"], 3);
    assert!(folder.read("page.html").starts_with(b"<!DOCTYPE html>"));
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    let folder = with_fixtures(&["formats/v1.model"]);
    let fails =
        |view, said| folder.run(&format!("inspect --model v1.model {view}")).ends(1, &[said]);
    fails("--event Blcok", r#"no event type "Blcok"; did you mean "Block"?"#);
    fails("--role objet", r#"no role "objet"; did you mean "object"?"#);
    fails("--role temperature", "it has ");
}

#[test]
fn a_model_with_no_knowledge_base_shows_its_cases_and_no_lexicon() {
    let folder = with_fixtures(&["formats/v2-cases.model", "formats/v2.model"]);
    let summary = |model| folder.ok(&format!("inspect --model {model}")).out;
    assert!(summary("v2.model").contains("lexicon coverage"));
    let of_cases = summary("v2-cases.model");
    assert!(of_cases.contains("cases") && !of_cases.contains("lexicon"), "{of_cases}");
    folder
        .run("inspect --model v2-cases.model --event Block")
        .ends(1, &["without a knowledge base"]);
    assert!(has_string(&page(&folder, "v2-cases.model"), "_ accuse _ of _"));
}
