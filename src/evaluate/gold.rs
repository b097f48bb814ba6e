//! Reads a gold file: events in JSON, with the slots of their reference sentences.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;

use crate::Event;
use crate::input::InputError;
use crate::kb::{Item, Reader};

pub struct Gold {
    pub event: Event,
    /// Each role that has a gold slot, with its slots.
    pub items: Vec<(String, BTreeSet<String>)>,
    /// Whether the reference is an active or a passive clause.
    pub is_clause: bool,
}

/// The gold events, and those that could not be read. With `given_verb`, `head` is the event's verb.
pub fn read(path: &Path, given_verb: bool) -> Result<(Vec<Gold>, Vec<InputError>), InputError> {
    let (mut gold, mut left_out) = (Vec::new(), Vec::new());
    for item in Reader::new(&[path.to_owned()]) {
        match item {
            Item::Event(event, Some(json)) => gold.push(with_slots(event, &json, given_verb)),
            Item::BadEvent(error) => left_out.push(error),
            Item::BadFile(error) => return Err(error),
            _ => {}
        }
    }
    if gold.iter().all(|gold| gold.items.is_empty()) {
        let cause =
            "no argument has a \"slot\"; a gold file is JSON Lines with a slot for each argument";
        return Err(left_out
            .into_iter()
            .next()
            .unwrap_or_else(|| InputError::new(path.display(), cause)));
    }
    Ok((gold, left_out))
}

fn with_slots(mut event: Event, json: &Value, given_verb: bool) -> Gold {
    if let Some(head) = json["head"].as_str().filter(|head| given_verb && !head.trim().is_empty()) {
        event.verb = Some(head.to_owned());
    }
    let slots_of = |args: Vec<usize>| {
        args.into_iter()
            .filter_map(|arg| keyword(&json["args"][arg]["slot"]))
            .collect::<BTreeSet<_>>()
    };
    let items = event.roles().into_iter().map(|(role, args)| (role.to_owned(), slots_of(args)));
    let items = items.filter(|(_, slots)| !slots.is_empty()).collect();
    let is_clause = matches!(keyword(&json["form"]).as_deref(), Some("active" | "passive"));
    Gold { event, items, is_clause }
}

/// A slot or a form, in whatever case it was typed. An empty one is none.
fn keyword(value: &Value) -> Option<String> {
    Some(value.as_str()?.trim().to_lowercase()).filter(|word| !word.is_empty())
}
