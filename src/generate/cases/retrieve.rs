//! Collection: finds the cases in which the most activation gathers, less the cost of adapting them.
//!
//! The cost is the same for all cases of a shape, so shapes are taken from the most promising down. In
//! each, the arcs of the most active nodes are followed first, until no case that has not been reached
//! can be among the best. The result is exactly that of scoring every case.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use framewright_core::case::Attribute;
use rkyv::Archived;

use super::similarity::Spread;
use super::weights::*;
use crate::model::cases::{ArchivedColumn, ArchivedNet, ArchivedShape};

/// What a node passes to its cases when its value is the query's own.
pub const FULL: i32 = (RELEVANCE * UNIT as f64) as i32;
/// The bits of the actor and the object.
const CORE: u128 = 0b11;
/// In a shape this small, finding the rings costs more than scoring its cases.
const FEW_CASES: usize = 32;

/// One attribute of a query.
pub struct Probe {
    pub attribute: Attribute,
    pub signal: Signal,
}

pub enum Signal {
    Concept(Spread),
    /// A nested case, which matches any concept.
    Nested,
    /// A pronoun, which is no evidence.
    Silent,
}

/// The verbs whose cases are wanted.
#[derive(Clone, Copy, Debug)]
pub enum Verbs {
    Only(u32),
    AllBut(Option<u32>),
}

/// A case that was retrieved. The best sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    /// Its activation less its cost.
    pub fit: Reverse<i32>,
    pub shape: u32,
    pub case: u32,
    pub cost: i32,
}

impl Hit {
    pub fn activation(&self) -> i32 {
        self.fit.0 + self.cost
    }
}

pub fn bit(attribute: Attribute) -> u128 {
    1 << attribute.code()
}

/// The cost of adapting the cases of a shape to a query with these attributes and nested ones.
pub fn cost(shape: &ArchivedShape, [asked, nested]: [u128; 2]) -> i32 {
    let (own, count) = (shape.attributes.to_native(), |bits: u128| bits.count_ones() as i32);
    MISSING * count(asked & !own)
        + SPARE_CORE * count(own & !asked & CORE)
        + SPARE_PHRASE * count(own & !asked & !CORE)
        + OTHER_FORM * count(own & asked & (shape.nested.to_native() ^ nested))
}

/// The attributes of a query, and its nested ones.
pub fn bits(query: &[&Probe]) -> [u128; 2] {
    query.iter().fold([0; 2], |[asked, nested], probe| {
        let bit = bit(probe.attribute);
        [asked | bit, if matches!(probe.signal, Signal::Nested) { nested | bit } else { nested }]
    })
}

impl ArchivedShape {
    /// The column of an attribute, if the shape has it and it is not nested.
    pub fn column(&self, attribute: Attribute) -> Option<&ArchivedColumn> {
        let plain = self.attributes.to_native() & !self.nested.to_native();
        let index = (plain & (bit(attribute) - 1)).count_ones() as usize;
        self.columns.get(index).filter(|_| plain & bit(attribute) != 0)
    }
}

impl ArchivedColumn {
    pub fn value(&self, case: u32) -> u32 {
        self.values[case as usize].to_native()
    }

    fn arcs_of(&self, values: &Range<u32>) -> &[Archived<u32>] {
        let before = |arcs: &[Archived<u32>], value| {
            arcs.partition_point(|case| self.value(case.to_native()) < value)
        };
        let rest = &self.arcs[before(&self.arcs, values.start)..];
        match rest.first() {
            Some(case) if self.value(case.to_native()) < values.end => {
                &rest[..before(rest, values.end)]
            }
            _ => &[],
        }
    }
}

/// The best hits so far, the worst on top.
struct Best {
    wanted: usize,
    hits: BinaryHeap<Hit>,
}

impl Best {
    fn may_take(&self, fit: i32) -> bool {
        self.hits.len() < self.wanted || self.hits.peek().is_some_and(|worst| fit >= worst.fit.0)
    }

    /// Returns whether it got in.
    fn offer(&mut self, hit: Hit) -> bool {
        if self.hits.len() < self.wanted {
            self.hits.push(hit);
            return true;
        }
        self.hits.peek_mut().filter(|worst| hit < **worst).map(|mut worst| *worst = hit).is_some()
    }
}

/// The way through one column, ring by ring.
struct Walk<'w> {
    column: &'w ArchivedColumn,
    spread: &'w Spread,
    /// The first ring that has cases and was not followed yet, and its arcs.
    ring: usize,
    arcs: &'w [Archived<u32>],
    followed: usize,
}

impl Walk<'_> {
    /// Moves to the first ring from `first` on that has cases. If none has, all cases were reached.
    fn seek(&mut self, first: usize) -> Option<()> {
        let rings = self.spread.rings.iter().enumerate().skip(first);
        let mut arcs = rings.map(|(index, ring)| (index, self.column.arcs_of(&ring.concepts)));
        (self.ring, self.arcs) = arcs.find(|(_, arcs)| !arcs.is_empty())?;
        Some(())
    }
}

/// One shape as a query sees it.
struct Search<'s> {
    shape: &'s ArchivedShape,
    index: u32,
    cost: i32,
    /// The fit that its cases have before any column is looked at.
    base: i32,
    walks: Vec<Walk<'s>>,
}

impl ArchivedNet {
    /// The `wanted` best cases, best first.
    pub fn retrieve(&self, query: &[&Probe], verbs: Verbs, wanted: usize) -> Vec<Hit> {
        self.retrieve_among(query, verbs, wanted, u128::MAX)
    }

    /// The same of the cases that have one of the `needed` attributes.
    pub fn retrieve_among(
        &self,
        query: &[&Probe],
        verbs: Verbs,
        wanted: usize,
        needed: u128,
    ) -> Vec<Hit> {
        let masks @ [asked, _] = bits(query);
        let silent = query.iter().filter(|probe| matches!(probe.signal, Signal::Silent));
        let silent = silent.fold(0, |bits, probe| bits | bit(probe.attribute));
        let bound = |(shape, index): (&ArchivedShape, u32)| {
            let active = shape.attributes.to_native() & asked & !silent;
            (FULL * active.count_ones() as i32 - cost(shape, masks), Reverse(index))
        };
        let shapes = self
            .shapes
            .iter()
            .zip(0..)
            .filter(|(shape, _)| shape.attributes.to_native() & needed != 0);
        let mut shapes: BinaryHeap<_> = shapes.map(bound).collect();
        let mut best = Best { wanted, hits: BinaryHeap::new() };
        while let Some((bound, Reverse(index))) =
            shapes.pop().filter(|&(bound, _)| best.may_take(bound))
        {
            let shape = &self.shapes[index as usize];
            let walks: Vec<Walk> = (query.iter())
                .filter_map(|probe| {
                    let Signal::Concept(spread) = &probe.signal else { return None };
                    let column = shape.column(probe.attribute)?;
                    Some(Walk { column, spread, ring: 0, arcs: &[], followed: 0 })
                })
                .collect();
            let base = bound - FULL * walks.len() as i32;
            let mut search = Search { shape, index, cost: cost(shape, masks), base, walks };
            match verbs {
                Verbs::Only(verb) => {
                    let cases = shape.verbs.arcs_of(&(verb..verb + 1)).iter();
                    search.offer_all(cases.map(|case| case.to_native()), &mut best);
                }
                Verbs::AllBut(verb) => {
                    search.collect(verb, &mut best);
                }
            }
        }
        best.hits.into_sorted_vec()
    }
}

impl Search<'_> {
    /// The hit of a case, unless one of the walks has reached it before.
    fn hit(&self, case: u32) -> Option<Hit> {
        let fit = self.walks.iter().try_fold(self.base, |fit, walk| {
            let ring = walk.spread.ring_of(walk.column.value(case));
            (ring >= walk.ring).then(|| fit + walk.spread.rings[ring].activation)
        })?;
        Some(Hit { fit: Reverse(fit), shape: self.index, case, cost: self.cost })
    }

    /// Offers cases in rising order. Where all fit alike, none gets in after the first that does not.
    fn offer_all(&self, cases: impl Iterator<Item = u32>, best: &mut Best) {
        for hit in cases.filter_map(|case| self.hit(case)) {
            if !best.offer(hit) && self.walks.is_empty() {
                break;
            }
        }
    }

    fn collect(&mut self, unwanted: Option<u32>, best: &mut Best) -> Option<()> {
        let verbs = &self.shape.verbs;
        let is_wanted = |case: &u32| Some(verbs.value(*case)) != unwanted;
        if self.walks.is_empty() || verbs.values.len() <= FEW_CASES {
            self.offer_all((0..verbs.values.len() as u32).filter(is_wanted), best);
            return None;
        }
        self.walks.iter_mut().try_for_each(|walk| walk.seek(0))?;
        loop {
            let next = self.walks.iter().map(|walk| walk.spread.rings[walk.ring].activation);
            best.may_take(self.base + next.sum::<i32>()).then_some(())?;
            // The walks share the work evenly, since any of them may be the one that ends it soonest.
            let work = |&index: &usize| self.walks[index].followed + self.walks[index].arcs.len();
            let index = (0..self.walks.len()).min_by_key(work)?;
            let arcs = self.walks[index].arcs;
            self.offer_all(arcs.iter().map(|case| case.to_native()).filter(is_wanted), best);
            let walk = &mut self.walks[index];
            walk.followed += arcs.len();
            walk.seek(walk.ring + 1)?;
        }
    }
}
