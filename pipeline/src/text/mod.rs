//! Unparsed text in, documents and their sentences out.
//!
//! There is a reader for each [`Kind`] of file. All of them stream, in memory that does not grow
//! with the file, and all hand their paragraphs to the same splitter. A sentence is one line of at
//! most [`split::MAX_BYTES`], with single spaces and at least one letter.

mod bioc;
mod characters;
mod citations;
mod documents;
mod escaped;
mod genia;
mod jats;
mod kind;
mod language;
mod layout;
mod lines;
mod markup;
mod plain;
mod pmc_text;
mod prose;
mod pubmed;
mod pubtator;
mod scan;
mod sentence_lines;
mod source;
mod split;
mod tag;
#[cfg(test)]
pub mod tests;
mod tex;
mod words;
mod xml;

use std::io::{self, Read};

pub use characters::normalised;
pub use kind::Kind;
pub use sentence_lines::read_lines;
pub use split::split;

/// What is known of a document before its first sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// Such as `PMID-7`, `PMC123.2` or `doi:10.1/x`. Empty if the document gives none.
    pub id: String,
    pub is_retracted: bool,
}

/// Where a reader hands its findings. An error stops the reader.
pub trait Sink {
    /// A document begins. It may have no sentence: a revision can take an abstract away.
    fn document(&mut self, header: Header) -> io::Result<()>;
    fn sentence(&mut self, text: &str) -> io::Result<()>;
    /// A PubMed update withdraws a record.
    fn deleted(&mut self, id: &str);
    /// Some text of the last document was left out because it is not in English.
    fn note_foreign(&mut self);
}

/// Why a file was not read to its end.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// From the input or the sink, unchanged.
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {line}: {cause}")]
    Malformed { line: u64, cause: String },
}

/// Reads `input` to its end. It must be unpacked, and not in UTF-16.
pub fn read(kind: Kind, input: &mut dyn Read, sink: &mut dyn Sink) -> Result<(), Fault> {
    let prose = &mut prose::Prose::new(sink);
    prose.may_have_markup = kind != Kind::Plain;
    match kind {
        Kind::Jats | Kind::Pubmed => xml::read(input, |xml| documents::read(xml, prose)),
        Kind::Genia => xml::read(input, |xml| genia::read(xml, prose)),
        Kind::BiocXml => xml::read(input, |xml| bioc::read_xml(xml, prose)),
        Kind::BiocJson => bioc::read_json(input, prose),
        Kind::Pubtator => pubtator::read(input, prose),
        Kind::Plain => Ok(plain::read(input, prose)?),
    }
}
