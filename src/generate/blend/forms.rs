//! The shapes of sentence that can say one assignment of slots, each with its probability.

use framewright_core::SlotSet;

use super::evidence::voice_prior;
use super::options::{Choice, Core, Options};
use super::weights::*;
use crate::event::roles::Class;
use crate::generate::plan::{Construction, Support, is_circumstance};
use crate::model::Voice;

/// A shape of sentence, with its probability before and after the corpus.
#[derive(Clone, Copy)]
pub struct Shape {
    pub form: Construction,
    pub prior: f64,
    pub probability: f64,
}

impl Shape {
    fn fixed(form: Construction, probability: f64) -> Shape {
        Shape { form, prior: probability, probability }
    }

    fn times(self, factor: f64) -> Shape {
        Shape { prior: self.prior * factor, probability: self.probability * factor, ..self }
    }
}

impl Options<'_> {
    /// The shapes that keep the meaning of the core.
    pub fn shapes(&self, core: Core, obliques: SlotSet) -> impl Iterator<Item = Shape> {
        let (subject, has_verb) = (self.class_of(core.subject), self.scene.words.verb.is_some());
        // With no object, "the phosphorylation" leaves the reader waiting for one.
        let completeness =
            if core.object.is_none() && has_verb && self.takes_object() { UNLIKELY } else { 1.0 };
        if self.is_nested {
            return [Some(Shape::fixed(Construction::Nominal, completeness)), None, None, None]
                .into_iter()
                .flatten();
        }
        let [first, second] = if has_verb { self.clauses(core, obliques) } else { [None; 2] };
        let needs_verb = self.scene.has_fixed_verb()
            || subject == Some(Class::Undergoer)
            || self.is_object_oblique(core);
        let supported = self.supported(core, obliques).filter(|_| !needs_verb);
        let nominal = (!needs_verb
            && !matches!(subject, Some(Class::Participant | Class::Instrument)))
        .then(|| {
            // However rare a clause is in the corpus, it reads better than "the cutting of X occurs".
            let ceiling = first
                .filter(|_| core.object.is_some())
                .map_or(1.0, |clause| clause.probability / 2.0);
            let share =
                if has_verb || core.subject.or(core.object).is_some() { NOMINAL } else { 1.0 };
            Shape::fixed(Construction::Nominal, ceiling.min(completeness * share))
        });
        [first, second, supported, nominal].into_iter().flatten()
    }

    fn class_of(&self, choice: Option<Choice>) -> Option<Class> {
        choice.map(|choice| self.groups[choice.group].profile.class)
    }

    /// Whether a preposition marks the undergoer: "leads to death".
    fn is_object_oblique(&self, core: Core) -> bool {
        core.object.is_none() && self.has(Class::Undergoer)
    }

    /// The sentence with a general verb and the event's noun.
    fn supported(&self, core: Core, obliques: SlotSet) -> Option<Shape> {
        let words = &self.scene.words;
        // "ATM phosphorylates" hangs in the air, where "cells move to the wound" does not.
        let hangs = words.traits.is_some() && obliques.iter().all(is_circumstance);
        let share = match words.verb {
            None => 1.0,
            Some(_) if core.object.is_some() => return None,
            Some(_) if hangs => 2.0 * SUPPORTED,
            Some(_) => SUPPORTED,
        };
        let (support, share) = match (self.class_of(core.subject), core.object) {
            (Some(Class::Participant), None) => (Support::TakesPart, 1.0),
            (Some(Class::Participant | Class::Instrument), _) | (None, None) => return None,
            (Some(Class::Cause), _) => (Support::Causes, share),
            (Some(_), _) => (Support::Performs, share),
            (None, Some(_)) => (Support::Undergoes, share),
        };
        Some(Shape::fixed(Construction::Supported(support), share))
    }

    fn voiced(&self, voice: Voice, obliques: SlotSet, has_agent: bool) -> Shape {
        let is_intransitive = self.scene.words.traits.is_some_and(|traits| traits.intransitive);
        Shape {
            form: if voice == Voice::Passive {
                Construction::Passive
            } else {
                Construction::Active
            },
            prior: voice_prior(voice, is_intransitive) * if has_agent { AGENT_SHARE } else { 1.0 },
            probability: self.evidence.voice_with(voice, obliques, has_agent),
        }
    }

    /// The clauses with the event's own verb.
    fn clauses(&self, core: Core, obliques: SlotSet) -> [Option<Shape>; 2] {
        let must_use_verb = self.scene.has_fixed_verb();
        let only = |shape| [Some(shape), None];
        match (self.class_of(core.subject), self.class_of(core.object)) {
            // Partners face each other, so neither is the agent of a passive.
            (Some(_), Some(Class::Partner)) => {
                only(self.voiced(Voice::Transitive, obliques, false))
            }
            (Some(Class::Undergoer), _) | (None, Some(Class::Partner)) => [None; 2],
            (Some(Class::Participant), Some(_)) if !must_use_verb => [None; 2],
            (Some(_), Some(_)) if self.scene.words.learnt.is_some() => {
                let active = self.voiced(Voice::Transitive, obliques, false);
                [active, Shape { form: Construction::Passive, ..active.times(UNLIKELY) }].map(Some)
            }
            (Some(_), Some(_)) if !self.takes_object() => {
                only(Shape::fixed(Construction::Causative, SUPPORTED))
            }
            (Some(_), Some(_)) => [
                self.voiced(Voice::Transitive, obliques, false),
                self.voiced(Voice::Passive, obliques, true),
            ]
            .map(Some),
            (Some(class), None) => {
                // "TNF increases" would make the cause what is increased.
                let misleads = matches!(class, Class::Cause | Class::Instrument)
                    && !self.is_object_oblique(core);
                only(self.voiced(Voice::Intransitive, obliques, false).times(if misleads {
                    DOUBTFUL
                } else {
                    1.0
                }))
            }
            (None, Some(_)) => self.without_actor(core, obliques),
            (None, None) => {
                let form =
                    if self.takes_object() { Construction::Passive } else { Construction::Active };
                [must_use_verb.then_some(Shape::fixed(form, DOUBTFUL * DOUBTFUL)), None]
            }
        }
    }

    /// "X is moved" and "X moves".
    fn without_actor(&self, core: Core, obliques: SlotSet) -> [Option<Shape>; 2] {
        let mut active = self.voiced(Voice::Intransitive, obliques, false);
        if !self.takes_object() {
            return [Some(active), None];
        }
        let mut passive = self.voiced(Voice::Passive, obliques, false);
        let transitive = self.voiced(Voice::Transitive, obliques, false).times(PASSIVE_FROM_ACTIVE);
        passive.probability = passive.probability.max(transitive.probability);
        if self.has(Class::Partner) || self.traits().object.is_some() || self.traits().spontaneous {
            // What joins a partner, enters a place or grows does so by itself.
            let either = Shape {
                prior: active.prior + passive.prior,
                probability: active.probability + passive.probability,
                ..active
            };
            return [either, Shape { form: Construction::Passive, ..either.times(UNLIKELY) }]
                .map(Some);
        }
        // Only the corpus can show that "starch digests" does not turn the meaning round.
        let lift = core
            .object
            .map_or(1.0, |object| self.evidence.subject_lift(&self.groups[object.group].kinds));
        let is_shown = self.evidence.voice(Voice::Intransitive) * lift >= LEAST_INTRANSITIVE;
        active.probability *= self.evidence.subject_undergoes() * lift.sqrt();
        passive.probability /= lift.sqrt().max(1.0);
        [Some(passive), Some(active).filter(|active| is_shown && active.probability > 0.0)]
    }
}
