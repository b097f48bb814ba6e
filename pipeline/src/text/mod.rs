//! Unparsed text in, documents and their sentences out.
//!
//! There is a reader for each [`TextFormat`]. All of them stream, in memory that does not grow
//! with the file, and all hand their paragraphs to the same splitter. A sentence is one line of at
//! most [`split::MAX_BYTES`], with single spaces and at least one letter.

mod bioc;
mod characters;
mod citation_marks;
mod citations;
mod documents;
mod error;
mod escaped;
mod format;
mod genia;
mod jats;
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
pub use error::TextError;
pub use format::TextFormat;
pub use sentence_lines::read_lines;
pub use sink::{DocumentSink, Header};
pub use split::split;

/// Reads `input` to its end. It must be unpacked, and not in UTF-16.
pub fn read(
    format: TextFormat,
    input: &mut dyn Read,
    sink: &mut dyn DocumentSink,
) -> Result<(), TextError> {
    let prose = &mut prose::Prose::new(sink);
    prose.may_have_markup = format != TextFormat::Plain;
    match format {
        TextFormat::Jats | TextFormat::Pubmed => {
            xml::read(input, |xml| documents::read(xml, prose))
        }
        TextFormat::Genia => xml::read(input, |xml| genia::read(xml, prose)),
        TextFormat::BiocXml => xml::read(input, |xml| bioc::read_xml(xml, prose)),
        TextFormat::BiocJson => bioc::read_json(input, prose),
        TextFormat::Pubtator => pubtator::read(input, prose),
        TextFormat::Plain => Ok(plain::read(input, prose)?),
    }
}
