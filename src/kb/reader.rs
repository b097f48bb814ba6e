//! Streams the events of files, folders and standard input, telling each format by its content.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use framewright_core::paths::is_beside_data;
use serde_json::Value;
use walkdir::WalkDir;

use super::{Event, jsonl, kbgen};
use crate::error::InputError;

const BUFFER_BYTES: usize = 64 << 10;
/// KBGen's own files have a few kilobytes.
const MAX_KBGEN_BYTES: u64 = 64 << 20;

/// One step through the input.
pub enum Item {
    /// A file begins.
    File,
    /// An event, and the JSON that it was read from, if it was.
    Event(Event, Option<Value>),
    /// An event that cannot be read. The others of its file can.
    BadEvent(InputError),
    /// A file that cannot be read.
    BadFile(InputError),
    /// A file in a folder that holds no events.
    PassedOver,
}

struct Lines {
    name: String,
    input: BufReader<Box<dyn Read>>,
    number: u64,
    line: Vec<u8>,
}

pub struct Reader {
    files: Box<dyn Iterator<Item = walkdir::Result<(PathBuf, bool)>>>,
    lines: Option<Lines>,
    ready: VecDeque<Item>,
}

impl Reader {
    /// The path `-` is standard input.
    pub fn new(paths: &[PathBuf]) -> Reader {
        let files = Vec::from(paths).into_iter().flat_map(|root| {
            let is_stdin = root == Path::new("-");
            let walk = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
            let is_hidden_folder = |entry: &walkdir::DirEntry| {
                entry.file_type().is_dir() && is_beside_data(entry.file_name())
            };
            let files = walk
                .filter_entry(move |entry| entry.depth() == 0 || !is_hidden_folder(entry))
                .filter_map(|entry| match entry {
                    Ok(entry) if entry.file_type().is_dir() => None,
                    other => Some(other.map(|entry| (entry.path().to_owned(), entry.depth() == 0))),
                });
            is_stdin.then_some(Ok((root, true))).into_iter().chain(files.filter(move |_| !is_stdin))
        });
        Reader { files: Box::new(files), lines: None, ready: VecDeque::new() }
    }

    /// Whether the next item may have to wait for more input.
    pub fn may_block(&self) -> bool {
        let has_line = |lines: &Lines| lines.input.buffer().trim_ascii_start().contains(&b'\n');
        self.ready.is_empty() && !self.lines.as_ref().is_some_and(has_line)
    }

    fn open(&mut self, path: &Path, is_named: bool) -> Result<Item, InputError> {
        if !is_named && (path.file_name().is_some_and(is_beside_data) || !path.is_file()) {
            return Ok(Item::PassedOver);
        }
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".to_owned() } else { path.display().to_string() };
        let (start, rest) =
            open_text(path, is_stdin).map_err(|e| InputError::unreadable(&name, e))?;
        let text = String::from_utf8_lossy(&start);
        let is_lisp = text.trim_start().starts_with(['(', ';']);
        let is_kbgen = is_lisp && (is_named || text.to_ascii_uppercase().contains(kbgen::OPENER));
        let is_json = text.lines().any(|line| {
            line.trim_start().starts_with('{') && (is_named || line.contains("\"event\""))
        });
        let is_blank = text.trim().is_empty();
        let input = io::Cursor::new(start).chain(rest);
        if is_kbgen {
            self.ready.extend(read_kbgen(input, path, &name)?);
        } else if is_json || is_stdin || is_blank {
            let input = BufReader::with_capacity(BUFFER_BYTES, Box::new(input) as Box<dyn Read>);
            self.lines = Some(Lines { name, input, number: 0, line: Vec::new() });
        } else if is_named {
            return Err(InputError::at(
                name,
                1,
                "this is neither JSON Lines (one object a line) nor a KBGen .trip file",
            ));
        } else {
            return Ok(Item::PassedOver);
        }
        Ok(Item::File)
    }
}

/// The start of a text in UTF-8, and the rest. From standard input, which may be waiting for an
/// answer, the start is only the first line.
fn open_text(path: &Path, is_stdin: bool) -> io::Result<(Vec<u8>, impl Read + use<>)> {
    let raw: Box<dyn Read> =
        if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(raw);
    let (mut start, mut input) = (Vec::new(), BufReader::with_capacity(BUFFER_BYTES, decoded));
    while start.len() < BUFFER_BYTES && (!is_stdin || start.trim_ascii().is_empty()) {
        if input.by_ref().take(BUFFER_BYTES as u64).read_until(b'\n', &mut start)? == 0 {
            break;
        }
    }
    Ok((start, input))
}

fn read_kbgen(input: impl Read, path: &Path, name: &str) -> Result<Vec<Item>, InputError> {
    let text = io::read_to_string(input.take(MAX_KBGEN_BYTES))
        .map_err(|e| InputError::unreadable(name, e))?;
    if text.len() as u64 == MAX_KBGEN_BYTES {
        let limit = MAX_KBGEN_BYTES >> 20;
        return Err(InputError::new(name, format!("a KBGen file may have {limit} MiB; split it")));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let events =
        kbgen::parse(&text, &stem).map_err(|(line, cause)| InputError::at(name, line, cause))?;
    let item = |(line, event): (u64, Event)| match event.check() {
        Ok(()) => Item::Event(event, None),
        Err(cause) => Item::BadEvent(InputError::at(name, line, cause)),
    };
    Ok(events.into_iter().map(item).collect())
}

impl Lines {
    fn next(&mut self) -> Result<Option<Item>, InputError> {
        while jsonl::read_line(&mut self.input, &mut self.line)
            .map_err(|e| InputError::unreadable(&self.name, e))?
        {
            self.number += 1;
            let Some(value) = jsonl::parse_line(&self.line).transpose() else { continue };
            let item = value.and_then(|value| Ok(Item::Event(jsonl::event(&value)?, Some(value))));
            return Ok(Some(item.unwrap_or_else(|cause| {
                Item::BadEvent(InputError::at(&self.name, self.number, cause))
            })));
        }
        Ok(None)
    }
}

impl Iterator for Reader {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        if let Some(item) = self.ready.pop_front() {
            return Some(item);
        }
        match self.lines.as_mut().map_or(Ok(None), Lines::next) {
            Ok(Some(item)) => return Some(item),
            ended => {
                self.lines = None;
                if let Err(error) = ended {
                    return Some(Item::BadFile(error));
                }
            }
        }
        Some(match self.files.next()? {
            Ok((path, is_named)) => self.open(&path, is_named).unwrap_or_else(Item::BadFile),
            Err(error) => match (error.path(), error.io_error()) {
                (Some(path), Some(cause)) => {
                    Item::BadFile(InputError::unreadable(path.display(), cause))
                }
                // A link back to a folder that is being read.
                _ => Item::PassedOver,
            },
        })
    }
}
