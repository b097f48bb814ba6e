//! The event types of the page, in order of first use, each with its commonest frames.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use framewright_core::sort::SharedSort;
use framewright_core::store::Store;
use serde::Serialize;

use super::strings::{Strings, Text};
use crate::generate::paper::Distributions;
use crate::lexicon::key;
use crate::model::sections::Paper;
use crate::{CaseSource, Error, Event};

/// How many of a type's frames the page has.
const FRAMES: usize = 5;

#[derive(Serialize)]
pub struct TypeRow(
    /// Its name.
    Text,
    /// Its label.
    Text,
    /// The name by which a lexicon table knows it.
    Text,
    /// The count of all its frames.
    u64,
    /// The commonest of them, with their counts.
    Vec<(Text, u64)>,
);

pub struct Types<'m> {
    paper: Distributions<'m>,
    places: HashMap<String, usize>,
    rows: Vec<TypeRow>,
}

impl<'m> Types<'m> {
    pub fn new(store: &'m Store) -> Result<Types<'m>, Error> {
        Ok(Types {
            paper: Distributions(store.section::<Paper>()?),
            places: HashMap::default(),
            rows: Vec::new(),
        })
    }

    /// The place of an event's type, which is added if it is new.
    pub fn place(&mut self, event: &Event, strings: &mut Strings) -> usize {
        if let Some(&place) = self.places.get(&event.event) {
            return place;
        }
        let counts = self.paper.event(&event.event).unwrap_or_default();
        let frames = commonest(self.paper.frames(&counts).map(|(_, frame, count)| (frame, count)));
        self.rows.push(TypeRow(
            strings.add(&event.event),
            strings.add(event.label()),
            strings.add(&key(&event.event)),
            counts.total,
            frames.map(|(frame, count)| (strings.add(&frame.to_string()), count)).collect(),
        ));
        *self.places.entry(event.event.clone()).or_insert(self.rows.len() - 1)
    }

    pub fn into_rows(self) -> Vec<TypeRow> {
        self.rows
    }
}

/// A row for each verb of the cases, with templates for frames.
pub fn of_cases(cases: impl Iterator<Item = CaseSource>, strings: &mut Strings) -> Vec<TypeRow> {
    let mut verbs: BTreeMap<String, BTreeMap<String, u64>> = BTreeMap::new();
    for case in cases {
        *verbs.entry(case.verb).or_default().entry(case.template).or_default() += 1;
    }
    let row = |(verb, templates): (String, BTreeMap<String, u64>)| {
        let (verb, total) = (strings.add(&verb), templates.values().sum());
        let templates = commonest(templates.into_iter());
        TypeRow(
            verb,
            verb,
            verb,
            total,
            templates.map(|(text, n)| (strings.add(&text), n)).collect(),
        )
    };
    verbs.into_iter().map(row).collect()
}

/// The first few by count. Ties keep their order.
fn commonest<T>(counted: impl Iterator<Item = (T, u64)>) -> impl Iterator<Item = (T, u64)> {
    let mut all = Vec::from_iter(counted);
    all.order_by_key(|&(_, count)| Reverse(count));
    all.into_iter().take(FRAMES)
}
