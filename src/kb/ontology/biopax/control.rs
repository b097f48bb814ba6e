//! Catalysis and regulation: who acts on what, and with which sign.

use super::change::{Change, Kind, args};
use super::elements::Element;
use super::interaction::{self, Directions};
use super::notes::Notes;
use super::participant::{Participant, named};
use crate::event::{Arg, Event, OBJECT, SUBJECT};

const CONTROLS: [&str; 4] = ["Control", "Catalysis", "Modulation", "TemplateReactionRegulation"];

/// What may follow ACTIVATION or INHIBITION in a `controlType`, and its adverb.
const MECHANISMS: [(&str, &str); 9] = [
    ("", ""),
    ("OTHER", ""),
    ("UNKMECH", ""),
    ("ALLOSTERIC", "allosterically "),
    ("NONALLOSTERIC", "nonallosterically "),
    ("COMPETITIVE", "competitively "),
    ("NONCOMPETITIVE", "noncompetitively "),
    ("UNCOMPETITIVE", "uncompetitively "),
    ("IRREVERSIBLE", "irreversibly "),
];

pub fn is_control(element: Element) -> bool {
    CONTROLS.contains(&element.class())
}

/// A `Catalysis` whose type is an inhibition is none.
pub fn is_catalysis(element: Element) -> bool {
    element.class() == "Catalysis"
        && element.keyword("controlType").is_none_or(|kind| kind.starts_with("ACTIVATION"))
}

/// The verb of a control that is no catalysis, with its mechanism, and its noun.
fn words(control: Element) -> Result<(String, &'static str), String> {
    let Some(kind) = control.keyword("controlType") else {
        return Ok(("regulates".into(), "regulation"));
    };
    let (sign, mechanism) = kind.split_once('-').unwrap_or((&kind, ""));
    match (sign, MECHANISMS.iter().find(|(name, _)| *name == mechanism)) {
        ("ACTIVATION", Some((_, adverb))) => Ok((format!("{adverb}promotes"), "promotion")),
        ("INHIBITION", Some((_, adverb))) => Ok((format!("{adverb}inhibits"), "inhibition")),
        _ => Err("the controlType is not known; write ACTIVATION or INHIBITION".into()),
    }
}

/// The event in which a control acts on one thing.
pub fn event<'e>(
    control: Element<'e>,
    controlled: Element<'e>,
    directions: &Directions<'e>,
) -> Result<Event, String> {
    let (verb, _) = words(control)?;
    if is_control(controlled) {
        return modulation(control, &verb, controlled, directions);
    } else if !interaction::is_plain(controlled) {
        let mut notes = Notes::default();
        let target = Participant::new(controlled, &mut notes).args(OBJECT);
        let controllers = controllers(control, &mut notes)?;
        let args = subjects(&controllers).into_iter().chain(target).collect();
        return Ok(notes.event(&jointly(&verb, &controllers), args));
    }
    let is_catalysis = is_catalysis(control);
    let mut change = directions.change(controlled, is_catalysis.then_some(control))?;
    let mut controllers = controllers(control, &mut change.notes)?;
    let verb = match (is_catalysis, change.kind) {
        (true, Kind::Transport) => "mediates",
        (true, _) => "catalyzes",
        (false, _) => &verb,
    };
    // Where the participants are in several places, that of the enzyme tells most.
    if is_catalysis && change.place.is_none() && change.kind == Kind::Conversion {
        controllers.iter_mut().for_each(Participant::locate);
    }
    change.note_places(&controllers);
    if let [only] = &controllers[..]
        && change.is_reflexive(only)
    {
        return Ok(change.of_itself(only, verb));
    }
    let predicate = format!("{} {}", jointly(verb, &controllers), change.noun());
    Ok(change.under(subjects(&controllers), &predicate))
}

/// "ATP allosterically inhibits the conversion of A into B by E."
fn modulation<'e>(
    control: Element<'e>,
    verb: &str,
    inner: Element<'e>,
    directions: &Directions<'e>,
) -> Result<Event, String> {
    let reaction = match inner.all("controlled")?[..] {
        [reaction] if interaction::is_plain(reaction) => reaction,
        _ => return Err("no sentence can tell it unless its target controls one reaction".into()),
    };
    let is_catalysis = is_catalysis(inner);
    let mut change: Change = directions.change(reaction, is_catalysis.then_some(inner))?;
    let outer = controllers(control, &mut change.notes)?;
    let agents = controllers(inner, &mut change.notes)?;
    change.note_places(outer.iter().chain(&agents));
    let (verb, noun) = (jointly(verb, &outer), change.noun());
    if is_catalysis {
        change.add("by", &agents);
        return Ok(change.under(subjects(&outer), &format!("{verb} {noun}")));
    }
    // At the end of the sentence, "by" would make the regulator the agent of the reaction.
    let predicate = format!("{verb} the {} of {noun}", words(inner)?.1);
    change.notes.unsaid.extend(agents.iter().map(|agent| format!("regulator: {}", agent.name)));
    change.notes.review.push("the regulator whose effect is changed is left out".into());
    Ok(change.under(subjects(&outer), &predicate))
}

fn controllers<'e>(
    control: Element<'e>,
    notes: &mut Notes,
) -> Result<Vec<Participant<'e>>, String> {
    for cofactor in Participant::all(control, "cofactor", notes)? {
        notes.unsaid.push(format!("cofactor: {}", cofactor.name));
    }
    let controllers = Participant::all(control, "controller", notes)?;
    if controllers.is_empty() {
        notes.review.push("no controller is given".into());
    }
    Ok(controllers)
}

fn subjects(controllers: &[Participant]) -> Vec<Arg> {
    match controllers {
        [] => vec![named(SUBJECT, "unnamed factor", "an unnamed factor".into())],
        _ => args(SUBJECT, controllers),
    }
}

/// The controllers of one control are all needed.
fn jointly(verb: &str, controllers: &[Participant]) -> String {
    if controllers.len() > 1 { format!("jointly {verb}") } else { verb.to_owned() }
}
