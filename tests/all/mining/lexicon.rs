//! The lexicon that is merged from names, vocabularies and the taxonomy.

use std::fs;

use super::models::conllu;
use crate::common::{Folder, fixture, with_fixtures};
use serde_json::json;

const BLOCK: &str = "SubClassOf(:Block :Obstruction) SubClassOf(:Conceal :Obstruction) SubClassOf(:Obstruction :Event)
    SubClassOf(:Block ObjectIntersectionOf(ObjectSomeValuesFrom(:agent :Plasma-Membrane) ObjectSomeValuesFrom(:object :Tumor)))";

fn clause(verb: &str) -> String {
    format!("A/NN/2/nsubj {verb}/VB/0/root B/NN/2/dobj")
}

fn rows(folder: &Folder) -> Vec<String> {
    folder
        .ok("inspect --model model --lexicon")
        .out
        .lines()
        .map(|row| row.replace('\t', "|"))
        .collect()
}

#[test]
fn every_source_is_counted_and_only_the_concepts_own_name_is_said() {
    let folder = with_fixtures(&["vocabulary/descriptors.xml", "vocabulary/synonyms.txt"]);
    folder.write("kb", BLOCK);
    folder.write(
        "corpus",
        conllu(&[
            (1, &clause("block")),
            (2, &clause("prevent")),
            (4, &clause("conceal")),
            (8, &clause("obstruct")),
            (16, &clause("eat")),
        ]),
    );
    folder.ok("build --kb kb --lexicon descriptors.xml synonyms.txt --corpus corpus --out model");
    folder.ok("build --kb kb --lexicon synonyms.txt descriptors.xml --corpus corpus --out other");
    assert_eq!(folder.read("model"), folder.read("other"));
    assert_eq!(
        folder.ok("inspect --model model --event Block --format json").json()["frames"],
        json!({"nsubj,VB,dobj": 15})
    );
    assert_eq!(folder.ok("generate --model model").out, "The plasma membrane blocks a tumor.\n");
    let rows = rows(&folder);
    for row in [
        "Block|event|block|blocking||say|name",
        "Block|event|prevent|||match|list",
        "Block|event|obstruct|obstruction||match|parent",
        "Block|event|conceal|concealing||match|sibling",
        "Plasma-Membrane|entity||plasmalemma||match|list",
        "Tumor|entity||neoplasm|neoplasms|match|mesh",
    ] {
        assert!(rows.iter().any(|own| own == row), "no {row} in {rows:#?}");
    }
    let summary = folder.ok("inspect --model model --format json").json();
    assert_eq!(summary["lexicon_sources"]["mesh"], json!({"entries": 4, "concepts": 2}));
    let coverage = &summary["lexicon_coverage"];
    assert_eq!(
        [&coverage["event"]["mesh"], &coverage["entity"]["mesh"], &coverage["all"]["sibling"]],
        [0.0, 100.0, 33.33]
    );
}

#[test]
fn the_lexicon_may_be_corrected_and_passed_back() {
    let folder = with_fixtures(&["ontology/transport.obo", "ontology/activities.ttl"]);
    let sentences = |options: &str| {
        folder.ok(&format!("build --kb transport.obo activities.ttl --out model {options}"));
        folder.ok("generate --model model").out
    };
    let (before, table) = (sentences(""), folder.ok("inspect --model model --lexicon").out);
    assert!(
        table.contains("proton efflux")
            && !table.contains("acid secretion")
            && !table.contains("taurine export")
    );
    folder.write("words.tsv", &table);
    assert_eq!(sentences("--lexicon words.tsv"), before);
    assert_eq!(folder.ok("inspect --model model --lexicon").out, table);
    let corrected = table
        .replace("GO:9000004\tevent\timport", "GO:9000004\tevent\tpump")
        .replace("\tvacuole\tvacuoles\tsay", "\tsac\tsacs\tsay");
    folder.write("words.tsv", corrected);
    let after = sentences("--lexicon words.tsv");
    assert!(
        after.contains("Taurine is pumped from") && after.contains("from the sac to"),
        "{after}"
    );
    folder.write("words.tsv", "concept,kind,noun\nhydron,entity,H+\n");
    assert!(sentences("--lexicon words.tsv").starts_with("H+ is exported"));
}

#[test]
fn a_verb_is_found_in_a_long_name() {
    let folder = Folder::with_model(&["Cut object=DNA"], &[], "");
    folder.words(&[
        "Cellulose-Digestion agent=Cellulase => Cellulase digests cellulose.",
        "Release-Of-Calcium-Ion-By-Cell site=Synapse => A cell releases a calcium ion at a synapse.",
        "sulfate+import+across+plasma+membrane destination=Cytosol => Sulfate is imported into the cytosol across the plasma membrane.",
        "Facilitated-Diffusion-Of-Ion object=Sodium => Sodium undergoes facilitated diffusion.",
        "!Xylem-Transport object=Water => Water does not undergo xylem transport.",
        "Anaphase object=Cell => A cell undergoes anaphase.",
    ]);
    assert_eq!(
        folder.candidates("Synthesis-Of-Lipid result=Wax", "")[0]["unsaid"],
        json!(["name: lipid"])
    );
}

#[test]
fn a_guess_at_a_verb_needs_the_corpus_which_also_chooses_among_them() {
    let sentence = |corpus: &[(usize, &str)]| {
        let folder =
            Folder::with_model(&["Glorbation agent=ATM object=p53"], corpus, "--no-wordnet");
        folder.ok("generate --model model").out
    };
    let (long, short) = (clause("glorbate"), clause("glorb"));
    assert_eq!(sentence(&[(1, &long)]), "ATM carries out the glorbation of p53.\n");
    assert_eq!(sentence(&[(3, &long), (2, &short)]), "ATM glorbates p53.\n");
    assert_eq!(sentence(&[(3, &long), (5, &short)]), "ATM glorbs p53.\n");
}

#[test]
fn wordnet_or_the_genus_gives_a_verb_that_no_rule_could() {
    let folder = Folder::new();
    for file in fs::read_dir(fixture("wordnet")).unwrap().map(Result::unwrap) {
        folder.write(
            &format!("wordnet/{}", file.file_name().display()),
            fs::read(file.path()).unwrap(),
        );
    }
    let roles = "ObjectSomeValuesFrom(:agent :ATM) ObjectSomeValuesFrom(:object :DNA)";
    folder.write("kb", format!("SubClassOf(:Theft ObjectIntersectionOf(:Event {roles})) SubClassOf(:Zymolysis ObjectIntersectionOf(:Digestion {roles}))"));
    let sentences = |option| {
        folder.ok(&format!("build --kb kb {option} --out model"));
        folder.ok("generate --model model").out
    };
    assert_eq!(sentences("--wordnet wordnet"), "ATM thieves DNA.\nATM digests DNA.\n");
    assert!(sentences("--no-wordnet").starts_with("ATM carries out the theft of DNA."));
    folder.run("build --kb kb --wordnet . --out model").ends(1, &["WordNet"]);
}

#[test]
fn a_child_of_a_wide_parent_has_only_its_nearest_siblings() {
    let folder = Folder::new();
    let child = |number| {
        format!(
            "SubClassOf(:Cut ObjectSomeValuesFrom(:object :X0))\nSubClassOf(:X{number} :Protein)\n"
        )
    };
    folder.write("kb", (0..900).map(child).collect::<String>());
    folder.ok("build --kb kb --out model");
    assert_eq!(rows(&folder).iter().filter(|row| row.ends_with("sibling")).count(), 24);
    assert!(
        folder.ok("inspect --model model --format json").json()["terms"].as_u64().unwrap() < 30
    );
}
