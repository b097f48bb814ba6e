//! The view of one event type.

use serde_json::{Value, json};

use super::{frames, lexicon, names};
use crate::generate::paper::Distributions;
use crate::lexicon::key;
use crate::model::lexicon::ConceptKind;
use crate::model::sections::Paper;
use crate::{Error, Model};

/// Its words and frames. It may be named by its name, IRI or label.
pub fn view(model: &Model, typed: &str) -> Result<Value, Error> {
    let paper = Distributions(model.store.section::<Paper>()?);
    let entries = lexicon::entries(model)?;
    let types =
        || entries.concepts.iter().filter(|(_, concept)| concept.kind == ConceptKind::Event);
    let meant = names::meant(model, typed, key)?;
    let found = meant.iter().find_map(|name| Some((key(name), paper.event(name)?)));
    let Some((key, counts)) = found else {
        let known: Vec<&str> = types().map(|(_, concept)| concept.name.as_str()).collect();
        return Err(names::unknown(model, "event type", typed, &known));
    };
    let rows = types().filter(|(own, _)| *own == key).flat_map(|(_, own)| entries.rows(own));
    let (frames, probabilities) = frames::tables(&paper, &counts);
    Ok(json!({
        "event": typed,
        "words": lexicon::words(rows.map(|(row, _)| row)),
        "mentions": counts.total,
        "frames": frames,
        "p_frame": probabilities,
    }))
}
