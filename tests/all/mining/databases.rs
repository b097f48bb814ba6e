//! The files of databases, through `build` and `generate`.

use crate::common::{Folder, with_fixtures};

const BUILD: &str = "build --quiet --no-wordnet --strict --out model --kb";

fn sentences(folder: &Folder, arguments: &str) -> Vec<String> {
    let run = folder.ok(&format!("generate --model model {arguments}"));
    run.out.lines().map(str::to_owned).collect()
}

#[test]
fn annotations_take_their_labels_from_an_ontology_in_any_order_or_from_the_model() {
    let folder =
        with_fixtures(&["databases/genes.gaf", "databases/terms.obo", "databases/facts.csv"]);
    folder.ok(&format!("{BUILD} genes.gaf --kb terms.obo"));
    let own = sentences(&folder, "");
    assert!(own[0].contains("kinase activity"), "{own:?}");
    assert!(own[2].contains("nucleus"), "a merged id has the label of its term: {own:?}");
    assert_eq!(sentences(&folder, "genes.gaf"), own);
    folder.ok(&format!("{BUILD} facts.csv"));
    assert!(sentences(&folder, "genes.gaf")[0].contains("GO:0016301"));
    for files in ["genes.gaf terms.obo", "terms.obo genes.gaf"] {
        assert!(sentences(&folder, files)[0].contains("kinase activity"));
    }
}

#[test]
#[ignore = "needs the reference data"]
fn the_files_of_real_databases_build_and_give_a_sentence_for_each_event() {
    let data =
        std::env::var("FRAMEWRIGHT_DATA").expect("FRAMEWRIGHT_DATA names the reference data");
    for (file, events) in [
        ("databases/go/wormbase.gaf", 407),
        ("databases/graphs", 539),
        ("databases/pathways/indra_statements.json", 210),
        ("databases/pathways/korkut_stmts.sif", 971),
        ("databases/pathways/bionlp-pc-train.tar.gz", 3826),
    ] {
        let folder = Folder::new();
        folder.ok(&format!("{BUILD} {data}/{file}"));
        assert_eq!(sentences(&folder, "").len(), events, "{file}");
    }
}
