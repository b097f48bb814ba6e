//! `evaluate` and `inspect`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::Value;

use super::outcome::Outcome;
use super::terminal::{self, is_closed_pipe, note, warn};
use crate::input::formulas::defused;
use crate::input::table::guarded;
use crate::inspect::pins;
use crate::lexicon::COLUMNS;
use crate::{Model, evaluate, inspect};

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
        let mut out = terminal::stdout();
        out.write_all(output.as_bytes())?;
        Ok(out.flush()?)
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
    /// Show every pinned sentence and the participants that it leaves out, as a table of overrides
    #[arg(long, group = "view")]
    pins: bool,
    /// The form of the output [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write one page in which to read, review and correct the paragraphs and sentences
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Inspect {
    pub fn run(self) -> Result<Outcome> {
        let model = Model::open(&self.model)?;
        let has_view =
            self.event.is_some() || self.role.is_some() || self.lexicon || self.cases || self.pins;
        let prints = has_view || self.format.is_some() || self.html.is_none();
        let printed = if prints { self.print(&model) } else { Ok(()) };
        // A view that fails leaves no page, but a closed pipe must not cost it.
        let is_sound = printed.as_ref().err().is_none_or(is_closed_pipe);
        if let Some(path) = self.html.filter(|_| is_sound) {
            inspect::html::write(&model, &path)?;
            note(format_args!("wrote {}", path.display()));
        }
        printed.map(|()| Outcome::Done)
    }

    fn print(&self, model: &Model) -> Result<()> {
        let format = self.format.unwrap_or(Format::Text);
        let view = match (&self.event, &self.role) {
            _ if self.lexicon => return print_lexicon(model, format),
            _ if self.cases => return print_cases(model, format),
            _ if self.pins => return print_pins(model, format),
            (Some(event), _) => inspect::event(model, event)?,
            (_, Some(role)) => inspect::role(model, role)?,
            (None, None) => inspect::summary(model)?,
        };
        format.print(&view, || Ok(inspect::text(&view)))
    }
}

fn print_cases(model: &Model, format: Format) -> Result<()> {
    let mut out = terminal::stdout();
    for case in inspect::cases(model)? {
        match format {
            Format::Json => writeln!(out, "{}", serde_json::to_string(&case)?)?,
            Format::Text => {
                let document = case.document.as_deref().unwrap_or_default();
                let text = case.text.as_deref().unwrap_or_default();
                writeln!(out, "{case}\t{}\t{document}\t{text}", case.template)?
            }
        }
    }
    Ok(out.flush()?)
}

fn print_lexicon(model: &Model, format: Format) -> Result<()> {
    let rows = inspect::lexicon_table(model)?;
    let named = rows.iter().map(|row| Value::from_iter(COLUMNS.into_iter().zip(row.clone())));
    format.print(&Value::from_iter(named), || {
        tsv(COLUMNS, rows.iter().map(|row| row.each_ref().map(|cell| guarded(cell))))
    })
}

fn print_pins(model: &Model, format: Format) -> Result<()> {
    let all = model.pin_list()?;
    format.print(&Value::from_iter(all.iter().map(pins::json)), || {
        tsv(pins::COLUMNS, all.iter().map(|pin| pins::cells(pin).map(|cell| defused(&cell))))
    })
}

fn tsv<const N: usize>(
    columns: [&str; N],
    mut rows: impl Iterator<Item = [String; N]>,
) -> Result<String> {
    let mut table = csv::WriterBuilder::new().delimiter(b'\t').from_writer(Vec::new());
    table.write_record(columns)?;
    rows.try_for_each(|row| table.write_record(row))?;
    Ok(String::from_utf8(table.into_inner()?)?)
}
