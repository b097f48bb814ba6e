//! Reads GENIA's XML, whose sentences are marked already and are not split again.

use super::TextError;
use super::markup::Markup;
use super::prose::Prose;
use super::xml::Xml;

/// The elements that hold one document, in the term corpus and in the event corpus.
const DOCUMENTS: [&[u8]; 2] = [b"article", b"PubmedArticle"];

/// Reads the root element.
pub fn read(xml: &mut Xml, prose: &mut Prose) -> Result<(), TextError> {
    prose.is_split = true;
    let markup = &mut Markup::default();
    let root = xml.depth();
    let mut is_begun = false;
    loop {
        match xml.name() {
            name if DOCUMENTS.contains(&name) => {
                if is_begun {
                    prose.end_document()?;
                }
                is_begun = true;
            }
            b"bibliomisc" | b"PMID" if prose.header.id.is_empty() => {
                // Not `PMID-7`, which PubMed's own record would supersede.
                let prefix = if xml.name() == b"PMID" { "PMID:" } else { "" };
                prose.header.id = [prefix, xml.value()?].concat();
            }
            b"sentence" => {
                is_begun = true;
                markup.read(xml, prose)?;
            }
            _ => {}
        }
        if !xml.descendant(root)? {
            break;
        }
    }
    if is_begun {
        prose.end_document()?;
    }
    Ok(())
}
