//! Reads the table in which a curator pins the sentences of single events.

use std::collections::BTreeMap;
use std::path::PathBuf;

use foldhash::HashMap;

use crate::input::InputError;
use crate::input::composed;
use crate::input::{table, whole};
use crate::kb::knowledge_base::Kb;
use crate::model::sections::Pin;

/// The sentences by event id, and a warning for each row that names no event of the KB.
pub fn load(
    paths: &[PathBuf],
    kb: &Kb,
) -> Result<(BTreeMap<String, Pin>, Vec<InputError>), InputError> {
    let mut signatures: HashMap<&str, Vec<u64>> = HashMap::default();
    let mut by_composed: HashMap<String, &String> = HashMap::default();
    for event in kb.graph.events().iter().filter(|_| !paths.is_empty()) {
        if let Some(id) = &event.id {
            signatures.entry(id).or_default().push(event.signature());
            by_composed.insert(composed(id), id);
        }
    }
    let (mut pins, mut warnings) = (BTreeMap::<String, Pin>::new(), Vec::new());
    for path in paths {
        for table::Row { line, cells } in whole::read_table(path, ["id", "sentence"], 2)? {
            let at = |cause: String| InputError::at(path.display(), line, cause);
            let [given, text] = cells.map(Option::unwrap_or_default);
            if given.is_empty() || text.is_empty() {
                return Err(at("a row needs both an id and a sentence; fill in the other".into()));
            }
            let mut meant = kb.ontology.resolve(&given);
            meant.retain(|id| signatures.contains_key(id.as_str()));
            if meant.is_empty() {
                meant.extend(by_composed.get(&composed(&given)));
            }
            let id = match meant[..] {
                _ if signatures.contains_key(given.as_str()) => given,
                [] => given,
                [only] => only.clone(),
                _ => {
                    return Err(at(format!(
                        "several events have the label {given:?}; write the id of one"
                    )));
                }
            };
            let events = signatures.get(id.as_str()).cloned().unwrap_or_default();
            if events.is_empty() {
                warnings
                    .push(at(format!("the KB has no event {id}, so only `generate` can give it")));
            }
            if pins
                .insert(id.clone(), Pin { text: text.clone(), events })
                .is_some_and(|earlier| earlier.text != text)
            {
                return Err(at(format!("{id} already has another sentence; keep one row")));
            }
        }
    }
    Ok((pins, warnings))
}
