//! Adds the sets of a vocabulary to the concepts that have one of their words.

use std::collections::BTreeSet;

use foldhash::HashMap;
use framewright_core::fold::term_key;
use framewright_core::stop::Stop;

use super::files::Vocabulary;
use super::own_rows;
use crate::english::names;
use crate::english::verbs;
use crate::error::Error;
use crate::input::composed;
use crate::model::lexicon::{ConceptKind, Entry, MergedConcept, Row, WordSource};

/// Returns the number of sets in each vocabulary, and of those that a concept took.
pub fn merge(
    concepts: &mut [&mut MergedConcept],
    vocabularies: &mut [Vocabulary],
    stop: &Stop,
) -> Result<Vec<[u64; 2]>, Error> {
    // By word, each concept that has it, and whether as its verb.
    let mut index: HashMap<String, Vec<(usize, bool)>> = HashMap::default();
    for (at, concept) in concepts.iter().enumerate().filter(|_| !vocabularies.is_empty()) {
        for Entry { row, source } in concept
            .entries
            .iter()
            .filter(|entry| entry.row.is_said || entry.source == WordSource::Synonym)
        {
            // The synonyms of "import" are not those of each thing that is imported.
            let is_own_verb =
                *source == WordSource::Table || !row.noun.contains(' ') || row.verb.contains(' ');
            let words = [(&row.noun, false), (&row.plural, false)]
                .into_iter()
                .chain(is_own_verb.then_some((&row.verb, true)));
            for (word, is_verb) in words.filter(|(word, _)| !word.is_empty()) {
                index.entry(index_key(word)).or_default().push((at, is_verb));
            }
        }
    }
    // Sorted, so that the order of the files does not matter.
    let mut found: BTreeSet<(usize, WordSource, Row)> = BTreeSet::new();
    let mut sizes = Vec::new();
    for vocabulary in vocabularies {
        let (source, mut sets, mut taken) = (vocabulary.source(), 0, 0);
        let read = vocabulary.read(stop, &mut |set| {
            let singulars =
                set.iter().map(|word| own_rows::matched(word, ConceptKind::Entity).noun);
            let takers: BTreeSet<(usize, bool)> = (singulars.chain(set.iter().cloned()))
                .flat_map(|word| index.get(&index_key(&word)))
                .flatten()
                .copied()
                .collect();
            (sets, taken) = (sets + 1, taken + u64::from(!takers.is_empty()));
            for &(at, is_verb) in
                takers.iter().filter(|&&(at, is_verb)| is_verb || !takers.contains(&(at, true)))
            {
                found.extend(
                    set.iter().map(|word| (at, source, row(word, concepts[at].kind, is_verb))),
                );
            }
        });
        stop.check()?;
        read?;
        sizes.push([sets, taken]);
    }
    for (at, source, row) in found {
        concepts[at].add(Entry { row, source });
    }
    Ok(sizes)
}

fn index_key(word: &str) -> String {
    term_key(&composed(word))
}

/// A set that has an event's verb is one of verbs, but for any action nouns in it.
fn row(word: &str, kind: ConceptKind, has_verb: bool) -> Row {
    let lower = names::tidy(word).to_lowercase();
    let is_verb = verbs::traits(&lower).is_some() || has_verb && verbs::of_noun(&lower).is_none();
    if kind == ConceptKind::Event && is_verb {
        Row { verb: lower, ..Row::default() }
    } else {
        own_rows::matched(word, kind)
    }
}
