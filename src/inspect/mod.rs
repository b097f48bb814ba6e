//! Describes a model: as a whole, by event type, role or concept, or as one page for a curator.
//!
//! A view is one JSON value, and its text is that value laid out for reading.

mod event;
mod frames;
pub mod html;
mod lexicon;
mod names;
mod role;
mod text;

pub use event::view as event;
pub use lexicon::table as lexicon_table;
pub use role::view as role;
pub use text::text;

use serde_json::{Value, json};

use crate::model::cases::{CaseSources, CaseSummary};
use crate::model::sections::{Paper, Summary};
use crate::{CaseSource, Error, Model};

/// What the model was built from. Every checksum is verified first.
pub fn summary(model: &Model) -> Result<Value, Error> {
    model.store.verify()?;
    let paper = model.store.section::<Paper>()?;
    let mut summary = json!(model.store.load::<Summary>()?);
    summary["event_types"] = paper.events.chunk_by(|a, b| a.0 == b.0).count().into();
    summary["roles"] = paper.roles.len().into();
    summary["frames"] = paper.frames.len().into();
    summary["format_version"] = model.store.version().into();
    let entries = lexicon::entries(model)?;
    let concepts = lexicon::coverages(&entries);
    summary["lexicon_sources"] = lexicon::sources(&entries, &concepts);
    summary["lexicon_coverage"] = lexicon::coverage(&concepts);
    if model.store.has::<CaseSummary>() {
        summary["cases"] = json!(model.store.load::<CaseSummary>()?);
    }
    Ok(summary)
}

/// Every case of a model that was built with `--cases`.
pub fn cases(model: &Model) -> Result<impl Iterator<Item = CaseSource>, Error> {
    crate::generate::cases::check(&model.store)?;
    Ok(model.store.section::<CaseSources>()?.all())
}
