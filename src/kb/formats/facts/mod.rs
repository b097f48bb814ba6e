//! Facts: a subject, a predicate and an object, in each row of a table or each object of JSON.

mod fields;
mod records;

use crate::input::{Fault, Text};
use crate::kb::format::{Format, Items, Request, Start};
pub use fields::{Fields, REQUIRED};
pub use records::Records;

pub struct Facts;

impl Format for Facts {
    fn description(&self) -> &'static str {
        "a table with the columns subject, predicate and object"
    }

    fn recognises(&self, start: &Start) -> bool {
        Records::of(&start.text, &REQUIRED).is_some()
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        Records::read(text, request, &REQUIRED, |mut fields| {
            let event = fields.fact()?;
            Ok(Some(fields.finish(event)))
        })
    }
}
