//! XML as both of its readers need it: decoded, with its entities expanded and its lines counted,
//! and with an error where it is cut off.

use std::io::BufRead;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use framewright_core::decode;
use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::Event;

use super::entities::Entities;
use super::excerpt::excerpt;
use super::tree::{self, MAX_DEPTH};
use crate::input::{Fault, line_ends};

/// RDF/XML takes three elements for one level of an expression, and two for each item of a list
/// that is written out. Its parser's time grows with the depth.
const MAX_ELEMENTS: usize = 10 * MAX_DEPTH;

/// All text is still escaped. An empty element gives a start and an end.
pub enum Token {
    /// What stands between the angle brackets, and the length of the name in it.
    Start(String, usize),
    End(String),
    Text(String),
}

pub struct Xml<'i> {
    reader: Reader<&'i mut dyn BufRead>,
    buffer: Vec<u8>,
    encoding: &'static Encoding,
    entities: Entities,
    /// The name and the line of each element that is open.
    open: Vec<(String, u64)>,
    has_root: bool,
    /// Where the last token starts.
    pub line: u64,
    next_line: u64,
}

impl<'i> Xml<'i> {
    pub fn new(input: &'i mut dyn BufRead) -> Xml<'i> {
        let mut reader = Reader::from_reader(input);
        reader.config_mut().expand_empty_elements = true;
        // Checked here, where the line of the start tag is known.
        reader.config_mut().check_end_names = false;
        Xml {
            reader,
            buffer: Vec::new(),
            encoding: UTF_8,
            entities: Entities::new(),
            open: Vec::new(),
            has_root: false,
            line: 1,
            next_line: 1,
        }
    }

    pub fn next(&mut self) -> Result<Option<Token>, Fault> {
        loop {
            self.buffer.clear();
            let line = self.next_line;
            let event = self.reader.read_event_into(&mut self.buffer).map_err(|e| match e {
                quick_xml::Error::Io(error) => Fault::unreadable(line, &error),
                error => Fault::invalid(line, "XML", error),
            })?;
            self.next_line += line_ends(&event);
            // An editor that saves a Latin-1 file as Unicode leaves its declaration as it was.
            let text = match self.encoding == WINDOWS_1252 {
                true => Some(decode::text(&event)),
                false => self.encoding.decode_without_bom_handling_and_without_replacement(&event),
            };
            let text = text.ok_or_else(|| {
                let encoding = self.encoding.name();
                Fault::new(
                    line,
                    format_args!(
                        "this line is not in {encoding}; save the file as UTF-8 and declare it so"
                    ),
                )
            })?;
            let mut expand = |text| {
                self.entities.expand(text).map(String::from).map_err(|e| Fault::new(line, e))
            };
            let token = match &event {
                Event::Start(_) => {
                    let tag = expand(text)?;
                    let name = tag.find(|c: char| c.is_ascii_whitespace()).unwrap_or(tag.len());
                    Token::Start(tag, name)
                }
                Event::End(_) => Token::End(text.into_owned()),
                Event::Text(_) if self.open.is_empty() && text.trim().is_empty() => continue,
                Event::Text(_) => Token::Text(expand(text)?),
                Event::CData(_) => Token::Text(escape(text).into_owned()),
                Event::DocType(_) => {
                    self.entities.declare(&text);
                    continue;
                }
                Event::Decl(declaration) => {
                    if let Some(Ok(label)) = declaration.encoding() {
                        self.encoding = encoding(&label, line)?;
                    }
                    continue;
                }
                Event::Eof => return self.end().map(|()| None),
                Event::Comment(_) | Event::PI(_) | Event::Empty(_) => continue,
            };
            self.line = line;
            return self.nest(&token).map(|()| Some(token));
        }
    }

    fn nest(&mut self, token: &Token) -> Result<(), Fault> {
        let is_root = matches!(token, Token::Start(..)) && !self.has_root;
        if self.open.is_empty() && !is_root {
            let cause = "something stands outside the root element; take it out, or give it a file of its own";
            return Err(Fault::new(self.line, cause));
        }
        self.has_root = true;
        match token {
            Token::Start(..) if self.open.len() == MAX_ELEMENTS => Err(tree::too_deep(self.line)),
            Token::Start(tag, name) => {
                self.open.push((tag[..*name].to_owned(), self.line));
                Ok(())
            }
            Token::End(name) => match self.open.pop() {
                Some(open) if open.0 != *name => {
                    Err(self.unclosed(&open, &format!("add it before </{}>", excerpt(name))))
                }
                _ => Ok(()),
            },
            Token::Text(_) => Ok(()),
        }
    }

    fn end(&self) -> Result<(), Fault> {
        match self.open.last() {
            Some(open) => Err(self.unclosed(open, "the file may be cut off")),
            None if self.has_root => Ok(()),
            None => Err(Fault::new(
                self.line,
                "the file ends before its first element; it may be cut off",
            )),
        }
    }

    fn unclosed(&self, (name, start): &(String, u64), remedy: &str) -> Fault {
        let name = excerpt(name);
        Fault::new(
            self.line,
            format_args!("</{name}> is missing for the element opened on line {start}; {remedy}"),
        )
    }
}

fn encoding(label: &[u8], line: u64) -> Result<&'static Encoding, Fault> {
    // UTF-16 has been transcoded by now, and its output encoding is UTF-8.
    Encoding::for_label_no_replacement(label).map(Encoding::output_encoding).ok_or_else(|| {
        let label = excerpt(&String::from_utf8_lossy(label));
        Fault::new(
            line,
            format_args!(
                "the encoding \"{label}\" is not known; save the file as UTF-8 and declare it so"
            ),
        )
    })
}
