//! Reads the user's table of role profiles.

use std::collections::BTreeMap;
use std::path::PathBuf;

use framewright_core::Slot;

use super::{Class, Profile, key, parse_slots};
use crate::english::verbs;
use crate::error::InputError;
use crate::table;

/// What the user's table says of a role.
#[derive(Clone, PartialEq)]
pub struct Described {
    pub profile: Profile,
    /// For a link, the words that say it.
    pub clause: Option<String>,
}

/// The roles by their [`key`].
pub fn load(paths: &[PathBuf]) -> Result<BTreeMap<String, Described>, InputError> {
    let mut roles = BTreeMap::new();
    for path in paths {
        let rows = table::read(path, ["role", "class", "slots", "clause"], 2)?;
        for table::Row { line, cells } in rows {
            let fail = |cause: String| InputError::at(path.display(), line, cause);
            let [role, class, slots, clause] = cells.map(Option::unwrap_or_default);
            // "Regulates" is taken for its base form.
            let clause = Some(verbs::base_of_phrase(&clause).unwrap_or(clause));
            let described = Described {
                profile: read_profile(&class, &slots).map_err(fail)?,
                clause: clause.filter(|clause| !clause.is_empty()),
            };
            if key(&role).is_empty() {
                return Err(fail("the role is empty; name it on every row".into()));
            } else if roles
                .insert(key(&role), described.clone())
                .is_some_and(|earlier| earlier != described)
            {
                return Err(fail(format!("{role} already has another profile; keep one row")));
            }
        }
    }
    Ok(roles)
}

fn read_profile(class: &str, slots: &str) -> Result<Profile, String> {
    let classes = || Class::ALL.map(Class::name).join(", ");
    let class = Class::named(class)
        .ok_or_else(|| format!("the class is {class:?}; write one of {}", classes()))?;
    let slots = parse_slots(slots)?;
    if slots.is_empty() {
        return Ok(class.profile().clone());
    }
    let profile = Profile::new(class, slots);
    if class.acts() && profile.probability(Slot::Dobj) > 0.0 {
        return Err("an actor or a cause is never the thing acted on; take out dobj, or choose another class".into());
    }
    Ok(profile)
}
