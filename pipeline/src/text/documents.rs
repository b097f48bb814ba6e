//! Finds the articles and PubMed records in an XML file, whatever holds them.
//!
//! Files that were joined may have both, and a service such as OAI-PMH wraps them in its own elements.

use super::markup::Markup;
use super::prose::Prose;
use super::xml::Xml;
use super::{TextError, jats, pubmed};

/// Reads a root element.
pub fn read(xml: &mut Xml, prose: &mut Prose) -> Result<(), TextError> {
    let markup = &mut Markup::default();
    let (root, name) = (xml.depth(), xml.name().escape_ascii().to_string());
    let mut is_known = false;
    // The root itself may be a document.
    loop {
        let element = xml.name();
        is_known = is_known || jats::ROOTS.contains(&element) || pubmed::ROOTS.contains(&element);
        match element {
            b"article" => jats::article(xml, prose, markup)?,
            b"MedlineCitation" | b"BookDocument" => pubmed::record(xml, prose, markup)?,
            b"DeleteCitation" | b"DeleteDocument" => pubmed::deletions(xml, prose)?,
            b"PubmedData" | b"PubmedBookData" => xml.skip()?,
            _ => {}
        }
        if !xml.descendant(root)? {
            break;
        }
    }
    let cause = || format!("<{name}> holds neither JATS nor PubMed, as when a download has failed");
    if is_known { Ok(()) } else { Err(xml.malformed(&cause())) }
}
