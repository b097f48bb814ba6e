//! `parse`.

use framewright::{Message, Options};
use pyo3::prelude::*;

use crate::{building, job};

/// Parses a text with the built-in parser, and returns CoNLL-U.
#[pyfunction]
pub fn parse(
    text: String,
    lines: bool,
    threads: Option<i64>,
    listener: &Bound<'_, PyAny>,
) -> PyResult<String> {
    let mut options = Options::default();
    options.threads = building::threads(threads)?;
    // With a single text, a broken sentence is better refused than lost.
    options.strict = true;
    job::long(listener, move |job| {
        options.stop = job.stop.clone();
        let mut sentences = framewright_pipeline::sentences_of_text(&text, lines, &options)?;
        if sentences.other_language > 0 {
            let warning = "left out text in another language than English";
            job.say(Message::Warning(warning.into()));
        }
        let mut conllu = Vec::new();
        sentences.write_trees(&options, &mut conllu)?;
        Ok(String::from_utf8_lossy(&conllu).into_owned())
    })
}
