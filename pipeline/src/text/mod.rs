//! Unparsed text in, documents and their sentences out.
//!
//! There is a reader for each [`Kind`] of file. All of them stream, in memory that does not grow
//! with the file, and all hand their paragraphs to the same splitter. A sentence is one line of at
//! most [`split::MAX_BYTES`], with single spaces and at least one letter.

mod bioc;
mod characters;
mod citation_marks;
mod citations;
mod documents;
mod error;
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
mod sink;
mod source;
mod split;
mod superscripts;
mod tag;
#[cfg(test)]
pub mod tests;
mod tex;
mod words;
mod xml;

use std::io::Read;

pub use characters::normalised;
pub use error::Fault;
pub use kind::Kind;
pub use sentence_lines::read_lines;
pub use sink::{Header, Sink};
pub use split::split;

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
