//! Makes a phrase tree of any plan, and a candidate of what the realiser writes for that.
//!
//! The paper's scorers may give frames that are no clause by themselves. A missing subject is then
//! "something", and a slot that the head cannot have gets the nearest preposition.

mod clauses;
mod dependents;
mod event_noun;
mod participants;
mod phrasing;
mod relations;
mod states;

use std::cell::Cell;

use foldhash::HashSet;
use framewright_core::{Head, Slot};

use super::plan::{Construction, Placement, Plan, is_prenominal, is_subject};
use super::scene::Scene;
use super::{Candidate, Link, review};
use crate::syntax::{self, Sentence};
use phrasing::{Phrasing, Placed};

/// Only the first `given` arguments are the caller's, and get links.
pub fn candidate(scene: &Scene, plan: &Plan, given: usize) -> Candidate {
    let tags = Cell::new(0);
    let mut phrasing = Phrasing::new(scene, plan, &tags, false);
    let (clause, verb) = phrasing.sentence();
    let sentence = syntax::realise(&clause);
    let placed = &phrasing.placed[..given];
    let left_out = scene.event.args.iter().zip(placed).filter(|(_, placed)| placed.is_none());
    let mut unsaid: Vec<String> =
        left_out.map(|(arg, _)| format!("{}: {}", arg.role_label(), arg.label())).collect();
    let mut review = review::reasons(scene, plan);
    review.extend(unsaid.iter().map(|fact| format!("a participant is left out ({fact})")));
    unsaid.extend(scene.event.and_nested().into_iter().flat_map(|event| &event.unsaid).cloned());
    unsaid.extend(phrasing.unspoken.iter().map(|words| format!("name: {words}")));
    let mut references = scene.event.references.clone();
    references.extend(
        scene.event.and_nested().into_iter().skip(1).flat_map(|event| event.references.clone()),
    );
    Candidate {
        verb: verb.to_owned(),
        frame: frame(plan),
        score: plan.score,
        unsaid,
        review: distinct(review),
        references: distinct(references),
        links: links(placed, &sentence),
        text: sentence.text,
        explain: None,
        pinned: false,
    }
}

/// The items without their repeats, in their order.
fn distinct(mut items: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::default();
    items.retain(|item| seen.insert(item.clone()));
    items
}

fn links(placed: &[Option<Placed>], sentence: &Sentence) -> Vec<Link> {
    let link = |placed: &Placed| Link {
        role: placed.role.to_owned(),
        entity: placed.entity.to_owned(),
        slot: placed.slot,
        span: sentence.span(placed.tag),
        links: links(&placed.inside, sentence),
    };
    placed.iter().flatten().map(link).collect()
}

fn frame(plan: &Plan) -> String {
    plan.frame.map(|frame| frame.to_string()).unwrap_or_else(|| {
        let (subjects, others): (Vec<&Placement>, Vec<&Placement>) =
            plan.placements.iter().partition(|own| is_subject(own.slot) || is_prenominal(own.slot));
        let auxiliary = (plan.form == Construction::Passive).then_some(Slot::Auxpass.name());
        let head = if plan.form == Construction::Nominal { Head::Noun } else { Head::Verb };
        (subjects.into_iter().map(Placement::slot_name).chain(auxiliary))
            .chain([head.name()])
            .chain(others.into_iter().map(Placement::slot_name))
            .collect::<Vec<_>>()
            .join(",")
    })
}
