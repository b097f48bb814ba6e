//! The lexicon of a model: as a table, and as Tables 3 and 4 of Gyawali, Gardent and Cerisara (2015).

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::lexicon::{COLUMNS, CORRECTED, FIRST, LEARNT, PAST, as_written};
use crate::model::corrections::Corrections;
use crate::model::learnt::Learnt;
use crate::model::lexicon::{ConceptKind, Entries, Entry, MergedConcept, Row, WordSource};
use crate::model::sections::{NamedWords, Nouns, Words};
use crate::{Error, Model};

/// The merged lexicon, whatever the model's version.
pub fn entries(model: &Model) -> Result<Entries, Error> {
    if model.store.has::<Entries>() {
        return Ok(model.store.load()?);
    }
    // Version 1 has two sources, each in a section of its own, and does not say which are used.
    let sections = [
        (model.store.load::<Words>()?, WordSource::Table),
        (model.store.load::<NamedWords>()?.0, WordSource::Name),
    ];
    let (mut concepts, mut sizes) = (BTreeMap::new(), Vec::new());
    for (Words { events, entities }, source) in sections {
        sizes.push((source, (events.len() + entities.len()) as u64));
        for (key, old) in events.into_iter().chain(entities) {
            let concept = concepts.entry((old.kind, key)).or_insert(MergedConcept {
                is_used: true,
                ..MergedConcept::new(&old.name, old.kind)
            });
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
            let row = as_written(concept, row, source, nouns);
            let kind = if concept.kind == ConceptKind::Event { "event" } else { "entity" };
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
    let mut rows: Vec<_> = rows.collect();
    if model.store.has::<Learnt>() {
        rows.extend(learnt_rows(&model.store.load()?));
    }
    rows.extend(unlearnt_rows(model)?);
    Ok(rows)
}

/// The rows by which the user has corrected or forbidden a learnt word.
pub fn corrections(model: &Model) -> Result<Vec<[String; COLUMNS.len()]>, Error> {
    let mut rows = Vec::new();
    if model.store.has::<Learnt>() {
        let source = format!("{LEARNT}{CORRECTED}");
        rows = learnt_rows(&model.store.load()?);
        rows.retain(|[.., own]| own.starts_with(&source));
    }
    rows.extend(unlearnt_rows(model)?);
    Ok(rows)
}

fn unlearnt_rows(model: &Model) -> Result<Vec<[String; COLUMNS.len()]>, Error> {
    let source = format!("{LEARNT}{CORRECTED}");
    let row = |name: &str| [name, "event", "", "", "", "match", &source].map(String::from);
    let stored = model.store.optional_section::<Corrections>()?.into_iter();
    Ok(stored.flat_map(|own| own.unlearnt.iter()).map(|name| row(name)).collect())
}

/// The words that the corpus chose, each with its counts.
fn learnt_rows(learnt: &Learnt) -> Vec<[String; COLUMNS.len()]> {
    let row = |name: &str, verb: &str, noun: &str, evidence: &str| {
        [name, "event", verb, noun, "", "say", &format!("{LEARNT}{evidence}")].map(String::from)
    };
    let functions = learnt.functions.iter().filter_map(|(name, index)| {
        let action = learnt.actions.get(*index as usize).filter(|own| !own.verb.is_empty())?;
        Some(row(name, &action.verb, "", &action.evidence))
    });
    let relations = learnt.relations.iter().map(|(name, own)| {
        let (verb, noun) = if own.is_noun { ("", &*own.words) } else { (&*own.words, "") };
        let first = format!("{}{FIRST}", own.roles[0]);
        let notes = [
            Some(&*own.evidence),
            Some(&first),
            own.is_past.then_some(PAST),
            own.is_guess.then_some("a guess"),
        ];
        row(name, verb, noun, &Vec::from_iter(notes.into_iter().flatten()).join(", "))
    });
    functions.chain(relations).collect()
}

/// The verbs and nouns of these rows, in order and each once.
pub fn words<'e>(rows: impl Iterator<Item = &'e Row>) -> Vec<&'e str> {
    let mut seen = BTreeSet::from([""]);
    rows.flat_map(|row| [row.verb.as_str(), &row.noun]).filter(|word| seen.insert(word)).collect()
}

/// What one concept of the KB has.
pub struct Coverage {
    kind: ConceptKind,
    sources: BTreeSet<WordSource>,
    words: usize,
}

/// One for each concept that the KB uses.
pub fn coverages(entries: &Entries) -> Vec<Coverage> {
    let used =
        entries.concepts.iter().map(|(_, concept)| concept).filter(|concept| concept.is_used);
    let coverage = |concept: &MergedConcept| {
        let rows = entries.rows(concept);
        let words = words(rows.iter().map(|&(row, _)| row));
        let words: BTreeSet<String> = words.into_iter().map(str::to_lowercase).collect();
        Coverage {
            kind: concept.kind,
            sources: rows.iter().map(|&(_, source)| source).collect(),
            words: words.len(),
        }
    };
    used.map(coverage).collect()
}

/// Table 3: the entries of each source, and the KB's concepts that it has an entry for.
pub fn sources(entries: &Entries, concepts: &[Coverage]) -> Value {
    Value::from_iter(WordSource::ALL.map(|source| {
        let size =
            entries.sizes.iter().find(|(own, _)| *own == source).map_or(0, |&(_, size)| size);
        let found = concepts.iter().filter(|concept| concept.sources.contains(&source)).count();
        (source.name(), json!({"entries": size, "concepts": found}))
    }))
}

/// Table 4: the percentage of concepts that each source has an entry for, and their number of words.
pub fn coverage(concepts: &[Coverage]) -> Value {
    let row = |kinds: &[ConceptKind]| {
        coverage_row(&Vec::from_iter(concepts.iter().filter(|own| kinds.contains(&own.kind))))
    };
    json!({
        "event": row(&[ConceptKind::Event]),
        "entity": row(&[ConceptKind::Entity]),
        "all": row(&[ConceptKind::Event, ConceptKind::Entity]),
    })
}

fn coverage_row(concepts: &[&Coverage]) -> Value {
    let mean = |sum: usize| (100.0 * sum as f64 / concepts.len().max(1) as f64).round() / 100.0;
    let percentage = |has: &dyn Fn(&BTreeSet<WordSource>) -> bool| {
        mean(100 * concepts.iter().filter(|concept| has(&concept.sources)).count())
    };
    let mut row = Value::from_iter(
        WordSource::ALL.map(|source| (source.name(), percentage(&|own| own.contains(&source)))),
    );
    let words = || concepts.iter().map(|concept| concept.words);
    row["all"] = percentage(&|own| !own.is_empty()).into();
    row["min"] = words().min().unwrap_or(0).into();
    row["max"] = words().max().unwrap_or(0).into();
    row["average"] = mean(words().sum()).into();
    row
}
