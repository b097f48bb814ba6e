//! INDRA's statements, as `stmts_to_json` writes them: in an array, or one a line.

mod agent;
mod evidence;
mod statement;

use serde_json::Value;

use super::json::values::{Layout, Values};
use super::streamed;
use crate::input::{Fault, Text};
use crate::kb::format::{Format, Items, Request, Start};

/// A statement holds all its evidence, which may be many thousands of sentences.
const MAX_BYTES: u64 = 64 << 20;
/// Keys that only INDRA has.
const KEYS: [&str; 5] =
    ["\"db_refs\"", "\"matches_hash\"", "\"source_api\"", "\"enz\"", "\"subj\""];

pub struct Indra;

impl Format for Indra {
    fn description(&self) -> &'static str {
        "INDRA's JSON"
    }

    fn recognises(&self, start: &Start) -> bool {
        let text = start.text.to_ascii_lowercase();
        let is_events = text.contains("\"args\"") && text.contains("\"role\"");
        text.trim_start().starts_with(['[', '{'])
            && KEYS.iter().any(|key| text.contains(key))
            && (text.contains("\"type\"") || text.contains("\"evidence\""))
            && !is_events
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        let layout = Layout::of(&Start::of(&text, true, request.typing).text);
        let values = Values::new(text.into_reader(), layout).with_limit(MAX_BYTES).into_records();
        let statements = values.flat_map(|record| match record {
            Ok(Ok((line, value))) => {
                unwrapped(value).into_iter().map(|v| Ok(Ok((line, v)))).collect()
            }
            fault => vec![fault],
        });
        // A whole file may be one line, so an error also says which statement it is about.
        let mut number = 0;
        Ok(streamed::items(statements, request, move |value| {
            number += 1;
            statement::event(value)
                .map(Some)
                .map_err(|cause| format!("statement {number}: {cause}"))
        }))
    }
}

/// INDRA's services put the statements under a key, in a list or by their hashes.
fn unwrapped(mut value: Value) -> Vec<Value> {
    match value.get_mut("statements").map(Value::take) {
        Some(Value::Array(statements)) => statements,
        Some(Value::Object(statements)) => statements.into_values().collect(),
        _ => vec![value],
    }
}
