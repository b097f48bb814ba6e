//! Cuts a stream into JSON values: one a line, or laid out freely, in an array or not.

use std::io::{self, BufRead, BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Map, Value};

use crate::event::InvalidEvent;
use crate::input::{Counted, Fault, stream};

/// The most bytes in a line, or in a value that is laid out freely, unless a format has its own limit.
const MAX_BYTES: u64 = 1 << 20;
/// How many lines may be at fault before the one that shows what a file holds.
const FIRST_LINES: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Each line stands alone, so a bad one costs only itself.
    Lines,
    /// After a syntax error, nothing shows where the next value starts.
    Free,
}

impl Layout {
    /// The layout of JSON that starts so. It is free if the first value is an array of objects, or
    /// an object that goes on beyond its line.
    pub fn of(start: &str) -> Layout {
        let start = start.trim();
        let is_free = match (start.strip_prefix('['), start.split_once('\n')) {
            (Some(items), _) => items.trim_start().starts_with(['{', ']']),
            (None, None) => start == "{",
            (None, Some((first, _))) => {
                let value = |text| IgnoredAny::deserialize(&mut Deserializer::from_str(text));
                let is_open = value(first).is_err_and(|error| error.is_eof());
                first.trim_end() == "{" || is_open && value(start).is_ok()
            }
        };
        if is_free { Layout::Free } else { Layout::Lines }
    }
}

/// The first few objects of JSON that starts so.
pub fn first_objects(start: &str) -> Vec<Map<String, Value>> {
    let object = |text| Map::deserialize(&mut Deserializer::from_str(text)).ok();
    match Layout::of(start) {
        Layout::Free => Vec::from_iter(object(start.trim_start().trim_start_matches('['))),
        Layout::Lines => start.trim_start().lines().take(FIRST_LINES).filter_map(object).collect(),
    }
}

/// A value with its line, or else a line that is no JSON.
pub type Record = stream::Record<Value>;

pub struct Values {
    text: Counted<BufReader<Box<dyn Read>>>,
    layout: Layout,
    /// The line of the `[` that is open.
    array: Option<u64>,
    max_bytes: u64,
}

impl Values {
    pub fn new(input: BufReader<Box<dyn Read>>, layout: Layout) -> Values {
        Values { text: Counted::new(input), layout, array: None, max_bytes: MAX_BYTES }
    }

    pub fn with_limit(self, max_bytes: u64) -> Values {
        Values { max_bytes, ..self }
    }

    /// All the records. Nothing follows an error.
    pub fn into_records(self) -> impl Iterator<Item = Result<Record, Fault>> {
        let mut values = Some(self);
        std::iter::from_fn(move || {
            let record = values.as_mut()?.next().transpose();
            values.take_if(|_| !matches!(record, Some(Ok(_))));
            record
        })
    }

    /// Whether the next record has arrived whole.
    pub fn is_ready(&self) -> bool {
        self.layout == Layout::Lines && self.text.input.buffer().trim_ascii_start().contains(&b'\n')
    }

    /// The next record. Nothing can be read after an error.
    pub fn next(&mut self) -> Result<Option<Record>, Fault> {
        match self.layout {
            Layout::Lines => self.next_line().map_err(|e| Fault::unreadable(self.text.line, &e)),
            Layout::Free => Ok(self.next_value()?.map(Ok)),
        }
    }

    fn next_line(&mut self) -> io::Result<Option<Record>> {
        loop {
            let (number, mut line) = (self.text.line, Vec::new());
            let length = (&mut self.text).take(self.max_bytes + 1).read_until(b'\n', &mut line)?;
            if length as u64 > self.max_bytes {
                if !line.ends_with(b"\n") {
                    self.text.skip_until(b'\n')?;
                }
                return Ok(Some(Err(self.too_long(number, "line", "write one event a line"))));
            }
            let text = str::from_utf8(&line).map(|text| text.trim_start_matches('\u{feff}').trim());
            return Ok(match text {
                _ if length == 0 => None,
                Ok("") => continue,
                Ok(text) => Some(match serde_json::from_str(text) {
                    Ok(value) => Ok((number, value)),
                    Err(error) => Err(not_json(number, &error, Layout::Lines)),
                }),
                Err(_) => Some(Err(Fault::not_utf8(number))),
            });
        }
    }

    fn next_value(&mut self) -> Result<Option<(u64, Value)>, Fault> {
        loop {
            let line = self.text.line;
            let buffer = self.text.fill_buf().map_err(|e| Fault::unreadable(line, &e))?;
            match (buffer.first(), self.array) {
                (None, None) => return Ok(None),
                (None, Some(start)) => {
                    let cause = format!("\"]\" is missing for the array opened on line {start}");
                    return Err(Fault::new(line, cause + "; the file may be cut off"));
                }
                (Some(b'['), None) => self.array = Some(line),
                (Some(b']'), Some(_)) => self.array = None,
                (Some(b' ' | b'\t' | b'\n' | b','), _) => {}
                _ => break,
            }
            self.text.consume(1);
        }
        let line = self.text.line;
        let mut limited = (&mut self.text).take(self.max_bytes);
        match Value::deserialize(&mut Deserializer::from_reader(&mut limited)) {
            Ok(value) => Ok(Some((line, value))),
            Err(_) if limited.limit() == 0 => {
                Err(self.too_long(line, "object", "give each event an object of its own"))
            }
            Err(error) if error.is_io() => Err(Fault::unreadable(self.text.line, &error.into())),
            Err(error) => {
                Err(not_json(line + error.line().max(1) as u64 - 1, &error, Layout::Free))
            }
        }
    }

    fn too_long(&self, line: u64, what: &str, remedy: &str) -> Fault {
        let limit = self.max_bytes >> 20;
        Fault::new(
            line,
            format_args!("the {what} is longer than the limit of {limit} MiB; {remedy}"),
        )
    }
}

fn not_json(line: u64, error: &serde_json::Error, layout: Layout) -> Fault {
    let (message, column) = (error.to_string(), error.column());
    match (message.split(" at line ").next().unwrap_or_default(), layout) {
        ("recursion limit exceeded", _) => Fault::new(line, InvalidEvent::Nesting),
        ("invalid unicode code point", _) => Fault::not_utf8(line),
        (cause, Layout::Free) => Fault::invalid(line, "JSON", cause),
        (cause, Layout::Lines) => Fault::new(
            line,
            format_args!(
                "the line is not JSON ({cause}, column {column}); write one whole event a line"
            ),
        ),
    }
}
