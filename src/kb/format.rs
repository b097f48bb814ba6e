//! Tells the format of a file of events from how it starts.

use super::json::Layout;
use super::{Typing, kbgen, rows};
use crate::input::{Fault, Found, Text};
#[cfg(feature = "mining")]
use crate::ontology::syntax::Syntax;

#[cfg(feature = "mining")]
const UNKNOWN: &str = "this is not JSON Lines (one object a line), a KBGen .trip file, a table with \
    the columns id, event, role and entity, or an ontology in OWL (functional, OWL/XML or RDF/XML), \
    Turtle, N-Triples or OBO";
#[cfg(not(feature = "mining"))]
const UNKNOWN: &str = "this is not JSON Lines (one object a line), a KBGen .trip file or a table with \
    the columns id, event, role and entity; only the full build reads ontologies";
/// The keys that JSON-LD and OBO Graphs open with.
const ONTOLOGY_KEYS: [&str; 3] = ["\"@context\"", "\"@id\"", "\"graphs\""];
const JSON_ONTOLOGY: &str =
    "this is an ontology in JSON-LD or OBO Graphs; give its release in OWL, Turtle or OBO";

pub enum Format {
    #[cfg(feature = "mining")]
    Ontology(Syntax),
    Rows,
    Kbgen,
    Json(Layout),
}

impl Format {
    /// A file that was only found in a folder must show more clearly that it holds events.
    pub fn of(text: &Text, file: &Found, typing: Typing) -> Result<Format, Fault> {
        if text.has_event {
            let is_array = text
                .start
                .trim_ascii_start()
                .strip_prefix(b"[")
                .is_some_and(|items| items.trim_ascii_start().starts_with(b"{"));
            return Ok(Format::Json(if is_array { Layout::Free } else { Layout::Lines }));
        } else if let Some(fault) = text.foreign() {
            return Err(fault);
        }
        #[cfg(feature = "mining")]
        if let Some(syntax) = Syntax::of(&text.start) {
            return Ok(Format::Ontology(syntax));
        }
        let start = String::from_utf8_lossy(&text.start).to_ascii_lowercase();
        let is_lisp = start.trim_start().starts_with(['(', ';']);
        let (layout, has_args) = (Layout::of(&start), start.contains("\"args\""));
        let key = if typing == Typing::Optional { "\"args\"" } else { "\"event\"" };
        let is_json = match layout {
            Layout::Free => file.is_named || has_args && start.contains(key),
            Layout::Lines => start.lines().any(|line| {
                line.trim_start().starts_with('{') && (file.is_named || line.contains(key))
            }),
        };
        if rows::is_table(&start) {
            Ok(Format::Rows)
        } else if is_lisp && (file.is_named || start.contains(&kbgen::OPENER.to_lowercase())) {
            Ok(Format::Kbgen)
        } else if is_json && !has_args && ONTOLOGY_KEYS.iter().any(|key| start.contains(key)) {
            Err(Fault::new(1, JSON_ONTOLOGY))
        } else if is_json || file.is_stdin() || start.trim().is_empty() {
            Ok(Format::Json(layout))
        } else {
            Err(Fault::new(1, UNKNOWN))
        }
    }
}
