//! `generate`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::outcome::Outcome;
use super::output::{Format, Layout, Output};
use super::terminal::{self, note, warn};
use crate::english::counted;
use crate::generate::TypoWarnings;
use crate::kb::{Item, Reader};
use crate::{Event, Model, Scorer, Similarity, Tense};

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
    /// Show each candidate's frame, the factors of its score, and a corpus sentence with that frame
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
        let mut output = Output::new(terminal::stdout(), layout);
        let mut typos = TypoWarnings::new(&model, &generator);
        let (mut written, mut unworded, mut left_out, mut passed_over) = (0, 0, 0, 0);
        let mut to_review = 0;
        let mut word = |event: &Event, output: &mut Output<_>| {
            let n = self.n.map_or(1, NonZeroUsize::get);
            let candidates = if self.explain {
                generator.explain(event, n)?
            } else {
                generator.generate(event, n)?
            };
            written += 1;
            unworded += usize::from(candidates.is_empty());
            to_review +=
                usize::from(candidates.first().is_some_and(|best| !best.review.is_empty()));
            anyhow::Ok(output.write(event, &candidates)?)
        };
        if self.events.is_empty() {
            model.events()?.try_for_each(|event| word(&event?, &mut output))?;
        }
        let mut reader = Reader::with_typing(&self.events, self.scorer.typing())
            .reading_facts(self.facts)
            .with_labels(model.labels()?);
        #[cfg(feature = "mining")]
        let mut ontologies = Vec::new();
        while let Some(item) = reader.next() {
            match item {
                Item::Event(event, _) => {
                    typos.of(&event)?.iter().for_each(warn);
                    word(&event, &mut output)?
                }
                Item::BadEvent(error) | Item::BadFile(error) => {
                    left_out += 1;
                    note(format_args!("error: {error}"));
                }
                Item::PassedOver => passed_over += 1,
                #[cfg(feature = "mining")]
                Item::Ontology(more) => ontologies.push(more),
                Item::File | Item::Taxonomy(_) => {}
            }
            if reader.may_block() {
                output.flush()?;
            }
        }
        #[cfg(feature = "mining")]
        if ontologies.iter().any(|statements| !statements.is_empty()) {
            let found = model.events_of(ontologies)?;
            found.warnings.iter().for_each(warn);
            found.left_out.iter().for_each(|error| note(format_args!("error: {error}")));
            left_out += found.left_out.len();
            found.events.iter().try_for_each(|event| word(event, &mut output))?;
            if written == 0 {
                bail!("{}", crate::kb::ontology::nothing_found(found.without_roles));
            }
        }
        if written == 0 && self.events.is_empty() {
            bail!(
                "{}: this model has no events of its own; give a file of events, or - for standard input",
                self.model.display()
            );
        } else if written == 0 && left_out + passed_over > 0 {
            bail!("no event could be read");
        }
        output.finish()?;
        if output.needs_bom() {
            note("the CSV has characters beyond ASCII, which Excel shows rightly only with --bom");
        }
        if passed_over > 0 {
            note(format_args!("passed over {}", counted(passed_over, "file")));
        }
        if to_review > 0 {
            let verb = if to_review == 1 { "needs" } else { "need" };
            let is_shown = self.review || self.format == Format::Jsonl;
            let remedy = if is_shown { "" } else { "; --review gives the reasons" };
            note(format_args!(
                "{to_review} of {} {verb} review{remedy}",
                counted(written, "sentence")
            ));
        }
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
        Ok(Outcome::of(left_out))
    }
}
