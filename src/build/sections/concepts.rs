//! The terms of each concept that the corpus has, found once for all the sections.

use framewright_pipeline::{Counts, TermId, Terms};

use crate::model::lexicon::{ConceptKind, Entries, Row, siblings};

/// Each list is sorted and has no repeats.
pub struct ConceptTerms {
    /// Its names and their synonyms.
    pub own: Vec<TermId>,
    /// Those and its relatives' names, as the paper has them.
    pub all: Vec<TermId>,
}

/// In the order of the entries' concepts.
pub fn counted_terms(entries: &Entries, terms: &Terms, counts: &Counts) -> Vec<ConceptTerms> {
    let mut is_counted = vec![false; terms.len()];
    let events = counts.event_frames.iter().map(|(key, _)| key.event);
    let fillers = counts.event_fillers.iter().map(|(key, _)| key.entity);
    for term in events.chain(fillers).chain(counts.links.iter().map(|(filler, _)| filler.entity)) {
        is_counted[term.index()] = true;
    }
    let ids = |row: &Row, kind: ConceptKind| -> Vec<TermId> {
        row.term_ids(kind, terms).filter(|term| is_counted[term.index()]).collect()
    };
    let families: Vec<(Vec<TermId>, Vec<Vec<TermId>>)> = (entries.families.iter())
        .map(|family| {
            (
                ids(&family.parent, family.kind),
                family.children.iter().map(|row| ids(row, family.kind)).collect(),
            )
        })
        .collect();
    let concepts = entries.concepts.iter().map(|(_, concept)| {
        let (mut own, mut all) = (Vec::new(), Vec::new());
        for entry in &concept.entries {
            (if entry.source.is_relative() { &mut all } else { &mut own })
                .extend(ids(&entry.row, concept.kind));
        }
        all.extend(&own);
        for &(family, place) in &concept.places {
            let (parent, children) = &families[family as usize];
            all.extend(
                siblings(place as usize, children.len())
                    .flat_map(|other| &children[other])
                    .chain(parent),
            );
        }
        for list in [&mut own, &mut all] {
            list.sort_unstable();
            list.dedup();
        }
        ConceptTerms { own, all }
    });
    concepts.collect()
}
