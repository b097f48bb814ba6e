//! Makes a participant of a node.

use crate::event::Arg;
use crate::input::composed;
use crate::kb::formats::terms;
use crate::kb::names::Names;

/// What the names of Biolink's categories and predicates start with.
pub const PREFIX: &str = "biolink:";
const PLACE: &str = "place";
const PROCESS: &str = "process";
const KINDS: [(&str, &str); 5] = [
    ("AnatomicalEntity", PLACE),
    ("CellularComponent", PLACE),
    ("GrossAnatomicalStructure", PLACE),
    ("BiologicalProcess", PROCESS),
    ("PhysiologicalProcess", PROCESS),
];

/// What a node's categories say of its article, as one word.
pub fn kind(categories: &[&str]) -> &'static str {
    let has = |category| categories.iter().any(|own| own.strip_prefix(PREFIX) == Some(category));
    KINDS.iter().find(|(category, _)| has(*category)).map_or("", |(_, kind)| kind)
}

/// A node as a participant. An edge may give the name itself.
pub fn participant(role: &str, id: &str, name: Option<&str>, names: &Names) -> Arg {
    let named = names.get(id);
    let name = name.map(composed).or_else(|| Some(named.as_ref()?.name.clone()));
    let arg = terms::labelled(role, id, name.as_deref());
    match named.as_ref().map(|named| named.category.as_str()) {
        Some(PLACE) => terms::place(arg),
        Some(PROCESS) => terms::process(arg),
        _ => arg,
    }
}
