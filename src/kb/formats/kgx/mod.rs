//! KGX, the exchange format of Biolink's knowledge graphs: a file of nodes and a file of edges,
//! each a table or JSON Lines. An edge is a fact, and the nodes give its ends their names.

mod edge;
mod node;
mod qualifiers;

use std::path::PathBuf;
use std::rc::Rc;

use super::facts::{self, Records};
use super::{cells, streamed};
use crate::input::{Fault, InputFile, Text, one_line};
use crate::kb::format::{Format, Item, Items, Request, Start};
use crate::kb::names::Origin;
use node::PREFIX;

const NODE_FIELDS: [&str; 2] = ["id", "category"];

pub struct Nodes;

impl Format for Nodes {
    fn description(&self) -> &'static str {
        ""
    }

    fn recognises(&self, start: &Start) -> bool {
        start.text.contains(PREFIX) && Records::of(&start.text, &NODE_FIELDS).is_some()
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        let shared = Rc::clone(request.shared);
        shared.companions.borrow_mut().insert(request.file.identity());
        let mut is_full = false;
        Records::read(text, request, &NODE_FIELDS, move |mut fields| {
            let id = fields.take("id").ok_or("the node has no id; give it one")?;
            let Some(name) = fields.take("name").or_else(|| fields.take("symbol")) else {
                return Ok(None);
            };
            let categories = cells::list(fields.take("category").unwrap_or_default());
            let kind = node::kind(&categories);
            if !is_full && !shared.names.add(Origin::Node, id, &one_line(name), kind) {
                is_full = true;
                return Err("the names pass the limit of 1 GiB here; split the graph".into());
            }
            Ok(None)
        })
    }
}

pub struct Edges;

impl Format for Edges {
    fn description(&self) -> &'static str {
        "KGX"
    }

    fn recognises(&self, start: &Start) -> bool {
        start.text.contains(PREFIX) && facts::Facts.recognises(start)
    }

    fn needs_names(&self) -> bool {
        true
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        let faults = nodes_beside(request.file).map(|path| read_nodes(path, request));
        let shared = Rc::clone(request.shared);
        let edges = Records::read(text, request, &facts::REQUIRED, move |fields| {
            edge::event(fields, &shared.names).map(Some)
        })?;
        Ok(streamed::boxed(faults.into_iter().flatten().chain(edges), request))
    }
}

/// KGX calls the two files of a graph `NAME_nodes.tsv` and `NAME_edges.tsv`.
fn nodes_beside(edges: &InputFile) -> Option<PathBuf> {
    let (before, after) = edges.path.file_name()?.to_str()?.rsplit_once("edges")?;
    Some(edges.path.with_file_name(format!("{before}nodes{after}"))).filter(|path| path.is_file())
}

/// Reads a file of nodes unless that has been done, and gives its faults.
fn read_nodes(path: PathBuf, request: &Request) -> Vec<Item> {
    /// They are held until the edges are read, and a file may have nothing but bad rows.
    const MAX_FAULTS: usize = 1000;
    let file = &InputFile::named(&path);
    if request.shared.companions.borrow().contains(&file.identity()) {
        return Vec::new();
    }
    let items = file.open().and_then(|text| {
        if !Nodes.recognises(&Start::of(&text, true, request.typing)) {
            return Ok(Vec::new());
        }
        let items = Nodes.read(text, &Request { file, ..*request });
        Ok(items.map_err(|fault| fault.in_file(file.name()))?.take(MAX_FAULTS).collect())
    });
    items.unwrap_or_else(|error| vec![Item::BadFile(error)])
}
