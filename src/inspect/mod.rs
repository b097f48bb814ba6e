//! Describes a model, one of its events or roles, or its lexicon. Each view is one JSON value, and
//! its text is that value laid out for reading.

mod lexicon;
mod text;

pub use lexicon::table as lexicon_table;
pub use text::text;

use std::cmp::Reverse;

use framewright_core::Slot;
use serde_json::{Map, Value, json};

use crate::generate::blend::Blend;
use crate::generate::paper::Distributions;
use crate::kb::Arg;
use crate::lexicon::{Kind, key};
use crate::model::cases::{CaseSources, CaseSummary};
use crate::model::sections::{FrameCounts, Labels, Paper, Summary, find};
use crate::{CaseSource, Error, Model, roles};

pub fn summary(model: &Model) -> Result<Value, Error> {
    model.store.verify()?;
    let paper = model.store.section::<Paper>()?;
    let mut summary = json!(model.store.load::<Summary>()?);
    summary["event_types"] = paper.events.chunk_by(|a, b| a.0 == b.0).count().into();
    summary["roles"] = paper.roles.len().into();
    summary["frames"] = paper.frames.len().into();
    summary["format_version"] = model.store.version().into();
    let entries = lexicon::entries(model)?;
    summary["lexicon_sources"] = lexicon::sources(&entries);
    summary["lexicon_coverage"] = lexicon::coverage(&entries);
    if model.store.has::<CaseSummary>() {
        summary["cases"] = json!(model.store.load::<CaseSummary>()?);
    }
    Ok(summary)
}

pub fn cases(model: &Model) -> Result<impl Iterator<Item = CaseSource>, Error> {
    crate::generate::cases::check(&model.store)?;
    Ok(model.store.section::<CaseSources>()?.all())
}

/// The names of the model's event types, or of its roles.
pub fn names(model: &Model, of_roles: bool) -> Result<Vec<String>, Error> {
    if of_roles {
        return Ok(model
            .store
            .section::<Paper>()?
            .roles
            .iter()
            .map(|entry| entry.0.to_string())
            .collect());
    }
    let concepts = lexicon::entries(model)?.concepts.into_iter().map(|(_, concept)| concept);
    Ok(concepts.filter(|concept| concept.kind == Kind::Event).map(|concept| concept.name).collect())
}

/// The names that a user may mean: the given one, an IRI's CURIE, and those with that label.
fn meant(model: &Model, name: &str, key: fn(&str) -> String) -> Result<Vec<String>, Error> {
    let local = name.rsplit(['/', '#']).next().unwrap_or(name);
    let labels =
        model.store.optional_section::<Labels>()?.into_iter().flat_map(|labels| labels.0.iter());
    let wanted = key(name);
    let labelled =
        labels.filter(|entry| key(&entry.1.text) == wanted).map(|entry| entry.0.to_string());
    Ok([name.to_owned(), local.to_owned(), local.replacen('_', ":", 1)]
        .into_iter()
        .chain(labelled)
        .collect())
}

/// The counts of frames, commonest first, and their probabilities.
fn frames(paper: &Distributions, counts: &FrameCounts) -> (Map<String, Value>, Map<String, Value>) {
    let mut frames: Vec<_> = paper.frames(counts).collect();
    frames.sort_by_key(|&(_, _, count)| Reverse(count));
    let entries = frames.into_iter().map(|(index, frame, count)| {
        (
            (frame.to_string(), count.into()),
            (frame.to_string(), paper.frame_probability(counts, index).into()),
        )
    });
    entries.unzip()
}

pub fn event(model: &Model, name: &str) -> Result<Option<Value>, Error> {
    let paper = Distributions(model.store.section::<Paper>()?);
    let found = meant(model, name, key)?
        .into_iter()
        .find_map(|name| Some((key(&name), paper.event(&name)?)));
    let Some((key, counts)) = found else { return Ok(None) };
    let entries = lexicon::entries(model)?;
    let concept =
        entries.concepts.iter().filter(|(own, concept)| *own == key && concept.kind == Kind::Event);
    let mut words: Vec<&String> = Vec::new();
    for word in concept
        .flat_map(|(_, concept)| entries.rows(concept))
        .flat_map(|(row, _)| [&row.verb, &row.noun])
    {
        words.extend(Some(word).filter(|word| !word.is_empty() && !words.contains(word)));
    }
    let (frames, probabilities) = frames(&paper, &counts);
    Ok(Some(
        json!({"event": name, "words": words, "mentions": counts.total, "frames": frames, "p_frame": probabilities}),
    ))
}

pub fn role(model: &Model, name: &str) -> Result<Option<Value>, Error> {
    let paper = Distributions(model.store.section::<Paper>()?);
    let found = meant(model, name, roles::key)?
        .into_iter()
        .find_map(|role| find(&paper.0.roles, &role).zip(Some(role)));
    let Some((counts, role)) = found else { return Ok(None) };
    // An ontology's role is known by its label and its parents too, which its arguments carry.
    let mut args = model.events()?.map_while(Result::ok).flat_map(|event| event.args);
    let mut arg = args.find(|arg| arg.role == role).unwrap_or_else(|| Arg::new(&role, name));
    arg.words.role_like.take_if(|_| roles::shipped(&role).is_some());
    let blend = Blend::new(&model.store)?;
    let (profile, origin) = blend.profile(&arg, None);
    let mut prior = profile.slots.clone();
    prior.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut slots: Vec<(Slot, u64)> =
        counts.slots.iter().map(|entry| ((&entry.0).into(), entry.1.to_native())).collect();
    slots.sort_by_key(|&(_, count)| Reverse(count));
    let (frames, frame_probabilities) = frames(&paper, &paper.sum([&counts.frames].into_iter()));
    Ok(Some(json!({
        "role": name,
        "class": profile.class.name(),
        "clause": blend.link(&arg),
        "profile_from": origin,
        "profile": Value::from_iter(prior.into_iter().map(|(slot, probability)| (slot.name(), probability))),
        "slots": Value::from_iter(slots.iter().map(|&(slot, count)| (slot.name(), count))),
        "p_slot": Value::from_iter(slots.iter().map(|&(slot, _)| (slot.name(), paper.slot_probability(counts, slot)))),
        "frames": frames,
        "p_frame": frame_probabilities,
    })))
}
