//! The command line. It only wires the library to arguments, output and exit statuses.

mod cells;
mod completions;
mod describe;
mod generate;
#[cfg_attr(not(feature = "mining"), path = "no_mining.rs")]
mod mining;
mod outcome;
mod output;
mod remarks;
mod terminal;
mod views;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use outcome::{FAILED, Outcome, WRONG_USAGE};
use terminal::{is_closed_pipe, note};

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
    #[command(flatten)]
    Mining(Box<mining::Command>),
    /// Word events as sentences
    #[command(
        after_help = "Example: framewright generate --model cell.model events.jsonl -n 3 --format jsonl"
    )]
    Generate(generate::Generate),
    /// Write a paragraph for each pathway, gene or other group of events
    #[command(after_help = "Example: framewright describe pathway.json --format markdown --cite")]
    Describe(describe::Describe),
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
            Command::Mining(command) => {
                command.run(|args| Cli::try_parse_from(args)?.command.run())
            }
            Command::Generate(command) => command.run(),
            Command::Describe(command) => command.run(),
            Command::Evaluate(command) => command.run(),
            Command::Inspect(command) => command.run(),
            Command::Completions(command) => command.run(Cli::command()),
        }
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    ExitCode::from(run(std::env::args_os().collect()))
}

/// Runs a command line whose first word is the program's name, and returns its exit status.
pub fn run(args: Vec<OsString>) -> u8 {
    let status = status_of(args);
    // Only a Rust program flushes this as it exits. Each command has reported its own failed writes.
    let _ = io::stdout().flush();
    status
}

fn status_of(args: Vec<OsString>) -> u8 {
    let args = match mining::with_config(Cli::command(), args) {
        Ok(args) => args,
        Err(error) => {
            note(format_args!("error: {error}"));
            return WRONG_USAGE;
        }
    };
    let command = match Cli::try_parse_from(args) {
        Ok(cli) => cli.command,
        Err(message) => {
            // Help that nobody reads is no failure.
            let _ = message.print();
            return if message.use_stderr() { WRONG_USAGE } else { Outcome::Done.status() };
        }
    };
    match command.run() {
        Ok(outcome) => outcome.status(),
        Err(error) if is_closed_pipe(&error) => Outcome::Done.status(),
        Err(error) => {
            // Every other error names its file, so a bare one comes from standard output.
            match error.downcast_ref::<io::Error>() {
                Some(error) => {
                    note(format_args!("error: cannot write to standard output: {error}"))
                }
                None => note(format_args!("error: {error}")),
            }
            FAILED
        }
    }
}

#[cfg(test)]
mod tests {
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
