//! Events in JSON Lines. Each line stands alone, so a bad one costs only itself.

use std::io::{self, BufRead, Read};

use serde_json::{Map, Value};

use super::{Arg, Event, Filler, InvalidEvent, Typing};

/// The most bytes in a line.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// Reads the next line into `line`, up to just over the limit. Returns false at the end.
pub fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', line)?;
    if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(!line.is_empty())
}

/// The JSON value of a line, or `None` for a blank one.
pub fn parse_line(line: &[u8]) -> Result<Option<Value>, String> {
    if line.len() > MAX_LINE_BYTES {
        return Err(format!(
            "the line is longer than the limit of {} MiB; write one event a line",
            MAX_LINE_BYTES >> 20
        ));
    }
    let text =
        str::from_utf8(line).map_err(|_| "the line is not valid UTF-8; save the file as UTF-8")?;
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Ok(None);
    }
    serde_json::from_str(text).map(Some).map_err(|error| {
        let message = error.to_string();
        match message.split(" at line ").next().unwrap_or_default() {
            "recursion limit exceeded" => InvalidEvent::Nesting.to_string(),
            cause => format!(
                "the line is not JSON ({cause}, column {}); write one whole event a line",
                error.column()
            ),
        }
    })
}

pub fn event(value: &Value, typing: Typing) -> Result<Event, String> {
    let event = unchecked_event(value, typing)?;
    event.check_with(typing).map_err(|error| error.to_string())?;
    Ok(event)
}

fn unchecked_event(value: &Value, typing: Typing) -> Result<Event, String> {
    let fields = value
        .as_object()
        .ok_or("an event is a JSON object with \"event\" and \"args\"; write one a line")?;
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
    event.unsaid = other_fields(
        fields,
        &["id", "event", "args", "verb", "negated", "form", "head", "reference"],
    );
    let args = fields.get("args").and_then(Value::as_array);
    for value in args.ok_or("\"args\" must be a list of objects with \"role\" and \"entity\"")? {
        let fields = value
            .as_object()
            .ok_or("each of \"args\" must be an object with \"role\" and \"entity\"")?;
        let role = text(fields, "role")?.ok_or("an argument has no \"role\"; give one")?;
        let filler = match (
            text(fields, "entity")?,
            fields.get("event_arg").filter(|value| !value.is_null()),
        ) {
            (Some(entity), None) => Filler::Entity(entity),
            (None, Some(nested)) => unchecked_event(nested, typing)?.into(),
            _ => {
                return Err(format!(
                    "the argument {role:?} needs either \"entity\" or \"event_arg\""
                ));
            }
        };
        let others =
            other_fields(fields, &["role", "entity", "event_arg", "type", "slot", "of_role"]);
        event.unsaid.extend(others.into_iter().map(|other| format!("{role} {other}")));
        event.args.push(Arg { class: text(fields, "type")?, ..Arg::new(role.trim(), filler) });
    }
    Ok(event)
}

fn text(fields: &Map<String, Value>, key: &str) -> Result<Option<String>, String> {
    match fields.get(key) {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(text)) => Ok(Some(text.clone())),
        Some(Value::Number(number)) if matches!(key, "id" | "entity") => {
            Ok(Some(number.to_string()))
        }
        Some(_) => Err(format!("\"{key}\" must be a string")),
    }
}

/// A field that is not understood may change the meaning ("speculated"), so it is reported.
fn other_fields(fields: &Map<String, Value>, known: &[&str]) -> Vec<String> {
    let others =
        fields.iter().filter(|(key, value)| !known.contains(&key.as_str()) && !value.is_null());
    others.map(|(key, value)| format!("{key}: {value}")).collect()
}
