//! Reads JATS and its NLM forerunners: titles, abstracts, the body, appendices and captions. Of an
//! article in another language, the translation into English is read.

use super::TextError;
use super::markup::Markup;
use super::prose::Prose;
use super::xml::Xml;

pub const ROOTS: [&[u8]; 2] = [b"article", b"pmc-articleset"];
/// Where an article gives its id, best first, and what is put before the value. A PMID is not among
/// them: the full text would pass for a version of its own abstract.
const ID_TYPES: [(&[u8], &str); 5] = [
    (b"pmcid-ver", "PMC"),
    (b"pmcid", "PMC"),
    (b"pmc", "PMC"),
    (b"pmcaid", "PMC"),
    (b"doi", "doi:"),
];
/// How publishers retitle a retracted article. The title of a notice starts with "Retraction".
const RETRACTED_TITLES: [&str; 4] = ["RETRACTED", "[RETRACTED", "Retracted:", "Retracted Article:"];

/// Parts of the types of the sections at the back that are about the article and not its subject.
const NOTE_SECTIONS: [&str; 11] = [
    "addition",
    "availab",
    "supplement",
    "coi",
    "interest",
    "funding",
    "author",
    "ethic",
    "ack",
    "display",
    "float",
];

pub fn title_says_retracted(title: &str) -> bool {
    RETRACTED_TITLES.iter().any(|start| title.starts_with(start))
}

/// Reads the `<article>` just entered.
pub fn article(xml: &mut Xml, prose: &mut Prose, markup: &mut Markup) -> Result<(), TextError> {
    let is_notice = xml.attribute("article-type").ends_with(b"retraction");
    let (is_foreign, mut has_translation) = (xml.is_foreign().unwrap_or(false), false);
    while xml.child()? {
        match xml.name() {
            b"front" => {
                while xml.child()? {
                    match xml.name() {
                        b"article-meta" => {
                            has_translation = metadata(xml, prose, markup, is_foreign)?
                        }
                        _ => xml.skip()?,
                    }
                }
                // A notice often repeats the title of what it retracts.
                prose.header.is_retracted &= !is_notice;
            }
            b"sub-article" if xml.attribute("article-type") == b"translation" => {
                if is_foreign && xml.is_foreign() != Some(true) {
                    translation(xml, prose, markup, has_translation)?;
                } else {
                    prose.has_foreign = true;
                    xml.skip()?;
                }
            }
            _ => part(xml, prose, markup, is_foreign)?,
        }
    }
    Ok(prose.end_document()?)
}

/// Reads what follows the front of an article.
fn part(
    xml: &mut Xml,
    prose: &mut Prose,
    markup: &mut Markup,
    is_foreign: bool,
) -> Result<(), TextError> {
    match xml.name() {
        b"body" | b"floats-group" | b"floats-wrap" => markup.read_in(xml, prose, is_foreign),
        b"back" => back(xml, prose, markup, is_foreign),
        _ => xml.skip(),
    }
}

/// Reads the English `<sub-article>` just entered. The article's own front may have had its abstract.
fn translation(
    xml: &mut Xml,
    prose: &mut Prose,
    markup: &mut Markup,
    has_abstract: bool,
) -> Result<(), TextError> {
    let depth = xml.depth();
    while xml.descendant(depth)? {
        match xml.name() {
            b"front-stub" | b"front" | b"article-meta" | b"title-group" => {}
            b"article-title" | b"subtitle" => markup.read_in(xml, prose, false)?,
            b"abstract" if !has_abstract => markup.read_in(xml, prose, false)?,
            _ => part(xml, prose, markup, false)?,
        }
    }
    Ok(())
}

/// Returns whether it had an abstract that is marked as English.
fn metadata(
    xml: &mut Xml,
    prose: &mut Prose,
    markup: &mut Markup,
    is_foreign: bool,
) -> Result<bool, TextError> {
    let (mut has_english, mut is_foreign_title) = (false, true);
    let mut best = ID_TYPES.len();
    let mut version = None;
    let mut asks_if_retracted = false;
    let depth = xml.depth();
    while xml.descendant(depth)? {
        match xml.name() {
            b"title-group"
            | b"article-version-alternatives"
            | b"custom-meta-group"
            | b"custom-meta-wrap"
            | b"custom-meta" => {}
            b"article-id" => {
                let kind = xml.attribute("pub-id-type");
                let rank =
                    ID_TYPES[..best].iter().position(|(name, _)| name.eq_ignore_ascii_case(kind));
                let value = xml.value()?.trim_start_matches("PMC").trim_start_matches("pmc");
                if let Some(rank) = rank.filter(|_| !value.is_empty()) {
                    best = rank;
                    prose.header.id = [ID_TYPES[rank].1, value].concat();
                }
            }
            b"article-version" if xml.attribute("article-version-type") == b"pmc-version" => {
                version = xml.value()?.parse::<u32>().ok();
            }
            b"article-title" => {
                prose.is_marked_foreign = xml.is_foreign().unwrap_or(is_foreign);
                markup.gather(xml, prose)?;
                prose.header.is_retracted |= title_says_retracted(prose.text());
                prose.end_paragraph();
            }
            b"subtitle" => markup.read_in(xml, prose, is_foreign)?,
            name @ (b"abstract" | b"trans-abstract") => {
                has_english |= xml.is_foreign() == Some(false);
                let is_foreign = is_foreign || name == b"trans-abstract";
                markup.read_in(xml, prose, is_foreign)?;
            }
            b"trans-title-group" => is_foreign_title = xml.is_foreign().unwrap_or(true),
            b"trans-title" => markup.read_in(xml, prose, is_foreign_title)?,
            b"related-article" => {
                // The link from an article to its notice. The link back is "retracted-article".
                let kind = xml.attribute("related-article-type");
                prose.header.is_retracted |= matches!(kind, b"retraction-forward" | b"retraction");
                xml.skip()?;
            }
            b"meta-name" => asks_if_retracted = xml.value()?.ends_with("retracted"),
            b"meta-value" if asks_if_retracted => {
                prose.header.is_retracted |= matches!(xml.value()?, "yes" | "true");
            }
            _ => xml.skip()?,
        }
    }
    let id = &mut prose.header.id;
    if let Some(version) = version.filter(|_| id.starts_with("PMC") && !id.contains('.')) {
        *id = format!("{id}.{version}");
    }
    Ok(has_english)
}

/// Some journals put their methods at the back. Older articles keep their figures there, among
/// acknowledgements and notes.
fn back(
    xml: &mut Xml,
    prose: &mut Prose,
    markup: &mut Markup,
    is_foreign: bool,
) -> Result<(), TextError> {
    let depth = xml.depth();
    while xml.descendant(depth)? {
        let is_section = xml.name() == b"sec" && xml.depth() == depth + 1 && {
            let kind = String::from_utf8_lossy(xml.attribute("sec-type")).to_ascii_lowercase();
            !kind
                .split(['-', '_', '|', ' '])
                .any(|word| NOTE_SECTIONS.iter().any(|start| word.starts_with(start)))
        };
        if is_section || matches!(xml.name(), b"app" | b"caption") {
            markup.read_in(xml, prose, is_foreign)?;
        }
    }
    Ok(())
}
