//! Descriptions of random graphs, read back by a reader that knows nothing of how they were made.

use std::collections::BTreeSet;

use framewright::{Description, Event, EventGraph, Modality, Model};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

const VERBS: [&str; 5] = ["activate", "inhibit", "provide", "bind", "phosphorylate"];
/// The relations that the first three verbs say.
const RELATIONS: [&str; 3] = ["RO:0002629", "RO:0002630", "RO:0002413"];
const PLACES: [&str; 2] = ["nucleus", "cytosol"];

/// A subject, a verb, an object, and whether it is denied and whether it is only possible.
type Fact = (usize, usize, usize, [bool; 2]);

/// What a reader takes from each sentence. Every subject does each verb to every object, a denial or a
/// hedge goes on over a verb with no ending, and "it" is the last subject or, as an object, the last object.
fn read(description: &Description) -> Vec<Vec<Fact>> {
    let mut last_subjects = Vec::new();
    let read_one = |text: &str| {
        let (mut facts, mut subjects, mut verbs) = (Vec::new(), Vec::new(), Vec::new());
        let (mut marks, mut object, mut has_object, mut is_main) = ([false; 2], 0, false, true);
        for word in text.split([' ', ',', '.']) {
            let verb =
                VERBS.iter().position(|&verb| word == verb || word.strip_suffix('s') == Some(verb));
            let is_auxiliary = ["do", "does", "may"].contains(&word);
            if (verb.is_some() || is_auxiliary) && std::mem::take(&mut has_object) {
                verbs.clear();
                marks = if is_auxiliary || word.ends_with('s') { [false; 2] } else { marks };
            }
            let name = word.strip_prefix('G').and_then(|number| number.parse().ok());
            match (word, name) {
                ("It", _) => subjects.clone_from(&last_subjects),
                ("not", _) => marks[0] = true,
                ("may", _) => marks[1] = true,
                ("which", _) => {
                    (last_subjects, is_main) =
                        (std::mem::replace(&mut subjects, vec![object]), false);
                    (verbs, marks, has_object) = Default::default();
                }
                (_, Some(name)) if verbs.is_empty() => subjects.push(name),
                ("it" | "itself", _) | (_, Some(_)) => {
                    object = name.unwrap_or(if word == "it" { object } else { subjects[0] });
                    has_object = true;
                    for &subject in &subjects {
                        facts.extend(verbs.iter().map(|&verb| (subject, verb, object, marks)));
                    }
                }
                _ => verbs.extend(verb),
            }
        }
        if is_main {
            last_subjects = subjects;
        }
        facts
    };
    description.sentences.iter().map(|sentence| &*sentence.text).map(read_one).collect()
}

/// The one description of some events, which must not depend on their order.
fn described(events: Vec<Event>, keys: &[u8]) -> Description {
    let model = Model::priors().unwrap();
    let describer = model.describer().unwrap();
    let describe = |events| describer.describe(&EventGraph::new(events)).next().unwrap().unwrap();
    let mut shuffled = Vec::from_iter(keys.iter().cycle().zip(events.clone()));
    shuffled.sort_by_key(|&(key, _)| key);
    let (own, other) =
        (describe(events), describe(shuffled.into_iter().map(|own| own.1).collect()));
    assert_eq!(json!(own), json!(other));
    let texts = BTreeSet::from_iter(own.sentences.iter().map(|sentence| &sentence.text));
    assert_eq!(texts.len(), own.sentences.len(), "{}", own.text);
    own
}

fn fact(id: usize, &(subject, verb, object, [negated, is_possible]): &Fact) -> Event {
    let mut event =
        Event::fact(format!("G{subject}"), format!("{}s", VERBS[verb]), format!("G{object}"));
    (event.id, event.group, event.negated) = (Some(id.to_string()), Some("all".into()), negated);
    event.modality = is_possible.then_some(Modality::Possible);
    event
}

/// The kinase activity of a gene, as a GO-CAM model has it.
fn activity(gene: usize, place: Option<usize>, edges: &BTreeSet<(usize, usize, usize)>) -> Event {
    let function = |gene: usize, mut args: Vec<Value>| {
        let words = json!({"label": format!("G{gene}")});
        args.push(json!({"role": "RO:0002333", "entity": format!("X:{gene}"), "type": "gene product", "words": words}));
        json!({"event": "GO:0016301", "args": args, "words": {"label": "kinase activity"}, "id": gene.to_string(), "group": "all"})
    };
    let link = |&(_, relation, to): &(usize, usize, usize)| json!({"role": RELATIONS[relation], "event_arg": function(to, Vec::new()), "targets": [to.to_string()]});
    let place = place.map(
        |at| json!({"role": "BFO:0000066", "entity": PLACES[at], "words": {"determiner": "the"}}),
    );
    let args = edges.iter().filter(|edge| edge.0 == gene).map(link).chain(place);
    serde_json::from_value(function(gene, args.collect())).unwrap()
}

fn reaches(from: usize, to: usize, edges: &BTreeSet<(usize, usize, usize)>) -> bool {
    let next = |&gene: &usize| {
        Vec::from_iter(edges.iter().filter(|edge| edge.0 == gene).map(|edge| edge.2))
    };
    pathfinding::directed::bfs::bfs_reach(from, next).any(|gene| gene == to)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn each_sentence_says_the_facts_of_its_events_and_no_other(
        facts in vec((0..6usize, proptest::sample::select(&[0, 1, 3, 4][..]), 0..6usize, [proptest::bool::weighted(0.15); 2]), 1..16),
        keys in vec(any::<u8>(), 16),
    ) {
        let description = described(facts.iter().enumerate().map(|(id, own)| fact(id, own)).collect(), &keys);
        let mut told = BTreeSet::new();
        for (sentence, said) in description.sentences.iter().zip(read(&description)) {
            let ids = Vec::from_iter(sentence.events.iter().map(|id| id.parse::<usize>().unwrap()));
            prop_assert_eq!(BTreeSet::from_iter(said), BTreeSet::from_iter(ids.iter().map(|&id| facts[id])), "{}", description.text);
            told.extend(ids);
        }
        prop_assert_eq!(told.len(), facts.len());
    }

    #[test]
    fn a_pathway_is_told_whole_and_forwards_with_each_activity_in_its_place(
        places in vec(proptest::option::of(0..PLACES.len()), 8),
        edges in proptest::collection::btree_set((0..8usize, 0..RELATIONS.len(), 0..8usize), 0..12),
        keys in vec(any::<u8>(), 8),
    ) {
        let events = places.iter().enumerate().map(|(gene, &place)| activity(gene, place, &edges));
        let description = described(events.collect(), &keys);
        let text = &description.text;
        let said = read(&description).into_iter().flatten().map(|(from, relation, to, _)| (from, relation, to));
        prop_assert_eq!(&BTreeSet::from_iter(said), &edges, "{}", text);

        let (mut first, mut current) = (vec![None; places.len()], None);
        for (index, sentence) in description.sentences.iter().enumerate() {
            let own = PLACES.iter().position(|place| sentence.text.starts_with(&format!("In the {place},")));
            current = own.or(current);
            for gene in sentence.events.iter().map(|id| id.parse::<usize>().unwrap()) {
                first[gene].get_or_insert(index);
                prop_assert!(places[gene] == current || places[gene].is_none() && own.is_none(), "G{}: {}", gene, text);
            }
        }
        prop_assert!(first.iter().all(Option::is_some), "{}", text);
        for &(from, _, to) in edges.iter().filter(|edge| !reaches(edge.2, edge.0, &edges)) {
            prop_assert!(first[from] <= first[to], "G{} G{}: {}", from, to, text);
        }
        let has_cycle = edges.iter().any(|&(from, _, to)| from != to && reaches(to, from, &edges));
        prop_assert_eq!(text.contains("closing"), has_cycle, "{}", text);
    }
}
