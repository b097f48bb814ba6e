//! The clause of an event: its subject, its verb, and its relations to other events.

use std::borrow::Cow;

use framewright_core::Slot;

use super::phrasing::Phrasing;
use crate::english::{is_plain, nouns};
use crate::event::roles::DiscourseWords;
use crate::generate::event_words::is_faculty;
use crate::generate::plan::{
    Construction, Embedding, Placement, StandIn, Support, is_circumstance, is_direction, is_subject,
};
use crate::syntax::{Attachment, Clause, ClauseForm, Determiner, Modifier, NounPhrase, VerbPhrase};

/// The verb of an event that is worded as a noun.
const OCCUR: &str = "occur";
/// The same, where the sentence tells only its course.
const PROCEED: &str = "proceed";

/// An object that is a clause waits for the phrases: "says in court that".
fn is_plain_object(placement: &Placement) -> bool {
    placement.slot == Slot::Dobj && placement.embedding.is_none()
}

impl<'t> Phrasing<'t> {
    /// The whole clause, and the verb that says the event. Relations come last: "... as part of
    /// growth; this activity regulates the activity of p53".
    pub fn clause(&mut self) -> (Clause<'t>, &'t str) {
        let plan = self.plan;
        let (mut phrases, mut verbs) = (Vec::new(), Vec::new());
        for relation in &plan.relations {
            match self.scene.words_of(relation.predicate) {
                Some(DiscourseWords::Preposition(words)) => {
                    phrases.push((words, &relation.args[..]))
                }
                Some(DiscourseWords::Verb(words)) => verbs.push((words, &relation.args[..])),
                None => {}
            }
        }
        // One subject serves all the verbs if it is the event's noun.
        let is_participial = |placement: &Placement| placement.slot.is_participial();
        let shares_subject =
            plan.form == Construction::Nominal && !plan.placements.iter().any(is_participial);
        let (mut clause, verb) = match verbs.first() {
            Some(&(verb, _))
                if shares_subject && phrases.is_empty() && plan.placements.is_empty() =>
            {
                let subject = Some(self.event_noun(&[]).into());
                (Clause { subject, form: self.form(), ..Clause::default() }, verb)
            }
            _ => self.main_clause(),
        };
        let follows_participle = plan.placements.last().is_some_and(is_participial);
        for (words, args) in phrases {
            let phrase = Modifier::after(words, self.related(args));
            let attachment =
                if follows_participle { Attachment::Supplementary } else { Attachment::Integrated };
            clause.predicates[0].dependents.push(phrase.attached(attachment));
        }
        let predicates = self.relating_predicates(&verbs);
        if shares_subject {
            clause.predicates.extend(predicates);
        } else if !predicates.is_empty() {
            let subject = Some(self.reference().into());
            clause.sequel = Some(Box::new(Clause {
                subject,
                predicates,
                form: self.form(),
                ..Clause::default()
            }));
        }
        (clause, verb)
    }

    fn relating_predicates(&mut self, verbs: &[(&'t str, &[usize])]) -> Vec<VerbPhrase<'t>> {
        let mut predicates = Vec::new();
        for &(verb, args) in verbs {
            predicates.push(self.predicate(verb).with(Modifier::complement(self.related(args))));
        }
        if let [_, .., last] = &mut predicates[..] {
            last.stands_apart = verbs.len() > 2 || verbs[0].1.len() > 1;
        }
        predicates
    }

    /// How a second clause calls the event: "this activity".
    fn reference(&self) -> NounPhrase<'t> {
        let head = Some(&self.noun[nouns::head(&self.noun)]).filter(|head| is_plain(head));
        let noun = if is_faculty(&self.noun) { "activity" } else { head.unwrap_or("event") };
        NounPhrase::new(Determiner::Word("this".into()), Cow::Owned(noun.to_owned()))
    }

    fn main_clause(&mut self) -> (Clause<'t>, &'t str) {
        let has_subject = self.plan.placements.iter().any(|placement| is_subject(placement.slot));
        match (self.plan.form, self.verb) {
            (Construction::Nominal, _) => self.occurrence(),
            (Construction::Supported(support), _) => self.supported(support),
            (_, None) if !has_subject => self.occurrence(),
            (Construction::Passive, None) => self.supported(Support::Undergoes),
            (_, None) => self.supported(Support::Performs),
            (Construction::Causative, Some(verb)) => (self.causative(verb), verb),
            (Construction::Active | Construction::Passive, Some(verb)) => (self.plain(verb), verb),
        }
    }

    /// "A cuts B", "In C, B is cut by A".
    fn plain(&mut self, verb: &'t str) -> Clause<'t> {
        let placements = &self.plan.placements;
        let fronted = (self.plan.frame)
            .map_or(0, |frame| frame.before().filter(|&slot| slot != Slot::Auxpass).count());
        let (before, after) = placements.split_at(fronted.min(placements.len()));
        let is_phrase = |own: &&Placement| !is_subject(own.slot) && !is_plain_object(own);
        let mut predicate = self.predicate(verb);
        predicate.is_passive = self.plan.form == Construction::Passive;
        let objects: Vec<&Placement> =
            placements.iter().filter(|own| is_plain_object(own)).collect();
        predicate
            .dependents
            .extend(self.list(&objects).map(|list| Modifier::complement(list).into()));
        let after: Vec<&Placement> = after.iter().filter(is_phrase).collect();
        predicate.dependents.extend(self.dependents(&after, objects.is_empty().then_some(verb)));
        let mut clause = self.with_subject(predicate);
        for placement in before.iter().filter(is_phrase) {
            clause
                .fronted
                .extend(self.dependents(&[placement], None).into_iter().map(|own| own.modifier));
        }
        clause
    }

    /// "A causes B to die".
    fn causative(&mut self, verb: &'t str) -> Clause<'t> {
        let others = self.placements(|slot| !is_subject(slot) && slot != Slot::Dobj);
        let dependents = self.dependents(&others, Some(verb));
        let effect = Clause {
            subject: self.list(&self.placements(|slot| slot == Slot::Dobj)),
            ..Clause::without_subject(
                ClauseForm::Infinitive,
                VerbPhrase { dependents, ..VerbPhrase::new(verb) },
            )
        };
        self.with_subject(self.predicate("cause").with(Modifier::complement(effect)))
    }

    /// "The digestion of starch occurs in the gut", "Export proceeds from the nucleus".
    fn occurrence(&mut self) -> (Clause<'t>, &'t str) {
        let placements = &self.plan.placements;
        let is_outside = |own: &Placement| own.is_labelled || is_circumstance(own.slot);
        let has_course = self.plan.frame.is_none()
            && !placements.iter().any(is_outside)
            && placements.iter().any(|placement| is_direction(placement.slot));
        let (after, arguments): (Vec<&Placement>, Vec<&Placement>) = placements
            .iter()
            .partition(|own| is_outside(own) || has_course && is_direction(own.slot));
        let verb = if has_course { PROCEED } else { OCCUR };
        let predicate =
            VerbPhrase { dependents: self.dependents(&after, None), ..self.predicate(verb) };
        (Clause { form: self.form(), ..Clause::new(self.event_noun(&arguments), predicate) }, verb)
    }

    /// "Yeast carries out the fermentation of sugar".
    fn supported(&mut self, support: Support) -> (Clause<'t>, &'t str) {
        let own = self.scene.event.words.as_ref().and_then(|words| words.support.as_deref());
        let verb = match support {
            Support::Performs => "carry out",
            Support::Causes => own.unwrap_or("cause"),
            Support::Undergoes => "undergo",
            Support::TakesPart => "participate in",
        };
        let is_argument = |slot| matches!(slot, Slot::Dobj | Slot::PrepOf | Slot::Amod);
        let object = self.event_noun(&self.placements(is_argument));
        let mut predicate = self.predicate(verb).with(Modifier::complement(object));
        let others = self.placements(|slot| !is_argument(slot) && !is_subject(slot));
        predicate.dependents.extend(self.dependents(&others, None));
        (self.with_subject(predicate), verb)
    }

    fn predicate(&self, verb: &'t str) -> VerbPhrase<'t> {
        VerbPhrase { is_negated: self.scene.event.negated, ..VerbPhrase::new(verb) }
    }

    /// The clause of a predicate and the plan's subject. Only a finite clause must have one.
    fn with_subject(&mut self, predicate: VerbPhrase<'t>) -> Clause<'t> {
        let form = self.form();
        let general = || (form == ClauseForm::Finite).then(|| Phrasing::stand_in(StandIn::Thing));
        let subject = self.list(&self.placements(is_subject)).or_else(general);
        Clause { subject, ..Clause::without_subject(form, predicate) }
    }

    fn form(&self) -> ClauseForm {
        match self.plan.embedding {
            None | Some(Embedding::Clause) => ClauseForm::Finite,
            Some(Embedding::Gerund) => ClauseForm::Gerund,
            Some(Embedding::Infinitive) => ClauseForm::Infinitive,
            Some(Embedding::BareInfinitive) => ClauseForm::BareInfinitive,
        }
    }
}
