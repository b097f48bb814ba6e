//! A whole knowledge base, as `mine` and `build` need it.

use std::path::PathBuf;

use super::{Event, Item, Reader};
use crate::error::InputError;

#[derive(Default)]
pub struct Kb {
    /// In the order of each file, and the same in whatever order the files were given.
    pub events: Vec<Event>,
    /// Events and files that could not be read.
    pub left_out: Vec<InputError>,
    /// The number of events that have no role.
    pub without_roles: usize,
    /// The number of files that hold no events.
    pub passed_over: usize,
}

impl Kb {
    /// A bad event is left out, unless the run is `strict`. A bad file is an error, unless the run
    /// is to `keep_going`.
    pub fn load(paths: &[PathBuf], strict: bool, keep_going: bool) -> Result<Kb, InputError> {
        let mut kb = Kb::default();
        let (mut files, mut file) = (Vec::new(), Vec::new());
        for item in Reader::new(paths) {
            match item {
                Item::File => files.push(std::mem::take(&mut file)),
                Item::Event(event, _) if event.args.is_empty() => kb.without_roles += 1,
                Item::Event(event, _) => file.push(event),
                Item::BadEvent(error) if strict => return Err(error),
                Item::BadFile(error) if !keep_going => return Err(error),
                Item::BadEvent(error) | Item::BadFile(error) => kb.left_out.push(error),
                Item::PassedOver => kb.passed_over += 1,
            }
        }
        files.push(file);
        files.sort();
        files.dedup();
        kb.events = files.into_iter().flatten().collect();
        if kb.events.is_empty() {
            let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
            let cause = "no event with a role was found; give JSON Lines or KBGen .trip files";
            return Err(kb
                .left_out
                .into_iter()
                .next()
                .unwrap_or_else(|| InputError::new(names.join(", "), cause)));
        }
        Ok(kb)
    }

    /// Every event, the nested ones too.
    pub fn all_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().flat_map(Event::and_nested)
    }
}
