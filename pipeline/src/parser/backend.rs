//! What a run asks of any parser, built in or outside.

use super::error::{ParserError, Skipped};

/// What a parser has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ParserStatistics {
    /// Parses that the parser made.
    pub parsed: u64,
    /// Parses that the cache gave.
    pub cached: u64,
    /// Processes that died or hung.
    pub restarts: u64,
}

/// A parser that the threads of a run share.
pub trait Backend: Send + Sync {
    /// Names all that decides its trees. It is part of a state's settings.
    fn identity(&self) -> &str;

    /// One thread's way to it.
    fn worker(&self) -> Box<dyn Worker + '_>;

    fn statistics(&self) -> ParserStatistics;

    /// Ends its processes, if it has any. Its workers may then fail.
    fn stop(&self) {}

    /// What the user should know of its work so far.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

pub trait Worker {
    /// Gives each sentence its CoNLL-U rows, without comments. A blank line ends each tree, and a
    /// command may give several trees for a sentence.
    fn parse(&mut self, sentences: &[&str]) -> Result<Vec<Parsed>, ParserError>;
}

/// A sentence's trees, or why it has none.
pub type Parsed = Result<String, Skipped>;
