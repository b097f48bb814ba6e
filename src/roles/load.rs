//! Reads the user's table of role profiles.

use std::collections::BTreeMap;
use std::path::PathBuf;

use framewright_core::Slot;

use super::{Class, Profile, key, parse_slots};
use crate::error::InputError;
use crate::table;

/// The profiles by the [`key`] of their role.
pub fn load(paths: &[PathBuf]) -> Result<BTreeMap<String, Profile>, InputError> {
    let mut profiles = BTreeMap::new();
    for path in paths {
        for table::Row { line, cells } in table::read(path, ["role", "class", "slots"], 2)? {
            let fail = |cause: String| InputError::at(path.display(), line, cause);
            let [role, class, slots] = cells.map(Option::unwrap_or_default);
            let profile = read_profile(&class, &slots).map_err(fail)?;
            if key(&role).is_empty() {
                return Err(fail("the role is empty; name it on every row".into()));
            } else if profiles
                .insert(key(&role), profile.clone())
                .is_some_and(|earlier| earlier != profile)
            {
                return Err(fail(format!("{role} already has another profile; keep one row")));
            }
        }
    }
    Ok(profiles)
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
