//! The output formats of `generate`.

use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use serde::Serialize;

use crate::{Candidate, Event, Explanation, Source};

const NO_DOCUMENT: &str = "a document without an id";
const CSV_COLUMNS: [&str; 7] = ["id", "rank", "text", "verb", "frame", "score", "unsaid"];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The sentences alone, one a line
    Text,
    /// One object for each event, with its candidates and their links
    Jsonl,
    /// One row for each candidate
    Csv,
}

pub struct Output<W: Write> {
    out: BufWriter<W>,
    format: Format,
    /// Whether text has a blank line after each event.
    parts_events: bool,
    explains: bool,
    has_header: bool,
}

impl<W: Write> Output<W> {
    pub fn new(out: W, format: Format, parts_events: bool, explains: bool) -> Output<W> {
        Output {
            out: BufWriter::with_capacity(64 << 10, out),
            format,
            parts_events,
            explains,
            has_header: false,
        }
    }

    pub fn write(&mut self, event: &Event, candidates: &[Candidate]) -> io::Result<()> {
        match self.format {
            Format::Text => {
                for candidate in candidates {
                    writeln!(self.out, "{}", candidate.text)?;
                    explanation(candidate)
                        .iter()
                        .try_for_each(|line| writeln!(self.out, "  {line}"))?;
                }
                // An event without a sentence keeps its line, so that line n still answers event n.
                if self.parts_events || candidates.is_empty() {
                    writeln!(self.out)?;
                }
                Ok(())
            }
            Format::Jsonl => {
                #[derive(Serialize)]
                struct Line<'l> {
                    id: &'l Option<String>,
                    candidates: &'l [Candidate],
                }
                serde_json::to_writer(&mut self.out, &Line { id: &event.id, candidates })?;
                writeln!(self.out)
            }
            Format::Csv => self.csv(event, candidates),
        }
    }

    fn csv(&mut self, event: &Event, candidates: &[Candidate]) -> io::Result<()> {
        self.header()?;
        let id = inert(event.id.as_deref().unwrap_or_default());
        if candidates.is_empty() {
            return self.row([id].into_iter().chain(std::iter::repeat(String::new())));
        }
        candidates.iter().zip(1..).try_for_each(|(c, rank): (_, usize)| {
            let (unsaid, explanation) = (inert(&c.unsaid.join("; ")), explanation(c).join("\n"));
            self.row([
                id.clone(),
                rank.to_string(),
                inert(&c.text),
                inert(&c.verb),
                c.frame.clone(),
                format!("{:.4}", c.score),
                unsaid,
                explanation,
            ])
        })
    }

    fn header(&mut self) -> io::Result<()> {
        if self.format == Format::Csv && !std::mem::replace(&mut self.has_header, true) {
            self.row(CSV_COLUMNS.into_iter().chain(["explain"]).map(String::from))?;
        }
        Ok(())
    }

    /// Writes as many of the cells as there are columns.
    fn row(&mut self, cells: impl IntoIterator<Item = String>) -> io::Result<()> {
        let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
        row.write_record(cells.into_iter().take(CSV_COLUMNS.len() + usize::from(self.explains)))?;
        self.out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.header()?;
        self.flush()
    }
}

/// A cell that a spreadsheet will not take for a formula.
fn inert(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}

/// The lines of `--explain`, if it was given.
fn explanation(candidate: &Candidate) -> Vec<String> {
    let Some(Explanation { factors, example, cases }) = &candidate.explain else {
        return Vec::new();
    };
    let mut lines = vec![format!("frame {}, score {:.3}", candidate.frame, candidate.score)];
    lines.extend(factors.iter().map(|factor| {
        format!(
            "{:>8.3}  {}  {}",
            factor.log,
            if factor.source == Source::Prior { "prior " } else { "corpus" },
            factor.name
        )
    }));
    lines.extend(candidate.unsaid.iter().map(|unsaid| format!("unsaid: {unsaid}")));
    for case in cases {
        let activation = case.activation.unwrap_or_default();
        lines.push(format!(
            "case {case}; template \"{}\"; activation {activation:.3}",
            case.template
        ));
        let document = case.document.as_deref().unwrap_or(NO_DOCUMENT);
        lines.extend(case.text.iter().map(|text| format!("  in {document}: {text}")));
    }
    if !cases.is_empty() {
        return lines;
    }
    lines.push(example.as_ref().map_or(
        "the model holds no corpus sentence with this frame".into(),
        |example| {
            let document = example.document.as_deref().unwrap_or(NO_DOCUMENT);
            format!("attested for \"{}\" in {document}: {}", example.head, example.text)
        },
    ));
    lines
}
