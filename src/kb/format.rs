//! What a format of knowledge bases must be able to do.

use std::borrow::Cow;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use foldhash::HashSet;
use framewright_core::decode;
use serde_json::Value;

use super::names::Names;
use crate::event::{Event, Typing};
use crate::input::{Fault, InputError, InputFile, Text};

/// A format of `--kb` and `generate`.
pub trait Format: Sync {
    /// What a message calls it, among the formats that an unknown file is none of.
    /// It is empty if the message need not list it.
    fn description(&self) -> &'static str;

    /// Whether a file is in this format. It need not tell its files from those of the formats
    /// before it in the table.
    fn recognises(&self, start: &Start) -> bool;

    /// Whether its files use ids that other files name, and so are read after all others.
    fn needs_names(&self) -> bool {
        false
    }

    /// The items of a file that it recognises.
    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault>;
}

/// All that a format is told by. A file's name is no guide.
pub struct Start<'s> {
    /// The first 64 KiB or so, which may end anywhere.
    pub text: Cow<'s, str>,
    /// Whether the user named the file. One that was only found in a folder must show more clearly
    /// that it holds events.
    pub is_named: bool,
    pub typing: Typing,
}

impl Start<'_> {
    pub fn of(text: &Text, is_named: bool, typing: Typing) -> Start<'_> {
        Start { text: decode::text(&text.start), is_named, typing }
    }
}

/// The file that is read, and what is asked of its events.
pub struct Request<'s> {
    pub file: &'s InputFile,
    pub typing: Typing,
    /// Whether RDF is read as plain facts, and not as an ontology.
    pub reads_facts: bool,
    pub shared: &'s Rc<Shared>,
}

/// What the files of one run tell each other.
#[derive(Default)]
pub struct Shared {
    pub names: Names,
    /// The files that a format looks for beside another, and that have been read.
    pub companions: RefCell<HashSet<PathBuf>>,
}

impl Request<'_> {
    /// The item for an event, or for the fault that cost it.
    pub fn item(&self, event: Result<Event, Fault>) -> Item {
        match event {
            Ok(event) => Item::Event(event, None),
            Err(fault) => Item::BadEvent(fault.in_file(self.file.name())),
        }
    }
}

/// The items of one file.
pub trait Items: Iterator<Item = Item> {
    /// Whether the next item can be had without waiting for more input.
    fn is_ready(&self) -> bool;
}

impl Items for std::vec::IntoIter<Item> {
    fn is_ready(&self) -> bool {
        self.len() > 0
    }
}

/// One step through the input.
#[expect(clippy::large_enum_variant, reason = "nearly every item is an event")]
pub enum Item {
    /// A file begins.
    File,
    /// An event, and the JSON that it was read from, if it was.
    Event(Event, Option<Box<Value>>),
    /// All that an ontology file says. Its events are found once every file has been read.
    #[cfg(feature = "mining")]
    Ontology(Vec<super::ontology::Statement>),
    /// Pairs of a class and its parent.
    #[cfg_attr(not(feature = "mining"), expect(dead_code, reason = "only a build has a taxonomy"))]
    Taxonomy(Vec<(String, String)>),
    /// An event that cannot be read. The others of its file can.
    BadEvent(InputError),
    /// A file that cannot be read.
    BadFile(InputError),
    /// A file in a folder that holds no events.
    PassedOver,
}
