//! The index against a plain scan, which knows nothing of rings, shapes or bounds.

use std::cmp::Reverse;

use framewright_core::case::{Attribute, Kind};
use proptest::prelude::*;
use rkyv::rancor::Failure;

use super::net::Draft;
use super::taxonomy::breadth_first;
use crate::generate::Similarity;
use crate::generate::cases::retrieve::{self, FULL, Hit, Probe, Signal, Verbs};
use crate::generate::cases::similarity::Place;
use crate::model::cases::*;

const CONCEPTS: u32 = 40;

#[derive(Clone, Copy, Debug)]
enum Value {
    Concept(u32),
    Unseen(u32),
    Nested,
    Pronoun,
}

/// A value or none for each of the first attributes.
fn values(attributes: usize, unseen: u32) -> impl Strategy<Value = Vec<Option<Value>>> {
    let value = prop_oneof![
        12 => (0..CONCEPTS).prop_map(Value::Concept),
        unseen => (0..CONCEPTS).prop_map(Value::Unseen),
        1 => Just(Value::Nested),
        1 => Just(Value::Pronoun),
    ];
    prop::collection::vec(prop::option::weighted(0.75, value), attributes)
}

fn with_attributes(values: &[Option<Value>]) -> impl Iterator<Item = (Attribute, Value)> {
    (0..).zip(values).filter_map(|(code, value)| Attribute::from_code(code).zip(*value))
}

fn similarity_of(
    taxonomy: &ArchivedTaxonomy,
    measure: Similarity,
    place: Place,
    concept: u32,
) -> i32 {
    let (Place::At(own) | Place::Below(own)) = place;
    let (first, second) = (taxonomy.path(own), taxonomy.path(concept));
    let shared = first.iter().zip(&second).take_while(|(a, b)| a == b).count();
    measure.activation(
        shared,
        [first.len() + usize::from(matches!(place, Place::Below(_))), second.len()],
    )
}

#[test]
fn the_papers_similarity_falls_by_a_twentieth_for_each_step() {
    let activations = [(5, [5, 5]), (4, [5, 6]), (1, [12, 13])]
        .map(|(shared, depths)| Similarity::Distance.activation(shared, depths));
    assert_eq!(activations, [5000, 4250, 0]);
    assert_eq!(Similarity::Depth.activation(4, [5, 5]), 2048);
}

proptest! {
    #[test]
    fn the_index_finds_what_a_scan_does(
        links in prop::collection::vec(any::<prop::sample::Index>(), CONCEPTS as usize),
        cases in prop::collection::vec((0..4u32, values(3, 0)), 1..700),
        query in values(4, 3),
        (verb, is_given) in (0..4u32, any::<bool>()),
        measure in prop::sample::select(&[Similarity::Depth, Similarity::Distance][..]),
        wanted in 1..40usize,
    ) {
        // Every second parent is a recent concept, which makes the tree deep.
        let parent = |(link, concept): (&prop::sample::Index, usize)| {
            concept.saturating_sub(1 + link.index(if concept % 2 == 0 { 2 } else { concept })) as u32
        };
        let (parents, numbers) = breadth_first(&links.iter().zip(0..).map(parent).collect::<Vec<_>>());
        let mut draft = Draft::default();
        for (verb, values) in cases.iter().filter(|(_, values)| values.iter().any(Option::is_some)) {
            let gaps = with_attributes(values).map(|(attribute, value)| {
                let nested = if matches!(value, Value::Nested) { Kind::Clause as u8 } else { 0 };
                Gap { attribute: attribute.code(), nested, is_person: false }
            });
            let concepts = with_attributes(values).filter_map(|(attribute, value)| match value {
                Value::Concept(concept) | Value::Unseen(concept) => Some((attribute, concept)),
                Value::Pronoun => Some((attribute, NO_CONCEPT)),
                Value::Nested => None,
            });
            let template = Template { is_passive: false, gaps: gaps.collect() };
            draft.add(&verb.to_string(), &template, &mut concepts.collect::<Vec<_>>(), [0; 2]);
        }
        let net = rkyv::to_bytes::<Failure>(&draft.finish(&numbers, &[], |_| true).0).unwrap();
        let net = rkyv::access::<ArchivedNet, Failure>(&net).unwrap();
        let taxonomy = rkyv::to_bytes::<Failure>(&Taxonomy { parents, words: Vec::new(), sorts: Vec::new() }).unwrap();
        let taxonomy = rkyv::access::<ArchivedTaxonomy, Failure>(&taxonomy).unwrap();

        let place = |value| match value {
            Value::Concept(concept) => Some(Place::At(concept)),
            Value::Unseen(concept) => Some(Place::Below(concept)),
            _ => None,
        };
        let probe = |(attribute, value)| {
            let other = if matches!(value, Value::Nested) { Signal::Nested } else { Signal::Silent };
            let signal = place(value).map_or(other, |place| Signal::Concept(taxonomy.propagate(place, measure)));
            Probe { attribute, signal }
        };
        let probes: Vec<Probe> = with_attributes(&query).map(probe).collect();
        let probes: Vec<&Probe> = probes.iter().collect();

        let mut scanned = Vec::new();
        for (shape, index) in net.shapes.iter().zip(0..) {
            let cost = retrieve::cost(shape, retrieve::bits(&probes));
            for case in (0..shape.templates.len() as u32).filter(|&case| (shape.verbs.value(case) == verb) == is_given) {
                let activation = |(attribute, value): (Attribute, Value)| {
                    let own = shape.column(attribute).map(|column| column.value(case));
                    match (value, place(value), own) {
                        _ if shape.attributes.to_native() & retrieve::bit(attribute) == 0 => 0,
                        (Value::Pronoun, ..) | (_, Some(_), Some(NO_CONCEPT)) => 0,
                        (_, Some(place), Some(own)) => similarity_of(taxonomy, measure, place, own),
                        _ => FULL,
                    }
                };
                let fit = with_attributes(&query).map(activation).sum::<i32>() - cost;
                scanned.push(Hit { fit: Reverse(fit), shape: index, case, cost });
            }
        }
        scanned.sort_unstable();
        scanned.truncate(wanted);
        let verbs = if is_given { Verbs::Only(verb) } else { Verbs::AllBut(Some(verb)) };
        prop_assert_eq!(net.retrieve(&probes, verbs, wanted), scanned);
    }
}
