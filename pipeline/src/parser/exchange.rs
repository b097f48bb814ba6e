//! Sends one batch to a parser's process and waits for the answers.
//!
//! A program that buffers its output looks like a slow one until its input is closed. So the input
//! is closed after a silence, which at worst costs a new process, and the next batch waits longer.
//! A program that is silent then too gets a process for each batch.

use std::time::{Duration, Instant};

use super::answers::Answers;
use super::backend::Parsed;
use super::process::{Ending, Event, Process};
use super::program::{Launcher, Program};
use super::{ParserError, Skipped, command, spacy};

/// The first silence after which the input is closed. A loaded parser answers a line well within it.
const FIRST_PATIENCE: Duration = Duration::from_millis(400);
/// How much longer than before a wait may take on a busy machine.
const SLACK: u32 = 2;
/// Batches in a row that ended only with their input, after which it is closed at once. The first
/// may have been a slow start.
const CLOSINGS_TO_LEARN: u32 = 2;
/// A command's first answer may take this many timeouts, as it has a model to load.
const START_UP_TIMEOUTS: u32 = 5;

/// What came of a batch.
pub struct BatchOutcome {
    /// For the first lines, or for all if there is no failure.
    pub parses: Vec<Parsed>,
    pub failure: Option<Failure>,
}

pub struct Failure {
    pub cause: Skipped,
    pub ending: Ending,
}

/// Why a wait for answers is over.
enum Wait {
    Answered,
    Ended,
    TimedOut,
    OutOfStep(String),
}

/// One process at a time, and what has been learnt of the program's habits.
pub struct Exchange<'p> {
    launcher: &'p Launcher,
    process: Option<Process>,
    /// Lines sent to this process.
    sent: usize,
    patience: Duration,
    closings: u32,
    /// Whether a batch has ever been answered with the input open.
    has_streamed: bool,
    /// The longest that a new process has taken to give its first answer.
    start_up: Option<Duration>,
}

impl<'p> Exchange<'p> {
    pub fn new(launcher: &'p Launcher) -> Exchange<'p> {
        Exchange {
            launcher,
            process: None,
            sent: 0,
            patience: FIRST_PATIENCE,
            closings: 0,
            has_streamed: false,
            start_up: None,
        }
    }

    /// Whether the program is known to answer while its input is open.
    pub fn is_long_lived(&self) -> bool {
        self.is_spacy() || self.has_streamed && self.closings == 0
    }

    pub fn end_process(&mut self) {
        self.process = None;
    }

    fn is_spacy(&self) -> bool {
        matches!(self.launcher.program, Program::Spacy(_))
    }

    pub fn run(&mut self, lines: &[&str]) -> Result<BatchOutcome, ParserError> {
        self.launcher.check_running()?;
        if self.is_spacy() && self.sent >= spacy::SENTENCES_IN_A_LIFE {
            self.end_process();
        }
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        let end = if self.is_spacy() { "\n\n" } else { "\n" };
        process.send((lines.join("\n") + end).into_bytes());
        if self.closings >= CLOSINGS_TO_LEARN {
            process.close_input();
        }
        let mut answers = Answers::to(lines);
        let wait = self.wait(&mut process, &mut answers)?;
        self.sent += lines.len();
        let was_closed = !process.is_open();
        let (cause, ending) = match wait {
            Wait::Answered => {
                (self.process, self.closings, self.has_streamed) = (Some(process), 0, true);
                return Ok(BatchOutcome { parses: answers.into_parses(false), failure: None });
            }
            Wait::Ended => (Skipped::Killed, process.finish()),
            Wait::TimedOut => (Skipped::Hung, process.kill()),
            Wait::OutOfStep(cause) => return Err(self.launcher.out_of_step(cause, process.kill())),
        };
        self.launcher.check_running()?;
        if ending.is_clean()
            && let Err(cause) = answers.end()
        {
            return Err(self.launcher.out_of_step(cause, ending));
        }
        let failed = !answers.are_complete();
        if !failed && was_closed {
            self.closings = self.closings.saturating_add(1);
        }
        let parses = answers.into_parses(failed);
        Ok(BatchOutcome { parses, failure: failed.then_some(Failure { cause, ending }) })
    }

    fn start(&mut self) -> Result<Process, ParserError> {
        self.sent = 0;
        let command = match &self.launcher.program {
            Program::Spacy(spacy) => spacy.command("parse"),
            Program::Command(line) => command::command(line),
        };
        let started = self.launcher.processes.start(command);
        let mut process = started
            .map_err(|error| self.launcher.broken(format!("cannot be started: {error}"), ""))?;
        let Program::Spacy(spacy) = &self.launcher.program else { return Ok(process) };
        let (start, mut output) = (Instant::now(), Vec::new());
        // Anything before the greeting comes from Python's own start-up files.
        while !output.ends_with(b"# ready\n") {
            let event = process.listen();
            self.launcher.check_running()?;
            match event {
                Event::Output(chunk) => output = chunk,
                Event::Silence if start.elapsed() < spacy::START_UP.max(self.launcher.timeout) => {}
                Event::Silence | Event::End => {
                    let ending = process.finish();
                    let cause = format!("cannot load `{}`: {}", spacy.model, ending.describe());
                    return Err(spacy.unusable(&cause, &ending.stderr));
                }
            }
        }
        Ok(process)
    }

    /// How long the next answer may take.
    fn allowance(&self, is_starting: bool) -> Duration {
        let timeout = self.launcher.timeout;
        let longest = timeout.saturating_mul(START_UP_TIMEOUTS);
        match self.start_up {
            _ if !is_starting || self.is_spacy() => timeout,
            Some(known) => timeout.saturating_add(known * SLACK).min(longest),
            None => longest,
        }
    }

    /// Once the input is closed, the output is read to its end, so that nothing extra goes unseen.
    fn wait(&mut self, process: &mut Process, answers: &mut Answers) -> Result<Wait, ParserError> {
        let mut progress = Instant::now();
        // A program that waits for the end of its input has its time from then.
        let mut clock = progress;
        loop {
            let event = process.listen();
            self.launcher.check_running()?;
            let (trees, silence) = (answers.trees(), progress.elapsed());
            let is_starting = self.sent == 0 && trees == 0;
            match event {
                Event::End => break Ok(Wait::Ended),
                Event::Output(chunk) => {
                    if let Err(cause) = answers.feed(&chunk) {
                        break Ok(Wait::OutOfStep(cause));
                    }
                }
                Event::Silence => {}
            }
            if answers.trees() > trees {
                if is_starting {
                    self.start_up = self.start_up.max(Some(clock.elapsed()));
                }
                self.patience = self.patience.max(silence * SLACK);
                (progress, clock) = (Instant::now(), Instant::now());
                if process.is_open() && answers.are_complete() && !answers.may_go_on() {
                    break Ok(Wait::Answered);
                }
            } else if process.is_open() && answers.are_complete() && silence > FIRST_PATIENCE {
                break Ok(Wait::Answered);
            } else if process.is_open()
                && !self.is_spacy()
                && silence > self.patience.min(self.allowance(is_starting))
            {
                process.close_input();
                clock = Instant::now();
            } else if clock.elapsed() > self.allowance(is_starting) {
                break Ok(Wait::TimedOut);
            }
        }
    }
}
