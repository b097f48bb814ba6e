//! Keeps the triples that spell out class expressions and lists, and rebuilds the trees from them.
//! Blank nodes may form any graph, so both the depth and the total size of the trees are bounded.

use std::cell::Cell;
use std::rc::Rc;

use foldhash::HashMap;

use crate::input::Fault;
use crate::kb::ontology::statement::Name;
use crate::kb::ontology::syntax::names;
use crate::kb::ontology::syntax::tree::{MAX_DEPTH, Node, Tree};

/// The nodes that all trees together may have: so many at the outset, and so many for each node and
/// triple kept. Writers seldom share a blank node, and then between a few axioms.
const ALLOWANCE: usize = 200_000;
const GROWTH: usize = 16;

#[derive(PartialEq, Eq, Hash)]
pub enum Key {
    Name(Name),
    Blank(Box<str>),
    Literal(Box<str>),
}

/// Nodes are numbered as they appear, because the parsers label blank nodes at random.
#[derive(Clone, Copy, PartialEq)]
pub struct Id(u32);

/// Where a node is declared to be of several kinds, the later in this list holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShapeKind {
    Unknown,
    /// A blank node of any other of OWL's or SWRL's own types.
    Construct,
    Restriction,
    Datatype,
    AnnotationProperty,
    DataProperty,
    /// An ontology's header or a reified axiom, whose triples only annotate.
    Description,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    First,
    Rest,
    /// A list of operands, for this constructor.
    Operands(&'static str),
    Complement,
    InverseOf,
    Property,
    /// The value of a restriction, whose constructor is this after `Object` or `Data`.
    Restricts(&'static str),
    /// What a cardinality counts.
    Counted,
    Source,
    Asserted,
    Target,
}

const PARTS: [(&str, Part); 24] = [
    ("rdf:first", Part::First),
    ("rdf:rest", Part::Rest),
    ("owl:intersectionOf", Part::Operands("ObjectIntersectionOf")),
    ("owl:unionOf", Part::Operands("ObjectUnionOf")),
    ("owl:oneOf", Part::Operands("ObjectOneOf")),
    ("owl:complementOf", Part::Complement),
    ("owl:inverseOf", Part::InverseOf),
    ("owl:onProperty", Part::Property),
    ("owl:onProperties", Part::Operands("AnonymousClass")),
    ("owl:someValuesFrom", Part::Restricts("SomeValuesFrom")),
    ("owl:allValuesFrom", Part::Restricts("AllValuesFrom")),
    ("owl:hasValue", Part::Restricts("HasValue")),
    ("owl:hasSelf", Part::Restricts("HasSelf")),
    ("owl:cardinality", Part::Restricts("ExactCardinality")),
    ("owl:minCardinality", Part::Restricts("MinCardinality")),
    ("owl:maxCardinality", Part::Restricts("MaxCardinality")),
    ("owl:qualifiedCardinality", Part::Restricts("ExactCardinality")),
    ("owl:minQualifiedCardinality", Part::Restricts("MinCardinality")),
    ("owl:maxQualifiedCardinality", Part::Restricts("MaxCardinality")),
    ("owl:onClass", Part::Counted),
    ("owl:onDataRange", Part::Counted),
    ("owl:sourceIndividual", Part::Source),
    ("owl:assertionProperty", Part::Asserted),
    ("owl:targetIndividual", Part::Target),
];

impl Part {
    pub fn of(predicate: &str) -> Option<Part> {
        PARTS.iter().find(|(name, _)| *name == predicate).map(|&(_, part)| part)
    }
}

struct Shape {
    key: Rc<Key>,
    kind: ShapeKind,
    /// Where the node first appears.
    line: u64,
    parts: Vec<(Part, Id)>,
}

impl Shape {
    fn get(&self, part: Part) -> Option<Id> {
        self.parts.iter().find(|(other, _)| *other == part).map(|&(_, id)| id)
    }

    fn incomplete(&self, what: &str, lack: &str) -> Fault {
        Fault::new(
            self.line,
            format_args!(
                "the {what} here has no {lack}; add what is missing, unless the file is cut off"
            ),
        )
    }
}

#[derive(Default)]
pub struct Shapes {
    ids: HashMap<Rc<Key>, Id>,
    shapes: Vec<Shape>,
    allowance: Cell<usize>,
}

impl Shapes {
    pub fn id(&mut self, key: Key, line: u64) -> Id {
        self.ids.get(&key).copied().unwrap_or_else(|| {
            let (id, key) = (Id(self.shapes.len() as u32), Rc::new(key));
            self.ids.insert(key.clone(), id);
            self.shapes.push(Shape { key, kind: ShapeKind::Unknown, line, parts: Vec::new() });
            id
        })
    }

    pub fn add(&mut self, from: Key, part: Part, to: Key, line: u64) -> Result<(), Fault> {
        let (from, to) = (self.id(from, line), self.id(to, line));
        let shape = &mut self.shapes[from.0 as usize];
        match shape.get(part) {
            None => shape.parts.push((part, to)),
            Some(earlier) if earlier == to => {}
            // Files that are joined end to end use the same labels for different nodes.
            Some(_) => {
                let start = shape.line;
                return Err(Fault::new(
                    line,
                    format_args!(
                        "this gives a second value to a part of the expression from line {start}; give each expression a node of its own"
                    ),
                ));
            }
        }
        Ok(())
    }

    pub fn declare(&mut self, key: Key, kind: ShapeKind, line: u64) {
        let id = self.id(key, line);
        let shape = &mut self.shapes[id.0 as usize];
        shape.kind = shape.kind.max(kind);
    }

    fn shape(&self, id: Id) -> &Shape {
        &self.shapes[id.0 as usize]
    }

    pub fn kind(&self, id: Id) -> ShapeKind {
        self.shape(id).kind
    }

    pub fn kind_of(&self, key: &Key) -> ShapeKind {
        self.ids.get(key).map_or(ShapeKind::Unknown, |&id| self.kind(id))
    }

    pub fn may_be_individual(&self, id: Id) -> bool {
        let shape = self.shape(id);
        shape.kind == ShapeKind::Unknown && shape.parts.is_empty() && !self.is_nil(id)
    }

    fn is_nil(&self, id: Id) -> bool {
        matches!(&*self.shape(id).key, Key::Name(name) if name == "rdf:nil")
    }

    /// Whether a node is a literal or a range of them.
    pub fn is_data(&self, id: Id) -> bool {
        self.kind(id) == ShapeKind::Datatype
            || match &*self.shape(id).key {
                Key::Name(name) => {
                    name.starts_with("xsd:")
                        || names::is_built_in(name) && name.ends_with("Literal")
                }
                Key::Blank(_) => false,
                Key::Literal(_) => true,
            }
    }

    /// Sets the bound on the trees, once all triples are in.
    pub fn allow_for(&self, claims: usize) {
        self.allowance.set(ALLOWANCE + GROWTH * (claims + self.shapes.len()));
    }

    /// A node as itself, whatever it is made of.
    pub fn leaf(&self, id: Id) -> Node {
        match &*self.shape(id).key {
            Key::Name(name) => Node::Name(name.clone()),
            Key::Blank(_) => Node::Anonymous(id.0.to_string()),
            Key::Literal(text) => Node::Literal(text.to_string(), String::new()),
        }
    }

    pub fn class(&self, id: Id) -> Result<Node, Fault> {
        self.nested(id, 0)
    }

    /// The axioms that are nodes: negative assertions, and named classes that have the parts of an
    /// expression themselves, as OWL 1 writes a definition.
    pub fn axioms(&self) -> impl Iterator<Item = Result<Tree, Fault>> {
        self.shapes.iter().filter_map(|shape| {
            if let [Some(property), Some(source), Some(target)] =
                [Part::Asserted, Part::Source, Part::Target].map(|part| shape.get(part))
            {
                let items = vec![self.property(property), self.leaf(source), self.leaf(target)];
                return Some(Ok(Tree::new("NegativeObjectPropertyAssertion", shape.line, items)));
            }
            let Key::Name(name) = &*shape.key else { return None };
            if shape.kind == ShapeKind::Datatype {
                return None;
            }
            Some(self.expression(shape, 0).transpose()?.map(|definition| {
                Tree::new(
                    "EquivalentClasses",
                    shape.line,
                    vec![Node::Name(name.clone()), definition],
                )
            }))
        })
    }

    fn spend(&self, shape: &Shape, depth: usize) -> Result<(), Fault> {
        let left = self.allowance.get().checked_sub(1).filter(|_| depth < MAX_DEPTH);
        left.map(|left| self.allowance.set(left)).ok_or_else(|| {
            let cause = "the expression here contains itself, or is nested or repeated too far; give its parts names of their own";
            Fault::new(shape.line, cause)
        })
    }

    fn nested(&self, id: Id, depth: usize) -> Result<Node, Fault> {
        let shape = self.shape(id);
        self.spend(shape, depth)?;
        if !matches!(*shape.key, Key::Blank(_)) {
            return Ok(self.leaf(id));
        }
        match self.expression(shape, depth)? {
            Some(expression) => Ok(expression),
            None if shape.kind == ShapeKind::Unknown => {
                Err(shape.incomplete("blank class", "definition"))
            }
            None => Ok(Node::Tree(Tree::new("AnonymousClass", shape.line, Vec::new()))),
        }
    }

    /// What a node's parts make of it. OWL 1 lets one node have several, such as both cardinalities.
    fn expression(&self, shape: &Shape, depth: usize) -> Result<Option<Node>, Fault> {
        let tree = |constructor, items| Node::Tree(Tree::new(constructor, shape.line, items));
        let mut all = Vec::new();
        for &(part, value) in &shape.parts {
            all.push(match part {
                Part::Operands(name @ ("ObjectOneOf" | "AnonymousClass")) => {
                    return Ok(Some(tree(name, Vec::new())));
                }
                Part::Operands(_) if self.is_nil(value) => tree("AnonymousClass", Vec::new()),
                Part::Operands(name) => tree(name, self.list(value, depth + 1)?),
                Part::Complement => {
                    tree("ObjectComplementOf", vec![self.nested(value, depth + 1)?])
                }
                Part::Restricts(_) if shape.get(Part::Operands("AnonymousClass")).is_some() => {
                    continue;
                }
                Part::Restricts(name) => {
                    Node::Tree(self.restriction(shape, name, value, depth + 1)?)
                }
                _ => continue,
            });
        }
        match all.len() {
            0 if shape.kind == ShapeKind::Restriction || shape.get(Part::Property).is_some() => {
                Err(shape.incomplete("restriction", "filler or cardinality"))
            }
            0 | 1 => Ok(all.pop()),
            _ => Ok(Some(tree("ObjectIntersectionOf", all))),
        }
    }

    fn restriction(
        &self,
        shape: &Shape,
        name: &str,
        value: Id,
        depth: usize,
    ) -> Result<Tree, Fault> {
        let property = shape
            .get(Part::Property)
            .ok_or_else(|| shape.incomplete("restriction", "owl:onProperty"))?;
        let mut items = vec![self.property(property)];
        let filler = match (name, self.leaf(value)) {
            ("HasSelf", _) => None,
            (_, Node::Literal(number, _)) if name.ends_with("Cardinality") => {
                items.insert(0, Node::Name(number));
                shape.get(Part::Counted)
            }
            _ => Some(value),
        };
        let is_data = self.kind(property) == ShapeKind::DataProperty
            || filler.is_some_and(|id| self.is_data(id));
        if let Some(filler) = filler {
            let is_class = !is_data && name != "HasValue";
            items.push(if is_class { self.nested(filler, depth)? } else { self.leaf(filler) });
        }
        let family = if is_data { "Data" } else { "Object" };
        Ok(Tree::new([family, name].concat(), shape.line, items))
    }

    fn property(&self, id: Id) -> Node {
        let shape = self.shape(id);
        match (&*shape.key, shape.get(Part::InverseOf)) {
            (Key::Blank(_), Some(of)) => {
                Node::Tree(Tree::new("ObjectInverseOf", shape.line, vec![self.leaf(of)]))
            }
            _ => self.leaf(id),
        }
    }

    /// A list that runs in a circle ends by using up the allowance.
    fn list(&self, mut id: Id, depth: usize) -> Result<Vec<Node>, Fault> {
        let mut items = Vec::new();
        while !self.is_nil(id) {
            let cell = self.shape(id);
            let first =
                cell.get(Part::First).ok_or_else(|| cell.incomplete("list", "rdf:first"))?;
            items.push(self.nested(first, depth)?);
            id = cell.get(Part::Rest).ok_or_else(|| cell.incomplete("list", "rdf:rest"))?;
        }
        Ok(items)
    }
}
