//! `evaluate` and `inspect`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use serde_json::Value;

use super::{Outcome, warn};
use crate::lexicon::COLUMNS;
use crate::{Model, evaluate, inspect};

/// How many of the model's names an error lists.
const LISTED_NAMES: usize = 12;

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Format {
    fn print(
        self,
        json: &impl serde::Serialize,
        text: impl FnOnce() -> Result<String>,
    ) -> Result<()> {
        let output = match self {
            Format::Text => text()?,
            Format::Json => serde_json::to_string_pretty(json)? + "\n",
        };
        Ok(io::stdout().write_all(output.as_bytes())?)
    }
}

#[derive(Args)]
pub struct Evaluate {
    /// A model that `build` wrote
    #[arg(long, value_name = "MODEL")]
    model: PathBuf,
    /// Events in JSON Lines, with a `slot` for each argument
    #[arg(value_name = "GOLD")]
    gold: PathBuf,
    /// Make each event use the verb of its reference sentence (its `head`)
    #[arg(long)]
    given_verb: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl Evaluate {
    pub fn run(self) -> Result<Outcome> {
        let model = Model::open(&self.model)?;
        let (gold, left_out) = evaluate::read(&self.gold, self.given_verb)?;
        left_out.iter().for_each(|error| warn(format_args!("{error} (left out)")));
        let report = evaluate::evaluate(&model, &gold)?;
        self.format.print(&report, || Ok(report.to_string()))?;
        Ok(Outcome::of(left_out.len()))
    }
}

#[derive(Args)]
pub struct Inspect {
    /// A model that `build` wrote
    #[arg(long, value_name = "MODEL")]
    model: PathBuf,
    /// Show the words and frames of one event type
    #[arg(long, value_name = "NAME", group = "view")]
    event: Option<String>,
    /// Show the profile, slots and frames of one role
    #[arg(long, value_name = "NAME", group = "view")]
    role: Option<String>,
    /// Show every concept's words, as a lexicon table
    #[arg(long, group = "view")]
    lexicon: bool,
    /// Show every case with its template and its sentence, one a line
    #[arg(long, group = "view")]
    cases: bool,
    /// The form of the output
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl Inspect {
    pub fn run(self) -> Result<Outcome> {
        let model = Model::open(&self.model)?;
        if self.lexicon {
            return self.print_lexicon(&model);
        } else if self.cases {
            return self.print_cases(&model);
        }
        let view = match (&self.event, &self.role) {
            (Some(event), _) => inspect::event(&model, event)?,
            (_, Some(role)) => inspect::role(&model, role)?,
            _ => Some(inspect::summary(&model)?),
        };
        let Some(view) = view else {
            let (what, name) = if self.role.is_some() {
                ("role", &self.role)
            } else {
                ("event type", &self.event)
            };
            let names = inspect::names(&model, self.role.is_some())?;
            let more = if names.len() > LISTED_NAMES { ", ..." } else { "" };
            let listed = names[..names.len().min(LISTED_NAMES)].join(", ");
            bail!(
                "{}: the model has no {what} {:?}; it has {listed}{more}",
                self.model.display(),
                name.as_deref().unwrap_or_default()
            );
        };
        self.format.print(&view, || Ok(inspect::text(&view)))?;
        Ok(Outcome::Done)
    }

    fn print_cases(&self, model: &Model) -> Result<Outcome> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        for case in inspect::cases(model)? {
            match self.format {
                Format::Json => writeln!(out, "{}", serde_json::to_string(&case)?)?,
                Format::Text => {
                    let [document, text] = [&case.document, &case.text]
                        .map(|cell| cell.as_deref().unwrap_or_default());
                    writeln!(out, "{case}\t{}\t{document}\t{text}", case.template)?
                }
            }
        }
        out.flush()?;
        Ok(Outcome::Done)
    }

    fn print_lexicon(&self, model: &Model) -> Result<Outcome> {
        let rows = inspect::lexicon_table(model)?;
        let json = Value::from_iter(
            rows.iter().map(|row| Value::from_iter(COLUMNS.into_iter().zip(row.clone()))),
        );
        self.format.print(&json, || {
            let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
            table.write_record(COLUMNS)?;
            rows.iter().try_for_each(|row| table.write_record(row))?;
            Ok(String::from_utf8(table.into_inner()?)?)
        })?;
        Ok(Outcome::Done)
    }
}
