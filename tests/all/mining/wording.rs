//! The realiser's English, from names and a lexicon, with no corpus unless one is given.

use crate::common::Folder;
use serde_json::json;

fn priors() -> Folder {
    Folder::with_model(&["Move object=Ion"], &[], "")
}

#[test]
fn verbs_agree_and_inflect() {
    priors().words(&[
        "Carry agent=Erythrocytes object=Oxygen => Erythrocytes carry oxygen.",
        "Take-Up object=Glucose object=Sodium object=Water => Glucose, sodium and water are taken up.",
        "Break-Down agent=Amylase object=Starch => Amylase breaks down starch.",
        "Hold-Together object=Helix object=Helix => Two helices are held together.",
        "Divide object=Nuclei => Nuclei divide.",
        "Cell_death@die Theme=Neuron => A neuron dies.",
    ]);
}

#[test]
fn articles_go_by_class_and_sound_and_names_keep_their_case() {
    priors().words(&[
        "Remove agent=Enzyme object=Uracil-Base origin=DNA => An enzyme removes a uracil base from DNA.",
        "Import object=Sulfate destination=Cytosol => Sulfate is imported into the cytosol.",
        "Activation Cause=cAMP Theme=kinase:Protein => cAMP activates kinase.",
        "Inhibition Cause=mTOR Theme=Parkin:Gene_or_gene_product => mTOR inhibits Parkin.",
        "Methylation Theme=H3 Site=9:Amino_acid => H3 is methylated at residue 9.",
        "Export Theme=p38 FromLoc=nuclear:Cellular_component => p38 is exported from the nuclear compartment.",
    ]);
}

#[test]
fn roles_become_modifiers_and_verbs() {
    let folder = priors();
    folder.words(&[
        "Digest object=Starch site=Lysosome base=animal+cells => Starch is digested in the lysosomes of animal cells.",
        "Digest agent=Amylase object=Starch raw-material=Water result=Maltose => Amylase digests starch, using water and producing maltose.",
        "Cut agent=Trypsin object=Collagen result=Inflammation => Trypsin cuts collagen, resulting in inflammation.",
        "Cut agent=Trypsin object=Collagen cofactor=Zinc => Trypsin cuts collagen with zinc as the cofactor.",
        "Cut agent=Trypsin instrument=Trypsin object=Collagen => Trypsin cuts collagen.",
    ]);
    let link =
        &folder.candidates("Digest object=Starch site=Lysosome base=Cell", "")[0]["links"][2];
    assert_eq!(
        *link,
        json!({"role": "base", "entity": "Cell", "slot": "modifier", "span": [40, 44]})
    );
}

#[test]
fn an_event_without_a_verb_gets_a_general_one() {
    priors().words(&[
        "Photosynthesis site=chloroplasts result=Glucose => Photosynthesis occurs in chloroplasts, producing glucose.",
        "Glycolysis agent=Yeast => Yeast carries out glycolysis.",
        "Apoptosis Theme=neurons => Neurons undergo apoptosis.",
        "Angiogenesis Cause=VEGF => VEGF causes angiogenesis.",
        "Mitosis => Mitosis occurs.",
        "Cellulose-Digestion object=Cellulose => Cellulose is digested.",
        "Cellulose-Digestion agent=Cellulase => Cellulase digests cellulose.",
    ]);
}

#[test]
fn reciprocal_roles_face_each_other() {
    priors().words(&[
        "Binding Theme=p53 Theme=MDM2 => p53 binds MDM2.",
        "Interaction Theme=p53 Theme2=MDM2 => p53 interacts with MDM2.",
        "Dissociation Theme=p53 Theme=MDM2 => p53 dissociates from MDM2.",
        "Degradation Theme=p53 Theme=MDM2 => p53 and MDM2 are degraded.",
        "Enter object=Calcium destination=Cytosol => Calcium enters the cytosol.",
    ]);
}

#[test]
fn negation_covers_the_whole_event() {
    priors().words(&[
        "!Phosphorylation Cause=ATM Theme=p53 => ATM does not phosphorylate p53.",
        "!Digest object=lipids result=Glycerol => Lipids are not digested to produce glycerol.",
        "!Photosynthesis site=roots => Photosynthesis does not occur in roots.",
    ]);
}

#[test]
fn nested_events_are_noun_phrases_with_links_of_their_own() {
    let folder = priors();
    folder.words(&[
        "Regulation@promote Cause=ATM Theme=[Phosphorylation,Theme=p53] => ATM promotes the phosphorylation of p53.",
        "Negative_regulation Cause=[Binding,Theme=p53,Theme=MDM2] Theme=p21 => The binding of p53 to MDM2 negatively regulates p21.",
        "Inhibit Cause=ATM Theme=[Binding,Product=mTORC1] => ATM inhibits the binding that produces mTORC1.",
"Induction Cause=[!Expression,Theme=p53] Theme=Cancer => The absence of the expression of p53 induces cancer.",
    ]);
    let link = &folder.candidates("Inhibit Theme=[Expression,Theme=p53]", "")[0]["links"][0];
    assert_eq!([&link["span"], &link["links"][0]["span"]], [&json!([4, 21]), &json!([18, 21])]);
}

#[test]
fn the_lexicon_decides_and_match_words_are_never_written() {
    let folder = Folder::new();
    let rows = "concept,kind,verb,noun,plural,use\nCut,event,cut,,,match\nCut,event,sever,,,\nLyse,event,lyse,,,match\n\
        Dock,event,bind to,,,\nM,entity,,transcript,transcripts,match\nM,entity,,mRNA,mRNAs,\nCell,entity,,cytoplast,,\n";
    folder.write("words.csv", rows);
    let corpus = [(30, "we/PRP/2/nsubj cut/VBP/0/root transcript/NN/2/dobj")];
    folder.build(&["Cut object=M"], &corpus, "--lexicon words.csv");
    folder.words(&[
        "Cut agent=Cell object=M => Cytoplast severs an mRNA.",
        "Lyse object=Cell => Cytoplast undergoes lysis.",
        "Dock object=M destination=Cell => An mRNA is bound to cytoplast.",
    ]);
}

#[test]
fn the_corpus_teaches_number_and_countability() {
    let corpus = [
        (6, "we/PRP/2/nsubj move/VBP/0/root glorp/NN/2/dobj"),
        (6, "we/PRP/2/nsubj move/VBP/0/root blicks/blick/NNS/2/dobj"),
        (6, "we/PRP/2/nsubj move/VBP/0/root the/DT/4/det wug/NN/2/dobj"),
        (6, "we/PRP/2/nsubj move/VBP/0/root a/DT/4/det florin/NN/2/dobj"),
    ];
    Folder::with_model(&["Move object=glorp object=blick object=wug object=florin"], &corpus, "")
        .words(&[
            "Move object=glorp => Glorp is moved.",
            "Move object=red+blick => Red blicks are moved.",
            "Move object=wug => The wug is moved.",
            "Move object=florin => A florin is moved.",
        ]);
}

#[test]
fn the_inspected_lexicon_can_be_passed_back() {
    let kb = ["Take-Up agent=Root-Hair object=Water object=ions destination=Cytosol"];
    let folder = Folder::with_model(&kb, &[], "");
    let expected = folder.ok("generate --model model").out;
    folder.write("words", folder.ok("inspect --model model --lexicon").out);
    folder.build(&kb, &[], "--lexicon words");
    assert_eq!(folder.ok("generate --model model").out, expected);
}
