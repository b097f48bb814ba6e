//! SIF, Cytoscape's simple interaction format. A line has a source, a type and one or more targets,
//! which tabs part if the file has any, and else spaces.

use std::sync::LazyLock;

use super::{cells, streamed, terms};
use crate::event::{Event, OBJECT, SUBJECT};
use crate::input::stream::Lines;
use crate::input::{Fault, Text, table};
use crate::kb::format::{Format, Items, Request, Start};

static TYPES: LazyLock<Vec<[&str; 2]>> =
    LazyLock::new(|| table::built_in(include_str!("data/interactions.tsv")).collect());

/// What a header calls the second column. The format has no header, but many files do.
const TYPE_COLUMNS: [&str; 8] = [
    "interaction",
    "interaction_type",
    "relation",
    "relationship",
    "type",
    "edge",
    "sign",
    "effect",
];
const SOURCE_COLUMNS: [&str; 7] =
    ["source", "from", "node1", "node_1", "nodea", "gene1", "participant_a"];
/// In Pathway Commons' extended SIF, the column of references and the header of the list of nodes.
const PUBMED_COLUMN: &str = "interaction_pubmed_id";
const NODES_HEADER: [&str; 2] = ["PARTICIPANT", "PARTICIPANT_TYPE"];

pub struct Sif;

impl Format for Sif {
    fn description(&self) -> &'static str {
        "SIF"
    }

    /// Any three words would pass for a line of SIF, so most types must be known ones. In a file
    /// that was named they may instead look like verbs.
    fn recognises(&self, start: &Start) -> bool {
        let has_tabs = start.text.contains('\t');
        let lines = start.text.lines().map(|line| fields(line, has_tabs));
        let lines: Vec<Vec<&str>> = lines.filter(|fields| fields.len() > 1).collect();
        let has_header = lines.first().is_some_and(|first| is_header(first));
        let is_interaction = |fields: &&Vec<&str>| match fields[..] {
            [source, kind, target, ..] if is_number(source) == is_number(target) => {
                let is_verb = kind.chars().all(|c| c.is_ascii_lowercase() || "_- ".contains(c))
                    && (kind.len() > 3 && kind.ends_with('s') || kind.contains(['_', '-']))
                    && (has_header || fields.len() == 3 && !target.ends_with(['.', ':', ',']));
                words(kind).is_some() && (start.is_named || !is_number(source))
                    || start.is_named && (is_verb || has_header)
            }
            _ => false,
        };
        2 * lines.iter().filter(is_interaction).count() > lines.len() - usize::from(has_header)
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        let mut reader =
            Interactions { has_tabs: text.start.contains(&b'\t'), ..Default::default() };
        Ok(streamed::items(Lines::new(text), request, move |line| reader.read(&line)))
    }
}

#[derive(Default)]
struct Interactions {
    has_tabs: bool,
    /// Under a header, the columns after the third are no targets.
    header: Option<Vec<String>>,
    has_ended: bool,
}

impl Interactions {
    fn read(&mut self, line: &str) -> Result<Vec<Event>, String> {
        let fields = fields(line, self.has_tabs || line.contains('\t'));
        self.has_ended |= fields.starts_with(&NODES_HEADER);
        let (source, kind, rest) = match fields[..] {
            _ if self.has_ended => return Ok(Vec::new()),
            [_, _, _, ..] if is_header(&fields) => {
                self.header = Some(fields.iter().map(|name| key(name)).collect());
                return Ok(Vec::new());
            }
            [node]
                if self.has_tabs && node.split(' ').skip(1).any(|word| words(word).is_some()) =>
            {
                return Err(
                    "spaces part this line, and tabs the others; use tabs throughout".into()
                );
            }
            _ if fields.iter().any(|field| field.matches('"').count() == 1) => {
                return Err("a quote is not closed, and SIF has no quoting; take it out".into());
            }
            // A node alone has no interaction.
            [] | [_] => return Ok(Vec::new()),
            [source, kind, target, ..] if ![source, kind, target].contains(&"") => {
                (source, kind, &fields[2..])
            }
            _ => return Err("a line needs a source, a type and a target; add what it lacks".into()),
        };
        let Some(header) = &self.header else {
            let is_weight =
                |field: &&&str| is_number(field) && (field.contains('.') || !is_number(source));
            if let Some(weight) = rest.iter().find(is_weight) {
                let remedy = "take it out, or name the columns source, type, target and weight";
                return Err(format!("{weight} is a number, where SIF has a target; {remedy}"));
            }
            let targets = rest.iter().filter(|target| !target.is_empty());
            return Ok(targets.map(|target| interaction(source, kind, target)).collect());
        };
        let mut event = interaction(source, kind, rest[0]);
        for (column, cell) in
            header.iter().zip(&fields).skip(3).filter(|(_, cell)| !cell.is_empty())
        {
            if column == PUBMED_COLUMN {
                let ids: Vec<_> = cells::list(cell).iter().map(|id| format!("PMID:{id}")).collect();
                cells::set_references(&mut event, ids.iter().map(String::as_str));
            } else {
                event.unsaid.push(format!("{column}: {cell}"));
            }
        }
        Ok(vec![event])
    }
}

fn interaction(source: &str, kind: &str, target: &str) -> Event {
    let args = [terms::name(SUBJECT, source), terms::name(OBJECT, target)];
    let mut event = terms::statement(words(kind).unwrap_or(kind), args);
    if words(kind).is_none() && (kind.len() < 4 || !kind.contains(char::is_alphabetic)) {
        event.event = "is linked to".into();
        event.unsaid.push(format!("type: {kind}"));
        event.review.push(format!("the type {kind} is a code with no known meaning"));
    }
    // CellNOpt joins several sources through a node that stands for "and".
    let is_gate = |node: &&str| node.strip_prefix("and").is_some_and(|n| n.parse::<u32>().is_ok());
    let gates = [source, target].into_iter().filter(is_gate);
    event.review.extend(gates.map(|gate| format!("{gate} is a logical gate, and no molecule")));
    event
}

/// The fields of a line, without those that are empty at its end. A comment has none.
fn fields(line: &str, has_tabs: bool) -> Vec<&str> {
    match line.trim_end() {
        line if line.is_empty() || line.starts_with('#') => Vec::new(),
        line if has_tabs => line.split('\t').map(cells::unquoted).collect(),
        line => line.split_whitespace().map(cells::unquoted).collect(),
    }
}

/// "INF" and "NAN" may be genes.
fn is_number(field: &str) -> bool {
    field.parse::<f64>().is_ok_and(f64::is_finite)
}

fn key(field: &str) -> String {
    let is_word = field.contains(char::is_alphabetic);
    if is_word { field.to_lowercase().replace(['-', ' '], "_") } else { field.to_owned() }
}

fn is_header(fields: &[&str]) -> bool {
    matches!(fields, [source, kind, _, ..]
        if TYPE_COLUMNS.contains(&&*key(kind)) && SOURCE_COLUMNS.contains(&&*key(source)))
}

fn words(kind: &str) -> Option<&'static str> {
    let key = key(kind);
    TYPES
        .iter()
        .find(|[names, _]| names.split(' ').any(|name| name == key))
        .map(|[_, words]| *words)
}
