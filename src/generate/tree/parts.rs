//! The tree of an event in parts, which a paragraph can share among events and join in other ways.

use framewright_core::Slot;

use super::activity::{acting_as, actor_noun, can_introduce, is_binding, is_unknown_function};
use super::notes::Notes;
use super::phrasing::{Mentions, Phrasing, Placed};
use crate::english::verbs::COPULA;
use crate::event::Arg;
use crate::event::roles::{self, DiscourseWords};
use crate::generate::plan::{Construction, Placement, Plan, is_circumstance, is_subject};
use crate::generate::scene::{Participant, Scene};
use crate::syntax::{
    Clause, Determiner, IntoOwned, Modifier, NounPhrase, Phrase, Tag, Tense, VerbPhrase,
};

/// What a paragraph asks of the tree of one event.
pub struct Request<'r> {
    /// The tag of each participant.
    pub tag_of: &'r dyn Fn(&Arg) -> Tag,
    /// The arguments that are to be set apart: its places, and the processes that it is part of.
    pub setting: &'r [usize],
    /// The inputs that a relation will name, which need no general verb of their own.
    pub implied: &'r [usize],
    /// Whether its actor's kind may stand before the actor's name, and not in a predicate.
    pub may_introduce: bool,
}

pub struct Parts {
    pub body: Body,
    pub tense: Tense,
    /// What may open its sentence: "in the nucleus", "through kinase activity".
    pub places: Vec<Modifier<'static>>,
    /// The processes that it is part of.
    pub wholes: Option<Phrase<'static>>,
    /// One for each argument that a verb relates it to.
    pub relations: Vec<RelationPhrase>,
    /// How a second clause calls it: "this activity".
    pub reference: NounPhrase<'static>,
    /// The kinds that the body does not say, each with the participant that it must introduce.
    pub kinds: Vec<(Tag, String)>,
    pub mentions: Vec<Mention>,
    pub notes: Notes,
}

pub enum Body {
    /// There are no predicates if the event only happens.
    Verbs { subject: Phrase<'static>, role: Subject, predicates: Vec<VerbPhrase<'static>> },
    /// "The capital" of Peru "is Lima".
    Attribute { owner: Phrase<'static>, noun: NounPhrase<'static>, predicate: VerbPhrase<'static> },
    /// A clause that cannot be taken apart.
    Whole(Clause<'static>),
}

/// What the subject is to the event.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Actor,
    Itself,
    Other,
}

pub struct RelationPhrase {
    pub arg: usize,
    /// A verb phrase in its base form, with `_` for the object if that does not come last.
    pub words: String,
    /// A shorter verb, for an object that is a function or its enabler.
    pub brief: Option<&'static str>,
    pub object: Phrase<'static>,
    /// The enablers of the object, if it is a function that is known by nothing else.
    pub enablers: Option<Phrase<'static>>,
}

/// An argument, and the tag of its phrase.
pub struct Mention {
    pub role: String,
    pub entity: String,
    pub slot: &'static str,
    pub tag: Tag,
    pub inside: Vec<Mention>,
}

/// Only the first `given` arguments are the caller's.
pub fn parts(scene: &Scene, plan: &Plan, given: usize, request: &Request) -> Parts {
    let is_apart = |args: &[usize]| args.iter().all(|arg| request.setting.contains(arg));
    let is_place = |own: &Placement| {
        is_circumstance(own.slot)
            && !own.is_labelled
            && own.modifier.is_empty()
            && !own.args.is_empty()
            && is_apart(&own.args)
    };
    let mut core = Plan { frame: None, ..plan.clone() };
    let places: Vec<Placement> = core.placements.extract_if(.., |own| is_place(own)).collect();
    let wholes: Vec<usize> =
        core.relations.extract_if(.., |own| is_apart(&own.args)).flat_map(|own| own.args).collect();
    let verb_of = |predicate| match scene.words_of(predicate) {
        Some(DiscourseWords::Verb(words)) => Some(words),
        _ => None,
    };
    // Any other relation is a phrase of the event's own clause, or refers to that clause.
    let are_verbs = core.relations.iter().all(|own| verb_of(own.predicate).is_some());
    let is_stated = !scene.event.negated && scene.event.modality.is_none();
    let relations =
        if are_verbs && is_stated { std::mem::take(&mut core.relations) } else { Vec::new() };

    let mentions = Mentions { tag_of: request.tag_of, has_kinds: false };
    let mut phrasing = Phrasing::new(scene, &core, mentions, false);
    let mut kinds: Vec<(Tag, String)> = (scene.event.args.iter().zip(&scene.participants))
        .filter_map(|(arg, own)| Some((own.entity()?.kind.clone()?, arg)))
        .map(|(kind, arg)| ((request.tag_of)(arg), kind))
        .collect();
    let mut fronted = Vec::new();
    let body = if core.relations.is_empty() && is_stated {
        phrasing.body(request, !relations.is_empty(), &mut kinds, &mut fronted)
    } else {
        phrasing.plain_body(None)
    };
    let places = phrasing.dependents(&Vec::from_iter(&places), None);
    let related = relations.iter().flat_map(|own| own.args.iter().map(|&arg| (arg, own.predicate)));
    let relations =
        related.filter_map(|(arg, predicate)| Some(phrasing.relation(arg, verb_of(predicate)?)));
    Parts {
        body,
        relations: relations.collect(),
        tense: phrasing.clause_of(None, Vec::new()).tense,
        places: places.into_iter().map(|own| own.modifier.owned()).chain(fronted).collect(),
        wholes: (!wholes.is_empty()).then(|| Phrase::from(phrasing.related(&wholes)).owned()),
        reference: phrasing.reference().owned(),
        kinds,
        mentions: mentions_of(&phrasing.placed[..given]),
        notes: Notes::of(&phrasing, given),
    }
}

fn mentions_of(placed: &[Option<Placed>]) -> Vec<Mention> {
    let mention = |&Placed { role, entity, slot, tag, ref inside }: &Placed| Mention {
        role: role.to_owned(),
        entity: entity.to_owned(),
        slot,
        tag,
        inside: mentions_of(inside),
    };
    placed.iter().flatten().map(mention).collect()
}

impl<'t> Phrasing<'t> {
    /// The body of an event that is stated as a fact. A function is said by its actor's kind.
    fn body(
        &mut self,
        request: &Request,
        has_relations: bool,
        kinds: &mut Vec<(Tag, String)>,
        fronted: &mut Vec<Modifier<'static>>,
    ) -> Body {
        let event = self.scene.event;
        let Some(mut work) = self.work(request.implied) else {
            if self.plan.form == Construction::Nominal
                && self.plan.placements.is_empty()
                && self.scene.unspoken().is_empty()
            {
                let subject = Phrase::from(self.event_noun(&[])).owned();
                return Body::Verbs { subject, role: Subject::Itself, predicates: Vec::new() };
            }
            let actors = self.placements(is_subject).into_iter().flat_map(|own| &own.args);
            let actors: Vec<Tag> = actors.map(|&arg| (request.tag_of)(&event.args[arg])).collect();
            let mut body =
                self.plain_body(event.args.iter().any(roles::is_enabler).then_some(fronted));
            if let Body::Verbs { role: Subject::Actor, predicates, .. } = &mut body
                && !request.may_introduce
                && let Some(index) = kinds.iter().position(|(tag, _)| actors == [*tag])
            {
                predicates.insert(0, acting_as(&kinds.remove(index).1));
            }
            return body;
        };
        let is_unknown = is_unknown_function(&self.noun);
        let subjects = self.placements(is_subject);
        let Some(actor) = self.list(&subjects) else {
            let is_nameless =
                is_unknown && event.words.as_ref().is_some_and(|words| words.title.is_none());
            let (subject, role, predicates) = match work.as_passive().filter(|_| is_nameless) {
                Some((inputs, predicate)) => (inputs, Subject::Other, vec![predicate]),
                None => (self.event_noun(&[]).into(), Subject::Itself, work.predicates(None)),
            };
            return Body::Verbs { subject: subject.owned(), role, predicates: predicates.owned() };
        };
        kinds.clear();
        let is_alone = work.is_empty() && !has_relations;
        let first = match (actor_noun(&self.noun), actor.items()) {
            _ if is_unknown => None,
            // The input of a binding is the very partner whose kind the label names.
            _ if is_binding(&self.noun) && work.targets.is_some() => {
                self.unspoken.push(self.noun.to_string());
                work.targets
                    .take()
                    .map(|targets| VerbPhrase::new("bind").with(Modifier::Complement(targets)))
            }
            (Some(kind), [Phrase::Noun(only)])
                if request.may_introduce
                    && !is_alone
                    && can_introduce(kind)
                    && only.dependents.is_empty() =>
            {
                kinds.extend(only.tag.map(|tag| (tag, kind.to_owned())));
                None
            }
            (Some(kind), [_]) => Some(acting_as(kind)),
            _ => {
                let verb = if work.targets.is_some() { "carry out" } else { "have" };
                let noun = if is_binding(&self.noun) {
                    format!("{} activity", self.noun).into()
                } else {
                    self.noun.clone()
                };
                Some(
                    VerbPhrase::new(verb)
                        .with(Modifier::complement(NounPhrase::new(Determiner::None, noun))),
                )
            }
        };
        Body::Verbs {
            subject: actor.owned(),
            role: Subject::Actor,
            predicates: work.predicates(first).owned(),
        }
    }

    /// The event's usual clause, parted after its subject where that is possible. Its opening
    /// phrases prevent that, unless they can go to `fronted`.
    fn plain_body(&mut self, fronted: Option<&mut Vec<Modifier<'static>>>) -> Body {
        let (subjects, objects) =
            (self.placements(is_subject), self.placements(|slot| slot == Slot::Dobj));
        if self.plan.form == Construction::Attribute
            && self.plan.placements.len() == 2
            && self.scene.event.args.len()
                == subjects.iter().chain(&objects).map(|own| own.args.len()).sum::<usize>()
            && let Some((owner, value)) = self.list(&subjects).zip(self.list(&objects))
        {
            let predicate = self.predicate(COPULA).with(Modifier::Complement(value)).owned();
            return Body::Attribute {
                owner: owner.owned(),
                noun: self.attribute_noun().owned(),
                predicate,
            };
        }
        let acts = |&arg: &usize| {
            self.scene.roles.profile(&self.scene.event.args[arg], None).0.class.acts()
        };
        let role = match self.plan.form {
            Construction::Nominal => Subject::Itself,
            _ if subjects.iter().any(|own| own.args.iter().any(acts)) => Subject::Actor,
            _ => Subject::Other,
        };
        let mut clause = self.sentence().0.owned();
        if let Some(fronted) = fronted {
            fronted.append(&mut clause.fronted);
        }
        match clause.subject.take_if(|_| clause.fronted.is_empty() && clause.sequel.is_none()) {
            Some(subject) => Body::Verbs { subject, role, predicates: clause.predicates },
            None => Body::Whole(clause),
        }
    }

    fn relation(&mut self, arg: usize, words: &str) -> RelationPhrase {
        let given = &self.scene.event.args[arg];
        let enablers = match &self.scene.participants[arg] {
            Participant::Event(nested) => {
                let function = nested.0.event;
                let is_plain =
                    !function.negated && function.modality.is_none() && !function.args.is_empty();
                (is_plain && function.args.iter().all(roles::is_enabler)).then(|| {
                    Phrase::from(
                        self.nested(arg, nested).related(&Vec::from_iter(0..function.args.len())),
                    )
                    .owned()
                })
            }
            Participant::Entity(_) => None,
        };
        let role = roles::shipped_for(given).filter(|role| role.clause == Some(words));
        RelationPhrase {
            arg,
            words: words.to_owned(),
            brief: role.and_then(|role| role.note("brief")),
            object: Phrase::from(self.related(&[arg])).owned(),
            enablers,
        }
    }
}
