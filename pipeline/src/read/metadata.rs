//! The JSON that PMC ships beside each article. Only a retraction matters here.

use std::io::{self, Read};

use memchr::memmem;
use serde_json::Value;

/// Such a file has a kilobyte or two.
const MOST_BYTES: u64 = 16 << 20;

pub fn is_metadata(start: &[u8]) -> bool {
    let has = |key: &[u8]| memmem::find(start, key).is_some();
    crate::conllu::lines::without_bom(start).trim_ascii_start().starts_with(b"{")
        && has(b"\"pmcid\"")
        && has(b"\"is_retracted\"")
}

/// The ids of the articles that the file says are retracted.
pub fn retracted(input: &mut dyn Read) -> io::Result<Vec<String>> {
    let mut bytes = Vec::new();
    input.take(MOST_BYTES).read_to_end(&mut bytes)?;
    let mut ids = Vec::new();
    for article in serde_json::Deserializer::from_slice(crate::conllu::lines::without_bom(&bytes))
        .into_iter::<Value>()
    {
        let article = article?;
        let is_retracted = article["is_retracted"] == true || article["is_retracted"] == "yes";
        ids.extend(article["pmcid"].as_str().filter(|_| is_retracted).map(String::from));
    }
    Ok(ids)
}
