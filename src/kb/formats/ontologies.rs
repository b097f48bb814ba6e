//! Ontologies in any of their syntaxes.

use crate::input::{Fault, Text};
use crate::kb::format::{Format, Item, Items, Request, Start};
use crate::kb::ontology::syntax::{self, Syntax};

pub struct Ontologies;

impl Format for Ontologies {
    fn description(&self) -> &'static str {
        "an ontology in OWL (functional, OWL/XML or RDF/XML), Turtle, N-Triples or OBO"
    }

    fn recognises(&self, start: &Start) -> bool {
        Syntax::of(start.text.as_bytes()).is_some()
    }

    fn read(&self, text: Text, _: &Request) -> Result<Box<dyn Items>, Fault> {
        let syntax = Syntax::of(&text.start).expect("the file has been recognised");
        let statements = syntax::read(syntax, text.into_reader())?;
        Ok(Box::new(vec![Item::Ontology(statements)].into_iter()))
    }
}
