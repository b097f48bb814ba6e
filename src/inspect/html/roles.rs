//! The roles of the page, in order of first use, with what the model knows of each.

use foldhash::HashMap;
use framewright_core::store::Store;
use serde::Serialize;
use serde_json::Value;

use crate::event::roles::Origin;
use crate::inspect::role::{by_slot, slots, typical};
use crate::lexicon::RoleLexicon;
use crate::model::sections::{ArchivedPaper, Paper, find};
use crate::{Arg, Error};

#[derive(Serialize)]
pub struct RoleRow {
    name: String,
    label: String,
    class: String,
    origin: Origin,
    /// The words that say it, if it is a discourse role.
    clause: Option<String>,
    /// The prior of each slot.
    profile: Value,
    /// How often the corpus has its entities in each slot.
    corpus: Value,
}

pub struct Roles<'m> {
    lexicon: RoleLexicon<'m>,
    paper: &'m ArchivedPaper,
    places: HashMap<String, usize>,
    rows: Vec<RoleRow>,
}

impl<'m> Roles<'m> {
    pub fn new(store: &'m Store) -> Result<Roles<'m>, Error> {
        let (lexicon, paper) = (RoleLexicon::new(store)?, store.section::<Paper>()?);
        Ok(Roles { lexicon, paper, places: HashMap::default(), rows: Vec::new() })
    }

    /// The place of an argument's role, which is added if it is new.
    pub fn place(&mut self, arg: &Arg) -> usize {
        if let Some(&place) = self.places.get(&arg.role) {
            return place;
        }
        let arg = typical(arg.clone());
        let (profile, origin) = self.lexicon.profile(&arg, None);
        self.rows.push(RoleRow {
            name: arg.role.clone(),
            label: arg.role_in_words().to_owned(),
            class: profile.class.name(),
            origin,
            clause: self.lexicon.discourse(&arg).map(str::to_owned),
            profile: by_slot(profile.slots.iter().copied()),
            corpus: by_slot(find(&self.paper.roles, &arg.role).map(slots).unwrap_or_default()),
        });
        *self.places.entry(arg.role).or_insert(self.rows.len() - 1)
    }

    /// The same for a link, which has the name of its role alone.
    pub fn place_of_name(&mut self, role: &str) -> usize {
        self.places.get(role).copied().unwrap_or_else(|| self.place(&Arg::new(role, "")))
    }

    pub fn into_rows(self) -> Vec<RoleRow> {
        self.rows
    }
}
