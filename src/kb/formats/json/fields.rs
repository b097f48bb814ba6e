//! Makes an event of the fields of a JSON object.

use serde_json::{Map, Value};

use super::state::states;
use crate::event::{Arg, Event, Filler, Typing};
use crate::input::composed;
use crate::kb::formats::cells;

/// The keys of an event and of an argument, with those that only gold files have.
const EVENT_KEYS: [&str; 12] = [
    "id",
    "event",
    "args",
    "verb",
    "negated",
    "group",
    "tense",
    "modality",
    "references",
    "form",
    "head",
    "reference",
];
const ARG_KEYS: [&str; 7] = ["role", "entity", "event_arg", "type", "state", "slot", "of_role"];

/// The event of a value, whose keys are left spelt as the manual has them.
pub fn event(value: &mut Value, typing: Typing) -> Result<Event, String> {
    let event = unchecked_event(value, typing)?;
    event.check_with(typing).map_err(|error| error.to_string())?;
    Ok(event)
}

fn unchecked_event(value: &mut Value, typing: Typing) -> Result<Event, String> {
    let fields = object(value, &EVENT_KEYS)
        .ok_or("an event is a JSON object with \"event\" and \"args\"; write one a line")?;
    if !fields.contains_key("args") && fields.get("events").is_some_and(Value::is_array) {
        return Err("the events are inside another object; give their array alone".into());
    }
    let name = text(fields, "event")?.or((typing == Typing::Optional).then(String::new));
    let mut event = Event::new(name.ok_or(
        "\"event\" is missing; give the event's type, or let `generate --scorer cases` choose a verb",
    )?);
    event.id = text(fields, "id")?;
    event.verb = text(fields, "verb")?;
    event.negated = match fields.get("negated") {
        None | Some(Value::Null) => false,
        Some(value) => {
            value.as_bool().ok_or("\"negated\" must be true or false, without quotes")?
        }
    };
    event.group = text(fields, "group")?.filter(|group| !group.trim().is_empty());
    event.tense = cells::tense(&text(fields, "tense")?.unwrap_or_default())?;
    event.modality = cells::modality(&text(fields, "modality")?.unwrap_or_default())?;
    add_references(&mut event, fields.get("references").unwrap_or(&Value::Null))?;
    event.unsaid = other_fields(fields, &EVENT_KEYS).collect();
    let args = fields.get_mut("args").and_then(Value::as_array_mut);
    for value in args.ok_or("\"args\" must be a list of objects with \"role\" and \"entity\"")? {
        let fields = object(value, &ARG_KEYS)
            .ok_or("each of \"args\" must be an object with \"role\" and \"entity\"")?;
        let role = text(fields, "role")?.ok_or("an argument has no \"role\"; give one")?;
        let entity = text(fields, "entity")?;
        let filler = match (entity, fields.get_mut("event_arg").filter(|value| !value.is_null())) {
            (Some(entity), None) => Filler::Entity(entity),
            (None, Some(nested)) => unchecked_event(nested, typing)?.into(),
            _ => {
                return Err(format!(
                    "the argument {role:?} needs either \"entity\" or \"event_arg\""
                ));
            }
        };
        event.unsaid.extend(other_fields(fields, &ARG_KEYS).map(|other| format!("{role} {other}")));
        let state = states(fields.get("state").unwrap_or(&Value::Null))?;
        event.args.push(Arg {
            class: text(fields, "type")?,
            state,
            ..Arg::new(role.trim(), filler)
        });
    }
    Ok(event)
}

fn add_references(event: &mut Event, value: &Value) -> Result<(), String> {
    for member in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
        match member {
            Value::Null => {}
            Value::String(list) if value.is_string() => {
                cells::add_references(event, cells::list(list));
            }
            Value::String(reference) => cells::add_references(event, cells::given(reference)),
            Value::Number(number) => cells::add_references(event, [number.to_string().as_str()]),
            _ => return Err("\"references\" must be a list of strings, such as \"PMID:7\"".into()),
        }
    }
    Ok(())
}

/// The fields of an object, where a `known` key in another case ("Negated") has become that key.
fn object<'v>(value: &'v mut Value, known: &[&str]) -> Option<&'v mut Map<String, Value>> {
    let fields = value.as_object_mut()?;
    for &key in known {
        if !fields.contains_key(key)
            && let Some(given) = fields.keys().find(|given| given.trim().eq_ignore_ascii_case(key))
        {
            let value = fields.shift_remove(&given.clone())?;
            fields.insert(key.to_owned(), value);
        }
    }
    Some(fields)
}

fn text(fields: &Map<String, Value>, key: &str) -> Result<Option<String>, String> {
    match (key, fields.get(key)) {
        (_, None | Some(Value::Null)) => Ok(None),
        ("id", Some(Value::String(text))) => Ok(Some(text.clone())),
        (_, Some(Value::String(text))) => Ok(Some(composed(text))),
        ("id" | "entity" | "group", Some(Value::Number(number))) => Ok(Some(number.to_string())),
        _ => Err(format!("\"{key}\" must be a string")),
    }
}

/// A field that is not understood may change the meaning ("speculated"), so it is reported.
fn other_fields(fields: &Map<String, Value>, known: &[&str]) -> impl Iterator<Item = String> {
    let others =
        fields.iter().filter(|(key, value)| !known.contains(&key.as_str()) && !value.is_null());
    others.map(|(key, value)| format!("{key}: {value}"))
}
