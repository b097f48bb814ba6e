//! The list of a shard's superseded documents, which `resolve` writes and `mine --without` reads.
//!
//! After the header, each line is JSON: a file's path, and the places of its superseded documents.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use foldhash::HashMap;
use framewright_core::decode;

use crate::Error;

const HEADER: &str = "# framewright dead documents 1";

/// The superseded documents of a shard's files, by path, as [`resolve`](crate::resolve) wrote them.
#[derive(Clone, Debug, Default)]
pub struct SupersededDocuments(HashMap<String, Vec<u32>>);

impl SupersededDocuments {
    /// `None` for an empty file, which corrects nothing.
    pub fn read(path: &Path) -> Result<Option<SupersededDocuments>, Error> {
        let refuse = |cause: String| Error::Folder { path: path.to_owned(), cause, io_kind: None };
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| decode::reader(file).read_to_end(&mut bytes))
            .map_err(|e| refuse(format!("cannot read it: {e}")))?;
        SupersededDocuments::parse(&decode::text(&bytes)).map_err(|line| {
            refuse(format!(
                "this is no list of dead documents, as line {line} shows; make one with `framewright resolve`"
            ))
        })
    }

    /// An error is the line at fault.
    fn parse(text: &str) -> Result<Option<SupersededDocuments>, usize> {
        let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
        match lines.next() {
            None => return Ok(None),
            Some((HEADER, _)) => {}
            Some((_, number)) => return Err(number),
        }
        let mut superseded = SupersededDocuments::default();
        for (line, number) in lines {
            let (path, places): (_, Vec<u32>) = serde_json::from_str(line).map_err(|_| number)?;
            superseded.0.entry(path).or_default().extend(places);
        }
        superseded.0.values_mut().for_each(|places| places.sort_unstable());
        Ok(Some(superseded))
    }

    /// The text of a list for these files and places.
    pub(crate) fn text<'f>(files: impl Iterator<Item = (&'f str, Vec<u32>)>) -> String {
        let files = files.filter(|(_, places)| !places.is_empty());
        let lines: String = files.map(|file| serde_json::json!(file).to_string() + "\n").collect();
        format!("{HEADER}\n{lines}")
    }

    /// The places for one file, sorted.
    pub(crate) fn of(&self, path: &str) -> &[u32] {
        self.0.get(path).map_or(&[], Vec::as_slice)
    }
}
