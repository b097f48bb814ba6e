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
pub use rdf::name_of;
use source::Source;

const BUFFER_BYTES: usize = 64 << 10;

/// The statements of a [`Text`](crate::input::Text), which is in UTF-8 unless an XML declaration
/// names an encoding other than UTF-16.
pub fn read(syntax: Syntax, input: impl Read) -> Result<Vec<Statement>, Fault> {
    let mut source = Source::new(input);
    let mut text = BufReader::with_capacity(BUFFER_BYTES, &mut source);
    let mut axioms = Axioms::default();
    match syntax {
        Syntax::Functional => functional::read(&mut text, &mut axioms),
        Syntax::OwlXml => owl_xml::read(&mut text, &mut axioms),
        Syntax::RdfXml | Syntax::Turtle => rdf::read(syntax, &mut text, &mut axioms),
        Syntax::Obo => obo::read(&mut text, &mut axioms),
    }?;
    axioms.finish(source.digest)
}

/// The triples of a file in RDF as plain facts, with its labels.
pub fn read_facts(syntax: Syntax, input: impl Read) -> Result<Vec<Statement>, Fault> {
    let (mut source, mut plain) = (Source::new(input), rdf::PlainTriples::default());
    triples(syntax, &mut source, &mut |triple, line| plain.add(triple, line))?;
    Ok(plain.finish(source.digest).finish())
}

/// Hands on each triple of a file in RDF, with its line.
pub fn triples(syntax: Syntax, input: impl Read, sink: rdf::Sink) -> Result<(), Fault> {
    rdf::triples(syntax, &mut BufReader::with_capacity(BUFFER_BYTES, input), sink)
}
