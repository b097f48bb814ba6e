//! Whatever the event, each scorer gives well-formed sentences with correct spans.

use framewright::{Arg, Candidate, Event, Filler, Link, Model, Scorer};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, TestRunner};

const EVENTS: &str = "Block Move Move-Out-Of Take-Up Convert Attach Synthesize Photosynthesis Binding Interact Die Enter \
    Negative_regulation Cellulose-Digestion Zorp Pathway";
const ROLES: &str = "agent object instrument site base origin destination path raw-material result Theme Theme2 Cause \
    Participant Instrument Site AtLoc Product Co-Agent has_input RO:0002333 r1 r2 cofactor regulates input_of pumped-into";
const ENTITIES: &str =
    "Water Ion Plasma-Membrane Golgi-Apparatus p53 mTOR IκBα nuclei cells nuclear 10 Leaf";

fn one_of(names: &'static str) -> impl Strategy<Value = String> {
    select(names.split_whitespace().map(String::from).collect::<Vec<_>>())
}

/// Events whose names are taken from `names`, which may also make up its own.
fn events(names: fn(&'static str) -> BoxedStrategy<String>) -> impl Strategy<Value = Event> {
    let with = move |filler: BoxedStrategy<Filler>| {
        let class = prop::option::of(one_of("Gene Simple_chemical Cell Amino_acid"));
        let args = prop::collection::vec((names(ROLES), filler, class), 0..7);
        (
            names(EVENTS),
            args,
            any::<bool>(),
            prop::option::weighted(0.2, names("bind be lead die zorp leave")),
        )
            .prop_map(|(name, args, negated, verb)| {
                let mut event = Event::new(name);
                (event.negated, event.verb) = (negated, verb);
                for (role, filler, class) in args {
                    event = event.with(role, filler);
                    event.args.last_mut().unwrap().class = class;
                }
                event
            })
    };
    let entity = names(ENTITIES).prop_map(Filler::from);
    with(entity.prop_recursive(2, 6, 3, move |inner| with(inner).prop_map(Filler::from)).boxed())
}

fn span(text: &str, [start, end]: [usize; 2]) -> String {
    assert!(start < end && end <= text.chars().count(), "{start}..{end} in {text:?}");
    text.chars().skip(start).take(end - start).collect()
}

/// Every argument has a link, and those of a nested event lie inside its span.
fn check_links(
    text: &str,
    args: &[Arg],
    links: &[Link],
    within: [usize; 2],
    names_are_words: bool,
) {
    assert_eq!(links.len(), args.len(), "{text}");
    for (arg, link) in args.iter().zip(links) {
        assert_eq!((&link.role, &link.entity[..]), (&arg.role, arg.filler.name()));
        assert!(within[0] <= link.span[0] && link.span[1] <= within[1], "{text}");
        let words = span(text, link.span).to_lowercase();
        assert_eq!(words.trim(), words, "{text}");
        match &arg.filler {
            Filler::Event(nested) => {
                check_links(text, &nested.args, &link.links, link.span, names_are_words)
            }
            // A plural keeps the first three letters of its singular.
            entity if names_are_words => assert!(
                words.contains(&entity.name().to_lowercase().chars().take(3).collect::<String>()),
                "{words} in {text}"
            ),
            _ => {}
        }
        let overlaps = |other: &Link| {
            other.span != link.span && other.span[0] < link.span[1] && link.span[0] < other.span[1]
        };
        assert!(!links.iter().any(overlaps), "{text}");
    }
}

fn check_english(event: &Event, candidate: &Candidate) {
    let text = &candidate.text;
    assert!(
        text.starts_with(|c: char| !c.is_lowercase())
            || ["p53", "mTOR"].iter().any(|name| text.starts_with(name)),
        "{text}"
    );
    assert_eq!(
        text.split([' ', '.', ',']).filter(|&word| word == "not").count(),
        usize::from(event.negated),
        "{text}"
    );
    for fault in [
        " ,",
        " .",
        ",,",
        ",.",
        "and and",
        " and.",
        "the the ",
        "as the agent",
        "as the object",
        "as the theme",
        " a a",
        " an c",
        "of of",
        " of.",
        "to to",
    ] {
        assert!(!text.contains(fault), "{fault:?} in {text}");
    }
}

fn check(names: fn(&'static str) -> BoxedStrategy<String>, names_are_words: bool) {
    let folder = crate::common::Folder::new();
    folder.ok("demo --dir .");
    let model = Model::open(folder.path("demo.model")).unwrap();
    let generators: Vec<_> =
        Scorer::ALL.iter().map(|&scorer| (scorer, model.generator(scorer).unwrap())).collect();
    let result = TestRunner::new(Config::with_cases(1200)).run(&events(names), |event| {
        for (scorer, generator) in &generators {
            let candidates = generator.generate(&event, 5).unwrap();
            assert!(candidates.len() <= 5 && candidates.is_sorted_by(|a, b| a.score >= b.score));
            assert_eq!(generator.generate(&event, 1).unwrap().first(), candidates.first());
            assert!(*scorer != Scorer::Blend || !candidates.is_empty());
            for candidate in &candidates {
                let text = &candidate.text;
                assert!(
                    candidate.score.is_finite()
                        && text.ends_with('.')
                        && !text.contains("  ")
                        && !text.contains(char::is_control),
                    "{text:?}"
                );
                assert!(
                    event.verb.is_none()
                        || !names_are_words
                        || event.verb.as_ref() == Some(&candidate.verb),
                    "{text}"
                );
                // A word of the event's name may give way to a participant.
                if candidate.unsaid.iter().all(|unsaid| unsaid.starts_with("name: ")) {
                    check_links(
                        text,
                        &event.args,
                        &candidate.links,
                        [0, usize::MAX],
                        names_are_words,
                    );
                } else {
                    assert!(matches!(scorer, Scorer::Ling | Scorer::M2Ling));
                    assert_eq!(candidate.links.len() + candidate.unsaid.len(), event.args.len());
                }
                if names_are_words {
                    check_english(&event, candidate);
                }
            }
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn any_event_of_real_words_is_one_english_sentence() {
    check(|names| one_of(names).boxed(), true);
}

#[test]
fn any_names_at_all_give_one_line_with_correct_spans() {
    let odd = |names| {
        prop_oneof![
            one_of(names),
            "[-_ \n./:(#aAsSİßé]{0,5}[-_aZsİ7)😀][-_ \t/)syAé]{0,5}",
            "(http://|Of-|Up |The_)?[A-Z][a-z]{0,7}(-Of|_In| of )?"
        ]
        .boxed()
    };
    check(odd, false);
}

#[test]
fn cases_word_any_event_or_message_with_correct_spans() {
    let model = Model::open(crate::common::fixture("formats/v2-cases.model")).unwrap();
    let generator = model.generator(Scorer::Cases).unwrap();
    let names =
        |names| prop_oneof![3 => one_of(names), 1 => one_of("ACTOR OBJECT of into İ é-")].boxed();
    proptest!(Config::with_cases(1000), |(mut event in events(names), is_typed: bool)| {
        if !is_typed && !event.args.is_empty() {
            event.event.clear();
        }
        for candidate in generator.generate(&event, 3).unwrap() {
            let Candidate { text, links, unsaid, .. } = &candidate;
            prop_assert!(candidate.score.is_finite() && text.ends_with('.'), "{}", text);
            if unsaid.is_empty() {
                check_links(text, &event.args, links, [0, usize::MAX], false);
            }
        }
    });
}
