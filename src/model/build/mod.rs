//! Joins counts, which are keyed by terms, with the knowledge base and its roles, into a model.
//!
//! Everything is summed in sorted order, so equal inputs give equal bytes.

pub mod cases;
mod concepts;
mod learn;
mod paper;
mod verbs;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use framewright_core::fold::term_key;
use framewright_core::store::{StoreError, Writer};
use framewright_pipeline::counts::{NounUse, Predicate, WordKey};
use framewright_pipeline::{Counts, TermId, Terms};
use rkyv::rancor::Failure;

use super::sections::*;
use crate::Error;
use crate::discard::discard;
use crate::english::nouns;
use crate::kb::{Arg, Kb};
use crate::lexicon::{self, Concept, Kind, Known, Lexicon, Source};
use crate::roles::{self, Described, Profile};
use concepts::ConceptTerms;

/// Everything that a model is made of, besides the counts.
pub struct Inputs {
    pub kb: Kb,
    pub lexicon: Lexicon,
    pub roles: BTreeMap<String, Described>,
    pub roots: Vec<String>,
    pub pins: BTreeMap<String, Pin>,
    /// The folder of WordNet, if there is one to use.
    pub wordnet: Option<PathBuf>,
}

struct Sources<'s> {
    kb: &'s Kb,
    lexicon: &'s Lexicon,
    terms: &'s Terms,
    counts: &'s Counts,
    roles: &'s BTreeMap<String, Described>,
    /// By the index of the concept in the lexicon.
    concepts: Vec<ConceptTerms>,
}

/// One participant of one event of the KB, in terms.
struct Fact<'s> {
    /// The index of the event's type in the lexicon.
    event: usize,
    arg: &'s Arg,
    /// `None` for a nested event.
    terms: Option<&'s ConceptTerms>,
}

impl Fact<'_> {
    fn own_terms(&self) -> impl Iterator<Item = TermId> {
        self.terms.into_iter().flat_map(|terms| &terms.own).copied()
    }
}

impl Inputs {
    pub fn write(self, terms: &Terms, counts: &Counts, mut writer: Writer) -> Result<(), Error> {
        let Inputs { kb, mut lexicon, roles, roots, pins, wordnet } = self;
        let nouns = noun_counts(terms, counts);
        let stored = rkyv::to_bytes::<Failure>(&nouns).expect("the counts of nouns fit in memory");
        let sightings = |verb: &str| {
            let predicate = Predicate { word: WordKey::of(&term_key(verb)), is_noun: false };
            rows_of(&counts.frames, predicate, |key| key.predicate)
                .iter()
                .map(|(_, count)| count)
                .sum()
        };
        lexicon.settle(
            &kb,
            sightings,
            rkyv::access::<_, Failure>(&stored).expect("they were just stored"),
        );
        writer.add(&nouns)?;
        writer.add(&Roots(roots))?;
        writer.add(&Pinned(pins.into_iter().collect()))?;
        if let Some(cases) = &counts.cases {
            cases::write(cases, (&kb, &lexicon.entries), wordnet.as_deref(), &mut writer)?;
        }
        let concepts = concepts::counted_terms(&lexicon.entries, terms, counts);
        let sources =
            Sources { kb: &kb, lexicon: &lexicon, terms, counts, roles: &roles, concepts };
        sources.write(writer)?;
        discard((kb, lexicon));
        Ok(())
    }
}

impl Sources<'_> {
    fn write(&self, mut writer: Writer) -> Result<(), StoreError> {
        let facts = self.facts();
        let totals = self.counts.totals;
        writer.add(&Summary {
            sentences: totals.sentences,
            documents: self.counts.document_count(),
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
        writer.add(&Words {
            events: self.written(Kind::Event),
            entities: self.written(Kind::Entity),
        })?;
        writer.add(&self.lexicon.entries)?;
        writer.add(&DerivedVerbs(self.lexicon.derived.clone().into_iter().collect()))?;
        writer.add(&self.labels())?;
        writer.add(&self.parts())?;
        writer.add(&paper::build(self, &facts))?;
        let verbs = verbs::build(self, &facts);
        let user =
            self.roles.iter().map(|(key, role)| (key.clone(), role.profile.clone())).collect();
        writer.add(&Roles { user, learnt: learn::undescribed_roles(self, &facts, &verbs) })?;
        let clauses =
            self.roles.iter().filter_map(|(key, role)| Some((key.clone(), role.clause.clone()?)));
        writer.add(&Clauses(clauses.collect()))?;
        writer.add(&verbs)?;
        writer.add(&self.examples())?;
        writer.finish()
    }

    /// The profile that a table gives a role: the user's, or else the shipped one.
    fn listed_profile(&self, arg: &Arg) -> Option<&Profile> {
        let users =
            roles::keys_for(arg).find_map(|key| self.roles.get(&key)).map(|role| &role.profile);
        users.or_else(|| roles::shipped_for(arg).map(|role| &role.profile))
    }

    /// The concepts of a kind, each with its index and its key.
    fn concepts_of(&self, kind: Kind) -> impl Iterator<Item = (usize, &String, &Known)> {
        let all = self.lexicon.entries.concepts.iter().enumerate();
        all.map(|(index, (key, concept))| (index, key, concept))
            .filter(move |(.., concept)| concept.kind == kind)
    }

    fn facts(&self) -> Vec<Fact<'_>> {
        let index = |kind, name: &str| self.lexicon.index(kind, &lexicon::key(name));
        let mut facts = Vec::new();
        for event in self.kb.all_events() {
            let Some(own) = index(Kind::Event, &event.event) else { continue };
            facts.extend(event.args.iter().map(|arg| {
                let entity = arg.filler.entity().and_then(|name| index(Kind::Entity, name));
                Fact { event: own, arg, terms: entity.map(|entity| &self.concepts[entity]) }
            }));
        }
        facts
    }

    /// The rows of the user's tables.
    fn written(&self, kind: Kind) -> Vec<(String, Concept)> {
        let concepts = self.concepts_of(kind).map(|(_, key, concept)| {
            let entries = concept.entries.iter().filter(|entry| entry.source == Source::Table);
            let rows = entries.map(|entry| entry.row.clone()).collect();
            (key.clone(), Concept { name: concept.name.clone(), kind, rows })
        });
        concepts.filter(|(_, concept)| !concept.rows.is_empty()).collect()
    }

    fn labels(&self) -> Labels {
        let concepts = self
            .lexicon
            .entries
            .concepts
            .iter()
            .map(|(_, concept)| (&concept.name, &concept.label, &concept.class));
        let args = self.kb.all_events().flat_map(|event| &event.args);
        let mut labels = BTreeMap::new();
        for (name, label, class) in
            concepts.chain(args.map(|arg| (&arg.role, &arg.words.role_label, &None)))
        {
            if let Some(text) = label
                .as_ref()
                .filter(|_| !labels.contains_key(name) && self.kb.ontology.label(name).is_some())
            {
                labels.insert(name.clone(), Label { text: text.clone(), class: class.clone() });
            }
        }
        Labels(labels.into_iter().collect())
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

fn noun_counts(all: &Terms, counts: &Counts) -> Nouns {
    let (mut terms, mut heads) = (BTreeMap::new(), BTreeMap::new());
    // Counts of format version 2 may have rows of zeros.
    for &(term, usage) in counts.nouns.iter().filter(|(_, usage)| *usage != NounUse::default()) {
        let key = all[term].key();
        terms.insert(key, usage);
        *heads.entry(&key[nouns::head(key)]).or_default() += usage;
    }
    let stored = |(key, usage): (&str, NounUse)| {
        let NounUse { bare, indefinite, definite, plural, adjective, lower_case, capitalised } =
            usage;
        (
            key.to_owned(),
            NounCounts { bare, indefinite, definite, plural, adjective, lower_case, capitalised },
        )
    };
    Nouns {
        terms: terms.into_iter().map(stored).collect(),
        heads: heads.into_iter().map(stored).collect(),
    }
}

/// The rows of a sorted table whose key starts with `prefix`.
fn rows_of<K, P: Ord>(table: &[(K, u64)], prefix: P, prefix_of: impl Fn(&K) -> P) -> &[(K, u64)] {
    let rest = &table[table.partition_point(|(key, _)| prefix_of(key) < prefix)..];
    &rest[..rest.partition_point(|(key, _)| prefix_of(key) == prefix)]
}
