//! Reads the files of `--lexicon`: tables of words, and vocabularies of synonyms.

use std::path::PathBuf;

use super::vocabulary::{self, Format};
use super::{COLUMNS, Entry, Kind, Row, Source, names};
use crate::error::InputError;
use crate::input::{self, Found};
use crate::table;

#[derive(Default)]
pub struct Files {
    /// Each row of the tables, with its concept.
    pub rows: Vec<(String, Kind, Entry)>,
    /// These may be large, so they are read once the concepts are known.
    pub vocabularies: Vec<Vocabulary>,
    pub passed_over: usize,
}

pub struct Vocabulary {
    file: Found,
    format: Format,
}

impl Files {
    pub fn read(paths: &[PathBuf]) -> Result<Files, InputError> {
        let mut files = Files::default();
        for file in input::files(paths) {
            let file = file?;
            let text = (!file.is_passed_over()).then(|| file.open()).transpose()?;
            match text.map(|text| (Format::of(&text.start), text)) {
                // A pipe can be read only once, and a named file of no format gets a table's error.
                Some((format, text))
                    if format == Some(Format::Table)
                        || file.is_named && (format.is_none() || !file.path.is_file()) =>
                {
                    files.add_table(&text.into_bytes(&file.name())?, &file.name())?;
                }
                Some((Some(format), _)) => files.vocabularies.push(Vocabulary { file, format }),
                _ => files.passed_over += 1,
            }
        }
        Ok(files)
    }

    fn add_table(&mut self, bytes: &[u8], name: &str) -> Result<(), InputError> {
        for table::Row { line, cells } in table::decode(bytes, name, COLUMNS, 2)? {
            self.rows.push(read_row(cells).map_err(|cause| InputError::at(name, line, cause))?);
        }
        Ok(())
    }
}

impl Vocabulary {
    pub fn source(&self) -> Source {
        if self.format == Format::SynonymList { Source::List } else { Source::Mesh }
    }

    pub fn name(&self) -> String {
        self.file.name()
    }

    pub fn read(&self, sink: &mut dyn FnMut(&[String])) -> Result<(), InputError> {
        vocabulary::read(self.format, self.file.open()?.into_reader(), &self.name(), sink)
    }
}

fn read_row(cells: [Option<String>; COLUMNS.len()]) -> Result<(String, Kind, Entry), String> {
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
        "event" => Kind::Event,
        "entity" if verb.is_empty() => Kind::Entity,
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
    let source =
        Source::ALL.into_iter().find(|known| known.name() == source).unwrap_or(Source::Table);
    Ok((name, kind, Entry { row: Row { verb, noun, plural, is_mass, is_said }, source }))
}
