//! What every section is made from: the events, their words and the counts of those words.

use std::collections::BTreeMap;

use framewright_pipeline::{Counts, TermId, Terms};

use super::concepts::ConceptTerms;
use crate::build::role_table::Described;
use crate::event::Arg;
use crate::event::roles::{self, Profile};
use crate::kb::knowledge_base::Kb;
use crate::lexicon::{self, merge::Lexicon};
use crate::model::lexicon::{ConceptKind, MergedConcept};

pub struct Sources<'s> {
    pub kb: &'s Kb,
    pub lexicon: &'s Lexicon,
    pub terms: &'s Terms,
    pub counts: &'s Counts,
    pub roles: &'s BTreeMap<String, Described>,
    /// By the index of the concept in the lexicon.
    pub concepts: Vec<ConceptTerms>,
}

/// One participant of one event of the KB, in terms.
pub struct Fact<'s> {
    /// The index of the event's type in the lexicon.
    pub event: usize,
    pub arg: &'s Arg,
    /// `None` for a nested event.
    pub terms: Option<&'s ConceptTerms>,
}

impl Fact<'_> {
    pub fn own_terms(&self) -> impl Iterator<Item = TermId> {
        self.terms.into_iter().flat_map(|terms| &terms.own).copied()
    }
}

impl Sources<'_> {
    /// The profile that a table gives a role: the user's, or else the shipped one.
    pub fn listed_profile(&self, arg: &Arg) -> Option<&Profile> {
        let users =
            roles::keys_for(arg).find_map(|key| self.roles.get(&key)).map(|role| &role.profile);
        users.or_else(|| roles::shipped_for(arg).map(|role| &role.profile))
    }

    /// The concepts of a kind, each with its index and its key.
    pub fn concepts_of(
        &self,
        kind: ConceptKind,
    ) -> impl Iterator<Item = (usize, &String, &MergedConcept)> {
        let all = self.lexicon.entries.concepts.iter().enumerate();
        all.map(|(index, (key, concept))| (index, key, concept))
            .filter(move |(.., concept)| concept.kind == kind)
    }

    pub fn facts(&self) -> Vec<Fact<'_>> {
        let index = |kind, name: &str| self.lexicon.index(kind, &lexicon::key(name));
        let mut facts = Vec::new();
        for event in self.kb.all_events() {
            let Some(own) = index(ConceptKind::Event, &event.event) else { continue };
            facts.extend(event.args.iter().map(|arg| {
                let entity = arg.filler.entity().and_then(|name| index(ConceptKind::Entity, name));
                Fact { event: own, arg, terms: entity.map(|entity| &self.concepts[entity]) }
            }));
        }
        facts
    }
}

/// The rows of a sorted table whose key starts with `prefix`.
pub fn rows_of<K, P: Ord>(
    table: &[(K, u64)],
    prefix: P,
    prefix_of: impl Fn(&K) -> P,
) -> &[(K, u64)] {
    let rest = &table[table.partition_point(|(key, _)| prefix_of(key) < prefix)..];
    &rest[..rest.partition_point(|(key, _)| prefix_of(key) == prefix)]
}
