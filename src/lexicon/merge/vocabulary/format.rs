//! The formats of vocabularies, and the reader of each.

use super::{lists, mesh_ascii, mesh_xml};
use crate::input::{Fault, Text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    MeshXml,
    MeshAscii,
    SynonymList,
}

/// Calls `sink` with each set of synonyms: one name or more, each once, the preferred first.
pub fn read(format: Format, text: Text, sink: &mut dyn FnMut(&[String])) -> Result<(), Fault> {
    match format {
        Format::MeshXml => mesh_xml::read(text.into_reader(), sink),
        Format::MeshAscii => mesh_ascii::parse(&text.into_string()?, sink),
        Format::SynonymList => lists::parse(&text.into_string()?, sink),
    }
}
