//! Makes a phrase tree of any plan, and a candidate of what the realiser writes for that.
//!
//! The paper's scorers may give frames that are no clause by themselves. A missing subject is then
//! "something", and a slot that the head cannot have gets the nearest preposition.

mod activity;
mod clauses;
mod dependents;
mod event_noun;
mod notes;
mod participants;
mod parts;
mod phrasing;
mod relations;
mod states;

use std::cell::Cell;

use framewright_core::{Head, Slot};

use super::plan::{Construction, Placement, Plan, is_prenominal, is_subject};
use super::scene::Scene;
use super::{Candidate, Link};
use crate::syntax::{self, Sentence, Tag};
pub use activity::{can_introduce, is_unknown_function};
pub use notes::{Notes, distinct};
pub use participants::{is_bare_name, with_kind};
pub use parts::{Body, Mention, Parts, RelationPhrase, Request, Subject, parts};
use phrasing::{Mentions, Phrasing, Placed};
pub use relations::with_object;

/// Only the first `given` arguments are the caller's, and get links.
pub fn candidate(scene: &Scene, plan: &Plan, given: usize) -> Candidate {
    let tags = Cell::new(0);
    let tag_of = &|_: &_| Tag(tags.replace(tags.get() + 1));
    let mut phrasing = Phrasing::new(scene, plan, Mentions { tag_of, has_kinds: true }, false);
    let (clause, verb) = phrasing.sentence();
    let sentence = syntax::realise(&clause);
    let Notes { unsaid, review, references } = Notes::of(&phrasing, given);
    Candidate {
        verb: verb.to_owned(),
        frame: frame(plan),
        score: plan.score,
        unsaid,
        review,
        references,
        links: links(&phrasing.placed[..given], &sentence),
        text: sentence.text,
        explain: None,
        pinned: false,
    }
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

pub fn frame(plan: &Plan) -> String {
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
