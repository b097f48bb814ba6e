//! Gives an event its id, its pathway and its references.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::elements::{Element, Elements};
use crate::event::Event;
use crate::kb::ontology::syntax::publication;

/// The first pathway that has each process, as a component or in a step.
pub struct Pathways<'e>(HashMap<Element<'e>, Element<'e>>);

impl<'e> Pathways<'e> {
    pub fn of(elements: &'e Elements) -> Pathways<'e> {
        let mut all = HashMap::default();
        for pathway in elements.iter().filter(|element| element.class() == "Pathway") {
            let steps = pathway.links("pathwayOrder");
            let stepped =
                steps.flat_map(|s| s.links("stepProcess").chain(s.links("stepConversion")));
            for process in pathway.links("pathwayComponent").chain(stepped) {
                all.entry(process).or_insert(pathway);
            }
        }
        Pathways(all)
    }

    /// `about` has the elements that the event tells. The first gives it its id.
    pub fn placed(&self, event: Event, about: &[Element<'e>]) -> Event {
        let targets = about.iter().flat_map(|element| element.links("controlled"));
        let pathway = about.iter().copied().chain(targets).find_map(|element| {
            self.0.get(&element).copied().or((element.class() == "Pathway").then_some(element))
        });
        // An id without a base, such as "Pathway1", is every file's.
        let group = pathway.and_then(|own| id(own).filter(|id| id.contains(':')).or(own.name()));
        let references = BTreeSet::from_iter(about.iter().copied().flat_map(references));
        Event {
            id: about.first().copied().and_then(id),
            group,
            group_title: pathway.and_then(Element::name),
            references: references.into_iter().collect(),
            ..event
        }
    }
}

/// Reactome numbers its elements anew in each export, and has their stable ids in xrefs.
fn id(element: Element) -> Option<String> {
    let stable = element.links("xref").find_map(|xref| {
        let is_reactome = xref.text("db")?.eq_ignore_ascii_case("reactome");
        let id = xref.text("id").filter(|_| is_reactome && xref.class() == "UnificationXref")?;
        Some(format!("Reactome:{id}"))
    });
    stable.or_else(|| element.iri().map(String::from))
}

fn references(element: Element<'_>) -> impl Iterator<Item = String> {
    let holders = element.links("evidence").chain([element]);
    holders.flat_map(|holder| holder.links("xref")).filter_map(|xref| {
        let id = xref.text("id")?;
        publication(id).or_else(|| publication(&format!("{}:{id}", xref.text("db")?)))
    })
}
