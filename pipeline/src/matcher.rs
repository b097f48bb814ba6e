//! Finds terms in a sentence, with an Aho-Corasick automaton whose alphabet is the lexicon's words.
//!
//! A sieve rules out most words, and only runs of known words reach the automaton. A match
//! covers whole words and is anchored at its head. For each head the longest event term and the
//! longest entity term win.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use daachorse::DoubleArrayAhoCorasick;
use foldhash::HashMap;
use framewright_core::fold::{fold, keeps_case};

use crate::conllu::{Word, prefix};
use crate::extract::labels::{Label, Tag};
use crate::sieve::{self, Sieve};
use crate::vocabulary::{Spelling, Symbol, Vocabulary};
use crate::{Error, TermId, TermKind, Terms};

const NO_LEMMA: u64 = prefix(b"_");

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

/// A term found in a sentence.
#[derive(Clone, Copy)]
pub struct Mention {
    pub term: TermId,
    /// Whether it was matched as a verb.
    pub is_verb: bool,
    /// The index of its first word.
    pub first: u32,
    /// Length, then: the case is kept, the word class fits the tag, the form is the term's own.
    rank: (u32, bool, bool, bool, Reverse<TermId>),
}

impl Mention {
    /// The length of its term.
    pub fn pieces(&self) -> u32 {
        self.rank.0
    }
}

/// The mentions that one word heads.
#[derive(Clone, Copy, Default)]
pub struct Mentions {
    pub event: Option<Mention>,
    pub entity: Option<Mention>,
}

/// A known piece of a word.
#[derive(Clone, Copy)]
struct Piece {
    word: u32,
    starts_word: bool,
}

/// The result of a search, and space that the next search reuses.
#[derive(Default)]
pub struct Found {
    /// By the index of the head. Valid only if the sentence has an event.
    pub mentions: Vec<Mentions>,
    pub has_event: bool,
    /// What the sieve says of each word.
    flags: Vec<u8>,
    /// The words that may start a term.
    openers: Vec<u32>,
    forms: Vec<Spelling>,
    lemmas: Vec<Spelling>,
    symbols: Vec<Symbol>,
    run: Vec<Piece>,
    scratch: String,
}

pub struct Matcher<'t> {
    terms: &'t Terms,
    sieve: Sieve,
    vocabulary: Vocabulary,

    automaton: DoubleArrayAhoCorasick<u32>,
    /// By the automaton's value.
    readings: Vec<Vec<Reading>>,
    /// Verbs of two words, by those words, since the second may stand apart.
    particle_verbs: HashMap<(Symbol, Symbol), Reading>,
}

impl<'t> Matcher<'t> {
    pub fn new(terms: &'t Terms) -> Result<Matcher<'t>, Error> {
        let mut vocabulary = Vocabulary::default();
        let mut patterns: BTreeMap<Vec<u8>, Vec<Reading>> = BTreeMap::new();
        let mut particle_verbs = HashMap::default();
        let mut pieces = Vec::new();
        for (id, term) in terms.iter() {
            let verbs = term.verb_forms.iter().map(|form| (form, true));
            for (form, is_verb) in verbs.chain(term.noun_forms.iter().map(|form| (form, false))) {
                let symbols = fold(form)
                    .split(' ')
                    .map(|word| vocabulary.add(word))
                    .collect::<Result<Vec<_>, _>>()?;
                let opens = sieve::OPENS
                    | if term.kind == TermKind::Event { sieve::OPENS_EVENT } else { 0 };
                pieces.push((symbols[0], opens));
                let (is_base, keeps_case) = (*form == term.key, keeps_case(&term.key));
                let reading = Reading { term: id, kind: term.kind, is_verb, is_base, keeps_case };
                if let (true, &[verb, particle]) = (is_verb, &symbols[..]) {
                    particle_verbs.entry((verb, particle)).or_insert(reading);
                }
                patterns
                    .entry(symbols.iter().flat_map(|s| s.bytes()).collect())
                    .or_default()
                    .push(reading);
            }
        }
        let mut flags = vec![sieve::KNOWN; vocabulary.words().len()];
        pieces.into_iter().for_each(|(symbol, opens)| flags[symbol.index()] |= opens);
        let mut sieve = Sieve::new(flags.len());
        vocabulary.words().for_each(|(word, symbol)| sieve.add(word, flags[symbol.index()]));
        let automaton = DoubleArrayAhoCorasick::new(patterns.keys())
            .map_err(|e| Error::Terms(e.to_string()))?;
        Ok(Matcher {
            terms,
            sieve,
            vocabulary,
            automaton,
            readings: patterns.into_values().collect(),
            particle_verbs,
        })
    }

    /// Finds the terms of a sentence, unless it is plain that none is an event.
    pub fn find(&self, words: &[Word], found: &mut Found) {
        found.has_event = false;
        found.flags.clear();
        found.flags.extend(words.iter().map(|word| {
            let lemma =
                if word.lemma_prefix == NO_LEMMA { word.form_prefix } else { word.lemma_prefix };
            self.sieve.test(word.form_prefix) | self.sieve.test(lemma)
        }));
        if found.flags.iter().fold(0, |all, flags| all | flags) & sieve::OPENS_EVENT == 0 {
            return;
        }
        found.openers.resize(words.len(), 0);
        let mut count = 0;
        for (index, flags) in found.flags.iter().enumerate() {
            found.openers[count] = index as u32;
            count += usize::from(flags & sieve::OPENS != 0);
        }
        found.mentions.clear();
        found.mentions.resize(words.len(), Mentions::default());
        for spellings in [&mut found.forms, &mut found.lemmas] {
            spellings.clear();
            spellings.resize(words.len(), Spelling::Unknown);
        }
        found.symbols.clear();
        let mut end = 0;
        for opener in 0..count {
            let start = found.openers[opener] as usize;
            if start >= end {
                end = self.find_in_run(words, start, found);
            }
        }
        if !self.particle_verbs.is_empty() {
            self.find_particle_verbs(words, found);
        }
    }

    /// Searches the known words from `start` on, by their forms and by their lemmas, and returns
    /// where they end.
    fn find_in_run(&self, words: &[Word], start: usize, found: &mut Found) -> usize {
        let (mut end, mut forms_known, mut lemmas_differ) = (start, false, false);
        while end < words.len() && found.flags[end] & sieve::KNOWN != 0 {
            let (form, lemma) = self.spell(&words[end], found);
            // A hyphen starts nothing, though the sieve cannot tell.
            if !lemma.is_known() || end == start && form.is_separator() {
                break;
            }
            (found.forms[end], found.lemmas[end]) = (form, lemma);
            forms_known |= form.is_known();
            lemmas_differ |= lemma != form;
            end += 1;
        }
        if forms_known {
            self.scan(words, start..end, found, false);
        }
        if lemmas_differ {
            self.scan(words, start..end, found, true);
        }
        end
    }

    /// A word's form, and its lemma if that is known or else the form again.
    #[inline(always)]
    fn spell(&self, word: &Word, found: &mut Found) -> (Spelling, Spelling) {
        let mut spell = |text| self.vocabulary.spell(text, &mut found.symbols, &mut found.scratch);
        let form = spell(word.form);
        let lemma =
            if word.lemma == word.form || !word.has_lemma() { form } else { spell(word.lemma) };
        (form, if lemma.is_known() { lemma } else { form })
    }

    fn scan(&self, words: &[Word], run: Range<usize>, found: &mut Found, by_lemma: bool) {
        let start = self.automaton.find_overlapping_stepper();
        let mut stepper = start.clone();
        found.run.clear();
        for index in run {
            let spelling = if by_lemma { found.lemmas[index] } else { found.forms[index] };
            if !spelling.is_known() {
                stepper = start.clone();
                continue;
            }
            let before = found.run.len();
            for symbol in spelling.symbols(&found.symbols) {
                symbol.bytes().into_iter().for_each(|byte| stepper.consume(byte));
                found
                    .run
                    .push(Piece { word: index as u32, starts_word: found.run.len() == before });
            }
            if found.run.len() == before {
                continue;
            }
            for hit in stepper.matches() {
                let length = (hit.end() - hit.start()) / Symbol::BYTES;
                let first = found.run[found.run.len() - length];
                if !first.starts_word {
                    continue;
                }
                for reading in &self.readings[hit.value() as usize] {
                    let span = first.word as usize..index + 1;
                    if let Some(head) = head_of(words, &found.forms, span, reading.is_verb) {
                        self.offer(reading, words, (first.word, head), length, found);
                    }
                }
            }
        }
    }

    fn find_particle_verbs(&self, words: &[Word], found: &mut Found) {
        for (index, word) in words.iter().enumerate() {
            let Some(head) = word
                .parent()
                .filter(|&head| head < index && found.flags[head] & sieve::OPENS_EVENT != 0)
            else {
                continue;
            };
            let Some(particle) = self.spell(word, found).0.single() else { continue };
            for verb in
                [found.forms[head], found.lemmas[head]].into_iter().filter_map(Spelling::single)
            {
                if let Some(reading) = self.particle_verbs.get(&(verb, particle))
                    && matches!(Label::of(word), Label::Particle | Label::Adverb)
                {
                    self.offer(reading, words, (head as u32, head), 2, found);
                }
            }
        }
    }

    fn offer(
        &self,
        reading: &Reading,
        words: &[Word],
        (first, head): (u32, usize),
        length: usize,
        found: &mut Found,
    ) {
        let word = &words[head];
        if reading.keeps_case && !word.form.starts_with(self.terms[reading.term].key.as_bytes()) {
            return;
        }
        let fits = reading.is_verb == (Tag::of(word) == Tag::Verb);
        let rank =
            (length as u32, reading.keeps_case, fits, reading.is_base, Reverse(reading.term));
        let best = match reading.kind {
            TermKind::Event => &mut found.mentions[head].event,
            TermKind::Entity => &mut found.mentions[head].entity,
        };
        if best.is_none_or(|best| rank > best.rank) {
            *best = Some(Mention { term: reading.term, is_verb: reading.is_verb, first, rank });
        }
        found.has_event |= reading.kind == TermKind::Event;
    }
}

/// The word of the span whose parent lies outside it. A flat compound has several, all with one
/// parent, and then the last is its head. Words that hang on different parents are no phrase,
/// except that a verb's preposition may hang on the noun after it.
#[inline]
fn head_of(words: &[Word], forms: &[Spelling], span: Range<usize>, is_verb: bool) -> Option<usize> {
    if span.len() == 1 {
        return Some(span.start);
    }
    let is_outer = |&index: &usize| {
        !forms[index].is_separator()
            && words[index].parent().is_none_or(|parent| !span.contains(&parent))
    };
    let mut outer = span.clone().filter(is_outer);
    let first = outer.next()?;
    if is_verb {
        return outer
            .clone()
            .find(|&index| {
                Tag::of(&words[index]) == Tag::Verb && Tag::of(&words[first]) != Tag::Verb
            })
            .or(Some(first));
    }
    outer.try_fold(first, |_, next| (words[next].parent() == words[first].parent()).then_some(next))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Term;
    use crate::conllu::tests::with_sentence;

    /// The terms found, each as `head's form=term`.
    fn found(events: &[&str], entities: &[&str], words: &str) -> Vec<String> {
        let none: [&str; 0] = [];
        let events = events.iter().map(|text| match text.strip_prefix("to ") {
            Some(verb) => Term::verb(verb, [format!("{verb}ing")]),
            None => Term::noun(TermKind::Event, text, none),
        });
        let entities =
            entities.iter().map(|text| Term::noun(TermKind::Entity, text, [format!("{text}s")]));
        let terms = Terms::new(events.chain(entities).chain([Term::verb("occur", none)]));
        let words = &format!("{words} occur/VB/0/root");
        with_sentence(words, |sentence| {
            let mut found = Found::default();
            Matcher::new(&terms).unwrap().find(sentence.words, &mut found);
            let heads = sentence.words.iter().zip(&found.mentions);
            let named = heads.flat_map(|(word, mentions)| {
                let form = String::from_utf8_lossy(word.form);
                let terms = &terms;
                [mentions.event, mentions.entity]
                    .into_iter()
                    .flatten()
                    .map(move |m| format!("{form}={}", terms[m.term].key))
            });
            named.filter(|name| name != "occur=occur").collect()
        })
    }

    #[test]
    fn hyphens_and_spaces_are_alike() {
        assert_eq!(found(&[], &["TGF-beta"], "TGF-Beta/NN/0/root"), ["TGF-Beta=tgf beta"]);
        assert_eq!(
            found(&[], &["TGF-beta"], "TGF/NN/3/nn -/HYPH/0/punct beta/NN/0/root"),
            ["beta=tgf beta"]
        );
        assert_eq!(found(&[], &["TGF beta"], "tgf/NN/0/root beta/NN/1/dep"), ["tgf=tgf beta"]);
    }

    #[test]
    fn only_whole_words_match() {
        assert!(
            found(
                &["to transport"],
                &["ion"],
                "co-transport/VB/0/root cation/NN/1/dobj ion-free/JJ/2/amod"
            )
            .is_empty()
        );
    }

    #[test]
    fn a_lemma_or_a_listed_form_matches() {
        assert_eq!(
            found(&["to bind"], &["ion"], "bound/bind/VBD/0/root ions/NNS/1/dobj"),
            ["bound=bind", "ions=ion"]
        );
    }

    #[test]
    fn the_longest_term_wins_for_each_head_and_kind() {
        let found = found(
            &["transport"],
            &["protein", "transport", "protein transport"],
            "protein/NN/2/nn transport/NN/0/root",
        );
        assert_eq!(
            found,
            ["protein=protein", "transport=transport", "transport=protein transport"]
        );
    }

    #[test]
    fn words_of_two_phrases_are_no_term() {
        let words = "in/IN/5/prep cell/NN/1/pobj membrane/NN/4/nn ions/NNS/5/nsubj move/VB/0/root";
        assert!(found(&[], &["cell membrane"], words).is_empty());
    }

    #[test]
    fn a_particle_may_stand_apart() {
        let words = "took/take/VBD/0/root it/PRP/1/dobj up/RP/1/prt";
        assert_eq!(found(&["to take", "to take up"], &[], words), ["took=take up"]);
    }

    #[test]
    fn short_capitals_keep_their_case() {
        let words = "No/no/DT/2/det NO/no/NN/0/root CATs/NNS/2/conj cat/NN/2/conj";
        assert_eq!(found(&[], &["NO", "CAT"], words), ["NO=NO", "CATs=CAT"]);
    }

    #[test]
    fn the_tag_decides_between_a_verb_and_a_noun() {
        let events = ["to bind", "binding"];
        assert_eq!(found(&events, &[], "binding/NN/0/root"), ["binding=binding"]);
        assert_eq!(found(&events, &[], "binding/VBG/0/root"), ["binding=bind"]);
    }
}
