//! One result of the search, and the plan that it gives.

use framewright_core::Slot;
use framewright_core::sort::SharedSort;

use super::forms::Shape;
use super::options::{Choice, Core, Options};
use super::weights::DOUBTFUL;
use crate::event::roles::{Class, Origin};
use crate::generate::event_words::is_faculty;
use crate::generate::plan::{Construction, Placement, Plan, Support, sentence_order};
use crate::generate::{Factor, Source};

/// A slot for every group, and a shape of sentence.
pub struct Assignment {
    pub core: Core,
    pub obliques: Vec<Choice>,
    /// The group that modifies another, and that other.
    pub modifier: Option<(usize, usize)>,
    /// The prior of having that modifier, or of not having it.
    pub layout: f64,
    pub shape: Shape,
    pub score: f64,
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
            (Slot::Dobj, Construction::Nominal)
                if group.is(Class::Participant) && are_entities() =>
            {
                Slot::Compound
            }
            (Slot::Nsubj, Construction::Passive) => Slot::Agent,
            (Slot::Nsubj, Construction::Nominal)
                if is_faculty(&options.scene.words.noun) && self.core.object.is_none() =>
            {
                Slot::PrepOf
            }
            (Slot::Nsubj, Construction::Nominal) => Slot::PrepBy,
            (Slot::Dobj, Construction::Passive) => Slot::Nsubjpass,
            (Slot::Dobj, Construction::Active) if self.core.subject.is_none() => Slot::Nsubj,
            (Slot::Dobj, Construction::Supported(Support::Undergoes)) => Slot::Nsubj,
            (Slot::Dobj, Construction::Nominal | Construction::Supported(_)) => Slot::PrepOf,
            _ => choice.slot,
        }
    }

    pub fn plan(&self, options: &Options, explain: bool) -> Plan {
        let groups = options.groups;
        let mut choices: Vec<&Choice> = self.choices().collect();
        // "The induction by A of the growth of B": after the nested event, "by A" would belong to it.
        let has_nested_object = self.core.object.is_some_and(|object| {
            groups[object.group]
                .args
                .iter()
                .any(|&arg| options.scene.participants[arg].entity().is_none())
        });
        choices.order_by_key(|choice| {
            let slot = self.surface(choice, options);
            let leads = has_nested_object && choice.slot == Slot::Nsubj;
            (
                !leads,
                groups[choice.group].is_labelled(),
                sentence_order(slot).0,
                // "Acts on A at the membrane"
                !groups[choice.group].is(Class::Input) || slot != Slot::PrepOn,
                slot,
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
        let plan = Plan::new(self.shape.form, placements.collect(), self.score, factors);
        Plan { guessed: self.guessed(options), ..plan }
    }

    /// The arguments whose slots may not say what their roles do.
    fn guessed(&self, options: &Options) -> Vec<usize> {
        let has_own_verb =
            !matches!(self.shape.form, Construction::Nominal | Construction::Supported(_));
        let is_guess = |choice: &&Choice| {
            let group = &options.groups[choice.group];
            let is_core = matches!(choice.slot, Slot::Nsubj | Slot::Dobj);
            let is_doubtful = choice.prior <= DOUBTFUL || self.shape.prior <= DOUBTFUL * DOUBTFUL;
            group.is_guess
                || is_core && (is_doubtful || has_own_verb && group.is(Class::Participant))
        };
        self.choices().filter(is_guess).map(|choice| options.groups[choice.group].args[0]).collect()
    }

    fn factors(&self, options: &Options) -> Vec<Factor> {
        let (scene, mut factors) = (options.scene, Vec::new());
        let word = format!("\"{}\"", scene.words.verb.as_ref().unwrap_or(&scene.words.noun));
        let word = if options.evidence.knows_verb() {
            word
        } else {
            format!("the type's words, a back-off for {word}")
        };
        let arg = |group: usize| &scene.event.args[options.groups[group].args[0]];
        let mut add = |name: String, value: f64, source| {
            factors.extend(
                (source == Source::Prior || value != 1.0)
                    .then(|| Factor::new(name, value.ln(), source)),
            );
        };
        for &Choice { group, slot, prior, slot_lift, filler_lift, noun_lift } in self.choices() {
            let (role, profile) = (&arg(group).role, &options.groups[group].profile);
            match options.groups[group].origin {
                Origin::Corpus => add(format!("{role} as {slot}, learnt"), prior, Source::Corpus),
                _ => add(
                    format!("{role} ({}) as {slot}", profile.class.name()),
                    prior,
                    Source::Prior,
                ),
            }
            add(format!("{slot} with {word}"), slot_lift, Source::Corpus);
            let was_seen =
                |kind: Option<&u64>| kind.is_some_and(|&kind| options.evidence.has_seen(kind));
            let (kinds, name) = (&options.groups[group].kinds, arg(group).label());
            let filler = match &arg(group).class {
                Some(class) if !was_seen(kinds.get(1)) => {
                    format!("the type {class}, a back-off for {name},")
                }
                _ => name.to_owned(),
            };
            // A filler that was never seen has the lift 1, but for rounding.
            let filler_lift =
                if kinds.iter().any(|kind| was_seen(Some(kind))) { filler_lift } else { 1.0 };
            add(format!("{filler} as {slot} of {word}"), filler_lift, Source::Corpus);
            add(
                format!("{slot} before the noun of {name}, with any verb"),
                noun_lift,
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
            Construction::Active if self.core.subject.and(self.core.object).is_none() => {
                "an intransitive clause"
            }
            Construction::Active => "an active clause",
            Construction::Passive => "a passive clause",
            Construction::Causative => "a causative clause",
            Construction::Nominal | Construction::Attribute => "a noun phrase",
            Construction::Supported(_) => "a support verb",
        };
        add(form.into(), self.shape.prior, Source::Prior);
        let name =
            format!("{form} with these slots, in {} clauses of {word}", options.evidence.clauses());
        add(name, self.shape.probability / self.shape.prior, Source::Corpus);
        factors
    }
}
