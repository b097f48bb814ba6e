//! Everything that has been released still compiles and works for its users. A change that needs an
//! edit here breaks them.

use std::fmt::{Debug, Display};
use std::process::ExitCode;

use framewright::{
    Arg, Attestation, Candidate, CaseSource, Error, Event, Explanation, Factor, Filler, Generator,
    InputError, InvalidEvent, Link, Model, Scorer, Similarity, Source,
};
use framewright_core::store::StoreError;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Compiles only if each of the types has all of the traits.
macro_rules! implement {
    ($($type:ty),+ => $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

/// Compiles only if a type has these public fields.
macro_rules! fields {
    ($type:ty => $($name:ident: $field:ty),+) => {
        $(let _: fn($type) -> $field = |value| value.$name;)+
    };
}

const _: fn() = || {
    implement!(Model, Generator, Scorer, Similarity, Event, Arg, Filler => Send + Sync + Unpin);
    implement!(Event, Arg, Filler => Clone + Debug + Ord + Serialize + DeserializeOwned);
    implement!(Event, Scorer, Similarity => Default);
    implement!(Scorer, Similarity, Source => Copy + Debug + Eq);
    implement!(Candidate, Link, Explanation, Factor, Source, Attestation, CaseSource
        => Clone + Debug + PartialEq + Serialize + Send + Sync);
    implement!(Error, InputError, InvalidEvent => std::error::Error + Send + Sync + 'static);
    implement!(InputError, InvalidEvent => Clone);
    implement!(CaseSource => Display);
    implement!(Filler => for<'a> From<&'a str> + From<String> + From<Event>);
    implement!(Error => From<StoreError> + From<InputError> + From<InvalidEvent>);

    fields!(Event => id: Option<String>, event: String, args: Vec<Arg>, negated: bool, verb: Option<String>);
    fields!(Arg => role: String, filler: Filler, class: Option<String>);
    fields!(Candidate => text: String, verb: String, frame: String, score: f64, unsaid: Vec<String>,
        links: Vec<Link>, explain: Option<Explanation>, pinned: bool);
    fields!(Link => role: String, entity: String, slot: &'static str, span: [usize; 2], links: Vec<Link>);
    fields!(Explanation => factors: Vec<Factor>, example: Option<Attestation>, cases: Vec<CaseSource>);
    fields!(CaseSource => lex: String, verb: String, attributes: Vec<(String, String)>,
        template: String, activation: Option<f64>, document: Option<String>, text: Option<String>);
    fields!(Factor => name: String, log: f64, source: Source);
    fields!(Attestation => document: Option<String>, text: String, head: String, frame: String);

    let _: fn() -> ExitCode = framewright::run_command_line;
    let _: fn(String) -> Filler = Filler::Entity;
    let _: fn(Box<Event>) -> Filler = Filler::Event;
    let _: fn(StoreError) -> Error = Error::Store;
    let _: fn(InputError) -> Error = Error::Input;
    let _: fn(InvalidEvent) -> Error = Error::Event;
    let _: [fn(&'static str) -> InvalidEvent; 2] = [InvalidEvent::Empty, InvalidEvent::Long];
    let _ = [InvalidEvent::Roles, InvalidEvent::Participants, InvalidEvent::Nesting];
    let _ = [Source::Prior, Source::Corpus];
};

#[test]
fn a_program_for_the_first_release_still_works() -> Result<(), Error> {
    use Scorer::*;
    assert_eq!(Scorer::ALL, [Ling, M1, M2, M2Ling, Blend]);
    let names = [Blend, M1, M2, M2Ling, Ling, Cases].map(Scorer::name);
    assert_eq!(names, ["blend", "m1", "m2", "m2-ling", "ling", "cases"]);
    assert_eq!((Scorer::default(), Similarity::default()), (Blend, Similarity::Depth));

    let model = Model::open(crate::common::fixture("formats/v1.model"))?;
    let event: Event = model.events()?.next().unwrap()?;
    let generator = model.generator(Blend)?.with_similarity(Similarity::Distance);
    let best: Vec<Candidate> = generator.generate(&event, 1)?;
    assert_eq!(best[0].text, generator.explain(&event, 1)?[0].text);
    assert_eq!(Event::new("Block").with("agent", "wall").args[0].filler.name(), "wall");
    // The model may be dropped while a generator that is no longer used is still in scope.
    drop(model);
    Ok(())
}
