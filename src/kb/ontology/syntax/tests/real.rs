//! Published ontologies, which are not in the repository. `FRAMEWRIGHT_DATA` names their folder.

use std::path::{Path, PathBuf};

use super::*;

fn folder() -> PathBuf {
    Path::new(&std::env::var_os("FRAMEWRIGHT_DATA").expect("FRAMEWRIGHT_DATA is not set"))
        .join("kb")
}

fn file(path: &Path) -> BTreeSet<Statement> {
    let bytes = std::fs::read(path).unwrap();
    let syntax = Syntax::of(&bytes[..bytes.len().min(1 << 16)]).expect("no known syntax");
    statements(syntax, bytes.as_slice()).unwrap_or_else(|e| panic!("{}: {e}", path.display()))
}

#[test]
#[ignore = "needs FRAMEWRIGHT_DATA"]
fn every_published_file_is_read() {
    for entry in walkdir::WalkDir::new(folder()) {
        let path = entry.unwrap().into_path();
        if path
            .extension()
            .is_some_and(|end| ["obo", "ofn", "owl", "ttl"].iter().any(|e| end == *e))
        {
            assert!(!file(&path).is_empty(), "{}", path.display());
        }
    }
}

#[test]
#[ignore = "needs FRAMEWRIGHT_DATA"]
fn what_an_obo_file_says_its_owl_twin_says_too() {
    for (obo, owl) in [
        ("go-transport-derived.obo", "go-transport-derived.ofn"),
        ("cl-blood-immune-slim.obo", "cl-blood-immune-slim.owl"),
    ] {
        let [obo, owl] = [obo, owl].map(|name| file(&folder().join("go").join(name)));
        let aliases: Vec<(String, String)> = obo
            .iter()
            .filter_map(|statement| match statement {
                Statement::Alias(alias, id) => Some((format!("{alias:?}"), format!("{id:?}"))),
                _ => None,
            })
            .collect();
        // An alias sorts elsewhere among the operands than its identifier does.
        let words = |text: &str| -> Vec<String> {
            let mut words: Vec<_> =
                text.split(['(', ')', '[', ']', ',', ' ']).map(String::from).collect();
            words.sort();
            words
        };
        let twin: BTreeSet<_> =
            owl.iter().map(|statement| words(&format!("{statement:?}"))).collect();
        let missing: Vec<String> = obo
            .iter()
            .filter(|statement| !matches!(statement, Statement::Alias(..) | Statement::Ontology(_)))
            .map(|statement| {
                aliases
                    .iter()
                    .fold(format!("{statement:?}"), |text, (alias, id)| text.replace(alias, id))
            })
            .filter(|text| !twin.contains(&words(text)))
            .collect();
        assert_eq!(missing, [""; 0]);
    }
}
