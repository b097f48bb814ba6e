//! Makes events of a document's annotations. One that is an argument of another is told inside that
//! one, since the text need not assert it alone.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::document::{Document, Link};
use super::pathways::{self, PATHWAY};
use super::{simplify, triggers};
use crate::event::{
    Arg, Event, InvalidEvent, MAX_NESTING, MAX_PARTICIPANTS, Modality, OBJECT, SUBJECT,
};
use crate::input::{InputError, one_line, table};
use crate::kb::format::Item;
use crate::kb::formats::cells;

const NEGATIONS: [&str; 2] = ["Negation", "Negated"];
const SPECULATIONS: [&str; 3] = ["Speculation", "Speculated", "Uncertain"];

static PLACES: LazyLock<Vec<[&str; 2]>> =
    LazyLock::new(|| table::built_in(include_str!("places.tsv")).collect());

/// The name of a file in messages, and its text.
pub type Part = (String, Result<String, InputError>);

/// The faults and the events of the document that has this name and these files.
pub fn items(name: &str, parts: &[Part]) -> Vec<Item> {
    let (mut document, mut items) = (Document::default(), Vec::new());
    for (file, text) in parts {
        match text {
            Ok(text) => items.extend(document.read(file, text).into_iter().map(Item::BadEvent)),
            Err(error) => return vec![Item::BadFile(error.clone())],
        }
    }
    let events = document.links.iter().filter(|link| link.trigger.is_some());
    let nested: HashSet<&str> = events.flat_map(|link| &link.args).map(|(_, id)| *id).collect();
    let mut builder = Builder { document: &document, told: HashSet::default(), participants: 0 };
    // The second round finds the events that only a bad event has, or that have each other.
    for is_second in [false, true] {
        for link in document.links.iter().filter(|link| nested.contains(link.id) == is_second) {
            // A trigger alone states nothing, and coreference is about the text.
            if link.args.is_empty()
                || link.kind.starts_with("Coref")
                || builder.told.contains(link.id)
            {
                continue;
            }
            let event = builder.whole(link, name).map(|mut event| {
                let reason = "the source has it only inside an event that cannot be read";
                event.review.extend(is_second.then(|| reason.to_owned()));
                event
            });
            items.push(match event {
                Ok(event) => Item::Event(event, None),
                Err(cause) => Item::BadEvent(InputError::at(link.file, link.line, cause)),
            });
        }
    }
    items
}

struct Builder<'d> {
    document: &'d Document<'d>,
    /// The ids of the events that have been met.
    told: HashSet<&'d str>,
    /// How many the event at hand has so far. Shared events could otherwise make it grow without end.
    participants: usize,
}

impl<'d> Builder<'d> {
    fn whole(&mut self, link: &'d Link, document: &str) -> Result<Event, String> {
        self.participants = 0;
        let mut event = self.event(link, 0)?;
        if let Some(trigger) = self.pathway_trigger(link) {
            event = pathways::membership(trigger, event);
        }
        event.id = Some(format!("{document}#{}", link.id));
        event.group = Some(document.to_owned());
        event.references.extend(reference(document));
        if self.document.may_lack_attribute {
            event.review.push("a line that cannot be read may negate it".into());
        }
        event.check().map_err(|cause| cause.to_string())?;
        Ok(event)
    }

    fn event(&mut self, link: &'d Link, depth: usize) -> Result<Event, String> {
        self.told.insert(link.id);
        self.participants += link.args.len();
        if depth > MAX_NESTING {
            return Err(format!("{} is inside itself, or else {}", link.id, InvalidEvent::Nesting));
        } else if self.participants > MAX_PARTICIPANTS {
            return Err(InvalidEvent::Participants.to_string());
        }
        let mut event = Event::new(link.kind);
        for (place, &(role, id)) in link.args.iter().enumerate() {
            let role = match link.trigger {
                Some(_) => role.trim_end_matches(|c: char| c.is_ascii_digit()),
                None => [SUBJECT, OBJECT][place],
            };
            let arg = self.arg(role, id, depth, &mut event)?;
            // A text may name one thing twice, but a dimer has two of it.
            if link.kind == "Binding" || !event.args.contains(&arg) {
                event.args.push(arg);
            }
        }
        self.add_attributes(link.id, &mut event);
        let given = event.clone();
        simplify::apply(&mut event);
        if (&event.event, &event.args) == (&given.event, &given.args) {
            let trigger = link.trigger.and_then(|id| self.document.spans.get(id));
            if let Some(span) = trigger {
                event.verb = triggers::own_verb(&event, span.words, depth > 0);
                event.review.extend(triggers::doubt(&event, span.words));
            }
        }
        if link.trigger.is_none() {
            event.review.push("the direction of the relation is that of its arguments".into());
        }
        Ok(event)
    }

    fn arg(
        &mut self,
        role: &str,
        id: &str,
        depth: usize,
        outer: &mut Event,
    ) -> Result<Arg, String> {
        let Document { spans, links, places, attributes, .. } = self.document;
        let link = places.get(id).map(|&place| &links[place]);
        // An event with nothing but a trigger goes by the words of that.
        let trigger = link.filter(|link| {
            link.args.is_empty() && link.kind != PATHWAY && !attributes.contains_key(id)
        });
        if let Some(span) = spans.get(trigger.and_then(|link| link.trigger).unwrap_or(id)) {
            for (name, _) in attributes.get(id).into_iter().flatten() {
                outer.unsaid.push(format!("{}: {name}", span.words));
                outer.review.push(format!("the attribute {name} is left out"));
            }
            let place = PLACES
                .iter()
                .find(|[own, _]| role.ends_with("Loc") && own.eq_ignore_ascii_case(span.words));
            let name = one_line(place.map_or(span.words, |[_, noun]| noun));
            return Ok(Arg { class: Some(span.kind.to_owned()), ..Arg::new(role, name) });
        }
        let remedy = "define it, and keep the .a1 file beside the .a2 under the same name";
        let link = link.ok_or_else(|| format!("{} is not defined; {remedy}", cells::quoted(id)))?;
        let mut nested = self.event(link, depth + 1)?;
        outer.unsaid.append(&mut nested.unsaid);
        outer.review.append(&mut nested.review);
        let trigger = self.pathway_trigger(link);
        let pathway = trigger.and_then(|trigger| pathways::participant(role, trigger, &nested));
        Ok(pathway.unwrap_or_else(|| Arg::new(role, nested)))
    }

    fn pathway_trigger(&self, link: &Link) -> Option<&'d str> {
        Some(self.document.spans.get(link.trigger.filter(|_| link.kind == PATHWAY)?)?.words)
    }

    fn add_attributes(&self, id: &str, event: &mut Event) {
        let is_among =
            |names: &[&str], name| names.iter().any(|own| own.eq_ignore_ascii_case(name));
        for &(name, value) in self.document.attributes.get(id).into_iter().flatten() {
            match value.map_or(Some(true), cells::truth) {
                Some(holds) if is_among(&NEGATIONS, name) => event.negated = holds,
                Some(holds) if is_among(&SPECULATIONS, name) => {
                    event.modality = holds.then_some(Modality::Possible);
                }
                _ => {
                    event.unsaid.push(format!("{name}: {}", value.unwrap_or("true")));
                    event.review.push(format!("the attribute {name} is left out"));
                }
            }
        }
    }
}

/// The paper that a document's name gives: `PMID-7`, or `PMC-7-02-Results`.
fn reference(document: &str) -> Option<String> {
    let mut parts = document.split('-');
    match (parts.next()?, parts.next()?.parse::<u64>().ok()?) {
        ("PMID", number) => Some(format!("PMID:{number}")),
        ("PMC", number) => Some(format!("PMCID:PMC{number}")),
        _ => None,
    }
}
