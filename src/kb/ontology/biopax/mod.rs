//! Pathways in BioPAX level 3, as facts.
//!
//! [`elements`] keeps the triples. An [`interaction`] is described once, as a [`change`], and is then
//! told by itself or as what a [`control`] acts on. Everything in a sentence is stated by the file:
//! no verb is taken from a reaction's name, and no chemistry is inferred.

mod change;
mod control;
mod conversion;
mod elements;
mod features;
mod interaction;
mod notes;
mod participant;
mod pathways;
mod steps;
#[cfg(test)]
mod tests;

use std::io::Read;

use foldhash::HashMap;
use oxrdf::Term;
use oxrdf::vocab::rdf;

use super::syntax::{self, Syntax};
use crate::event::Event;
use crate::input::Fault;
use elements::{Element, Elements};
use interaction::Directions;
use pathways::Pathways;

/// What the namespace of every level starts with.
const ANY_LEVEL: &str = "http://www.biopax.org/release/biopax-level";

/// Whether the file that starts with this text has elements of BioPAX. An ontology that only uses
/// its properties has none, and a GO-CAM model that was made from a pathway is no pathway.
pub fn recognises(start: &str) -> bool {
    if !start.contains(ANY_LEVEL) || start.contains("model.geneontology.org") {
        return false;
    }
    let Some(syntax) = Syntax::of(start.as_bytes()).filter(|syntax| syntax.is_rdf()) else {
        return false;
    };
    let mut has_element = false;
    // The start may end anywhere, so a fault tells nothing.
    let _ = syntax::triples(syntax, start.as_bytes(), &mut |triple, _| {
        if let Term::NamedNode(class) = &triple.object {
            has_element |= triple.predicate == rdf::TYPE && class.as_str().starts_with(ANY_LEVEL);
        }
        Ok(())
    });
    has_element
}

/// The events in the order of the file, each or the fault that cost it.
pub fn read(syntax: Syntax, input: impl Read) -> Result<Vec<Result<Event, Fault>>, Fault> {
    let elements = Elements::read(syntax, input)?;
    let (pathways, directions) = (Pathways::of(&elements), Directions::of(&elements));
    let mut catalyses: HashMap<Element, Vec<Element>> = HashMap::default();
    for catalysis in elements.iter().filter(|&element| control::is_catalysis(element)) {
        for reaction in catalysis.links("controlled") {
            catalyses.entry(reaction).or_default().push(catalysis);
        }
    }
    let mut events = Vec::new();
    let mut told: HashMap<Element, Vec<usize>> = HashMap::default();
    let mut add = |event: Result<Event, String>, element: Element, about: &[Element]| {
        let event = event.map(|event| pathways.placed(event, about));
        let checked = event.and_then(|e| e.check().map(|()| e).map_err(|e| e.to_string()));
        events.push(checked.map_err(|cause| element.fault(&cause)));
        events.len() - 1
    };
    for element in elements.iter() {
        if control::is_control(element) {
            let controlled = match element.all("controlled") {
                Ok(all) if all.is_empty() => {
                    Err("it controls nothing; give it \"controlled\"".into())
                }
                other => other,
            };
            match controlled {
                Ok(controlled) => {
                    let is_told =
                        |other| control::is_catalysis(element) && interaction::is_plain(other);
                    for other in controlled.into_iter().filter(|&other| !is_told(other)) {
                        add(
                            control::event(element, other, &directions),
                            element,
                            &[element, other],
                        );
                    }
                }
                Err(cause) => _ = add(Err(cause), element, &[]),
            }
        } else if interaction::is_plain(element) {
            let places = told.entry(element).or_default();
            match (directions.change(element, None), catalyses.get(&element)) {
                (Ok(_), Some(catalyses)) => {
                    // Each catalyst is enough by itself. The first takes the reaction's own id.
                    for (place, &catalysis) in catalyses.iter().enumerate() {
                        let about =
                            if place == 0 { [element, catalysis] } else { [catalysis, element] };
                        let event = control::event(catalysis, element, &directions);
                        places.push(add(event, catalysis, &about));
                    }
                }
                (change, _) => {
                    places.push(add(change.map(change::Change::by_itself), element, &[element]))
                }
            }
        }
    }
    if events.is_empty() {
        let cause =
            "this BioPAX file has no reaction or other interaction; export a pathway that has some";
        return Err(Fault::new(1, cause));
    }
    steps::link(&elements, &told, &mut events);
    Ok(events)
}
