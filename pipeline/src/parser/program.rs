//! An outside parser: which program it is, and the processes that run it.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use framewright_core::stop::Stop;

use super::process::{Ending, Processes};
use super::spacy::Spacy;
use super::{Parser, ParserError, command};

pub enum Program {
    Spacy(Spacy),
    Command(String),
}

impl Program {
    /// Finds the outside program that `parser` stands for, if it stands for one.
    pub fn of(parser: &Parser) -> Result<Option<Program>, ParserError> {
        Ok(match parser {
            Parser::Spacy { model } => Some(Program::Spacy(Spacy::find(model)?)),
            Parser::Command(line) => Some(Program::Command(line.clone())),
            Parser::Builtin | Parser::Off => None,
        })
    }

    /// What the cache is keyed by, besides the text.
    pub fn identity(&self) -> Result<String, ParserError> {
        match self {
            Program::Spacy(spacy) => spacy.identity(),
            Program::Command(line) => Ok(command::identity(line)),
        }
    }
}

/// What all the threads that run one program share.
pub struct Launcher {
    /// The parser as the user named it.
    name: String,
    pub program: Program,
    pub timeout: Duration,
    pub processes: Processes,
    pub restarts: AtomicU64,
    pub stop: Stop,
}

impl Launcher {
    pub fn new(name: String, program: Program, timeout: Duration) -> Launcher {
        Launcher {
            name,
            program,
            timeout,
            processes: Processes::default(),
            restarts: AtomicU64::new(0),
            stop: Stop::default(),
        }
    }

    pub fn check_running(&self) -> Result<(), ParserError> {
        if self.processes.stopped() || self.stop.is_requested() {
            Err(ParserError::Stopped)
        } else {
            Ok(())
        }
    }

    pub fn broken(&self, cause: String, stderr: &str) -> ParserError {
        ParserError::Broken { parser: self.name.clone(), cause, stderr: stderr.into() }
    }

    pub fn out_of_step(&self, cause: String, ending: Ending) -> ParserError {
        ParserError::OutOfStep { parser: self.name.clone(), cause, stderr: ending.stderr }
    }
}
