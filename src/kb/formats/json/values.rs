//! Cuts a stream into JSON values: one a line, or laid out freely, in an array or not.

use std::io::{self, BufRead, BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use crate::event::InvalidEvent;
use crate::input::{Counted, Fault};

/// The most bytes in a line, or in a value that is laid out freely.
const MAX_BYTES: u64 = 1 << 20;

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

/// A value with its line, or else a line that is no JSON.
pub type Record = Result<(u64, Value), Fault>;

pub struct Values {
    text: Counted<BufReader<Box<dyn Read>>>,
    layout: Layout,
    /// The line of the `[` that is open.
    array: Option<u64>,
}

impl Values {
    pub fn new(input: BufReader<Box<dyn Read>>, layout: Layout) -> Values {
        Values { text: Counted::new(input), layout, array: None }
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
            let length = (&mut self.text).take(MAX_BYTES + 1).read_until(b'\n', &mut line)?;
            if length as u64 > MAX_BYTES {
                if !line.ends_with(b"\n") {
                    self.text.skip_until(b'\n')?;
                }
                return Ok(Some(Err(too_long(number, "line", "write one event a line"))));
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
        let mut limited = (&mut self.text).take(MAX_BYTES);
        match Value::deserialize(&mut Deserializer::from_reader(&mut limited)) {
            Ok(value) => Ok(Some((line, value))),
            Err(_) if limited.limit() == 0 => {
                Err(too_long(line, "object", "give each event an object of its own"))
            }
            Err(error) if error.is_io() => Err(Fault::unreadable(self.text.line, &error.into())),
            Err(error) => {
                Err(not_json(line + error.line().max(1) as u64 - 1, &error, Layout::Free))
            }
        }
    }
}

fn too_long(line: u64, what: &str, remedy: &str) -> Fault {
    let limit = MAX_BYTES >> 20;
    Fault::new(line, format_args!("the {what} is longer than the limit of {limit} MiB; {remedy}"))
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
