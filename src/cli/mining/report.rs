//! The JSON of `--report`.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::build::{BuildError, Report};
use crate::cli::outcome::{FAILED, Outcome};

#[derive(Serialize)]
struct Ended<'r> {
    status: u8,
    error: Option<String>,
    #[serde(flatten)]
    report: &'r Report,
}

pub fn outcome(report: &Report) -> Outcome {
    if report.is_complete() { Outcome::Done } else { Outcome::LeftSomethingOut }
}

/// Replaces the file atomically.
pub fn write(path: &Path, result: &Result<Report, BuildError>) -> Result<()> {
    let ended = match result {
        Ok(report) => Ended { status: outcome(report).status(), error: None, report },
        Err(error) => {
            Ended { status: FAILED, error: Some(error.to_string()), report: error.report() }
        }
    };
    let text = serde_json::to_string_pretty(&ended)? + "\n";
    let written = if path.exists() && !path.is_file() {
        std::fs::OpenOptions::new()
            .write(true)
            .open(path)
            .and_then(|mut device| device.write_all(text.as_bytes()))
    } else {
        framewright_core::store::replace(path, |file| file.write_all(text.as_bytes()))
    };
    written.map_err(|e| anyhow::anyhow!("{}: cannot write the report: {e}", path.display()))
}
