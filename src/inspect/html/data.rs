//! Gathers all that the page shows.
//!
//! What there may be thousands of is a tuple, which JSON writes without the names of its fields.
//! `page/data.js` names them again, in the same order.

use serde::Serialize;

use super::events::{EventRow, Rows};
use super::evidence::Evidence;
use super::roles::{RoleRow, Roles};
use super::strings::Strings;
use super::types::{self, TypeRow, Types};
use crate::model::cases::CaseSummary;
use crate::model::sections::Summary;
use crate::{Error, Model, Scorer, inspect};

#[derive(Serialize)]
pub struct Data {
    /// The model's file name, without the folders: the page may be passed on.
    model: String,
    summary: Summary,
    cases: Option<CaseSummary>,
    roles: Vec<RoleRow>,
    /// The event types or, in a model of cases with no knowledge base, the verbs.
    types: Vec<TypeRow>,
    events: Vec<EventRow>,
    strings: Vec<Box<str>>,
}

impl Data {
    pub fn of(model: &Model) -> Result<Data, Error> {
        let store = &model.store;
        store.verify()?;
        let entries = inspect::lexicon::entries(model)?;
        let mut rows = Rows {
            generator: model.generator(Scorer::default())?,
            strings: Strings::default(),
            roles: Roles::new(store)?,
            types: Types::new(store)?,
            evidence: Evidence::new(store, &entries)?,
        };
        let events: Vec<EventRow> =
            model.events()?.map(|event| rows.event(&event?)).collect::<Result<_, _>>()?;
        let cases = store.has::<CaseSummary>().then(|| store.load()).transpose()?;
        let types = if events.is_empty() && cases.is_some() {
            types::of_cases(inspect::cases(model)?, &mut rows.strings)
        } else {
            rows.types.into_rows()
        };
        Ok(Data {
            model: store.path().file_name().unwrap_or_default().to_string_lossy().into_owned(),
            summary: store.load()?,
            cases,
            roles: rows.roles.into_rows(),
            types,
            events,
            strings: rows.strings.into_list(),
        })
    }
}
