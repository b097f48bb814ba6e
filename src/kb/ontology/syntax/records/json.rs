//! A JSON text whose records are parsed one by one, so that each has its line and its own fault.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::reading::{Record, misshapen};
use crate::input::Fault;

/// A list of records that are not yet parsed. It may be `null` or missing.
pub type List<'t> = Option<Vec<&'t RawValue>>;

pub struct Json<'t> {
    text: &'t str,
    line_ends: Vec<usize>,
}

impl<'t> Json<'t> {
    pub fn new(text: &'t str) -> Json<'t> {
        Json { text, line_ends: text.match_indices('\n').map(|(at, _)| at).collect() }
    }

    /// The objects of the text, which follow one another or stand in an array.
    pub fn documents(&self) -> Result<Vec<&'t RawValue>, Fault> {
        let invalid = |e: serde_json::Error| Fault::invalid(e.line() as u64, "JSON", cause(&e));
        let mut documents = Vec::new();
        for value in serde_json::Deserializer::from_str(self.text).into_iter::<&RawValue>() {
            match value.map_err(invalid)? {
                array if array.get().starts_with('[') => {
                    documents.extend(self.parse::<Vec<&RawValue>>(array, "list")?);
                }
                object => documents.push(object),
            }
        }
        Ok(documents)
    }

    /// The line on which a part of this text starts.
    pub fn line(&self, part: &RawValue) -> u64 {
        let offset = part.get().as_ptr() as usize - self.text.as_ptr() as usize;
        self.line_ends.partition_point(|&end| end < offset) as u64 + 1
    }

    /// `kind` is what a message calls the part.
    pub fn parse<T: Deserialize<'t>>(&self, part: &'t RawValue, kind: &str) -> Result<T, Fault> {
        serde_json::from_str(part.get()).map_err(|e| misshapen(self.line(part), kind, cause(&e)))
    }

    /// The records that can be read. The faults of the others are added to `left_out`.
    pub fn records<T: DeserializeOwned>(
        &self,
        list: List<'t>,
        kind: &str,
        left_out: &mut Vec<Fault>,
    ) -> Vec<Record<T>> {
        let mut records = Vec::new();
        for part in list.into_iter().flatten() {
            match self.parse(part, kind) {
                Ok(record) => records.push((self.line(part), record)),
                Err(fault) => left_out.push(fault),
            }
        }
        records
    }
}

/// The library's message without its place, which counts from the start of the part.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause).to_owned()
}
