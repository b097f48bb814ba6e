//! The clause of an event: its subject, its verb, and its relations to other events.

use framewright_core::Slot;

use super::dependents::{Opening, opening_of};
use super::phrasing::Phrasing;
use super::relations::{Relations, with_object};
use crate::english::verbs::COPULA;
use crate::english::{WordClass, nouns};
use crate::event::roles;
use crate::generate::plan::{
    Construction, Placement, StandIn, Support, is_circumstance, is_direction, is_subject,
};
use crate::syntax::{
    Attachment, Clause, ClauseForm, Determiner, Modifier, NounPhrase, Number, VerbPhrase,
};

/// The verb of an event that is worded as a noun.
const OCCUR: &str = "occur";
/// The same, where the sentence tells only its course.
const PROCEED: &str = "proceed";

/// The verb that says a placement where the event's noun is the subject.
fn own_verb(placement: &Placement) -> &'static str {
    match opening_of(placement.slot) {
        _ if placement.is_labelled => "have",
        Opening::Outcome(verb) => verb,
        Opening::Preposition(_) => "use",
    }
}

/// An object that is a clause waits for the phrases: "says in court that".
fn is_plain_object(placement: &Placement) -> bool {
    placement.slot == Slot::Dobj && placement.embedding.is_none()
}

impl<'t> Phrasing<'t> {
    /// The clause of a sentence, and the verb that says the event. Where that clause lacks words of the
    /// event's label, the label opens it: "In vacuole acidification, protons are transported".
    pub fn sentence(&mut self) -> (Clause<'t>, &'t str) {
        let (event, unspoken) = (self.scene.event, self.scene.unspoken());
        let is_general = |word: &String| WordClass::GENERAL_OBJECT.has(word);
        let is_introduced = self.scene.words.learnt.as_ref().is_some_and(|own| own.introduces);
        if unspoken.iter().all(is_general) || event.negated || is_introduced {
            self.unspoken.extend((!unspoken.is_empty()).then(|| unspoken.join(" ")));
            return self.clause();
        }
        let has_object =
            !self.placements(|slot| matches!(slot, Slot::Dobj | Slot::PrepOf)).is_empty();
        let noun = std::mem::replace(&mut self.noun, event.label().into());
        if self.plan.form == Construction::Nominal && !has_object {
            return self.clause();
        }
        let label = self.event_noun(&[]);
        self.noun = noun;
        let (mut clause, verb) = self.clause();
        let preposition = if self.scene.words.learnt.is_some() { "through" } else { "in" };
        clause.fronted.insert(0, Modifier::after(preposition, label));
        (clause, verb)
    }

    /// The whole clause, and the verb that says the event. Relations come last: "... as part of
    /// growth; this activity regulates the activity of p53".
    pub fn clause(&mut self) -> (Clause<'t>, &'t str) {
        let Relations { phrases, verbs, converses } = self.relations();
        let (plan, mut converses) = (self.plan, converses.into_iter());
        let is_bare = plan.form == Construction::Nominal && plan.placements.is_empty();
        // What holds of "signaling involved in growth" holds of signaling only as part of growth.
        let is_shortened = self.noun != self.scene.event.label() && self.scene.event.is_labelled();
        let (mut clause, verb, shares_subject) = if let Some(&(verb, _)) =
            verbs.first().filter(|_| is_bare && (phrases.is_empty() || is_shortened))
        {
            let subject = self.event_noun(&[]).into();
            (self.clause_of(Some(subject), Vec::new()), verb, true)
        } else if let Some(first) =
            (is_bare && phrases.is_empty()).then(|| converses.next()).flatten()
        {
            let event = self.event_noun(&[]);
            (self.converse(first, event), first.0, false)
        } else {
            let (clause, verb) = self.main_clause();
            // One subject serves all the verbs if it is the event's noun, and no participle comes between.
            let is_integrated = |own: &VerbPhrase| {
                own.dependents.iter().all(|own| own.attachment == Attachment::Integrated)
            };
            let shares_subject =
                plan.form == Construction::Nominal && clause.predicates.iter().all(is_integrated);
            (clause, verb, shares_subject)
        };
        for (words, args) in phrases {
            let phrase = Modifier::after(words, self.related(args));
            match clause.predicates.last_mut() {
                Some(last) => {
                    let is_set_off =
                        last.dependents.iter().any(|own| own.attachment != Attachment::Integrated);
                    last.dependents.push(phrase.attached(if is_set_off {
                        Attachment::Supplementary
                    } else {
                        Attachment::Integrated
                    }));
                }
                None => clause.fronted.push(phrase),
            }
        }
        let predicates = self.relating_predicates(&verbs);
        let mut sequels = Vec::new();
        if shares_subject {
            clause.predicates.extend(predicates);
        } else if !predicates.is_empty() {
            sequels.push(self.clause_of(Some(self.reference().into()), predicates));
        }
        for converse in converses {
            sequels.push(self.converse(converse, self.reference()));
        }
        for own in sequels.iter_mut().chain([&mut clause]) {
            own.set_last_verb_apart();
        }
        clause.sequel =
            sequels.into_iter().rfold(None, |sequel, own| Some(Box::new(Clause { sequel, ..own })));
        (clause, verb.split(" _ ").next().unwrap_or(verb))
    }

    fn main_clause(&mut self) -> (Clause<'t>, &'t str) {
        let has_subject = self.plan.placements.iter().any(|placement| is_subject(placement.slot));
        match (self.plan.form, self.verb) {
            (Construction::Nominal, _) => self.occurrence(),
            (Construction::Attribute, _) => (self.attribute(), COPULA),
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
        if let Some(object) = self.list(&objects) {
            predicate = with_object(predicate, verb, object);
        }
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

    /// "The capital of Peru is Lima".
    fn attribute(&mut self) -> Clause<'t> {
        let objects = self.placements(|slot| slot == Slot::Dobj);
        let mut noun = self.attribute_noun();
        let subject = self.list(&self.placements(is_subject));
        let (subject, mut predicate) = match self.list(&objects) {
            Some(object) => {
                noun.dependents
                    .extend(subject.map(|subject| Modifier::after("of", subject).into()));
                (Some(noun.into()), self.predicate(COPULA).with(Modifier::Complement(object)))
            }
            None => {
                let is_count = nouns::is_count(&self.noun[nouns::head(&self.noun)]);
                noun.determiner = if is_count { Determiner::Indefinite } else { Determiner::None };
                (subject, self.predicate("have").with(Modifier::complement(noun)))
            }
        };
        let others = self.placements(|slot| !is_subject(slot) && slot != Slot::Dobj);
        predicate.dependents.extend(self.dependents(&others, None));
        self.clause_of(subject, vec![predicate])
    }

    /// "The capital", "the members".
    pub fn attribute_noun(&self) -> NounPhrase<'t> {
        let mut noun = NounPhrase::new(Determiner::Definite, self.noun.clone());
        let is_plural = nouns::singular(&self.noun).is_some();
        if is_plural
            || self.placements(|slot| slot == Slot::Dobj).iter().any(|own| own.args.len() > 1)
        {
            (noun.number, noun.noun.plural) =
                (Number::Plural, is_plural.then(|| self.noun.clone()));
        }
        noun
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
        let subject = Some(self.event_noun(&arguments).into());
        let has_own_verbs = self.plan.frame.is_none()
            && !self.scene.event.negated
            && after.iter().all(|own| own.slot.is_participial() || self.role_noun(own).is_some());
        if let Some(first) = after.first().filter(|_| has_own_verbs) {
            let lists = after.chunk_by(|a, b| a.slot == b.slot && a.slot.is_participial());
            let predicates = lists.filter_map(|list| self.own_predicate(list)).collect();
            return (self.clause_of(subject, predicates), own_verb(first));
        }
        let verb = if has_course { PROCEED } else { OCCUR };
        let predicate =
            VerbPhrase { dependents: self.dependents(&after, None), ..self.predicate(verb) };
        (self.clause_of(subject, vec![predicate]), verb)
    }

    /// "Produces glucose", "has zinc as a cofactor".
    fn own_predicate(&mut self, list: &[&'t Placement]) -> Option<VerbPhrase<'t>> {
        let predicate =
            self.predicate(own_verb(list[0])).with(Modifier::Complement(self.list(list)?));
        Some(match self.role_noun(list[0]) {
            Some(noun) => predicate
                .with(Modifier::after("as", NounPhrase::new(Determiner::Word("its".into()), noun))),
            None => predicate,
        })
    }

    /// "Yeast carries out the fermentation of sugar".
    fn supported(&mut self, support: Support) -> (Clause<'t>, &'t str) {
        let own = self.scene.event.words.as_ref().and_then(|words| words.support.as_deref());
        let subjects = self.placements(is_subject).into_iter().flat_map(|own| &own.args);
        let mut supports =
            subjects.map(|&arg| roles::shipped_for(&self.scene.event.args[arg])?.note("support"));
        let of_role =
            supports.next().flatten().filter(|&first| supports.all(|own| own == Some(first)));
        let verb = match support {
            Support::Performs => of_role.unwrap_or("carry out"),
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

    /// The clause of a predicate and the plan's subject. Only a finite clause must have one.
    fn with_subject(&mut self, predicate: VerbPhrase<'t>) -> Clause<'t> {
        let subject = self.list(&self.placements(is_subject));
        let mut clause = self.clause_of(subject, vec![predicate]);
        if clause.form == ClauseForm::Finite {
            clause.subject.get_or_insert_with(|| Phrasing::stand_in(StandIn::Thing));
        }
        clause
    }
}
