//! KBGen's `.trip` files, reduced to single events with roles to entities only, as in section 3.1 of
//! Gyawali, Gardent and Cerisara (2015).

mod lisp;

use foldhash::{HashMap, HashSet};

use crate::event::{Event, MAX_PARTICIPANTS};
use crate::input::{Fault, Text, composed, line_ends};
use crate::kb::format::{Format, Item, Items, Request, Start};
use lisp::Expression;

/// The symbol that opens an input.
const OPENER: &str = "KBGEN-INPUT";
/// KBGen's own files have a few kilobytes.
const MAX_BYTES: usize = 64 << 20;
const PART_RELATIONS: [&str; 2] = ["has-part", "has-region"];
/// Root types whose instances are no participants.
const NOT_ENTITIES: [&str; 3] = ["Event", "Property-Value", "Role"];

pub struct Kbgen;

impl Format for Kbgen {
    fn description(&self) -> &'static str {
        "a KBGen .trip file"
    }

    fn recognises(&self, start: &Start) -> bool {
        start.text.trim_start().starts_with(['(', ';'])
            && (start.is_named || start.text.to_ascii_uppercase().contains(OPENER))
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        let stem = request.file.path.file_stem().unwrap_or_default().to_string_lossy();
        let Parsed { events, taxonomy } =
            parse(&composed(&text.into_string_within(MAX_BYTES)?), &stem)?;
        let events = events.into_iter().map(|event| request.item(event));
        Ok(Box::new(Vec::from_iter(events.chain([Item::Taxonomy(taxonomy)])).into_iter()))
    }
}

type Triple<'t> = (&'t str, &'t str, &'t Expression<'t>);

#[derive(Default)]
struct Input<'t> {
    triples: Vec<Triple<'t>>,
    classes: HashMap<&'t str, &'t str>,
    roots: HashMap<&'t str, &'t str>,
    parents: Vec<(&'t str, &'t str)>,
    /// The instances of `Event`, with their lines.
    events: Vec<(u64, &'t str)>,
}

#[derive(Default)]
struct Parsed {
    /// Each is named `stem#instance`.
    events: Vec<Result<Event, Fault>>,
    /// Pairs of a class and its parent.
    taxonomy: Vec<(String, String)>,
}

fn parse(text: &str, stem: &str) -> Result<Parsed, Fault> {
    let mut parsed = Parsed::default();
    for expression in &lisp::parse(text)? {
        let input = match expression {
            Expression::List(line, items) => read_input(*line, items)?,
            Expression::Symbol(stray) | Expression::Text(stray) => {
                let before = &text.as_bytes()[..stray.as_ptr().addr() - text.as_ptr().addr()];
                let cause = format!("text stands outside ({OPENER} ...); take it out");
                return Err(Fault::new(line_ends(before) + 1, cause));
            }
        };
        parsed
            .taxonomy
            .extend(input.parents.iter().map(|&(class, parent)| (class.into(), parent.into())));
        parsed.events.extend(input.events.iter().map(|&(line, instance)| {
            let event = input.event(instance, stem);
            event.check().map(|()| event).map_err(|cause| Fault::new(line, cause))
        }));
    }
    Ok(parsed)
}

fn read_input<'t>(line: u64, items: &'t [Expression<'t>]) -> Result<Input<'t>, Fault> {
    let malformed = || {
        Fault::new(
            line,
            format!("expected ({OPENER} :TRIPLES (...) :INSTANCE-TYPES (...) :ROOT-TYPES (...))"),
        )
    };
    let [Expression::Symbol(opener), sections @ ..] = items else { return Err(malformed()) };
    if !opener.eq_ignore_ascii_case(OPENER) {
        return Err(malformed());
    }
    let mut input = Input::default();
    for section in sections.chunks(2) {
        let (name, rows) = match section {
            [Expression::Symbol(name), Expression::List(_, rows)] => {
                (name.to_ascii_uppercase(), rows)
            }
            [Expression::Symbol(_), Expression::Symbol(nil)] if is_among(nil, &["nil"]) => continue,
            _ => return Err(malformed()),
        };
        for row in rows {
            let Expression::List(line, parts) = row else { return Err(malformed()) };
            let [Expression::Symbol(subject), Expression::Symbol(relation), object] = &parts[..]
            else {
                return Err(Fault::new(
                    *line,
                    "a triple needs a subject, a relation and an object",
                ));
            };
            match (name.as_str(), relation.to_ascii_lowercase().as_str(), object) {
                (":TRIPLES", ..) => input.triples.push((subject, relation, object)),
                (":INSTANCE-TYPES", "instance-of", Expression::Symbol(class)) => {
                    input.classes.entry(subject).or_insert(class);
                }
                // Despite its name, the relation leads from the class to its parent.
                (":INSTANCE-TYPES", "subclasses", Expression::Symbol(parent)) => {
                    input.parents.push((subject, parent))
                }
                (":ROOT-TYPES", "instance-of", Expression::Symbol(root)) => {
                    if input.roots.insert(subject, root).is_none() && is_among(root, &["Event"]) {
                        input.events.push((*line, subject));
                    }
                }
                (":INSTANCE-TYPES" | ":ROOT-TYPES", ..) => {}
                _ => return Err(malformed()),
            }
        }
    }
    Ok(input)
}

/// Whether a symbol is one of the keywords, in any case.
fn is_among(symbol: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(symbol))
}

impl<'t> Input<'t> {
    fn event(&self, instance: &str, stem: &str) -> Event {
        let mut event = Event::new(self.class(instance));
        event.id = Some(format!("{stem}#{instance}"));
        let mut participants = Vec::new();
        for &(_, role, object) in self.triples.iter().filter(|triple| triple.0 == instance) {
            match object {
                Expression::Symbol(entity)
                    if self.roots.get(entity).is_none_or(|root| !is_among(root, &NOT_ENTITIES)) =>
                {
                    event = event.with(role, self.class(entity));
                    participants.push(*entity);
                }
                Expression::Symbol(other) => {
                    event.unsaid.push(format!("{role}: {}", self.class(other)))
                }
                Expression::Text(text) => event.unsaid.push(format!("{role}: {text}")),
                Expression::List(..) => event.unsaid.push(role.to_owned()),
            }
        }
        for whole in participants.iter().take(MAX_PARTICIPANTS) {
            let parts = self.parts(whole);
            let inside = participants.iter().filter(|part| parts.contains(*part));
            event.parts.extend(
                inside.map(|part| (self.class(whole).to_owned(), self.class(part).to_owned())),
            );
        }
        event
    }

    /// The class counts, whatever the instance is called. Without one, the name loses its serial
    /// number; a class of this input may show where that starts (`P700` in `P70058579`).
    fn class(&self, instance: &'t str) -> &'t str {
        self.classes.get(instance).copied().unwrap_or_else(|| {
            let is_serial = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_digit());
            let known = self
                .classes
                .values()
                .filter(|class| instance.strip_prefix(**class).is_some_and(is_serial));
            let cut = Some(instance.trim_end_matches(|c: char| c.is_ascii_digit()))
                .filter(|cut| !cut.is_empty());
            known.copied().max_by_key(|class| class.len()).or(cut).unwrap_or(instance)
        })
    }

    /// The parts of an instance, and their parts.
    fn parts(&self, whole: &'t str) -> HashSet<&'t str> {
        let (mut parts, mut waiting) = (HashSet::default(), vec![whole]);
        while let Some(whole) = waiting.pop() {
            for &(subject, relation, object) in &self.triples {
                if let Expression::Symbol(part) = object
                    && subject == whole
                    && is_among(relation, &PART_RELATIONS)
                    && parts.insert(*part)
                {
                    waiting.push(part);
                }
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_is_reduced_to_its_events() {
        let text = "(KBGEN-INPUT
            :TRIPLES ((|Cut1| |agent| |Knife2|) (|Cut1| |object| |B1234|) (|Cut1| |site| |Rim5|) (|Cut1| |base| |Leaf6|)
                      (|Cut1| |next-event| |Fall7|) (|Cut1| |rate| \"slow\") (|Knife2| |has-function| |Cut1|)
                      (|Leaf6| |has-part| |Blade8|) (|Blade8| |has-region| |Rim5|))
            :INSTANCE-TYPES ((|Knife2| |instance-of| |Saw|) (|Saw| |subclasses| |Tool|) (|B129| |instance-of| |B12|))
            :ROOT-TYPES ((|Cut1| |instance-of| |Event|) (|Fall7| |instance-of| |Event|)))";
        let events: Vec<_> = parse(text, "leaf").unwrap().events.into_iter().flatten().collect();
        let mut cut = Event::new("Cut")
            .with("agent", "Saw")
            .with("object", "B12")
            .with("site", "Rim")
            .with("base", "Leaf");
        cut.id = Some("leaf#Cut1".into());
        cut.parts = vec![("Leaf".into(), "Rim".into())];
        cut.unsaid = vec!["next-event: Fall".into(), "rate: slow".into()];
        assert_eq!(events[0], cut);
        assert_eq!((events.len(), events[1].args.len()), (2, 0));
    }
}
