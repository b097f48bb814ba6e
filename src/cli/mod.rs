//! The command line. It only wires the library to arguments, output and exit statuses.

#[cfg(feature = "mining")]
mod build;
mod cells;
mod completions;
#[cfg(feature = "mining")]
mod config;
#[cfg(feature = "mining")]
mod corpus;
#[cfg(feature = "mining")]
mod demo;
#[cfg(feature = "mining")]
mod files;
mod generate;
#[cfg(feature = "mining")]
mod knowledge;
mod output;
#[cfg(feature = "mining")]
mod parse;
#[cfg(feature = "mining")]
mod report;
#[cfg(feature = "mining")]
mod resolve;
#[cfg(feature = "mining")]
mod sentences;
mod terminal;
mod views;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Turns knowledge-base events into English sentences, with wording learnt from a corpus.
#[derive(Parser)]
#[command(
    name = "framewright",
    version,
    after_help = "\
Exit status: 0 done; 1 failed, nothing written; 2 wrong usage; 3 finished, but a file or an event was left out."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Mine, build and generate on a small built-in example
    #[cfg(feature = "mining")]
    #[command(after_help = "Example: framewright demo --dir demo")]
    Demo(demo::Demo),
    /// Make a model from a knowledge base and a corpus, or counts of one
    #[cfg(feature = "mining")]
    #[command(
        after_help = "Example: framewright build --kb cell.obo --corpus pmc/ --state state/ --out cell.model"
    )]
    Build(build::Build),
    /// Count frames in a corpus, for a later `build --counts`
    #[cfg(feature = "mining")]
    #[command(
        after_help = "Example: framewright mine --kb events.jsonl --corpus shard-1.conllu.gz --out 1.counts"
    )]
    Mine(build::Mine),
    /// Find the documents of each shard that other shards supersede or delete
    #[cfg(feature = "mining")]
    #[command(after_help = "Example: framewright resolve shards/*.counts --out dead/")]
    Resolve(resolve::Resolve),
    /// List the files that `build` would read, as JSON Lines, for a workflow that shares them out
    #[cfg(feature = "mining")]
    #[command(after_help = "Example: framewright files --corpus pmc/ --exclude drafts/")]
    Files(files::Files),
    /// Print the sentences of a corpus, each after its document's id and a tab
    #[cfg(feature = "mining")]
    #[command(after_help = "Example: framewright sentences pmc/ --kb cell.obo > sentences.tsv")]
    Sentences(sentences::Sentences),
    /// Parse raw text with the built-in parser, and print CoNLL-U
    #[cfg(feature = "mining")]
    #[command(after_help = "Example: framewright parse pmc/ > pmc.conllu")]
    Parse(parse::Parse),
    /// Word events as sentences
    #[command(
        after_help = "Example: framewright generate --model cell.model events.jsonl -n 3 --format jsonl"
    )]
    Generate(generate::Generate),
    /// Measure how well each scorer links roles to slots
    #[command(after_help = "Example: framewright evaluate --model cell.model gold.jsonl")]
    Evaluate(views::Evaluate),
    /// Describe a model, one of its events or roles, or its lexicon, or write its report
    #[command(after_help = "Example: framewright inspect --model cell.model --event Block")]
    Inspect(views::Inspect),
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example: framewright completions bash > framewright.bash")]
    Completions(completions::Completions),
}

impl Command {
    fn run(self) -> anyhow::Result<Outcome> {
        match self {
            #[cfg(feature = "mining")]
            Command::Demo(command) => command.run(),
            #[cfg(feature = "mining")]
            Command::Build(command) => command.run(),
            #[cfg(feature = "mining")]
            Command::Mine(command) => command.run(),
            #[cfg(feature = "mining")]
            Command::Resolve(command) => command.run(),
            #[cfg(feature = "mining")]
            Command::Files(command) => command.run(),
            #[cfg(feature = "mining")]
            Command::Sentences(command) => command.run(),
            #[cfg(feature = "mining")]
            Command::Parse(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Evaluate(command) => command.run(),
            Command::Inspect(command) => command.run(),
            Command::Completions(command) => command.run(),
        }
    }
}

/// How a command that did not fail ended.
#[derive(Clone, Copy)]
enum Outcome {
    Done,
    LeftSomethingOut,
}

impl Outcome {
    fn status(self) -> u8 {
        match self {
            Outcome::Done => 0,
            Outcome::LeftSomethingOut => 3,
        }
    }

    fn of(left_out: usize) -> Outcome {
        if left_out == 0 { Outcome::Done } else { Outcome::LeftSomethingOut }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn note(message: impl Display) {
    let _ = terminal::Inert(io::stderr().lock()).write_all(format!("{message}\n").as_bytes());
}

fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// "1 file", "2 files"
fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let args = std::env::args_os().collect::<Vec<_>>();
    #[cfg(feature = "mining")]
    let args = match config::with_config(<Cli as clap::CommandFactory>::command(), args) {
        Ok(args) => args,
        Err(error) => {
            note(format_args!("error: {error}"));
            return ExitCode::from(2);
        }
    };
    match Cli::parse_from(args).command.run() {
        Ok(outcome) => ExitCode::from(outcome.status()),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // Every other error names its file, so a bare one comes from standard output.
            match error.downcast_ref::<io::Error>() {
                Some(error) => {
                    note(format_args!("error: cannot write to standard output: {error}"))
                }
                None => note(format_args!("error: {error}")),
            }
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn each_command_has_an_example_that_parses() {
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let example = help.strip_prefix("Example: ").unwrap_or_else(|| panic!("{command}"));
            let words: Vec<&str> = example.split(' ').take_while(|&word| word != ">").collect();
            assert_eq!(words[..2], ["framewright", command.get_name()]);
            Cli::try_parse_from(words).unwrap_or_else(|error| panic!("{error}"));
        }
    }
}
