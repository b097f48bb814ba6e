//! Turns sentences into CoNLL-U with an outside parser, and parses none twice.
//!
//! A [`Pool`] holds the cache, and each calling thread takes a [`Worker`] from it. A parse is handed
//! on or kept only if it spells its sentence and is sound for [`crate::conllu::Reader`].

mod answers;
mod cache;
mod claims;
mod command;
mod error;
mod exchange;
mod process;
mod recovery;
mod spacy;
#[cfg(all(test, unix))]
mod tests;

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use cache::{Cache, Key};
use claims::Claims;
pub use error::{ParserError, Skipped};
use process::{Ending, Processes};
use recovery::Supervisor;
use spacy::Spacy;

use crate::text::normalised;

const DEFAULT_MODEL: &str = "en_core_web_md";

/// What parses raw text. It is read from `spacy`, `spacy:MODEL` or a command line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Parser {
    /// spaCy, in the Python that `FRAMEWRIGHT_PYTHON` names, or else the one on the `PATH`.
    Spacy {
        /// The name of an installed model, or the path of a model's folder.
        model: String,
    },
    /// A command line for `sh -c` that reads a sentence a line and writes CoNLL-U.
    Command(String),
}

impl FromStr for Parser {
    type Err = ParserError;

    fn from_str(text: &str) -> Result<Parser, ParserError> {
        let (name, model) = text.trim().split_once(':').unwrap_or((text.trim(), DEFAULT_MODEL));
        match name.eq_ignore_ascii_case("spacy") {
            true if !model.is_empty() => Ok(Parser::Spacy { model: model.trim().into() }),
            false if !text.trim().is_empty() => Ok(Parser::Command(text.into())),
            _ => Err(ParserError::Unnamed),
        }
    }
}

impl fmt::Display for Parser {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Parser::Spacy { model } => write!(f, "spacy:{model}"),
            Parser::Command(line) => f.write_str(line),
        }
    }
}

/// What a pool has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Parses that the parser made.
    pub parsed: u64,
    /// Parses that the cache gave.
    pub cached: u64,
    /// Processes that died or hung.
    pub restarts: u64,
}

enum Program {
    Spacy(Spacy),
    Command(String),
}

/// A parser and its cache, shared by the threads of a run.
pub struct Pool {
    name: String,
    program: Program,
    identity: String,
    timeout: Duration,
    cache: Cache,
    claims: Claims,
    processes: Processes,
    parsed: AtomicU64,
    cached: AtomicU64,
    restarts: AtomicU64,
}

impl Pool {
    /// Starts no parser. A process that gives no answer for `timeout` counts as hung.
    pub fn new(parser: &Parser, cache: &Path, timeout: Duration) -> Result<Pool, ParserError> {
        let program = match parser {
            Parser::Spacy { model } => Program::Spacy(Spacy::find(model)?),
            Parser::Command(line) => Program::Command(line.clone()),
        };
        let identity = match &program {
            Program::Spacy(spacy) => spacy.identity()?,
            Program::Command(line) => command::identity(line),
        };
        Ok(Pool {
            name: parser.to_string(),
            program,
            cache: Cache::open(cache, &identity)?,
            identity,
            timeout,
            claims: Claims::default(),
            processes: Processes::default(),
            parsed: AtomicU64::new(0),
            cached: AtomicU64::new(0),
            restarts: AtomicU64::new(0),
        })
    }

    /// What the cache is keyed by, besides the text.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    /// A worker for one thread. Its process starts at its first miss, and is ended on drop.
    pub fn worker(&self) -> Worker<'_> {
        Worker { pool: self, supervisor: Supervisor::new(self) }
    }

    /// Ends the processes, and makes every [`Worker::parse`] fail from now on.
    pub fn stop(&self) {
        self.processes.stop();
    }

    pub fn tally(&self) -> Tally {
        let [parsed, cached, restarts] =
            [&self.parsed, &self.cached, &self.restarts].map(|count| count.load(Ordering::Relaxed));
        Tally { parsed, cached, restarts }
    }

    /// The damage found in the cache so far.
    pub fn warnings(&self) -> Vec<String> {
        self.cache.warnings()
    }

    fn look_up(&self, key: Key) -> Option<String> {
        let parse = self.cache.get(key)?;
        self.cached.fetch_add(1, Ordering::Relaxed);
        Some(parse)
    }

    fn check_running(&self) -> Result<(), ParserError> {
        if self.processes.stopped() { Err(ParserError::Stopped) } else { Ok(()) }
    }

    fn broken(&self, cause: String, stderr: &str) -> ParserError {
        ParserError::Broken { parser: self.name.clone(), cause, stderr: stderr.into() }
    }

    fn out_of_step(&self, cause: String, ending: Ending) -> ParserError {
        ParserError::OutOfStep { parser: self.name.clone(), cause, stderr: ending.stderr }
    }
}

/// One thread's way to the parser.
pub struct Worker<'p> {
    pool: &'p Pool,
    supervisor: Supervisor<'p>,
}

impl Worker<'_> {
    /// Gives each sentence its CoNLL-U rows, without comments. A blank line ends each tree, and a
    /// command may give several trees for a sentence.
    pub fn parse(&mut self, sentences: &[&str]) -> Result<Vec<Parsed>, ParserError> {
        let pool = self.pool;
        let keys: Vec<Key> = sentences.iter().map(|sentence| Key::of(sentence)).collect();
        let mut results = vec![None; sentences.len()];
        // What is taken, by this call or another thread, is found in the cache in a later round.
        loop {
            pool.check_running()?;
            let (mut claim, mut misses) = (pool.claims.open(), Vec::new());
            for (at, &key) in keys.iter().enumerate() {
                // The claim comes first, or another thread could finish between the two steps.
                if results[at].is_some() || !claim.take(key) {
                    continue;
                }
                results[at] =
                    pool.look_up(key).map(Ok).or_else(|| pool.claims.verdict(key).map(Err));
                match &results[at] {
                    Some(_) => claim.give_back_last(),
                    // Programs differ on what ends a line, and a tab in a word would make a column.
                    None => misses.push((at, normalised(sentences[at]))),
                }
            }
            let is_idle = misses.is_empty();
            for (at, result) in self.parse_misses(misses, &keys)? {
                results[at] = Some(result);
            }
            drop(claim);
            if results.iter().all(Option::is_some) {
                return Ok(results.into_iter().flatten().collect());
            } else if is_idle {
                pool.claims.wait();
            }
        }
    }

    /// Keeps nothing until all are answered, since a parser may fall out of step at the last.
    fn parse_misses(
        &mut self,
        misses: Vec<(usize, String)>,
        keys: &[Key],
    ) -> Result<Vec<(usize, Parsed)>, ParserError> {
        let (blank, misses): (Vec<_>, Vec<_>) =
            misses.into_iter().partition(|(_, line)| line.is_empty());
        let lines: Vec<&str> = misses.iter().map(|(_, line)| line.as_str()).collect();
        let parses = self.supervisor.parse(&lines)?;
        let mut results: Vec<_> = misses.iter().map(|&(at, _)| at).zip(parses).collect();
        let mut sound = Vec::new();
        for (at, result) in &results {
            match result {
                Ok(parse) => sound.push((keys[*at], parse.as_str())),
                Err(cause) => self.pool.claims.skip(keys[*at], *cause),
            }
        }
        self.pool.cache.put(&sound)?;
        self.pool.parsed.fetch_add(sound.len() as u64, Ordering::Relaxed);
        results.extend(blank.iter().map(|&(at, _)| (at, Err(Skipped::Blank))));
        Ok(results)
    }
}

/// A sentence's trees, or why it has none.
type Parsed = Result<String, Skipped>;
