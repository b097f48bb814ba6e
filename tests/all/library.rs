//! The library as other programs use it.

use std::thread;

use framewright::{
    Candidate, Edge, Error, Event, EventGraph, Generator, Group, InvalidEvent, Model,
    OwnedGenerator, Scorer,
};

fn model() -> Model {
    Model::open(crate::common::fixture("formats/v2-cases.model")).unwrap()
}

fn candidates(generator: &Generator, events: &[Event]) -> Vec<Vec<Candidate>> {
    events.iter().map(|event| generator.explain(event, 3).unwrap()).collect()
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(OwnedGenerator, EventGraph, Edge, Group)>();
};

#[test]
fn threads_that_share_a_generator_get_what_one_thread_gets() {
    let model = model();
    let mut events: Vec<Event> = model.events().unwrap().map(Result::unwrap).collect();
    events.push(Event::new("Block").with("agent", "wall").with("object", "water"));
    for scorer in [Scorer::Blend, Scorer::M2Ling, Scorer::Cases] {
        let alone = candidates(&model.generator(scorer).unwrap(), &events);
        assert!(alone.iter().any(|candidates| !candidates.is_empty()), "{scorer:?}");
        let shared = model.generator(scorer).unwrap();
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert_eq!(candidates(&shared, &events), alone));
            }
        });
    }
}

#[test]
fn an_event_may_be_nested_negated_and_given_its_verb() {
    let model = model();
    let inner = Event::new("Phosphorylation").with("Theme", "p53");
    let mut event =
        Event::new("Inhibition").with("Cause", String::from("MDM2")).with("Theme", inner);
    (event.negated, event.verb) = (true, Some("block".into()));
    let best = model.generator(Scorer::default()).unwrap().generate(&event, 1).unwrap().remove(0);
    assert_eq!(best.text, "MDM2 does not block the phosphorylation of p53.");
    assert_eq!(best.links[1].links[0].entity, "p53");
}

#[test]
fn faults_come_back_as_typed_errors() {
    assert!(matches!(Model::open("no such model"), Err(Error::Store(_))));
    let model = model();
    let result = model.generator(Scorer::default()).unwrap().generate(&Event::new(" "), 1);
    assert!(matches!(result, Err(Error::Event(InvalidEvent::Empty("event")))));
}
