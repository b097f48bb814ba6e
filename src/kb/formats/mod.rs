//! The table of formats.

mod cells;
mod facts;
mod gaf;
mod indra;
mod json;
mod kbgen;
mod kgx;
#[cfg(feature = "mining")]
mod ontologies;
mod rows;
mod sif;
mod standoff;
mod streamed;
mod terms;
mod unread;

use framewright_core::sort::SharedSort;

use super::format::{Format, Request, Start};
use crate::input::{Fault, Text};
pub use gaf::annotated_term;
pub use terms::reaction_site;

/// A file is in the first that recognises it.
static FORMATS: &[&dyn Format] = &[
    #[cfg(feature = "mining")]
    &ontologies::BioPax,
    #[cfg(feature = "mining")]
    &ontologies::Ontologies,
    &rows::Rows,
    &kgx::Edges,
    &facts::Facts,
    &kgx::Nodes,
    &gaf::Gaf,
    &indra::Indra,
    &standoff::Standoff,
    &unread::Unread,
    &kbgen::Kbgen,
    &json::Json,
    &sif::Sif,
];

/// The format of a file, or else why it has none.
pub fn of(text: &Text, request: &Request) -> Result<&'static dyn Format, Fault> {
    // A live stream has been read only as far as its first event.
    if text.has_event {
        return Ok(&json::Json);
    } else if standoff::claims(text, request.file) {
        return Ok(&standoff::Standoff);
    } else if let Some(fault) = text.foreign() {
        return Err(fault);
    }
    let start = Start::of(text, request.file.is_named, request.typing);
    // On standard input a first line that is at fault must not cost the lines that are yet to come.
    let may_be_lines = request.file.is_stdin() || start.text.trim().is_empty();
    let fallback = may_be_lines.then_some(&json::Json as &dyn Format);
    recognised(&start).or(fallback).ok_or_else(|| unknown(request))
}

pub fn recognised(start: &Start) -> Option<&'static dyn Format> {
    FORMATS.iter().copied().find(|format| format.recognises(start))
}

fn unknown(request: &Request) -> Fault {
    let mut known: Vec<&str> = FORMATS.iter().rev().map(|format| format.description()).collect();
    known.retain(|description| !description.is_empty());
    // Events in JSON are what most people mean to give.
    known.order_by_key(|&description| description != json::Json.description());
    let (last, others) = known.split_last().expect("the table has formats");
    let more = match request.reads_facts {
        _ if cfg!(feature = "mining") => "",
        true => "; only the full build reads RDF",
        false => "; only the full build reads ontologies",
    };
    Fault::new(1, format_args!("this is not {}, or {last}{more}", others.join(", ")))
}
