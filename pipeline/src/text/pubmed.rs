//! Reads PubMed's baseline and update files: each record's title and abstract, and the deletions.

use super::markup::Markup;
use super::prose::Prose;
use super::xml::Xml;
use super::{TextError, language};

pub const ROOTS: [&[u8]; 10] = [
    b"PubmedArticleSet",
    b"MedlineCitationSet",
    b"PubmedBookArticleSet",
    b"BookDocumentSet",
    b"PubmedArticle",
    b"MedlineCitation",
    b"PubmedBookArticle",
    b"BookDocument",
    b"DeleteCitation",
    b"DeleteDocument",
];
/// How NLM ends an abstract that it has shortened.
const TRUNCATION_NOTES: [&str; 2] = ["(ABSTRACT TRUNCATED", "(ABSTRACT SHORTENED"];
/// What stands where a record has no title or no abstract.
const PLACEHOLDERS: [&str; 4] =
    ["Not Available", "In Process Citation", "No abstract available", "N/A"];

/// Reads the list of deletions just entered.
pub fn deletions(xml: &mut Xml, prose: &mut Prose) -> Result<(), TextError> {
    while xml.child()? {
        match xml.name() {
            b"PMID" => prose.sink.deleted(&id(xml)?),
            _ => xml.skip()?,
        }
    }
    Ok(())
}

fn id(xml: &mut Xml) -> Result<String, TextError> {
    let version = str::from_utf8(xml.attribute("Version")).ok().and_then(|text| text.parse().ok());
    Ok(match (xml.value()?, version) {
        ("", _) => String::new(),
        (number, Some(version @ 2u32..)) => format!("PMID-{number}.{version}"),
        (number, _) => format!("PMID-{number}"),
    })
}

/// Reads the record just entered.
pub fn record(xml: &mut Xml, prose: &mut Prose, markup: &mut Markup) -> Result<(), TextError> {
    let depth = xml.depth();
    let (mut has_title, mut has_abstract) = (false, false);
    // A whole book has no other title than this.
    let mut book_title = String::new();
    while xml.descendant(depth)? {
        match xml.name() {
            b"Article" | b"Book" | b"PublicationTypeList" | b"CommentsCorrectionsList" => {}
            b"PMID" if xml.depth() == depth + 1 => prose.header.id = id(xml)?,
            b"BookTitle" => book_title = xml.value()?.into(),
            b"ArticleTitle" => {
                has_title = true;
                markup.gather(xml, prose)?;
                end_title(prose);
            }
            b"Abstract" | b"OtherAbstract" => {
                let is_foreign = language::is_other(xml.attribute("Language")) == Some(true);
                prose.has_foreign |= is_foreign;
                if has_abstract || is_foreign {
                    xml.skip()?;
                    continue;
                }
                if !std::mem::replace(&mut has_title, true) {
                    prose.push(&book_title);
                    end_title(prose);
                }
                has_abstract = summary(xml, prose, markup)?;
            }
            b"PublicationType" => {
                prose.header.is_retracted |= xml.value()? == "Retracted Publication"
            }
            b"CommentsCorrections" => {
                prose.header.is_retracted |= xml.attribute("RefType") == b"RetractionIn";
                xml.skip()?;
            }
            _ => xml.skip()?,
        }
    }
    if !has_title {
        prose.push(&book_title);
    }
    Ok(prose.end_document()?)
}

/// Reads an abstract, and tells whether it had any text.
fn summary(xml: &mut Xml, prose: &mut Prose, markup: &mut Markup) -> Result<bool, TextError> {
    let mut has_text = false;
    while xml.child()? {
        if xml.name() != b"AbstractText" {
            xml.skip()?;
            continue;
        }
        markup.gather(xml, prose)?;
        let text = prose.text();
        if let Some(open) = text.rfind('(')
            && TRUNCATION_NOTES.iter().any(|note| text[open..].starts_with(note))
        {
            prose.truncate(open);
        }
        drop_placeholder(prose);
        has_text |= !prose.text().is_empty();
        prose.end_paragraph();
    }
    Ok(has_text)
}

fn end_title(prose: &mut Prose) {
    if let Some(title) = untranslated(prose.text()) {
        prose.truncate(0);
        prose.push(&title);
    }
    drop_placeholder(prose);
    prose.end_paragraph();
}

fn drop_placeholder(prose: &mut Prose) {
    let text = prose.text().trim_end_matches(['.', ' ']);
    if PLACEHOLDERS.iter().any(|placeholder| placeholder.eq_ignore_ascii_case(text)) {
        prose.truncate(0);
    }
}

/// A translated title without its brackets. Those of "[3H]Leucine uptake" are not around the title.
fn untranslated(title: &str) -> Option<String> {
    let inside = title.strip_prefix('[')?;
    let mut depth = 1;
    let close = inside.find(|character| {
        depth += i32::from(character == '[') - i32::from(character == ']');
        depth == 0
    })?;
    let after = inside[close + 1..].trim();
    let is_around = after.trim_start_matches(['.', ' ']).is_empty() || after.starts_with("(author");
    let text = inside[..close].trim_end().trim_end_matches("(author's transl)").trim_end();
    let stop = if after.ends_with('.') && !text.ends_with(['.', '?', '!']) { "." } else { "" };
    is_around.then(|| [text, stop].concat())
}
