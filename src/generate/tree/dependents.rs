//! The prepositional and participial phrases after a verb or a noun.

use std::borrow::Cow;

use framewright_core::Slot;
use framewright_core::case::Attribute;

use super::phrasing::Phrasing;
use crate::english::{slot_words, verbs};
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
                Modifier::Relative(Box::new(with_verb(ClauseForm::Finite, verb, participants)))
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

    /// Says the role by its label: "with zinc as the cofactor", "regulating growth", "as the input
    /// of growth".
    fn labelled(&mut self, placement: &'t Placement) -> Vec<Dependent<'t>> {
        let arg = &self.scene.event.args[placement.args[0]];
        let participants = self.list(&[placement]).expect("the placement has an argument");
        let label = roles::label(arg.role_label());
        let label =
            ["has ", "is "].iter().find_map(|verb| label.strip_prefix(verb)).unwrap_or(&label);
        let the = |noun: &str| NounPhrase::new(Determiner::Definite, noun.to_owned());
        let gerund = |verb: Cow<'t, str>, object| {
            Modifier::complement(with_verb(ClauseForm::Gerund, verb, object))
        };
        let own = roles::shipped_for(arg).map_or(arg.words.clause.as_deref(), |role| role.clause);
        let modifier = match (
            own.map(DiscourseWords::of),
            verbs::of_singular(label),
            label.strip_suffix(" of"),
        ) {
            (Some(DiscourseWords::Verb(verb)), ..) => gerund(verb.into(), participants),
            (Some(DiscourseWords::Preposition(words)), ..) => Modifier::after(words, participants),
            (None, Some(verb), _) => gerund(verb.into(), participants),
            (None, None, Some(noun)) => {
                Modifier::after("as", the(noun).with(Modifier::after("of", participants)))
            }
            (None, None, None) => {
                let role = the(if label.is_empty() { "participant" } else { label });
                return vec![
                    Modifier::after("with", participants).into(),
                    Modifier::after("as", role).into(),
                ];
            }
        };
        vec![modifier.attached(Attachment::Supplementary)]
    }
}
