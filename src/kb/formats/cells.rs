//! What the words in a cell or a field say of an event: truth, tense, modality, references and state.

use foldhash::HashSet;

use crate::event::{Event, MAX_REFERENCES, Modality, State, Tense};
use crate::input::{Fault, composed};

/// What people, R and databases write in a cell that has no value.
const MISSING: [&str; 9] = ["", "-", "NA", "N/A", "NULL", "null", "NaN", "nan", "None"];

/// The words of an optional cell, if it has any.
pub fn given(cell: &str) -> Option<&str> {
    Some(cell.trim()).filter(|cell| !MISSING.contains(cell))
}

/// A truth value as people, spreadsheets and data frames write it.
pub fn truth(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "true" | "t" | "yes" | "y" | "1" | "1.0" => Some(true),
        "false" | "f" | "no" | "n" | "0" | "0.0" => Some(false),
        _ => None,
    }
}

pub fn tense(cell: &str) -> Result<Option<Tense>, String> {
    match given(cell).map(str::to_lowercase).as_deref() {
        None => Ok(None),
        Some("present") => Ok(Some(Tense::Present)),
        Some("past") => Ok(Some(Tense::Past)),
        Some(_) => Err(format!("the tense is {}; write present or past", quoted(cell))),
    }
}

pub fn modality(cell: &str) -> Result<Option<Modality>, String> {
    match given(cell).map(str::to_lowercase).as_deref() {
        None | Some("none" | "asserted" | "certain") => Ok(None),
        Some("possible" | "possibly" | "may") => Ok(Some(Modality::Possible)),
        Some(_) => Err(format!("the modality is {}; write possible, or nothing", quoted(cell))),
    }
}

/// The members of a list in one cell. Commas and spaces part only ids, and not "Smith et al., 2020".
pub fn list(cell: &str) -> Vec<&str> {
    let cell = given(cell).unwrap_or_default();
    // A data frame writes a list as Python does.
    let inner = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let marks: &[char] = if inner.is_some() { &[' ', '\'', '"'] } else { &[' '] };
    let is_id = |word: &&str| {
        word.split_once(':').is_some_and(|(_, local)| !local.is_empty())
            || word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let members = inner.unwrap_or(cell).split(['|', ';']).flat_map(|part| {
        let words: Vec<&str> = part.split([',', ' ']).collect();
        if words.iter().all(is_id) { words } else { vec![part] }
    });
    members.map(|member| member.trim_matches(marks)).filter(|member| !member.is_empty()).collect()
}

/// Adds those that the event does not have yet.
pub fn add_references<'r>(event: &mut Event, references: impl IntoIterator<Item = &'r str>) {
    for reference in references {
        if event.has_room_for_reference() && !event.references.iter().any(|own| own == reference) {
            event.references.push(composed(reference));
        }
    }
}

/// Gives an event the references of a database's record, which is not at fault for having many.
pub fn set_references<'r>(event: &mut Event, references: impl IntoIterator<Item = &'r str>) {
    let mut seen = HashSet::default();
    let mut distinct = references.into_iter().filter_map(given).filter(|&new| seen.insert(new));
    event.references = distinct.by_ref().take(MAX_REFERENCES).map(composed).collect();
    if let more @ 1.. = distinct.count() {
        event.unsaid.push(format!("further references: {more}"));
    }
}

/// The states in a cell, which semicolons part.
pub fn states(cell: &str) -> Vec<State> {
    let state = |words: &str| match words.to_lowercase().as_str() {
        "active" => State::Active { active: true, activity: None },
        "inactive" => State::Active { active: false, activity: None },
        _ => State::Described(composed(words)),
    };
    cell.split(';').filter_map(given).map(state).collect()
}

/// The start of a cell, for an error to quote.
pub fn quoted(cell: &str) -> String {
    format!("{:?}", Fault::shortened(cell, Fault::EXCERPT))
}

/// A cell of a format that has no quoting, without the quotes that a spreadsheet or R put on it.
pub fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}
