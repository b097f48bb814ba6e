//! Reads OWL/XML, one axiom at a time, into the trees that functional syntax gives.

use std::io::BufRead;

use quick_xml::escape::unescape;
use quick_xml::events::attributes::Attributes;

use super::axioms::Axioms;
use super::excerpt::excerpt;
use super::names::Prefixes;
use super::tree::{self, MAX_DEPTH, Node, Tree};
use super::xml::{Token, Xml};
use crate::input::Fault;
use crate::kb::ontology::statement::Statement;

/// The elements that stand for a name, which one of their attributes gives.
const ENTITIES: [&str; 6] = [
    "Class",
    "ObjectProperty",
    "AnnotationProperty",
    "DataProperty",
    "NamedIndividual",
    "Datatype",
];
/// The elements that hold text.
const TEXTS: [&str; 4] = ["Literal", "IRI", "AbbreviatedIRI", "Import"];

struct Element {
    tree: Tree,
    /// By local name.
    attributes: Vec<(String, String)>,
    text: String,
}

impl Element {
    fn new(tag: &str, name: usize, line: u64) -> Result<Element, Fault> {
        let attributes = Attributes::new(tag, name).map(|attribute| {
            let attribute = attribute?;
            let key = String::from_utf8_lossy(attribute.key.local_name().into_inner());
            let value = String::from_utf8_lossy(&attribute.value);
            Ok((key.into_owned(), unescape(&value)?.into_owned()))
        });
        let attributes = attributes.collect::<Result<_, quick_xml::Error>>();
        let local_name = tag[..name].rsplit(':').next().unwrap_or_default();
        Ok(Element {
            tree: Tree::new(local_name, line, Vec::new()),
            attributes: attributes.map_err(|e| Fault::invalid(line, "XML", e))?,
            text: String::new(),
        })
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    fn require(&self, name: &str) -> Result<&str, Fault> {
        self.get(name).ok_or_else(|| {
            let element = &self.tree.constructor;
            Fault::new(
                self.tree.line,
                format_args!("this {element} has no {name} attribute; add one"),
            )
        })
    }
}

pub fn read(input: &mut dyn BufRead, axioms: &mut Axioms) -> Result<(), Fault> {
    let mut xml = Xml::new(input);
    let mut document = Document { axioms, prefixes: Prefixes::default(), open: Vec::new() };
    while let Some(token) = xml.next()? {
        match token {
            Token::Start(tag, name) => document.start(Element::new(&tag, name, xml.line)?)?,
            Token::Text(text) => document.text(&text, xml.line)?,
            Token::End(_) => document.end()?,
        }
    }
    Ok(())
}

struct Document<'d> {
    axioms: &'d mut Axioms,
    prefixes: Prefixes,
    open: Vec<Element>,
}

impl Document<'_> {
    fn start(&mut self, mut element: Element) -> Result<(), Fault> {
        let line = element.tree.line;
        if self.open.len() == MAX_DEPTH {
            return Err(tree::too_deep(line));
        }
        if self.open.is_empty() {
            if element.tree.constructor != "Ontology" {
                let cause = "the root element is not <Ontology>; save the file as OWL/XML";
                return Err(Fault::new(line, cause));
            }
            for iri in ["ontologyIRI", "versionIRI"].into_iter().filter_map(|key| element.get(key))
            {
                self.axioms.output.give(Statement::Ontology(iri.to_owned()));
            }
        }
        if let Some(number) = element.get("cardinality") {
            element.tree.items.push(Node::Name(number.trim().to_owned()));
        }
        self.open.push(element);
        Ok(())
    }

    fn text(&mut self, text: &str, line: u64) -> Result<(), Fault> {
        match self.open.last_mut() {
            Some(element) if TEXTS.contains(&element.tree.constructor.as_str()) => {
                element.text += &unescape(text).map_err(|e| Fault::invalid(line, "XML", e))?;
                Ok(())
            }
            _ if text.trim().is_empty() => Ok(()),
            _ => Err(Fault::new(
                line,
                format_args!(
                    "\"{}\" stands outside any <Literal>; take it out",
                    excerpt(text.trim())
                ),
            )),
        }
    }

    fn end(&mut self) -> Result<(), Fault> {
        let Some(mut element) = self.open.pop() else { return Ok(()) };
        let is_declared = self.open.last().is_some_and(|e| e.tree.constructor == "Declaration");
        let leaf = match element.tree.constructor.as_str() {
            "Prefix" => {
                let iri = self.absolute(element.require("IRI")?, &element);
                self.prefixes.declare(element.require("name")?, &iri);
                return Ok(());
            }
            "IRI" | "Import" => Some(Node::Name(self.absolute(element.text.trim(), &element))),
            "AbbreviatedIRI" => Some(Node::Name(self.prefixes.expand(element.text.trim()))),
            "AnonymousIndividual" => {
                Some(Node::Anonymous(element.require("nodeID")?.trim_start_matches("_:").into()))
            }
            "Literal" => {
                let language = self.inherited("lang", &element).next().unwrap_or_default().into();
                Some(Node::Literal(std::mem::take(&mut element.text), language))
            }
            name if ENTITIES.contains(&name) => {
                Some(Node::Name(match element.get("abbreviatedIRI") {
                    Some(curie) => self.prefixes.expand(curie),
                    None => self.absolute(element.require("IRI")?, &element),
                }))
            }
            _ => None,
        };
        let mut tree = element.tree;
        match (self.open.as_mut_slice(), leaf) {
            ([], _) => {}
            ([_], leaf) => {
                tree.items.extend(leaf);
                self.axioms.add(tree)?;
            }
            ([.., parent], Some(leaf)) if !is_declared => parent.tree.items.push(leaf),
            ([.., parent], leaf) => {
                tree.items.extend(leaf);
                parent.tree.items.push(Node::Tree(tree));
            }
        }
        Ok(())
    }

    /// The values of an attribute on an element and on those around it, from the inside out.
    fn inherited<'e>(
        &'e self,
        name: &'e str,
        element: &'e Element,
    ) -> impl Iterator<Item = &'e str> {
        self.open.iter().chain([element]).rev().filter_map(move |element| element.get(name))
    }

    fn absolute(&self, iri: &str, element: &Element) -> String {
        self.inherited("base", element).fold(iri.to_owned(), resolve)
    }
}

/// A reference made absolute as RFC 3986 has it, but with no check that either IRI is valid.
fn resolve(reference: String, base: &str) -> String {
    if reference.split(['/', '?', '#']).next().is_some_and(|start| start.contains(':')) {
        return reference;
    }
    let before = |marks: &[char]| base.split(marks).next().unwrap_or_default();
    let address = before(&['?', '#']);
    let host = address.find("//").map_or(0, |slashes| slashes + 2);
    let (root, path) =
        address.split_at(address[host..].find('/').map_or(address.len(), |at| host + at));
    match reference.as_bytes() {
        [] | [b'#', ..] => [before(&['#']), &reference].concat(),
        // Not the RFC's rule, but what a writer means by such a base.
        _ if base.ends_with('#') => [base, &reference].concat(),
        [b'?', ..] => [address, &reference].concat(),
        [b'/', b'/', ..] => [&address[..host.saturating_sub(2)], &reference].concat(),
        [b'/', ..] => [root, &reference].concat(),
        _ => {
            let mut segments: Vec<&str> = path.split('/').skip(1).collect();
            segments.pop();
            for segment in reference.split('/') {
                match segment {
                    "." => {}
                    ".." => segments.truncate(segments.len().saturating_sub(1)),
                    _ => segments.push(segment),
                }
            }
            format!("{root}/{}", segments.join("/"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn relative_iris_are_resolved() {
        for (reference, base, iri) in [
            ("#A", "http://e.org/a/b#c", "http://e.org/a/b#A"),
            ("A", "http://e.org/a/b", "http://e.org/a/A"),
            ("A", "http://e.org/a#", "http://e.org/a#A"),
            ("A", "http://e.org", "http://e.org/A"),
            ("../../A", "http://e.org/a/b", "http://e.org/A"),
            ("/A", "http://e.org/a/b", "http://e.org/A"),
            ("//f.org/A", "http://e.org/a", "http://f.org/A"),
            ("urn:A", "http://e.org/a", "urn:A"),
        ] {
            assert_eq!(resolve(reference.into(), base), iri);
        }
    }
}
