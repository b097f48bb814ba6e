//! Ontologies and GO-CAM models in any of their syntaxes, and the other formats that are RDF.

use crate::input::{Fault, Text};
use crate::kb::format::{Format, Item, Items, Request, Start};
use crate::kb::ontology::biopax;
use crate::kb::ontology::syntax::records::{Contents, Schema};
use crate::kb::ontology::syntax::{self, Syntax};

pub struct Ontologies;

impl Format for Ontologies {
    fn description(&self) -> &'static str {
        "an ontology or GO-CAM model in OWL (functional, OWL/XML or RDF/XML), Turtle, N-Triples, \
         OBO, JSON or YAML"
    }

    fn recognises(&self, start: &Start) -> bool {
        Syntax::of(start.text.as_bytes()).is_some() || Schema::of(&start.text).is_some()
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        let items = match Syntax::of(&text.start) {
            Some(syntax) if request.reads_facts && syntax.is_rdf() => {
                vec![Item::Ontology(syntax::read_facts(syntax, text.into_reader())?)]
            }
            Some(syntax) => vec![Item::Ontology(syntax::read(syntax, text.into_reader())?)],
            None => {
                let schema = Schema::of(&Start::of(&text, true, request.typing).text);
                let Contents { ontologies, left_out } =
                    schema.expect("the file has been recognised").read(text)?;
                let faults = left_out.into_iter().map(|fault| request.item(Err(fault)));
                faults.chain(ontologies.into_iter().map(Item::Ontology)).collect()
            }
        };
        Ok(Box::new(items.into_iter()))
    }
}

pub struct BioPax;

impl Format for BioPax {
    fn description(&self) -> &'static str {
        "BioPAX level 3"
    }

    fn recognises(&self, start: &Start) -> bool {
        biopax::recognises(&start.text)
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        let syntax = Syntax::of(&text.start).expect("the file has been recognised");
        let events = biopax::read(syntax, text.into_reader())?;
        let items: Vec<Item> = events.into_iter().map(|event| request.item(event)).collect();
        Ok(Box::new(items.into_iter()))
    }
}
