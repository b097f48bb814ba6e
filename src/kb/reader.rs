//! Streams the events of files, folders and standard input, telling each format by its content.

use std::collections::VecDeque;
use std::path::PathBuf;

use serde_json::Value;

use super::format::Format;
use super::json::Values;
use super::{Event, Typing, fields, kbgen, rows};
use crate::error::InputError;
use crate::input::{self, Fault, Found};
#[cfg(feature = "mining")]
use crate::ontology::{Statement, syntax};

/// One step through the input.
pub enum Item {
    /// A file begins.
    File,
    /// An event, and the JSON that it was read from, if it was.
    Event(Event, Option<Value>),
    /// All that an ontology file says. Its events are found once every file has been read.
    #[cfg(feature = "mining")]
    Ontology(Vec<Statement>),
    /// Pairs of a class and its parent.
    Taxonomy(Vec<(String, String)>),
    /// An event that cannot be read. The others of its file can.
    BadEvent(InputError),
    /// A file that cannot be read.
    BadFile(InputError),
    /// A file in a folder that holds no events.
    PassedOver,
}

pub struct Reader {
    files: Box<dyn Iterator<Item = Result<Found, InputError>>>,
    /// The JSON file that is being streamed, with its name.
    json: Option<(String, Values)>,
    ready: VecDeque<Item>,
    typing: Typing,
}

impl Reader {
    /// The path `-` is standard input.
    pub fn new(paths: &[PathBuf]) -> Reader {
        Reader::with_typing(paths, Typing::Required)
    }

    pub fn with_typing(paths: &[PathBuf], typing: Typing) -> Reader {
        Reader { files: Box::new(input::files(paths)), json: None, ready: VecDeque::new(), typing }
    }

    /// Whether the next item may have to wait for more input.
    pub fn may_block(&self) -> bool {
        self.ready.is_empty() && !self.json.as_ref().is_some_and(|(_, values)| values.is_ready())
    }

    fn open(&mut self, file: &Found) -> Result<Item, InputError> {
        if file.is_passed_over() {
            return Ok(Item::PassedOver);
        }
        let (name, text) = (file.name(), file.open()?);
        let in_file = |fault: Fault| fault.in_file(&name);
        let item = |event: Result<Event, Fault>| match event {
            Ok(event) => Item::Event(event, None),
            Err(fault) => Item::BadEvent(in_file(fault)),
        };
        match Format::of(&text, file, self.typing) {
            #[cfg(feature = "mining")]
            Ok(Format::Ontology(syntax)) => {
                let statements = syntax::read(syntax, text.into_reader()).map_err(in_file)?;
                return Ok(Item::Ontology(statements));
            }
            Ok(Format::Rows) => {
                let events = text.into_string().and_then(|text| rows::parse(&text, self.typing));
                self.ready.extend(events.map_err(in_file)?.into_iter().map(item));
            }
            Ok(Format::Kbgen) => {
                let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
                let parsed = text
                    .into_string_within(kbgen::MAX_BYTES)
                    .and_then(|text| kbgen::parse(&input::composed(&text), &stem));
                let kbgen::Parsed { events, taxonomy } = parsed.map_err(in_file)?;
                self.ready.extend(events.into_iter().map(item).chain([Item::Taxonomy(taxonomy)]));
            }
            Ok(Format::Json(layout)) => {
                self.json = Some((name, Values::new(text.into_reader(), layout)));
            }
            Err(fault) if file.is_named => return Err(in_file(fault)),
            Err(_) => return Ok(Item::PassedOver),
        }
        Ok(Item::File)
    }

    fn next_of_json(&mut self) -> Option<Item> {
        let (name, mut values) = self.json.take()?;
        let record = match values.next() {
            Ok(record) => record?,
            Err(fault) => return Some(Item::BadFile(fault.in_file(name))),
        };
        let item = record.and_then(|(line, mut value)| {
            let event = fields::event(&mut value, self.typing).map_err(|e| Fault::new(line, e))?;
            Ok(Item::Event(event, Some(value)))
        });
        let item = item.unwrap_or_else(|fault| Item::BadEvent(fault.in_file(&name)));
        self.json = Some((name, values));
        Some(item)
    }
}

impl Iterator for Reader {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.ready.pop_front().or_else(|| self.next_of_json()).or_else(|| {
            Some(self.files.next()?.and_then(|file| self.open(&file)).unwrap_or_else(Item::BadFile))
        })
    }
}
