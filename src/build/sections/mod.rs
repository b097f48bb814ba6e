//! Joins counts, which are keyed by terms, with the knowledge base and its roles, into a model.
//!
//! Everything is summed in sorted order, so equal inputs give equal bytes.

mod cases;
mod concepts;
mod learn;
mod paper;
mod sources;
mod verbs;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use framewright_core::fold::term_key;
use framewright_core::stop::Stop;
use framewright_core::store::Writer;
use framewright_pipeline::counts::{NounUse, Predicate, WordKey};
use framewright_pipeline::{Counts, Terms};
use rkyv::rancor::Failure;

use super::discard::discard;
use super::learning;
use super::overrides::Overrides;
use super::role_table::Described;
use crate::english::nouns;
use crate::error::Error;
use crate::event::ids::{NAME, is_code};
use crate::kb::knowledge_base::Kb;
use crate::lexicon::merge::Lexicon;
use crate::model::lexicon::{Concept, ConceptKind, WordSource};
use crate::model::sections::*;
use sources::{Sources, rows_of};

/// Everything that a model is made of, besides the counts.
pub struct Inputs {
    pub kb: Kb,
    pub lexicon: Lexicon,
    pub roles: BTreeMap<String, Described>,
    pub roots: Vec<String>,
    pub pins: Overrides,
    /// The folder of WordNet, if there is one to use.
    pub wordnet: Option<PathBuf>,
}

impl Inputs {
    pub fn write(
        self,
        terms: &Terms,
        counts: &Counts,
        mut writer: Writer,
        stop: &Stop,
    ) -> Result<(), Error> {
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
        writer.add_bounded(&nouns)?;
        writer.add_bounded(&Roots(roots))?;
        let unlearnt = lexicon.corrections.iter().filter(|(_, row)| row.is_empty());
        let (pinned, corrections) = pins.into_sections(unlearnt.map(|own| own.0.clone()).collect());
        writer.add_bounded(&pinned)?;
        if let Some(corrections) = corrections {
            writer.add_bounded(&corrections)?;
        }
        stop.check()?;
        if let Some(cases) = &counts.cases {
            cases::write(cases, (&kb, &lexicon.entries), wordnet.as_deref(), &mut writer, stop)?;
        }
        stop.check()?;
        let (learnt, quotes) = learning::learn(&kb, &lexicon, terms, counts, stop)?;
        writer.add_bounded(&learnt)?;
        writer.add_bounded(&quotes)?;
        writer.add_bounded(&learning::prepositions::count(terms, counts))?;
        let concepts = concepts::counted_terms(&lexicon.entries, terms, counts);
        stop.check()?;
        let sources =
            Sources { kb: &kb, lexicon: &lexicon, terms, counts, roles: &roles, concepts };
        sources.write(&mut writer, stop)?;
        drop(sources);
        // The events come last, so that the text of each can take the memory of those before it.
        let json =
            |event| serde_json::to_string(&event).expect("an event is plain data").as_str().into();
        writer.add_bounded(&Events(stop.cut_short(kb.graph.into_events()).map(json).collect()))?;
        stop.check()?;
        writer.finish()?;
        discard((kb.ontology, lexicon));
        Ok(())
    }
}

impl Sources<'_> {
    fn write(&self, writer: &mut Writer, stop: &Stop) -> Result<(), Error> {
        let facts = self.facts();
        stop.check()?;
        let totals = self.counts.totals;
        writer.add_bounded(&Summary {
            sentences: totals.sentences,
            documents: self.counts.document_count(),
            matched_sentences: totals.matched,
            broken_sentences: totals.broken,
            oversized_frames: totals.oversized_frames,
            events: self.kb.graph.events().len() as u64,
            terms: self.terms.len() as u64,
        })?;
        writer.add_bounded(&Words {
            events: self.written(ConceptKind::Event),
            entities: self.written(ConceptKind::Entity),
        })?;
        writer.add_bounded(&self.lexicon.entries)?;
        writer.add_bounded(&DerivedVerbs(self.lexicon.derived.clone().into_iter().collect()))?;
        writer.add_bounded(&self.labels())?;
        stop.check()?;
        writer.add_bounded(&self.kb.ontology.taxonomy())?;
        writer.add_bounded(&self.parts())?;
        writer.add_bounded(&paper::build(self, &facts))?;
        stop.check()?;
        let verbs = verbs::build(self, &facts);
        stop.check()?;
        let user =
            self.roles.iter().map(|(key, role)| (key.clone(), role.profile.clone())).collect();
        writer
            .add_bounded(&Roles { user, learnt: learn::undescribed_roles(self, &facts, &verbs) })?;
        let clauses =
            self.roles.iter().filter_map(|(key, role)| Some((key.clone(), role.clause.clone()?)));
        writer.add_bounded(&Clauses(clauses.collect()))?;
        writer.add_bounded(&verbs)?;
        Ok(writer.add_bounded(&self.examples())?)
    }

    /// The rows of the user's tables.
    fn written(&self, kind: ConceptKind) -> Vec<(String, Concept)> {
        let concepts = self.concepts_of(kind).map(|(_, key, concept)| {
            let entries = concept.entries.iter().filter(|entry| entry.source == WordSource::Table);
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
            // A database names its ids itself, as the nodes of KGX do.
            let is_named = |text: &&String| {
                self.kb.ontology.label(name).is_some()
                    || class.as_deref() == Some(NAME) && name.contains(':') && !is_code(text)
            };
            if let Some(text) =
                label.as_ref().filter(|text| !labels.contains_key(name) && is_named(text))
            {
                labels.insert(name.clone(), Label { text: text.clone(), class: class.clone() });
            }
        }
        // Annotations that are given to `generate` may use any term, also by an id that it once had.
        let ontology = &self.kb.ontology;
        let is_current = |name: &str| ontology.node(name).is_some_and(|node| !node.is_obsolete);
        let names = ontology.nodes().map(|(name, _)| name).chain(ontology.primary_ids.keys());
        for name in names.filter(|name| is_code(name) && is_current(name)) {
            if let Some(text) = ontology.label(name).filter(|_| !name.contains('/')) {
                let class = ontology.entity_type(name, Some(text)).map(String::from);
                labels.entry(name.clone()).or_insert_with(|| Label { text: text.into(), class });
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
