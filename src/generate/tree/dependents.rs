//! The prepositional and participial phrases after a verb or a noun.

use std::borrow::Cow;

use framewright_core::Slot;
use framewright_core::case::Attribute;

use super::phrasing::Phrasing;
use super::relations::with_object;
use crate::english::slot_words;
use crate::event::roles::{self, DiscourseWords};
use crate::generate::plan::{Embedding, Placement, is_subject};
use crate::generate::scene::Participant;
use crate::syntax::{
    Attachment, Clause, ClauseForm, Dependent, Determiner, Modifier, NounPhrase, Phrase, VerbPhrase,
};

/// What introduces the participants of a slot.
pub enum Opening {
    Preposition(Cow<'static, str>),
    /// The verb of a slot that tells what comes of the event.
    Outcome(&'static str),
}

pub fn opening_of(slot: Slot) -> Opening {
    match slot {
        Slot::VmodCreating => Opening::Outcome("create"),
        Slot::VmodForming => Opening::Outcome("form"),
        Slot::VmodProducing => Opening::Outcome("produce"),
        Slot::VmodResulting => Opening::Outcome("result in"),
        Slot::Agent | Slot::Nsubj => Opening::Preposition("by".into()),
        Slot::Dobj | Slot::Nsubjpass => Opening::Preposition("of".into()),
        _ => Opening::Preposition(slot_words(slot).map_or("with".into(), Cow::from)),
    }
}

/// A clause with no subject of its own: "producing ATP".
fn with_verb<'t>(
    form: ClauseForm,
    verb: impl Into<Cow<'t, str>>,
    object: Phrase<'t>,
) -> Clause<'t> {
    Clause::without_subject(form, VerbPhrase::new(verb).with(Modifier::complement(object)))
}

impl<'t> Phrasing<'t> {
    /// The phrases of these placements. `verb` is the one that they directly follow, if any does.
    pub fn dependents(
        &mut self,
        placements: &[&'t Placement],
        verb: Option<&str>,
    ) -> Vec<Dependent<'t>> {
        let is_one_list =
            |a: &&Placement, b: &&Placement| a.slot == b.slot && a.slot.is_participial();
        let (labelled, placements): (Vec<&Placement>, Vec<&Placement>) =
            placements.iter().partition(|placement| placement.is_labelled);
        // A lexicon's verb may bring the preposition with it: "bind to".
        let mut particle = verb.and_then(|verb| Some(verb.rsplit_once(' ')?.1));
        let (mut dependents, mut previous) = (Vec::new(), &[][..]);
        for list in placements.chunk_by(is_one_list) {
            let Some(participants) = self.list(list) else { continue };
            let modifier = match (self.introduced(list[0], participants), particle.take()) {
                (Modifier::Prepositional(words, object), Some(own)) if words == own => {
                    Modifier::Complement(object)
                }
                (modifier, _) => modifier,
            };
            dependents.push(modifier.attached(self.attachment(list[0], previous)));
            previous = list;
        }
        for (index, placement) in labelled.into_iter().enumerate() {
            let first = dependents.len();
            dependents.extend(self.labelled(placement));
            if index > 0 {
                dependents[first].attachment = Attachment::Coordinated;
            }
        }
        dependents
    }

    /// In a main clause a participle is a supplement, unless that would take it out of a negation.
    fn attachment(&self, placement: &Placement, previous: &[&Placement]) -> Attachment {
        match previous {
            _ if !placement.slot.is_participial() || self.scene.event.negated || self.is_nested => {
                Attachment::Integrated
            }
            [only] if only.slot.is_participial() && only.args.len() == 1 => Attachment::Coordinated,
            _ => Attachment::Supplementary,
        }
    }

    /// Participants after the words that their placement asks for.
    fn introduced(&self, placement: &Placement, participants: Phrase<'t>) -> Modifier<'t> {
        let has_subject = |&arg: &usize| match &self.scene.participants[arg] {
            Participant::Event(nested) => {
                !self.nested(arg, nested).placements(is_subject).is_empty()
            }
            Participant::Entity(_) => false,
        };
        let own = placement.preposition.and_then(Attribute::introduction);
        let opening =
            own.map_or_else(|| opening_of(placement.slot), |own| Opening::Preposition(own.into()));
        match (placement.embedding, placement.slot, opening) {
            (Some(Embedding::Clause), ..) => Modifier::after("that", participants),
            (Some(Embedding::Infinitive), Slot::PrepTo, _)
                if placement.args.iter().any(has_subject) =>
            {
                Modifier::after("for", participants)
            }
            // An infinitive brings its own "to".
            (Some(Embedding::Infinitive | Embedding::BareInfinitive), ..)
            | (Some(_), Slot::Dobj, _) => Modifier::Complement(participants),
            (.., Opening::Preposition(words)) => Modifier::after(words, participants),
            // The outcome of a nested event must not pass for that of the sentence.
            (.., Opening::Outcome(verb)) if self.is_nested => {
                let tense = self.clause_of(None, Vec::new()).tense;
                Modifier::Relative(Box::new(Clause {
                    tense,
                    ..with_verb(ClauseForm::Finite, verb, participants)
                }))
            }
            // What did not happen has a purpose, but no outcome.
            (.., Opening::Outcome(verb)) if self.scene.event.negated => {
                Modifier::complement(with_verb(ClauseForm::Infinitive, verb, participants))
            }
            (.., Opening::Outcome(verb)) => {
                Modifier::complement(with_verb(ClauseForm::Gerund, verb, participants))
            }
        }
    }

    /// The noun that a labelled placement's role is, unless that role is a verb phrase.
    pub fn role_noun(&self, placement: &Placement) -> Option<String> {
        let arg =
            &self.scene.event.args[*placement.args.first().filter(|_| placement.is_labelled)?];
        let label = roles::label(arg.role_label());
        let noun = label.strip_prefix("has ").unwrap_or(&label);
        self.scene
            .roles
            .discourse(arg)
            .is_none()
            .then(|| if noun.is_empty() { "participant" } else { noun }.to_owned())
    }

    /// Says the role by its label: "with zinc as the cofactor", "regulating growth".
    fn labelled(&mut self, placement: &'t Placement) -> Vec<Dependent<'t>> {
        let arg = &self.scene.event.args[placement.args[0]];
        let participants = self.list(&[placement]).expect("the placement has an argument");
        let modifier = match self.scene.roles.discourse(arg).map(DiscourseWords::of) {
            Some(DiscourseWords::Verb(verb)) => {
                let predicate = with_object(VerbPhrase::default(), verb, participants);
                Modifier::complement(Clause::without_subject(ClauseForm::Gerund, predicate))
            }
            Some(DiscourseWords::Converse(verb)) => {
                let predicate = VerbPhrase::new(verb).with(Modifier::Fixed("it".into()));
                Modifier::after(
                    "with",
                    Clause { form: ClauseForm::Gerund, ..Clause::new(participants, predicate) },
                )
            }
            Some(DiscourseWords::Preposition(words)) => Modifier::after(words, participants),
            None => {
                let role = NounPhrase::new(
                    Determiner::Definite,
                    self.role_noun(placement).unwrap_or_default(),
                );
                return vec![
                    Modifier::after("with", participants).into(),
                    Modifier::after("as", role).into(),
                ];
            }
        };
        vec![modifier.attached(Attachment::Supplementary)]
    }
}
