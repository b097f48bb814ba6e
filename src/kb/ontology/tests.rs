//! Whatever an ontology states, cycles and odd labels included, its events are sound.

use proptest::prelude::*;
use proptest::sample::select;

use super::statement::Expression;
use super::*;
use crate::event::Event;

const TERMS: &str = "GO:0008150 GO:1 GO:2 GO:3 CHEBI:1 UniProtKB:P1 http://e.org/kb#Cell_2 _:a";
const RELATIONS: &str =
    "RO:0002333 RO:0004009 RO:0002234 RO:0002338 RO:0002339 RO:0002211 BFO:0000050 enables lacks p";
const WORDS: &str = "transport regulation negative response activity process catabolic establishment \
    of to by into the involved in proton Golgi cell vesicle-mediated complex Hsap é (2-) ,";

fn one_of(names: &'static str) -> impl Strategy<Value = String> {
    select(Vec::from_iter(names.split(' ').map(String::from)))
}

fn statements() -> impl Strategy<Value = Statement> {
    let (term, relation) = (|| one_of(TERMS), || one_of(RELATIONS));
    let class = || term().prop_map(Expression::Class);
    let some = || (relation(), class()).prop_map(|(r, filler)| Expression::Some(r, filler.into()));
    let defined = || (class(), some()).prop_map(|(genus, some)| Expression::And(vec![genus, some]));
    let label = prop::collection::vec(one_of(WORDS), 1..6).prop_map(|words| words.join(" "));
    prop_oneof![
        3 => (term(), label).prop_map(|(term, label)| Statement::Label(term, label)),
        4 => (term(), prop_oneof![class(), some()]).prop_map(|(a, b)| Statement::SubClass(a, b)),
        2 => (term(), defined()).prop_map(|(a, b)| Statement::Equivalent(a, b)),
        1 => (term(), class()).prop_map(|(a, b)| Statement::Instance(a, b)),
        1 => (relation(), relation()).prop_map(|(a, b)| Statement::SubRelation(a, b)),
        2 => (term(), relation(), term(), any::<bool>()).prop_map(
            |(subject, relation, object, holds)| Statement::Fact { subject, relation, object, holds }
        ),
    ]
}

fn events_of(all: Vec<Statement>) -> Vec<Event> {
    let mut statements = Statements::default();
    statements.add_file(all);
    let (criteria, stop) = (EventCriteria::default(), Default::default());
    events(&statements.into_ontology(), &criteria, std::iter::empty(), &stop).unwrap().events
}

proptest! {
    #[test]
    fn the_events_are_valid_and_the_same_in_any_order_of_statements(
        (given, shuffled) in prop::collection::vec(statements(), 5..25)
            .prop_flat_map(|all| (Just(all.clone()), Just(all).prop_shuffle())),
    ) {
        let events = events_of(given);
        prop_assert!(events.iter().all(|event| event.check().is_ok() && !event.args.is_empty()));
        prop_assert_eq!(events, events_of(shuffled));
    }
}
