//! How each verb is used: its voices, its prepositions, its whole frames, and what fills its slots.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use framewright_core::fold::term_key;
use framewright_core::{Slot, SlotSet};
use framewright_pipeline::counts::{Link as SlotFiller, Predicate, WordKey};
use framewright_pipeline::{TermId, TermKind};

use super::sources::{Fact, Sources, rows_of};
use crate::event::roles::{Class, is_oblique};
use crate::model::Voice;
use crate::model::lexicon::{ConceptKind, Entry, MergedConcept, WordSource};
use crate::model::sections::{ANY_KIND, FillerCount, Usage, Verbs, entity_kind, type_kind};

/// The verbs that are kept besides the lexicon's. With the next two limits, this bounds the section,
/// and so the start of `generate`, however large the corpus.
const MAX_VERBS: usize = 8000;
const MAX_FRAMES: usize = 128;
const MAX_FILLERS: usize = 1024;
/// What is assumed of intransitive subjects that say nothing: in this field more of them move and
/// change than act.
const UNDERGOING_PRIOR: f64 = 0.6;

/// The voice of a mined clause. A verb with no dependent at all shows none.
fn voice_of(slots: SlotSet) -> Option<Voice> {
    match slots {
        _ if slots.has(Slot::Auxpass) => Some(Voice::Passive),
        _ if slots.has(Slot::Dobj) || slots.has(Slot::Complement) => Some(Voice::Transitive),
        _ => (!slots.is_empty()).then_some(Voice::Intransitive),
    }
}

/// The voice-neutral slot of a filler. That of an intransitive subject depends on the verb.
pub fn neutral_slot(filler: &SlotFiller, subjects_undergo: bool) -> Option<Slot> {
    match (filler.slot, filler.predicate.is_noun) {
        (Slot::PrepOf, true) => Some(Slot::Dobj),
        (Slot::PrepBy, true) => Some(Slot::Nsubj),
        (Slot::Nsubj, false) if !filler.transitive && subjects_undergo => Some(Slot::Dobj),
        (Slot::Nsubj | Slot::Nsubjpass | Slot::Dobj | Slot::Agent, false) => {
            Some(filler.slot.voice_neutral())
        }
        (slot, _) => is_oblique(slot).then_some(slot.voice_neutral()),
    }
}

/// The predicates of an event type that the corpus has: its own verbs, and the nouns that `keep`
/// accepts.
pub fn predicates_of(
    sources: &Sources,
    event: &MergedConcept,
    keep: impl Fn(&Entry) -> bool,
) -> BTreeSet<(String, bool)> {
    let entries = event.entries.iter().filter(|entry| !entry.source.is_relative());
    let words = entries
        .flat_map(|entry| [(&entry.row.verb, false, true), (&entry.row.noun, true, keep(entry))]);
    let is_counted = |(word, _): &(String, bool)| {
        sources.counts.words.binary_search_by_key(&WordKey::of(word), |(key, _)| *key).is_ok()
    };
    words
        .filter(|(word, _, kept)| *kept && !word.is_empty())
        .map(|(word, is_noun, _)| (term_key(word), is_noun))
        .filter(is_counted)
        .collect()
}

/// How each event type's words are used together. Types with the same words share one entry.
fn classes(builder: &Builder) -> (Vec<(String, u32)>, Vec<Usage>) {
    let (mut indices, mut classes) = (BTreeMap::new(), Vec::new());
    let events = builder.sources.concepts_of(ConceptKind::Event).map(|(_, key, event)| {
        // A `match` noun may be anything that hints at the event ("role in"), so its prepositions do
        // not count. Of a name only the head counts, which thousands of types may share.
        let head = event.entries.iter().rfind(|entry| entry.source == WordSource::Name);
        let is_kept = |entry: &Entry| {
            if entry.source == WordSource::Name { Some(entry) == head } else { entry.row.is_said }
        };
        let index = indices
            .entry(predicates_of(builder.sources, event, is_kept))
            .or_insert_with_key(|predicates| {
                classes.push(builder.usage(predicates));
                classes.len() as u32 - 1
            });
        (key.clone(), *index)
    });
    (events.collect(), classes)
}

pub fn fillers_of<'s>(sources: &Sources<'s>, word: &str, is_noun: bool) -> &'s [(SlotFiller, u64)] {
    rows_of(&sources.counts.links, Predicate { word: WordKey::of(word), is_noun }, |filler| {
        filler.predicate
    })
}

/// What the KB says of an entity term.
#[derive(Default)]
struct Entity<'s> {
    types: BTreeMap<&'s str, u64>,
    acts: u64,
    undergoes: u64,
}

struct Builder<'s> {
    sources: &'s Sources<'s>,
    entities: HashMap<TermId, Entity<'s>>,
}

pub fn build(sources: &Sources, facts: &[Fact]) -> Verbs {
    let mut entities: HashMap<TermId, Entity> = HashMap::default();
    for fact in facts {
        let class = sources.listed_profile(fact.arg).map(|profile| profile.class);
        for term in fact.own_terms() {
            let entity = entities.entry(term).or_default();
            fact.arg.class.iter().for_each(|class| *entity.types.entry(class).or_default() += 1);
            entity.acts += u64::from(class.is_some_and(Class::acts));
            entity.undergoes += u64::from(class == Some(Class::Undergoer));
        }
    }
    let builder = Builder { sources, entities };

    let mut counts: HashMap<WordKey, u64> = HashMap::default();
    for (key, count) in sources.counts.frames.iter().filter(|(key, _)| !key.predicate.is_noun) {
        *counts.entry(key.predicate.word).or_default() += count;
    }
    let mut verbs: Vec<(&String, u64)> = sources
        .counts
        .words
        .iter()
        .filter_map(|(key, word)| Some((word, *counts.get(key)?)))
        .collect();
    verbs.sort_unstable_by_key(|&(verb, count)| (Reverse(count), verb));
    let is_kept = |&(rank, (verb, _)): &(usize, (&String, u64))| {
        rank < MAX_VERBS || sources.terms.id(TermKind::Event, verb).is_some()
    };
    let kept: BTreeSet<(String, bool)> = verbs
        .into_iter()
        .enumerate()
        .filter(is_kept)
        .map(|(_, (verb, _))| (verb.clone(), false))
        .collect();

    let (events, classes) = classes(&builder);
    Verbs {
        verbs: kept.iter().map(|verb| (verb.0.clone(), builder.usage([verb]))).collect(),
        events,
        classes,
        all: builder.usage(&kept),
    }
}

impl Builder<'_> {
    fn usage<'p>(&self, predicates: impl IntoIterator<Item = &'p (String, bool)>) -> Usage {
        let mut usage = Usage::default();
        let (mut obliques, mut frames) = (BTreeMap::new(), BTreeMap::new());
        let (mut fillers, mut filled) = (BTreeMap::new(), BTreeMap::new());
        let mut by_voice: BTreeMap<u64, [u64; 2]> = BTreeMap::new();
        let (mut subjects, mut undergoing) = (1.0, UNDERGOING_PRIOR);
        for (word, is_noun) in predicates {
            let predicate = Predicate { word: WordKey::of(word), is_noun: *is_noun };
            for (key, count) in rows_of(&self.sources.counts.frames, predicate, |key| key.predicate)
            {
                let marks_object = |slot| *is_noun && matches!(slot, Slot::PrepOf | Slot::PrepBy);
                let slots: SlotSet = key
                    .slots
                    .iter()
                    .map(Slot::voice_neutral)
                    .filter(|&slot| is_oblique(slot) && !marks_object(slot))
                    .collect();
                if let Some(voice) = voice_of(key.slots).filter(|_| !is_noun) {
                    usage.clauses[voice as usize] += count;
                    *frames.entry(voice.frame(slots, key.slots.has(Slot::Agent))).or_default() +=
                        count;
                } else if !is_noun || slots.is_empty() && !key.slots.has(Slot::PrepOf) {
                    continue;
                }
                usage.heads += count;
                slots.iter().for_each(|slot| *obliques.entry(slot).or_default() += count);
            }
            let seen_in_slots = fillers_of(self.sources, word, *is_noun);
            let (seen, undergo) = self.intransitive_subjects(seen_in_slots);
            (subjects, undergoing) = (subjects + seen, undergoing + undergo);
            for (filler, count) in seen_in_slots {
                let Some(slot) =
                    neutral_slot(filler, (undergo + UNDERGOING_PRIOR) / (seen + 1.0) >= 0.5)
                else {
                    continue;
                };
                *filled.entry(slot).or_default() += count;
                let voice = match filler.slot {
                    Slot::Nsubj if !filler.transitive && !is_noun => Some(0),
                    Slot::Nsubjpass => Some(1),
                    _ => None,
                };
                for kind in self.kinds(filler.entity) {
                    *fillers.entry((kind, slot)).or_default() += count;
                }
                for (voice, kind) in voice.into_iter().flat_map(|voice| {
                    self.kinds(filler.entity).chain([ANY_KIND]).map(move |kind| (voice, kind))
                }) {
                    by_voice.entry(kind).or_default()[voice] += count;
                }
            }
        }
        let filler = |((kind, slot), count): (_, u64)| FillerCount {
            kind,
            slot,
            count: count.try_into().unwrap_or(u32::MAX),
        };
        Usage {
            obliques: obliques.into_iter().collect(),
            frames: commonest(frames, MAX_FRAMES, |count| count),
            subjects: commonest(by_voice, MAX_FILLERS, |[active, passive]| active + passive),
            undergoing_subjects: undergoing / subjects,
            fillers: commonest(fillers, MAX_FILLERS, |count| count)
                .into_iter()
                .map(filler)
                .collect(),
            filled: filled.into_iter().collect(),
            ..usage
        }
    }

    /// The term itself, and its commonest type in the KB.
    fn kinds(&self, term: TermId) -> impl Iterator<Item = u64> {
        let types = self.entities.get(&term).into_iter().flat_map(|entity| &entity.types);
        let commonest = types.max_by_key(|&(_, count)| count).map(|(class, _)| type_kind(class));
        commonest.into_iter().chain([entity_kind(self.sources.terms[term].key())])
    }

    /// How many of a verb's intransitive subjects can be judged, and how many of those undergo it.
    /// One undergoes as far as it is also seen as the verb's object, and not as its agent; the KB's
    /// roles count as one more sighting.
    fn intransitive_subjects(&self, fillers: &[(SlotFiller, u64)]) -> (f64, f64) {
        let mut seen: BTreeMap<TermId, [f64; 3]> = BTreeMap::new();
        for (filler, count) in fillers.iter().filter(|(filler, _)| !filler.predicate.is_noun) {
            let position = match filler.slot.voice_neutral() {
                Slot::Nsubj => usize::from(filler.transitive),
                Slot::Dobj => 2,
                _ => continue,
            };
            seen.entry(filler.entity).or_default()[position] += *count as f64;
        }
        seen.into_iter().fold(
            (0.0, 0.0),
            |(subjects, undergoing), (term, [alone, mut acts, mut undergoes])| {
                if let Some(entity) =
                    self.entities.get(&term).filter(|entity| entity.acts + entity.undergoes > 0)
                {
                    let share = entity.undergoes as f64 / (entity.acts + entity.undergoes) as f64;
                    (acts, undergoes) = (acts + 1.0 - share, undergoes + share);
                }
                if acts + undergoes == 0.0 {
                    (subjects, undergoing)
                } else {
                    (subjects + alone, undergoing + alone * undergoes / (acts + undergoes))
                }
            },
        )
    }
}

/// The `most` entries with the highest counts, in the order of their keys.
fn commonest<K: Ord + Copy, V: Ord + Copy>(
    counts: BTreeMap<K, V>,
    most: usize,
    total: fn(V) -> u64,
) -> Vec<(K, V)> {
    let mut entries = Vec::from_iter(counts);
    entries.sort_by_key(|&(_, count)| Reverse(total(count)));
    entries.truncate(most);
    entries.sort_unstable();
    entries
}
