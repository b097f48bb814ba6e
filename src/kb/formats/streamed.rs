//! The items of a file that is read a record at a time.

use crate::event::Event;
use crate::input::Fault;
use crate::input::stream::Record;
use crate::kb::format::{Item, Items, Request};

struct Streamed<I> {
    items: I,
    /// Whether the file's writer may wait for an answer before it writes on.
    is_live: bool,
}

impl<I: Iterator<Item = Item>> Iterator for Streamed<I> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.items.next()
    }
}

impl<I: Iterator<Item = Item>> Items for Streamed<I> {
    fn is_ready(&self) -> bool {
        !self.is_live
    }
}

pub fn boxed(items: impl Iterator<Item = Item> + 'static, request: &Request) -> Box<dyn Items> {
    Box::new(Streamed { items, is_live: request.file.is_stdin() })
}

/// The events that `read` makes of each record, checked against the limits.
pub fn items<T: 'static, E: IntoIterator<Item = Event>>(
    records: impl Iterator<Item = Result<Record<T>, Fault>> + 'static,
    request: &Request,
    mut read: impl FnMut(T) -> Result<E, String> + 'static,
) -> Box<dyn Items> {
    let file = request.file.name();
    let items = records.flat_map(move |record| {
        let bad = |fault: Fault| Item::BadEvent(fault.in_file(&file));
        let (line, record) = match record {
            Ok(Ok(record)) => record,
            Ok(Err(fault)) => return vec![bad(fault)],
            Err(fault) => return vec![Item::BadFile(fault.in_file(&file))],
        };
        let item = |event: Event| match event.check() {
            Ok(()) => Item::Event(event, None),
            Err(cause) => bad(Fault::new(line, cause)),
        };
        match read(record) {
            Ok(events) => events.into_iter().map(item).collect(),
            Err(cause) => vec![bad(Fault::new(line, cause))],
        }
    });
    boxed(items, request)
}
