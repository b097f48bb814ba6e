//! Notices a mistyped event type or role. Any name is worded, so a slip would otherwise pass for a new name.

use std::fmt;
use std::sync::OnceLock;

use foldhash::HashSet;
use framewright_core::case::Attribute;

use super::blend::Blend;
use super::{Generator, cached};
use crate::english::verbs;
use crate::lexicon::{key, names};
use crate::model::sections::{ArchivedPaper, Paper, find};
use crate::roles::{self, Origin};
use crate::{Arg, Error, Event, Model, suggest};

/// So many distinct names are looked up. It bounds the memory of a process that never ends.
const MOST_NAMES: usize = 100_000;
/// So many unknown names are compared with all of the model's. Input with more is of another KB.
const MOST_SEARCHES: usize = 100;

/// A name that the model lacks, and one of its own that is nearly the same.
pub struct Slip {
    kind: &'static str,
    typed: String,
    meant: String,
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Slip { kind, typed, meant } = self;
        write!(
            f,
            "the model has no {kind} {typed:?}, so it is worded by its name; did you mean {meant:?}?"
        )
    }
}

pub struct Slips<'m> {
    model: &'m Model,
    blend: Blend<'m>,
    paper: OnceLock<&'m ArchivedPaper>,
    types: HashSet<String>,
    roles: HashSet<String>,
    searches: usize,
}

impl<'m> Slips<'m> {
    /// `generator` is the model's, and has checked the sections that are needed here.
    pub fn new(model: &'m Model, generator: &Generator<'m>) -> Slips<'m> {
        let (paper, types, roles, searches) = Default::default();
        Slips { model, blend: generator.blend, paper, types, roles, searches }
    }

    /// The slips of an event that no earlier event had.
    pub fn of(&mut self, event: &Event) -> Result<Vec<Slip>, Error> {
        let mut slips = Vec::new();
        for event in event.and_nested() {
            if is_new(&mut self.types, &event.event) {
                slips.extend(self.of_type(event)?);
            }
            for arg in &event.args {
                if is_new(&mut self.roles, &arg.role) {
                    slips.extend(self.of_role(arg)?);
                }
            }
        }
        Ok(slips)
    }

    fn of_type(&mut self, event: &Event) -> Result<Option<Slip>, Error> {
        let typed = key(&event.event);
        // "Dephosphorylation" is a word of its own, however like "Phosphorylation" it is.
        let is_word = || {
            let name = names::EventName::of_event(event, &|_| None);
            name.others.is_empty() && name.verb.as_deref().and_then(verbs::traits).is_some()
        };
        let known = &self.blend.verbs.events;
        if find(known, &typed).is_some() || is_word() || !self.may_search() {
            return Ok(None);
        }
        let keys = known.iter().map(|entry| entry.0.as_str());
        let Some(meant) = suggest::mistyped(&typed, keys) else { return Ok(None) };
        let mut names = self.model.events()?.map_while(Result::ok).map(|event| event.event);
        let meant = names.find(|name| key(name) == meant).unwrap_or_else(|| meant.to_owned());
        Ok(Some(Slip { kind: "event type", typed: event.event.clone(), meant }))
    }

    fn of_role(&mut self, arg: &Arg) -> Result<Option<Slip>, Error> {
        let is_known = self.blend.profile(arg, None).1 != Origin::Unknown;
        if is_known || Attribute::named(&arg.role).is_some() || !self.may_search() {
            return Ok(None);
        }
        let own = &cached::<Paper>(&self.paper, &self.model.store)?.roles;
        let mut names: Vec<&str> = own.iter().map(|entry| entry.0.as_str()).collect();
        names.extend(roles::shipped_names());
        let meant = suggest::mistyped(&arg.role, names).filter(|meant| *meant != arg.role);
        Ok(meant.map(|meant| Slip { kind: "role", typed: arg.role.clone(), meant: meant.into() }))
    }

    fn may_search(&mut self) -> bool {
        self.searches += 1;
        self.searches <= MOST_SEARCHES
    }
}

fn is_new(seen: &mut HashSet<String>, name: &str) -> bool {
    seen.len() < MOST_NAMES && !seen.contains(name) && seen.insert(name.to_owned())
}
