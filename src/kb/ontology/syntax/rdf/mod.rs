//! Reads RDF/XML, Turtle and N-Triples. The parsers are Oxigraph's, set to let invalid IRIs and
//! language tags pass. [`graph`] sorts their triples, and [`shapes`] rebuilds class expressions.

mod evidence;
mod graph;
mod nesting;
mod plain;
mod shapes;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use oxrdf::Triple;
use oxrdfxml::RdfXmlParser;
use oxttl::TurtleParser;

use super::axioms::Axioms;
use super::detect::Syntax;
use super::source::Lines;
use super::xml::{Token, Xml};
use crate::input::Fault;
pub use graph::name_of;
use graph::{Graph, NO_BASE};
use nesting::Nesting;
pub use plain::PlainTriples;

/// What is done with each triple, which comes with its line.
pub type Sink<'s> = &'s mut dyn FnMut(Triple, u64) -> Result<(), Fault>;

/// Reads the triples as an ontology.
pub fn read(syntax: Syntax, input: &mut dyn BufRead, axioms: &mut Axioms) -> Result<(), Fault> {
    let mut graph = Graph::new(axioms);
    triples(syntax, input, &mut |triple, line| graph.add(triple, line))?;
    graph.finish()
}

/// Hands on the triples of a file in one of the syntaxes of RDF.
pub fn triples(syntax: Syntax, input: &mut dyn BufRead, sink: Sink) -> Result<(), Fault> {
    if syntax == Syntax::RdfXml { read_xml(input, sink) } else { read_turtle(input, sink) }
}

fn read_turtle(input: &mut dyn BufRead, sink: Sink) -> Result<(), Fault> {
    let mut lines = Lines::new(input);
    let parser = TurtleParser::new().lenient().with_base_iri(NO_BASE);
    let mut parser = parser.expect("the base is a valid IRI").low_level();
    let mut nesting = Nesting::default();
    // The bytes given to the parser since its last triple, and how many of them it has looked at.
    let (mut given, mut tried) = (0, 0);
    while !parser.is_end() {
        match lines.next()? {
            Some(line) => {
                nesting.check(&line, lines.number)?;
                parser.extend_from_slice(line.as_bytes());
                given += line.len();
                // Parsing line by line gives each triple its line. But the parser scans an open
                // string anew each time, so it is asked less often as that grows.
                if given < tried + tried / 64 {
                    continue;
                }
            }
            None => parser.end(),
        }
        tried = given;
        while let Some(triple) = parser.parse_next() {
            let triple = triple.map_err(|error| {
                let line = (error.location().start.line + 1).min(lines.number);
                Fault::invalid(line, "Turtle", error.message())
            })?;
            sink(triple, lines.number)?;
            (given, tried) = (0, 0);
        }
    }
    Ok(())
}

fn read_xml(input: &mut dyn BufRead, sink: Sink) -> Result<(), Fault> {
    let (line, fault) = (Cell::new(1), RefCell::new(None));
    let plain =
        PlainXml { xml: Xml::new(input), ready: VecDeque::new(), line: &line, fault: &fault };
    for triple in RdfXmlParser::new().lenient().for_reader(plain) {
        let triple = triple.map_err(|error| {
            fault.take().unwrap_or_else(|| Fault::invalid(line.get(), "RDF/XML", error))
        })?;
        sink(triple, line.get())?;
    }
    Ok(())
}

/// Hands the RDF/XML parser checked XML, a token at a time. By itself the parser counts no lines,
/// takes only UTF-8, expands entities without bound and accepts a file that is cut off.
struct PlainXml<'x, 'i> {
    xml: Xml<'i>,
    ready: VecDeque<u8>,
    line: &'x Cell<u64>,
    fault: &'x RefCell<Option<Fault>>,
}

impl Read for PlainXml<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() {
            let token = self.xml.next().map_err(|fault| {
                self.fault.replace(Some(fault));
                io::ErrorKind::InvalidData
            })?;
            let parts = match &token {
                Some(Token::Start(tag, _)) => ["<", tag, ">"],
                Some(Token::End(name)) => ["</", name, ">"],
                Some(Token::Text(text)) => ["", text, ""],
                None => break,
            };
            parts.iter().for_each(|part| self.ready.extend(part.as_bytes()));
            self.line.set(self.xml.line);
        }
        self.ready.read(buffer)
    }
}
