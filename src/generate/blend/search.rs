//! Tries each subject and object, and places the other groups with a small beam.

use framewright_core::{Slot, SlotSet};

use super::assignment::Assignment;
use super::options::{Choice, Core, Options};
use super::weights::{BEAM, SHARED_SLOT};

/// The `n` best assignments so far and any that tie with the last, best first.
pub struct Best {
    pub n: usize,
    pub assignments: Vec<Assignment>,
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

pub fn search(options: &Options, modifier: Option<(usize, usize)>, layout: f64, found: &mut Best) {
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
