//! Reads an ontology in any of its syntaxes. One ontology gives one set of statements, whatever its
//! syntax, though their order differs and one may come twice.
//!
//! Functional syntax, OWL/XML and RDF are each turned into the trees of [`tree`], which [`axioms`]
//! maps to statements. OBO has no nesting and needs no tree, and neither do the [`records`] of JSON
//! and YAML. All end in [`output`].

mod axioms;
mod detect;
mod entities;
mod excerpt;
mod functional;
mod names;
mod obo;
mod output;
mod owl_xml;
mod rdf;
pub mod records;
mod source;
#[cfg(test)]
mod tests;
mod tree;
mod xml;

use std::io::{BufReader, Read};

use super::statement::Statement;
use crate::input::Fault;
use axioms::Axioms;
pub use detect::Syntax;
pub use names::{GO_MODEL, canonical, publication};
use source::Source;

/// The statements of a [`Text`](crate::input::Text), which is in UTF-8 unless an XML declaration
/// names an encoding other than UTF-16.
pub fn read(syntax: Syntax, input: impl Read) -> Result<Vec<Statement>, Fault> {
    let mut source = Source::new(input);
    let mut text = BufReader::with_capacity(1 << 16, &mut source);
    let mut axioms = Axioms::default();
    match syntax {
        Syntax::Functional => functional::read(&mut text, &mut axioms),
        Syntax::OwlXml => owl_xml::read(&mut text, &mut axioms),
        Syntax::RdfXml | Syntax::Turtle => rdf::read(syntax, &mut text, &mut axioms),
        Syntax::Obo => obo::read(&mut text, &mut axioms),
    }?;
    axioms.finish(source.digest)
}
