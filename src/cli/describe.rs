//! `describe`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::generate::{TenseName, note_reviews};
use super::outcome::Outcome;
use super::remarks::{Remarking, note_passed_over};
use super::terminal;
use crate::input::one_line;
use crate::{Description, DescriptionSink, Model, Reading};

#[derive(Args)]
pub struct Describe {
    /// A model that `build` wrote [default: the shipped priors]
    #[arg(long, value_name = "MODEL", required_unless_present = "files")]
    model: Option<PathBuf>,
    /// Events in any format that --kb takes, or - for standard input [default: the model's KB]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read RDF as plain facts, one for each triple, and not as an ontology
    #[arg(long, requires = "files")]
    facts: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Put each sentence's references in the text
    #[arg(long)]
    cite: bool,
    /// The tense of the events that have none of their own
    #[arg(long, value_enum, default_value_t = TenseName::Present)]
    tense: TenseName,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Paragraphs, under the titles of their groups if there are several
    Text,
    /// A heading and paragraphs for each group, with links for --cite
    Markdown,
    /// One object for each group, with its sentences and what is unsaid
    Jsonl,
}

impl Describe {
    pub fn run(self) -> Result<Outcome> {
        let model = self.model.as_ref().map_or_else(Model::priors, Model::open)?;
        let describer = model.describer()?.with_tense(self.tense.into()).with_citations(self.cite);
        let reading = Reading { facts: self.facts, ..Reading::of(&self.files) };
        let (out, format) = (terminal::stdout(), self.format);
        let mut sink =
            Remarking(Printer { out, format, has_begun: false, sentences: 0, to_review: 0 });
        let read = describer.read_and_describe(&reading, &mut sink)?;
        let Remarking(mut printer) = sink;
        printer.out.flush()?;
        note_passed_over(&read);
        note_reviews(
            printer.to_review,
            printer.sentences,
            (format != Format::Jsonl).then_some("--format jsonl"),
        );
        Ok(Outcome::of(read.left_out))
    }
}

/// Prints each description as it is written.
struct Printer<W> {
    out: W,
    format: Format,
    has_begun: bool,
    sentences: usize,
    to_review: usize,
}

impl<W: Write> DescriptionSink for Remarking<Printer<W>> {
    fn description(&mut self, description: Description, is_alone: bool) -> Result<()> {
        let Printer { out, format, has_begun, sentences, to_review } = &mut self.0;
        *sentences += description.sentences.len();
        *to_review += description.sentences.iter().filter(|own| !own.review.is_empty()).count();
        if std::mem::replace(has_begun, true) && *format != Format::Jsonl {
            writeln!(out)?;
        }
        match format {
            Format::Text => {
                if let Some(heading) = description.heading().filter(|_| !is_alone) {
                    writeln!(out, "{}", one_line(heading))?;
                }
                writeln!(out, "{}", description.text)?;
            }
            Format::Markdown => writeln!(out, "{}", description.to_markdown())?,
            Format::Jsonl => {
                // A closed pipe is known by its `io::Error`.
                serde_json::to_writer(&mut *out, &description).map_err(io::Error::from)?;
                writeln!(out)?;
            }
        }
        Ok(())
    }
}
