//! Reads the files of `--lexicon`: tables of words, and vocabularies of synonyms.

use std::path::PathBuf;

use framewright_core::stop::Stop;

use super::vocabulary::{self, Content, Format};
use crate::english::names;
use crate::input::InputError;
use crate::input::table;
use crate::input::{Fault, Input, InputFile, Text};
use crate::lexicon::{COLUMNS, CORRECTED, FIRST, IN_REACTIONS, LEARNT, PAST};
use crate::model::lexicon::{ConceptKind, Entry, Row, WordSource};

/// The columns that a table must have: `concept` and `kind`.
const REQUIRED: usize = 2;
const UNKNOWN: &str = "this is not a table with the columns concept and kind, MeSH's descriptors, \
    or a list with a set of synonyms a line; give ontologies and events to --kb";

#[derive(Default)]
pub struct Files {
    /// Each row of the tables, with its concept.
    pub rows: Vec<(String, ConceptKind, Entry)>,
    /// The rows whose words the corpus chose, unless the user has changed them. Each has its concept.
    pub corrections: Vec<(String, Correction)>,
    /// These may be large, so they are read once the concepts are known.
    pub vocabularies: Vec<Vocabulary>,
    pub passed_over: usize,
}

/// A row that stands in place of what the corpus chooses for a type. With no words it forbids any.
#[derive(Default)]
pub struct Correction {
    pub verb: String,
    pub noun: String,
    /// The role that is the subject, or that has the attribute.
    pub first: Option<String>,
    pub is_past: bool,
    pub is_in_reactions: bool,
}

impl Correction {
    /// Whether it forbids any learnt word.
    pub fn is_empty(&self) -> bool {
        self.verb.is_empty() && self.noun.is_empty()
    }

    /// What stands in place of the counts of a function's verb.
    pub fn evidence(&self) -> String {
        if self.is_in_reactions { format!("{CORRECTED}, {IN_REACTIONS}") } else { CORRECTED.into() }
    }

    fn new(Row { verb, noun, is_said, .. }: Row, source: &str) -> Correction {
        let notes = || source.split(',').map(str::trim);
        let first = notes().find_map(|note| note.strip_suffix(FIRST)).map(String::from);
        let [is_past, is_in_reactions] =
            [PAST, IN_REACTIONS].map(|own| notes().any(|note| note == own));
        let own = Correction { verb, noun, first, is_past, is_in_reactions };
        if is_said { own } else { Correction::default() }
    }
}

pub struct Vocabulary {
    file: InputFile,
    format: Format,
    /// The rest of a pipe, which cannot be opened again.
    piped: Option<Text>,
}

impl Files {
    pub fn read(paths: &[PathBuf]) -> Result<Files, InputError> {
        let mut files = Files::default();
        for file in paths.iter().map(Input::from).flat_map(Input::into_files) {
            files.add(file?)?;
        }
        Ok(files)
    }

    fn add(&mut self, file: InputFile) -> Result<(), InputError> {
        if file.is_passed_over() {
            self.passed_over += 1;
            return Ok(());
        }
        let text = file.open()?;
        match Content::of(&text) {
            Some(Content::Table) => self.add_table(text).map_err(|e| e.in_file(file.name()))?,
            Some(Content::Vocabulary(format)) => {
                let piped = file.is_pipe().then_some(text);
                self.vocabularies.push(Vocabulary { file, format, piped });
            }
            None if file.is_named => {
                let fault = text.foreign().unwrap_or_else(|| Fault::new(1, UNKNOWN));
                return Err(fault.in_file(file.name()));
            }
            None => self.passed_over += 1,
        }
        Ok(())
    }

    fn add_table(&mut self, text: Text) -> Result<(), Fault> {
        for row in table::parse(&text.into_string()?, COLUMNS, REQUIRED)? {
            let table::Row { line, cells } = row?;
            let cells = cells.map(|cell| Some(unguarded(&cell?)));
            let source = cells.last().cloned().flatten().unwrap_or_default();
            let (name, kind, entry) = read_row(cells).map_err(|cause| Fault::new(line, cause))?;
            if source.starts_with(LEARNT) && kind == ConceptKind::Event {
                self.corrections.push((name, Correction::new(entry.row, &source)));
            } else {
                self.rows.push((name, kind, entry));
            }
        }
        Ok(())
    }
}

impl Vocabulary {
    pub fn source(&self) -> WordSource {
        if self.format == Format::SynonymList { WordSource::List } else { WordSource::Mesh }
    }

    pub fn name(&self) -> String {
        self.file.name()
    }

    pub fn read(&mut self, stop: &Stop, sink: &mut dyn FnMut(&[String])) -> Result<(), InputError> {
        let text = self.piped.take().map_or_else(|| self.file.open(), Ok)?.stopped_by(stop);
        vocabulary::read(self.format, text, sink).map_err(|fault| fault.in_file(self.name()))
    }
}

fn read_row(
    cells: [Option<String>; COLUMNS.len()],
) -> Result<(String, ConceptKind, Entry), String> {
    if cells[2].is_none() && cells[3].is_none() {
        return Err(
            "the table has neither a verb nor a noun column; check the spelling of its header"
                .into(),
        );
    }
    let has_plural_column = cells[4].is_some();
    let [name, kind, verb, noun, plural, usage, source] = cells.map(Option::unwrap_or_default);
    let [verb, noun, plural] = [verb, noun, plural].map(|words| names::tidy(&words));
    let kind = match kind.to_lowercase().as_str() {
        _ if name.is_empty() => return Err("the concept is empty; name it on every row".into()),
        "event" => ConceptKind::Event,
        "entity" if verb.is_empty() => ConceptKind::Entity,
        "entity" => {
            return Err(format!(
                "the entity {name} has a verb, {verb:?}; put its words under noun and plural"
            ));
        }
        _ => return Err(format!("the kind is {kind:?}; write event or entity")),
    };
    let is_said = match usage.to_lowercase().as_str() {
        "" | "say" => true,
        "match" => false,
        _ => return Err(format!("the use is {usage:?}; write say or match, or leave it empty")),
    };
    let is_mass = has_plural_column && plural.is_empty();
    // A noun that has only a plural ("feces") is written as that.
    let noun = if noun.is_empty() { plural.clone() } else { noun };
    // The column may as well hold the user's own notes.
    let source = WordSource::ALL
        .into_iter()
        .find(|known| known.name() == source)
        .unwrap_or(WordSource::Table);
    Ok((name, kind, Entry { row: Row { verb, noun, plural, is_mass, is_said }, source }))
}

/// A cell without the apostrophes that [`table::guarded`] adds.
fn unguarded(cell: &str) -> String {
    table::with_formulas(cell, |part| part.strip_prefix('\'').unwrap_or(part).to_owned())
}
