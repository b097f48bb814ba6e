//! Streams records with named fields, whether they are the rows of a table or objects of JSON.

use serde_json::{Map, Value};

use super::fields::{self, Fields};
use crate::event::Event;
use crate::input::table::Header;
use crate::input::{Fault, Text, stream};
use crate::kb::format::{Items, Request, Start};
use crate::kb::formats::json::values::{Layout, Values, first_objects};
use crate::kb::formats::streamed;

pub enum Records {
    Table(Header),
    Json(Layout),
}

impl Records {
    /// How a file that starts so holds records with these fields, if it does.
    pub fn of(start: &str, required: &[&str]) -> Option<Records> {
        let has = |object: &Map<_, _>, key: &str| object.keys().any(|own| fields::key(own) == key);
        let objects = first_objects(start);
        if objects.is_empty() {
            return Header::of(start, required).map(Records::Table);
        }
        // An event may have any fields beside its own.
        let holds_them = objects.iter().any(|object| required.iter().all(|key| has(object, key)))
            && !objects.iter().any(|object| has(object, "args"));
        holds_them.then(|| Records::Json(Layout::of(start)))
    }

    /// The events that `read` makes of the records of a file.
    pub fn read(
        text: Text,
        request: &Request,
        required: &[&str],
        mut read: impl FnMut(Fields) -> Result<Option<Event>, String> + 'static,
    ) -> Result<Box<dyn Items>, Fault> {
        let records = Records::of(&Start::of(&text, true, request.typing).text, required);
        let missing = || Fault::new(1, format!("it has no {}; add them", required.join(" and ")));
        match records.ok_or_else(missing)? {
            Records::Table(header) => {
                let keys = keys(&header)?;
                Ok(streamed::items(stream::below(&header, text), request, move |cells| {
                    read(Fields::new(keys.iter().zip(&cells).map(|(k, v)| (&k[..], &v[..]))))
                }))
            }
            Records::Json(layout) => {
                let values = Values::new(text.into_reader(), layout).into_records();
                Ok(streamed::items(values, request, move |value| {
                    read(Fields::new(pairs(value)?.iter().map(|(k, v)| (&k[..], &v[..]))))
                }))
            }
        }
    }
}

fn keys(header: &Header) -> Result<Vec<String>, Fault> {
    let keys: Vec<String> = header.cells.iter().map(|name| fields::key(name)).collect();
    let is_repeated = |key: &&String| keys.iter().filter(|other| other == key).count() > 1;
    match keys.iter().filter(|key| fields::is_known(key)).find(is_repeated) {
        Some(key) => {
            Err(Fault::new(header.line, format!("two columns are called {key}; rename one")))
        }
        None => Ok(keys),
    }
}

/// The fields of an object, each as a table would have it in a cell.
fn pairs(value: Value) -> Result<Vec<(String, String)>, String> {
    fn cell(value: Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text,
            Value::Array(members) => members.into_iter().map(cell).collect::<Vec<_>>().join("|"),
            other => other.to_string(),
        }
    }
    let Value::Object(object) = value else {
        return Err("this is no object; write each record as one, in braces".into());
    };
    let pair = |(name, value): (String, Value)| match (fields::key(&name), value) {
        (key, Value::Array(_) | Value::Object(_)) if fields::REQUIRED.contains(&key.as_str()) => {
            Err(format!("the {key} is a list or an object; give one name, as a string"))
        }
        (key, value) => Ok((key, cell(value))),
    };
    object.into_iter().map(pair).collect()
}
