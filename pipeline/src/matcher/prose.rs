//! Tells whether a sentence that is not parsed yet may have an event term.
//!
//! It cannot know the heads, so it errs towards yes. It knows a word only by the forms in its term.

use framewright_core::fold::for_each_piece;

use super::Matcher;
use super::automaton::State;
use super::vocabulary::Symbol;
use crate::TermKind;

pub struct Filter<'m> {
    matcher: &'m Matcher<'m>,
    piece: String,
    /// The words so far that may be a verb whose particle is still to come.
    verbs: Vec<Symbol>,
}

impl<'m> Filter<'m> {
    pub fn new(matcher: &'m Matcher<'m>) -> Filter<'m> {
        Filter { matcher, piece: String::new(), verbs: Vec::new() }
    }

    pub fn has_event(&mut self, sentence: &str) -> bool {
        let (matcher, mut state, mut is_found) = (self.matcher, State::START, false);
        self.verbs.clear();
        for_each_piece(sentence, &mut self.piece, |piece| {
            let Some(symbol) = (!is_found).then(|| matcher.vocabulary.get(piece)).flatten() else {
                state = State::START;
                return;
            };
            state = matcher.automaton.step(state, symbol);
            is_found = matcher.automaton.matches(state).flat_map(|(_, readings)| readings).any(
                |reading| {
                    reading.kind == TermKind::Event
                        && (!reading.keeps_case
                            || sentence.contains(matcher.terms[reading.term].key()))
                },
            );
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
