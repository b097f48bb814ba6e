//! Counts the prepositions that each noun stands after.

use std::collections::BTreeMap;

use foldhash::HashMap;
use framewright_pipeline::{Counts, Terms};

use crate::english::nouns;
use crate::model::learnt::{NEAR_SYNONYMS, Prepositions};
use crate::model::sections::{ANY_KIND, FillerCount, entity_kind};

/// The rows that are kept, which bounds the start of `generate`.
const MOST_ROWS: usize = 50_000;

/// A phrase also counts for its head.
pub fn count(terms: &Terms, counts: &Counts) -> Prepositions {
    let mut by_term: HashMap<_, u64> = HashMap::default();
    let slots = NEAR_SYNONYMS.concat();
    for (link, count) in counts.links.iter().filter(|(link, _)| slots.contains(&link.slot)) {
        *by_term.entry((link.entity, link.slot)).or_default() += count;
    }
    let mut by_kind: BTreeMap<_, u64> = BTreeMap::new();
    for ((term, slot), count) in by_term {
        let (key, head) = (terms[term].key(), &terms[term].key()[nouns::head(terms[term].key())]);
        let kinds = [ANY_KIND, entity_kind(key)]
            .into_iter()
            .chain((head != key).then(|| entity_kind(head)));
        kinds.for_each(|kind| *by_kind.entry((kind, slot)).or_default() += count);
    }
    let mut rows = Vec::from_iter(by_kind);
    rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    rows.truncate(MOST_ROWS);
    rows.sort_unstable();
    let row = |((kind, slot), count): (_, u64)| FillerCount {
        kind,
        slot,
        count: count.try_into().unwrap_or(u32::MAX),
    };
    Prepositions(rows.into_iter().map(row).collect())
}
