//! Events as JSON objects, which are streamed.

mod fields;
mod state;
pub mod values;

use crate::event::Typing;
use crate::input::{Fault, Text};
use crate::kb::format::{Format, Item, Items, Request, Start};
use values::{Layout, Values};

/// The keys that JSON-LD opens with.
const JSON_LD_KEYS: [&str; 2] = ["\"@context\"", "\"@id\""];
const JSON_LD: &str =
    "this is an ontology in JSON-LD; give its release in OWL, Turtle, OBO or OBO Graphs";
const ARGS: &str = "\"args\"";

pub struct Json;

impl Format for Json {
    fn description(&self) -> &'static str {
        "JSON Lines (one object a line)"
    }

    fn recognises(&self, start: &Start) -> bool {
        let text = start.text.to_ascii_lowercase();
        let key = if start.typing == Typing::Optional { ARGS } else { "\"event\"" };
        match Layout::of(&text) {
            Layout::Free => start.is_named || text.contains(ARGS) && text.contains(key),
            Layout::Lines => text.lines().any(|line| {
                line.trim_start().starts_with('{') && (start.is_named || line.contains(key))
            }),
        }
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        let start = Start::of(&text, true, request.typing).text.to_ascii_lowercase();
        if !start.contains(ARGS) && JSON_LD_KEYS.iter().any(|key| start.contains(key)) {
            return Err(Fault::new(1, JSON_LD));
        }
        // A live stream has shown a whole event on one line, so only an array is laid out freely.
        let is_array = || start.trim_start().starts_with('[');
        let layout = if text.has_event && !is_array() { Layout::Lines } else { Layout::of(&start) };
        let values = Some(Values::new(text.into_reader(), layout));
        Ok(Box::new(Events { values, file: request.file.name(), typing: request.typing }))
    }
}

struct Events {
    /// `None` after a fault that ends the file.
    values: Option<Values>,
    file: String,
    typing: Typing,
}

impl Iterator for Events {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        let record = match self.values.as_mut()?.next() {
            Ok(record) => record?,
            Err(fault) => {
                self.values = None;
                return Some(Item::BadFile(fault.in_file(&self.file)));
            }
        };
        let item = record.and_then(|(line, mut value)| {
            let event = fields::event(&mut value, self.typing).map_err(|e| Fault::new(line, e))?;
            Ok(Item::Event(event, Some(Box::new(value))))
        });
        Some(item.unwrap_or_else(|fault| Item::BadEvent(fault.in_file(&self.file))))
    }
}

impl Items for Events {
    fn is_ready(&self) -> bool {
        self.values.as_ref().is_some_and(Values::is_ready)
    }
}
