//! The `blend` scorer: role priors and corpus evidence together.
//!
//! A plan's score is the product of, for each role, the prior of its slot, how much the verb favours
//! that slot, and how much the slot favours that kind of participant; and of the probability of the
//! voice, given all the slots. The search tries each subject and object, and places the other roles
//! with a small beam, so any event has a plan, whether or not its frame was ever seen.

mod core;
mod evidence;
mod forms;
mod groups;
mod obliques;
mod options;
mod profiles;
mod weights;

#[cfg(feature = "mining")]
pub use evidence::Voice;

use framewright_core::store::{Store, StoreError};
use framewright_core::{Slot, SlotSet};

use super::plan::{Clause, Form, Placement, Plan, Support, sentence_order};
use super::scene::Scene;
use super::{Factor, Source};
use crate::model::sections::{
    ArchivedClauses, ArchivedParts, ArchivedRoles, ArchivedVerbs, Clauses, Parts, Roles, Verbs,
};
use crate::roles::{Class, Origin};
use evidence::Evidence;
use forms::Shape;
use options::{Choice, Core, Options};
use weights::{BEAM, MODIFIER_SHARE, SHARED_SLOT};

#[derive(Clone, Copy)]
pub struct Blend<'m> {
    roles: &'m ArchivedRoles,
    pub(super) verbs: &'m ArchivedVerbs,
    parts: &'m ArchivedParts,
    clauses: Option<&'m ArchivedClauses>,
}

/// A slot for every group, and a shape of sentence.
struct Assignment {
    core: Core,
    obliques: Vec<Choice>,
    /// The group that modifies another, and that other.
    modifier: Option<(usize, usize)>,
    /// The prior of having that modifier, or of not having it.
    layout: f64,
    shape: Shape,
    score: f64,
}

impl<'m> Blend<'m> {
    pub fn new(store: &'m Store) -> Result<Blend<'m>, StoreError> {
        Ok(Blend {
            roles: store.section::<Roles>()?,
            verbs: store.section::<Verbs>()?,
            parts: store.section::<Parts>()?,
            clauses: store.optional_section::<Clauses>()?,
        })
    }

    /// The `n` best plans of a sentence, and any that tie with the last.
    pub fn sentences(&self, scene: &Scene, n: usize, explain: bool) -> Vec<Plan> {
        self.plans(scene, &|_| true, false, n, explain)
    }

    /// The same for the roles of those arguments alone that are `wanted`.
    pub fn sentences_of(
        &self,
        scene: &Scene,
        wanted: &dyn Fn(usize) -> bool,
        n: usize,
    ) -> Vec<Plan> {
        self.plans(scene, wanted, false, n, false)
    }

    /// The best plan of a nested event.
    pub fn noun_phrase(&self, scene: &Scene) -> Plan {
        self.plans(scene, &|_| true, true, 1, false).swap_remove(0)
    }

    /// Never empty.
    fn plans(
        &self,
        scene: &Scene,
        wanted: &dyn Fn(usize) -> bool,
        is_nested: bool,
        n: usize,
        explain: bool,
    ) -> Vec<Plan> {
        let evidence = Evidence::new(self.verbs, scene);
        let (mut roles, mut clauses) = (Vec::new(), Vec::<Clause>::new());
        for (_, args) in scene.event.roles().into_iter().filter(|(_, args)| wanted(args[0])) {
            match self.clause(scene, args[0]).filter(|_| !is_nested) {
                Some(words) => match clauses.iter_mut().find(|clause| clause.words == words) {
                    Some(clause) => clause.args.extend(args),
                    None => clauses.push(Clause { words: words.to_owned(), args }),
                },
                None => roles.push(args),
            }
        }
        let groups = self.groups(scene, &roles, &evidence);
        let options = Options { scene, evidence: &evidence, groups: &groups, is_nested };
        let mut found = Best { n, assignments: Vec::new() };
        match self.whole_and_part(scene, &groups) {
            Some(modifier) => {
                search(&options, Some(modifier), MODIFIER_SHARE, &mut found);
                search(&options, None, 1.0 - MODIFIER_SHARE, &mut found);
            }
            None => search(&options, None, 1.0, &mut found),
        }
        if found.assignments.is_empty() {
            return vec![Plan { clauses, ..labelled_plan(scene, roles, is_nested, explain) }];
        }
        found
            .assignments
            .iter()
            .map(|found| Plan { clauses: clauses.clone(), ..found.plan(&options, explain) })
            .collect()
    }
}

/// The `n` best assignments so far and any that tie with the last, best first.
struct Best {
    n: usize,
    assignments: Vec<Assignment>,
}

impl Best {
    fn least_score(&self) -> f64 {
        self.assignments.get(self.n.saturating_sub(1)).map_or(f64::NEG_INFINITY, |last| last.score)
    }

    fn add(&mut self, assignment: Assignment) {
        let place = self.assignments.partition_point(|kept| kept.score >= assignment.score);
        self.assignments.insert(place, assignment);
        let least = self.least_score();
        self.assignments.truncate(self.assignments.partition_point(|kept| kept.score >= least));
    }
}

fn search(options: &Options, modifier: Option<(usize, usize)>, layout: f64, found: &mut Best) {
    let in_core =
        |choice: &Option<Choice>, group| choice.is_some_and(|choice| choice.group == group);
    let candidates = |slot| {
        let choices = options
            .core(slot)
            .into_iter()
            .filter(|choice| modifier.is_none_or(|(whole, _)| whole != choice.group));
        choices.map(Some).chain([None]).collect::<Vec<_>>()
    };
    let objects = candidates(Slot::Dobj);
    for subject in candidates(Slot::Nsubj) {
        for &object in objects
            .iter()
            .filter(|object| subject.is_none_or(|subject| !in_core(object, subject.group)))
        {
            let core = Core { subject, object };
            let is_placed = |group| {
                in_core(&subject, group)
                    || in_core(&object, group)
                    || modifier.is_some_and(|(whole, _)| whole == group)
            };
            let start =
                subject.iter().chain(&object).map(|choice| choice.weight().ln()).sum::<f64>()
                    + layout.ln();
            let mut beam = vec![(start, Vec::new())];
            for group in (0..options.groups.len()).filter(|&group| !is_placed(group)) {
                beam = extend(&beam, &options.obliques(group, core));
                if beam.is_empty() {
                    break;
                }
            }
            for (score, obliques) in beam {
                for shape in
                    options.shapes(core, obliques.iter().map(|choice| choice.slot).collect())
                {
                    // Rounded, so that plans which tie by arithmetic tie here too.
                    let score = ((score + shape.probability.ln()) * 1e9).round() / 1e9;
                    if score >= found.least_score() {
                        found.add(Assignment {
                            core,
                            obliques: obliques.clone(),
                            modifier,
                            layout,
                            shape,
                            score,
                        });
                    }
                }
            }
        }
    }
}

/// The best ways to give one more group one of its `choices`.
fn extend(beam: &[(f64, Vec<Choice>)], choices: &[Choice]) -> Vec<(f64, Vec<Choice>)> {
    let mut steps: Vec<(f64, &[Choice], Choice)> = Vec::with_capacity(beam.len() * choices.len());
    for (score, chosen) in beam {
        let taken: SlotSet = chosen.iter().map(|choice| choice.slot).collect();
        steps.extend(choices.iter().map(|&choice| {
            // A slot's lift is evidence that the verb has it once.
            let choice = if taken.has(choice.slot) {
                Choice {
                    prior: choice.prior * SHARED_SLOT,
                    slot_lift: choice.slot_lift.min(1.0),
                    ..choice
                }
            } else {
                choice
            };
            (score + choice.weight().ln(), &chosen[..], choice)
        }));
    }
    steps.sort_by(|a, b| b.0.total_cmp(&a.0));
    steps
        .into_iter()
        .take(BEAM)
        .map(|(score, chosen, choice)| (score, [chosen, &[choice]].concat()))
        .collect()
}

/// For roles that compete for the core and have no other slot: each is said with its own label.
fn labelled_plan(scene: &Scene, roles: Vec<Vec<usize>>, is_nested: bool, explain: bool) -> Plan {
    let placements = roles
        .into_iter()
        .map(|args| Placement { is_labelled: true, ..Placement::new(Slot::PrepWith, args) });
    let form = if scene.event.verb.is_some() && !is_nested { Form::Active } else { Form::Nominal };
    let factors = Vec::from_iter(
        explain.then(|| Factor::new("no frame holds these roles".into(), 0.0, Source::Prior)),
    );
    Plan::new(form, placements.collect(), 0.0, factors)
}

impl Assignment {
    fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.core.subject.iter().chain(&self.core.object).chain(&self.obliques)
    }

    /// The slot that a voice-neutral one becomes in this shape of sentence.
    fn surface(&self, choice: &Choice, options: &Options) -> Slot {
        let group = &options.groups[choice.group];
        let are_entities =
            || group.args.iter().all(|&arg| options.scene.participants[arg].entity().is_some());
        match (choice.slot, self.shape.form) {
            // "Wnt signaling" does not say that Wnt is acted on, as "the signaling of Wnt" does.
            (Slot::Dobj, Form::Nominal) if group.is(Class::Participant) && are_entities() => {
                Slot::Compound
            }
            (Slot::Nsubj, Form::Passive) => Slot::Agent,
            (Slot::Nsubj, Form::Nominal)
                if options.scene.words.is_faculty() && self.core.object.is_none() =>
            {
                Slot::PrepOf
            }
            (Slot::Nsubj, Form::Nominal) => Slot::PrepBy,
            (Slot::Dobj, Form::Passive) => Slot::Nsubjpass,
            (Slot::Dobj, Form::Active) if self.core.subject.is_none() => Slot::Nsubj,
            (Slot::Dobj, Form::Supported(Support::Undergoes)) => Slot::Nsubj,
            (Slot::Dobj, Form::Nominal | Form::Supported(_)) => Slot::PrepOf,
            _ => choice.slot,
        }
    }

    fn plan(&self, options: &Options, explain: bool) -> Plan {
        let groups = options.groups;
        let mut choices: Vec<&Choice> = self.choices().collect();
        // "The induction by A of the growth of B": after the nested event, "by A" would belong to it.
        let has_nested_object = self.core.object.is_some_and(|object| {
            groups[object.group]
                .args
                .iter()
                .any(|&arg| options.scene.participants[arg].entity().is_none())
        });
        choices.sort_by_key(|choice| {
            let slot = self.surface(choice, options);
            let leads = has_nested_object && choice.slot == Slot::Nsubj;
            (
                !leads,
                groups[choice.group].is_labelled(),
                sentence_order(slot),
                groups[choice.group].profile.class as u8,
            )
        });
        let placements = choices.into_iter().map(|choice| {
            let group = &groups[choice.group];
            let whole = self.modifier.filter(|&(_, part)| part == choice.group);
            Placement {
                modifier: whole.map(|(whole, _)| groups[whole].args.clone()).unwrap_or_default(),
                is_labelled: group.is_labelled(),
                ..Placement::new(self.surface(choice, options), group.args.clone())
            }
        });
        let factors = if explain { self.factors(options) } else { Vec::new() };
        Plan::new(self.shape.form, placements.collect(), self.score, factors)
    }

    fn factors(&self, options: &Options) -> Vec<Factor> {
        let (scene, mut factors) = (options.scene, Vec::new());
        let word = scene.words.verb.as_ref().unwrap_or(&scene.words.noun);
        let arg = |group: usize| &scene.event.args[options.groups[group].args[0]];
        let mut add = |name: String, value: f64, source| {
            factors.extend(
                (source == Source::Prior || value != 1.0)
                    .then(|| Factor::new(name, value.ln(), source)),
            );
        };
        for &Choice { group, slot, prior, slot_lift, filler_lift } in self.choices() {
            let (role, profile) = (&arg(group).role, &options.groups[group].profile);
            match options.groups[group].origin {
                Origin::Corpus => add(format!("{role} as {slot}, learnt"), prior, Source::Corpus),
                _ => add(
                    format!("{role} ({}) as {slot}", profile.class.name()),
                    prior,
                    Source::Prior,
                ),
            }
            add(format!("{slot} with \"{word}\""), slot_lift, Source::Corpus);
            add(
                format!("{} as {slot} of \"{word}\"", arg(group).filler.name()),
                filler_lift,
                Source::Corpus,
            );
        }
        match self.modifier {
            Some((whole, part)) => add(
                format!("{} as a modifier of {}", arg(whole).role, arg(part).role),
                self.layout,
                Source::Prior,
            ),
            None if self.layout != 1.0 => add("no modifier".into(), self.layout, Source::Prior),
            None => {}
        }
        let form = match self.shape.form {
            Form::Active if self.core.subject.and(self.core.object).is_none() => {
                "an intransitive clause"
            }
            Form::Active => "an active clause",
            Form::Passive => "a passive clause",
            Form::Causative => "a causative clause",
            Form::Nominal => "a noun phrase",
            Form::Supported(_) => "a support verb",
        };
        add(form.into(), self.shape.prior, Source::Prior);
        let name = format!(
            "{form} with these slots, in {} clauses of \"{word}\"",
            options.evidence.clauses()
        );
        add(name, self.shape.probability / self.shape.prior, Source::Corpus);
        factors
    }
}
