//! Reads JATS and its NLM forerunners: titles, abstracts, the body, appendices and captions.

use super::Fault;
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

pub fn title_says_retracted(title: &str) -> bool {
    RETRACTED_TITLES.iter().any(|start| title.starts_with(start))
}

/// Reads the `<article>` just entered.
pub fn article(xml: &mut Xml, prose: &mut Prose, markup: &mut Markup) -> Result<(), Fault> {
    let is_notice = xml.attribute("article-type").ends_with(b"retraction");
    while xml.child()? {
        match xml.name() {
            b"front" => {
                while xml.child()? {
                    match xml.name() {
                        b"article-meta" => metadata(xml, prose, markup)?,
                        _ => xml.skip()?,
                    }
                }
                // A notice often repeats the title of what it retracts.
                prose.header.is_retracted &= !is_notice;
            }
            b"body" | b"floats-group" | b"floats-wrap" => markup.read(xml, prose)?,
            b"back" => back(xml, prose, markup)?,
            _ => xml.skip()?,
        }
    }
    Ok(prose.end_document()?)
}

fn metadata(xml: &mut Xml, prose: &mut Prose, markup: &mut Markup) -> Result<(), Fault> {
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
                markup.gather(xml, prose)?;
                prose.header.is_retracted |= title_says_retracted(prose.text());
                prose.end_paragraph();
            }
            b"subtitle" | b"abstract" => markup.read(xml, prose)?,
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
    Ok(())
}

/// Older articles keep their figures at the back, among acknowledgements and notes.
fn back(xml: &mut Xml, prose: &mut Prose, markup: &mut Markup) -> Result<(), Fault> {
    let depth = xml.depth();
    while xml.descendant(depth)? {
        if matches!(xml.name(), b"app" | b"caption") {
            markup.read(xml, prose)?;
        }
    }
    Ok(())
}
