//! Streams the events of files, folders and standard input, telling each format by its content.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use framewright_core::stop::Stop;

use super::format::{Format, Item, Items, Request, Shared};
use super::formats;
use super::names::Origin;
use crate::event::Typing;
use crate::input::{Fault, Input, InputError, InputFile, Text};

pub struct Reader<'m> {
    files: Box<dyn Iterator<Item = Result<InputFile, InputError>>>,
    /// What is left of the file that is being read.
    items: Option<Box<dyn Items>>,
    typing: Typing,
    reads_facts: bool,
    shared: Rc<Shared>,
    /// The files that need the names which the others give. Only a pipe is kept open.
    postponed: VecDeque<(InputFile, Option<Text>)>,
    /// A model's labels by id, which are looked at only if a file needs names.
    labels: Box<dyn Iterator<Item = (&'m str, &'m str)> + 'm>,
    stop: Stop,
}

impl<'m> Reader<'m> {
    /// The path `-` is standard input.
    pub fn new(paths: &[PathBuf]) -> Reader<'m> {
        Reader::of_inputs(&Vec::from_iter(paths.iter().map(Input::from)), Typing::Required)
    }

    pub fn of_inputs(inputs: &[Input], typing: Typing) -> Reader<'m> {
        let files = Box::new(Vec::from(inputs).into_iter().flat_map(Input::into_files));
        let labels = Box::new(std::iter::empty());
        let (shared, postponed, stop) = Default::default();
        Reader { files, items: None, typing, reads_facts: false, shared, postponed, labels, stop }
    }

    /// This reader with no more items once `stop` is requested. The caller must check for that.
    pub fn stopped_by(self, stop: &Stop) -> Reader<'m> {
        Reader { stop: stop.clone(), ..self }
    }

    /// This reader with labels for the ids that no file names.
    pub fn with_labels(self, labels: impl Iterator<Item = (&'m str, &'m str)> + 'm) -> Reader<'m> {
        Reader { labels: Box::new(labels), ..self }
    }

    /// Sets whether RDF is read as plain facts, and not as an ontology.
    pub fn reading_facts(self, reads_facts: bool) -> Reader<'m> {
        Reader { reads_facts, ..self }
    }

    /// Whether the next item may have to wait for more input.
    pub fn may_block(&self) -> bool {
        !self.items.as_ref().is_some_and(|items| items.is_ready())
    }

    fn open(&mut self, file: InputFile) -> Result<Item, InputError> {
        if file.is_passed_over() {
            return Ok(Item::PassedOver);
        }
        let text = file.open()?;
        match formats::of(&text, &self.request(&file)) {
            Err(_) if !file.is_named => Ok(Item::PassedOver),
            Ok(format) if format.needs_names() => {
                let pipe = file.is_pipe().then_some(text);
                self.postponed.push_back((file, pipe));
                Ok(Item::File)
            }
            format => self.read(format, text, &file),
        }
    }

    fn resume(&mut self, file: &InputFile, pipe: Option<Text>) -> Result<Item, InputError> {
        for (id, label) in self.labels.by_ref() {
            self.shared.names.add(Origin::Model, id, label, "");
        }
        let text = pipe.map_or_else(|| file.open(), Ok)?;
        self.read(formats::of(&text, &self.request(file)), text, file)
    }

    fn read(
        &mut self,
        format: Result<&dyn Format, Fault>,
        text: Text,
        file: &InputFile,
    ) -> Result<Item, InputError> {
        let text = text.stopped_by(&self.stop);
        let items = format.and_then(|format| format.read(text, &self.request(file)));
        self.items = Some(items.map_err(|fault| fault.in_file(file.name()))?);
        Ok(Item::File)
    }

    fn request<'r>(&'r self, file: &'r InputFile) -> Request<'r> {
        Request { file, typing: self.typing, reads_facts: self.reads_facts, shared: &self.shared }
    }

    fn next_item(&mut self) -> Option<Item> {
        if let Some(item) = self.items.as_mut().and_then(Iterator::next) {
            #[cfg(feature = "mining")]
            if let Item::Ontology(statements) = &item {
                use super::ontology::Statement::{AlternativeId, Label};
                for statement in statements {
                    match statement {
                        Label(id, label) => self.shared.names.add(Origin::Ontology, id, label, ""),
                        AlternativeId(old, id) => {
                            self.shared.names.add(Origin::Merged, old, id, "")
                        }
                        _ => continue,
                    };
                }
            }
            return Some(item);
        }
        self.items = None;
        let opened = match self.files.next() {
            Some(file) => file.and_then(|file| self.open(file)),
            None => {
                let (file, pipe) = self.postponed.pop_front()?;
                self.resume(&file, pipe)
            }
        };
        Some(opened.unwrap_or_else(Item::BadFile))
    }
}

impl Iterator for Reader<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        // A file that a stop has cut short is not at fault.
        self.next_item().filter(|_| !self.stop.is_requested())
    }
}
