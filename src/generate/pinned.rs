//! Finds the curator's own sentence for an event, and the participants in it.

use framewright_core::store::{Store, StoreError};
use rkyv::string::ArchivedString;
use rkyv::tuple::ArchivedTuple2;
use rkyv::{Archived, vec::ArchivedVec};

use super::{Candidate, Explanation, Link};
use crate::event::ids::CONTENT_PREFIX;
use crate::event::{Arg, Event};
use crate::input::composed;
use crate::model::corrections::{
    ArchivedCorrections, ArchivedPassagePin, ArchivedSheet, Corrections,
};
use crate::model::sections::{ArchivedPin, Pinned, find, find_entry};

type Map<T> = [ArchivedTuple2<ArchivedString, T>];

/// Where a pinned sentence is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// It is the event's sentence, and also tells the event in a paragraph.
    Both,
    /// It is the event's sentence, and changes no paragraph.
    Generate,
    /// It tells one or more events in a paragraph.
    Describe,
}

impl Scope {
    /// Its word in a table of overrides.
    pub fn name(self) -> &'static str {
        match self {
            Scope::Both => "both",
            Scope::Generate => "generate",
            Scope::Describe => "describe",
        }
    }
}

/// The sentence of one event, with the id that it is stored under.
#[derive(Clone, Copy)]
pub struct EventPin<'m> {
    pub id: &'m str,
    pub text: &'m str,
    pub scope: Scope,
}

/// The pins of a model.
#[derive(Clone, Copy)]
pub struct Pins<'m> {
    both: &'m Map<ArchivedPin>,
    others: Option<&'m ArchivedCorrections>,
    /// Whether any is pinned to the id of an event's content, which takes time to work out.
    has_content_ids: bool,
}

impl<'m> Pins<'m> {
    pub fn new(store: &'m Store) -> Result<Pins<'m>, StoreError> {
        let both = store.optional_section::<Pinned>()?.map_or(&[][..], |pinned| &pinned.0);
        let others = store.optional_section::<Corrections>()?;
        let has_content_ids = has_content_id(both)
            || others.is_some_and(|own| {
                has_content_id(&own.standalone) || has_content_id(&own.passage_of)
            });
        Ok(Pins { both, others, has_content_ids })
    }

    /// What is pinned to the id of an event's content, which is the more exact, or else to its own id.
    fn by_id<T>(&self, event: &Event, pin_of: impl Fn(&str) -> Option<T>) -> Option<T> {
        let by_content = self.has_content_ids.then(|| pin_of(&event.content_id())).flatten();
        by_content.or_else(|| pin_of(event.id.as_deref()?))
    }

    pub fn is_empty(&self) -> bool {
        self.both.is_empty() && self.others.is_none()
    }

    pub fn has_sheets(&self) -> bool {
        self.others.is_some_and(|others| !others.sheets.is_empty())
    }

    /// The sentence that a row of overrides gives the event.
    pub(super) fn of_event(&self, event: &Event) -> Option<EventPin<'m>> {
        let standalone = self.others.map_or(&[][..], |others| &others.standalone);
        self.by_id(event, |id| {
            [(self.both, Scope::Both), (standalone, Scope::Generate)].into_iter().find_map(
                |(map, scope)| {
                    let (id, pin) =
                        find_entry(map, id).filter(|(_, pin)| fits(&pin.events, event))?;
                    Some(EventPin { id, text: &pin.text, scope })
                },
            )
        })
    }

    /// The event's id and its rows in a table that `generate` wrote.
    pub(super) fn sheet(&self, event: &Event) -> Option<(&'m str, &'m ArchivedSheet)> {
        find_entry(&self.others?.sheets, event.id.as_deref()?)
            .filter(|(_, sheet)| fits(&sheet.events, event))
    }

    /// Every sentence of a single event. A sheet gives its first row, and is marked by `true`.
    pub fn of_events(&self) -> impl Iterator<Item = (EventPin<'m>, bool)> {
        let pins = |map: &'m Map<ArchivedPin>, scope| {
            map.iter().map(move |own| (EventPin { id: &own.0, text: &own.1.text, scope }, false))
        };
        let standalone = self.others.map_or(&[][..], |others| &others.standalone);
        let sheets = self.others.into_iter().flat_map(|others| others.sheets.iter());
        let sheets = sheets.filter_map(|own| {
            Some((EventPin { id: &own.0, text: own.1.texts.first()?, scope: Scope::Both }, true))
        });
        pins(self.both, Scope::Both).chain(pins(standalone, Scope::Generate)).chain(sheets)
    }

    pub fn passages(&self) -> &'m [ArchivedPassagePin] {
        self.others.map_or(&[], |others| &others.passages)
    }

    /// The place of the passage that tells the event, and that of the event among its ids.
    pub fn passage_of(&self, event: &Event) -> Option<(usize, usize)> {
        let others = self.others.filter(|others| !others.passages.is_empty())?;
        self.by_id(event, |id| {
            let index = find(&others.passage_of, id)?.to_native() as usize;
            let mut events = others.passages.get(index)?.events.iter();
            Some((index, events.position(|own| own.0 == id && fits(&own.1, event))?))
        })
    }
}

fn has_content_id<T>(map: &Map<T>) -> bool {
    let first = map.partition_point(|own| own.0.as_str() < CONTENT_PREFIX);
    map.get(first).is_some_and(|own| own.0.starts_with(CONTENT_PREFIX))
}

/// Another file may use the KB's id for another event, which must not get that event's sentence.
fn fits(signatures: &ArchivedVec<Archived<u64>>, event: &Event) -> bool {
    signatures.is_empty() || signatures.contains(&event.signature().into())
}

/// The row that the curator means: the first that is none of the `generated` sentences, or else the
/// first of all, unless that is the best one anyway.
pub(super) fn chosen<'m>(sheet: &'m ArchivedSheet, generated: &[Candidate]) -> Option<&'m str> {
    let generated = Vec::from_iter(generated.iter().map(|own| composed(own.text.trim())));
    let mut texts = sheet.texts.iter().map(|text| text.as_str());
    let edited = texts.clone().find(|text| !generated.iter().any(|own| own == text));
    edited.or(texts.next().filter(|text| generated.first().is_none_or(|best| best != text)))
}

/// The sentence as a candidate, with the links of the `best` generated one whose words it has.
pub fn candidate(text: &str, event: &Event, best: Option<&Candidate>, explain: bool) -> Candidate {
    let (links, unsaid) = match best {
        Some(best) if best.text == text => (best.links.clone(), best.unsaid.clone()),
        Some(best) => relink(text, &best.text, &best.links, &[event]),
        None => Default::default(),
    };
    Candidate {
        text: text.to_owned(),
        verb: String::new(),
        frame: String::new(),
        score: 0.0,
        unsaid,
        review: Vec::new(),
        references: event.references.clone(),
        links,
        explain: explain.then_some(Explanation {
            factors: Vec::new(),
            example: None,
            cases: Vec::new(),
        }),
        pinned: true,
    }
}

/// The `links` of a `generated` sentence as they are in the curator's `text`, and the participants
/// that it leaves out. One is there if the text has its words or its label, and a nested event if the
/// text has its participants. The report's `naming.js` follows the same rule while a curator types.
pub fn relink(
    text: &str,
    generated: &str,
    links: &[Link],
    events: &[&Event],
) -> (Vec<Link>, Vec<String>) {
    let nested = events.iter().flat_map(|event| event.and_nested());
    let args = Vec::from_iter(nested.flat_map(|event| &event.args));
    let mut left_out = Vec::new();
    (found(&words(text), generated, links, &args, &mut left_out), super::tree::distinct(left_out))
}

fn found(
    text: &[Word],
    generated: &str,
    links: &[Link],
    args: &[&Arg],
    left_out: &mut Vec<String>,
) -> Vec<Link> {
    let link = |link: &Link| {
        let inner = found(text, generated, &link.links, args, left_out);
        let said = String::from_iter(generated.chars().take(link.span[1]).skip(link.span[0]));
        let arg = args.iter().find(|arg| arg.role == link.role && arg.filler.name() == link.entity);
        let label = arg.map_or(&*link.entity, |arg| arg.label());
        let span = span_of(&said, text).or(inner.first().map(|own| own.span));
        let Some(span) = span.or_else(|| span_of(label, text)) else {
            let role = arg.map_or(&*link.role, |arg| arg.role_in_words());
            left_out.extend(link.links.is_empty().then(|| format!("{role}: {label}")));
            return None;
        };
        let is_inside = |own: &Link| span[0] <= own.span[0] && own.span[1] <= span[1];
        Some(Link { span, links: inner.into_iter().filter(is_inside).collect(), ..link.clone() })
    };
    links.iter().filter_map(link).collect()
}

/// A run of letters and digits in lower case, with its start and end in characters.
type Word = (String, [usize; 2]);

fn words(text: &str) -> Vec<Word> {
    let runs = super::marks::runs(text).into_iter();
    runs.map(|(word, span)| (word.to_lowercase(), span)).collect()
}

/// The first place where a text has a phrase as whole words, with or without a plural's "s".
fn span_of(phrase: &str, text: &[Word]) -> Option<[usize; 2]> {
    let wanted = words(phrase);
    let is_same = |((one, _), (other, _)): (&Word, &Word)| {
        one.trim_end_matches('s') == other.trim_end_matches('s')
    };
    let mut windows = text.windows(wanted.len().max(1)).filter(|_| !wanted.is_empty());
    let found = windows.find(|own| own.iter().zip(&wanted).all(is_same))?;
    Some([found[0].1[0], found[found.len() - 1].1[1]])
}
