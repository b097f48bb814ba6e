//! Joins counts, which are keyed by terms, with the knowledge base and its roles, into a model.
//!
//! Everything is summed in sorted order, so equal inputs give equal bytes.

mod learn;
mod paper;
mod verbs;

use std::collections::{BTreeMap, BTreeSet};

use framewright_core::store::{StoreError, Writer};
use framewright_pipeline::counts::NounUse;
use framewright_pipeline::{Counts, TermId, TermKind, Terms};

use super::sections::*;
use crate::english::nouns;
use crate::kb::Kb;
use crate::lexicon::{self, Concept, Kind, Lexicon};
use crate::roles::{self, Profile};

/// Everything that a model is made of.
pub struct Sources<'s> {
    pub kb: &'s Kb,
    pub lexicon: &'s Lexicon,
    pub terms: &'s Terms,
    pub counts: &'s Counts,
    pub profiles: &'s BTreeMap<String, Profile>,
}

/// One participant of one event of the KB, in terms.
struct Fact<'s> {
    /// The event's key.
    event: String,
    role: &'s str,
    class: Option<&'s str>,
    /// Empty for a nested event.
    terms: Vec<TermId>,
}

impl Sources<'_> {
    pub fn write(&self, mut writer: Writer) -> Result<(), StoreError> {
        let facts = self.facts();
        let totals = self.counts.totals;
        writer.add(&Summary {
            sentences: totals.sentences,
            documents: self.counts.documents.len() as u64,
            matched_sentences: totals.matched,
            broken_sentences: totals.broken,
            oversized_frames: totals.oversized_frames,
            events: self.kb.events.len() as u64,
            terms: self.terms.len() as u64,
        })?;
        let json = self
            .kb
            .events
            .iter()
            .map(|event| serde_json::to_string(event).expect("an event is plain data"));
        writer.add(&Events(json.collect()))?;
        writer.add(&words(&self.lexicon.written))?;
        writer.add(&NamedWords(words(&self.lexicon.named)))?;
        writer.add(&self.parts())?;
        writer.add(&paper::build(self, &facts))?;
        let verbs = verbs::build(self, &facts);
        let user = self.profiles.clone().into_iter().collect();
        writer.add(&Roles { user, learnt: learn::undescribed_roles(self, &facts, &verbs) })?;
        writer.add(&verbs)?;
        writer.add(&self.nouns())?;
        writer.add(&self.examples())?;
        writer.finish()
    }

    /// The profile that a table gives a role: the user's, or else the shipped one.
    fn listed_profile(&self, role: &str) -> Option<&Profile> {
        self.profiles.get(&roles::key(role)).or_else(|| roles::shipped(role))
    }

    /// The terms of a concept, each once.
    fn terms_of(&self, key: &(String, Kind)) -> Vec<TermId> {
        let kind = if key.1 == Kind::Event { TermKind::Event } else { TermKind::Entity };
        let words = self.lexicon.rows(key).flat_map(|row| [&row.verb, &row.noun]);
        words
            .filter_map(|word| self.terms.id(kind, word))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    fn facts(&self) -> Vec<Fact<'_>> {
        let mut facts = Vec::new();
        for event in self.kb.all_events() {
            let key = lexicon::key(&event.event);
            facts.extend(event.args.iter().map(|arg| {
                Fact {
                    event: key.clone(),
                    role: &arg.role,
                    class: arg.class.as_deref(),
                    terms: arg
                        .filler
                        .entity()
                        .map(|name| self.terms_of(&(lexicon::key(name), Kind::Entity)))
                        .unwrap_or_default(),
                }
            }));
        }
        facts
    }

    fn parts(&self) -> Parts {
        let mut parts: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for (whole, part) in self.kb.all_events().flat_map(|event| &event.parts) {
            parts.entry(whole).or_default().insert(part);
        }
        Parts(
            parts
                .into_iter()
                .map(|(whole, parts)| (whole.into(), parts.into_iter().map(String::from).collect()))
                .collect(),
        )
    }

    fn nouns(&self) -> Nouns {
        let (mut terms, mut heads) = (BTreeMap::new(), BTreeMap::new());
        for &(term, usage) in &self.counts.nouns {
            let key = self.terms[term].key();
            terms.insert(key, usage);
            *heads.entry(&key[nouns::head(key)]).or_default() += usage;
        }
        let stored = |(key, usage): (&str, NounUse)| {
            let NounUse { bare, indefinite, definite, plural, adjective, lower_case, capitalised } =
                usage;
            (
                key.to_owned(),
                NounCounts {
                    bare,
                    indefinite,
                    definite,
                    plural,
                    adjective,
                    lower_case,
                    capitalised,
                },
            )
        };
        Nouns {
            terms: terms.into_iter().map(stored).collect(),
            heads: heads.into_iter().map(stored).collect(),
        }
    }

    fn examples(&self) -> Examples {
        let samples = self.counts.examples.iter().map(|(term, examples)| {
            let examples = examples.iter().map(|e| Example {
                frame: e.frame,
                document: e.document.clone(),
                text: e.text.clone(),
            });
            (self.terms[*term].key().to_owned(), examples.collect())
        });
        // Event terms are numbered in the order of their keys.
        Examples(samples.collect())
    }
}

fn words(concepts: &BTreeMap<(String, Kind), Concept>) -> Words {
    let of_kind = |kind| {
        let concepts = concepts.iter().filter(|(key, _)| key.1 == kind);
        concepts.map(|((key, _), concept)| (key.clone(), concept.clone())).collect()
    };
    Words { events: of_kind(Kind::Event), entities: of_kind(Kind::Entity) }
}

/// The rows of a sorted table whose key starts with `prefix`.
fn rows_of<K, P: Ord>(table: &[(K, u64)], prefix: P, prefix_of: impl Fn(&K) -> P) -> &[(K, u64)] {
    let rest = &table[table.partition_point(|(key, _)| prefix_of(key) < prefix)..];
    &rest[..rest.partition_point(|(key, _)| prefix_of(key) == prefix)]
}

/// Gives event types with equal `words` one shared entry, made by `make`.
fn shared_by_events<W: Ord, T>(
    sources: &Sources,
    words: impl Fn(&(String, Kind)) -> W,
    make: impl Fn(&W) -> T,
) -> (Vec<(String, u32)>, Vec<T>) {
    let (mut indices, mut entries) = (BTreeMap::new(), Vec::new());
    let events = sources.lexicon.keys(Kind::Event).into_iter().map(|key| {
        let index = indices.entry(words(key)).or_insert_with_key(|words| {
            entries.push(make(words));
            entries.len() as u32 - 1
        });
        (key.0.clone(), *index)
    });
    (events.collect(), entries)
}
