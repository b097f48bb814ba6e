use proptest::prelude::*;

use super::*;
use crate::event::{Arg, EventGraph, OBJECT, Relation, SUBJECT, State};
use crate::input::testing::{Saving, assert_has_line, damaged, text};

const GLYCOLYSIS: &str =
    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/pathways/glycolysis.owl"));

/// BioPAX's names have the empty prefix, and the elements' have `x:`.
const ENTITIES: &str = r#"@prefix : <http://www.biopax.org/release/biopax-level3.owl#> .
@prefix x: <http://example.org/> .
x:in a :CellularLocationVocabulary ; :term "cytosol" .
x:out a :CellularLocationVocabulary ; :term "lumen" .
x:A a :Protein ; :displayName "A" . x:B a :Protein ; :displayName "B" . x:E a :Protein ; :name "E" .
x:AB a :Complex ; :displayName "A:B" ; :component x:A, x:B .
x:AA a :Complex ; :displayName "A dimer" ; :component x:A .
x:ATP a :SmallMolecule ; :displayName "ATP" . x:ADP a :SmallMolecule ; :displayName "ADP" .
x:Na a :SmallMolecule ; :displayName "Na+" ; :cellularLocation x:in .
x:Na2 a :SmallMolecule ; :displayName "Na+" ; :cellularLocation x:out .
x:K a :SmallMolecule ; :displayName "K+" ; :cellularLocation x:in .
x:K2 a :SmallMolecule ; :displayName "K+" ; :cellularLocation x:out .
"#;
const REACTION: &str = "x:R a :BiochemicalReaction ; :conversionDirection 'LEFT_TO_RIGHT' ;";

fn results(turtle: &str) -> Vec<Result<Event, Fault>> {
    read(Syntax::Turtle, format!("{ENTITIES}{turtle}").as_bytes()).unwrap()
}

fn events(turtle: &str) -> Vec<Event> {
    results(turtle).into_iter().map(Result::unwrap).collect()
}

/// An event's words in their order, with nothing inflected and "&" between the fillers of a role.
fn outline(event: &Event) -> String {
    let mut parts = Vec::new();
    for args in event.args.chunk_by(|a, b| a.role == b.role) {
        let phrase = |arg: &Arg| {
            let states = arg.state.iter().map(|state| match state {
                State::Modified { modification, site, negated } => {
                    let (not, site) = (if *negated { "no " } else { "" }, site.as_deref());
                    format!(" ({not}{modification} {})", site.unwrap_or("anywhere"))
                }
                State::Located { location } => format!(" (in {location})"),
                other => format!(" ({other:?})"),
            });
            let name = arg.words.called.as_deref().unwrap_or(arg.filler.name());
            name.to_owned() + &states.collect::<String>()
        };
        let fillers = args.iter().map(phrase).collect::<Vec<_>>().join(" & ");
        parts.push(match args[0].role.as_str() {
            SUBJECT => format!("{fillers} {}", event.event),
            OBJECT => fillers,
            role => format!("{role} {fillers}"),
        });
    }
    parts.join(" ")
}

fn outlines(turtle: &str) -> Vec<String> {
    events(turtle).iter().map(outline).collect()
}

fn from_xml(bytes: impl AsRef<[u8]>) -> Vec<Event> {
    let all = read(Syntax::RdfXml, text(bytes).into_reader()).unwrap();
    all.into_iter().map(Result::unwrap).collect()
}

#[test]
fn a_pathway_gives_its_events_with_their_group_and_references() {
    let events = from_xml(GLYCOLYSIS);
    assert_eq!(
        events.iter().map(outline).collect::<Vec<_>>(),
        [
            "glucose translocates from the extracellular region to the cytosol",
            "HK1 catalyzes the conversion of glucose & ATP into G6P & ADP in the cytosol",
            "G6P allosterically inhibits the conversion of glucose & ATP into G6P & ADP by HK1 in the cytosol",
        ]
    );
    let references: Vec<_> = events.iter().map(|event| event.references.join(" ")).collect();
    assert_eq!(references, ["", "PMID:7", "PMID:8"]);
    assert_eq!(events[1].id.as_deref(), Some("http://example.org/glycolysis#Trapping"));
    for event in events {
        assert_eq!(event.group.as_deref(), Some("Reactome:R-XXX-1"));
        assert_eq!(event.group_title.as_deref(), Some("Glucose uptake"));
        assert!(event.review.is_empty());
    }
}

#[test]
fn each_step_of_a_pathway_precedes_the_next_and_a_regulation_is_no_step() {
    let graph = EventGraph::new(events(&format!(
        "{REACTION} :left x:A, x:B ; :right x:AB .
        x:S a :Degradation ; :left x:AB .
        x:C a :Catalysis ; :controller x:E ; :controlled x:S .
        x:I a :Control ; :controlType 'INHIBITION' ; :controller x:ATP ; :controlled x:S .
        x:one a :PathwayStep ; :stepProcess x:R ; :nextStep x:two .
        x:two a :BiochemicalPathwayStep ; :stepConversion x:S ; :stepProcess x:C, x:I ."
    )));
    let edges = graph.edges().iter().map(|edge| (edge.from, edge.to, edge.relation));
    assert_eq!(Vec::from_iter(edges), [(0, 1, Relation::Precedes)]);
    assert_eq!(graph.events()[0].args.len(), 3, "the order adds no argument");
}

#[test]
fn the_two_sides_tell_the_kind_of_change() {
    let count = |entity, number| {
        format!(
            ":participantStoichiometry [ :physicalEntity x:{entity} ; :stoichiometricCoefficient {number} ]"
        )
    };
    for (sides, expected) in [
        (":left x:A, x:B ; :right x:AB", "A & B assembles into the A:B complex"),
        (":left x:AB ; :right x:A, x:B", "the A:B complex dissociates into A & B"),
        (":left x:ATP, x:A ; :right x:AB", "A & ATP is converted into the A:B complex"),
        (":left x:A", "A is consumed"),
        (":right x:A", "A is produced"),
        (":left x:A ; :right x:B ; :spontaneous true", "A is spontaneously converted into B"),
        (":left x:Na ; :right x:K2", "Na+ (in cytosol) is converted into K+ (in lumen)"),
        (
            &format!(":left x:A ; :right x:AA ; {}", count("A", "2.0")),
            "A & A assembles into the A dimer",
        ),
        (
            &format!(":left x:ATP ; :right x:ADP ; {}", count("ATP", "0.5")),
            "a reaction results in the conversion of 0.5 molecules of ATP into ADP",
        ),
        (
            ":left x:Na, x:K2, x:ATP ; :right x:Na2, x:K, x:ADP",
            "Na+ translocates from the cytosol to the lumen in exchange for K+ with the conversion of ATP into ADP",
        ),
    ] {
        assert_eq!(outlines(&format!("{REACTION} {sides} .")), [expected]);
    }
    for (other, expected) in [
        (":Degradation ; :left x:A", "A is degraded"),
        (
            ":TemplateReaction ; :product x:A ; :template [ a :Dna ; :name 'a' ]",
            "A is expressed from a",
        ),
        (":MolecularInteraction ; :participant x:A, x:B", "A interacts with B"),
    ] {
        assert_eq!(outlines(&format!("x:R a {other} .")), [expected]);
    }
}

#[test]
fn a_direction_is_followed_and_never_guessed_in_silence() {
    let reaction = "x:R a :BiochemicalReaction ; :left x:A ; :right x:B";
    let catalysis = "[] a :Catalysis ; :controller x:E ; :controlled x:R";
    let step =
        "[] a :BiochemicalPathwayStep ; :stepConversion x:R ; :stepDirection 'RIGHT-TO-LEFT'";
    for (more, expected) in [
        ("; :conversionDirection 'RIGHT-TO-LEFT'", "B is converted into A"),
        ("; :conversionDirection 'REVERSIBLE'", "A is reversibly converted into B"),
        (&format!(". {step}"), "B is converted into A"),
        (
            &format!(
                "; :conversionDirection 'REVERSIBLE' . {catalysis} ; :catalysisDirection 'RIGHT-TO-LEFT'"
            ),
            "E catalyzes the conversion of B into A",
        ),
    ] {
        let events = events(&format!("{reaction} {more} ."));
        assert_eq!((outline(&events[0]).as_str(), events[0].review.len()), (expected, 0));
    }
    assert!(events(&format!("{reaction} ."))[0].review[0].contains("no direction"));
}

#[test]
fn a_control_keeps_its_sign() {
    for (control, expected) in [
        (":Control ; :controlType 'ACTIVATION'", "E promotes the consumption of A"),
        (":Control ; :controlType 'INHIBITION'", "E inhibits the consumption of A"),
        (":Catalysis ; :controlType 'INHIBITION'", "E inhibits the consumption of A"),
        (":Control", "E regulates the consumption of A"),
        (":Catalysis ; :controller x:B", "B & E jointly catalyzes the consumption of A"),
    ] {
        let all = outlines(&format!(
            "{REACTION} :left x:A . [] a {control} ; :controller x:E ; :controlled x:R ."
        ));
        assert_eq!(all.last().unwrap(), expected);
    }
    let pathway = "[] a :Control ; :controlType 'INHIBITION' ; :controller x:E ; :controlled [ a :Pathway ; :name 'Growth' ] .";
    assert_eq!(outlines(pathway), ["E inhibits the pathway \"Growth\""]);
}

#[test]
fn an_enzyme_that_acts_on_itself_is_named_once() {
    let catalysis = "[] a :Catalysis ; :controller x:A ; :controlled x:R";
    assert_eq!(
        outlines(&format!("{REACTION} :left x:ATP, x:A ; :right x:B, x:ADP . {catalysis} .")),
        ["A catalyzes its own conversion into B & ADP with the consumption of ATP"]
    );
}

/// The event in which this entity is used up.
fn consumed(entity: &str) -> Event {
    events(&format!("{REACTION} :left x:X . x:X a {entity} .")).remove(0)
}

#[test]
fn a_modification_is_a_state_unless_the_name_shows_it_or_it_is_not_understood() {
    for (name, property, term, expected, reasons) in [
        ("X", "feature", "O-phospho-L-threonine", "X (phosphorylation T308)", 0),
        ("X", "feature", "O4'-phospho-L-tyrosine", "X (phosphorylation Y308)", 0),
        ("X", "notFeature", "N6-acetyl-L-lysine", "X (no acetylation K308)", 0),
        ("X", "feature", "ubiquitinylated residue", "X (ubiquitination residue 308)", 0),
        ("p-T308-X", "feature", "O-phospho-L-threonine", "p-T308-X", 0),
        ("X", "feature", "O-phosphopantetheine-L-serine", "X", 1),
    ] {
        let event = consumed(&format!(
            ":Protein ; :displayName '{name}' ; :{property} [ a :ModificationFeature ;
            :modificationType [ :term \"{term}\" ] ; :featureLocation [ :sequencePosition 308 ] ]"
        ));
        assert_eq!(outline(&event), format!("{expected} is consumed"));
        assert_eq!((event.review.len(), event.unsaid.len()), (reasons, reasons), "{term}");
    }
}

#[test]
fn no_id_stands_as_a_name() {
    for (entity, expected, reasons) in [
        (":Protein ; :entityReference [ a :ProteinReference ; :name 'TP53' ]", "TP53", 0),
        (":SmallMolecule ; :name 'H<sub>2</sub>O'", "H2O", 0),
        (":Complex ; :component x:A, x:B", "a complex of A and B", 0),
        (":Protein ; :displayName 'A, B' ; :memberPhysicalEntity x:A, x:B", "either A or B", 0),
        (":Complex ; :component x:X", "an unnamed complex", 1),
        (":Protein", "an unnamed protein", 1),
    ] {
        let event = consumed(entity);
        assert_eq!(
            (outline(&event), event.review.len()),
            (format!("{expected} is consumed"), reasons)
        );
    }
}

#[test]
fn a_bad_interaction_has_its_line_and_costs_only_itself() {
    for (bad, cause) in [
        (":Transport ; :left x:Lost", "Transport (Bad): its \"left\" is Lost, which"),
        (":Transport ; :left 'A'", "is a text"),
        (":Transport", "has no participant"),
        (":Transport ; :left x:A ; :conversionDirection 'UP'", "conversionDirection is not known"),
        (":Control ; :controlled x:R ; :controlType 'BLOCK'", "controlType is not known"),
        (":Control ; :controlled x:Bad", "no sentence can tell it"),
        (":Control", "controls nothing"),
    ] {
        let results = results(&format!("{REACTION} :left x:A .\nx:Bad a {bad} ."));
        let [Ok(_), Err(fault)] = &results[..] else { panic!("{bad}: {results:?}") };
        assert!(fault.line == 14 && fault.cause.contains(cause), "{fault:?}");
    }
}

#[test]
fn only_a_file_with_elements_is_biopax_and_an_older_level_is_refused_by_name() {
    assert!(recognises(&GLYCOLYSIS[..400]) && recognises(ENTITIES));
    assert!(!recognises(&format!("{}\n<urn:a> :name 'A' .", ENTITIES.lines().next().unwrap())));
    let older = GLYCOLYSIS.replace("level3", "level2");
    assert!(recognises(&older));
    assert!(read(Syntax::RdfXml, older.as_bytes()).unwrap_err().cause.contains("level 1 or 2"));
}

#[test]
#[ignore = "needs FRAMEWRIGHT_DATA"]
fn every_reaction_of_reactome_is_told_with_its_pathway_and_needs_no_review() {
    let data = std::env::var("FRAMEWRIGHT_DATA").expect("FRAMEWRIGHT_DATA is not set");
    for (name, count) in [("proline", 4), ("bmp", 17)] {
        let path = format!("{data}/databases/pathways/reactome-{name}.biopax.owl");
        let events = from_xml(std::fs::read(path).unwrap());
        assert_eq!(events.len(), count);
        for event in events {
            println!("{}", outline(&event));
            assert!(event.review.is_empty(), "{:?}", event.review);
            assert!(event.group.is_some_and(|group| group.starts_with("Reactome:R-HSA-")));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn a_pathway_is_the_same_however_it_is_saved(saving in Saving::in_unicode()) {
        prop_assert_eq!(from_xml(saving.apply(GLYCOLYSIS)), from_xml(GLYCOLYSIS));
    }

    #[test]
    fn a_damaged_file_gives_valid_events_and_errors_at_its_lines(bytes in damaged(GLYCOLYSIS)) {
        let all = read(Syntax::RdfXml, text(&bytes).into_reader());
        for result in all.unwrap_or_else(|fault| vec![Err(fault)]) {
            match result {
                Ok(event) => prop_assert!(event.check().is_ok()),
                Err(fault) => assert_has_line(&fault.in_file("kb"), &bytes),
            }
        }
    }
}
