//! The rows that a concept's own names give.

use crate::english::literals::Literal;
use crate::english::names;
use crate::english::nouns;
use crate::event::Event;
use crate::lexicon::{Derive, EventName};
use crate::model::lexicon::{ConceptKind, Row};

/// A name or a synonym as a row that is counted and never said.
pub fn matched(name: &str, kind: ConceptKind) -> Row {
    let phrase = names::phrase(name);
    match nouns::singular(&phrase).filter(|_| kind == ConceptKind::Entity) {
        Some(noun) => Row { noun, plural: phrase, ..Row::default() },
        None => Row { noun: phrase, ..Row::default() },
    }
}

/// What running text has in place of a value or an identifier: "July 23, 1982" for `1982-07-23`, and
/// "Antares" for `Antares_(rocket)`.
pub fn in_text(name: &str) -> Option<Row> {
    let short = || Some(names::phrase(name.strip_suffix(')')?.rsplit_once("_(")?.0));
    let value =
        name.starts_with(|c: char| c.is_ascii_digit()).then(|| Literal::read(name)).flatten();
    let noun = value.map(Literal::into_words).or_else(short).filter(|noun| noun != name)?;
    Some(Row { noun, ..Row::default() })
}

/// A parent or a sibling, which brings its verb.
pub fn of_relative(name: &str, kind: ConceptKind) -> Row {
    if kind == ConceptKind::Entity {
        return matched(name, kind);
    }
    let name = EventName::of_identifier(name, &|_| None);
    Row { verb: name.verb.unwrap_or_default(), noun: name.noun, ..Row::default() }
}

/// The row that is said for an event's type, then its head, which may be all that a sentence has of it.
pub fn of_event(event: &Event, derive: &Derive) -> Vec<Row> {
    let said = EventName::of_event(event, derive);
    let whole = event.words.as_ref().map(|words| EventName::of(&words.label, derive));
    let noun = event
        .words
        .as_ref()
        .filter(|words| words.core.as_ref() != Some(&words.label))
        .map_or(&said.noun, |words| &words.label);
    let mut rows = vec![Row {
        verb: said.verb.clone().unwrap_or_default(),
        noun: noun.clone(),
        is_said: true,
        ..Row::default()
    }];
    match whole.filter(|whole| said.verb.is_none() && whole.verb.is_some()) {
        Some(whole) => rows.push(Row {
            verb: whole.verb.unwrap_or_default(),
            noun: whole.head,
            ..Row::default()
        }),
        None if said.head != *noun => rows.push(Row { noun: said.head, ..Row::default() }),
        None => {}
    }
    rows
}
