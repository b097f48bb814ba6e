//! Finds terms in a sentence, with an Aho-Corasick automaton whose alphabet is the lexicon's words.
//!
//! A sieve rules out most words, and only runs of words that could make a term reach the automaton.
//! A match covers whole words and is anchored at its head. For each head the longest event term and
//! the longest entity term win.

mod found;
mod search;
mod sieve;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use found::{Found, Mention};
pub use search::Search;
pub use sieve::spread;

use std::collections::BTreeMap;

use daachorse::DoubleArrayAhoCorasick;
use foldhash::HashMap;
use framewright_core::fold::{fold, keeps_case};

use crate::{Error, TermId, TermKind, Terms};
use sieve::Sieve;
use vocabulary::{Symbol, Vocabulary};

/// One term that a sequence of words may be.
#[derive(Clone, Copy)]
struct Reading {
    term: TermId,
    kind: TermKind,
    is_verb: bool,
    /// Whether this is the term's own text, as against an inflected form.
    is_base: bool,
    keeps_case: bool,
}

/// A range of [`Matcher::readings`].
type Readings = (u32, u32);

/// What one word of the vocabulary can be.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// Its flags for the sieve.
    flags: u8,
    /// Whether some term goes on after it.
    continues: bool,
    /// The terms that it is by itself, which need no automaton.
    alone: Readings,
}

pub struct Matcher<'t> {
    terms: &'t Terms,
    sieve: Sieve,
    vocabulary: Vocabulary,
    /// By symbol.
    entries: Vec<Entry>,
    automaton: DoubleArrayAhoCorasick<Readings>,
    readings: Vec<Reading>,
    /// Verbs of two words, by those words, since the second may stand apart.
    particle_verbs: HashMap<(Symbol, Symbol), Reading>,
}

impl<'t> Matcher<'t> {
    pub fn new(terms: &'t Terms) -> Result<Matcher<'t>, Error> {
        let mut vocabulary = Vocabulary::default();
        let mut patterns: BTreeMap<Vec<Symbol>, Vec<Reading>> = BTreeMap::new();
        for (id, term) in terms.iter() {
            let verbs = term.verb_forms.iter().map(|form| (form, true));
            for (form, is_verb) in verbs.chain(term.noun_forms.iter().map(|form| (form, false))) {
                let symbols = fold(form)
                    .split(' ')
                    .map(|word| vocabulary.add(word))
                    .collect::<Result<_, _>>()?;
                let (is_base, keeps_case) = (*form == term.key, keeps_case(&term.key));
                patterns.entry(symbols).or_default().push(Reading {
                    term: id,
                    kind: term.kind,
                    is_verb,
                    is_base,
                    keeps_case,
                });
            }
        }
        let mut entries = vec![Entry::default(); vocabulary.words().len()];
        let (mut readings, mut values, mut particle_verbs) =
            (Vec::new(), Vec::new(), HashMap::default());
        for (symbols, own) in patterns {
            let range = (readings.len() as u32, (readings.len() + own.len()) as u32);
            let is_event = own.iter().any(|reading| reading.kind == TermKind::Event);
            entries[symbols[0].index()].flags |=
                sieve::OPENS | if is_event { sieve::OPENS_EVENT } else { 0 };
            for pair in symbols.windows(2) {
                entries[pair[0].index()].continues = true;
                entries[pair[1].index()].flags |= sieve::FOLLOWS;
            }
            match symbols[..] {
                [only] => entries[only.index()].alone = range,
                [verb, particle] => particle_verbs.extend(
                    own.iter()
                        .find(|reading| reading.is_verb)
                        .map(|&reading| ((verb, particle), reading)),
                ),
                _ => {}
            }
            readings.extend(own);
            values.push((
                symbols.iter().flat_map(|symbol| symbol.bytes()).collect::<Vec<u8>>(),
                range,
            ));
        }
        let mut sieve = Sieve::new(entries.len());
        vocabulary
            .words()
            .for_each(|(word, symbol)| sieve.add(word, entries[symbol.index()].flags));
        let automaton =
            DoubleArrayAhoCorasick::with_values(values).map_err(|e| Error::Terms(e.to_string()))?;
        Ok(Matcher { terms, sieve, vocabulary, entries, automaton, readings, particle_verbs })
    }

    fn readings(&self, (start, end): Readings) -> &[Reading] {
        &self.readings[start as usize..end as usize]
    }
}
