//! Takes off what saving a file put on it: gzip, UTF-16, a byte order mark and other line ends.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use framewright_core::decode;
use framewright_core::stop::Stop;

use super::lines::LineFeeds;
use super::{Fault, gzip, line_ends};

const BUFFER_BYTES: usize = 64 << 10;
/// The most of a file that is read whole, as a table is.
pub const MAX_BYTES: usize = 256 << 20;
const GZIP_MARK: &[u8] = b"\x1f\x8b";
/// Where a tar archive has its mark, and the mark.
const TAR_MARK: (usize, &[u8]) = (257, b"ustar");

const PACKED: &str = "this is an archive, or is compressed with other than gzip; unpack it";
const WIDE: &str =
    "this is no text, or is in UTF-32 or in UTF-16 without a byte order mark; save it as UTF-8";
/// Files that no reader takes: where their mark stands, the mark, and what to tell the user.
const FOREIGN: [(usize, &[u8], &str); 8] = [
    (0, b"PK\x03\x04", "this is a workbook or a zip archive; save the sheet as CSV, or unpack it"),
    (0, b"\xd0\xcf\x11\xe0", "this is a workbook; save the sheet as CSV"),
    (4, b"1AY&SY", PACKED),
    (0, b"\xfd7zXZ", PACKED),
    (0, b"\x28\xb5\x2f\xfd", PACKED),
    (TAR_MARK.0, TAR_MARK.1, PACKED),
    (0, b"\0", WIDE),
    (1, b"\0", WIDE),
];

type Stream = Box<dyn Read>;

/// The plain bytes of a file. Its lines end in LF, and it is in UTF-8 if it was in UTF-16. A tar
/// archive is only unpacked from gzip.
pub struct Text {
    /// Enough of it to tell its format.
    pub start: Vec<u8>,
    /// Whether it is a live stream whose last line so far is a whole event, whatever came before.
    pub has_event: bool,
    rest: Stream,
}

impl Text {
    /// The writer of a stream that `is_live` may wait for the answer to an event before it sends
    /// the next.
    pub fn new(raw: impl Read + 'static, is_live: bool) -> io::Result<Text> {
        let mut plain = BufReader::new(unpacked(raw)?);
        let mut head = head(&mut plain)?;
        if is_tar(&head) {
            plain.by_ref().take(BUFFER_BYTES as u64).read_to_end(&mut head)?;
            return Ok(Text { start: head, has_event: false, rest: Box::new(plain) });
        }
        let decoded = decode::reader(Cursor::new(head).chain(plain));
        let (mut start, mut rest) =
            (Vec::new(), BufReader::with_capacity(BUFFER_BYTES, LineFeeds::new(decoded)));
        let mut has_event = false;
        while start.len() < BUFFER_BYTES && !(has_event || is_live && opens_object(&start)) {
            let before = start.len();
            if rest.by_ref().take(BUFFER_BYTES as u64).read_until(b'\n', &mut start)? == 0 {
                break;
            }
            has_event = is_live && is_event(&start[before..]);
        }
        Ok(Text { start, has_event, rest: Box::new(rest) })
    }

    /// This text with a rest that cannot be read once `stop` is requested.
    pub fn stopped_by(self, stop: &Stop) -> Text {
        Text { rest: Box::new(stop.guard(self.rest)), ..self }
    }

    /// What is wrong with it, if it is of a known kind that is no text.
    pub fn foreign(&self) -> Option<Fault> {
        let has = |at, mark| self.start.get(at..).is_some_and(|rest: &[u8]| rest.starts_with(mark));
        // Each of them has a zero, which tells it from text that has such a mark by chance.
        let found = FOREIGN.iter().find(|&&(at, mark, _)| has(at, mark) && self.start.contains(&0));
        found.map(|(.., cause)| Fault::new(1, cause))
    }

    pub fn is_tar(&self) -> bool {
        is_tar(&self.start)
    }

    /// All of it, from the start.
    pub fn into_reader(self) -> BufReader<Stream> {
        BufReader::with_capacity(BUFFER_BYTES, Box::new(Cursor::new(self.start).chain(self.rest)))
    }

    /// All of it, decoded. Files may have been joined end to end, so any line may have a byte order mark.
    pub fn into_string(self) -> Result<String, Fault> {
        self.into_string_within(MAX_BYTES)
    }

    /// The same for a kind of file with a limit of its own.
    pub fn into_string_within(mut self, limit: usize) -> Result<String, Fault> {
        if let Some(fault) = self.foreign() {
            return Err(fault);
        }
        let read =
            self.rest.take((limit - self.start.len()) as u64 + 1).read_to_end(&mut self.start);
        let line = || line_ends(&self.start) + 1;
        match read {
            Ok(_) if self.start.len() > limit => Err(Fault::new(
                line(),
                format_args!("the file is larger than the limit of {} MiB; split it", limit >> 20),
            )),
            Ok(_) => Ok(decode::text(&self.start).replace("\n\u{feff}", "\n")),
            Err(error) => Err(Fault::unreadable(line(), &error)),
        }
    }
}

/// The bytes up to the end of tar's mark, or else of the first line, after which a live stream may wait.
fn head(input: impl BufRead) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    for byte in input.bytes().take(TAR_MARK.0 + TAR_MARK.1.len()) {
        head.push(byte?);
        if head.ends_with(b"\n") || head.ends_with(b"\r") {
            break;
        }
    }
    Ok(head)
}

fn is_tar(start: &[u8]) -> bool {
    let (at, mark) = TAR_MARK;
    start.get(at..).is_some_and(|rest| rest.starts_with(mark)) && start[..at].contains(&0)
}

/// Whether it is the start of a JSON object. A brace alone may be a bad line.
fn opens_object(start: &[u8]) -> bool {
    let inside = start.trim_ascii_start().strip_prefix(b"{");
    matches!(inside.map(<[u8]>::trim_ascii_start), Some([b'"' | b'}', ..]))
}

fn is_event(line: &[u8]) -> bool {
    let fields = serde_json::from_slice::<serde_json::Map<_, _>>(line).unwrap_or_default();
    fields.keys().any(|key| key.eq_ignore_ascii_case("args"))
}

fn unpacked(mut raw: impl Read + 'static) -> io::Result<Stream> {
    // A pipe may give even these bytes one by one.
    let mut mark = Vec::new();
    raw.by_ref().take(GZIP_MARK.len() as u64).read_to_end(&mut mark)?;
    match (mark == GZIP_MARK, Cursor::new(mark).chain(raw)) {
        (false, plain) => Ok(Box::new(plain)),
        (true, packed) => gzip::unpack(packed, MAX_BYTES as u64),
    }
}
