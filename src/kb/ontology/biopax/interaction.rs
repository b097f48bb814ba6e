//! Reads an interaction that is no control: which way it runs, and what takes part.

use foldhash::HashMap;

use super::change::{Change, Kind, Manner};
use super::conversion::{self, common_place};
use super::elements::{Element, Elements};
use super::notes::Notes;
use super::participant::Participant;

const CONVERSIONS: [&str; 6] = [
    "Conversion",
    "BiochemicalReaction",
    "ComplexAssembly",
    "Degradation",
    "Transport",
    "TransportWithBiochemicalReaction",
];
const OTHERS: [&str; 4] =
    ["TemplateReaction", "Interaction", "MolecularInteraction", "GeneticInteraction"];

/// Whether an element is an interaction and no control.
pub fn is_plain(element: Element) -> bool {
    CONVERSIONS.contains(&element.class()) || OTHERS.contains(&element.class())
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Backward,
    Both,
}

fn direction(element: Element, property: &'static str) -> Result<Option<Direction>, String> {
    match element.keyword(property).as_deref() {
        None => Ok(None),
        Some("LEFT-TO-RIGHT") => Ok(Some(Direction::Forward)),
        Some("RIGHT-TO-LEFT") => Ok(Some(Direction::Backward)),
        Some("REVERSIBLE") => Ok(Some(Direction::Both)),
        Some(_) => Err(format!(
            "the {property} is not known; write LEFT-TO-RIGHT, RIGHT-TO-LEFT or REVERSIBLE"
        )),
    }
}

/// The direction in which the pathways run each conversion.
pub struct Directions<'e>(HashMap<Element<'e>, Direction>);

impl<'e> Directions<'e> {
    pub fn of(elements: &'e Elements) -> Directions<'e> {
        let mut all = HashMap::default();
        for step in elements.iter().filter(|step| step.class() == "BiochemicalPathwayStep") {
            if let (Some(conversion), Ok(Some(way))) =
                (step.link("stepConversion"), direction(step, "stepDirection"))
                && *all.entry(conversion).or_insert(way) != way
            {
                all.insert(conversion, Direction::Both);
            }
        }
        Directions(all)
    }

    /// What happens in an interaction, or what happens under one of its catalyses.
    pub fn change(
        &self,
        element: Element<'e>,
        catalysis: Option<Element<'e>>,
    ) -> Result<Change<'e>, String> {
        let mut notes = Notes::default();
        notes.unsaid.extend(element.name().map(|name| format!("name: {name}")));
        notes.unsaid.extend(element.texts("eCNumber").map(|number| format!("EC number: {number}")));
        for (property, words) in [("interactionType", "kind"), ("phenotype", "phenotype")] {
            notes.unsaid.extend(element.term(property).map(|term| format!("{words}: {term}")));
        }
        match element.class() {
            "TemplateReaction" => expression(element, notes),
            class if OTHERS.contains(&class) => association(element, notes),
            _ => self.conversion(element, catalysis, notes),
        }
    }

    fn conversion(
        &self,
        element: Element<'e>,
        catalysis: Option<Element<'e>>,
        mut notes: Notes,
    ) -> Result<Change<'e>, String> {
        let own = direction(element, "conversionDirection")?;
        let catalysed =
            catalysis.map_or(Ok(None), |other| direction(other, "catalysisDirection"))?;
        if own.is_some_and(|own| own != Direction::Both && catalysed.is_some_and(|way| way != own))
        {
            return Err("it runs against the direction of its reaction; correct one of them".into());
        }
        let way = catalysed.or(own).or_else(|| self.0.get(&element).copied());
        if way.is_none() && element.class() != "Degradation" {
            notes.review.push("no direction is given, and the sentence reads left to right".into());
        }
        let mut sides = ["left", "right"];
        if way == Some(Direction::Backward) {
            sides.reverse();
        }
        let [inputs, outputs] = sides.map(|side| Participant::all(element, side, &mut notes));
        let mut change = conversion::change(element.class(), inputs?, outputs?, notes)?;
        let is_spontaneous = element.keyword("spontaneous").is_some_and(|flag| flag == "TRUE");
        if way == Some(Direction::Both) {
            change.manner = Some(Manner::Reversible);
        } else if is_spontaneous && catalysis.is_none() {
            change.manner = Some(Manner::Spontaneous);
        }
        if is_spontaneous && !matches!(change.manner, Some(Manner::Spontaneous)) {
            change.notes.unsaid.push("spontaneous".into());
        }
        Ok(change)
    }
}

/// Transcription, translation or replication.
fn expression<'e>(element: Element<'e>, mut notes: Notes) -> Result<Change<'e>, String> {
    let [templates, products, others] = ["template", "product", "participant"]
        .map(|side| Participant::all(element, side, &mut notes));
    let (mut templates, mut products) = (templates?, products?);
    for other in others? {
        if templates.iter().chain(&products).all(|known| known.element != other.element) {
            notes.unsaid.push(format!("participant: {}", other.name));
            notes.review.push(format!("the part that {} plays is not given", other.name));
        }
    }
    if products.is_empty() {
        std::mem::swap(&mut templates, &mut products);
    }
    if products.is_empty() {
        return Err("it has neither \"product\" nor \"template\"; give it one".into());
    }
    let is_copy = products.iter().all(|product| product.element.class().starts_with("Dna"));
    let kind = if is_copy && !templates.is_empty() { Kind::Production } else { Kind::Expression };
    let mut change = Change::new(kind, products.clone(), notes);
    change.add("from", &templates);
    change.note_places(templates.iter().chain(&products));
    Ok(change)
}

/// An interaction of which only the participants are known.
fn association<'e>(element: Element<'e>, mut notes: Notes) -> Result<Change<'e>, String> {
    let all = Participant::all(element, "participant", &mut notes)?;
    let is_genetic = element.class() == "GeneticInteraction";
    let kind = if is_genetic { Kind::GeneticInteraction } else { Kind::Interaction };
    let mut change =
        Change { place: common_place(all.iter()), ..Change::new(kind, Vec::new(), notes) };
    change.note_places(&all);
    match &all[..] {
        [] => return Err("it has no participant; give it \"participant\"".into()),
        [_] => change.notes.review.push("only one participant is given".into()),
        [_, partner] => change.add("with", std::slice::from_ref(partner)),
        _ => {}
    }
    change.themes = if all.len() == 2 { all[..1].to_vec() } else { all };
    Ok(change)
}
