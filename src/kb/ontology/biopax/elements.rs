//! The elements of a BioPAX file, each with its class and its properties.

use std::hash::{Hash, Hasher};
use std::io::Read;

use foldhash::{HashMap, HashSet};
use oxrdf::Term;
use oxrdf::vocab::rdf;

use crate::input::{Fault, one_line};
use crate::kb::ontology::syntax::{self, Syntax};

const NAMESPACE: &str = "http://www.biopax.org/release/biopax-level3.owl#";
const OLDER_LEVELS: [&str; 2] = [
    "http://www.biopax.org/release/biopax-level1.owl#",
    "http://www.biopax.org/release/biopax-level2.owl#",
];
/// These make up most of a file, and no sentence has them.
const UNREAD: [&str; 7] =
    ["comment", "sequence", "structureData", "author", "title", "source", "dataSource"];

#[derive(Default)]
struct Node {
    /// A blank node has none.
    iri: Option<String>,
    /// It is empty for a node that is only pointed to.
    class: Box<str>,
    line: u64,
    properties: Vec<(Box<str>, Value)>,
}

enum Value {
    Text(String),
    Link(usize),
}

#[derive(Default)]
pub struct Elements {
    nodes: Vec<Node>,
    /// The nodes that have a class, in the order in which they got it.
    typed: Vec<usize>,
}

impl Elements {
    pub fn read(syntax: Syntax, input: impl Read) -> Result<Elements, Fault> {
        let (mut elements, mut places) = (Elements::default(), HashMap::default());
        syntax::triples(syntax, input, &mut |triple, line| {
            let mut place = |term: Term| -> Result<usize, Fault> {
                let iri = match &term {
                    Term::NamedNode(node) => Some(syntax::name_of(node, line)?),
                    _ => None,
                };
                Ok(*places.entry(term).or_insert_with(|| {
                    elements.nodes.push(Node { iri, line, ..Node::default() });
                    elements.nodes.len() - 1
                }))
            };
            match (triple.predicate.as_str().strip_prefix(NAMESPACE), triple.object) {
                (Some(property), _) if UNREAD.contains(&property) => {}
                (Some(property), object) => {
                    let subject = place(triple.subject.into())?;
                    let value = match object {
                        Term::Literal(text) => Value::Text(one_line(text.value())),
                        node => Value::Link(place(node)?),
                    };
                    elements.nodes[subject].properties.push((property.into(), value));
                }
                (None, Term::NamedNode(class)) if triple.predicate == rdf::TYPE => {
                    if OLDER_LEVELS.iter().any(|level| class.as_str().starts_with(level)) {
                        let cause = "this is BioPAX level 1 or 2; export level 3, or convert it with Paxtools";
                        return Err(Fault::new(line, cause));
                    } else if let Some(class) = class.as_str().strip_prefix(NAMESPACE) {
                        let subject = place(triple.subject.into())?;
                        elements.classify(subject, class, line);
                    }
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(elements)
    }

    /// A store that infers classes lists the general ones too, and those give way.
    fn classify(&mut self, place: usize, class: &str, line: u64) {
        let general = ["Entity", "PhysicalEntity", "Interaction", "Conversion", "Control"];
        let rank =
            |class: &str| general.iter().position(|&own| own == class).unwrap_or(general.len());
        let node = &mut self.nodes[place];
        if node.class.is_empty() {
            self.typed.push(place);
            (node.class, node.line) = (class.into(), line);
        } else if rank(class) > rank(&node.class) {
            node.class = class.into();
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Element<'_>> {
        self.typed.iter().map(|&place| Element { elements: self, place })
    }
}

#[derive(Clone, Copy)]
pub struct Element<'e> {
    elements: &'e Elements,
    place: usize,
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl Eq for Element<'_> {}

impl Hash for Element<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.place.hash(state);
    }
}

impl<'e> Element<'e> {
    fn node(self) -> &'e Node {
        &self.elements.nodes[self.place]
    }

    pub fn class(self) -> &'e str {
        &self.node().class
    }

    pub fn iri(self) -> Option<&'e str> {
        self.node().iri.as_deref()
    }

    fn values(self, property: &'static str) -> impl Iterator<Item = &'e Value> {
        let all = self.node().properties.iter();
        all.filter(move |(name, _)| **name == *property).map(|(_, value)| value)
    }

    pub fn texts(self, property: &'static str) -> impl Iterator<Item = &'e str> {
        self.values(property).filter_map(|value| match value {
            Value::Text(text) if !text.is_empty() => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn text(self, property: &'static str) -> Option<&'e str> {
        self.texts(property).next()
    }

    /// A value of an enumeration. Writers differ in its case, and in "-" or "_".
    pub fn keyword(self, property: &'static str) -> Option<String> {
        self.text(property).map(|text| text.to_ascii_uppercase().replace('_', "-"))
    }

    pub fn links(self, property: &'static str) -> impl Iterator<Item = Element<'e>> {
        self.values(property).filter_map(move |value| match value {
            Value::Link(place) => Some(Element { place: *place, ..self }),
            Value::Text(_) => None,
        })
    }

    pub fn link(self, property: &'static str) -> Option<Element<'e>> {
        self.links(property).next()
    }

    /// The distinct values of a property of which a sentence must have every one.
    pub fn all(self, property: &'static str) -> Result<Vec<Element<'e>>, String> {
        if self.text(property).is_some() {
            return Err(format!("its {property:?} is a text; point to an element"));
        }
        let mut seen = HashSet::default();
        let all: Vec<Element> = self.links(property).filter(|&other| seen.insert(other)).collect();
        match all.iter().find(|other| other.class().is_empty()) {
            Some(missing) => Err(format!(
                "its {property:?} is {}, which the file does not describe; add that or correct the reference",
                missing.short_id()
            )),
            None => Ok(all),
        }
    }

    /// The name that its makers chose for display, or else the best other one.
    pub fn name(self) -> Option<String> {
        let shortest = || self.texts("name").min_by_key(|name| (name.len(), *name));
        let name = self.text("displayName").or_else(|| self.text("standardName")).or_else(shortest);
        name.map(without_markup).filter(|name| !name.is_empty())
    }

    /// The term of the vocabulary that a property points to.
    pub fn term(self, property: &'static str) -> Option<&'e str> {
        self.link(property)?.text("term")
    }

    fn short_id(self) -> String {
        let iri = self.iri().unwrap_or("a blank node");
        Fault::shortened(iri.rsplit(['#', '/']).next().unwrap_or(iri), Fault::EXCERPT)
    }

    pub fn fault(self, cause: &str) -> Fault {
        let class = Fault::shortened(self.class(), Fault::EXCERPT);
        Fault::new(self.node().line, format_args!("{class} ({}): {cause}", self.short_id()))
    }
}

/// BioCyc writes its names in HTML: `H<sub>2</sub>O`, `&alpha;-D-glucose`.
fn without_markup(name: &str) -> String {
    const TAGS: [&str; 6] = ["i", "b", "em", "sub", "sup", "small"];
    const LETTERS: [&str; 7] = ["alpha", "beta", "gamma", "delta", "Delta", "epsilon", "omega"];
    let mut plain = name.to_owned();
    if name.contains(['<', '&']) {
        for tag in TAGS.into_iter().flat_map(|tag| [tag.to_owned(), tag.to_uppercase()]) {
            plain = plain.replace(&format!("<{tag}>"), "").replace(&format!("</{tag}>"), "");
        }
        for letter in LETTERS {
            plain = plain.replace(&format!("&{letter};"), letter);
        }
    }
    plain.trim().to_owned()
}
