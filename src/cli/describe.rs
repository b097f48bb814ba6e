//! `describe`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::generate::{TenseName, note_reviews};
use super::outcome::Outcome;
use super::reading::{Reading, Sink};
use super::terminal::{self, note};
use crate::document::vocabulary;
use crate::english::counted;
use crate::event::Typing;
use crate::input::one_line;
use crate::model::taxonomy::Taxonomy;
use crate::{Description, Event, EventGraph, Model};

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

/// All the input, since the events of a group may stand anywhere in it.
#[derive(Default)]
struct Input {
    events: Vec<(usize, Event)>,
    taxonomy: Taxonomy,
}

impl Sink for Input {
    fn event(&mut self, event: Event, position: usize) -> Result<()> {
        self.events.push((position, event));
        Ok(())
    }

    fn taxonomy(&mut self, taxonomy: &dyn Fn() -> Taxonomy) {
        if self.events.iter().any(|(_, event)| event.aspect.is_some()) {
            self.taxonomy = taxonomy();
        }
    }
}

impl Describe {
    pub fn run(self) -> Result<Outcome> {
        let model = self.model.as_ref().map_or_else(Model::priors, Model::open)?;
        let describer = model.describer()?.with_tense(self.tense.into()).with_citations(self.cite);
        let mut input = Input::default();
        let reading = Reading {
            model: &model,
            generator: describer.generator(),
            paths: &self.files,
            typing: Typing::Required,
            reads_facts: self.facts,
        };
        let read = reading.read(&mut input)?;
        input.events.sort_by_cached_key(|&(position, _)| position);
        let graph = EventGraph::new(input.events.into_iter().map(|(_, event)| event).collect());
        let describer = describer.with_taxonomy(input.taxonomy);
        let mut descriptions = describer.describe(&graph).enumerate().peekable();
        let (mut out, mut sentences, mut to_review) = (terminal::stdout(), 0, 0);
        while let Some((index, description)) = descriptions.next() {
            let description = description?;
            sentences += description.sentences.len();
            to_review += description.sentences.iter().filter(|own| !own.review.is_empty()).count();
            if index > 0 && self.format != Format::Jsonl {
                writeln!(out)?;
            }
            self.write(&description, index > 0 || descriptions.peek().is_some(), &mut out)?;
        }
        out.flush()?;
        read.note_passed_over();
        let classes = vocabulary(&graph).len();
        if classes > 0 {
            note(format_args!(
                "passed over {} of the ontologies, which only name the others",
                counted(classes, "event")
            ));
        }
        note_reviews(
            to_review,
            sentences,
            (self.format != Format::Jsonl).then_some("--format jsonl"),
        );
        Ok(Outcome::of(read.left_out))
    }

    fn write(
        &self,
        description: &Description,
        has_others: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        match self.format {
            Format::Text => {
                if let Some(heading) = description.heading().filter(|_| has_others) {
                    writeln!(out, "{}", one_line(heading))?;
                }
                writeln!(out, "{}", description.text)
            }
            Format::Markdown => writeln!(out, "{}", description.to_markdown()),
            Format::Jsonl => {
                serde_json::to_writer(&mut *out, description)?;
                writeln!(out)
            }
        }
    }
}
