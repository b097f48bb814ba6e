//! The output formats of `generate`.

use std::io::{self, Write};

use clap::ValueEnum;
use serde::Serialize;

use super::cells::{inert, quoted};
use crate::{About, Candidate, Event, Explanation, Source};

const NO_DOCUMENT: &str = "a document without an id";
const CSV_COLUMNS: [&str; 9] =
    ["id", "rank", "text", "verb", "frame", "score", "unsaid", "explain", "review"];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The sentences alone, one a line
    Text,
    /// One object for each event, with its candidates and their links
    Jsonl,
    /// One row for each candidate
    Csv,
}

/// The options that shape the output.
pub struct Layout {
    pub format: Format,
    /// Whether text has a blank line after each event.
    pub parts_events: bool,
    pub explains: bool,
    /// Whether text and CSV give the reasons for a review.
    pub reviews: bool,
    /// Whether CSV starts with a byte-order mark. Excel needs one, but many programs would read it as
    /// a part of the first column's name.
    pub has_bom: bool,
}

pub struct Output<W: Write> {
    out: W,
    layout: Layout,
    has_header: bool,
    is_csv_ascii: bool,
}

impl<W: Write> Output<W> {
    pub fn new(out: W, layout: Layout) -> Output<W> {
        Output { out, layout, has_header: false, is_csv_ascii: true }
    }

    pub fn write(&mut self, event: &Event, candidates: &[Candidate]) -> io::Result<()> {
        match self.layout.format {
            Format::Text => {
                for candidate in candidates {
                    // Only a pinned sentence can have a line break.
                    writeln!(self.out, "{}", candidate.text.replace('\n', " "))?;
                    for reason in candidate.review.iter().filter(|_| self.layout.reviews) {
                        writeln!(self.out, "  review: {reason}")?;
                    }
                    explanation(candidate)
                        .iter()
                        .try_for_each(|line| writeln!(self.out, "  {line}"))?;
                }
                // An event without a sentence keeps its line, so that line n still answers event n.
                if self.layout.parts_events || candidates.is_empty() {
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
            return self.row([&id, "", "", "", "", "", "", "", ""]);
        }
        candidates.iter().zip(1..).try_for_each(|(c, rank): (_, usize)| {
            self.row([
                &id,
                &rank.to_string(),
                &inert(&c.text),
                &inert(&c.verb),
                &c.frame,
                &format!("{:.4}", c.score),
                &inert(&c.unsaid.join("; ")),
                &inert(&explanation(c).join("\n")),
                &inert(&c.review.join("; ")),
            ])
        })
    }

    fn header(&mut self) -> io::Result<()> {
        if self.layout.format == Format::Csv && !std::mem::replace(&mut self.has_header, true) {
            self.out.write_all(if self.layout.has_bom { "\u{feff}" } else { "" }.as_bytes())?;
            self.row(CSV_COLUMNS)?;
        }
        Ok(())
    }

    /// The last two cells are written only with `--explain` and with `--review`.
    fn row(&mut self, cells: [&str; CSV_COLUMNS.len()]) -> io::Result<()> {
        let [usual @ .., explain, review] = cells;
        let optional = [(explain, self.layout.explains), (review, self.layout.reviews)];
        let optional =
            optional.into_iter().filter_map(|(cell, is_wanted)| is_wanted.then_some(cell));
        let cells: Vec<&str> = usual.into_iter().chain(optional).collect();
        self.is_csv_ascii &= cells.iter().all(|cell| cell.is_ascii());
        writeln!(
            self.out,
            "{}",
            cells.iter().map(|cell| quoted(cell)).collect::<Vec<_>>().join(",")
        )
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.header()?;
        self.flush()
    }

    /// Whether Excel would misread the characters of what was written.
    pub fn needs_bom(&self) -> bool {
        !self.is_csv_ascii && !self.layout.has_bom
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
    let Some(example) = example else {
        lines.push("the model holds no corpus sentence with this frame".into());
        return lines;
    };
    let document = example.document.as_deref().unwrap_or(NO_DOCUMENT);
    lines.push(format!("attested for \"{}\" in {document}: {}", example.head, example.text));
    let shared = match example.about {
        About::Participants => "two participants",
        About::Participant => "a participant or its class",
        About::Verb => "only the word",
        _ => "only the frame",
    };
    let words = |&[start, end]: &[usize; 2]| {
        format!(" [{}]", String::from_iter(example.text.chars().take(end).skip(start)))
    };
    lines.push(format!(
        "  it shares {shared}:{}",
        String::from_iter(example.marks.iter().map(words))
    ));
    lines
}
