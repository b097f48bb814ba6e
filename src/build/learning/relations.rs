//! Learns how each type joins two participants, from what the corpus says of the same two.

use std::collections::BTreeMap;

use super::choice::{Choice, Name};
use super::pairs::AttestedPair;
use super::polls::{self, Poll};
use super::thresholds::TELLING_LIFT;
use crate::english::verbs;
use crate::event::{Event, OBJECT, SUBJECT};
use crate::kb::knowledge_base::Kb;
use crate::lexicon::merge::{Correction, Lexicon};
use crate::lexicon::{CORRECTED, key};
use crate::model::learnt::{Learnt, Relation};

pub fn learn(kb: &Kb, lexicon: &Lexicon, attested: &[AttestedPair], all: &mut Learnt) {
    let polls = polls::hold(attested);
    let mut everywhere: BTreeMap<&str, f64> = BTreeMap::new();
    for ((word, _), votes) in polls.values().flat_map(|poll| &poll.senses) {
        *everywhere.entry(word).or_default() += votes.weight;
    }
    let total: f64 = polls.values().map(|poll| poll.weight).sum();
    let types: BTreeMap<&str, &Event> =
        kb.all_events().map(|event| (&*event.event, event)).collect();
    let mut by_type: BTreeMap<&str, Vec<([&str; 2], &Poll)>> = BTreeMap::new();
    polls
        .iter()
        .for_each(|((kind, roles), poll)| by_type.entry(kind).or_default().push((*roles, poll)));

    let (mut learnt, mut by_subject) = (BTreeMap::new(), BTreeMap::new());
    for event in types.values() {
        let kind = key(&event.event);
        let fits = |(roles, _): &&([&str; 2], &Poll)| {
            !event.is_fact() || roles.map(str::to_lowercase) == [OBJECT, SUBJECT]
        };
        let own = by_type
            .get(&*kind)
            .and_then(|all| all.iter().filter(fits).max_by_key(|(_, poll)| poll.pairs));
        let Some(((roles, poll), name)) = own.and_then(|own| Some((own, Name::of(event)?))) else {
            continue;
        };
        let is_telling = |word: &str| {
            let here: f64 =
                (0..2).filter_map(|side| Some(poll.senses.get(&(word.into(), side))?.weight)).sum();
            here / poll.weight
                >= TELLING_LIFT * (everywhere[word] - here) / (total - poll.weight + 1.0)
        };
        let choice =
            Choice { poll, roles: *roles, name, is_fact: event.is_fact(), is_telling: &is_telling };
        let relation = choice.relation();
        let exceptions = choice.exceptions(relation.as_ref());
        by_subject.extend((!exceptions.is_empty()).then(|| (kind.clone(), exceptions)));
        learnt.extend(relation.map(|found| (kind, found)));
    }
    for event in types.values().filter(|event| matches!(Name::of(event), Some(Name::None))) {
        back_off(kb, event, &mut learnt);
    }
    for event in types.values().filter(|_| !lexicon.corrections.is_empty()) {
        let kind = key(&event.event);
        if let Some(row) = lexicon.corrections.get(&kind) {
            let own = corrected(row, event, learnt.remove(&kind));
            if own.as_ref().is_none_or(|own| own.evidence == CORRECTED) {
                by_subject.remove(&kind);
            }
            learnt.extend(own.map(|own| (kind, own)));
        }
    }
    (all.relations, all.by_subject) =
        (learnt.into_iter().collect(), by_subject.into_iter().collect());
}

/// A type that has no name and no sure words takes those of its nearest ancestor that has.
fn back_off(kb: &Kb, event: &Event, learnt: &mut BTreeMap<String, Relation>) {
    let kind = key(&event.event);
    let Some(name) = kb.ontology.identify(&event.event) else { return };
    let sure = |name: &str| learnt.get(&key(kb.ontology.short(name))).filter(|own| !own.is_guess);
    if let Some((ancestor, relation)) =
        kb.ontology.lineage(name).find_map(|own| Some((own, sure(own)?)))
        && ancestor != name
    {
        let evidence =
            format!("{}, backed off to {}", relation.evidence, kb.ontology.short(ancestor));
        learnt.insert(kind, Relation { evidence, ..relation.clone() });
    }
}

/// The user's relation, or the `learnt` one if they left the row of `inspect --lexicon` as it was.
fn corrected(row: &Correction, event: &Event, learnt: Option<Relation>) -> Option<Relation> {
    let (words, is_noun) = if row.verb.is_empty() { (&row.noun, true) } else { (&row.verb, false) };
    let first = row.first.as_ref().filter(|_| !words.is_empty())?;
    let mut roles =
        learnt.iter().flat_map(|own| &own.roles).chain(event.args.iter().map(|arg| &arg.role));
    let roles = [first.clone(), roles.find(|role| *role != first)?.clone()];
    let is_same = |own: &Relation| {
        (&own.words, own.is_noun, own.is_past, &own.roles) == (words, is_noun, row.is_past, &roles)
    };
    learnt.filter(is_same).or_else(|| {
        let (lemma, evidence) = (verbs::split_at_verb(words).1.into(), CORRECTED.into());
        Some(Relation {
            words: words.clone(),
            is_noun,
            is_past: row.is_past,
            roles,
            is_guess: false,
            lemma,
            evidence,
        })
    })
}
