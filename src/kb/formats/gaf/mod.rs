//! GAF, the Gene Ontology's annotation format: each row relates a gene product to a term, on one
//! piece of evidence.
//!
//! The rows of one annotation may stand anywhere in a file. So [`annotations`] keeps the whole file
//! in a small form, and events are made from that one at a time.

mod annotations;
mod remarks;
mod row;
mod wording;

use std::rc::Rc;

use super::streamed;
use crate::input::stream::{Lines, Record};
use crate::input::{Fault, Text};
use crate::kb::format::{Format, Items, Request, Start};
use annotations::{Annotation, Annotations};
use row::Row;
pub use wording::annotated_term;

/// How many rows may be at fault before the one that shows that a file without a header is GAF.
const FIRST_ROWS: usize = 25;

pub struct Gaf;

impl Format for Gaf {
    fn description(&self) -> &'static str {
        "GAF"
    }

    fn recognises(&self, start: &Start) -> bool {
        let lines = || start.text.lines();
        lines().take(FIRST_ROWS).any(|line| line.trim_matches('"').starts_with("!gaf-version"))
            || (lines().filter(|line| !row::is_comment(line)).take(FIRST_ROWS))
                .any(|line| Row::of(line).is_ok())
    }

    fn needs_names(&self) -> bool {
        true
    }

    fn read(&self, text: Text, request: &Request) -> Result<Box<dyn Items>, Fault> {
        let shared = Rc::clone(request.shared);
        let records = Merged::Reading(Lines::new(text), Box::default());
        Ok(streamed::items(records, request, move |annotation| {
            Ok(Some(wording::event(&annotation, &shared.names)))
        }))
    }
}

/// The faults of a file as they are met, and then its annotations.
enum Merged {
    Reading(Lines, Box<Annotations>),
    Telling(Box<dyn Iterator<Item = (u64, Annotation)>>),
}

impl Iterator for Merged {
    type Item = Result<Record<Annotation>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let (lines, annotations) = match self {
            Merged::Reading(lines, annotations) => (lines, annotations),
            Merged::Telling(annotations) => return Some(Ok(Ok(annotations.next()?))),
        };
        let mut last_fault = None;
        for record in lines {
            match record {
                Ok(Ok((_, text))) if row::is_comment(&text) => {}
                Ok(Ok((line, text))) => match Row::of(&text) {
                    Ok(row) => last_fault = annotations.add(line, &row).err(),
                    Err(cause) => return Some(Ok(Err(Fault::new(line, cause)))),
                },
                Ok(Err(bad_line)) => return Some(Ok(Err(bad_line))),
                Err(bad_file) => last_fault = Some(bad_file),
            }
            if last_fault.is_some() {
                break;
            }
        }
        *self = Merged::Telling(Box::new(std::mem::take(annotations).by_gene()));
        last_fault.map(Err).or_else(|| self.next())
    }
}
