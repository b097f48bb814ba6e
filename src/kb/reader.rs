//! Streams the events of files, folders and standard input, telling each format by its content.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Event, Typing, jsonl, kbgen, rows};
use crate::error::InputError;
use crate::input::{self, Found};
#[cfg(feature = "mining")]
use crate::ontology::{Statement, syntax};

#[cfg(feature = "mining")]
const FORMATS: &str = "this is not JSON Lines (one object a line), a KBGen .trip file, a table with \
    the columns id, event, role and entity, or an ontology in OWL (functional, OWL/XML or RDF/XML), \
    Turtle, N-Triples or OBO";
#[cfg(not(feature = "mining"))]
const FORMATS: &str = "this is not JSON Lines (one object a line), a KBGen .trip file or a table with \
    the columns id, event, role and entity; only the full build reads ontologies";
/// KBGen's own files have a few kilobytes.
const MAX_KBGEN_BYTES: u64 = 64 << 20;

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

struct Lines {
    name: String,
    input: BufReader<Box<dyn Read>>,
    number: u64,
    line: Vec<u8>,
    typing: Typing,
}

pub struct Reader {
    files: Box<dyn Iterator<Item = Result<Found, InputError>>>,
    lines: Option<Lines>,
    ready: VecDeque<Item>,
    typing: Typing,
}

impl Reader {
    /// The path `-` is standard input.
    pub fn new(paths: &[PathBuf]) -> Reader {
        Reader::with_typing(paths, Typing::Required)
    }

    pub fn with_typing(paths: &[PathBuf], typing: Typing) -> Reader {
        Reader { files: Box::new(input::files(paths)), lines: None, ready: VecDeque::new(), typing }
    }

    /// Whether the next item may have to wait for more input.
    pub fn may_block(&self) -> bool {
        let has_line = |lines: &Lines| lines.input.buffer().trim_ascii_start().contains(&b'\n');
        self.ready.is_empty() && !self.lines.as_ref().is_some_and(has_line)
    }

    fn open(&mut self, file: &Found) -> Result<Item, InputError> {
        if file.is_passed_over() {
            return Ok(Item::PassedOver);
        }
        let (name, text) = (file.name(), file.open()?);
        #[cfg(feature = "mining")]
        if let Some(syntax) = syntax::Syntax::of(&text.start) {
            let mut statements = Vec::new();
            syntax::read(syntax, text.into_reader(), &name, &mut |statement| {
                statements.push(statement)
            })?;
            return Ok(Item::Ontology(statements));
        }
        let start = String::from_utf8_lossy(&text.start);
        let is_lisp = start.trim_start().starts_with(['(', ';']);
        let is_json = start.lines().any(|line| {
            let key = if self.typing == Typing::Optional { "\"args\"" } else { "\"event\"" };
            line.trim_start().starts_with('{') && (file.is_named || line.contains(key))
        });
        if rows::is_table(&start) {
            let events = rows::read(&text.into_bytes(&name)?, &name, self.typing)?.into_iter();
            self.ready.extend(
                events.map(|event| {
                    event.map_or_else(Item::BadEvent, |event| Item::Event(event, None))
                }),
            );
        } else if is_lisp && (file.is_named || start.to_ascii_uppercase().contains(kbgen::OPENER)) {
            self.ready.extend(read_kbgen(text.into_reader(), &file.path, &name)?);
        } else if is_json || file.is_stdin() || start.trim().is_empty() {
            self.lines = Some(Lines {
                name,
                input: text.into_reader(),
                number: 0,
                line: Vec::new(),
                typing: self.typing,
            });
        } else if file.is_named {
            return Err(InputError::at(name, 1, FORMATS));
        } else {
            return Ok(Item::PassedOver);
        }
        Ok(Item::File)
    }
}

fn read_kbgen(input: impl Read, path: &Path, name: &str) -> Result<Vec<Item>, InputError> {
    let text = io::read_to_string(input.take(MAX_KBGEN_BYTES))
        .map_err(|e| InputError::unreadable(name, e))?;
    if text.len() as u64 == MAX_KBGEN_BYTES {
        let limit = MAX_KBGEN_BYTES >> 20;
        return Err(InputError::new(name, format!("a KBGen file may have {limit} MiB; split it")));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let kbgen::Parsed { events, taxonomy } =
        kbgen::parse(&text, &stem).map_err(|(line, cause)| InputError::at(name, line, cause))?;
    let item = |(line, event): (u64, Event)| match event.check() {
        Ok(()) => Item::Event(event, None),
        Err(cause) => Item::BadEvent(InputError::at(name, line, cause)),
    };
    Ok(events.into_iter().map(item).chain([Item::Taxonomy(taxonomy)]).collect())
}

impl Lines {
    fn next(&mut self) -> Result<Option<Item>, InputError> {
        while jsonl::read_line(&mut self.input, &mut self.line)
            .map_err(|e| InputError::unreadable(&self.name, e))?
        {
            self.number += 1;
            let Some(value) = jsonl::parse_line(&self.line).transpose() else { continue };
            let item = value
                .and_then(|value| Ok(Item::Event(jsonl::event(&value, self.typing)?, Some(value))));
            return Ok(Some(item.unwrap_or_else(|cause| {
                Item::BadEvent(InputError::at(&self.name, self.number, cause))
            })));
        }
        Ok(None)
    }
}

impl Iterator for Reader {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        if let Some(item) = self.ready.pop_front() {
            return Some(item);
        }
        match self.lines.as_mut().map_or(Ok(None), Lines::next) {
            Ok(Some(item)) => return Some(item),
            ended => {
                self.lines = None;
                if let Err(error) = ended {
                    return Some(Item::BadFile(error));
                }
            }
        }
        Some(self.files.next()?.and_then(|file| self.open(&file)).unwrap_or_else(Item::BadFile))
    }
}
