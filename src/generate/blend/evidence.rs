//! What the corpus says of one verb, backed off to its event class and then to all verbs.
//!
//! With no counts, every lift here is 1 and every voice has its prior, so the priors decide alone.

use std::cell::OnceCell;

use framewright_core::fold::term_key;
use framewright_core::{Slot, SlotSet};

use super::weights::*;
use crate::english::nouns;
use crate::generate::scene::Scene;
use crate::model::Voice;
use crate::model::learnt::NEAR_SYNONYMS;
use crate::model::sections::{
    ANY_KIND, ArchivedFillerCount, ArchivedUsage, ArchivedVerbs, entity_kind, find,
};

/// Phrases that any clause may have, so that a frame with more of them is still the same frame.
const ADJUNCTS: SlotSet = {
    use Slot::*;
    SlotSet::of(&[
        Agent,
        PrepIn,
        PrepAt,
        PrepWithin,
        PrepDuring,
        PrepAfter,
        PrepBefore,
        PrepBy,
        PrepUnder,
        PrepUpon,
        PrepVia,
        PrepWithout,
        PrepFor,
        VmodCreating,
        VmodForming,
        VmodProducing,
        VmodResulting,
        VmodUsing,
    ])
};

/// How likely a voice is for a verb that the corpus lacks.
pub fn voice_prior(voice: Voice, is_intransitive: bool) -> f64 {
    (if is_intransitive { INTRANSITIVE_VOICE_PRIOR } else { VOICE_PRIOR })[voice as usize]
}

fn count_of(counts: &[rkyv::Archived<(Slot, u64)>], slot: Slot) -> f64 {
    counts
        .iter()
        .find(|entry| Slot::from(&entry.0) == slot)
        .map_or(0.0, |entry| entry.1.to_native() as f64)
}

fn clauses(usage: &ArchivedUsage) -> f64 {
    usage.clauses.iter().map(|count| count.to_native() as f64).sum()
}

/// An estimate from `count` in `total`, drawn towards `prior` as if that had been seen `weight` times.
fn shrink(count: f64, total: f64, prior: f64, weight: f64) -> f64 {
    (count + weight * prior) / (total + weight)
}

/// The same, for rare slots. A single sighting may be the parser's mistake, so a discount goes from
/// the count to the prior.
fn shrink_rare(count: f64, total: f64, prior: f64, weight: f64) -> f64 {
    let discount = count.min(DISCOUNT);
    shrink(count - discount + discount * prior, total, prior, weight)
}

pub struct Evidence<'m> {
    verb: Option<&'m ArchivedUsage>,
    class: Option<&'m ArchivedUsage>,
    all: &'m ArchivedUsage,
    prepositions: &'m [ArchivedFillerCount],
    /// The probability of each [`Voice`].
    voices: [f64; 3],
    /// By slot, its rate with this verb and with the others, once that has been asked for.
    rates: [OnceCell<(f64, f64)>; Slot::CODES],
}

impl<'m> Evidence<'m> {
    pub fn new(
        verbs: &'m ArchivedVerbs,
        prepositions: &'m [ArchivedFillerCount],
        scene: &Scene,
    ) -> Evidence<'m> {
        let verb = scene.words.verb.as_deref().and_then(|verb| find(&verbs.verbs, &term_key(verb)));
        let class = find(&verbs.events, &scene.key)
            .and_then(|index| verbs.classes.get(index.to_native() as usize));
        let is_intransitive = scene.words.traits.is_some_and(|traits| traits.intransitive);
        let voices = [Voice::Transitive, Voice::Passive, Voice::Intransitive].map(|voice| {
            let count = |usage: &ArchivedUsage| usage.clauses[voice as usize].to_native() as f64;
            let mut estimate = voice_prior(voice, is_intransitive);
            // Verbs of one meaning differ in transitivity ("kill", "die"), so the class has half a say.
            if let Some(class) = class.filter(|_| !is_intransitive) {
                estimate =
                    (estimate + shrink(count(class), clauses(class), estimate, CLASS_WEIGHT)) / 2.0;
            }
            verb.map_or(estimate, |verb| shrink(count(verb), clauses(verb), estimate, VOICE_WEIGHT))
        });
        Evidence {
            verb,
            class,
            all: &verbs.all,
            prepositions,
            voices,
            rates: [const { OnceCell::new() }; Slot::CODES],
        }
    }

    /// The number of the verb's clauses in the corpus.
    pub fn clauses(&self) -> f64 {
        self.verb.map_or(0.0, clauses)
    }

    /// Whether the counts are the verb's own, and not only those of its type's words.
    pub fn knows_verb(&self) -> bool {
        self.verb.is_some()
    }

    /// Whether entities of a kind were seen in any slot of the verb.
    pub fn has_seen(&self, kind: u64) -> bool {
        self.verb.or(self.class).is_some_and(|usage| sightings(usage, kind, Slot::Nsubj).1 > 0.0)
    }

    pub fn voice(&self, voice: Voice) -> f64 {
        self.voices[voice as usize]
    }

    /// How surely the verb's intransitive subject undergoes it, from 0 to 1.
    pub fn subject_undergoes(&self) -> f64 {
        let share =
            self.verb.or(self.class).map_or(1.0, |usage| usage.undergoing_subjects.to_native());
        ((share - UNDERGOING_RANGE.start) / (UNDERGOING_RANGE.end - UNDERGOING_RANGE.start))
            .clamp(0.0, 1.0)
    }

    /// How often other verbs have the slot. The verb's own counts are left out, or in a small corpus
    /// it would be compared with itself.
    fn base(&self, slot: Slot) -> f64 {
        let others = |count: &dyn Fn(&ArchivedUsage) -> f64| {
            (count(self.all) - self.verb.or(self.class).map_or(0.0, count)).max(0.0)
        };
        let (count, total) = (
            others(&|usage| count_of(&usage.obliques, slot)),
            others(&|usage| usage.heads.to_native() as f64),
        );
        shrink(count, total, SLOT_RATE_PRIOR, ALL_VERBS_WEIGHT).max(LEAST_SLOT_RATE)
    }

    /// How often the verb has the slot, and how often other verbs do.
    fn rates(&self, slot: Slot) -> (f64, f64) {
        let refine = |prior, (usage, weight): (Option<&ArchivedUsage>, f64)| {
            usage.map_or(prior, |usage| {
                shrink_rare(
                    count_of(&usage.obliques, slot),
                    usage.heads.to_native() as f64,
                    prior,
                    weight,
                )
            })
        };
        *self.rates[slot as usize].get_or_init(|| {
            let base = self.base(slot);
            (
                [(self.class, CLASS_WEIGHT), (self.verb, VERB_WEIGHT)]
                    .into_iter()
                    .fold(base, refine),
                base,
            )
        })
    }

    /// How much more often than other verbs this one has the slot.
    pub fn slot_lift(&self, slot: Slot) -> f64 {
        let (rate, base) = self.rates(slot);
        let lift = rate / base;
        if ADJUNCTS.has(slot) { (lift / SELECTING_LIFT).max(1.0) } else { lift.max(LEAST_LIFT) }
    }

    /// The preposition that most of the verb's clauses have, with their share.
    pub fn governed(&self) -> Option<(Slot, f64)> {
        let commonest = self.verb?.obliques.iter().max_by_key(|entry| entry.1.to_native())?;
        let slot = Slot::from(&commonest.0);
        Some((slot, count_of(&self.verb?.obliques, slot) / (self.clauses() + 1.0)))
    }

    /// The probability of the voice, given that the clause has these obliques: from the whole frames
    /// that were seen, or else as for any clause of the verb.
    pub fn voice_with(&self, voice: Voice, obliques: SlotSet, has_agent: bool) -> f64 {
        let composed = self.voice(voice) * if has_agent { AGENT_SHARE } else { 1.0 };
        let Some(verb) = self.verb else { return composed };
        let obliques = obliques.without(ADJUNCTS);
        let wanted = voice.frame(obliques, has_agent);
        let is_like = |frame: SlotSet| {
            frame.has_all(wanted) && frame.without(wanted).without(ADJUNCTS).is_empty()
        };
        let seen: u64 = verb
            .frames
            .iter()
            .filter(|entry| is_like((&entry.0).into()))
            .map(|entry| entry.1.to_native())
            .sum();
        // Those that would be seen with these obliques, in any voice, if slots came independently.
        let expected =
            obliques.iter().fold(self.clauses(), |count, slot| count * self.rates(slot).0);
        shrink(seen as f64, expected, composed, FRAME_WEIGHT)
    }

    /// The share of the verb's clauses that have an object, in either voice.
    pub fn transitivity(&self) -> f64 {
        self.voice(Voice::Transitive) + self.voice(Voice::Passive)
    }

    /// How much the odds of "X moves" against "X is moved" rise when X is any entity of the KB, then
    /// of this type, then this very entity. "Methods are developed", but "tumors develop".
    pub fn subject_lift(&self, kinds: &[u64]) -> f64 {
        let Some(verb) = self.verb else { return 1.0 };
        let share = self.voice(Voice::Intransitive)
            / (self.voice(Voice::Intransitive) + self.voice(Voice::Passive));
        let estimate = [ANY_KIND].iter().chain(kinds).fold(share, |prior, kind| {
            let found = verb.subjects.binary_search_by_key(kind, |entry| entry.0.to_native());
            let [active, passive] = found.map_or([0.0; 2], |index| {
                verb.subjects[index].1.map(|count| count.to_native() as f64)
            });
            shrink(active, active + passive, prior, FILLER_WEIGHT)
        });
        estimate / (1.0 - estimate) / (share / (1.0 - share))
    }

    /// How often entities of a kind were seen in the verb's slot.
    pub fn sightings(&self, kind: u64, slot: Slot) -> f64 {
        self.verb.or(self.class).map_or(0.0, |usage| sightings(usage, kind, slot).0)
    }

    /// How much more often than other entities the slot holds these kinds: a type, then an entity.
    pub fn filler_lift(&self, kinds: &[u64], slot: Slot) -> f64 {
        let Some(usage) = self.verb.or(self.class) else { return 1.0 };
        let all: f64 = usage.filled.iter().map(|entry| entry.1.to_native() as f64).sum();
        let share = (count_of(&usage.filled, slot) + 1.0) / (all + 2.0);
        let estimate = kinds.iter().fold(share, |prior, &kind| {
            let (here, anywhere) = sightings(usage, kind, slot);
            shrink(here, anywhere, prior, FILLER_WEIGHT)
        });
        (estimate / share).powf(FILLER_POWER)
    }

    /// How much more often than other nouns this one takes a preposition and not its near synonyms.
    pub fn noun_lift(&self, noun: &str, slot: Slot) -> f64 {
        let Some(family) = NEAR_SYNONYMS.iter().find(|family| family.contains(&slot)) else {
            return 1.0;
        };
        let seen = |kind: u64| {
            let rows = rows_of(self.prepositions, kind).filter(|(own, _)| family.contains(own));
            rows.fold((0.0, 0.0), |(here, all), (own, count)| {
                (here + if own == slot { count } else { 0.0 }, all + count)
            })
        };
        let (here, all) = seen(ANY_KIND);
        if all == 0.0 {
            return 1.0;
        }
        let (share, key) = ((here + 1.0) / (all + family.len() as f64), term_key(noun));
        let head = &key[nouns::head(&key)];
        let words = [head].into_iter().chain((head != key).then_some(&*key));
        let refine = |prior, (here, all)| shrink(here, all, prior, NOUN_WEIGHT);
        words.map(|word| seen(entity_kind(word))).fold(share, refine) / share
    }
}

/// How often a kind was seen in the slot, and in any slot.
fn sightings(usage: &ArchivedUsage, kind: u64, slot: Slot) -> (f64, f64) {
    rows_of(&usage.fillers, kind).fold((0.0, 0.0), |(here, anywhere), (own, count)| {
        (if own == slot { here + count } else { here }, anywhere + count)
    })
}

/// The slots of a kind in a sorted table, with their counts.
fn rows_of(table: &[ArchivedFillerCount], kind: u64) -> impl Iterator<Item = (Slot, f64)> {
    let rows = table[table.partition_point(|row| row.kind < kind)..].iter();
    let own = rows.take_while(move |row| row.kind == kind);
    own.map(|row| (Slot::from(&row.slot), f64::from(row.count.to_native())))
}
