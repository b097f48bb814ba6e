//! Reads the user's table of role profiles.

use std::collections::BTreeMap;
use std::path::PathBuf;

use framewright_core::Slot;

use crate::english::verbs::{self, COPULA, VerbForm};
use crate::event::roles::profile::parse_slots;
use crate::event::roles::{Class, Profile, key};
use crate::input::InputError;
use crate::input::{table, whole};

/// What the user's table says of a role.
#[derive(Clone, PartialEq)]
pub struct Described {
    pub profile: Profile,
    /// For a discourse role, the words that say it.
    pub clause: Option<String>,
}

/// The roles by their [`key`].
pub fn load(paths: &[PathBuf]) -> Result<BTreeMap<String, Described>, InputError> {
    let mut roles = BTreeMap::new();
    for path in paths {
        let rows = whole::read_table(path, ["role", "class", "slots", "clause"], 2)?;
        for table::Row { line, cells } in rows {
            let fail = |cause: String| InputError::at(path.display(), line, cause);
            let [role, class, slots, clause] = cells.map(Option::unwrap_or_default);
            // "Regulates" is taken for its base form.
            let clause = Some(base_of_phrase(&clause).unwrap_or(clause));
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

/// The base form of a verb phrase, if it is in the third person: "directly provides input for".
fn base_of_phrase(phrase: &str) -> Option<String> {
    let (adverbs, verb, rest) = verbs::split_at_verb(phrase);
    let base = if verb == "is" { COPULA.into() } else { verbs::of_form(verb, VerbForm::Singular)? };
    Some([adverbs, &base, rest].concat())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{select, subsequence};

    use super::*;
    use crate::input::testing::{assert_has_line, damaged};

    const TABLE: &str =
        "role,class,slots,clause\nfills,goal,prep_into:3 prep_to:0.5,\nfeeds,other,,fuels\n";

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(128))]

        #[test]
        fn weights_are_read_back_as_shares(
            slots in subsequence(&[Slot::Nsubj, Slot::Dobj, Slot::PrepIn, Slot::PrepOutOf][..], 1..=4),
            weights in prop::array::uniform4(1..1000_u32),
            mark in select(&[":", "="][..]),
            gap in select(&[" ", ", ", ";"][..]),
        ) {
            let pairs: Vec<_> = slots.into_iter().zip(weights.map(|w| f64::from(w) / 8.0)).collect();
            let written = pairs.iter().map(|(slot, weight)| format!("{}{mark}{weight}", slot.name()));
            let written = written.collect::<Vec<_>>().join(gap).to_uppercase();
            prop_assert_eq!(read_profile("Goal", &written), Ok(Profile::new(Class::Goal, pairs)));
        }

        #[test]
        fn a_damaged_table_gives_whole_profiles_or_an_error_at_a_line(bytes in damaged(TABLE)) {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, &bytes).unwrap();
            match load(&[file.path().to_owned()]) {
                Ok(roles) => for Described { profile, .. } in roles.values() {
                    let total: f64 = profile.slots.iter().map(|(_, share)| share).sum();
                    prop_assert!((total - 1.0).abs() < 1e-9);
                },
                Err(error) => assert_has_line(&error, &bytes),
            }
        }
    }
}
