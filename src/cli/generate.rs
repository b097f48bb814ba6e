//! `generate`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::outcome::Outcome;
use super::output::{Format, Layout, Output};
use super::remarks::{Remarking, note_passed_over};
use super::terminal::{self, note, warn};
use crate::english::counted;
use crate::{Event, EventReader, EventSink, Generator, Model, Reading, Scorer, Similarity, Tense};

#[derive(Args)]
pub struct Generate {
    /// A model that `build` wrote
    #[arg(long, value_name = "MODEL")]
    model: PathBuf,
    /// Events in any format that --kb takes, or - for standard input [default: the model's KB]
    #[arg(value_name = "EVENTS")]
    events: Vec<PathBuf>,
    /// Read RDF as plain facts, one for each triple, and not as an ontology
    #[arg(long, requires = "events")]
    facts: bool,
    /// How to choose the frame
    #[arg(long, value_name = "NAME", default_value = Scorer::default().name(), value_parser = scorers())]
    scorer: Scorer,
    /// How the scorer `cases` compares two words [default: depth]
    #[arg(long, value_name = "NAME")]
    similarity: Option<Measure>,
    /// Give up to N candidates for each event, best first
    #[arg(short, value_name = "N")]
    n: Option<NonZeroUsize>,
    /// The form of the output
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Show each candidate's frame, the factors of its score, and the nearest corpus sentence
    #[arg(long)]
    explain: bool,
    /// Give the reasons to read each sentence before publishing it, in text and CSV too
    #[arg(long)]
    review: bool,
    /// The tense of the events that have none of their own
    #[arg(long, value_enum, default_value_t = TenseName::Present)]
    tense: TenseName,
    /// Start CSV with a byte-order mark, by which Excel knows that it is UTF-8
    #[arg(long)]
    bom: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    /// By the depth of their first shared ancestor in WordNet, against their own
    Depth,
    /// 1 − distance/20
    Distance,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TenseName {
    Present,
    Past,
}

impl From<TenseName> for Tense {
    fn from(name: TenseName) -> Tense {
        match name {
            TenseName::Present => Tense::Present,
            TenseName::Past => Tense::Past,
        }
    }
}

fn scorers() -> impl TypedValueParser<Value = Scorer> {
    let all = || Scorer::ALL.iter().chain(&[Scorer::Cases]);
    let names = all()
        .map(|scorer| PossibleValue::new(scorer.name()))
        .chain([PossibleValue::new("gold").hide(true)]);
    PossibleValuesParser::new(names).try_map(move |name| {
        let scorer = all().find(|scorer| scorer.name() == name);
        scorer.copied().ok_or("it reads the slots of a gold file, so only `evaluate` has it")
    })
}

impl Generate {
    pub fn run(self) -> Result<Outcome> {
        let model = Model::open(&self.model)?;
        let generator = model.generator(self.scorer)?.with_tense(self.tense.into());
        let generator = generator.with_similarity(match self.similarity {
            Some(Measure::Depth) => Similarity::Depth,
            Some(Measure::Distance) => Similarity::Distance,
            None => Similarity::default(),
        });
        if self.similarity.is_some() && self.scorer != Scorer::Cases {
            warn("--similarity changes nothing without --scorer cases");
        }
        if self.bom && self.format != Format::Csv {
            warn("--bom changes nothing without --format csv");
        }
        let layout = Layout {
            format: self.format,
            parts_events: self.n.is_some(),
            explains: self.explain,
            reviews: self.review,
            has_bom: self.bom,
        };
        let mut sentences = Remarking(Sentences {
            generator: &generator,
            options: &self,
            output: Output::new(terminal::stdout(), layout),
            unworded: 0,
            to_review: 0,
        });
        let reading = Reading { facts: self.facts, ..Reading::of(&self.events) };
        let read = EventReader::new(&model, &generator)?.read(&reading, &mut sentences)?;
        let Sentences { mut output, unworded, to_review, .. } = sentences.0;
        output.finish()?;
        if output.needs_bom() {
            note("the CSV has characters beyond ASCII, which Excel shows rightly only with --bom");
        }
        note_passed_over(&read);
        let is_shown = self.review || self.format == Format::Jsonl;
        note_reviews(to_review, read.events, (!is_shown).then_some("--review"));
        if unworded > 0 {
            let remedy = match self.scorer {
                Scorer::Cases => "give a verb, or a role that is an attribute or has a profile",
                _ => "blend words every event",
            };
            warn(format_args!(
                "{} has no candidate for {}; {remedy}",
                self.scorer.name(),
                counted(unworded, "event")
            ));
        }
        Ok(Outcome::of(read.left_out))
    }
}

/// Says how many sentences need review, and the `option` that would show why.
pub fn note_reviews(to_review: usize, sentences: usize, option: Option<&str>) {
    if to_review > 0 {
        let verb = if to_review == 1 { "needs" } else { "need" };
        let remedy =
            option.map(|option| format!("; {option} gives the reasons")).unwrap_or_default();
        note(format_args!(
            "{to_review} of {} {verb} review{remedy}",
            counted(sentences, "sentence")
        ));
    }
}

/// Words each event as it is read.
struct Sentences<'s, 'm, W: Write> {
    generator: &'s Generator<'m>,
    options: &'s Generate,
    output: Output<W>,
    unworded: usize,
    to_review: usize,
}

impl<W: Write> EventSink for Remarking<Sentences<'_, '_, W>> {
    fn event(&mut self, event: Event, _: usize) -> Result<()> {
        let Sentences { generator, options, output, unworded, to_review } = &mut self.0;
        let n = options.n.map_or(1, NonZeroUsize::get);
        let candidates = if options.explain {
            generator.explain(&event, n)?
        } else {
            generator.generate(&event, n)?
        };
        *unworded += usize::from(candidates.is_empty());
        *to_review += usize::from(candidates.first().is_some_and(|best| !best.review.is_empty()));
        Ok(output.write(&event, &candidates)?)
    }

    fn pause(&mut self) -> Result<()> {
        Ok(self.0.output.flush()?)
    }
}
