//! Keeps the sentences that have an event's word together with its participants.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use framewright_pipeline::counts::{Example as Mined, Topic};
use framewright_pipeline::{Counts, TermId, Terms};

use super::pairs::AttestedPair;
use crate::kb::knowledge_base::Kb;
use crate::lexicon::key;
use crate::lexicon::merge::sought::OwnTerms;
use crate::model::learnt::{Learnt, Quote, QuoteKey, Quotes};
use crate::model::sections::Example;

/// A sentence, and the terms that it was found by.
type Found<'c> = (&'c Mined, Vec<&'c str>);

pub fn collect(
    kb: &Kb,
    own: &OwnTerms,
    terms: &Terms,
    counts: &Counts,
    attested: &[AttestedPair],
    learnt: &Learnt,
) -> Quotes {
    let mut best: BTreeMap<String, Found> = BTreeMap::new();
    let mut offer = |word: &str, about: QuoteKey, found| {
        let kept: &mut Found = best.entry(about.with(word)).or_insert_with(|| Found::clone(&found));
        *kept = found.min(kept.clone());
    };
    for pair in attested {
        let [one, other] = &pair.entities;
        for clauses in &pair.clauses {
            let (Topic::Pair(a, b), Some(example)) =
                (&clauses.statement.topic, &clauses.sightings.example)
            else {
                continue;
            };
            let phrasing = &clauses.statement.phrasing;
            let found = (example, vec![terms[*a].key(), terms[*b].key()]);
            for word in [&phrasing.verb, &phrasing.words] {
                for about in [
                    QuoteKey::Pair(one, other),
                    QuoteKey::Entity(one),
                    QuoteKey::Entity(other),
                    QuoteKey::AnyEntity,
                ] {
                    offer(word, about, found.clone());
                }
            }
        }
    }
    let entities = entities(kb, own, counts);
    let deeds: BTreeSet<(&str, &str)> =
        learnt.actions.iter().map(|own| (&*own.actor, &*own.verb)).collect();
    for (statement, sightings) in &counts.statements {
        let (Some(example), verb) = (&sightings.example, &*statement.phrasing.verb) else {
            continue;
        };
        match &statement.topic {
            Topic::Filler(event, entity) => {
                let (word, found) = (terms[*event].key(), (example, vec![terms[*entity].key()]));
                for (name, class) in entities.get(entity).into_iter().flatten() {
                    let keys = [
                        Some(QuoteKey::Entity(name)),
                        class.map(QuoteKey::Class),
                        Some(QuoteKey::AnyEntity),
                    ];
                    keys.into_iter().flatten().for_each(|about| offer(word, about, found.clone()));
                }
            }
            Topic::Actor(actor) if deeds.contains(&(actor, verb)) => {
                offer(verb, QuoteKey::Class(actor), (example, actor.split(' ').collect()));
                offer(verb, QuoteKey::AnyEntity, (example, Vec::new()));
            }
            _ => {}
        }
    }
    let (mut quotes, mut places) = (Quotes::default(), BTreeMap::new());
    for (key, found) in best.into_iter().filter(|(_, (mined, _))| !mined.text.is_empty()) {
        let place = *places.entry(found).or_insert_with_key(|(mined, names)| {
            let example = Example {
                frame: mined.frame,
                document: mined.document.clone(),
                text: mined.text.clone(),
            };
            quotes
                .quotes
                .push(Quote { example, names: names.iter().map(|&name| name.into()).collect() });
            quotes.quotes.len() as u32 - 1
        });
        quotes.index.push((key, place));
    }
    quotes
}

/// For each term that fills a slot, the keys of the entities that have it, each with its type.
fn entities<'k>(
    kb: &'k Kb,
    own: &OwnTerms,
    counts: &Counts,
) -> HashMap<TermId, BTreeSet<(String, Option<&'k str>)>> {
    let fillers = counts.statements.iter().filter_map(|(statement, _)| match statement.topic {
        Topic::Filler(_, entity) => Some((entity, BTreeSet::new())),
        _ => None,
    });
    let mut entities: HashMap<_, _> = fillers.collect();
    let events = kb.all_events().filter(|event| !event.is_fact());
    for (arg, terms) in events.flat_map(|event| own.participants(event)) {
        for term in terms {
            if let Some(names) = entities.get_mut(term) {
                names.insert((key(arg.filler.name()), arg.class.as_deref()));
            }
        }
    }
    entities
}
