//! The views of a model as a whole.

use serde_json::{Value, json};

use super::lexicon;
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
    crate::generate::require_cases(&model.store)?;
    Ok(model.store.section::<CaseSources>()?.all())
}
