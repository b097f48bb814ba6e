//! Notices a mistyped event type or role. Any name is worded, so a typo would otherwise pass for a new name.

use std::fmt;

use foldhash::HashSet;
use framewright_core::case::Attribute;

use super::Generator;
use crate::english::verbs;
use crate::error::Error;
use crate::event::ids::is_code;
use crate::event::roles::{self, Origin};
use crate::event::{Arg, Event};
use crate::input::suggest;
use crate::lexicon::{EventName, RoleLexicon, key};
use crate::model::sections::{ArchivedVerbs, Paper, find};
use crate::model::{LazySection, Model};

/// So many distinct names are looked up. It bounds the memory of a process that never ends.
const MOST_NAMES: usize = 100_000;
/// So many unknown names are compared with all of the model's. Input with more is of another KB.
const MOST_SEARCHES: usize = 100;

/// A name that the model lacks, and one of its own that is nearly the same.
pub struct Typo {
    kind: &'static str,
    typed: String,
    meant: String,
}

impl fmt::Display for Typo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Typo { kind, typed, meant } = self;
        write!(
            f,
            "the model has no {kind} {typed:?}, so it is worded by its name; did you mean {meant:?}?"
        )
    }
}

pub struct TypoWarnings<'m> {
    model: &'m Model,
    verbs: &'m ArchivedVerbs,
    role_lexicon: RoleLexicon<'m>,
    paper: LazySection<'m, Paper>,
    types: HashSet<String>,
    roles: HashSet<String>,
    searches: usize,
}

impl<'m> TypoWarnings<'m> {
    /// `generator` is the model's, and has checked the sections that are needed here.
    pub fn new(model: &'m Model, generator: &Generator<'m>) -> TypoWarnings<'m> {
        let (types, roles, searches) = Default::default();
        TypoWarnings {
            model,
            verbs: generator.blend.verbs,
            role_lexicon: generator.wording.roles,
            paper: LazySection::new(&model.store),
            types,
            roles,
            searches,
        }
    }

    /// The typos of an event that no earlier event had.
    pub fn of(&mut self, event: &Event) -> Result<Vec<Typo>, Error> {
        let mut typos = Vec::new();
        for event in event.and_nested() {
            if is_new(&mut self.types, &event.event) {
                typos.extend(self.of_type(event)?);
            }
            for arg in &event.args {
                if is_new(&mut self.roles, &arg.role) {
                    typos.extend(self.of_role(arg)?);
                }
            }
        }
        Ok(typos)
    }

    fn of_type(&mut self, event: &Event) -> Result<Option<Typo>, Error> {
        let typed = key(&event.event);
        // "Dephosphorylation" is a word of its own, however like "Phosphorylation" it is.
        let is_word = || {
            let name = EventName::of_event(event, &|_| None);
            name.others.is_empty() && name.verb.as_deref().and_then(verbs::traits).is_some()
        };
        let known = &self.verbs.events;
        if find(known, &typed).is_some() || is_code(&event.event) || is_word() || !self.may_search()
        {
            return Ok(None);
        }
        let keys = known.iter().map(|entry| entry.0.as_str());
        let Some(meant) = suggest::mistyped(&typed, keys) else { return Ok(None) };
        let mut names = self.model.events()?.map_while(Result::ok).map(|event| event.event);
        let meant = names.find(|name| key(name) == meant).unwrap_or_else(|| meant.to_owned());
        Ok(Some(Typo { kind: "event type", typed: event.event.clone(), meant }))
    }

    fn of_role(&mut self, arg: &Arg) -> Result<Option<Typo>, Error> {
        let is_known = self.role_lexicon.profile(arg, None).1 != Origin::Unknown;
        if is_known || Attribute::named(&arg.role).is_some() || !self.may_search() {
            return Ok(None);
        }
        let own = &self.paper.get()?.roles;
        let mut names: Vec<&str> = own.iter().map(|entry| entry.0.as_str()).collect();
        names.extend(roles::shipped_names());
        let meant = suggest::mistyped(&arg.role, names).filter(|meant| *meant != arg.role);
        Ok(meant.map(|meant| Typo { kind: "role", typed: arg.role.clone(), meant: meant.into() }))
    }

    fn may_search(&mut self) -> bool {
        self.searches += 1;
        self.searches <= MOST_SEARCHES
    }
}

fn is_new(seen: &mut HashSet<String>, name: &str) -> bool {
    seen.len() < MOST_NAMES && !seen.contains(name) && seen.insert(name.to_owned())
}
