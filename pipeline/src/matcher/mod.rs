//! Finds terms in a sentence, with an Aho-Corasick automaton whose alphabet is the lexicon's words.
//!
//! A sieve rules out most words, and only runs of words that could make a term reach the automaton.
//! A match covers whole words and is anchored at its head. For each head the longest event term and
//! the longest entity term win.

mod automaton;
mod compiled;
mod found;
mod prose;
mod search;
mod sieve;
mod sought;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use compiled::Matcher;
pub use found::{Found, Mention};
pub use prose::Filter;
pub use search::Search;
pub use sieve::spread;
pub use sought::SoughtIndex;
