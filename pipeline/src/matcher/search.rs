//! One worker's search of sentence after sentence.

use std::cmp::Reverse;
use std::ops::Range;

use super::automaton::State;
use super::compiled::{Matcher, Reading};
use super::sieve::{ACTOR, FOLLOWS, OPENS, OPENS_EVENT, PARTICLE};
use super::vocabulary::{Spelling, Symbol};
use super::{Found, Mention};
use crate::conllu::Word;
use crate::extract::labels::{Label, is_verb};

/// A sentence with more mentions that may be in a pair is a list, and its later ones are passed over.
const MOST_PARTNERS: usize = 32;

/// A word's form, and its lemma if that is known or else its form again.
type Spellings = [Spelling; 2];

pub struct Search<'m> {
    matcher: &'m Matcher<'m>,
    found: Found,
    /// What the sieve says of each word.
    flags: Vec<u8>,
    /// The words that may start a term.
    openers: Vec<u32>,
    /// The words of the run that is being searched.
    run: Vec<Spellings>,
    /// For each piece that the automaton has had, the word that it starts, if it starts one.
    pieces: Vec<Option<u32>>,
    symbols: Vec<Symbol>,
    scratch: String,
    /// The mentions that may be in a pair.
    partners: Vec<Mention>,
}

impl<'m> Search<'m> {
    pub fn new(matcher: &'m Matcher<'m>) -> Search<'m> {
        let (found, flags, openers, run, pieces, symbols, scratch, partners) = Default::default();
        Search { matcher, found, flags, openers, run, pieces, symbols, scratch, partners }
    }

    /// The terms of a sentence, if one of them is an event, or it has a pair or an actor that is sought.
    pub fn find(&mut self, words: &[Word]) -> Option<&Found> {
        self.flags.resize(words.len(), 0);
        self.openers.resize(words.len(), 0);
        let (sieve, mut all_flags, mut openers) = (&self.matcher.sieve, 0, 0);
        for ((word, flags), index) in words.iter().zip(&mut self.flags).zip(0..) {
            let lemma = if word.has_lemma() { word.lemma_prefix } else { word.form_prefix };
            *flags = sieve.test([word.form_prefix, lemma]);
            all_flags |= *flags;
            self.openers[openers] = index;
            openers += usize::from(*flags & OPENS != 0);
        }
        let may_have_pair = openers > 1 && self.matcher.sought.has_pairs();
        if all_flags & (OPENS_EVENT | ACTOR) == 0 && !may_have_pair {
            return None;
        }
        self.found.clear(words.len());
        let mut end = 0;
        for opener in 0..openers {
            let start = self.openers[opener] as usize;
            if start >= end {
                end = self.search_run(words, start);
            }
        }
        if all_flags & PARTICLE != 0 {
            self.find_particle_verbs(words);
        }
        if all_flags & ACTOR != 0 {
            self.find_actors(words);
        }
        if may_have_pair {
            self.find_pairs();
        }
        (self.found.has_event() || self.found.has_sought()).then_some(&self.found)
    }

    fn find_actors(&mut self, words: &[Word]) {
        let flagged = (0..words.len()).filter(|&index| self.flags[index] & ACTOR != 0);
        let is_actor = |&index: &usize| self.matcher.sought.actor(words[index].form).is_some();
        self.found.actors.extend(flagged.filter(is_actor));
    }

    fn find_pairs(&mut self) {
        let sought = &self.matcher.sought;
        let partners = self.found.entities().iter().filter(|own| sought.has_partner(own.term));
        self.partners.clear();
        self.partners.extend(partners.take(MOST_PARTNERS));
        for (index, one) in self.partners.iter().enumerate() {
            for other in &self.partners[..index] {
                if sought.has_pair(one.term, other.term) {
                    self.found.pairs.push([one.head as usize, other.head as usize]);
                }
            }
        }
    }

    #[inline(always)]
    fn spell(&mut self, word: &Word) -> Spellings {
        let mut spell =
            |text| self.matcher.vocabulary.spell(text, &mut self.symbols, &mut self.scratch);
        let (form, lemma) = (spell(word.form), word.lemma_or_form());
        let lemma = if lemma == word.form { form } else { spell(lemma) };
        [form, if lemma.is_known() { lemma } else { form }]
    }

    /// Searches the words from `start` on for as long as a term could go on, by their forms and by
    /// their lemmas, and returns where that ends.
    fn search_run(&mut self, words: &[Word], start: usize) -> usize {
        let matcher = self.matcher;
        self.run.clear();
        self.symbols.clear();
        for (index, word) in words.iter().enumerate().skip(start) {
            let spellings = self.spell(word);
            if !spellings[1].is_known() {
                break;
            }
            self.run.push(spellings);
            let continues = |spelling: &Spelling| match spelling.symbols(&self.symbols).last() {
                Some(last) => matcher.entries[last.index()].continues,
                None => spelling.is_separator(),
            };
            if self.flags.get(index + 1).is_none_or(|flags| flags & FOLLOWS == 0)
                || !spellings.iter().any(continues)
            {
                break;
            }
        }
        let lemmas_differ = self.run.iter().any(|[form, lemma]| form != lemma);
        for side in 0..=usize::from(lemmas_differ) {
            match self.run[..] {
                [] => {}
                [only] if !matches!(only[side], Spelling::Several(..)) => {
                    let state = only[side].single().map_or(State::START, State::after);
                    for reading in matcher.automaton.values(state) {
                        self.offer(reading, words, (start, start), 1);
                    }
                }
                _ => self.scan(words, start, side),
            }
        }
        start + self.run.len()
    }

    /// Feeds one side of the run, forms or lemmas, to the automaton.
    fn scan(&mut self, words: &[Word], start: usize, side: usize) {
        let matcher = self.matcher;
        let mut state = State::START;
        self.pieces.clear();
        for last in start..start + self.run.len() {
            let spelling = self.run[last - start][side];
            if !spelling.is_known() {
                state = State::START;
            }
            let mut starts = Some(last as u32);
            for symbol in spelling.symbols(&self.symbols) {
                state = matcher.automaton.step(state, symbol);
                self.pieces.push(starts.take());
            }
            // A word with no piece ends no term.
            for (length, readings) in matcher.automaton.matches(state).filter(|_| starts.is_none())
            {
                let Some(first) =
                    self.pieces[self.pieces.len() - length].map(|first| first as usize)
                else {
                    continue;
                };
                for reading in readings {
                    let is_separator = |index: usize| self.run[index - start][0].is_separator();
                    if let Some(head) =
                        head_of(words, first..last + 1, is_separator, reading.is_verb)
                    {
                        self.offer(reading, words, (first, head), length);
                    }
                }
            }
        }
    }

    fn find_particle_verbs(&mut self, words: &[Word]) {
        for (index, word) in words.iter().enumerate() {
            if self.flags[index] & PARTICLE != 0
                && let Some(head) = word
                    .parent()
                    .filter(|&head| head < index && self.flags[head] & OPENS_EVENT != 0)
                && matches!(Label::of(word), Label::Particle | Label::Adverb)
                && let Some(particle) = self.spell(word)[0].single()
            {
                for verb in self.spell(&words[head]).into_iter().filter_map(Spelling::single) {
                    if let Some(reading) = self.matcher.particle_verbs.get(&(verb, particle)) {
                        self.offer(reading, words, (head, head), 2);
                    }
                }
            }
        }
    }

    #[inline]
    fn offer(
        &mut self,
        reading: &Reading,
        words: &[Word],
        (first, head): (usize, usize),
        length: usize,
    ) {
        let &Reading { term, kind, is_verb: as_verb, is_base, keeps_case } = reading;
        if !keeps_case || words[head].form.starts_with(self.matcher.terms[term].key.as_bytes()) {
            let rank = (
                length as u32,
                keeps_case,
                as_verb == is_verb(&words[head]),
                is_base,
                Reverse(term),
            );
            self.found.offer(
                kind,
                Mention { term, is_verb: as_verb, first: first as u32, head: head as u32, rank },
            );
        }
    }
}

/// The word of the span whose parent lies outside it. A flat compound has several, all with one
/// parent, and then the last is its head. Words that hang on different parents are no phrase,
/// except that a verb's preposition may hang on the noun after it.
fn head_of(
    words: &[Word],
    span: Range<usize>,
    is_separator: impl Fn(usize) -> bool,
    as_verb: bool,
) -> Option<usize> {
    let is_outer = |&index: &usize| {
        !is_separator(index) && words[index].parent().is_none_or(|parent| !span.contains(&parent))
    };
    let mut outer = span.clone().filter(is_outer);
    if as_verb {
        return outer.min_by_key(|&index| !is_verb(&words[index]));
    }
    let first = outer.next()?;
    outer.try_fold(first, |_, next| (words[next].parent() == words[first].parent()).then_some(next))
}
