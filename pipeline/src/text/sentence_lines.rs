//! Reads a text that has one sentence a line. Nothing is left out, not even an empty line.

use std::io::{self, BufRead, Read};

use framewright_core::decode;

use super::characters::normalised;
use super::lines::lines;
use super::source::Source;
use super::{DocumentSink, TextError};

/// Far more than any sentence has. It bounds the memory that a file without line ends takes.
const MAX_LINE_BYTES: usize = 1 << 20;

/// Reads `input` to its end. It must be unpacked, and not in UTF-16.
pub fn read_lines(input: &mut dyn Read, sink: &mut dyn DocumentSink) -> Result<(), TextError> {
    each_line(input, |line| sink.sentence(&normalised(line)))
}

pub fn each_line(
    input: &mut dyn Read,
    mut each: impl FnMut(&str) -> io::Result<()>,
) -> Result<(), TextError> {
    let mut source = Source::new(input);
    // A line may be longer than a window.
    let mut waiting = String::new();
    loop {
        let window = source.lines_ahead()?;
        let length = window.len();
        waiting.push_str(&decode::text(window));
        if lines(&waiting).next().is_some_and(|first| first.len() > MAX_LINE_BYTES) {
            let cause =
                format!("the line has more than {} MiB, which is the limit", MAX_LINE_BYTES >> 20);
            return Err(TextError::Malformed { line: source.line(), cause });
        }
        if length == 0 || waiting.ends_with(['\n', '\r']) {
            lines(&waiting).try_for_each(&mut each)?;
            waiting.clear();
        }
        if length == 0 {
            return Ok(());
        }
        source.consume(length);
    }
}
