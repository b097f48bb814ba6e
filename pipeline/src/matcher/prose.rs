//! Tells whether a sentence that is not parsed yet may have an event term, a pair or an actor.
//!
//! It cannot know the heads, so it errs towards yes. It knows a word only by the forms in its term.

use framewright_core::fold::for_each_piece;

use super::Matcher;
use super::automaton::State;
use super::vocabulary::Symbol;
use crate::{TermId, TermKind};

pub struct Filter<'m> {
    matcher: &'m Matcher<'m>,
    piece: String,
    /// The words so far that may be a verb whose particle is still to come.
    verbs: Vec<Symbol>,
    /// The terms so far whose partner may still come.
    partners: Vec<TermId>,
}

impl<'m> Filter<'m> {
    pub fn new(matcher: &'m Matcher<'m>) -> Filter<'m> {
        Filter { matcher, piece: String::new(), verbs: Vec::new(), partners: Vec::new() }
    }

    pub fn passes(&mut self, sentence: &str) -> bool {
        let (matcher, mut state, mut is_found) = (self.matcher, State::START, false);
        let sought = &matcher.sought;
        self.verbs.clear();
        self.partners.clear();
        for_each_piece(sentence, &mut self.piece, |piece| {
            is_found = is_found || sought.actor(piece.as_bytes()).is_some();
            let Some(symbol) = (!is_found).then(|| matcher.vocabulary.get(piece)).flatten() else {
                state = State::START;
                return;
            };
            state = matcher.automaton.step(state, symbol);
            for reading in matcher.automaton.matches(state).flat_map(|(_, readings)| readings) {
                let term = reading.term;
                let is_spelt =
                    || !reading.keeps_case || sentence.contains(matcher.terms[term].key());
                if reading.kind == TermKind::Event {
                    is_found = is_found || is_spelt();
                } else if sought.has_partner(term) && !self.partners.contains(&term) && is_spelt() {
                    is_found |= self.partners.iter().any(|&other| sought.has_pair(term, other));
                    self.partners.push(term);
                }
            }
            if !matcher.particle_verbs.is_empty() {
                is_found |= self
                    .verbs
                    .iter()
                    .any(|&verb| matcher.particle_verbs.contains_key(&(verb, symbol)));
                self.verbs.push(symbol);
            }
        });
        is_found
    }
}
