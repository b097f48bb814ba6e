//! The terms, compiled once into the sieve, vocabulary and automaton that all workers search with.

use foldhash::HashMap;
use framewright_core::fold::{fold_into, keeps_case};

use super::automaton::Automaton;
use super::sieve::{self, Sieve};
use super::sought::SoughtIndex;
use super::vocabulary::{Symbol, Vocabulary};
use crate::{TermId, TermKind, Terms};

/// One term that a sequence of words may be.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) term: TermId,
    pub(super) kind: TermKind,
    pub(super) is_verb: bool,
    /// Whether this is the term's own text, as against an inflected form.
    pub(super) is_base: bool,
    pub(super) keeps_case: bool,
}

/// What one word of the vocabulary can be.
#[derive(Clone, Copy, Default)]
pub(super) struct VocabularyEntry {
    /// Its flags for the sieve.
    pub(super) flags: u8,
    /// Whether some term goes on after it.
    pub(super) continues: bool,
}

pub struct Matcher<'t> {
    pub(super) terms: &'t Terms,
    pub(super) sieve: Sieve,
    pub(super) vocabulary: Vocabulary,
    /// By symbol.
    pub(super) entries: Vec<VocabularyEntry>,
    pub(super) automaton: Automaton<Reading>,
    /// Verbs of two words, by those words, since the second may stand apart.
    pub(super) particle_verbs: HashMap<(Symbol, Symbol), Reading>,
    pub sought: SoughtIndex<'t>,
}

impl<'t> Matcher<'t> {
    pub fn new(terms: &'t Terms) -> Matcher<'t> {
        let (mut vocabulary, mut folded) = (Vocabulary::default(), String::new());
        // Each pattern is a range of `symbols`.
        let (mut symbols, mut patterns) = (Vec::new(), Vec::new());
        for (id, term) in terms.iter() {
            let verbs = term.verb_forms.iter().map(|form| (form, true));
            for (form, is_verb) in verbs.chain(term.noun_forms.iter().map(|form| (form, false))) {
                let start = symbols.len();
                folded.clear();
                fold_into(form, &mut folded);
                symbols.extend(folded.split(' ').map(|word| vocabulary.add(word)));
                let (is_base, keeps_case) = (*form == term.key, keeps_case(&term.key));
                let reading = Reading { term: id, kind: term.kind, is_verb, is_base, keeps_case };
                patterns.push((start..symbols.len(), reading));
            }
        }
        let patterns = patterns.iter().map(|(range, reading)| (&symbols[range.clone()], *reading));
        let mut entries = vec![VocabularyEntry::default(); vocabulary.words().len()];
        let mut particle_verbs = HashMap::default();
        for (symbols, reading) in patterns.clone() {
            let opens_event = if reading.kind == TermKind::Event { sieve::OPENS_EVENT } else { 0 };
            entries[symbols[0].index()].flags |= sieve::OPENS | opens_event;
            for pair in symbols.windows(2) {
                entries[pair[0].index()].continues = true;
                entries[pair[1].index()].flags |= sieve::FOLLOWS;
            }
            if let (&[verb, particle], true) = (symbols, reading.is_verb) {
                entries[particle.index()].flags |= sieve::PARTICLE;
                particle_verbs.entry((verb, particle)).or_insert(reading);
            }
        }
        let sought = SoughtIndex::new(terms);
        let mut sieve = Sieve::new(entries.len() + sought.actor_forms().len());
        for form in sought.actor_forms() {
            sieve.add(&String::from_utf8_lossy(form), sieve::ACTOR);
        }
        vocabulary
            .words()
            .for_each(|(word, symbol)| sieve.add(word, entries[symbol.index()].flags));
        let automaton = Automaton::new(entries.len(), patterns);
        Matcher { terms, sieve, vocabulary, entries, automaton, particle_verbs, sought }
    }
}
