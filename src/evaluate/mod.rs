//! Role-linking accuracy against a gold file. Nothing else reads the gold fields.
//!
//! Each distinct role of each event is one item. It is right where the candidate gives it a gold slot
//! of that role, and an event with no candidate counts as wrong.

mod gold;
mod report;

pub use gold::{Gold, read};
pub use report::Report;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use framewright_core::Slot;

use crate::model::cases::Net;
use crate::{Error, Model, Scorer};
use report::{Accuracy, ScorerReport};

/// The length of the paper's n-best lists.
const N_BEST: usize = 5;
/// The gold slot of a participant that the reference does not link to the event.
const NO_SLOT: &str = "none";

/// One candidate's slots, each with its role.
type Links = Vec<(String, String)>;

pub fn evaluate(model: &Model, gold: &[Gold]) -> Result<Report, Error> {
    let mapping = commonest_slots(gold);
    let by_gold = |gold: &Gold| {
        Ok(vec![
            gold.items
                .iter()
                .map(|(role, _)| (role.clone(), mapping[role.as_str()].to_owned()))
                .collect(),
        ])
    };
    let mut scorers = vec![("gold", score(gold, by_gold)?)];
    let cases = model.store.has::<Net>().then_some(&Scorer::Cases);
    for &scorer in Scorer::ALL.iter().chain(cases) {
        let generator = model.generator(scorer)?;
        let links = |gold: &Gold| {
            let candidates = generator.generate(&gold.event, N_BEST)?.into_iter();
            Ok(candidates
                .map(|candidate| {
                    candidate
                        .links
                        .into_iter()
                        .map(|link| (link.role, link.slot.to_owned()))
                        .collect()
                })
                .collect())
        };
        scorers.push((scorer.name(), score(gold, links)?));
    }
    // BL-LING comes before BL-GOLD, as in the paper.
    scorers.swap(0, 1);
    Ok(Report { events: gold.len(), scorers })
}

/// BL-GOLD: each role's commonest slot. Ties go by name.
fn commonest_slots(gold: &[Gold]) -> BTreeMap<&str, &str> {
    let mut counts: BTreeMap<&str, BTreeMap<&str, usize>> = BTreeMap::new();
    for (role, slots) in gold.iter().flat_map(|gold| &gold.items) {
        slots
            .iter()
            .for_each(|slot| *counts.entry(role).or_default().entry(slot).or_default() += 1);
    }
    let commonest = |slots: BTreeMap<_, usize>| {
        slots.into_iter().min_by_key(|&(slot, count)| (Reverse(count), slot))
    };
    counts.into_iter().filter_map(|(role, slots)| Some((role, commonest(slots)?.0))).collect()
}

fn voice_neutral(slot: &str) -> &str {
    Slot::from_name(slot).map_or(slot, |slot| slot.voice_neutral().name())
}

fn score(
    gold: &[Gold],
    candidates: impl Fn(&Gold) -> Result<Vec<Links>, Error>,
) -> Result<ScorerReport, Error> {
    let mut report = ScorerReport::default();
    for gold in gold {
        let candidates = candidates(gold)?;
        report.coverage.add(!candidates.is_empty());
        for (role, slots) in &gold.items {
            let first_right = |read: fn(&str) -> &str| {
                let is_right = |(own, slot): &(String, String)| {
                    own == role && slots.iter().any(|wanted| read(wanted) == read(slot))
                };
                candidates.iter().position(|links| links.iter().any(is_right))
            };
            let (strict, neutral) = (first_right(|slot| slot), first_right(voice_neutral));
            let counts_as_neutral = gold.is_clause && slots.iter().any(|slot| slot != NO_SLOT);
            let by_role = report.by_role.entry(role.clone()).or_default();
            let by_arity = report.by_arity.entry(gold.event.roles().len()).or_default();
            for Accuracy { strict: of_strict, voice_neutral } in
                [&mut report.overall, by_role, by_arity]
            {
                of_strict.add(strict);
                if counts_as_neutral {
                    voice_neutral.add(neutral);
                }
            }
        }
    }
    Ok(report)
}
