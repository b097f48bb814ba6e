//! A function that has no verb, said by what its actor is and what that works on: "acts as a
//! kinase on B", "converts A into B".

use framewright_core::Slot;

use super::phrasing::Phrasing;
use crate::english::{is_preposition, nouns};
use crate::event::roles::{self, Class};
use crate::generate::event_words::is_faculty;
use crate::generate::plan::{Construction, Placement, Support, is_subject};
use crate::syntax::{Dependent, Determiner, Modifier, NounPhrase, Phrase, VerbPhrase};

/// The class of a participant that a reaction can convert.
const CHEMICAL: &str = "chemical";
const GENE_PRODUCT: &str = "gene product";
const ENZYME: &str = "ase";
/// The endings of nouns that name a doer.
const DOERS: [&str; 3] = [ENZYME, "er", "or"];

/// What a function does, apart from its actor.
pub struct Work<'t> {
    /// What it works on and makes nothing else of.
    pub targets: Option<Phrase<'t>>,
    pub inputs: Option<Phrase<'t>>,
    pub outputs: Option<Phrase<'t>>,
    /// Whether its inputs are known to become its outputs.
    pub is_reaction: bool,
    pub others: Vec<Dependent<'t>>,
}

/// "Protein kinase" for "protein kinase activity". "Catalytic activity" names no actor.
pub fn actor_noun(label: &str) -> Option<&str> {
    let noun = label.strip_suffix(" activity").filter(|noun| !noun.contains(", "))?;
    let head = head_of(noun);
    let names_doer = nouns::is_count(head) || DOERS.iter().any(|ending| head.ends_with(ending));
    (names_doer && !nouns::is_happening(noun)).then_some(noun)
}

/// The head of an actor's noun, before any letter or number that tells it from others: "phospholipase C".
fn head_of(noun: &str) -> &str {
    let head = nouns::head(noun);
    match noun[..head.start].split_whitespace().next_back() {
        Some(before) if !noun[head.clone()].contains(char::is_lowercase) => before,
        _ => &noun[head],
    }
}

/// Whether a name can follow a noun. It cannot follow "constituent of ribosome".
pub fn can_introduce(kind: &str) -> bool {
    !kind.split(' ').any(is_preposition)
}

/// Whether a label is that of a root, such as "molecular function", and so says that nothing is known.
pub fn is_unknown_function(label: &str) -> bool {
    label.strip_prefix("molecular ").is_some_and(nouns::is_vague)
}

/// Whether a label is that of a binding which names its partner's kind: "frizzled binding".
pub fn is_binding(label: &str) -> bool {
    label.ends_with(" binding")
}

impl<'t> Phrasing<'t> {
    /// The work of a function that has no verb. The arguments that are `implied` are placed but not said.
    pub fn work(&mut self, implied: &[usize]) -> Option<Work<'t>> {
        let (event, plan) = (self.scene.event, self.plan);
        let is_function = event.is_labelled()
            && (is_faculty(&self.noun)
                || is_unknown_function(&self.noun)
                || is_binding(&self.noun) && event.args.iter().any(roles::is_enabler));
        let is_of_noun = |own: &Placement| {
            own.is_labelled
                || matches!(
                    own.slot,
                    Slot::Dobj | Slot::PrepOf | Slot::Amod | Slot::Compound | Slot::Agent
                )
        };
        if !is_function
            || !matches!(
                plan.form,
                Construction::Nominal | Construction::Supported(Support::Performs)
            )
            || plan.placements.iter().any(is_of_noun)
        {
            return None;
        }
        let is_thing = |&arg: &usize| {
            !roles::shipped_for(&event.args[arg])
                .is_some_and(|role| Class::is_location(role.profile.class))
        };
        let is_target = |own: &Placement| own.slot == Slot::PrepOn && own.args.iter().all(is_thing);
        let is_change = |slot| matches!(slot, Slot::VmodUsing | Slot::VmodProducing);
        let (targets, others): (Vec<&Placement>, Vec<&Placement>) = self
            .placements(|slot| !is_subject(slot) && !is_change(slot))
            .into_iter()
            .partition(|own| is_target(own));
        let mut said: Vec<Placement> = targets.iter().map(|&own| own.clone()).collect();
        self.list(&targets);
        if others.is_empty() {
            said.iter_mut().for_each(|own| own.args.retain(|arg| !implied.contains(arg)));
        }
        let is_enzyme = actor_noun(&self.noun).is_some_and(|noun| head_of(noun).ends_with(ENZYME));
        let mut changed = self.placements(is_change).into_iter().flat_map(|own| &own.args);
        Some(Work {
            targets: self.list(&Vec::from_iter(&said)),
            is_reaction: changed.all(|&arg| match event.args[arg].class.as_deref() {
                Some(CHEMICAL) => true,
                // A gene may be a template, which is not used up.
                class => is_enzyme && class != Some(GENE_PRODUCT),
            }),
            inputs: self.list(&self.placements(|slot| slot == Slot::VmodUsing)),
            outputs: self.list(&self.placements(|slot| slot == Slot::VmodProducing)),
            others: self.dependents(&others, None),
        })
    }
}

/// "Acts as a kinase"
pub fn acting_as(kind: &str) -> VerbPhrase<'static> {
    VerbPhrase::new("act")
        .with(Modifier::after("as", NounPhrase::new(Determiner::Indefinite, kind.to_owned())))
}

impl<'t> Work<'t> {
    pub fn is_empty(&self) -> bool {
        self.targets.is_none()
            && self.inputs.is_none()
            && self.outputs.is_none()
            && self.others.is_empty()
    }

    /// "A is converted into B", if that is all of the work.
    pub fn as_passive(&self) -> Option<(Phrase<'t>, VerbPhrase<'t>)> {
        let is_all = self.is_reaction && self.targets.is_none() && self.others.is_empty();
        let (inputs, outputs) = self.inputs.clone().zip(self.outputs.clone()).filter(|_| is_all)?;
        let converted = VerbPhrase { is_passive: true, ..VerbPhrase::new("convert") };
        Some((inputs, converted.with(Modifier::after("into", outputs))))
    }

    /// Its verb phrases. The `first` says what the function is, unless the subject does.
    pub fn predicates(self, mut first: Option<VerbPhrase<'t>>) -> Vec<VerbPhrase<'t>> {
        if let Some(targets) = self.targets {
            first =
                Some(first.unwrap_or(VerbPhrase::new("act")).with(Modifier::after("on", targets)));
        }
        let with_object = |verb, object| VerbPhrase::new(verb).with(Modifier::Complement(object));
        let change = match (self.inputs, self.outputs) {
            (Some(inputs), Some(outputs)) if self.is_reaction => {
                Some(with_object("convert", inputs).with(Modifier::after("into", outputs)))
            }
            (Some(inputs), Some(outputs)) => {
                Some(with_object("produce", outputs).with(Modifier::after("from", inputs)))
            }
            (Some(inputs), None) => Some(with_object("use", inputs)),
            (None, outputs) => outputs.map(|outputs| with_object("produce", outputs)),
        };
        if !self.others.is_empty() {
            first.get_or_insert(VerbPhrase::new("act")).dependents.extend(self.others);
        }
        first.into_iter().chain(change).collect()
    }
}
