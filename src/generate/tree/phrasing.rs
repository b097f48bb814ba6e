//! One event and its plan, while their tree is being made.

use std::borrow::Cow;

use framewright_core::Slot;

use crate::english::verbs;
use crate::event::{self, Arg};
use crate::generate::plan::{Construction, Embedding, Placement, Plan};
use crate::generate::scene::Scene;
use crate::syntax::{Clause, ClauseForm, Modality, Phrase, Tag, Tense, VerbPhrase};

pub struct Phrasing<'t> {
    pub scene: &'t Scene<'t>,
    pub plan: &'t Plan,
    /// The plan's verb, or else the event's own.
    pub verb: Option<&'t str>,
    pub noun: Cow<'t, str>,
    /// By argument.
    pub placed: Vec<Option<Placed<'t>>>,
    pub is_nested: bool,
    /// The words of its label, and of those of the events inside it, that the tree lacks.
    pub unspoken: Vec<String>,
    pub mentions: Mentions<'t>,
}

/// How the participants of a whole tree are mentioned.
#[derive(Clone, Copy)]
pub struct Mentions<'t> {
    pub tag_of: &'t dyn Fn(&Arg) -> Tag,
    /// Whether a name comes with its kind. A paragraph says the kind only the first time.
    pub has_kinds: bool,
}

/// Where an argument stands in the tree.
#[derive(Clone)]
pub struct Placed<'t> {
    pub role: &'t str,
    pub entity: &'t str,
    pub slot: &'static str,
    pub tag: Tag,
    /// The arguments of a nested event.
    pub inside: Vec<Option<Placed<'t>>>,
}

impl<'t> Phrasing<'t> {
    pub fn new(
        scene: &'t Scene<'t>,
        plan: &'t Plan,
        mentions: Mentions<'t>,
        is_nested: bool,
    ) -> Phrasing<'t> {
        let chosen = plan.verb.as_deref();
        Phrasing {
            scene,
            plan,
            verb: chosen.or(scene.words.verb.as_deref()),
            noun: chosen.map_or(Cow::from(&scene.words.noun), |verb| verbs::noun(verb).into()),
            placed: vec![None; scene.participants.len()],
            is_nested,
            unspoken: Vec::new(),
            mentions,
        }
    }

    /// The phrasing of an argument that is a nested event, whose scene has the plan `usual`.
    pub fn nested(&self, arg: usize, (scene, usual): &'t (Scene<'t>, Plan)) -> Phrasing<'t> {
        let own = self.plan.nested.iter().find(|(own, _)| *own == arg);
        Phrasing::new(scene, own.map_or(usual, |(_, plan)| plan), self.mentions, true)
    }

    pub fn placements(&self, wanted: impl Fn(Slot) -> bool) -> Vec<&'t Placement> {
        self.plan.placements.iter().filter(|placement| wanted(placement.slot)).collect()
    }

    /// A verb of the event's own clause, which is as sure and as denied as the event is.
    pub fn predicate(&self, verb: &'t str) -> VerbPhrase<'t> {
        let event = self.scene.event;
        let modality = if event.modality.is_some() { Modality::Possible } else { Modality::Actual };
        VerbPhrase { is_negated: event.negated, modality, ..VerbPhrase::new(verb) }
    }

    /// A clause of the event with this subject and these verbs.
    pub fn clause_of(
        &self,
        subject: Option<Phrase<'t>>,
        predicates: Vec<VerbPhrase<'t>>,
    ) -> Clause<'t> {
        let form = match self.plan.embedding {
            None | Some(Embedding::Clause) => ClauseForm::Finite,
            Some(Embedding::Gerund) => ClauseForm::Gerund,
            Some(Embedding::Infinitive) => ClauseForm::Infinitive,
            Some(Embedding::BareInfinitive) => ClauseForm::BareInfinitive,
        };
        let tense =
            if self.scene.tense == event::Tense::Past { Tense::Past } else { Tense::Present };
        Clause { form, tense, subject, predicates, ..Clause::default() }
    }

    /// Whether the event itself is worded as a noun.
    pub fn is_nominal(&self) -> bool {
        matches!(self.plan.form, Construction::Nominal | Construction::Supported(_))
            || self.verb.is_none()
    }
}
