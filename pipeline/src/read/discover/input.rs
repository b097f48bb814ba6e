//! One thing to be read: a file, standard input, a text in memory or the definitions of the knowledge base.

use std::path::PathBuf;
use std::sync::Arc;

use framewright_core::stop::Stop;
use xxhash_rust::xxh3::xxh3_64;

use crate::read::format::{claims_conllu, claims_packing};
use crate::read::stamp::ContentHash;
use crate::versions::Id;

#[derive(Clone)]
pub enum InputSource {
    File(PathBuf),
    Stdin,
    Text(Arc<str>),
    /// Paragraphs from the knowledge base.
    Definitions(Vec<String>),
}

#[derive(Clone)]
pub struct Input {
    pub source: InputSource,
    /// A file's absolute path, by which it is known from run to run. Empty for anything else.
    pub absolute: String,
    pub stamp: Option<u64>,
    /// The size in bytes, unless it is a stream.
    pub size: Option<u64>,
    /// Whether the user named this very file. Then an unknown format is an error.
    pub is_named: bool,
    /// Which of the user's paths led to it. The lists of files count as one.
    pub origin: usize,
    /// Whether its raw text is passed over, although the run has a parser.
    pub skips_raw_text: bool,
}

impl Input {
    pub fn of_text(text: &str) -> Input {
        Input::without_file(InputSource::Text(text.into()), Some(text.len() as u64), 0)
    }

    pub(super) fn without_file(source: InputSource, size: Option<u64>, origin: usize) -> Input {
        let absolute = String::new();
        Input { source, absolute, stamp: None, size, is_named: true, origin, skips_raw_text: false }
    }

    /// A hash of all that its name does to its reading.
    pub fn naming(&self) -> u64 {
        let name = &self.absolute;
        let claims = [self.is_named, claims_packing(name), claims_conllu(name), name.is_empty()]
            .map(u8::from);
        xxh3_64(&[&claims, Id::in_file_name(name).unwrap_or_default().as_bytes()].concat())
    }

    /// Reads it all, to hash it.
    pub fn content(&self, stop: &Stop) -> Option<ContentHash> {
        match &self.source {
            InputSource::File(path) => ContentHash::of_file(path, stop).ok(),
            InputSource::Stdin | InputSource::Text(_) => None,
            InputSource::Definitions(paragraphs) => Some(ContentHash::of_text(paragraphs)),
        }
    }

    pub fn name(&self) -> String {
        match &self.source {
            InputSource::File(path) => path.display().to_string(),
            InputSource::Stdin => "standard input".into(),
            InputSource::Text(_) => "the text".into(),
            InputSource::Definitions(_) => "the KB's definitions".into(),
        }
    }
}
