//! Joins what the corpus states of two terms with the events of the KB that have both.

use std::collections::BTreeMap;

use foldhash::HashMap;
use framewright_pipeline::counts::{Sightings, Statement, Topic};
use framewright_pipeline::{Counts, TermId};

use crate::event::{Arg, Event};
use crate::kb::knowledge_base::Kb;
use crate::lexicon::key;
use crate::lexicon::merge::sought::OwnTerms;

/// Two participants of an event that some clause of the corpus joins.
pub struct AttestedPair<'a> {
    pub event: &'a Event,
    /// The key of the event's type.
    pub kind: String,
    /// In the order of their roles' names, with the keys of their entities.
    pub args: [&'a Arg; 2],
    pub entities: [String; 2],
    pub clauses: Vec<Clauses<'a>>,
}

/// The clauses that join a pair in one way.
pub struct Clauses<'a> {
    /// Which of the two comes first.
    pub first: usize,
    pub statement: &'a Statement,
    pub sightings: &'a Sightings,
}

impl AttestedPair<'_> {
    /// Whether it says that its type holds between two different roles.
    pub fn is_evidence(&self) -> bool {
        !self.event.negated && self.args[0].role != self.args[1].role
    }
}

/// Each distinct pair of each type once, sorted.
pub fn attested<'a>(kb: &'a Kb, own: &OwnTerms, counts: &'a Counts) -> Vec<AttestedPair<'a>> {
    let mut stated: HashMap<[TermId; 2], Vec<&(Statement, Sightings)>> = HashMap::default();
    for row in &counts.statements {
        if let Topic::Pair(first, second) = row.0.topic {
            stated.entry([first, second]).or_default().push(row);
        }
    }
    let mut all = BTreeMap::new();
    for event in kb.all_events().filter(|_| !stated.is_empty()) {
        let mut participants = own.participants(event);
        participants.sort_by_key(|(arg, _)| &arg.role);
        for (index, one) in participants.iter().enumerate() {
            for other in &participants[index + 1..] {
                let terms = one.1.iter().flat_map(|&a| other.1.iter().map(move |&b| (a, b)));
                let rows =
                    terms.flat_map(|(a, b)| [(0, stated.get(&[a, b])), (1, stated.get(&[b, a]))]);
                let clauses = rows.flat_map(|(first, rows)| {
                    rows.into_iter().flatten().map(move |(statement, sightings)| Clauses {
                        first,
                        statement,
                        sightings,
                    })
                });
                let (clauses, args): (Vec<_>, _) = (clauses.collect(), [one.0, other.0]);
                if !clauses.is_empty() {
                    let (kind, entities) =
                        (key(&event.event), args.map(|arg| key(arg.filler.name())));
                    let identity =
                        (kind.clone(), args.map(|arg| &arg.role), entities.clone(), event.negated);
                    all.entry(identity).or_insert(AttestedPair {
                        event,
                        kind,
                        args,
                        entities,
                        clauses,
                    });
                }
            }
        }
    }
    all.into_values().collect()
}
