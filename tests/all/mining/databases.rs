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
    folder.ok(&format!("{BUILD} facts.csv terms.obo"));
    assert_eq!(sentences(&folder, "genes.gaf"), own);
    folder.ok(&format!("{BUILD} facts.csv"));
    assert!(sentences(&folder, "genes.gaf")[0].contains("GO:0016301"));
    for files in ["genes.gaf terms.obo", "terms.obo genes.gaf"] {
        assert!(sentences(&folder, files)[0].contains("kinase activity"));
    }
}

#[test]
fn the_model_keeps_the_names_of_the_nodes_of_a_graph() {
    let folder = with_fixtures(&["databases/graph_nodes.tsv", "databases/graph_edges.tsv"]);
    folder.ok(&format!("{BUILD} graph_edges.tsv"));
    folder.write("new.tsv", "subject\tpredicate\tobject\nX:2\tbiolink:affects\tX:1\n");
    assert_eq!(sentences(&folder, "new.tsv"), ["Caffeine affects ABC1."]);
}

#[test]
fn the_organism_of_a_gene_does_not_part_its_annotations() {
    let folder = with_fixtures(&["databases/terms.obo"]);
    let row = |evidence, taxon| {
        format!(
            "XB\t1\tABC1\t\tGO:0016301\tPMID:7\t{evidence}\t\tF\t\t\tgene\t{taxon}\t20240101\tXB\n"
        )
    };
    folder.write("genes.gaf", row("IDA", "taxon:9606") + &row("IEA", "NCBITaxon:9606"));
    folder.ok(&format!("{BUILD} genes.gaf terms.obo"));
    assert_eq!(sentences(&folder, ""), ["ABC1 has kinase activity."]);
}

#[test]
#[ignore = "needs the reference data"]
fn the_files_of_real_databases_build_and_give_a_sentence_for_each_event() {
    let data =
        std::env::var("FRAMEWRIGHT_DATA").expect("FRAMEWRIGHT_DATA names the reference data");
    for (file, events) in [
        ("databases/go/wormbase.gaf", 377),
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
