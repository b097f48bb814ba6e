//! What the corpus has actors do, and what it shows of a verb by itself.

use std::collections::BTreeMap;

use foldhash::HashMap;
use framewright_core::{Slot, SlotSet};
use framewright_pipeline::Counts;
use framewright_pipeline::counts::{Topic, WordKey};

use super::thresholds::*;
use crate::english::verbs;

/// The verbs that one actor is the subject of, each with the number of its clauses.
#[derive(Default)]
pub struct Deeds<'c> {
    pub verbs: BTreeMap<&'c str, u64>,
    pub total: u64,
}

impl<'c> Deeds<'c> {
    fn add(&mut self, verb: &'c str, count: u64) {
        *self.verbs.entry(verb).or_default() += count;
        self.total += count;
    }

    pub fn count(&self, verb: &str) -> u64 {
        self.verbs.get(verb).copied().unwrap_or(0)
    }

    /// The verbs that have more of its clauses than the parser's mistakes would give them.
    pub fn usual(&self) -> impl Iterator<Item = (&'c str, u64)> {
        let least = CONFIRMING_SHARE * self.total as f64;
        self.verbs
            .iter()
            .map(|(&verb, &count)| (verb, count))
            .filter(move |&(_, count)| count as f64 >= least)
    }

    pub fn share(&self, verb: &str) -> f64 {
        self.count(verb) as f64 / self.total.max(1) as f64
    }
}

/// The clauses of a verb that have an object, in either voice.
#[derive(Clone, Copy, Default)]
struct VerbUse {
    all: u64,
    /// Those with "to" or "into", and those with any phrase of direction.
    with_outcome: u64,
    with_direction: u64,
}

pub struct Actors<'c> {
    uses: HashMap<WordKey, VerbUse>,
    pub deeds: BTreeMap<&'c str, Deeds<'c>>,
    /// Those of all the actors of one word.
    pub all: Deeds<'c>,
}

impl<'c> Actors<'c> {
    pub fn new(counts: &'c Counts) -> Actors<'c> {
        use Slot::{Auxpass, Dobj, PrepFrom, PrepInto, PrepOnto, PrepTo};
        let mut actors =
            Actors { uses: HashMap::default(), deeds: BTreeMap::new(), all: Deeds::default() };
        for (frame, count) in counts.frames.iter().filter(|(frame, _)| !frame.predicate.is_noun) {
            let with =
                |slots: &[Slot]| if frame.slots.has_any(SlotSet::of(slots)) { *count } else { 0 };
            if with(&[Dobj, Auxpass]) > 0 {
                let own = actors.uses.entry(frame.predicate.word).or_default();
                own.all += count;
                own.with_outcome += with(&[PrepTo, PrepInto]);
                own.with_direction += with(&[PrepTo, PrepInto, PrepOnto, PrepFrom]);
            }
        }
        for (statement, sightings) in &counts.statements {
            let Topic::Actor(actor) = &statement.topic else { continue };
            actors.deeds.entry(actor).or_default().add(&statement.phrasing.verb, sightings.count);
            if !actor.contains(' ') {
                actors.all.add(&statement.phrasing.verb, sightings.count);
            }
        }
        actors
    }

    /// How much more often an actor does something than the actors with another head do.
    pub fn lift(&self, actor: &str, verb: &str) -> f64 {
        let (own, head) = (&self.deeds[actor], actor.rsplit(' ').next().unwrap_or(actor));
        let family = self.deeds.get(head).unwrap_or(own);
        let others = self.all.count(verb).saturating_sub(family.count(verb)) + 1;
        own.share(verb) * (self.all.total.saturating_sub(family.total) + 1) as f64 / others as f64
    }

    /// Whether many actors with another head do something, as they "mediate" and "regulate".
    pub fn is_general(&self, verb: &str, head: &str) -> bool {
        let is_other = |actor: &str| !actor.contains(' ') && actor != head;
        let others = self
            .deeds
            .iter()
            .filter(|(actor, own)| is_other(actor) && own.total >= 2 * LEADING_CLAUSES);
        let doing = others
            .clone()
            .filter(|(_, own)| {
                own.count(verb) >= LEAST_CLAUSES && own.share(verb) >= CONFIRMING_SHARE
            })
            .count();
        doing >= GENERAL_ACTORS && doing as f64 >= GENERAL_SHARE * others.count() as f64
    }

    fn use_of(&self, verb: &str) -> VerbUse {
        self.uses.get(&WordKey::of(verb)).copied().unwrap_or_default()
    }

    /// The number of a verb's clauses that have an object.
    pub fn clauses(&self, verb: &str) -> u64 {
        self.use_of(verb).all.max(self.all.count(verb))
    }

    /// Whether the corpus has a word as a verb with an object.
    pub fn is_transitive(&self, verb: &str) -> bool {
        self.clauses(verb) >= if verbs::is_verb(verb) { 1 } else { LEAST_CLAUSES }
    }

    /// Whether a verb's object is taken from one thing to another, and is not itself changed.
    pub fn is_moving(&self, verb: &str) -> bool {
        let traits = verbs::traits(verb).unwrap_or_default();
        let moved = self.use_of(verb).with_direction;
        !traits.changes
            && traits.partner != Some(Slot::Dobj)
            && moved > 0
            && moved as f64 >= MOVING_SHARE * self.clauses(verb) as f64
    }

    /// The verb that most often says what something is changed into.
    pub fn conversion(&self) -> Option<&'c str> {
        let changes = |verb: &&str| verbs::traits(verb).is_some_and(|traits| traits.changes);
        let outcomes = |verb: &str| self.use_of(verb).with_outcome;
        let is_usual = |verb: &&str| 2 * outcomes(verb) > self.clauses(verb);
        let verbs = self.all.verbs.keys().copied().filter(changes).filter(is_usual);
        verbs.filter(|verb| outcomes(verb) >= LEAST_CLAUSES).max_by_key(|verb| self.all.count(verb))
    }
}
