//! The shapes of sentence that can say one assignment of slots, each with its probability.

use framewright_core::SlotSet;

use super::evidence::Voice;
use super::options::{Core, Options};
use super::weights::*;
use crate::generate::plan::{Form, Support};
use crate::roles::Class;

/// A shape of sentence, with its probability before and after the corpus.
#[derive(Clone, Copy)]
pub struct Shape {
    pub form: Form,
    pub prior: f64,
    pub probability: f64,
}

impl Options<'_> {
    /// Calls `offer` with each shape that keeps the meaning of the core.
    pub fn shapes(&self, core: Core, obliques: SlotSet, mut offer: impl FnMut(Shape)) {
        let class = |choice: Option<super::options::Choice>| {
            choice.map(|choice| self.groups[choice.group].profile.class)
        };
        let (subject, object) = (class(core.subject), class(core.object));
        let (has_verb, must_use_verb) =
            (self.scene.words.verb.is_some(), self.scene.event.verb.is_some());
        let is_listed_intransitive =
            self.scene.words.traits.is_some_and(|traits| traits.intransitive);
        let fixed = |form, probability| Shape { form, prior: probability, probability };
        let voiced = |form, voice: Voice, has_agent: bool| Shape {
            form,
            prior: voice.prior(is_listed_intransitive) * if has_agent { AGENT_SHARE } else { 1.0 },
            probability: self.evidence.voice_with(voice, obliques, has_agent),
        };
        // The first of two partners is their subject, and never the subject of a passive.
        let moves = self.scene.words.traits.is_some_and(|traits| traits.object.is_some());
        let is_mutual = object == Some(Class::Partner)
            || subject.is_none() && (moves || self.has(Class::Partner));
        // With no object, "phosphorylates" and "the phosphorylation" leave the reader waiting for one.
        let completeness =
            if object.is_some() || !has_verb || !self.takes_object() { 1.0 } else { UNLIKELY };

        if self.is_nested {
            return offer(fixed(Form::Nominal, completeness));
        }
        let is_object_oblique = object.is_none() && self.has(Class::Undergoer);
        if !must_use_verb && !is_object_oblique && subject != Some(Class::Undergoer) {
            let support = match (subject, object) {
                (Some(Class::Participant), None) => Some((Support::TakesPart, 1.0)),
                (Some(Class::Participant | Class::Instrument), _) => None,
                (Some(Class::Cause), None) => {
                    Some((Support::Causes, if has_verb { 2.0 * SUPPORTED } else { 1.0 }))
                }
                (Some(_), Some(_)) if has_verb => None,
                (Some(Class::Cause), _) => Some((Support::Causes, 1.0)),
                (Some(_), _) => Some((Support::Performs, if has_verb { SUPPORTED } else { 1.0 })),
                (None, Some(_)) if !has_verb => Some((Support::Undergoes, 1.0)),
                (None, _) => None,
            };
            support.into_iter().for_each(|(support, probability)| {
                offer(fixed(Form::Supported(support), probability))
            });
            if !matches!(subject, Some(Class::Participant | Class::Instrument)) {
                offer(fixed(
                    Form::Nominal,
                    completeness
                        * if has_verb || subject.or(object).is_some() { NOMINAL } else { 1.0 },
                ));
            }
        }
        if !has_verb {
            return;
        }
        match (subject, object) {
            // An undergoer acts only on its partner, and a partner is never the only one named.
            (Some(Class::Undergoer), _) if object != Some(Class::Partner) => {}
            (None, Some(Class::Partner)) => {}
            (Some(Class::Participant), Some(_)) if !must_use_verb => {}
            (Some(_), Some(_)) if !self.takes_object() => offer(fixed(Form::Causative, SUPPORTED)),
            (Some(_), Some(_)) => {
                offer(voiced(Form::Active, Voice::Transitive, false));
                if !is_mutual {
                    offer(voiced(Form::Passive, Voice::Passive, true));
                }
            }
            (Some(class), None) => {
                // "TNF increases" would make the cause what is increased.
                let misleads =
                    matches!(class, Class::Cause | Class::Instrument) && !is_object_oblique;
                let (shape, doubt) = (
                    voiced(Form::Active, Voice::Intransitive, false),
                    if misleads { DOUBTFUL } else { 1.0 },
                );
                offer(Shape {
                    prior: shape.prior * doubt,
                    probability: shape.probability * doubt,
                    ..shape
                });
            }
            (None, Some(_)) => {
                let mut active = voiced(Form::Active, Voice::Intransitive, false);
                if self.takes_object() {
                    let (mut passive, transitive) = (
                        voiced(Form::Passive, Voice::Passive, false),
                        voiced(Form::Active, Voice::Transitive, false),
                    );
                    passive.prior += PASSIVE_FROM_ACTIVE * transitive.prior;
                    passive.probability += PASSIVE_FROM_ACTIVE * transitive.probability;
                    if is_mutual {
                        (active, passive) = (
                            Shape { form: Form::Active, ..max(active, passive) },
                            Shape { form: Form::Passive, ..min(active, passive) },
                        );
                    } else {
                        // Only the corpus can show that "A digests" does not turn the meaning round.
                        let lift = core.object.map_or(1.0, |object| {
                            self.evidence.subject_lift(&self.groups[object.group].kinds)
                        });
                        let is_shown =
                            self.evidence.voice(Voice::Intransitive) * lift >= LEAST_INTRANSITIVE;
                        active.probability *=
                            self.evidence.subject_undergoes() * f64::from(is_shown) * lift.sqrt();
                        passive.probability /= lift.sqrt().max(1.0);
                    }
                    offer(passive);
                }
                if active.probability > 0.0 {
                    offer(active);
                }
            }
            (None, None) if must_use_verb => offer(fixed(
                if self.takes_object() { Form::Passive } else { Form::Active },
                DOUBTFUL * DOUBTFUL,
            )),
            (None, None) => {}
        }
    }
}

fn max(a: Shape, b: Shape) -> Shape {
    Shape { prior: a.prior.max(b.prior), probability: a.probability.max(b.probability), ..a }
}

fn min(a: Shape, b: Shape) -> Shape {
    Shape { prior: a.prior.min(b.prior), probability: a.probability.min(b.probability), ..a }
}
