//! Describes a model, one of its events or roles, or its lexicon. Each view is one JSON value, and
//! its text is that value laid out for reading.

use std::cmp::Reverse;
use std::fmt::Write;

use framewright_core::{Slot, store};
use serde_json::{Map, Value, json};

use crate::generate::blend::Blend;
use crate::generate::noun_phrase::NounPhrase;
use crate::generate::paper::Distributions;
use crate::lexicon::{self, COLUMNS, Kind};
use crate::model::sections::{ArchivedFrameCounts, NamedWords, Nouns, Paper, Summary, Words, find};
use crate::{Error, Model};

/// How many entries of a table of counts the text shows.
const SHOWN: usize = 20;

pub fn summary(model: &Model) -> Result<Value, Error> {
    model.store.verify()?;
    let paper = model.store.section::<Paper>()?;
    let mut summary = json!(model.store.load::<Summary>()?);
    summary["event_types"] = paper.events.len().into();
    summary["roles"] = paper.roles.len().into();
    summary["frames"] = paper.frames.len().into();
    summary["format_version"] = store::VERSION.into();
    Ok(summary)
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
    let events = lexicon(model)?.into_iter().filter(|row| row[1] == "event");
    let mut names: Vec<String> = events.map(|[name, ..]| name).collect();
    names.dedup();
    Ok(names)
}

/// The counts of frames, commonest first, and their probabilities.
fn frames(
    paper: &Distributions,
    counts: &ArchivedFrameCounts,
) -> (Map<String, Value>, Map<String, Value>) {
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
    let Some(counts) = paper.event(name) else { return Ok(None) };
    let key = lexicon::key(name);
    let rows =
        lexicon(model)?.into_iter().filter(|row| row[1] == "event" && lexicon::key(&row[0]) == key);
    let mut words: Vec<String> = rows
        .flat_map(|[_, _, verb, noun, ..]| [verb, noun])
        .filter(|word| !word.is_empty())
        .collect();
    words.dedup();
    let (frames, probabilities) = frames(&paper, counts);
    Ok(Some(
        json!({"event": name, "words": words, "mentions": counts.total.to_native(), "frames": frames, "p_frame": probabilities}),
    ))
}

pub fn role(model: &Model, name: &str) -> Result<Option<Value>, Error> {
    let paper = Distributions(model.store.section::<Paper>()?);
    let Some(counts) = find(&paper.0.roles, name) else { return Ok(None) };
    let (profile, origin) = Blend::new(&model.store)?.profile(name, None);
    let mut prior = profile.slots.clone();
    prior.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut slots: Vec<(Slot, u64)> =
        counts.slots.iter().map(|entry| ((&entry.0).into(), entry.1.to_native())).collect();
    slots.sort_by_key(|&(_, count)| Reverse(count));
    let (frames, frame_probabilities) = frames(&paper, &counts.frames);
    Ok(Some(json!({
        "role": name,
        "class": profile.class.name(),
        "profile_from": origin,
        "profile": Value::from_iter(prior.into_iter().map(|(slot, probability)| (slot.name(), probability))),
        "slots": Value::from_iter(slots.iter().map(|&(slot, count)| (slot.name(), count))),
        "p_slot": Value::from_iter(slots.iter().map(|&(slot, _)| (slot.name(), paper.slot_probability(counts, slot)))),
        "frames": frames,
        "p_frame": frame_probabilities,
    })))
}

/// Every row of the lexicon in the columns of its table, with the words that names gave.
pub fn lexicon(model: &Model) -> Result<Vec<[String; COLUMNS.len()]>, Error> {
    let sections =
        [(model.store.section::<Words>()?, false), (&model.store.section::<NamedWords>()?.0, true)];
    let mut concepts = Vec::new();
    for (words, is_named) in sections {
        concepts.extend(
            words.events.iter().chain(words.entities.iter()).map(|entry| (entry, is_named)),
        );
    }
    concepts.sort_by_key(|(entry, _)| (entry.1.kind != Kind::Event, entry.0.as_str()));
    let nouns = model.store.section::<Nouns>()?;
    let rows = concepts.into_iter().flat_map(|(concept, is_named)| {
        let concept = &concept.1;
        concept.rows.iter().map(move |row| {
            let (mut noun, mut plural) = (row.noun.to_string(), row.plural.to_string());
            // In a table an empty plural marks a mass noun, so a count noun must show its own.
            if concept.kind == Kind::Entity && plural.is_empty() && !row.is_mass {
                let phrase =
                    NounPhrase::new(&concept.name, None, (!is_named).then_some(row), nouns);
                (noun, plural) = (phrase.singular, phrase.plural.unwrap_or_default());
            }
            let kind = if concept.kind == Kind::Event { "event" } else { "entity" };
            let usage = if row.is_said { "say" } else { "match" };
            [
                concept.name.to_string(),
                kind.into(),
                row.verb.to_string(),
                noun,
                plural,
                usage.into(),
            ]
        })
    });
    Ok(rows.collect())
}

/// A view as text. The probabilities `p_x` of a table `xs` stand beside its counts.
pub fn text(view: &Value) -> String {
    let mut text = String::new();
    let plain = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => {
            format!("{:.4}", number.as_f64().unwrap_or_default())
        }
        other => other.to_string(),
    };
    for (key, value) in
        view.as_object().into_iter().flatten().filter(|(key, _)| !key.starts_with("p_"))
    {
        let title = key.replace('_', " ");
        // Writing to a string cannot fail.
        let _ = match value {
            Value::Array(items) => writeln!(
                text,
                "{title:18} {}",
                items.iter().map(plain).collect::<Vec<_>>().join(", ")
            ),
            Value::Object(table) => {
                let probabilities = &view[format!("p_{}", key.trim_end_matches('s'))];
                let row = |(name, count)| {
                    format!(
                        "{:>10} {:>7}  {name}\n",
                        plain(count),
                        probabilities.get(name).map(plain).unwrap_or_default()
                    )
                };
                let shown = if table.len() > SHOWN {
                    format!(" (the first {SHOWN} of {})", table.len())
                } else {
                    String::new()
                };
                write!(
                    text,
                    "\n{title}{shown}\n{}",
                    table.iter().take(SHOWN).map(row).collect::<String>()
                )
            }
            other => writeln!(text, "{title:18} {}", plain(other)),
        };
    }
    text
}
