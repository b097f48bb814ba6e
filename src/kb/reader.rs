//! Streams the events of files, folders and standard input, telling each format by its content.

use std::path::PathBuf;

use super::format::{Item, Items, Request};
use super::formats;
use crate::event::Typing;
use crate::input::{self, InputError, InputFile};

pub struct Reader {
    files: Box<dyn Iterator<Item = Result<InputFile, InputError>>>,
    /// What is left of the file that is being read.
    items: Option<Box<dyn Items>>,
    typing: Typing,
    reads_facts: bool,
}

impl Reader {
    /// The path `-` is standard input.
    pub fn new(paths: &[PathBuf]) -> Reader {
        Reader::with_typing(paths, Typing::Required)
    }

    pub fn with_typing(paths: &[PathBuf], typing: Typing) -> Reader {
        Reader { files: Box::new(input::files(paths)), items: None, typing, reads_facts: false }
    }

    /// Sets whether RDF is read as plain facts, and not as an ontology.
    pub fn reading_facts(self, reads_facts: bool) -> Reader {
        Reader { reads_facts, ..self }
    }

    /// Whether the next item may have to wait for more input.
    pub fn may_block(&self) -> bool {
        !self.items.as_ref().is_some_and(|items| items.is_ready())
    }

    fn open(&mut self, file: &InputFile) -> Result<Item, InputError> {
        if file.is_passed_over() {
            return Ok(Item::PassedOver);
        }
        let text = file.open()?;
        let request = Request { file, typing: self.typing, reads_facts: self.reads_facts };
        let items = match formats::of(&text, &request) {
            Err(_) if !file.is_named => return Ok(Item::PassedOver),
            format => format.and_then(|format| format.read(text, &request)),
        };
        self.items = Some(items.map_err(|fault| fault.in_file(file.name()))?);
        Ok(Item::File)
    }
}

impl Iterator for Reader {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.items.as_mut().and_then(Iterator::next).or_else(|| {
            self.items = None;
            Some(self.files.next()?.and_then(|file| self.open(&file)).unwrap_or_else(Item::BadFile))
        })
    }
}
