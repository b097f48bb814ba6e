//! Makes the lexicon of a knowledge base. `mine` and `build` both call this, so they agree on the
//! terms.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use framewright_core::stop::Stop;

use super::derivation::Candidates;
use super::files::{Correction, Files};
use super::{families, own_rows, synonyms};
use crate::error::Error;
use crate::event::Event;
use crate::kb::knowledge_base::Kb;
use crate::lexicon::{Derive, EventName, as_written, key};
use crate::model::lexicon::{ConceptKind, Entries, Entry, MergedConcept, Row, WordSource};
use crate::model::sections::ArchivedNouns;

type Key = (ConceptKind, String);
type Concepts = BTreeMap<Key, MergedConcept>;

pub struct Lexicon {
    pub entries: Entries,
    /// The verb of each head word that the table of verbs lacks, once the lexicon is settled.
    pub derived: BTreeMap<String, String>,
    /// What the user should know of the files.
    pub notes: Vec<String>,
    /// By the key of a type.
    pub corrections: BTreeMap<String, Correction>,
    pub(super) candidates: Candidates,
    /// Rows to say that `inspect --lexicon` wrote. They are the user's only if they were changed.
    pub(super) passed_back: BTreeMap<Key, Vec<Row>>,
}

impl Lexicon {
    pub fn load(
        kb: &Kb,
        paths: &[PathBuf],
        wordnet: Option<&Path>,
        stop: &Stop,
    ) -> Result<Lexicon, Error> {
        let Files { rows, corrections, mut vocabularies, passed_over } = Files::read(paths)?;
        let mut concepts = used_concepts(kb);
        stop.check()?;
        let passed_back = add_tables(&mut concepts, rows, kb);
        let tables = concepts.values().filter(|concept| concept.table_rows() > 0).count();

        let mut heads = BTreeSet::new();
        for (key, event) in events_by_type(kb) {
            stop.check()?;
            let concept = concepts.get_mut(&key).expect("every event's type is a concept");
            if !concept.is_written() {
                let genus = event
                    .words
                    .iter()
                    .flat_map(|words| &words.genus)
                    .map(|genus| EventName::of(genus, &|_| None));
                let names = genus.chain([EventName::of_event(event, &|_| None)]);
                heads.extend(names.filter(|name| name.verb.is_none()).map(|name| name.head_word));
            }
            concept.add_name(own_rows::of_event(event, &|_| None));
        }
        let mut used: Vec<&mut MergedConcept> =
            concepts.values_mut().filter(|concept| concept.is_used).collect();
        for concept in &mut used {
            stop.check()?;
            if concept.kind == ConceptKind::Entity {
                let name = own_rows::matched(
                    concept.label.as_ref().unwrap_or(&concept.name),
                    ConceptKind::Entity,
                );
                concept.add_name(vec![Row { is_said: true, ..name }]);
                if let Some(row) = own_rows::in_text(&concept.name) {
                    concept.add(Entry { row, source: WordSource::Synonym });
                }
            }
            let node = kb.ontology.identify(&concept.name).and_then(|name| kb.ontology.node(name));
            for synonym in
                node.into_iter().flat_map(|node| node.labels.iter().skip(1).chain(&node.synonyms))
            {
                concept.add(Entry {
                    row: own_rows::matched(synonym, concept.kind),
                    source: WordSource::Synonym,
                });
            }
        }
        let families = families::find(&mut used, &kb.ontology);
        let found = synonyms::merge(&mut used, &mut vocabularies, stop)?;

        let [labelled, with_synonyms, with_parent] = kb.ontology.sizes();
        let mut sizes = BTreeMap::from([
            (WordSource::Table, tables as u64),
            (WordSource::Name, labelled.max(used.len() as u64)),
            (WordSource::Synonym, with_synonyms),
            (WordSource::Parent, with_parent),
            (WordSource::Sibling, with_parent),
        ]);
        let mut notes = Vec::from_iter(
            (passed_over > 0)
                .then(|| format!("passed over {passed_over} beside the lexicon's files")),
        );
        for (vocabulary, [sets, taken]) in vocabularies.iter().zip(found) {
            *sizes.entry(vocabulary.source()).or_default() += sets;
            notes.push(format!(
                "{}: {taken} of its {sets} sets of synonyms name a concept of the KB",
                vocabulary.name()
            ));
        }
        concepts.values_mut().for_each(MergedConcept::drop_repeats);
        stop.check()?;
        let concepts = concepts.into_iter().map(|((_, key), concept)| (key, concept)).collect();
        Ok(Lexicon {
            entries: Entries { concepts, families, sizes: sizes.into_iter().collect() },
            derived: BTreeMap::new(),
            notes,
            corrections: corrections.into_iter().map(|(name, row)| (key(&name), row)).collect(),
            candidates: Candidates::of(heads, wordnet)?,
            passed_back,
        })
    }

    /// The place of a concept among the entries.
    pub fn index(&self, kind: ConceptKind, key: &str) -> Option<usize> {
        self.entries
            .concepts
            .binary_search_by(|(own, concept)| (concept.kind, own.as_str()).cmp(&(kind, key)))
            .ok()
    }

    /// Makes the choices that need the counts. This adds no term.
    pub fn settle(&mut self, kb: &Kb, sightings: impl Fn(&str) -> u64, nouns: &ArchivedNouns) {
        self.derived = self.candidates.choose(sightings);
        let derive: &Derive = &|word| self.derived.get(word).cloned();
        for ((kind, key), event) in
            events_by_type(kb).into_iter().filter(|_| !self.derived.is_empty())
        {
            if let Some(index) = self.index(kind, &key) {
                self.entries.concepts[index].1.add_name(own_rows::of_event(event, derive));
            }
        }
        for ((kind, key), rows) in std::mem::take(&mut self.passed_back) {
            let Some(index) = self.index(kind, &key) else { continue };
            let concept = &mut self.entries.concepts[index].1;
            let own = concept.entries.iter().filter(|entry| entry.row.is_said);
            let own: Vec<Row> =
                own.map(|entry| as_written(concept, &entry.row, entry.source, nouns)).collect();
            let words = |row: &Row| (row.verb.clone(), row.noun.clone(), row.plural.clone());
            if !own.iter().map(words).eq(rows.iter().map(words)) {
                let place = concept.table_rows();
                concept.entries[place..].iter_mut().for_each(|entry| entry.row.is_said = false);
                concept.entries.splice(
                    place..place,
                    rows.into_iter().map(|row| Entry { row, source: WordSource::Table }),
                );
            }
        }
    }
}

/// The concepts that the KB's events name, as yet without words.
fn used_concepts(kb: &Kb) -> Concepts {
    let mut mentions = Vec::new();
    for event in kb.all_events() {
        mentions.push((
            ConceptKind::Event,
            event.event.as_str(),
            event.words.as_ref().map(|words| &words.label),
            None,
        ));
        for arg in &event.args {
            let label = arg.words.label.as_ref();
            mentions.extend(
                arg.filler
                    .entity()
                    .map(|name| (ConceptKind::Entity, name, label, label.and(arg.class.as_ref()))),
            );
            let others = arg.words.of.iter();
            mentions.extend(others.map(|other| {
                (
                    ConceptKind::Entity,
                    other.name.as_str(),
                    other.label.as_ref(),
                    other.class.as_ref(),
                )
            }));
        }
    }
    mentions.sort_unstable();
    mentions.dedup();
    let concept = |(kind, name, label, class): (_, _, Option<&String>, Option<&String>)| {
        let (label, class) = (label.cloned(), class.cloned());
        (
            (kind, key(name)),
            MergedConcept { label, class, is_used: true, ..MergedConcept::new(name, kind) },
        )
    };
    let mut concepts: Vec<(Key, MergedConcept)> = mentions.into_iter().map(concept).collect();
    // Of the names that have one key, the first is kept. A map that is made at once has no slack.
    concepts.sort_by(|(a, _), (b, _)| a.cmp(b));
    concepts.dedup_by(|(later, _), (kept, _)| later == kept);
    let mut concepts = Concepts::from_iter(concepts);
    // What an event's label calls a participant is counted as that participant.
    for event in kb.all_events() {
        for (name, called) in
            event.args.iter().filter_map(|arg| arg.filler.entity().zip(arg.words.called.as_ref()))
        {
            let row = own_rows::matched(called, ConceptKind::Entity);
            concepts
                .entry((ConceptKind::Entity, key(name)))
                .and_modify(|concept| concept.add(Entry { row, source: WordSource::Synonym }));
        }
    }
    concepts
}

/// One event of each type: the first that has the most of its own words.
fn events_by_type(kb: &Kb) -> BTreeMap<Key, &Event> {
    let rank = |event: &Event| {
        (event.words.as_ref().is_some_and(|words| words.core.is_none()), event.event.clone())
    };
    let mut events: BTreeMap<Key, &Event> = BTreeMap::new();
    for event in kb.all_events() {
        let kept = events.entry((ConceptKind::Event, key(&event.event))).or_insert(event);
        if rank(event) < rank(kept) {
            *kept = event;
        }
    }
    events
}

/// Adds the rows of the user's tables, and returns those that were passed back to be said.
fn add_tables(
    concepts: &mut Concepts,
    rows: Vec<(String, ConceptKind, Entry)>,
    kb: &Kb,
) -> BTreeMap<Key, Vec<Row>> {
    let mut passed_back: BTreeMap<Key, Vec<Row>> = BTreeMap::new();
    for (name, kind, entry) in rows {
        // A row may name a concept by its IRI or its label.
        let meant =
            kb.ontology.resolve(&name).into_iter().map(|name| (kind, key(kb.ontology.short(name))));
        let mut keys: BTreeSet<Key> = meant.filter(|key| concepts.contains_key(key)).collect();
        let own = (kind, key(&name));
        if keys.is_empty() || concepts.contains_key(&own) {
            keys.insert(own);
        }
        for key in keys {
            let concept =
                concepts.entry(key.clone()).or_insert_with(|| MergedConcept::new(&name, kind));
            match entry.source {
                _ if entry.row.is_empty() => {}
                WordSource::Table => {
                    let place = concept.table_rows();
                    concept.entries.insert(place, entry.clone());
                }
                _ if entry.row.is_said => {
                    passed_back.entry(key).or_default().push(entry.row.clone())
                }
                // The name gives these rows again.
                WordSource::Name if concept.is_used => {}
                _ => concept.add(entry.clone()),
            }
        }
    }
    passed_back
}

impl MergedConcept {
    /// How many of its entries are from the user's tables. They come first.
    fn table_rows(&self) -> usize {
        self.entries.partition_point(|entry| entry.source == WordSource::Table)
    }

    /// Whether the user's tables have words to say for it.
    fn is_written(&self) -> bool {
        self.entries.iter().any(|entry| entry.source == WordSource::Table && entry.row.is_said)
    }

    /// Adds a row, unless its source has given the same words already.
    /// It may repeat an entry, until [`drop_repeats`](Self::drop_repeats).
    pub(super) fn add(&mut self, entry: Entry) {
        if !entry.row.is_empty() {
            self.entries.push(entry);
        }
    }

    fn drop_repeats(&mut self) {
        let mut seen = BTreeSet::new();
        let is_new = self.entries.iter().map(|Entry { row, source }| {
            *source == WordSource::Table || seen.insert((source, &row.verb, &row.noun))
        });
        let mut is_new = is_new.collect::<Vec<bool>>().into_iter();
        self.entries.retain(|_| is_new.next() == Some(true));
    }

    /// Sets the rows of its name. Where the user has words for it, only a label is still counted.
    fn add_name(&mut self, mut rows: Vec<Row>) {
        if self.is_written() {
            rows.truncate(usize::from(self.label.is_some()));
            rows.iter_mut().for_each(|row| {
                *row = Row { noun: std::mem::take(&mut row.noun), ..Row::default() }
            });
        }
        self.entries.retain(|entry| entry.source != WordSource::Name);
        let place = self.table_rows();
        self.entries.reserve_exact(rows.len());
        self.entries.splice(
            place..place,
            rows.into_iter().map(|row| Entry { row, source: WordSource::Name }),
        );
    }
}
