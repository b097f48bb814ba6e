//! Reads RDF/XML, Turtle and N-Triples. The parsers are Oxigraph's, set to let invalid IRIs and
//! language tags pass. [`graph`] sorts their triples, and [`shapes`] rebuilds class expressions.

mod graph;
mod nesting;
mod shapes;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use oxrdfxml::RdfXmlParser;
use oxttl::TurtleParser;

use super::axioms::Axioms;
use super::source::Lines;
use super::xml::{Token, Xml};
use crate::input::Fault;
use graph::{Graph, NO_BASE};
use nesting::Nesting;

pub fn read_turtle(input: &mut dyn BufRead, axioms: &mut Axioms) -> Result<(), Fault> {
    let mut lines = Lines::new(input);
    let parser = TurtleParser::new().lenient().with_base_iri(NO_BASE);
    let mut parser = parser.expect("the base is a valid IRI").low_level();
    let mut graph = Graph::new(axioms);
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
            graph.add(triple, lines.number)?;
            (given, tried) = (0, 0);
        }
    }
    graph.finish()
}

pub fn read_xml(input: &mut dyn BufRead, axioms: &mut Axioms) -> Result<(), Fault> {
    let (line, fault) = (Cell::new(1), RefCell::new(None));
    let plain =
        PlainXml { xml: Xml::new(input), ready: VecDeque::new(), line: &line, fault: &fault };
    let mut graph = Graph::new(axioms);
    for triple in RdfXmlParser::new().lenient().for_reader(plain) {
        let triple = triple.map_err(|error| {
            fault.take().unwrap_or_else(|| Fault::invalid(line.get(), "RDF/XML", error))
        })?;
        graph.add(triple, line.get())?;
    }
    graph.finish()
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
