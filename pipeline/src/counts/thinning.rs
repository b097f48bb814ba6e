//! Bounds the tables that would grow with the corpus and the lexicon together.
//!
//! A table of pairs that outgrows its limit keeps a half, a quarter and so on of the pairs, chosen by
//! their hashes, with their exact counts. The examples keep the first few of each term. In both cases a
//! part of a corpus keeps at least what the whole does, so the order of merging still does not matter.

use rkyv::{Archive, Deserialize, Serialize};

use super::examples::Example;
use super::rows::{EventFiller, Link};
use crate::TermId;

/// The two tables then take under 2 GB together, and under 8 GB while they are counted or merged.
pub const MOST_PAIR_ROWS: usize = if cfg!(test) { 200 } else { 29_000_000 };
/// They take about 250 MB in a model.
const ENOUGH_EXAMPLES: usize = if cfg!(test) { 50 } else { 1_000_000 };

/// How many times each table of pairs has been halved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Archive, Serialize, Deserialize)]
pub struct Thinning {
    pub event_fillers: u8,
    pub links: u8,
    /// It is stored in a section of its own.
    #[rkyv(with = rkyv::with::Skip)]
    pub statements: u8,
}

impl Thinning {
    pub fn max(self, other: Thinning) -> Thinning {
        Thinning {
            event_fillers: self.event_fillers.max(other.event_fillers),
            links: self.links.max(other.links),
            statements: self.statements.max(other.statements),
        }
    }
}

/// The key of a row about a predicate and an entity.
pub trait Pair {
    /// The limit of its table.
    const MOST_ROWS: usize = MOST_PAIR_ROWS;

    fn pair(&self) -> [u64; 2];

    /// Whether it is always kept, and does not count towards the limit.
    fn is_exempt(&self) -> bool {
        false
    }

    /// Whether it stays in a table that is halved so many times.
    fn outlasts(&self, halvings: u8) -> bool {
        let hash = || xxhash_rust::xxh3::xxh3_64(self.pair().map(u64::to_le_bytes).as_flattened());
        halvings == 0 || self.is_exempt() || hash().leading_zeros() >= u32::from(halvings)
    }
}

impl Pair for Link {
    fn pair(&self) -> [u64; 2] {
        [self.predicate.word.0, self.entity.0.into()]
    }
}

impl Pair for EventFiller {
    fn pair(&self) -> [u64; 2] {
        [self.event.0.into(), self.entity.0.into()]
    }
}

/// Halves a table until it is within the limit. `retain` drops the rows that `keep` refuses.
pub fn halve<K: Pair>(
    halvings: &mut u8,
    mut rows: usize,
    mut retain: impl FnMut(&mut dyn FnMut(&K) -> bool),
) {
    while rows > K::MOST_ROWS {
        rows = 0;
        retain(&mut |key| {
            let stays = key.outlasts(*halvings);
            rows += usize::from(stays && !key.is_exempt());
            stays
        });
        *halvings += u8::from(rows > K::MOST_ROWS);
    }
}

/// The same for a sorted table, which may be the sum of parts that were halved less often.
pub fn thin_rows<K: Pair, V>(rows: &mut Vec<(K, V)>, halvings: &mut u8) {
    if *halvings > 0 {
        rows.retain(|(key, _)| key.outlasts(*halvings));
    }
    halve(halvings, rows.len(), |keep| rows.retain(|(key, _)| keep(key)));
}

/// Keeps the fewest for each term that make enough in all.
pub fn thin_examples(examples: &mut [(TermId, Vec<Example>)]) {
    let total = |most: usize| examples.iter().map(|(_, own)| own.len().min(most)).sum::<usize>();
    if total(usize::MAX) > ENOUGH_EXAMPLES
        && let Some(most) = (1..).find(|&most| total(most) >= ENOUGH_EXAMPLES)
    {
        examples.iter_mut().for_each(|(_, own)| own.truncate(most));
    }
}

#[cfg(test)]
mod tests {
    use framewright_core::store::{Kind, Store, Writer};
    use framewright_core::{Frame, Head, Slot};
    use proptest::prelude::*;

    use super::super::{
        Counts, Predicate, SharedTally, Sum, Tally, WordKey, read_tables, write_tables,
    };
    use super::*;
    use crate::threads::thread_pool;

    /// The counts of some mentions, each of a verb with an entity.
    fn counts(mentions: &[(u32, u32)]) -> Counts {
        let total = SharedTally::new(thread_pool(1.try_into().unwrap()).unwrap());
        for file in mentions.chunks(400) {
            let mut tally = Tally::default();
            for &(verb, entity) in file {
                let predicate = Predicate { word: WordKey(verb.into()), is_noun: false };
                let link =
                    Link { predicate, transitive: true, slot: Slot::Dobj, entity: TermId(entity) };
                *tally.links.entry(link).or_default() += 1;
                let frame = Frame::new([], Head::Verb, [Slot::ALL[entity as usize % 20]]).unwrap();
                let example = Example::new(u64::from(entity * 37 % 101), "", String::new(), frame);
                tally.examples.entry(TermId(verb)).or_default().add(example);
                tally.thin();
            }
            total.add(vec![tally], Vec::new());
        }
        total.into_counts()
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(40))]

        #[test]
        fn stored_parts_add_up_to_the_bounded_whole(
            mentions in prop::collection::vec((0..12u32, 0..100u32), 600..1500),
            part in 50..600usize,
        ) {
            let (folder, mut sum) = (tempfile::tempdir()?, Sum::default());
            let path = folder.path().join("counts");
            for part in mentions.chunks(part).rev() {
                let mut writer = Writer::without_check(&path, Kind::Counts);
                write_tables(&mut counts(part), &mut writer)?;
                writer.finish()?;
                sum.add(read_tables(&Store::open(&path, Kind::Counts)?, true)?);
            }
            let whole = counts(&mentions);
            prop_assert!(whole.is_thinned() && whole.links.len() <= MOST_PAIR_ROWS);
            prop_assert!(whole.examples.iter().map(|(_, own)| own.len()).sum::<usize>() < ENOUGH_EXAMPLES + 12);
            for (link, count) in &whole.links {
                let is_of_it = |&&(verb, entity): &&(u32, u32)| link.pair() == [verb, entity].map(u64::from);
                prop_assert_eq!(mentions.iter().filter(is_of_it).count() as u64, *count);
            }
            prop_assert_eq!(sum.finish(), whole);
        }
    }
}
