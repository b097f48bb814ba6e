//! A description as Markdown, in which nothing of the user's text is markup.

use super::description::{Description, Sentence, joined};
use crate::input::one_line;

/// The sites that resolve the ids of publications. Any other CURIE goes to the Bioregistry.
const RESOLVERS: [(&str, &str); 3] = [
    ("PMID", "https://pubmed.ncbi.nlm.nih.gov/"),
    ("PMCID", "https://pmc.ncbi.nlm.nih.gov/articles/"),
    ("DOI", "https://doi.org/"),
];

impl Description {
    /// A heading, if it has a title or an id, and its paragraphs. Citations are links.
    pub fn to_markdown(&self) -> String {
        let heading =
            self.heading().map(|heading| format!("## {}\n\n", escaped(&one_line(heading))));
        heading.unwrap_or_default() + &joined(&self.sentences, sentence)
    }
}

fn sentence(sentence: &Sentence) -> String {
    let Some(citation) = &sentence.citation else { return escaped(&sentence.text) };
    let link = |reference: &String| match address(reference) {
        Some(address) => format!("[{}]({address})", escaped(reference)),
        None => escaped(&one_line(reference)),
    };
    let links: Vec<String> = sentence.references.iter().map(link).collect();
    let (before, after) = (&sentence.text[..citation.start], &sentence.text[citation.end..]);
    format!("{}{}{after}", escaped(before), links.join(", "))
}

/// The web page of a reference, with every character encoded that could end a link.
fn address(reference: &str) -> Option<String> {
    let (prefix, local) =
        reference.split_once(':').filter(|_| !reference.contains(char::is_whitespace))?;
    let is_prefix = prefix.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c));
    let address = match RESOLVERS.iter().find(|(own, _)| own.eq_ignore_ascii_case(prefix)) {
        Some((_, site)) => format!("{site}{local}"),
        None if ["http", "https"].contains(&prefix) => reference.to_owned(),
        None if is_prefix && !prefix.is_empty() && !local.is_empty() && !local.starts_with('/') => {
            format!("https://bioregistry.io/{reference}")
        }
        None => return None,
    };
    let encoded = |byte: u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"-._~:/?#&=%+".contains(&byte) => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    Some(address.bytes().map(encoded).collect())
}

fn escaped(text: &str) -> String {
    let text = text.trim_start();
    // At the start of a line, "1." or "-" would open a list.
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let opens_list = at == digits && if digits > 0 { ".)" } else { "-+=" }.contains(character);
        if opens_list || "\\`*_[]<>#&|~$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}
