//! The JSON that PMC ships beside each article. Only a retraction matters here.
//!
//! A file may hold one article, several that were joined, or an array of them.

use std::io::{self, BufReader, Read};

use encoding_rs::UTF_8;
use framewright_core::decode;
use memchr::memmem;
use serde::Deserialize;
use serde::de::Error;
use serde_json::{Deserializer, Value};

use crate::conllu::lines::without_bom;

/// How much may stand above the JSON, such as a title. A script that quotes some has more.
const TITLE_BYTES: usize = 100;
/// Enough to see how the JSON opens.
const HEAD_BYTES: u64 = 1024;
/// What `is_retracted` may be, after a trip through another program, and what that means.
#[rustfmt::skip]
const ANSWERS: [(&str, bool); 8] = [
    ("true", true), ("yes", true), ("1", true),
    ("false", false), ("no", false), ("0", false), ("null", false), ("", false),
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Article {
    pmcid: Value,
    #[serde(deserialize_with = "answer")]
    is_retracted: bool,
}

/// A string or any other value as text in lower case.
fn spelt(value: &Value) -> String {
    value.to_string().trim_matches(['"', ' ']).to_lowercase()
}

fn answer<'d, D: serde::Deserializer<'d>>(json: D) -> Result<bool, D::Error> {
    let value = Value::deserialize(json)?;
    let word = spelt(&value);
    let found = ANSWERS.iter().find(|(known, _)| *known == word).map(|&(_, meaning)| meaning);
    found.ok_or_else(|| {
        D::Error::custom(format!("\"is_retracted\" must be true or false, not {value}"))
    })
}

/// Where the first line is that opens an object, or an array of them.
fn start(head: &[u8]) -> Option<usize> {
    let first = head.len() - without_bom(head).len();
    let ends = memchr::memchr2_iter(b'\n', b'\r', &head[..head.len().min(TITLE_BYTES)]);
    let mut lines = [first].into_iter().chain(ends).map(|at| head[at..].trim_ascii_start());
    let opens =
        |line: &&[u8]| line.strip_prefix(b"[").unwrap_or(line).trim_ascii_start().starts_with(b"{");
    lines.find(opens).map(|json| head.len() - json.len())
}

pub fn is_metadata(head: &[u8]) -> bool {
    let has = |key: &[u8]| memmem::find(head, key).is_some();
    start(head).is_some() && has(b"\"pmcid\"") && has(b"\"is_retracted\"")
}

/// The ids of the articles that the file says are retracted.
pub fn retracted(input: &mut dyn Read) -> io::Result<Vec<String>> {
    let mut head = Vec::new();
    input.take(HEAD_BYTES).read_to_end(&mut head)?;
    let start = start(&head).unwrap_or_default();
    // The lines of a title stay, so that an error has the right one.
    head[..start].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    // JSON is in UTF-8, but a stray byte in some other field must not hide a retraction.
    let text = decode::reader_with_encoding(head.chain(input), UTF_8);
    let json = Deserializer::from_reader(BufReader::new(text));
    let articles: serde_json::Result<Vec<Article>> = match head.get(start) {
        Some(b'[') => json.into_iter::<Vec<_>>().try_fold(Vec::new(), |mut all, more| {
            all.extend(more?);
            Ok(all)
        }),
        _ => json.into_iter().collect(),
    };
    let id = |article: &Article| format!("PMC{}", spelt(&article.pmcid).trim_start_matches("pmc"));
    match articles {
        Ok(articles) => {
            Ok(articles.iter().filter(|article| article.is_retracted).map(id).collect())
        }
        Err(error) if error.is_io() || error.is_eof() => Err(error.into()),
        Err(error) => {
            let cause = format!("it is not sound as PMC's metadata JSON: {error}");
            Err(io::Error::new(io::ErrorKind::Unsupported, cause))
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::text::tests::damage;

    const RETRACTED: &str = r#"{"pmcid": "PMC7", "version": 1, "is_retracted": true}"#;

    fn read(file: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
        retracted(&mut file.as_ref()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_doubtful_answer_is_refused_with_its_line() {
        let error =
            read(format!("A title\n{RETRACTED}\n{}", RETRACTED.replace("true", "\"partly\"")));
        assert!(error.as_ref().unwrap_err().contains("not \"partly\" at line 3"), "{error:?}");
    }

    #[test]
    fn a_script_that_quotes_metadata_is_none() {
        assert!(!is_metadata(format!("import json\nexample = {RETRACTED}").as_bytes()));
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(200))]

        #[test]
        fn retractions_are_found_however_the_articles_are_saved(
            articles in vec((any::<u32>(), select(&["\"PMC_\"", "\"pmc_\"", "_"][..]), any::<bool>()), 1..30),
            [no, yes] in select(&[["false", "true"], ["\"No\"", "\"Yes\""], ["0", "1"], ["null", "\"TRUE\""]][..]),
            (open, between, close) in select(&[("", "", ""), ("", "\r\n", "\n"), ("[\n  ", ",", "]")][..]),
            before in "\u{feff}?(Saved in May\r?\n)?",
            title in vec(0x80..=0xffu8, 0..4),
        ) {
            let objects = articles.iter().map(|&(number, form, is_retracted)| {
                let (id, answer) = (form.replace('_', &number.to_string()), if is_retracted { yes } else { no });
                format!(r#"{{"title": "@", "is_retracted": {answer}, "pmcid": {id}}}"#)
            });
            let text = [&before, open, &objects.collect::<Vec<_>>().join(between), close].concat();
            let file = text.split('@').map(str::as_bytes).collect::<Vec<_>>().join(&title[..]);
            let ids = articles.iter().filter(|article| article.2).map(|article| format!("PMC{}", article.0));
            prop_assert!(is_metadata(&file));
            prop_assert_eq!(read(file), Ok(ids.collect()));
        }

        #[test]
        fn damage_retracts_nothing_and_is_refused_with_a_line(
            damage in damage(&["{", "}", "[", "]", "\"", "\\", ",", "\n", "1e999", "\u{feff}"]),
        ) {
            match read(damage.to(RETRACTED.replace("true", "false").repeat(2))) {
                Ok(ids) => prop_assert!(ids.is_empty()),
                Err(error) => prop_assert!(error.contains(" at line "), "{}", error),
            }
        }
    }
}
