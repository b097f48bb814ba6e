//! `files`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use framewright_pipeline::{Options, Parser};
use serde_json::json;

use crate::build::listed_files;
use crate::cli::outcome::Outcome;
use crate::cli::terminal::{self, warn};

#[derive(Args)]
pub struct Files {
    /// Files and folders, as for `build`
    #[arg(long, value_name = "PATH", num_args = 0..)]
    corpus: Vec<PathBuf>,
    /// Files with more corpus paths, one a line
    #[arg(long, value_name = "FILE", num_args = 1..)]
    corpus_list: Vec<PathBuf>,
    /// Leave alone the corpus files and folders that match
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// What would parse raw text, as for `build`
    #[arg(long, value_name = "PARSER")]
    parser: Option<Parser>,
    /// Leave out a file or folder that is unreadable, and exit with 3
    #[arg(long)]
    keep_going: bool,
    /// A TOML file whose keys are the options of `build`; flags win [default: ./framewright.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl Files {
    pub fn run(self) -> Result<Outcome> {
        let mut options = Options::default();
        options.more_files = listed_files(&self.corpus_list)?;
        options.exclude = self.exclude;
        options.parser = self.parser;
        options.keep_going = self.keep_going;
        let found = framewright_pipeline::files(&self.corpus, &options)?;
        for error in &found.left_out {
            warn(format_args!("{error} (left out)"));
        }
        let mut out = terminal::stdout();
        for file in &found.files {
            let path = file.path.to_str().ok_or_else(|| {
                anyhow!("{}: JSON cannot hold this name; rename the file", file.path.display())
            })?;
            let real = fs::canonicalize(path).unwrap_or_else(|_| path.into());
            let parser = found.parser_identity.as_deref().unwrap_or("unknown");
            let line = json!({
                "path": path,
                "real_path": real.to_string_lossy(),
                "stamp": file.stamp.map(|stamp| format!("{stamp:016x}")),
                "parser": file.has_parser.then_some(parser),
            });
            writeln!(out, "{line}")?;
        }
        out.flush()?;
        Ok(Outcome::of(found.left_out.len()))
    }
}
