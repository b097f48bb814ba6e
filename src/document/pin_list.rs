//! Lists the pins of a model, each with what it leaves out.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::describer::groups;
use super::passages;
use crate::error::Error;
use crate::event::EventGraph;
use crate::generate::Generator;
use crate::generate::pinned::{EventPin, Scope, relink};
use crate::generate::tree::distinct;
use crate::model::Model;

const UNUSED: &str = "the knowledge base has no such event";
const INCOMPLETE: &str = "no group of the knowledge base has all of these events";

/// A row of a table of overrides, and what became of it.
pub struct ListedPin {
    pub ids: Vec<String>,
    pub sentence: String,
    pub scope: Scope,
    pub replaces: String,
    /// The participants that the generated sentence has and this one lacks.
    pub left_out: Vec<String>,
    /// Why it is not used, or why it should be read again.
    pub note: Option<&'static str>,
}

impl Model {
    /// The pins of passages in their stored order, and then those of single events by id.
    pub(crate) fn pin_list(&self) -> Result<Vec<ListedPin>, Error> {
        let describer = self.describer()?;
        let (generator, pins) = (describer.generator(), describer.generator().pins());
        if pins.is_empty() {
            return Ok(Vec::new());
        }
        let graph = self.graph()?;
        let mut listed = Vec::from_iter(pins.passages().iter().map(|pin| ListedPin {
            ids: pin.events.iter().map(|own| own.0.to_string()).collect(),
            sentence: pin.text.to_string(),
            scope: Scope::Describe,
            replaces: pin.replaces.to_string(),
            left_out: Vec::new(),
            note: Some(INCOMPLETE),
        }));
        let groups = if listed.is_empty() { Vec::new() } else { groups(&graph) };
        for (group, edges) in groups {
            if passages::pins(pins, &graph, &group).is_empty() {
                continue;
            }
            let draft = describer.draft(&graph, &group, &edges)?;
            for (passage, pin) in draft.passages() {
                let Some(pin) = pin else { continue };
                let own = &mut listed[pin.index];
                own.note = pin.review(&passage);
                own.left_out = match pin.is_apart {
                    true => left_out(&graph, &passage.places, pin.text, generator)?,
                    false => pin.relink(&passage, &graph).1,
                };
            }
        }
        let row = |pin: EventPin, left_out, note| ListedPin {
            ids: vec![pin.id.to_owned()],
            sentence: pin.text.to_owned(),
            scope: pin.scope,
            replaces: String::new(),
            left_out,
            note,
        };
        let mut by_id = BTreeMap::new();
        for (place, event) in graph.events().iter().enumerate() {
            if let Some(pin) = generator.pin(event)? {
                let left_out = left_out(&graph, &[place], pin.text, generator)?;
                by_id.insert(pin.id, row(pin, left_out, None));
            }
        }
        let known: HashSet<&str> =
            graph.events().iter().flat_map(|own| own.id.as_deref()).collect();
        for (pin, is_sheet) in pins.of_events() {
            // A sheet that nobody edited pins nothing.
            if !(is_sheet && known.contains(pin.id)) {
                let note = (!known.contains(pin.id)).then_some(UNUSED);
                by_id.entry(pin.id).or_insert_with(|| row(pin, Vec::new(), note));
            }
        }
        listed.extend(by_id.into_values());
        Ok(listed)
    }
}

/// The participants that the events' own sentences have and a text lacks.
fn left_out(
    graph: &EventGraph,
    places: &[usize],
    text: &str,
    generator: &Generator,
) -> Result<Vec<String>, Error> {
    let mut all = Vec::new();
    for event in places.iter().map(|&place| &graph.events()[place]) {
        for best in generator.unpinned(event, 1, false)? {
            all.extend(relink(text, &best.text, &best.links, &[event]).1);
        }
    }
    Ok(distinct(all))
}
