//! Stands for `mining/` in the lightweight build, which has no command that reads a corpus.

use std::convert::Infallible;
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

use super::outcome::Outcome;

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: fn(Vec<PathBuf>) -> Result<Outcome>) -> Result<Outcome> {
        match self {}
    }
}

/// None of the other commands has a configuration.
pub fn with_config(_: clap::Command, args: Vec<OsString>) -> Result<Vec<OsString>, Infallible> {
    Ok(args)
}
