//! The commands that read a corpus. The lightweight build has `no_mining.rs` in their place.

mod build;
mod config;
mod corpus;
mod demo;
mod files;
mod knowledge;
mod parse;
mod report;
mod resolve;
mod sentences;

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

use super::outcome::Outcome;
pub use config::with_config;

#[derive(Subcommand)]
pub enum Command {
    /// Mine, build and generate on a small built-in example
    #[command(after_help = "Example: framewright demo --dir demo")]
    Demo(demo::Demo),
    /// Make a model from a knowledge base and a corpus, or counts of one
    #[command(
        after_help = "Example: framewright build --kb cell.obo --corpus pmc/ --state state/ --out cell.model"
    )]
    Build(build::Build),
    /// Count frames in a corpus, for a later `build --counts`
    #[command(
        after_help = "Example: framewright mine --kb events.jsonl --corpus shard-1.conllu.gz --out 1.counts"
    )]
    Mine(build::Mine),
    /// Find the documents of each shard that other shards supersede or delete
    #[command(after_help = "Example: framewright resolve shards/*.counts --out dead/")]
    Resolve(resolve::Resolve),
    /// List the files that `build` would read, as JSON Lines, for a workflow that shares them out
    #[command(after_help = "Example: framewright files --corpus pmc/ --exclude drafts/")]
    Files(files::Files),
    /// Print the sentences of a corpus, each after its document's id and a tab
    #[command(after_help = "Example: framewright sentences pmc/ --kb cell.obo > sentences.tsv")]
    Sentences(sentences::Sentences),
    /// Parse raw text with the built-in parser, and print CoNLL-U
    #[command(after_help = "Example: framewright parse pmc/ > pmc.conllu")]
    Parse(parse::Parse),
}

impl Command {
    /// `execute` runs a whole command line, as `demo` must.
    pub fn run(self, execute: fn(Vec<PathBuf>) -> Result<Outcome>) -> Result<Outcome> {
        match self {
            Command::Demo(command) => command.run(execute),
            Command::Build(command) => command.run(),
            Command::Mine(command) => command.run(),
            Command::Resolve(command) => command.run(),
            Command::Files(command) => command.run(),
            Command::Sentences(command) => command.run(),
            Command::Parse(command) => command.run(),
        }
    }
}
