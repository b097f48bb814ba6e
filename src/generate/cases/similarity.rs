//! Activation and propagation: finds a value's concept, and how like it every other concept is.
//!
//! Similarity depends only on the depths of two concepts and of their first shared ancestor. Concepts
//! are numbered breadth first, so those with the same three depths are at most two ranges of numbers,
//! and a few hundred ranges stand for the whole net.

use std::cmp::Reverse;
use std::ops::Range;

use framewright_core::fold::hash;
use framewright_core::sort::SharedSort;

use super::weights::{DEPTH_POWER, LONGEST_PATH, RELEVANCE, UNIT};
use crate::english::phrases::{self, Sort};
use crate::model::cases::{ArchivedTaxonomy, ArchivedWord, NO_CONCEPT};

/// How the scorer [`Cases`](crate::Scorer::Cases) measures the likeness of two concepts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Similarity {
    /// Twice the depth of their first shared ancestor, over the sum of their own depths, to the fourth power.
    #[default]
    Depth,
    /// The paper's: 1 − distance/20.
    Distance,
}

impl Similarity {
    /// What a node passes to its cases, for concepts at these depths. The root's depth is 1.
    pub(crate) fn activation(self, shared: usize, depths: [usize; 2]) -> i32 {
        let (shared, sum) = (2.0 * shared as f64, (depths[0] + depths[1]) as f64);
        let similarity = match self {
            Similarity::Depth => (shared / sum).powi(DEPTH_POWER),
            Similarity::Distance => (1.0 - (sum - shared) / LONGEST_PATH).max(0.0),
        };
        (similarity * RELEVANCE * f64::from(UNIT)).round() as i32
    }
}

/// A value's place in the taxonomy.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    At(u32),
    /// A word that the model lacks is a new child of this concept.
    Below(u32),
}

/// Concepts that are equally like the query's.
pub struct Ring {
    pub concepts: Range<u32>,
    pub activation: i32,
}

/// The activation of every node of one attribute.
pub struct Spread {
    /// The most active first. Together they hold every concept, and last the value of pronouns.
    pub rings: Vec<Ring>,
    /// The first concept of each ring with the ring's index, in the order of the concepts.
    starts: Vec<(u32, u32)>,
}

impl Spread {
    /// The index of a concept's ring.
    pub fn ring_of(&self, concept: u32) -> usize {
        self.starts[self.starts.partition_point(|&(start, _)| start <= concept) - 1].1 as usize
    }
}

impl ArchivedTaxonomy {
    /// The entry of a term key.
    pub fn word(&self, key: &str) -> Option<&ArchivedWord> {
        let key = hash(key);
        let found = self.words.binary_search_by_key(&key, |entry| entry.0.to_native());
        found.ok().map(|index| &self.words[index].1)
    }

    /// The entry of a phrase, or else of its longest end that has one.
    pub fn phrase(&self, words: &str) -> Option<&ArchivedWord> {
        phrases::keys(words).find_map(|key| self.word(&key))
    }

    /// The place of a phrase, whose type tells what it is if the model does not know it.
    pub fn place(&self, words: &str, class: Option<&str>) -> Place {
        let concept = |words: &str| self.phrase(words).map(|word| word.concept.to_native());
        let sort = || self.sorts.get(Sort::of(words) as usize).map_or(0, |sort| sort.to_native());
        concept(words)
            .map_or_else(|| Place::Below(class.and_then(concept).unwrap_or_else(sort)), Place::At)
    }

    /// A concept's ancestors from the root down, and itself.
    pub fn path(&self, concept: u32) -> Vec<u32> {
        let above = |&concept: &u32| {
            self.parents
                .get(concept as usize)
                .map(|parent| parent.to_native())
                .filter(|&parent| parent < concept)
        };
        let mut path: Vec<u32> = std::iter::successors(Some(concept), above).collect();
        path.reverse();
        path
    }

    pub fn is_person(&self, concept: u32) -> bool {
        let person = self.sorts.get(Sort::Person as usize);
        person.is_some_and(|person| self.path(concept).contains(&person.to_native()))
    }

    fn children(&self, concepts: &Range<u32>) -> Range<u32> {
        let first =
            |concept: u32| (self.parents.partition_point(|&parent| parent < concept) as u32).max(1);
        first(concepts.start)..first(concepts.end)
    }

    pub fn propagate(&self, place: Place, similarity: Similarity) -> Spread {
        let (Place::At(concept) | Place::Below(concept)) = place;
        let path = self.path(concept);
        let own_depth = path.len() + usize::from(matches!(place, Place::Below(_)));
        // For each ancestor that is not below `depth`, its descendants at that depth.
        let (mut below, mut rings) = (Vec::<Range<u32>>::new(), Vec::new());
        for depth in 1.. {
            below.iter_mut().for_each(|concepts| *concepts = self.children(concepts));
            below.extend(path.get(depth - 1).map(|&ancestor| ancestor..ancestor + 1));
            if below[0].is_empty() {
                break;
            }
            for (index, outer) in below.iter().enumerate() {
                let activation = similarity.activation(index + 1, [own_depth, depth]);
                let inner = below.get(index + 1).cloned().unwrap_or(outer.end..outer.end);
                let sides = [outer.start..inner.start, inner.end..outer.end].into_iter();
                rings.extend(
                    sides
                        .filter(|side| !side.is_empty())
                        .map(|concepts| Ring { concepts, activation }),
                );
            }
        }
        rings.order_by_key(|ring| Reverse(ring.activation));
        rings.push(Ring { concepts: NO_CONCEPT..NO_CONCEPT + 1, activation: 0 });
        let mut starts: Vec<(u32, u32)> =
            rings.iter().map(|ring| ring.concepts.start).zip(0..).collect();
        starts.sort_unstable();
        Spread { rings, starts }
    }
}
