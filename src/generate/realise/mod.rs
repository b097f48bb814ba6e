//! The realiser: turns any plan into one sentence, and records where each participant went.
//!
//! The paper's scorers may hand it frames that are no clause by themselves. A missing subject is then
//! "something", and a slot that the head cannot have gets the nearest preposition.

mod clauses;
mod lists;
mod text;
mod verb;

use framewright_core::case::Attribute;
use framewright_core::{Head, Slot};

use super::plan::{Embedding, Form, Placement, Plan, Support, is_circumstance, is_direction};
use super::scene::{Participant, Scene};
use super::{Candidate, Link};
use crate::english::{indefinite_article, nouns, slot_words, verbs};
use crate::roles;
use text::Text;

/// The verb of an event that is worded as a noun.
const OCCUR: &str = "occur";
/// The same, where the sentence tells only its course.
const PROCEED: &str = "proceed";

/// Only the first `given` arguments are the caller's, and get links.
pub fn sentence(scene: &Scene, plan: &Plan, given: usize) -> Candidate {
    let mut text = Text::default();
    let mut writer = Writer::new(scene, plan, &mut text);
    let verb = writer.with_clauses().to_owned();
    writer.links.truncate(given);
    let unlinked = scene.event.args.iter().zip(&writer.links).filter(|(_, link)| link.is_none());
    let mut unsaid: Vec<String> =
        unlinked.map(|(arg, _)| format!("{}: {}", arg.role_label(), arg.label())).collect();
    unsaid.extend(scene.event.and_nested().into_iter().flat_map(|event| &event.unsaid).cloned());
    let links = writer.into_links();
    Candidate {
        text: text.finish(),
        verb,
        frame: frame(plan),
        score: plan.score,
        unsaid,
        links,
        explain: None,
        pinned: false,
    }
}

fn frame(plan: &Plan) -> String {
    plan.frame.map(|frame| frame.to_string()).unwrap_or_else(|| {
        let (subjects, others): (Vec<&Placement>, Vec<&Placement>) =
            plan.placements.iter().partition(|own| is_subject(own.slot) || is_prenominal(own.slot));
        let auxiliary = (plan.form == Form::Passive).then_some(Slot::Auxpass.name());
        let head = if plan.form == Form::Nominal { Head::Noun } else { Head::Verb };
        (subjects.into_iter().map(Placement::slot_name).chain(auxiliary))
            .chain([head.name()])
            .chain(others.into_iter().map(Placement::slot_name))
            .collect::<Vec<_>>()
            .join(",")
    })
}

fn is_subject(slot: Slot) -> bool {
    matches!(slot, Slot::Nsubj | Slot::Nsubjpass)
}

/// An object that is a clause waits for the phrases: "says in court that".
fn is_plain_object(placement: &Placement) -> bool {
    placement.slot == Slot::Dobj && placement.embedding.is_none()
}

/// The verb of a slot that tells an outcome.
fn outcome_verb(slot: Slot) -> Option<&'static str> {
    match slot {
        Slot::VmodCreating => Some("create"),
        Slot::VmodForming => Some("form"),
        Slot::VmodProducing => Some("produce"),
        Slot::VmodResulting => Some("result in"),
        _ => None,
    }
}

fn is_prenominal(slot: Slot) -> bool {
    matches!(slot, Slot::Amod | Slot::Compound)
}

struct Writer<'w, 'e> {
    scene: &'w Scene<'e>,
    plan: &'w Plan,
    text: &'w mut Text,
    /// By argument.
    links: Vec<Option<Link>>,
    /// Whether the event itself is worded as a noun.
    is_nominal: bool,
    is_nested: bool,
}

impl<'w, 'e> Writer<'w, 'e> {
    fn new(scene: &'w Scene<'e>, plan: &'w Plan, text: &'w mut Text) -> Writer<'w, 'e> {
        let is_nominal =
            matches!(plan.form, Form::Nominal | Form::Supported(_)) || scene.words.verb.is_none();
        Writer {
            scene,
            plan,
            text,
            links: vec![None; scene.participants.len()],
            is_nominal,
            is_nested: false,
        }
    }

    fn into_links(self) -> Vec<Link> {
        self.links.into_iter().flatten().collect()
    }

    fn placed(&self, wanted: impl Fn(Slot) -> bool) -> Vec<&'w Placement> {
        self.plan.placements.iter().filter(|placement| wanted(placement.slot)).collect()
    }

    /// Writes the main clause, and returns its verb.
    fn main_clause(&mut self) -> &'w str {
        let (subjects, words) = (self.placed(is_subject), &self.scene.words);
        let is_passive = self.plan.form == Form::Passive;
        match (self.plan.form, words.verb.as_deref()) {
            (Form::Nominal, _) => self.occurrence(),
            (Form::Supported(support), _) => self.supported(support, &subjects),
            (_, None) if subjects.is_empty() => self.occurrence(),
            (_, None) => self.supported(
                if is_passive { Support::Undergoes } else { Support::Performs },
                &subjects,
            ),
            (Form::Causative, Some(verb)) => {
                self.subject_and_verb(&subjects, "cause", false);
                self.list(&self.placed(|slot| slot == Slot::Dobj));
                self.text.words("to");
                self.text.words(verb);
                self.phrases(&self.placed(|slot| !is_subject(slot) && slot != Slot::Dobj), verb);
                verb
            }
            (Form::Active | Form::Passive, Some(verb)) => {
                let fronted = self.plan.frame.map_or(0, |frame| {
                    frame.before().filter(|&slot| slot != Slot::Auxpass).count()
                });
                let is_phrase = |placement: &&Placement| {
                    !is_subject(placement.slot) && !is_plain_object(placement)
                };
                let (before, after) =
                    self.plan.placements.split_at(fronted.min(self.plan.placements.len()));
                for placement in before.iter().filter(is_phrase) {
                    self.phrases(&[placement], "");
                    self.text.mark(',');
                }
                self.subject_and_verb(&subjects, verb, is_passive);
                let objects: Vec<&Placement> =
                    self.plan.placements.iter().filter(|own| is_plain_object(own)).collect();
                self.list(&objects);
                self.phrases(
                    &after.iter().filter(is_phrase).collect::<Vec<_>>(),
                    if objects.is_empty() { verb } else { "" },
                );
                verb
            }
        }
    }

    /// "The digestion of starch occurs in the gut", "Export proceeds from the nucleus".
    fn occurrence(&mut self) -> &'static str {
        let placements = &self.plan.placements;
        let is_outside =
            |placement: &Placement| placement.is_labelled || is_circumstance(placement.slot);
        let has_course = self.plan.frame.is_none()
            && !placements.iter().any(is_outside)
            && placements.iter().any(|placement| is_direction(placement.slot));
        let (after, arguments): (Vec<&Placement>, Vec<&Placement>) =
            placements.iter().partition(|placement| {
                is_outside(placement) || has_course && is_direction(placement.slot)
            });
        let verb = if has_course { PROCEED } else { OCCUR };
        self.noun(&arguments);
        self.verb(verb, self.is_plural_noun(), false);
        self.phrases(&after, "");
        verb
    }

    fn is_plural_noun(&self) -> bool {
        nouns::singular(&self.scene.words.noun).is_some()
    }

    /// "Yeast carries out the fermentation of sugar".
    fn supported(&mut self, support: Support, subjects: &[&Placement]) -> &'w str {
        let own = self.scene.event.words.as_ref().and_then(|words| words.support.as_deref());
        let verb = match support {
            Support::Performs => "carry out",
            Support::Causes => own.unwrap_or("cause"),
            Support::Undergoes => "undergo",
            Support::TakesPart => "participate in",
        };
        self.subject_and_verb(subjects, verb, false);
        let is_argument = |slot| matches!(slot, Slot::Dobj | Slot::PrepOf | Slot::Amod);
        self.noun(&self.placed(is_argument));
        self.phrases(&self.placed(|slot| !is_argument(slot) && !is_subject(slot)), "");
        verb
    }

    /// Writes a nested event, and returns where its words start.
    fn nested(&mut self) -> usize {
        self.is_nested = true;
        if self.plan.embedding.is_some() {
            let start = self.text.end() + usize::from(self.text.end() > 0);
            self.with_clauses();
            return start;
        }
        let absence = self.scene.event.negated.then(|| {
            self.text.words("the");
            self.text.words("absence of")[0]
        });
        let start = self.noun(&self.placed(|_| true));
        absence.unwrap_or(start)
    }

    /// Writes the event's noun with these dependents, and returns where it starts, after any article.
    fn noun(&mut self, dependents: &[&Placement]) -> usize {
        let (before, after): (Vec<&Placement>, Vec<&Placement>) =
            dependents.iter().partition(|placement| is_prenominal(placement.slot));
        let noun = &self.scene.words.noun;
        let is_specific = after.iter().any(|placement| {
            outcome_verb(placement.slot).is_some() || self.introduction(placement.slot) == "of"
        });
        let head = nouns::head(noun);
        let is_countable = self.scene.words.verb.is_none()
            && matches!(
                nouns::listed_class(&noun[head.clone()]),
                Some(nouns::Class::Count | nouns::Class::Unique)
            );
        let words = self.scene.event.words.as_ref();
        let title = words.and_then(|words| words.title.as_ref());
        // "A molecular function", but "the apoptotic process of T cells" and "the Calvin cycle".
        let is_vague = words.is_some()
            && nouns::is_vague(&noun[head.clone()])
            && noun.split(' ').count() <= 2
            && !noun.ends_with("cycle");
        if is_specific
            || title.is_some()
            || noun[head.end..].starts_with(" of ") && !self.scene.words.is_faculty()
            || is_countable && !is_vague
        {
            self.text.words("the");
        } else if is_countable {
            self.text.words(indefinite_article(noun));
        }
        let start = self.text.end() + usize::from(self.text.end() > 0);
        self.list(&before);
        self.text.words(noun);
        if let Some(title) = title {
            self.text.words(&format!("\"{title}\""));
        }
        self.phrases(&after, "");
        start
    }

    /// The words that introduce a slot. What did not happen has a purpose but no outcome, and the
    /// outcome of a nested event must not pass for that of the sentence.
    fn introduction(&self, slot: Slot) -> String {
        match (slot, outcome_verb(slot)) {
            (Slot::Agent | Slot::Nsubj, _) => "by".into(),
            (Slot::Dobj | Slot::Nsubjpass, _) => "of".into(),
            (_, Some(verb)) if self.is_nested => {
                format!("that {}", verbs::inflect(verb, verbs::Form::Singular))
            }
            (_, Some(verb)) if self.scene.event.negated => format!("to {verb}"),
            (_, Some(verb)) => verbs::inflect(verb, verbs::Form::Gerund),
            _ => slot_words(slot).unwrap_or_else(|| "with".into()),
        }
    }

    /// The words before a placement's participants. An infinitive brings its own "to".
    fn opening(&self, placement: &Placement) -> String {
        let has_subject = |&arg: &usize| match &self.scene.participants[arg] {
            Participant::Event(nested) => {
                nested.1.placements.iter().any(|own| is_subject(own.slot))
            }
            Participant::Entity(_) => false,
        };
        match (placement.embedding, placement.slot) {
            (Some(Embedding::Clause), _) => "that".into(),
            (Some(Embedding::Infinitive), Slot::PrepTo)
                if placement.args.iter().any(has_subject) =>
            {
                "for".into()
            }
            (Some(Embedding::Infinitive | Embedding::BareInfinitive), _)
            | (Some(_), Slot::Dobj) => String::new(),
            (_, slot) => placement
                .preposition
                .and_then(Attribute::introduction)
                .unwrap_or_else(|| self.introduction(slot)),
        }
    }

    /// Writes prepositional and participial phrases that follow the words `after`. In a clause, a
    /// comma sets the participles off, unless it would take them out of a negation.
    fn phrases(&mut self, placements: &[&Placement], after: &str) {
        let is_one_list =
            |a: &&Placement, b: &&Placement| a.slot == b.slot && a.slot.is_participial();
        let (labelled, placements): (Vec<&Placement>, Vec<&Placement>) =
            placements.iter().partition(|placement| placement.is_labelled);
        let mut previous: Option<&[&Placement]> = None;
        for list in placements.chunk_by(is_one_list) {
            let placement = list[0];
            let introduction = self.opening(placement);
            if placement.slot.is_participial() && !self.scene.event.negated && !self.is_nested {
                match previous.filter(|previous| previous[0].slot.is_participial()) {
                    Some([only]) if only.args.len() == 1 => drop(self.text.words("and")),
                    _ => self.text.mark(','),
                }
            }
            // A lexicon's verb may bring the preposition with it: "bind to".
            let is_said = previous.is_none()
                && after.rsplit_once(' ').is_some_and(|(_, last)| last == introduction);
            if !is_said && !introduction.is_empty() {
                self.text.words(&introduction);
            }
            previous = Some(list);
            self.list(list);
        }
        for (index, placement) in labelled.into_iter().enumerate() {
            self.labelled(placement, index == 0);
        }
    }

    /// Says the role by its label: "with zinc as the cofactor", "regulating growth", "as the input
    /// of growth".
    fn labelled(&mut self, placement: &Placement, is_first: bool) {
        let arg = &self.scene.event.args[placement.args[0]];
        let label = roles::label(arg.role_label());
        let label =
            ["has ", "is "].iter().find_map(|verb| label.strip_prefix(verb)).unwrap_or(&label);
        let link = roles::shipped_for(arg).map_or(arg.words.clause.as_deref(), |role| role.clause);
        let (before, after) = match link.map(String::from).or_else(|| verbs::of_singular(label)) {
            Some(verb) if verb.starts_with("be ") => (verb.replacen("be", "being", 1), None),
            Some(verb) => (verbs::inflect(&verb, verbs::Form::Gerund), None),
            None if label.ends_with(" of") => (format!("as the {label}"), None),
            None => ("with".into(), Some(if label.is_empty() { "participant" } else { label })),
        };
        if !is_first {
            self.text.words("and");
        } else if after.is_none() {
            self.text.mark(',');
        }
        self.text.words(&before);
        self.list(&[placement]);
        if let Some(label) = after {
            self.text.words("as the");
            self.text.words(label);
        }
    }
}
