//! Tests of the readers through their one entrance, `read`.

mod bioc;
mod craft;
mod damage;
mod damaging;
mod formats;
mod jats;
mod languages;
mod plain;
mod properties;
mod records;
mod saved;
mod scanner;
mod sentences;

use std::io;

pub use damaging::damage;

use super::{DocumentSink, Header, TextError, TextFormat, read};

/// Everything a reader says, a line each: `# id`, `# id retracted`, `- deleted id` or a sentence.
#[derive(Default)]
struct Transcript(Vec<String>);

impl DocumentSink for Transcript {
    fn document(&mut self, header: Header) -> io::Result<()> {
        self.0.push(format!(
            "# {}{}",
            header.id,
            if header.is_retracted { " retracted" } else { "" }
        ));
        Ok(())
    }

    fn sentence(&mut self, text: &str) -> io::Result<()> {
        assert!(!self.0.is_empty(), "a sentence before its document");
        assert!(text.len() <= super::split::MAX_BYTES && text.contains(char::is_alphabetic));
        assert!(text.split(' ').all(|word| !word.is_empty()), "{text:?}");
        assert!(!text.contains(|c| c != ' ' && super::characters::is_space(c)), "{text:?}");
        self.0.push(text.into());
        Ok(())
    }

    fn note_foreign(&mut self) {
        self.0.push("# not all in English".into());
    }

    fn deleted(&mut self, id: &str) {
        self.0.push(format!("- {id}"));
    }
}

fn transcript(kind: TextFormat, input: impl AsRef<[u8]>) -> Result<Vec<String>, TextError> {
    let mut transcript = Transcript::default();
    read(kind, &mut input.as_ref(), &mut transcript).map(|()| transcript.0)
}

const ARTICLE: &str = include_str!("../../../../fixtures/raw/article.xml");
const PUBMED: &str = include_str!("../../../../fixtures/raw/pubmed.xml");
const GENIA: &str = include_str!("../../../../fixtures/raw/genia.xml");
const NOTES: &str = include_str!("../../../../fixtures/raw/notes.txt");
const PMC: &str = include_str!("../../../../fixtures/raw/pmc.txt");
const OLDER_PMC: &str = include_str!("../../../../fixtures/raw/pmc-older.txt");
const FIXTURES: [(TextFormat, &str); 6] = [
    (TextFormat::Jats, ARTICLE),
    (TextFormat::Pubmed, PUBMED),
    (TextFormat::Genia, GENIA),
    (TextFormat::Plain, NOTES),
    (TextFormat::Plain, PMC),
    (TextFormat::Plain, OLDER_PMC),
];
