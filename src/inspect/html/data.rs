//! Gathers all that the page shows.
//!
//! What there may be thousands of is a tuple, which JSON writes without the names of its fields.
//! `page/data.js` names them again, in the same order.

use foldhash::HashMap;
use framewright_core::fold::hash;
use serde::Serialize;
use serde_json::Value;

use super::events::{EventRow, Rows};
use super::evidence::Evidence;
use super::groups::{self, GroupRow};
use super::roles::{RoleRow, Roles};
use super::strings::Strings;
use super::types::{self, TypeRow, Types};
use crate::event::ids::SEPARATOR;
use crate::lexicon::COLUMNS;
use crate::model::cases::CaseSummary;
use crate::model::sections::Summary;
use crate::{Error, Event, Model, inspect};

#[derive(Serialize)]
pub struct Data {
    /// The model's file name, without the folders: the page may be passed on.
    model: String,
    /// A hash of the events, under which the browser keeps a curator's work.
    kb: String,
    summary: Summary,
    has_quotations: bool,
    cases: Option<CaseSummary>,
    roles: Vec<RoleRow>,
    /// The event types or, in a model of cases with no knowledge base, the verbs.
    types: Vec<TypeRow>,
    events: Vec<EventRow>,
    groups: Vec<GroupRow>,
    /// As `inspect --pins` has them.
    pins: Vec<Value>,
    /// The rows of a lexicon table that have corrected its learnt words.
    corrections: Vec<[String; COLUMNS.len()]>,
    strings: Vec<Box<str>>,
}

impl Data {
    pub fn of(model: &Model) -> Result<Data, Error> {
        let store = &model.store;
        store.verify()?;
        let entries = inspect::lexicon::entries(model)?;
        let (describer, graph) = (model.describer()?, model.graph()?);
        let mut rows = Rows {
            generator: describer.generator(),
            strings: Strings::default(),
            roles: Roles::new(store)?,
            types: Types::new(store)?,
            evidence: Evidence::new(store, &entries)?,
        };
        let content_ids = Vec::from_iter(graph.events().iter().map(Event::content_id));
        let kb = content_ids.iter().fold(0u64, |sum, id| sum.wrapping_add(hash(id)));
        let addresses = addresses(graph.events(), &content_ids);
        let events = graph.events().iter().zip(addresses).map(|(event, id)| rows.event(event, id));
        let events: Vec<EventRow> = events.collect::<Result<_, _>>()?;
        let groups = groups::rows(&graph, &describer, &mut rows)?;
        let cases = store.has::<CaseSummary>().then(|| store.load()).transpose()?;
        let types = if events.is_empty() && cases.is_some() {
            types::of_cases(inspect::cases(model)?, &mut rows.strings)
        } else {
            rows.types.into_rows()
        };
        Ok(Data {
            model: store.path().file_name().unwrap_or_default().to_string_lossy().into_owned(),
            kb: format!("{kb:016x}"),
            has_quotations: rows.evidence.has_quotations,
            summary: store.load()?,
            cases,
            roles: rows.roles.into_rows(),
            types,
            events,
            groups,
            pins: model.pin_list()?.iter().map(inspect::pins::json).collect(),
            corrections: inspect::lexicon::corrections(model)?,
            strings: rows.strings.into_list(),
        })
    }
}

/// The id of each event if it is that event's alone and a table can hold it, and else its content's.
fn addresses<'e>(events: &'e [Event], content_ids: &'e [String]) -> Vec<&'e str> {
    let mut bearers: HashMap<&str, usize> = HashMap::default();
    for id in events.iter().filter_map(|event| event.id.as_deref()) {
        *bearers.entry(id).or_default() += 1;
    }
    let is_fit = |id: &&str| {
        let is_plain = !format!(" {id} ").contains(SEPARATOR) && !id.contains(char::is_control);
        bearers[id] == 1 && !id.is_empty() && id.trim() == *id && is_plain
    };
    let both = events.iter().zip(content_ids);
    both.map(|(event, other)| event.id.as_deref().filter(is_fit).unwrap_or(other)).collect()
}
