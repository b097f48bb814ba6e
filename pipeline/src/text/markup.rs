//! Reads an element of running text: a title, an abstract or a whole body.
//!
//! An element that is not listed here is inline: its text is kept, with nothing added around it.

use super::citation_marks::mark_link;
use super::citations::MARK;
use super::prose::Prose;
use super::superscripts::is_exponent;
use super::xml::{Token, Xml};
use super::{TextError, tex};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ElementRole {
    Inline,
    /// Ends the paragraph before it, and its own.
    Block,
    /// Stands beside the paragraph, which goes on after it.
    Float,
    /// Left out, with no trace.
    Hidden,
    /// Left out, but keeps the words on either side apart.
    Gap,
    /// Left out, and may have ended the sentence.
    Display,
    /// A link to a reference.
    Citation,
    /// The sign of a footnote, or a reference in full.
    Note,
    /// Any other link. One with no text leaves a gap to be closed, as a citation does.
    Link,
    Superscript,
    /// An abbreviation, whose definition is no part of the sentence.
    Abbreviation,
    /// A power or a fraction in MathML, with the mark that stands between its two parts.
    MathPair(char),
    /// Holds one thing in several notations.
    Alternatives,
    Tex,
    /// MathML, where white space counts only inside a `MathToken`.
    Math,
    MathToken,
}

fn role(xml: &Xml) -> ElementRole {
    match xml.name() {
        b"p" | b"title" | b"sec" | b"caption" | b"list" | b"list-item" | b"def-list"
        | b"def-item" | b"term" | b"def" | b"disp-quote" | b"statement" | b"speech"
        | b"verse-group" | b"verse-line" | b"app" => ElementRole::Block,
        b"fig"
        | b"fig-group"
        | b"table-wrap"
        | b"table-wrap-group"
        | b"boxed-text"
        | b"supplementary-material"
        | b"media"
        | b"graphic"
        | b"chem-struct-wrap" => ElementRole::Float,
        b"annotation" | b"annotation-xml" | b"mphantom" | b"index-term" | b"alt-text"
        | b"long-desc" | b"object-id" => ElementRole::Hidden,
        b"label"
        | b"break"
        | b"br"
        | b"hr"
        | b"inline-graphic"
        | b"private-char"
        | b"mspace"
        | b"table-wrap-foot"
        | b"ref-list"
        | b"ack"
        | b"fn-group"
        | b"glossary"
        | b"sec-meta"
        | b"kwd-group"
        | b"permissions"
        | b"copyright-statement"
        | b"attrib"
        | b"speaker"
        | b"sig-block"
        | b"contrib-group"
        | b"sub-article"
        | b"response" => ElementRole::Gap,
        // The body of a scanned article.
        b"preformat" if xml.attribute("preformat-type").starts_with(b"pmc-") => ElementRole::Block,
        b"disp-formula" | b"disp-formula-group" | b"table" | b"array" | b"preformat" | b"code" => {
            ElementRole::Display
        }
        b"fn" | b"citation" | b"mixed-citation" | b"element-citation" => ElementRole::Note,
        b"xref" => match xml.attribute("ref-type") {
            b"bibr" | b"bib" | b"ref" => ElementRole::Citation,
            b"fn" | b"table-fn" | b"author-notes" | b"aff" | b"corresp" => ElementRole::Note,
            _ => ElementRole::Link,
        },
        b"ext-link" | b"uri" => ElementRole::Link,
        b"sup" => ElementRole::Superscript,
        b"abbrev" => ElementRole::Abbreviation,
        b"msup" => ElementRole::MathPair('^'),
        b"mfrac" => ElementRole::MathPair('/'),
        b"alternatives" | b"inline-formula" => ElementRole::Alternatives,
        b"tex-math" => ElementRole::Tex,
        b"math" if xml.attribute("display") == b"block" => ElementRole::Display,
        b"math" => ElementRole::Math,
        b"mi" | b"mn" | b"mo" | b"mtext" | b"ms" => ElementRole::MathToken,
        _ => ElementRole::Inline,
    }
}

#[derive(Clone, Copy)]
struct Open {
    role: ElementRole,
    /// The length of the paragraph when the element opened.
    start: usize,
    /// Where the formula began that this element has held so far.
    notation: Option<usize>,
    /// Whether the text around it is marked as another language.
    is_in_foreign: bool,
}

#[derive(Default)]
pub struct Markup {
    open: Vec<Open>,
    formula: String,
}

impl Markup {
    /// Reads the element just entered, and ends its last paragraph.
    pub fn read(&mut self, xml: &mut Xml, prose: &mut Prose) -> Result<(), TextError> {
        self.gather(xml, prose)?;
        prose.end_paragraph();
        Ok(())
    }

    /// The same for an element that may name its own language.
    pub fn read_in(
        &mut self,
        xml: &mut Xml,
        prose: &mut Prose,
        is_foreign: bool,
    ) -> Result<(), TextError> {
        prose.is_marked_foreign = xml.is_foreign().unwrap_or(is_foreign);
        self.read(xml, prose)
    }

    /// Reads the element just entered, and leaves its last paragraph open.
    pub fn gather(&mut self, xml: &mut Xml, prose: &mut Prose) -> Result<(), TextError> {
        loop {
            let is_math = self.open.last().is_some_and(|open| {
                matches!(open.role, ElementRole::Math | ElementRole::MathPair(_))
            });
            match xml.next(|text| prose.push(if is_math { text.trim() } else { text }))? {
                Token::Text => {}
                Token::Open => self.enter(xml, prose, is_math)?,
                Token::Close | Token::End => match self.open.pop() {
                    Some(open) => self.leave(open, prose),
                    None => return Ok(()),
                },
            }
            prose.relieve()?;
        }
    }

    fn enter(&mut self, xml: &mut Xml, prose: &mut Prose, is_math: bool) -> Result<(), TextError> {
        let mut role = role(xml);
        let earlier = self.open.last().filter(|open| open.role == ElementRole::Alternatives);
        let earlier = earlier.and_then(|open| open.notation);
        let is_in_abbreviation =
            self.open.last().is_some_and(|open| open.role == ElementRole::Abbreviation);
        let is_in_foreign = prose.is_marked_foreign;
        match role {
            ElementRole::Block if is_in_abbreviation => return xml.skip(),
            // A picture of what has been read already.
            ElementRole::Gap | ElementRole::Float | ElementRole::Tex if earlier.is_some() => {
                return xml.skip();
            }
            ElementRole::Hidden => return xml.skip(),
            ElementRole::Gap => {
                prose.push(" ");
                return xml.skip();
            }
            ElementRole::Display => {
                prose.push_display();
                return xml.skip();
            }
            ElementRole::Note => {
                prose.push_mark();
                return xml.skip();
            }
            ElementRole::Block => {
                prose.end_paragraph();
                prose.is_marked_foreign = xml.is_foreign().unwrap_or(is_in_foreign);
            }
            ElementRole::Float => prose.suspend(),
            // MathML is better than what can be made of TeX.
            ElementRole::Math => earlier.into_iter().for_each(|start| prose.truncate(start)),
            ElementRole::Inline if is_math => role = ElementRole::Math,
            _ => {}
        }
        let start = prose.text().len();
        if let (ElementRole::Tex | ElementRole::Math, Some(parent)) = (role, self.open.last_mut()) {
            parent.notation = Some(start);
        }
        self.open.push(Open { role, start, notation: None, is_in_foreign });
        Ok(())
    }

    fn leave(&mut self, Open { role, start, is_in_foreign, .. }: Open, prose: &mut Prose) {
        let is_power = |prose: &Prose| {
            is_exponent(prose.text().get(..start).unwrap_or_default(), prose.since(start))
        };
        if let Some(Open { role: ElementRole::MathPair(mark), start: first, .. }) = self.open.last()
            && *first < start
            && is_power(prose)
        {
            prose.insert(start, *mark);
        }
        match role {
            ElementRole::Block => {
                prose.end_paragraph();
                prose.is_marked_foreign = is_in_foreign;
            }
            ElementRole::Float => prose.resume(),
            ElementRole::Citation => mark_link(prose, start),
            ElementRole::Link if prose.text().len() == start => prose.push_mark(),
            ElementRole::Superscript => {
                // Of "4–6" only the first number may be a link.
                let text = prose.since(start);
                if text.contains(MARK) && !text.contains(char::is_alphabetic) {
                    mark_link(prose, start);
                } else if is_power(prose) {
                    prose.insert(start, '^');
                }
            }
            ElementRole::Tex => {
                self.formula.clear();
                tex::render(prose.since(start), &mut self.formula);
                prose.truncate(start);
                prose.push(self.formula.trim());
            }
            _ => {}
        }
    }
}
