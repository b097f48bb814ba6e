//! Outside parsers, with a cache so that no sentence is parsed twice.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use framewright_core::stop::Stop;

use super::backend::{Backend, Parsed, ParserStatistics, Worker};
use super::cache::{Cache, Key};
use super::claims::Claims;
use super::program::{Launcher, Program};
use super::recovery::Supervisor;
use super::{ParserError, Skipped};
use crate::text::normalised;

/// A parser and its cache, shared by the threads of a run.
pub struct Pool {
    launcher: Launcher,
    identity: String,
    cache: Cache,
    claims: Claims,
    parsed: AtomicU64,
    cached: AtomicU64,
}

impl Pool {
    /// Starts no parser. A process that gives no answer for `timeout` counts as hung. Without a folder for
    /// the cache, parses are kept for this run alone.
    pub fn new(
        name: String,
        program: Program,
        cache: Option<&Path>,
        timeout: Duration,
    ) -> Result<Pool, ParserError> {
        let identity = program.identity()?;
        Ok(Pool {
            launcher: Launcher::new(name, program, timeout),
            cache: cache.map_or_else(Cache::temporary, |folder| Cache::open(folder, &identity))?,
            identity,
            claims: Claims::default(),
            parsed: AtomicU64::new(0),
            cached: AtomicU64::new(0),
        })
    }

    /// This pool with workers that give up waiting for their processes once `stop` is requested.
    pub fn stopped_by(mut self, stop: &Stop) -> Pool {
        self.launcher.stop = stop.clone();
        self
    }

    pub(super) fn look_up(&self, key: Key) -> Option<String> {
        let parse = self.cache.get(key)?;
        self.cached.fetch_add(1, Ordering::Relaxed);
        Some(parse)
    }
}

impl Backend for Pool {
    fn identity(&self) -> &str {
        &self.identity
    }

    /// Its process starts at its first miss, and is ended on drop.
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(PoolWorker { pool: self, supervisor: Supervisor::new(&self.launcher) })
    }

    fn statistics(&self) -> ParserStatistics {
        let [parsed, cached, restarts] = [&self.parsed, &self.cached, &self.launcher.restarts]
            .map(|count| count.load(Ordering::Relaxed));
        ParserStatistics { parsed, cached, restarts }
    }

    fn stop(&self) {
        self.launcher.processes.stop();
    }

    /// The damage found in the cache.
    fn warnings(&self) -> Vec<String> {
        self.cache.warnings()
    }
}

struct PoolWorker<'p> {
    pool: &'p Pool,
    supervisor: Supervisor<'p>,
}

impl Worker for PoolWorker<'_> {
    fn parse(&mut self, sentences: &[&str]) -> Result<Vec<Parsed>, ParserError> {
        let pool = self.pool;
        let keys: Vec<Key> = sentences.iter().map(|sentence| Key::of(sentence)).collect();
        let mut results = vec![None; sentences.len()];
        // What is taken, by this call or another thread, is found in the cache in a later round.
        loop {
            pool.launcher.check_running()?;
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
}

impl PoolWorker<'_> {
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
