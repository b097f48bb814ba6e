//! Steps through XML an element at a time, and notices when it is malformed or cut off.
//!
//! A document type declaration is passed over, so no DTD or external entity is ever loaded.

use std::io::{self, Read};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::errors::IllFormedError;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;
use quick_xml::{Error, Reader};

use super::Fault;
use super::characters::{decode, push_normalised, unescape};
use super::source::{MAX_MARKUP_BYTES, Source};

/// Every open element takes memory. Real articles are less than 50 deep.
const MAX_DEPTH: usize = 1 << 18;
/// For ids and other single values.
const MAX_VALUE_BYTES: usize = 512;
const DECLARATION_BYTES: u64 = 256;

pub enum Token {
    Open,
    Close,
    Text,
    /// The end of the file, with no element open.
    End,
}

pub struct Xml<'i> {
    reader: Reader<Source<'i>>,
    /// What stood between the angle brackets of the last tag.
    tag: Vec<u8>,
    name_length: usize,
    depth: usize,
    /// Whether the last tag was of the form `<a/>`, whose `Close` is still owed.
    is_empty: bool,
    value: String,
}

/// Calls `root` just inside each root element: files that were joined have several.
pub fn read(
    input: &mut dyn Read,
    mut root: impl FnMut(&mut Xml) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut start = Vec::new();
    input.take(DECLARATION_BYTES).read_to_end(&mut start)?;
    let mut input = start.as_slice().chain(input);
    let mut decoded;
    let input: &mut dyn Read = match declared_encoding(&start) {
        Some(encoding) => {
            decoded = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input);
            &mut decoded
        }
        None => &mut input,
    };
    let reader = Reader::from_reader(Source::new(input));
    let (tag, value) = Default::default();
    let mut xml = Xml { reader, tag, name_length: 0, depth: 0, is_empty: false, value };
    if !xml.child()? {
        return Err(xml.malformed("the file is cut off before its first element"));
    }
    loop {
        root(&mut xml)?;
        if !xml.child()? {
            return Ok(());
        }
    }
}

/// The declared encoding, if it needs decoding. A declaration that can be read as ASCII is not in
/// UTF-16, whatever it says, and one behind a byte order mark is overruled by it.
fn declared_encoding(start: &[u8]) -> Option<&'static Encoding> {
    let mut reader = Reader::from_reader(start.starts_with(b"<?xml").then_some(start)?);
    let Event::Decl(declaration) = reader.read_event().ok()? else { return None };
    let encoding = Encoding::for_label(&declaration.encoding()?.ok()?)?;
    (encoding != UTF_8 && encoding.is_ascii_compatible()).then_some(encoding)
}

impl Xml<'_> {
    /// The next token. Text goes to `each`, a bounded amount at a time.
    pub fn next(&mut self, mut each: impl FnMut(&str)) -> Result<Token, Fault> {
        if !self.is_empty {
            // Taken from under the parser, which would copy it and hold all of it in memory.
            let text = self.reader.get_mut().text()?;
            if !text.is_empty() {
                unescape(&decode(text), each);
                return Ok(Token::Text);
            }
        }
        self.markup(&mut each)
    }

    /// The next token that is not text.
    fn next_tag(&mut self) -> Result<Token, Fault> {
        loop {
            while !self.is_empty && !self.reader.get_mut().text()?.is_empty() {}
            match self.markup(&mut |_| {})? {
                Token::Text => {}
                token => return Ok(token),
            }
        }
    }

    fn markup(&mut self, each: &mut dyn FnMut(&str)) -> Result<Token, Fault> {
        if std::mem::take(&mut self.is_empty) {
            self.depth -= 1;
            return Ok(Token::Close);
        }
        self.tag.clear();
        self.reader.get_mut().fetched = 0;
        (self.name_length, self.is_empty) = match self.reader.read_event_into(&mut self.tag) {
            Ok(Event::Start(tag)) => (tag.name().0.len(), false),
            Ok(Event::Empty(tag)) => (tag.name().0.len(), true),
            Ok(Event::End(_)) => {
                self.depth -= 1;
                return Ok(Token::Close);
            }
            Ok(Event::CData(text)) => {
                each(&decode(&text));
                return Ok(Token::Text);
            }
            Ok(Event::Eof) if self.depth == 0 => return Ok(Token::End),
            Ok(Event::Eof) => return Err(self.malformed("the file is cut off inside an element")),
            Ok(_) => return Ok(Token::Text),
            Err(error) => return Err(self.fault(error)),
        };
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.malformed(&format!("elements are nested more than {MAX_DEPTH} deep")));
        }
        Ok(Token::Open)
    }

    /// Enters the next child of the open element, or leaves that element and returns false.
    pub fn child(&mut self) -> Result<bool, Fault> {
        Ok(matches!(self.next_tag()?, Token::Open))
    }

    /// Enters the next element at any depth inside the open one that is `depth` deep, or leaves
    /// that one and returns false.
    pub fn descendant(&mut self, depth: usize) -> Result<bool, Fault> {
        while self.depth >= depth {
            if self.child()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Leaves the open element.
    pub fn skip(&mut self) -> Result<(), Fault> {
        let depth = self.depth;
        while self.descendant(depth)? {}
        Ok(())
    }

    /// Leaves the open element, and returns the start of its text.
    pub fn value(&mut self) -> Result<&str, Fault> {
        let (depth, mut value) = (self.depth, std::mem::take(&mut self.value));
        value.clear();
        while self.depth >= depth {
            self.next(|text| {
                if value.len() < MAX_VALUE_BYTES {
                    push_normalised(&mut value, text);
                }
            })?;
        }
        self.value = value;
        Ok(self.value.trim_end())
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The name of the element just entered, without its prefix.
    pub fn name(&self) -> &[u8] {
        let name = self.tag.get(..self.name_length).unwrap_or_default();
        name.iter().position(|&byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
    }

    /// An attribute of the element just entered, as it is written. Empty if there is none.
    pub fn attribute(&self, name: &str) -> &[u8] {
        let tag = str::from_utf8(&self.tag).unwrap_or_default();
        let mut attributes = Attributes::new(tag, self.name_length.min(tag.len()));
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        match attributes.find(|found| found.key.0 == name.as_bytes()).map(|found| found.value) {
            Some(std::borrow::Cow::Borrowed(value)) => value,
            _ => b"",
        }
    }

    #[cold]
    fn malformed(&self, cause: &str) -> Fault {
        Fault::Malformed { line: self.reader.get_ref().line(), cause: cause.into() }
    }

    #[cold]
    fn fault(&self, error: Error) -> Fault {
        // A damaged name may be of any length and hold anything.
        let shown = |name: &str| name.escape_debug().take(60).collect::<String>();
        self.malformed(&match error {
            Error::Io(error) => {
                let shared = |error: Arc<io::Error>| io::Error::new(error.kind(), error);
                return Fault::Io(Arc::try_unwrap(error).unwrap_or_else(shared));
            }
            _ if self.reader.get_ref().fetched > MAX_MARKUP_BYTES => {
                format!("a tag, comment or CDATA section is over {} MiB", MAX_MARKUP_BYTES >> 20)
            }
            Error::IllFormed(IllFormedError::MismatchedEndTag { expected, found }) => {
                format!("</{}> stands where </{}> should", shown(&found), shown(&expected))
            }
            Error::IllFormed(IllFormedError::UnmatchedEndTag(name)) => {
                format!("</{}> closes no element", shown(&name))
            }
            Error::Syntax(error) => format!("the file is cut off or damaged ({error})"),
            error => error.to_string(),
        })
    }
}
