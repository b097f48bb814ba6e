//! The files that some counts were made of: enough to tell whether they still hold, and to make them
//! again. This is a section of counts files and of the state, so its layout is fixed.

use foldhash::HashSet;
use framewright_core::store::Section;
use rkyv::{Archive, Deserialize, Serialize};

use crate::counts::Table;
use crate::read::FileSummary;
use crate::read::discover::{Input, InputSource};
use crate::read::stamp::ContentHash;
use crate::versions::{ListedId, find_superseded};

#[derive(Clone, Debug, Default, Archive, Serialize, Deserialize)]
pub struct Sources {
    /// A hash of the terms and of every option that changes counts.
    pub settings: u64,
    pub files: Vec<SourceFile>,
}

impl Section for Sources {
    const NAME: &'static str = "sources";
}

impl Table for Sources {
    type Row = SourceFile;

    fn rows(&mut self) -> &mut Vec<SourceFile> {
        &mut self.files
    }

    fn bytes(file: &SourceFile) -> usize {
        file.path.len() + size_of_val(&file.listed[..]) + size_of_val(&file.superseded[..])
    }
}

#[derive(Clone, Debug, Archive, Serialize, Deserialize)]
pub struct SourceFile {
    /// Absolute, and empty for what is no file.
    pub path: String,
    pub is_named: bool,
    /// A hash of all that its name did to its reading, but see [`Sources::mark_skipping`].
    pub naming: u64,
    pub stamp: Option<u64>,
    /// `None` for a stream, and for a file that was not read to its end.
    pub content: Option<ContentHash>,
    pub listed: Vec<ListedId>,
    /// The places of the documents that were kept out.
    pub superseded: Vec<u32>,
}

impl SourceFile {
    pub fn new(input: &Input, summary: FileSummary, superseded: &[u32]) -> SourceFile {
        let FileSummary { listed, content } = summary;
        SourceFile {
            path: input.absolute.clone(),
            is_named: input.is_named,
            naming: input.naming(),
            stamp: input.stamp,
            content,
            listed,
            superseded: superseded.to_vec(),
        }
    }

    /// The file, to be read again.
    pub fn input(&self) -> Option<Input> {
        let size = std::fs::metadata(&self.path).ok().filter(|metadata| metadata.is_file())?.len();
        let input = Input {
            source: InputSource::File(self.path.clone().into()),
            absolute: self.path.clone(),
            size: Some(size),
            stamp: None,
            is_named: self.is_named,
            origin: 0,
            skips_raw_text: false,
        };
        Some(Input { skips_raw_text: input.naming() != self.naming, ..input })
    }
}

impl Sources {
    /// For each of the `parts` that holds a wrong set of documents, the superseded ones of each of
    /// its files.
    pub fn corrections(parts: &[&Sources]) -> Vec<Option<Vec<Vec<u32>>>> {
        let files =
            parts.iter().flat_map(|part| &part.files).map(|file| (&*file.path, &file.listed[..]));
        let mut superseded = find_superseded(&files.collect::<Vec<_>>()).into_iter();
        parts
            .iter()
            .map(|part| part.correction(superseded.by_ref().take(part.files.len()).collect()))
            .collect()
    }

    /// Notes which files had their raw text passed over, by a change to their `naming`.
    pub fn mark_skipping(&mut self, inputs: &[Input]) {
        let skipping = inputs.iter().filter(|input| input.skips_raw_text);
        let paths: HashSet<&str> = skipping.map(|input| &*input.absolute).collect();
        for file in &mut self.files {
            file.naming ^= u64::from(paths.contains(&*file.path));
        }
    }

    /// These superseded documents, unless they are the ones that were kept out.
    pub fn correction(&self, superseded: Vec<Vec<u32>>) -> Option<Vec<Vec<u32>>> {
        (!self.files.iter().map(|file| &file.superseded).eq(&superseded)).then_some(superseded)
    }

    pub fn superseded_documents(&self) -> u64 {
        self.files.iter().map(|file| file.superseded.len() as u64).sum()
    }
}
