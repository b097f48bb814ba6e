//! The pins of a model, as a table that `--overrides` takes.

use serde_json::{Value, json};

use crate::document::ListedPin;
use crate::event::ids::SEPARATOR;

/// `--overrides` reads the first four.
pub const COLUMNS: [&str; 6] = ["id", "sentence", "scope", "replaces", "left_out", "note"];

pub fn cells(pin: &ListedPin) -> [String; COLUMNS.len()] {
    [
        pin.ids.join(SEPARATOR),
        pin.sentence.clone(),
        pin.scope.name().into(),
        pin.replaces.clone(),
        pin.left_out.join("; "),
        pin.note.unwrap_or_default().into(),
    ]
}

pub fn json(pin: &ListedPin) -> Value {
    json!({
        "ids": pin.ids,
        "sentence": pin.sentence,
        "scope": pin.scope.name(),
        "replaces": pin.replaces,
        "left_out": pin.left_out,
        "note": pin.note,
    })
}
