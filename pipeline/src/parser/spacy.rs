//! Finds Python, asks it which spaCy and model it has, and says how to run the embedded worker.

use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use super::ParserError;
use super::command::on_path;
use super::process::{Event, Processes};

pub const WORKER: &str = include_str!("worker.py");
/// Raise this when the worker's output changes. A hash of the script would throw weeks of parsing
/// away for the sake of a comment; a test holds the hash instead, so that the question is asked.
const OUTPUT_VERSION: u32 = 1;
/// Loading takes seconds from a local disk, and can take minutes from a cluster's shared one.
pub const START_UP: Duration = Duration::from_secs(300);
/// spaCy keeps every word that it has seen. A new process after this many sentences, about half an
/// hour's work, frees them for a thousandth of the time.
pub const SENTENCES_IN_A_LIFE: usize = 500_000;
/// The exit statuses of `worker.py`.
const NO_SPACY: i32 = 3;
const NO_MODEL: i32 = 4;
/// There is a worker for each core, so threads within one would only compete.
const THREAD_LIMITS: [&str; 5] = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
];

pub struct Spacy {
    pub python: PathBuf,
    pub model: String,
}

impl Spacy {
    pub fn find(model: &str) -> Result<Spacy, ParserError> {
        let named = env::var_os("FRAMEWRIGHT_PYTHON").filter(|python| !python.is_empty());
        let python =
            named.map(PathBuf::from).or_else(|| on_path("python3")).or_else(|| on_path("python"));
        let python = python.ok_or_else(|| ParserError::NoSpacy {
            cause: "neither python3 nor python is on the PATH".into(),
            stderr: String::new(),
        })?;
        Ok(Spacy { python, model: model.into() })
    }

    pub fn command(&self, task: &str) -> Command {
        let mut command = Command::new(&self.python);
        command.args(["-c", WORKER, task, &self.model]);
        command.envs(THREAD_LIMITS.map(|name| (name, "1")));
        command
    }

    /// Costs one start of Python, which imports nothing of spaCy.
    pub fn identity(&self) -> Result<String, ParserError> {
        let started = Processes::default().start(self.command("identify"));
        let mut process =
            started.map_err(|error| self.unusable(&format!("cannot be run: {error}"), ""))?;
        process.close_input();
        let (start, mut output) = (Instant::now(), Vec::new());
        // A wrong program might write without end.
        while start.elapsed() < START_UP && output.len() < WORKER.len() {
            match process.listen() {
                Event::Output(chunk) => output.extend(chunk),
                Event::Silence => {}
                Event::End => break,
            }
        }
        let (ending, output) = (process.finish(), String::from_utf8_lossy(&output));
        let versions = output.lines().find_map(|line| line.strip_prefix("# spaCy "));
        let model = self.model.clone();
        match (versions, ending.status.and_then(|status| status.code())) {
            (Some(versions), _) => {
                Ok(format!("spacy:{model} (spaCy {versions}, output {OUTPUT_VERSION})"))
            }
            (_, Some(NO_SPACY)) => Err(self.unusable("has no spaCy", "")),
            (_, Some(NO_MODEL)) => {
                Err(ParserError::NoModel { model, python: self.python.display().to_string() })
            }
            _ => {
                let cause = format!("does not work as Python 3: {}", ending.describe());
                Err(self.unusable(&cause, &ending.stderr))
            }
        }
    }

    pub fn unusable(&self, cause: &str, stderr: &str) -> ParserError {
        let cause = format!("{} {cause}", self.python.display());
        ParserError::NoSpacy { cause, stderr: stderr.into() }
    }
}
