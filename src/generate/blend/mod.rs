//! The `blend` scorer: role priors and corpus evidence together.
//!
//! A plan's score is the product of, for each role, the prior of its slot, how much the verb favours
//! that slot, and how much the slot favours that kind of participant; and of the probability of the
//! voice, given all the slots. The search tries each subject and object, and places the other roles
//! with a small beam, so any event has a plan, whether or not its frame was ever seen.

mod assignment;
mod core;
mod evidence;
mod fact;
mod forms;
mod groups;
mod obliques;
mod options;
mod relations;
mod search;
mod weights;

use framewright_core::Slot;
use framewright_core::store::{Store, StoreError};

use super::plan::{Construction, Placement, Plan};
use super::planner::Planner;
use super::scene::Scene;
use super::{Factor, Source};
use crate::model::learnt::Prepositions;
use crate::model::sections::{ArchivedFillerCount, ArchivedParts, ArchivedVerbs, Parts, Verbs};
use evidence::Evidence;
use options::Options;
use search::{Best, search};
use weights::MODIFIER_SHARE;

#[derive(Clone, Copy)]
pub struct Blend<'m> {
    pub(super) verbs: &'m ArchivedVerbs,
    parts: &'m ArchivedParts,
    prepositions: &'m [ArchivedFillerCount],
}

impl Planner for Blend<'_> {
    /// The `n` best plans, and any that tie with the last.
    fn plans(&self, scene: &Scene, n: usize, explain: bool) -> Vec<Plan> {
        self.search(scene, &|_| true, false, n, explain)
    }
}

impl<'m> Blend<'m> {
    pub fn new(store: &'m Store) -> Result<Blend<'m>, StoreError> {
        let prepositions = store.optional_section::<Prepositions>()?.map_or(&[][..], |own| &own.0);
        Ok(Blend {
            verbs: store.section::<Verbs>()?,
            parts: store.section::<Parts>()?,
            prepositions,
        })
    }

    /// The best plans for the roles of those arguments alone that are `wanted`.
    pub fn sentences_of(
        &self,
        scene: &Scene,
        wanted: &dyn Fn(usize) -> bool,
        n: usize,
    ) -> Vec<Plan> {
        self.search(scene, wanted, false, n, false)
    }

    /// The best plan of a nested event.
    pub fn noun_phrase(&self, scene: &Scene) -> Plan {
        self.search(scene, &|_| true, true, 1, false).swap_remove(0)
    }

    /// Never empty.
    fn search(
        &self,
        scene: &Scene,
        wanted: &dyn Fn(usize) -> bool,
        is_nested: bool,
        n: usize,
        explain: bool,
    ) -> Vec<Plan> {
        let (mut roles, mut relations) = (Vec::new(), Vec::new());
        for (_, args) in scene.event.roles().into_iter().filter(|(_, args)| wanted(args[0])) {
            roles.extend(if is_nested {
                Some(args)
            } else {
                relations::relate(scene, args, &mut relations)
            });
        }
        if let Some(plan) = fact::plan(scene, &roles, is_nested) {
            return vec![Plan { relations, ..plan }];
        }
        let evidence = Evidence::new(self.verbs, self.prepositions, scene);
        let groups = groups::groups(scene, &roles, &evidence);
        let whole_and_part = groups::whole_and_part(self.parts, scene, &groups);
        let options =
            Options { scene, evidence: &evidence, groups: &groups, is_nested, whole_and_part };
        let mut found = Best { n, assignments: Vec::new() };
        match whole_and_part {
            Some(modifier) => {
                search(&options, Some(modifier), MODIFIER_SHARE, &mut found);
                search(&options, None, 1.0 - MODIFIER_SHARE, &mut found);
            }
            None => search(&options, None, 1.0, &mut found),
        }
        if found.assignments.is_empty() {
            return vec![Plan { relations, ..labelled_plan(scene, roles, is_nested, explain) }];
        }
        found
            .assignments
            .iter()
            .map(|found| Plan { relations: relations.clone(), ..found.plan(&options, explain) })
            .collect()
    }
}

/// For roles that compete for the core and have no other slot: each is said with its own label.
fn labelled_plan(scene: &Scene, roles: Vec<Vec<usize>>, is_nested: bool, explain: bool) -> Plan {
    let placements = roles
        .into_iter()
        .map(|args| Placement { is_labelled: true, ..Placement::new(Slot::PrepWith, args) });
    let form = if scene.has_fixed_verb() && !is_nested {
        Construction::Active
    } else {
        Construction::Nominal
    };
    let factors = Vec::from_iter(
        explain.then(|| Factor::new("no frame holds these roles".into(), 0.0, Source::Prior)),
    );
    Plan::new(form, placements.collect(), 0.0, factors)
}
