//! Learns which of two roles a verb takes as its subject: an effect "depends on" its cause.

use std::collections::{BTreeMap, BTreeSet};

use framewright_core::Slot;
use framewright_pipeline::counts::{Linkage, Phrasing};

use super::pairs::AttestedPair;
use super::thresholds::{LINKING_SHARE, SEVERAL_PAIRS};
use crate::english::leading_preposition;
use crate::english::verbs::COPULA;
use crate::model::learnt::Linking;

/// Which of the pair is the subject of the active clause, and the slot of the other.
fn active_slots(first: usize, phrasing: &Phrasing) -> Option<(usize, Slot)> {
    let words: Vec<&str> = phrasing.words.split(' ').collect();
    match (phrasing.linkage, &words[..]) {
        _ if phrasing.verb == COPULA => None,
        (Linkage::Passive, [_, _, "by"]) => Some((1 - first, Slot::Dobj)),
        (Linkage::Active, _) if phrasing.words == phrasing.verb => Some((first, Slot::Dobj)),
        (Linkage::Active, [verb, rest @ ..]) if *verb == phrasing.verb => {
            let (slot, length) = leading_preposition(rest)?;
            (length == rest.len()).then_some((first, slot))
        }
        _ => None,
    }
}

/// The distinct pairs for each subject and slot.
type Poll<'a> = BTreeMap<(usize, Slot), BTreeSet<&'a [String; 2]>>;

pub fn learn(attested: &[AttestedPair]) -> Vec<(String, Vec<Linking>)> {
    let mut polls: BTreeMap<(&str, [&str; 2]), Poll> = BTreeMap::new();
    for pair in attested.iter().filter(|pair| pair.is_evidence() && !pair.event.is_fact()) {
        for own in &pair.clauses {
            let phrasing = &own.statement.phrasing;
            if let Some(slots) = active_slots(own.first, phrasing) {
                let poll =
                    polls.entry((&phrasing.verb, pair.args.map(|arg| &*arg.role))).or_default();
                poll.entry(slots).or_default().insert(&pair.entities);
            }
        }
    }
    let mut learnt: BTreeMap<String, Vec<Linking>> = BTreeMap::new();
    for ((verb, roles), poll) in polls {
        let all: usize = poll.values().map(BTreeSet::len).sum();
        let is_usual =
            |pairs: usize| pairs >= SEVERAL_PAIRS && pairs as f64 >= LINKING_SHARE * all as f64;
        if let Some((&(subject, slot), pairs)) =
            poll.iter().find(|(_, pairs)| is_usual(pairs.len()))
        {
            let [subject, other] = [roles[subject], roles[1 - subject]].map(String::from);
            let pairs = pairs.len().try_into().unwrap_or(u32::MAX);
            learnt.entry(verb.into()).or_default().push(Linking { subject, other, slot, pairs });
        }
    }
    learnt.into_iter().collect()
}
