//! The standoff annotations of the BioNLP shared tasks and of brat, loose or in a tar archive.
//!
//! The files of a document share a name: `.a1` has its entities and `.a2` its events, or else `.ann`
//! has both. Each annotation quotes its words, so the `.txt` is not needed.

mod document;
mod events;
mod pathways;
mod simplify;
mod triggers;

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::Path;

use framewright_core::paths::is_beside_data;

use super::streamed;
use crate::input::{Fault, InputError, InputFile, Text, archive};
use crate::kb::format::{Format, Items, Request, Start};
use events::Part;

const EXTENSIONS: [&str; 3] = ["a1", "a2", "ann"];
/// The most bytes in one file. A full paper's annotations have a few hundred kilobytes.
const MAX_FILE_BYTES: usize = 16 << 20;
/// The members of an archive come in any order, so all its annotations are held.
const MAX_ARCHIVE_BYTES: usize = 256 << 20;
/// How many lines may be at fault before the one that shows what a file holds.
const FIRST_LINES: usize = 5;

pub struct Standoff;

/// Whether a file is one that its text cannot tell: an archive, or a document's text or empty part.
pub fn claims(text: &Text, file: &InputFile) -> bool {
    if text.is_tar() {
        let has_member = |extension: &&str| {
            let end = format!(".{extension}\0");
            text.start.windows(end.len()).any(|bytes| bytes == end.as_bytes())
        };
        return file.is_named || EXTENSIONS.iter().any(has_member);
    }
    let (_, extension, _) = split(&file.path);
    (extension == "txt" || EXTENSIONS.contains(&extension) && text.start.trim_ascii().is_empty())
        && !parts_beside(&file.path).is_empty()
}

impl Format for Standoff {
    fn description(&self) -> &'static str {
        "BioNLP standoff"
    }

    fn recognises(&self, start: &Start) -> bool {
        let lines = start.text.lines().filter(|line| !line.is_empty() && !line.starts_with('*'));
        lines.take(FIRST_LINES).any(document::is_annotation)
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        if text.is_tar() {
            let documents = unpack(text, &request.file.name())?.into_iter();
            let items = documents
                .flat_map(|(path, parts)| events::items(split(Path::new(&path)).0, &parts));
            return Ok(streamed::boxed(items, request));
        }
        let (name, extension, _) = split(&request.file.path);
        let is_part = extension == "txt" || EXTENSIONS.contains(&extension);
        let beside = if is_part { parts_beside(&request.file.path) } else { Vec::new() };
        let parts = match beside.first() {
            None => vec![part(request.file.name(), Ok(text))],
            // Whichever of its files comes first stands for the document.
            Some(first) if request.shared.companions.borrow_mut().insert(first.identity()) => {
                beside.iter().map(|file| part(file.name(), file.open())).collect()
            }
            Some(_) => Vec::new(),
        };
        Ok(Box::new(events::items(name, &parts).into_iter()))
    }
}

/// A file's name as its stem, its extension and any `.gz`.
fn split(path: &Path) -> (&str, &str, &str) {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let (plain, packing) = name.split_at(name.strip_suffix(".gz").unwrap_or(name).len());
    let (stem, extension) = plain.rsplit_once('.').unwrap_or((plain, ""));
    (stem, extension, packing)
}

/// The files of annotations that have the same stem.
fn parts_beside(path: &Path) -> Vec<InputFile> {
    let (stem, ..) = split(path);
    let found = EXTENSIONS.iter().filter_map(|extension| {
        let paths = ["", ".gz"].map(|gz| path.with_file_name(format!("{stem}.{extension}{gz}")));
        paths.iter().find(|path| path.is_file()).map(|path| InputFile::named(path))
    });
    found.collect()
}

fn part(name: String, text: Result<Text, InputError>) -> Part {
    let whole = |text: Text| text.into_string_within(MAX_FILE_BYTES).map_err(|f| f.in_file(&name));
    let text = text.and_then(whole);
    (name, text)
}

/// The parts of each document in an archive, by their path up to the extension.
fn unpack(text: Text, archive: &str) -> Result<BTreeMap<String, Vec<Part>>, Fault> {
    let (mut documents, mut size) = (BTreeMap::<String, Vec<Part>>::new(), 0);
    let read = archive::members(text, |path, member| {
        let (_, extension, packing) = split(Path::new(path));
        if !EXTENSIONS.contains(&extension) || Path::new(path).iter().any(is_beside_data) {
            return Ok(());
        }
        let (name, mut bytes) = (format!("{archive}/{path}"), Vec::new());
        member.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let text =
            Text::new(Cursor::new(bytes), false).map_err(|e| InputError::unreadable(&name, e));
        let part = part(name, text);
        // A member's header counts too, so that empty ones are not without limit.
        size += 512 + 2 * path.len() + part.1.as_ref().map_or(0, String::len);
        if size > MAX_ARCHIVE_BYTES {
            let limit = MAX_ARCHIVE_BYTES >> 20;
            let cause = format!("its annotations pass the limit of {limit} MiB; unpack it");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        let stem = path.strip_suffix(&format!("{extension}{packing}")).unwrap_or(path);
        documents.entry(stem.to_owned()).or_default().push(part);
        Ok(())
    });
    read.map_err(|error| Fault::unreadable(1, &error))?;
    documents.values_mut().for_each(|parts| parts.sort_by(|a, b| a.0.cmp(&b.0)));
    if documents.is_empty() {
        return Err(Fault::new(
            1,
            "this is an archive that has no standoff annotations; unpack it",
        ));
    }
    Ok(documents)
}
