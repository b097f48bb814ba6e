//! Standard output and error, on which the control characters in users' text cannot act.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

const BUFFER_BYTES: usize = 128 << 10;

/// Writes each control character but a tab or a line feed as an escape, such as `\u001b`. In JSON that is
/// the same character. Each write must be of whole characters.
pub struct Inert<W>(pub W);

pub fn stdout() -> BufWriter<Inert<StdoutLock<'static>>> {
    BufWriter::with_capacity(BUFFER_BYTES, Inert(io::stdout().lock()))
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    let _ = Inert(io::stderr().lock()).write_all(format!("{message}\n").as_bytes());
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// A control character of ASCII, or the byte that starts one of Latin-1 in UTF-8.
fn may_be_control(byte: u8) -> bool {
    (byte < b' ') & (byte != b'\t') & (byte != b'\n') | (byte == 0x7f) | (byte == 0xc2)
}

impl<W: Write> Write for Inert<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut written = 0;
        // Most stretches have none, which is seen without a branch for each byte.
        let stretches = bytes.chunks(64).zip((0..).step_by(64));
        let suspect = stretches.filter(|(stretch, _)| {
            stretch.iter().fold(false, |any, &byte| any | may_be_control(byte))
        });
        for at in suspect.flat_map(|(stretch, start)| start..start + stretch.len()) {
            let (code, length) = match bytes[at..] {
                [0xc2, code @ 0x80..0xa0, ..] => (code, 2),
                [code, ..] if code.is_ascii() && may_be_control(code) => (code, 1),
                _ => continue,
            };
            self.0.write_all(&bytes[written..at])?;
            write!(self.0, "\\u{code:04x}")?;
            written = at + length;
        }
        self.0.write_all(&bytes[written..]).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
