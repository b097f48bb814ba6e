//! The view of one role.

use std::cmp::Reverse;

use framewright_core::Slot;
use framewright_core::sort::SharedSort;
use serde_json::{Value, json};

use super::{frames, names};
use crate::event::{Arg, roles};
use crate::generate::paper::Distributions;
use crate::lexicon::RoleLexicon;
use crate::model::sections::{ArchivedRoleCounts, Paper, find};
use crate::{Error, Model};

/// Its profile, slots and frames. It may be named by its name, IRI or label.
pub fn view(model: &Model, typed: &str) -> Result<Value, Error> {
    let paper = Distributions(model.store.section::<Paper>()?);
    let meant = names::meant(model, typed, roles::key)?;
    let found = meant.iter().find_map(|role| Some((role, find(&paper.0.roles, role)?)));
    let Some((role, counts)) = found else {
        let known: Vec<&str> = paper.0.roles.iter().map(|entry| entry.0.as_str()).collect();
        return Err(names::unknown(model, "role", typed, &known));
    };
    let mut args = model.events()?.map_while(Result::ok).flat_map(|event| event.args);
    let arg = typical(args.find(|arg| arg.role == *role).unwrap_or_else(|| Arg::new(role, typed)));
    let lexicon = RoleLexicon::new(&model.store)?;
    let (profile, origin) = lexicon.profile(&arg, None);
    let mut prior = profile.slots.clone();
    prior.order_by(|a, b| b.1.total_cmp(&a.1));
    let slots = slots(counts);
    let p_slot = slots.iter().map(|&(slot, _)| (slot, paper.slot_probability(counts, slot)));
    let (frames, p_frame) = frames::tables(&paper, &paper.sum([&counts.frames].into_iter()));
    Ok(json!({
        "role": typed,
        "class": profile.class.name(),
        "clause": lexicon.discourse(&arg),
        "profile_from": origin,
        "profile": by_slot(prior),
        "slots": by_slot(slots.iter().copied()),
        "p_slot": by_slot(p_slot),
        "frames": frames,
        "p_frame": p_frame,
    }))
}

/// An argument as it stands for its whole role. It carries the label and the parents that an
/// ontology's role is known by, but one event's reading of a shipped role is not the role's.
pub fn typical(mut arg: Arg) -> Arg {
    if roles::shipped_role(&arg.role).is_some() {
        arg.words.role_like = None;
    }
    arg
}

/// How often the corpus has the role's entities in each slot, commonest first.
pub fn slots(counts: &ArchivedRoleCounts) -> Vec<(Slot, u64)> {
    let mut slots: Vec<(Slot, u64)> =
        counts.slots.iter().map(|entry| ((&entry.0).into(), entry.1.to_native())).collect();
    slots.order_by_key(|&(_, count)| Reverse(count));
    slots
}

/// A table by the names of the slots.
pub fn by_slot<T: Into<Value>>(cells: impl IntoIterator<Item = (Slot, T)>) -> Value {
    cells.into_iter().map(|(slot, cell)| (slot.name(), cell)).collect()
}
