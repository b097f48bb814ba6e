//! Reads the files that hold sets of synonyms: MeSH descriptors and plain lists.

mod descriptor;
mod detect;
mod lists;
mod mesh_ascii;
mod mesh_xml;
#[cfg(test)]
mod tests;

use crate::input::{Fault, Text, one_line};
pub use detect::Content;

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

/// Adds a name to a set, with single spaces, unless it is empty or there already.
fn add(set: &mut Vec<String>, name: &str) {
    let name = one_line(name);
    if !name.is_empty() && !set.contains(&name) {
        set.push(name);
    }
}
