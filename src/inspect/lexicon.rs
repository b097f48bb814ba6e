//! The lexicon of a model: as a table, and as Tables 3 and 4 of Gyawali, Gardent and Cerisara (2015).

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::lexicon::{COLUMNS, Entries, Entry, Kind, Known, Source};
use crate::model::sections::{NamedWords, Nouns, Words};
use crate::{Error, Model};

pub fn entries(model: &Model) -> Result<Entries, Error> {
    if model.store.has::<Entries>() {
        return Ok(model.store.load()?);
    }
    // Version 1 has two sources, each in a section of its own, and does not say which are used.
    let sections = [
        (model.store.load::<Words>()?, Source::Table),
        (model.store.load::<NamedWords>()?.0, Source::Name),
    ];
    let (mut concepts, mut sizes) = (BTreeMap::new(), Vec::new());
    for (Words { events, entities }, source) in sections {
        sizes.push((source, (events.len() + entities.len()) as u64));
        for (key, old) in events.into_iter().chain(entities) {
            let concept = concepts
                .entry((old.kind, key))
                .or_insert(Known { is_used: true, ..Known::new(&old.name, old.kind) });
            concept.entries.extend(old.rows.into_iter().map(|row| Entry { row, source }));
        }
    }
    let concepts = concepts.into_iter().map(|((_, key), concept)| (key, concept)).collect();
    Ok(Entries { concepts, families: Vec::new(), sizes })
}

/// Every row, in the columns of a lexicon table.
pub fn table(model: &Model) -> Result<Vec<[String; COLUMNS.len()]>, Error> {
    let (entries, nouns) = (entries(model)?, model.store.section::<Nouns>()?);
    let rows = entries.concepts.iter().flat_map(|(_, concept)| {
        entries.rows(concept).into_iter().map(move |(row, source)| {
            let row = concept.as_written(row, source, nouns);
            let kind = if concept.kind == Kind::Event { "event" } else { "entity" };
            let usage = if row.is_said { "say" } else { "match" };
            [
                concept.name.clone(),
                kind.into(),
                row.verb,
                row.noun,
                row.plural,
                usage.into(),
                source.name(),
            ]
        })
    });
    Ok(rows.collect())
}

/// What one concept of the KB has.
struct Coverage {
    kind: Kind,
    sources: BTreeSet<Source>,
    words: usize,
}

fn coverages(entries: &Entries) -> Vec<Coverage> {
    let used =
        entries.concepts.iter().map(|(_, concept)| concept).filter(|concept| concept.is_used);
    let coverage = |concept: &Known| {
        let rows = entries.rows(concept);
        let words =
            rows.iter().flat_map(|(row, _)| [&row.verb, &row.noun]).filter(|word| !word.is_empty());
        let words: BTreeSet<String> = words.map(|word| word.to_lowercase()).collect();
        Coverage {
            kind: concept.kind,
            sources: rows.iter().map(|&(_, source)| source).collect(),
            words: words.len(),
        }
    };
    used.map(coverage).collect()
}

/// Table 3: the entries of each source, and the KB's concepts that it has an entry for.
pub fn sources(entries: &Entries) -> Value {
    let concepts = coverages(entries);
    Value::from_iter(Source::ALL.map(|source| {
        let size =
            entries.sizes.iter().find(|(own, _)| *own == source).map_or(0, |&(_, size)| size);
        let found = concepts.iter().filter(|concept| concept.sources.contains(&source)).count();
        (source.name(), json!({"entries": size, "concepts": found}))
    }))
}

/// Table 4: the percentage of concepts that each source has an entry for, and their number of words.
pub fn coverage(entries: &Entries) -> Value {
    let all = coverages(entries);
    let row = |kind: Option<Kind>| {
        let concepts =
            || all.iter().filter(move |concept| kind.is_none_or(|kind| kind == concept.kind));
        let mean =
            |sum: usize| (100.0 * sum as f64 / concepts().count().max(1) as f64).round() / 100.0;
        let share = |has: &dyn Fn(&Coverage) -> bool| {
            mean(100 * concepts().filter(|concept| has(concept)).count())
        };
        let mut row =
            Value::from_iter(Source::ALL.map(|source| {
                (source.name(), share(&|concept| concept.sources.contains(&source)))
            }));
        let words = || concepts().map(|concept| concept.words);
        row["all"] = share(&|concept| !concept.sources.is_empty()).into();
        row["min"] = words().min().unwrap_or(0).into();
        row["max"] = words().max().unwrap_or(0).into();
        row["average"] = mean(words().sum()).into();
        row
    };
    json!({"event": row(Some(Kind::Event)), "entity": row(Some(Kind::Entity)), "all": row(None)})
}
