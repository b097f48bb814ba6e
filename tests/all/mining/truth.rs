//! A sentence says what its source does, keeps each name, and tells when it should be read.

use serde_json::{Value, json};

use super::ontologies::best;
use crate::common::{Folder, events};

fn priors() -> Folder {
    Folder::with_model(&["Move object=Ion"], &[], "")
}

fn texts(kb: &str) -> Vec<String> {
    best(kb, "").iter().map(|best| best["text"].as_str().unwrap().to_owned()).collect()
}

/// An OBO file of terms, each written `id name; tag value; ...`.
fn obo(terms: &[&str]) -> String {
    let stanza = |term: &&str| {
        let mut parts = term.split("; ");
        let (id, name) = parts.next().unwrap().split_once(' ').unwrap();
        let kind = if id.starts_with("R:") { "Typedef" } else { "Term" };
        let tags = parts.map(|tag| tag.replacen(' ', ": ", 1) + "\n").collect::<String>();
        format!("[{kind}]\nid: {id}\nname: {name}\n{tags}\n")
    };
    terms.iter().map(stanza).collect()
}

const MODEL: &str = "@prefix : <http://model.geneontology.org/77/> . @prefix o: <http://purl.obolibrary.org/obo/> .
    @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    o:GO_0000001 rdfs:label \"lipase activity\" . o:PR_0000001 rdfs:label \"LIP1\" . o:PR_0000002 rdfs:label \"CLP2\" .
    o:GO_0000002 rdfs:label \"cytosol\" . o:CL_0000001 rdfs:label \"adipocyte\" . o:UBERON_0000001 rdfs:label \"muscle\" .
    :1 a o:GO_0000001 ; o:RO_0002333 :2 . :2 a o:PR_0000001 .";

#[test]
fn a_relation_is_read_as_english_and_never_turned_round() {
    priors().words(&[
        "Secretion object=Insulin blocked-by=Somatostatin => Insulin is secreted; this secretion is blocked by somatostatin.",
        "Inhibition object=Growth inhibited-by=Lithium => Lithium inhibits growth.",
        "Oxidation object=lipids causes=Damage => Lipids are oxidized; this oxidation causes damage.",
        "Digestion object=Starch inhibitor=acarbose => Starch is digested; this digestion is inhibited by acarbose.",
        "Glycolysis involved_in=HK1:gene => HK1 is involved in glycolysis.",
        "Glycolysis involved_in=respiration => Glycolysis is involved in respiration.",
    ]);
}

#[test]
fn a_response_does_not_act_on_an_input_that_its_label_calls_otherwise() {
    let response =
        "X:0000001 response to sucrose; is_a GO:0008150; relationship RO:0002233 X:0000002";
    for (input, sentence) in [
        ("X:0000002 sucrose", "Sucrose elicits a response."),
        ("X:0000002 syrup", "The response to sucrose has syrup as input."),
    ] {
        assert_eq!(texts(&obo(&[response, input])), [sentence]);
    }
}

#[test]
fn the_relation_ontology_keeps_its_directions_and_signs() {
    let process = |relation: &str| {
        format!("X:0000001 fasting; is_a GO:0008150; relationship {relation} X:0000002")
    };
    for (relation, sentence) in [
        ("RO:0003303", "Fasting causes growth."),
        ("RO:0002559", "Fasting is influenced by growth."),
        ("RO:0012014", "Fasting negatively regulates growth in another organism."),
        ("RO:0019001", "Fasting positively regulates growth."),
        ("RO:0002505", "Fasting proceeds via growth."),
        ("RO:0002296", "Fasting results in the development of growth."),
    ] {
        assert_eq!(texts(&obo(&[&process(relation), "X:0000002 growth"])), [sentence]);
    }
    let inverse = "ClassAssertion(:Digest :e1) ObjectPropertyAssertion(RO:0002217 :pepsin :e1)
        ObjectPropertyAssertion(:object :e1 :collagen)";
    assert_eq!(texts(inverse), ["Pepsin digests collagen."]);
}

#[test]
fn a_label_renames_no_participant_and_loses_no_word() {
    let kb = obo(&[
        "X:0000001 Zinin reduction; is_a BFO:0000015; relationship R:1 X:0000008; relationship R:2 X:0000009",
        "X:0000002 wind erosion; is_a BFO:0000015; relationship RO:0000057 X:0000007",
        "X:0000003 bulk export; intersection_of X:0000006; intersection_of RO:0004009 X:0000009",
        "X:0000006 transport; is_a BFO:0000015",
        "X:0000007 wind",
        "X:0000008 nitrobenzene",
        "X:0000009 ammonia",
        "R:1 has specified reactant; is_a RO:0000057",
        "R:2 has specified product; is_a RO:0000057",
    ]);
    let expected = [
        "Zinin reduction uses nitrobenzene and produces ammonia.",
        "Wind participates in wind erosion.",
        "In bulk export, ammonia is transported.",
    ];
    assert_eq!(texts(&kb), expected);
    priors().words(&[
        "IncreaseAmount agent=MYC object=CCND2 => MYC increases the amount of CCND2.",
        "prevents agent=warfarin object=thrombosis => Warfarin prevents thrombosis.",
        "Regulation-Of-Transcription-By-SP1 Participant=BRD4 => BRD4 participates in the regulation of transcription by SP1.",
    ]);
}

#[test]
fn a_product_or_a_tool_is_never_made_the_thing_acted_on() {
    let kb = obo(&[
        "X:0000001 carbonylation; is_a BFO:0000015; relationship RO:0002234 X:0000007",
        "X:0000002 acid digestion assay; intersection_of X:0000006; intersection_of OBI:0000293 X:0000008",
        "X:0000003 phosphorylation; is_a BFO:0000015; relationship RO:0002233 X:0000009; relationship RO:0002233 X:0000010",
        "X:0000004 Petasis coupling; is_a BFO:0000015; relationship BFO:0000050 X:0000005",
        "X:0000005 Petasis synthesis; is_a BFO:0000015",
        "X:0000006 digestion; is_a BFO:0000015",
        "X:0000007 acetate",
        "X:0000008 beaker",
        "X:0000009 ATP",
        "X:0000010 glucose",
        "X:0000011 Wolff rearrangement; is_a BFO:0000015; relationship RO:0002505 X:0000007",
        "X:0000012 oxidative acetate synthesis; is_a BFO:0000015; relationship RO:0002234 X:0000007",
        "X:0000013 precipitation; is_a BFO:0000015; relationship OBI:0000293 X:0000008",
        "X:0000014 glucose phosphorylation; is_a BFO:0000015; relationship RO:0002233 X:0000009; relationship RO:0002233 X:0000010",
        "X:0000015 coal mining; is_a BFO:0000015; relationship RO:0002234 X:0000016",
        "X:0000016 coal dust",
    ]);
    let expected = [
        "Carbonylation produces acetate.",
        "An acid digestion assay uses beakers.",
        "Phosphorylation acts on ATP and glucose.",
        "Petasis coupling occurs as part of Petasis synthesis.",
        "Wolff rearrangement proceeds via acetate.",
        "Oxidative acetate synthesis produces acetate.",
        "Precipitation uses beakers.",
        "Glucose phosphorylation acts on glucose and ATP.",
        "Coal mining produces coal dust.",
    ];
    assert_eq!(texts(&kb), expected);
    priors().words(&["Carbonylation result=acetate => Carbonylation produces acetate."]);
}

#[test]
fn a_role_that_is_realized_is_said_with_its_bearer() {
    let kb = "SubClassOf(X:0000001 BFO:0000015) AnnotationAssertion(rdfs:label X:0000001 \"titration\")
        AnnotationAssertion(rdfs:label X:0000002 \"analyte role\") AnnotationAssertion(rdfs:label X:0000003 \"acetate\")
        SubClassOf(X:0000001 ObjectSomeValuesFrom(BFO:0000055
            ObjectIntersectionOf(X:0000002 ObjectSomeValuesFrom(RO:0000081 X:0000003))))";
    assert_eq!(texts(kb), ["A titration realizes the analyte role of acetate."]);
}

#[test]
fn a_number_is_said_even_of_what_has_no_plural() {
    let kb = |name| {
        format!(
            "SubClassOf(:Remove ObjectExactCardinality(3 :object :T)) AnnotationAssertion(rdfs:label :T \"{name}\")"
        )
    };
    assert_eq!(texts(&kb("GTP")), ["Three molecules of GTP are removed."]);
    assert_eq!(texts(&kb("corpus callosum")), ["Three corpora callosa are removed."]);
    assert_eq!(texts(&kb("B cell, mature")), ["Three B cells, mature, are removed."]);
}

#[test]
fn a_model_loses_no_fact_and_shows_no_node() {
    let facts = ":3 a o:PR_0000002 ; o:RO_0002326 :1 . :1 o:BFO_0000066 :4 .
        :4 a o:GO_0000002 ; o:BFO_0000050 :5 . :5 a o:CL_0000001 ; o:BFO_0000050 :6 . :6 a o:UBERON_0000001 .";
    let sentence = &texts(&format!("{MODEL} {facts}"))[0];
    assert!(sentence.contains("the cytosol of an adipocyte of"), "{sentence}");
    assert!(sentence.ends_with("muscle; CLP2 contributes to this activity."), "{sentence}");

    let denied = ":1 o:BFO_0000066 :4 ; o:RO_0002233 :5 . :4 a [ owl:complementOf o:GO_0000002 ] .";
    let found = &best(&format!("{MODEL} {denied}"), "")[0];
    assert_eq!(found["text"], "LIP1 carries out lipase activity.");
    assert_eq!(found["unsaid"], json!(["has input: something unnamed", "occurs in: not cytosol"]));
    assert_eq!(found["review"], json!(["a denial is left out (occurs in: not cytosol)"]));
}

#[test]
fn a_name_keeps_its_form() {
    priors().words(&[
        "Acquire agent=Pfizer object=Arena+Pharmaceuticals time=2022 => Pfizer acquires Arena Pharmaceuticals in 2022.",
        "Leave agent=Apple:Company object=United+Kingdom => Apple leaves the United Kingdom.",
        "Secretion agent=Bacillus+subtilis object=surfactin => Bacillus subtilis secretes surfactin.",
        "Infect agent=Zika+virus object=Homo+sapiens:Organism => A Zika virus infects Homo sapiens.",
        "Inhibition Cause=dasatinib Theme=rabies => Dasatinib inhibits rabies.",
        "Bind agent=CD44 object=White+blood+cell => CD44 binds a white blood cell.",
        "Bind agent=CD44 object=SAM+domain => CD44 binds a SAM domain.",
        "Unplug object=Pore => A pore is unplugged.",
    ]);
}

#[test]
fn the_case_of_a_role_decides_nothing_and_its_company_does() {
    priors().words(&[
        "Cut instrument=Trypsin object=Collagen => Trypsin cuts collagen.",
        "Cut INSTRUMENT=Trypsin Object=Collagen => Trypsin cuts collagen.",
        "Treat instrument=Trypsin theme=Collagen => Collagen is treated with trypsin.",
        "Treat Instrument=Trypsin Theme=Collagen => Collagen is treated with trypsin.",
    ]);
}

#[test]
fn a_verb_may_have_the_recipient_or_the_effect_as_its_subject() {
    priors().words(&[
        "Receive recipient=neurons object=lactate donor=astrocytes => Neurons receive lactate from astrocytes.",
        "Regulation@depend Cause=VEGF Theme=angiogenesis => Angiogenesis depends on VEGF.",
        "Regulation@require Cause=VEGF Theme=angiogenesis => Angiogenesis requires VEGF.",
        "Export-Of-Urea-By-Cell agent=UT1 object=Urea base=Cell => UT1 exports urea from a cell.",
    ]);
}

#[test]
fn a_guess_and_a_missing_label_are_reasons_for_review() {
    let folder = priors();
    let review = |event, options| folder.candidates(event, options)[0]["review"].clone();
    assert_eq!(review("Cut agent=Trypsin object=Collagen", ""), json!([]));
    assert_eq!(
        review("Cut r1=Trypsin object=Collagen", ""),
        json!(["the place of the role \"r1\" is a guess"])
    );
    assert_eq!(review("Zorp object=Collagen", ""), json!(["the words for \"Zorp\" are a guess"]));
    assert_ne!(review("Cut agent=Trypsin object=Collagen", "--scorer ling"), json!([]));
    for (predicate, is_guess) in [
        ("awards", true),
        ("studiedIn", true),
        ("treatment", true),
        ("inhibitor", true),
        ("directInhibition", false),
        ("treats", false),
        ("locatedIn", false),
    ] {
        let fact = format!("{predicate} subject=Peru object=Chile");
        assert_eq!(folder.candidates(&fact, "")[0]["review"] != json!([]), is_guess, "{predicate}");
    }

    let given = events(&["Cut object=DNA"])
        + &json!({"event": "Cut", "args": [{"role": "object", "entity": "PR:000001"}]}).to_string();
    let run = |options| folder.pipe(&format!("generate --model model - {options}"), &*given);
    assert!(
        !run("--format csv").ends(0, &["1 of 2 sentences needs review"]).out.contains("review")
    );
    let table = run("--format csv --review").out;
    assert!(
        table.contains(",unsaid,review\n") && table.ends_with(",PR:000001 has no label\n"),
        "{table}"
    );
}

#[test]
fn facts_are_worded_from_their_predicates_in_any_tense() {
    let folder = priors();
    let cases = [
        ("statins", "treats", "hyperlipidemia", "Statins treat hyperlipidemia."),
        (
            "Warfarin",
            "contraindicated_in",
            "pregnancy",
            "Warfarin is contraindicated in pregnancy.",
        ),
        ("Peru", "capital", "Lima", "The capital of Peru is Lima."),
        ("Lima", "is_a", "City", "Lima is a city."),
        ("Lima", "founded", "1535-01-18", "Lima was founded on January 18, 1535."),
        (
            "Lake_Titicaca",
            "surfaceArea",
            "83720.0 (squareKilometres)",
            "The surface area of Lake Titicaca is 83,720 square kilometres.",
        ),
        ("Lima", "postalCode", "15001", "The postal code of Lima is 15001."),
        ("ATM", "phosphorylation", "CHEK2", "ATM phosphorylates CHEK2."),
        ("p53", "transcriptional regulation", "MDM2", "p53 transcriptionally regulates MDM2."),
        ("MDM2", "polyubiquitination", "p53", "MDM2 polyubiquitinates p53."),
        ("OGT", "O-glycosylation", "MYC", "OGT O-glycosylates MYC."),
        ("ATM", "up-regulation", "CHEK2", "ATM upregulates CHEK2."),
        ("CASP3", "cleavage", "PARP1", "CASP3 is linked to PARP1 by cleavage."),
        (
            "SRC",
            "tyrosine phosphorylation",
            "FAK",
            "SRC is linked to FAK by tyrosine phosphorylation.",
        ),
        ("Wyeth", "parentOrganization", "Pfizer", "The parent organization of Wyeth is Pfizer."),
        ("Curie", "occupation", "chemistry", "The occupation of Curie is chemistry."),
        ("ATM", "up-regulates", "CHEK2", "ATM upregulates CHEK2."),
        ("Aspirin", "may_prevent", "thrombosis", "Aspirin may prevent thrombosis."),
        ("Aspirin", "does_not_treat", "rabies", "Aspirin does not treat rabies."),
        ("Pfizer", "acquired", "Wyeth", "Pfizer acquired Wyeth."),
        ("Pizarro", "founded", "Lima", "Pizarro founded Lima."),
        ("Austen", "wrote", "Emma", "Austen wrote Emma."),
        ("Bombay", "called", "Mumbai", "Bombay is called Mumbai."),
        ("Curie", "workedIn", "Paris", "Curie worked in Paris."),
        ("Pfizer", "owns", "Wyeth", "Pfizer owns Wyeth."),
        ("Curie", "award", "Davy_Medal", "The award of Curie is Davy Medal."),
        ("Peru", "hasToItsSouth", "Chile", "Peru has Chile to its south."),
        ("Lima", "listedByUNESCO", "1988", "Lima was listed by UNESCO in 1988."),
        ("Peru", "headOfState/Monarch", "Ana", "The head of state/monarch of Peru is Ana."),
    ];
    let rows: String = cases.iter().map(|(s, p, o, _)| format!("{s}\t{p}\t{o}\n")).collect();
    folder.write("facts.tsv", format!("subject\tpredicate\tobject\n{rows}"));
    let found = folder.ok("generate --model model facts.tsv").out;
    assert_eq!(Vec::from_iter(found.lines()), cases.map(|case| case.3));
    assert!(
        folder
            .ok("generate --model model facts.tsv --tense past")
            .out
            .starts_with("Statins treated")
    );
}

#[test]
fn states_modality_and_propbank_roles_are_said() {
    let folder = priors();
    folder
        .words(&["Move ARG0=Kinesin ARG1=vesicles ARG4=axons => Kinesin moves vesicles to axons."]);
    let state = json!([{"active": true}, {"modification": "phosphorylation", "site": "T308"}]);
    let event = json!({"event": "Inhibition", "modality": "possible", "references": ["PMID:7"], "args": [
        {"role": "agent", "entity": "AKT1", "state": state}, {"role": "object", "entity": "GSK3B"}]});
    let found: Value =
        folder.pipe("generate --model model - --format jsonl", event.to_string()).json();
    let best = &found["candidates"][0];
    assert_eq!(best["text"], "Active AKT1 phosphorylated on T308 may inhibit GSK3B.");
    assert_eq!(
        (&best["links"][0]["span"], &best["references"]),
        (&json!([7, 11]), &json!(["PMID:7"]))
    );
}

#[test]
fn a_numbered_name_takes_no_article_and_an_obsolete_term_needs_review() {
    let folder = priors();
    folder.words(&["Inhibition object=target+of+rapamycin+complex+1 => Target of rapamycin complex 1 is inhibited."]);
    let best = folder.candidates("Inhibition object=obsolete+growth", "").swap_remove(0);
    assert_eq!(best["review"], json!(["the term \"growth\" is obsolete"]));
}

#[test]
fn a_current_term_is_no_alternative_id_and_a_label_keeps_what_narrows_it() {
    let kb = obo(&[
        "X:0000001 settling; is_a GO:0008150; relationship RO:0000057 X:0000002",
        "X:0000002 silt; def \"Fine grains.\" []",
        "X:0000003 brine; alt_id X:0000002",
        "X:0000004 catalytic activity; is_a GO:0003674",
        "X:0000005 catalytic activity, acting on silt; intersection_of X:0000004; intersection_of RO:0004009 X:0000002",
    ]);
    let texts = texts(&kb).join(" ");
    assert!(
        !texts.to_lowercase().contains("brine") && texts.contains("activity, acting on silt"),
        "{texts}"
    );
}
