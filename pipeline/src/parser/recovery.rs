//! Gets a parse or a verdict for every sentence from a parser that may die or hang.
//!
//! A sentence is blamed only when it has failed twice, the second time as the only input of a new
//! process, and the parser then copes with a trivial sentence.

use std::ops::Range;
use std::sync::atomic::Ordering;

use super::answers::excerpt;
use super::backend::Parsed;
use super::exchange::{Exchange, Failure};
use super::program::Launcher;
use super::{ParserError, Skipped};

/// Any parser of English can parse this.
const TRIVIAL: &str = "Cells divide.";
/// By how many the failures may outrun the parses before the parser itself is at fault. Halving a
/// batch down to one bad sentence takes about ten.
const MOST_FAILURES_AHEAD: usize = 30;

/// Lines to send together.
struct Attempt {
    lines: Range<usize>,
    /// Whether this is one line that has failed before.
    is_trial: bool,
}

pub struct Supervisor<'p> {
    launcher: &'p Launcher,
    exchange: Exchange<'p>,
    has_parsed: bool,
    failures_ahead: usize,
}

impl<'p> Supervisor<'p> {
    pub fn new(launcher: &'p Launcher) -> Supervisor<'p> {
        Supervisor {
            launcher,
            exchange: Exchange::new(launcher),
            has_parsed: false,
            failures_ahead: 0,
        }
    }

    pub fn parse(&mut self, lines: &[&str]) -> Result<Vec<Parsed>, ParserError> {
        let mut parses = Vec::with_capacity(lines.len());
        // A stack, with the earliest lines on top.
        let mut attempts = vec![Attempt { lines: 0..lines.len(), is_trial: false }];
        while let Some(attempt) = attempts.pop() {
            if attempt.lines.is_empty() {
                continue;
            } else if attempt.is_trial {
                self.exchange.end_process();
            }
            let outcome = self.exchange.run(&lines[attempt.lines.clone()])?;
            self.has_parsed |= outcome.parses.iter().any(Result::is_ok);
            self.failures_ahead = self.failures_ahead.saturating_sub(outcome.parses.len());
            parses.extend(outcome.parses);
            if let Some(failure) = &outcome.failure {
                self.count(failure)?;
            }
            if !self.has_parsed || attempt.is_trial && outcome.failure.is_some() {
                self.check_health()?;
            }
            match outcome.failure {
                None => {}
                Some(failure) if attempt.is_trial => {
                    self.check_not_dropped(lines[parses.len()], &failure)?;
                    parses.push(Err(failure.cause));
                }
                Some(_) => self.divide(parses.len()..attempt.lines.end, &mut attempts),
            }
        }
        Ok(parses)
    }

    /// Plans the search among unanswered lines. The first is the likeliest cause, but a parser that
    /// works on many at a time may have failed on any.
    fn divide(&self, lines: Range<usize>, attempts: &mut Vec<Attempt>) {
        let rest = lines.start + 1..lines.end;
        // One at a time meets the failure once more; halving meets it many times, but spares a
        // program that must be started for each attempt.
        let step = if self.exchange.is_long_lived() { 1 } else { rest.len().div_ceil(2).max(1) };
        let parts = rest.step_by(step).rev().map(|start| start..lines.end.min(start + step));
        attempts.extend(parts.map(|lines| Attempt { lines, is_trial: false }));
        attempts.push(Attempt { lines: lines.start..lines.start + 1, is_trial: true });
    }

    fn count(&mut self, failure: &Failure) -> Result<(), ParserError> {
        self.launcher.restarts.fetch_add(1, Ordering::Relaxed);
        self.failures_ahead += 1;
        if self.failures_ahead <= MOST_FAILURES_AHEAD {
            return Ok(());
        }
        let cause = format!("keeps failing: the last time, {}", failure.ending.describe());
        Err(self.launcher.broken(cause, &failure.ending.stderr))
    }

    fn check_health(&mut self) -> Result<(), ParserError> {
        let mut outcome = self.exchange.run(&[TRIVIAL])?;
        // One death may be chance. A hang has cost enough time already.
        if outcome.failure.as_ref().is_some_and(|failure| failure.cause == Skipped::Killed) {
            outcome = self.exchange.run(&[TRIVIAL])?;
        }
        let (cause, stderr) = match (outcome.failure, outcome.parses.pop()) {
            (Some(Failure { ending, .. }), _) => {
                (format!("{} and gave no tree", ending.describe()), ending.stderr)
            }
            (None, Some(Err(skipped))) => (skipped.to_string(), String::new()),
            (None, _) => {
                self.has_parsed = true;
                return Ok(());
            }
        };
        Err(self.launcher.broken(format!("cannot parse even {TRIVIAL:?}: {cause}"), &stderr))
    }

    /// A program that ends well without an answer may have died behind a pipe, or have passed over
    /// the line. If it answers the line after, it is out of step.
    fn check_not_dropped(&mut self, line: &str, failure: &Failure) -> Result<(), ParserError> {
        if !failure.ending.is_clean() {
            return Ok(());
        }
        match self.exchange.run(&[line, TRIVIAL]) {
            Err(ParserError::OutOfStep { parser, stderr, .. }) => {
                let cause = format!("it gave no answer to {}", excerpt(line));
                Err(ParserError::OutOfStep { parser, cause, stderr })
            }
            other => other.map(drop),
        }
    }
}
