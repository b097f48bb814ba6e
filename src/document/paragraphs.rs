//! Breaks a text into paragraphs, and decides where each setting is said.
//!
//! A place that opens a sentence holds for the sentences that directly follow with the same place. A
//! process holds until another opens a sentence. Neither outlasts its paragraph, which therefore
//! ends before a sentence that is no part of any process.

use super::content::{Content, is_causal};
use super::plan::SentencePlan;
use super::statement::Setting;
use crate::event::Relation;

/// A paragraph of so many words ends where the story turns.
const ENOUGH_WORDS: usize = 110;
/// A paragraph of so many words ends anyway.
const MOST_WORDS: usize = 180;
/// No paragraph starts with fewer words left.
const LEAST_WORDS: usize = 35;

pub fn arrange(plans: &mut [SentencePlan], content: &Content) {
    let (mut left, mut words) = (plans.iter().map(|plan| plan.words).sum::<usize>(), 0);
    let mut current = Setting::default();
    for index in 0..plans.len() {
        if index > 0 {
            let is_due =
                words >= MOST_WORDS || words >= ENOUGH_WORDS && turns(&plans[index - 1..], content);
            let is_outside = current.process.is_some() && plans[index].setting.process.is_none();
            let breaks = is_due && left >= LEAST_WORDS || is_outside;
            plans[index].paragraph = plans[index - 1].paragraph + usize::from(breaks);
            if breaks {
                (words, current) = (0, Setting::default());
            }
        }
        place_setting(&mut plans[index..], &mut current);
        (words, left) = (words + plans[index].words, left - plans[index].words);
    }
}

/// Whether the second of these sentences starts on another process, aspect or story than the first.
fn turns(plans: &[SentencePlan], content: &Content) -> bool {
    let [last, next, rest @ ..] = plans else { return false };
    let process = &next.setting.process;
    let stays =
        process.is_some() && rest.first().is_some_and(|own| own.setting.process == *process);
    let leads_on = |item| {
        content
            .edges_from(item)
            .iter()
            .any(|edge| is_causal(edge.relation) || edge.relation == Relation::Precedes)
    };
    let topic =
        |plan: &SentencePlan| plan.claims().map(|own| (own.subject.tag(), own.main[0].aspect));
    last.setting.process != *process && stays
        || topic(last) != topic(next) && !last.items().into_iter().any(leads_on)
}

/// Decides what the first of these sentences says of its setting, given the one that holds so far.
fn place_setting(plans: &mut [SentencePlan], current: &mut Setting) {
    let [plan, later @ ..] = plans else { return };
    let goes_on = later.first().is_some_and(|next| next.setting.process == plan.setting.process);
    if plan.is_repeat || plan.setting.places != current.places {
        plan.fronted.places.clone_from(&plan.setting.places);
        current.places.clone_from(&plan.setting.places);
    }
    if plan.setting.process.is_some() && (plan.is_repeat || plan.setting.process != current.process)
    {
        // At the end of a sentence, a phrase would seem to belong to its last verb alone.
        let is_one_event =
            plan.items().len() == 1 || plan.claims().is_some_and(|own| own.all().count() == 1);
        if goes_on || !is_one_event || plan.claims().is_none() {
            plan.fronted.process.clone_from(&plan.setting.process);
            current.process.clone_from(&plan.setting.process);
        } else {
            plan.ends_with_process = true;
        }
    }
}
