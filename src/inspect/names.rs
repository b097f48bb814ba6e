//! Finds the event type or role that a user means, or says what the model has in its place.

use crate::event::ids;
use crate::input::suggest;
use crate::model::sections::{Labels, find_in};
use crate::{Error, InputError, Model};

/// How many of the model's names an error lists, if none is like the one that was typed.
const LISTED: usize = 12;

/// The names that `typed` may stand for: itself, an IRI's last part and CURIE, and those whose label
/// has the same `key`.
pub fn meant(model: &Model, typed: &str, key: fn(&str) -> String) -> Result<Vec<String>, Error> {
    let mut names = ids::spellings(typed);
    if let Some(labels) = model.store.optional_section::<Labels>()? {
        let wanted = key(typed);
        let labelled = labels.0.iter().filter(|entry| key(&entry.1.text) == wanted);
        names.extend(labelled.map(|entry| entry.0.to_string()));
    }
    Ok(names)
}

/// The error for a name that is none of the model's `names` for this `kind` of thing.
pub fn unknown(model: &Model, kind: &str, typed: &str, names: &[&str]) -> Error {
    let labels = match model.store.optional_section::<Labels>() {
        Ok(labels) => labels.map(|labels| &labels.0),
        Err(error) => return error.into(),
    };
    let labels = names.iter().filter_map(|name| Some(find_in(labels, name)?.text.as_str()));
    let remedy = match suggest::closest(typed, names.iter().copied().chain(labels)) {
        Some(closest) => format!("did you mean {closest:?}?"),
        None if names.is_empty() => "it was built without a knowledge base".to_owned(),
        None if names.len() > LISTED => format!("it has {}, ...", names[..LISTED].join(", ")),
        None => format!("it has {}", names.join(", ")),
    };
    let cause = format!("the model has no {kind} {typed:?}; {remedy}");
    InputError::new(model.store.path().display(), cause).into()
}
