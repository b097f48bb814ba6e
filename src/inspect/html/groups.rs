//! A group's row: its passages, as `describe` tells them, and the edges of its graph.

use serde::Serialize;

use super::events::{LinkRow, Rows};
use super::strings::Text;
use crate::document::groups;
use crate::{Describer, Edge, Error, EventGraph, Group, Relation, Sign};

/// A group with no name is only what happens to be connected. Beyond so many events that is a whole
/// ontology or network, which nobody reads as a text.
const MOST_UNNAMED: usize = 200;

#[derive(Serialize)]
pub struct GroupRow(
    /// Its name, or nothing.
    Text,
    /// Its title, or nothing.
    Text,
    /// The places of its events.
    Vec<usize>,
    Vec<PassageRow>,
    Vec<EdgeRow>,
    /// What its text lacks.
    Vec<Text>,
);

#[derive(Serialize)]
struct PassageRow(
    Text,
    /// The places of its events.
    Vec<usize>,
    /// The number of its paragraph.
    usize,
    Vec<LinkRow>,
    /// The reasons to review it.
    Vec<Text>,
    /// 1 if its text is already the curator's.
    u8,
    /// The place of the pin that replaces it, in the model's list.
    Option<usize>,
);

/// The places of the events at its start and end, its kind, and its words.
#[derive(Serialize)]
struct EdgeRow(usize, usize, Text, Text);

/// The groups that have a name, a pinned passage, or a size at which their text can be read.
pub fn rows(
    graph: &EventGraph,
    describer: &Describer,
    rows: &mut Rows,
) -> Result<Vec<GroupRow>, Error> {
    let pins = describer.generator().pins();
    let is_listed = |group: &Group| {
        group.name.is_some()
            || (2..=MOST_UNNAMED).contains(&group.events.len())
            || group.events.iter().any(|&place| pins.passage_of(&graph.events()[place]).is_some())
    };
    let mut all = Vec::new();
    for (group, edges) in groups(graph).into_iter().filter(|(group, _)| is_listed(group)) {
        let draft = describer.draft(graph, &group, &edges)?;
        let passages = draft.passages().map(|(passage, pin)| {
            PassageRow(
                rows.strings.add(&passage.text),
                passage.places,
                passage.paragraph,
                rows.links(&passage.links),
                rows.strings.add_all(&passage.review),
                passage.is_pinned.into(),
                pin.map(|pin| pin.index),
            )
        });
        let passages = passages.collect();
        let edges = edges.iter().map(|edge| {
            let [kind, words] = kind_and_words(edge, graph).map(|text| rows.strings.add(text));
            EdgeRow(edge.from, edge.to, kind, words)
        });
        let (edges, description) = (edges.collect(), &draft.description);
        let [name, title] = [&group.name, &description.title]
            .map(|text| rows.strings.add(text.as_deref().unwrap_or_default()));
        let unsaid = rows.strings.add_all(&description.unsaid);
        all.push(GroupRow(name, title, group.events, passages, edges, unsaid));
    }
    Ok(all)
}

/// The class that draws an edge, and what it says from its start to its end.
fn kind_and_words<'g>(edge: &Edge, graph: &'g EventGraph) -> [&'g str; 2] {
    let (kind, words) = match edge.relation {
        Relation::Regulates(Sign::Positive) => ("raises", "positively regulates"),
        Relation::Regulates(Sign::Negative) => ("lowers", "negatively regulates"),
        Relation::Regulates(Sign::Unknown) => ("leads", "regulates"),
        Relation::UpstreamOf(Sign::Positive) => ("raises", "has a positive effect on"),
        Relation::UpstreamOf(Sign::Negative) => ("lowers", "has a negative effect on"),
        Relation::UpstreamOf(Sign::Unknown) => ("leads", "is upstream of"),
        Relation::ProvidesInputFor => ("leads", "provides input for"),
        Relation::RemovesInputFor => ("lowers", "removes input for"),
        Relation::Precedes => ("leads", "precedes"),
        Relation::PartOf => ("other", "part of"),
        Relation::CoincidesWith => ("other", "coincides with"),
        Relation::Other => ("other", "is related to"),
    };
    // The role says more, unless it is read from the other end.
    let stated = edge.stated_by.filter(|&(teller, _)| teller == edge.from);
    [kind, stated.map_or(words, |(teller, arg)| graph.events()[teller].args[arg].role_in_words())]
}
