//! A pathway is annotated as an event, but its trigger is a noun for a thing: "the Wnt pathway".

use crate::event::{Arg, Event, OBJECT, SUBJECT};
use crate::kb::formats::terms;

pub const PATHWAY: &str = "Pathway";

/// The noun for a pathway whose trigger does not name one, as "apoptosis" does.
fn common_noun(trigger: &str) -> Option<&'static str> {
    let trigger = trigger.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| trigger.contains(word));
    if has(&["signal"]) {
        Some("signaling pathway")
    } else {
        has(&["pathway", "cascade", "axis"]).then_some("pathway")
    }
}

/// Whether nothing is said of a pathway but its members.
fn is_plain(pathway: &Event) -> bool {
    !pathway.negated
        && pathway.modality.is_none()
        && pathway.args.iter().all(|arg| arg.role == "Participant" && arg.filler.entity().is_some())
}

/// A pathway as a participant of another event, if it has a name or its members can give it one.
pub fn participant(role: &str, trigger: &str, pathway: &Event) -> Option<Arg> {
    let members: Vec<&str> = pathway.args.iter().map(Arg::label).collect();
    match (common_noun(trigger), members.is_empty()) {
        _ if !is_plain(pathway) => None,
        (None, false) => None,
        (None, true) => Some(terms::process(terms::name(role, trigger))),
        (Some(noun), true) => Some(terms::name(role, &format!("a {noun}"))),
        (Some(noun), false) => {
            Some(terms::name(role, &format!("the {} {noun}", members.join("/"))))
        }
    }
}

/// A pathway that stands alone says only that its members take part in it.
pub fn membership(trigger: &str, mut pathway: Event) -> Event {
    let whole = participant(OBJECT, trigger, &Event::new(PATHWAY));
    if pathway.args.iter().all(|arg| arg.role == "Participant") {
        pathway.event = "participates in".into();
        for (place, arg) in pathway.args.iter_mut().enumerate() {
            arg.role = if place == 0 { SUBJECT } else { "with" }.into();
        }
        pathway.args.splice(1..1, whole);
    }
    pathway
}
