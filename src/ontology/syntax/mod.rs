//! Reads an ontology in any of its syntaxes. One ontology gives one set of statements, whatever its
//! syntax, though their order differs and one may come twice.
//!
//! Functional syntax, OWL/XML and RDF are each turned into the trees of [`tree`], which [`axioms`]
//! maps to statements. OBO has no nesting and needs no tree. All four end in [`output`].

mod axioms;
mod detect;
mod entities;
mod functional;
mod names;
mod obo;
mod output;
mod owl_xml;
mod rdf;
mod source;
#[cfg(test)]
mod tests;
mod tree;
mod xml;

use std::io::{BufRead, BufReader};

use super::statement::Statement;
use crate::error::InputError;
use axioms::Axioms;
pub use names::canonical;
use output::Output;
use source::{Fault, Source};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Functional,
    OwlXml,
    RdfXml,
    /// With N-Triples, which is a subset of it.
    Turtle,
    Obo,
}

/// Gives `sink` the statements of `input`, which is uncompressed and has no byte order mark. It is
/// in UTF-8 unless an XML declaration names an encoding other than UTF-16.
///
/// After an error, the statements given so far are not to be used.
pub fn read(
    syntax: Syntax,
    input: impl BufRead,
    file: &str,
    sink: &mut dyn FnMut(Statement),
) -> Result<(), InputError> {
    let mut source = Source::new(input);
    let mut text = BufReader::with_capacity(1 << 16, &mut source);
    let mut axioms = Axioms::new(Output::new(sink));
    match syntax {
        Syntax::Functional => functional::read(&mut text, &mut axioms),
        Syntax::OwlXml => owl_xml::read(&mut text, &mut axioms),
        Syntax::RdfXml => rdf::read_xml(&mut text, &mut axioms),
        Syntax::Turtle => rdf::read_turtle(&mut text, &mut axioms),
        Syntax::Obo => obo::read(&mut text, &mut axioms.output),
    }
    .and_then(|()| axioms.finish(source.digest()))
    .map_err(|Fault { line, cause }| InputError::at(file, line, cause))
}
