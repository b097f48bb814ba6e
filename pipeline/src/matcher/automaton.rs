//! An Aho-Corasick automaton whose alphabet is the lexicon's words.
//!
//! The libraries' automata take a step for each byte. With 300,000 terms they need seconds to build
//! and miss the cache several times a word, where this one takes one step for a word.

use foldhash::HashMap;

use super::vocabulary::Symbol;

/// A sequence of words that starts some pattern.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(u32);

impl State {
    pub const START: State = State(0);

    /// Every word has a state, so the first step needs no table.
    pub fn after(symbol: Symbol) -> State {
        State(symbol.index() as u32 + 1)
    }
}

#[derive(Clone, Copy)]
struct Node {
    words: u32,
    /// Its longest proper suffix that is a state, and the longest that is a pattern.
    suffix: State,
    shorter_pattern: State,
    /// A range of the values, empty unless it is a pattern.
    values: (u32, u32),
}

pub struct Automaton<T> {
    nodes: Vec<Node>,
    /// The steps from states of one word, which are nearly all that are tried, and from the others.
    steps: [HashMap<(State, Symbol), State>; 2],
    symbols: u32,
    values: Vec<T>,
}

impl<T> Automaton<T> {
    /// No pattern is empty, and the same one may come with several values.
    pub fn new<'p>(
        symbols: usize,
        patterns: impl Iterator<Item = (&'p [Symbol], T)>,
    ) -> Automaton<T> {
        let node = |words| Node {
            words,
            suffix: State::START,
            shorter_pattern: State::START,
            values: (0, 0),
        };
        let mut nodes = vec![node(1); symbols + 1];
        nodes[0] = node(0);
        let mut automaton = Automaton {
            nodes,
            steps: Default::default(),
            symbols: symbols as u32,
            values: Vec::new(),
        };
        let (mut edges, mut ends) = (Vec::new(), Vec::new());
        for (pattern, value) in patterns {
            let mut state = State::after(pattern[0]);
            for (&symbol, words) in pattern[1..].iter().zip(2..) {
                let steps = &mut automaton.steps[usize::from(words > 2)];
                state = *steps.entry((state, symbol)).or_insert_with(|| {
                    let next = State(automaton.nodes.len() as u32);
                    automaton.nodes.push(node(words));
                    edges.push((words, state, symbol, next));
                    next
                });
            }
            ends.push((state, value));
        }
        ends.sort_by_key(|&(state, _)| state);
        for ((state, value), index) in ends.into_iter().zip(0..) {
            let (start, end) = &mut automaton.nodes[state.0 as usize].values;
            (*start, *end) = (if start == end { index } else { *start }, index + 1);
            automaton.values.push(value);
        }
        // A suffix is shorter, so it is complete by the time that it is needed.
        edges.sort_by_key(|&(words, ..)| words);
        for (_, from, symbol, to) in edges {
            let suffix = automaton.step(automaton.node(from).suffix, symbol);
            let is_pattern = !automaton.values(suffix).is_empty();
            let shorter_pattern =
                if is_pattern { suffix } else { automaton.node(suffix).shorter_pattern };
            automaton.nodes[to.0 as usize] =
                Node { suffix, shorter_pattern, ..*automaton.node(to) };
        }
        automaton
    }

    fn node(&self, state: State) -> &Node {
        &self.nodes[state.0 as usize]
    }

    /// The longest state that the words of `state` and one more end with.
    #[inline]
    pub fn step(&self, mut state: State, symbol: Symbol) -> State {
        while state != State::START {
            let is_long = state.0 > self.symbols;
            if let Some(&next) = self.steps[usize::from(is_long)].get(&(state, symbol)) {
                return next;
            }
            state = if is_long { self.node(state).suffix } else { State::START };
        }
        State::after(symbol)
    }

    /// The values of the pattern that a state is.
    #[inline]
    pub fn values(&self, state: State) -> &[T] {
        let (start, end) = self.node(state).values;
        &self.values[start as usize..end as usize]
    }

    /// Each pattern that a state ends with: its number of words, and its values.
    #[inline]
    pub fn matches(&self, state: State) -> impl Iterator<Item = (usize, &[T])> {
        let shorter = |&state: &State| {
            Some(self.node(state).shorter_pattern).filter(|&next| next != State::START)
        };
        let found = std::iter::successors(Some(state), shorter)
            .map(|state| (self.node(state).words as usize, self.values(state)));
        found.filter(|(_, values)| !values.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::super::vocabulary::Vocabulary;
    use super::*;
    use proptest::collection::vec;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn it_finds_what_a_plain_scan_finds(patterns in vec(vec(0..3usize, 1..5), 0..12), text in vec(0..3usize, 0..20)) {
            let mut vocabulary = Vocabulary::default();
            let words = ["a", "b", "c"].map(|word| vocabulary.add(word));
            let spell = |indices: &Vec<usize>| indices.iter().map(|&index| words[index]).collect::<Vec<_>>();
            let (patterns, text): (Vec<_>, _) = (patterns.iter().map(spell).collect(), spell(&text));
            let automaton = Automaton::new(words.len(), patterns.iter().map(Vec::as_slice).zip(0..));
            let mut state = State::START;
            for end in 1..=text.len() {
                state = automaton.step(state, text[end - 1]);
                let mut found: Vec<(usize, usize)> = automaton.matches(state).flat_map(|(length, values)| values.iter().map(move |&value| (value, length))).collect();
                found.sort_unstable();
                let expected = (0..patterns.len()).filter(|&index| text[..end].ends_with(&patterns[index]));
                prop_assert_eq!(found, expected.map(|index| (index, patterns[index].len())).collect::<Vec<_>>());
            }
        }
    }
}
