//! What the evidence of a statement says of it: its references, and how it is asserted.

use serde_json::Value;

use super::agent::text;
use crate::event::{Event, Modality};
use crate::kb::formats::cells;

/// The ids of a paper that has no PMID.
const OTHER_IDS: [&str; 2] = ["PMCID", "DOI"];

pub struct Evidence<'v>(&'v [Value]);

impl<'v> Evidence<'v> {
    pub fn of(evidence: Option<&'v Value>) -> Result<Evidence<'v>, String> {
        match evidence {
            None | Some(Value::Null) => Ok(Evidence(&[])),
            Some(Value::Array(pieces)) => Ok(Evidence(pieces)),
            Some(_) => Err("\"evidence\" must be a list of objects".into()),
        }
    }

    /// How many pieces give this flag this value.
    fn count(&self, flag: &str, value: bool) -> usize {
        self.0.iter().filter(|piece| piece["epistemics"][flag] == value).count()
    }

    /// As in INDRA, a statement is direct unless some evidence says that it is not, and none that it is.
    pub fn is_indirect(&self) -> bool {
        self.count("direct", false) > 0 && self.count("direct", true) == 0
    }

    pub fn apply(&self, event: &mut Event) {
        match self.count("negated", true) {
            0 => {}
            all if all == self.0.len() => event.negated = !event.negated,
            _ => event.review.push("some of its evidence denies it".into()),
        }
        if !self.0.is_empty() && self.count("hypothesis", true) == self.0.len() {
            event.modality = Some(Modality::Possible);
        }
        let references: Vec<String> = self.0.iter().filter_map(reference).collect();
        cells::set_references(event, references.iter().map(String::as_str));
    }
}

fn reference(piece: &Value) -> Option<String> {
    let ids = &piece["text_refs"];
    match text(&piece["pmid"]).or_else(|| text(&ids["PMID"])) {
        Some(id) if id.bytes().all(|byte| byte.is_ascii_digit()) => Some(format!("PMID:{id}")),
        Some(other) => Some(other),
        None => OTHER_IDS.iter().find_map(|kind| Some(format!("{kind}:{}", text(&ids[kind])?))),
    }
}
