//! OBO Graphs, the JSON in which the OBO Foundry releases its ontologies.

use foldhash::HashSet;
use serde::Deserialize;

use super::json::{Json, List};
use super::reading::{Contents, Id};
use crate::input::Fault;
use crate::kb::ontology::statement::{Expression, Name, Statement};
use crate::kb::ontology::syntax::names::{canonical, is_metadata};
use crate::kb::ontology::syntax::output::{Output, combined, is_wording};

#[derive(Deserialize)]
#[serde(expecting = "an object with \"graphs\"")]
struct Document<'t> {
    #[serde(borrow)]
    graphs: Vec<&'t serde_json::value::RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Graph<'t> {
    id: Option<String>,
    meta: Option<Meta>,
    #[serde(borrow)]
    nodes: List<'t>,
    edges: List<'t>,
    logical_definition_axioms: List<'t>,
    equivalent_nodes_sets: List<'t>,
    domain_range_axioms: List<'t>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Node {
    id: Id,
    lbl: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    property_type: Option<String>,
    meta: Option<Meta>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Meta {
    definition: Option<PropertyValue>,
    synonyms: Option<Vec<PropertyValue>>,
    xrefs: Option<Vec<PropertyValue>>,
    basic_property_values: Option<Vec<PropertyValue>>,
    deprecated: Option<bool>,
    version: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with \"val\"")]
struct PropertyValue {
    pred: String,
    val: String,
}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Edge {
    #[serde(alias = "subj")]
    sub: Id,
    pred: Id,
    obj: Id,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Definition {
    defined_class_id: Id,
    genus_ids: Option<Vec<Id>>,
    /// Older releases have `null` for a restriction that the format cannot express.
    restrictions: Option<Vec<Option<Restriction>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Restriction {
    property_id: Id,
    filler_id: Id,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct Equivalents {
    node_ids: Vec<Id>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
struct DomainAndRange {
    all_values_from_edges: Option<Vec<Edge>>,
}

pub fn read(text: &str) -> Result<Contents, Fault> {
    let (json, mut contents) = (Json::new(text), Contents::default());
    for document in json.documents()? {
        for graph in json.parse::<Document>(document, "document")?.graphs {
            match json.parse(graph, "graph") {
                Ok(graph) => {
                    let statements = statements(graph, &json, &mut contents.left_out);
                    contents.ontologies.push(statements);
                }
                Err(fault) => contents.left_out.push(fault),
            }
        }
    }
    Ok(contents)
}

fn statements<'t>(graph: Graph<'t>, json: &Json<'t>, left_out: &mut Vec<Fault>) -> Vec<Statement> {
    let mut reader = Reader::default();
    let iris = graph.id.into_iter().chain(graph.meta.and_then(|meta| meta.version));
    for iri in iris.filter(|iri| !iri.is_empty()) {
        reader.output.give(Statement::Ontology(iri));
    }
    for (_, node) in json.records(graph.nodes, "node", left_out) {
        reader.node(node);
    }
    let edges = json.records::<Edge>(graph.edges, "edge", left_out);
    let typed = edges.iter().filter(|(_, edge)| matches!(&*edge.pred.0, "type" | "rdf:type"));
    reader.individuals.extend(typed.map(|(_, edge)| edge.sub.0.clone()));
    for (_, edge) in edges {
        reader.edge(edge);
    }
    let mut output = reader.output;
    for (_, axiom) in json.records(graph.logical_definition_axioms, "definition", left_out) {
        define(axiom, &mut output);
    }
    for (_, Equivalents { node_ids }) in json.records(graph.equivalent_nodes_sets, "set", left_out)
    {
        output.equate(&node_ids.iter().map(Id::class).collect::<Vec<_>>());
    }
    for (_, axiom) in json.records::<DomainAndRange>(graph.domain_range_axioms, "axiom", left_out) {
        for Edge { sub, pred, obj } in axiom.all_values_from_edges.into_iter().flatten() {
            output.give(Statement::SubClass(sub.0, Expression::Only(pred.0, obj.class().into())));
        }
    }
    output.finish()
}

#[derive(Default)]
struct Reader {
    output: Output,
    individuals: HashSet<Name>,
    /// The properties that describe terms, and so relate no classes.
    metadata: HashSet<Name>,
}

impl Reader {
    fn node(&mut self, node: Node) {
        let (Id(name), meta, output) = (node.id, node.meta.unwrap_or_default(), &mut self.output);
        output.label(&name, node.lbl.as_deref());
        if let Some(definition) = meta.definition {
            output.annotate(&name, "IAO:0000115", &definition.val, "");
        }
        for synonym in meta.synonyms.iter().flatten() {
            if synonym.pred.ends_with("hasExactSynonym") {
                output.annotate(&name, "oboInOwl:hasExactSynonym", &synonym.val, "");
            }
        }
        if meta.deprecated == Some(true) {
            output.give(Statement::Obsolete(name.clone()));
        }
        let mut is_metadata = node.property_type.is_some_and(|kind| kind != "OBJECT");
        for PropertyValue { pred, val } in meta.basic_property_values.iter().flatten() {
            let property = canonical(pred);
            is_metadata |= property == "oboInOwl:is_metadata_tag" && val == "true";
            output.annotate(&name, &property, val, "");
        }
        match node.kind.as_deref() {
            Some("INDIVIDUAL") => self.individuals.extend([name]),
            Some("PROPERTY") if is_metadata => self.metadata.extend([name]),
            Some("PROPERTY") => {
                for xref in meta.xrefs.iter().flatten() {
                    output.annotate(&name, "oboInOwl:hasDbXref", &xref.val, "");
                }
                output.declare_relation(name);
            }
            _ => {}
        }
    }

    /// An edge from a class stands for "some", and one from an individual for a fact.
    fn edge(&mut self, Edge { sub: Id(subject), pred: Id(relation), obj }: Edge) {
        let statement = match relation.as_str() {
            _ if self.metadata.contains(&subject) => return,
            "is_a" | "rdfs:subClassOf" => Statement::SubClass(subject, obj.class()),
            "type" | "rdf:type" => Statement::Instance(subject, obj.class()),
            "subPropertyOf" | "rdfs:subPropertyOf" => Statement::SubRelation(subject, obj.0),
            "inverseOf" | "owl:inverseOf" => Statement::Inverse(subject, obj.0),
            name if self.metadata.contains(name) || is_metadata(name) || is_wording(name) => return,
            _ if self.individuals.contains(&subject) => {
                return self.output.fact(&subject, &relation, &obj.0);
            }
            _ => Statement::SubClass(subject, Expression::Some(relation, obj.class().into())),
        };
        self.output.give(statement);
    }
}

fn define(axiom: Definition, output: &mut Output) {
    let restrictions = axiom.restrictions.into_iter().flatten().map(|part| match part {
        Some(part) => Expression::Some(part.property_id.0, part.filler_id.class().into()),
        None => Expression::Unsupported("a restriction that OBO Graphs cannot express".into()),
    });
    let parts: Vec<_> =
        axiom.genus_ids.iter().flatten().map(Id::class).chain(restrictions).collect();
    if !parts.is_empty() {
        let definition = combined(Expression::And, parts);
        output.give(Statement::Equivalent(axiom.defined_class_id.0, definition));
    }
}
