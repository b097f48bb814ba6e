//! Steps through XML an element at a time, and notices when it is malformed or cut off.
//!
//! A document type declaration is passed over, so no DTD or external entity is ever loaded.

use std::io::{self, BufRead, Read};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use framewright_core::decode;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;
use quick_xml::{Error, Reader};

use super::characters::{push_normalised, unescape};
use super::source::{MAX_MARKUP_BYTES, Source};
use super::tag::{self, Name};
use super::{TextError, language};

/// Every open element takes memory. Real articles are less than 50 deep.
const MAX_DEPTH: usize = 1 << 18;
/// For ids and other single values.
const MAX_VALUE_BYTES: usize = 512;
/// How much may stand before the markup: a title, a browser's notice or the head of an HTTP answer.
const PREAMBLE_BYTES: usize = 1024;
const DECLARATION_BYTES: usize = 256;
/// The labels that promise ASCII. A file that breaks the promise was most likely saved as UTF-8.
const ASCII_LABELS: [&[u8]; 2] = [b"us-ascii", b"ascii"];

pub enum Token {
    Open,
    Close,
    Text,
    /// The end of the file, with no element open.
    End,
}

pub struct Xml<'i> {
    source: Source<'i>,
    open: Vec<Name>,
    /// The length of the last tag with its angle brackets, if it lies in the source's window.
    tag_length: Option<usize>,
    /// Otherwise, what stood between the brackets.
    gathered: Vec<u8>,
    /// Whether the last tag was of the form `<a/>`, whose `Close` is still owed.
    is_empty: bool,
    value: String,
}

/// Calls `root` just inside each root element: files that were joined have several.
pub fn read(
    input: &mut dyn Read,
    mut root: impl FnMut(&mut Xml) -> Result<(), TextError>,
) -> Result<(), TextError> {
    let mut head = Vec::new();
    input.take((PREAMBLE_BYTES + DECLARATION_BYTES) as u64).read_to_end(&mut head)?;
    let mut input = head.as_slice().chain(input);
    let mut decoded;
    let input: &mut dyn Read = match declared_encoding(&head) {
        Some(encoding) => {
            decoded = decode::reader_with_encoding(input, encoding);
            &mut decoded
        }
        None => &mut input,
    };
    let (open, tag_length, gathered, is_empty, value) = Default::default();
    let mut xml = Xml { source: Source::new(input), open, tag_length, gathered, is_empty, value };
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

/// Where the markup starts, if the first `<` comes early, opens its line and may open a tag.
pub fn start(text: &[u8]) -> Option<usize> {
    let at = memchr::memchr(b'<', &text[..text.len().min(PREAMBLE_BYTES)])?;
    let line = text[..at].rsplit(|byte| b"\n\r".contains(byte)).next()?;
    let may_be_tag =
        text.get(at + 1).is_none_or(|next| next.is_ascii_alphabetic() || b"?!_".contains(next));
    (line.trim_ascii().is_empty() && may_be_tag).then_some(at)
}

/// The declared encoding, if it needs decoding. A declaration that can be read as ASCII is not in
/// UTF-16, whatever it says, and one behind a byte order mark is overruled by it.
fn declared_encoding(text: &[u8]) -> Option<&'static Encoding> {
    let markup = &text[start(text)?..];
    if text.starts_with("\u{feff}".as_bytes()) {
        return None;
    }
    let Event::Decl(declaration) = Reader::from_reader(markup).read_event().ok()? else {
        return None;
    };
    let label = declaration.encoding()?.ok()?.to_ascii_lowercase();
    let encoding = Encoding::for_label(&label).filter(|_| !ASCII_LABELS.contains(&&*label))?;
    (encoding != UTF_8 && encoding.is_ascii_compatible()).then_some(encoding)
}

impl Xml<'_> {
    /// The next token. Text goes to `each`, a bounded amount at a time.
    #[inline(always)]
    pub fn next(&mut self, mut each: impl FnMut(&str)) -> Result<Token, TextError> {
        if !self.is_empty && !self.source.ahead().starts_with(b"<") {
            let text = self.source.text()?;
            if !text.is_empty() {
                unescape(&decode::text(text), each);
                return Ok(Token::Text);
            }
        }
        self.markup(&mut each)
    }

    /// The next token that is not text.
    #[inline(always)]
    fn next_tag(&mut self) -> Result<Token, TextError> {
        loop {
            while !self.is_empty
                && !self.source.ahead().starts_with(b"<")
                && !self.source.text()?.is_empty()
            {}
            match self.markup(&mut |_| {})? {
                Token::Text => {}
                token => return Ok(token),
            }
        }
    }

    #[inline(always)]
    fn markup(&mut self, each: &mut dyn FnMut(&str)) -> Result<Token, TextError> {
        if std::mem::take(&mut self.is_empty) {
            self.open.pop();
            return Ok(Token::Close);
        }
        let ahead = self.source.ahead();
        let end = match ahead {
            [b'<', second, ..] if !matches!(second, b'!' | b'?') => tag::end(ahead),
            _ => None,
        };
        let Some(end) = end else { return self.other_markup(each) };
        let (is_end, is_empty) = (ahead[1] == b'/', ahead[end - 1] == b'/');
        let name = Name::of(&ahead[1 + usize::from(is_end)..]);
        self.source.consume(end + 1);
        self.tag_length = Some(end + 1);
        if is_end { self.leave(name) } else { self.enter(name, is_empty) }
    }

    /// Comments, declarations, CDATA and tags that cross the edge of the window go to quick-xml.
    #[cold]
    fn other_markup(&mut self, each: &mut dyn FnMut(&str)) -> Result<Token, TextError> {
        self.gathered.clear();
        self.tag_length = None;
        self.source.fetched = 0;
        let mut reader = Reader::from_reader(&mut self.source);
        reader.config_mut().allow_unmatched_ends = true;
        let (name, is_empty) = match reader.read_event_into(&mut self.gathered) {
            Ok(Event::Start(tag)) => (Name::of(&tag), false),
            Ok(Event::Empty(tag)) => (Name::of(&tag), true),
            Ok(Event::End(tag)) => {
                let name = Name::of(&tag);
                return self.leave(name);
            }
            Ok(Event::CData(text)) => {
                each(&decode::text(&text));
                return Ok(Token::Text);
            }
            Ok(Event::Eof) => {
                return match self.open.last().map(|name| name.shown()) {
                    Some(name) => {
                        Err(self.malformed(&format!("the file is cut off inside <{name}>")))
                    }
                    None => Ok(Token::End),
                };
            }
            Ok(_) => return Ok(Token::Text),
            Err(error) => return Err(self.fault(error)),
        };
        self.enter(name, is_empty)
    }

    #[inline(always)]
    fn enter(&mut self, name: Name, is_empty: bool) -> Result<Token, TextError> {
        if name.length == 0 {
            return Err(self.malformed("a \"<\" starts no tag; in text it is written &lt;"));
        }
        if self.open.len() == MAX_DEPTH {
            return Err(self.malformed(&format!("elements are nested more than {MAX_DEPTH} deep")));
        }
        self.open.push(name);
        self.is_empty = is_empty;
        Ok(Token::Open)
    }

    #[inline(always)]
    fn leave(&mut self, name: Name) -> Result<Token, TextError> {
        match self.open.pop() {
            Some(open) if open == name => Ok(Token::Close),
            open => Err(self.mismatch(name, open)),
        }
    }

    /// Enters the next child of the open element, or leaves that element and returns false.
    #[inline(always)]
    pub fn child(&mut self) -> Result<bool, TextError> {
        Ok(matches!(self.next_tag()?, Token::Open))
    }

    /// Enters the next element at any depth inside the open one that is `depth` deep, or leaves
    /// that one and returns false.
    pub fn descendant(&mut self, depth: usize) -> Result<bool, TextError> {
        while self.depth() >= depth {
            if self.child()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Leaves the open element.
    pub fn skip(&mut self) -> Result<(), TextError> {
        let depth = self.depth();
        while self.descendant(depth)? {}
        Ok(())
    }

    /// Leaves the open element, and returns the start of its text.
    pub fn value(&mut self) -> Result<&str, TextError> {
        let (depth, mut value) = (self.depth(), std::mem::take(&mut self.value));
        value.clear();
        while self.depth() >= depth {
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
        self.open.len()
    }

    /// The name and the attributes of the element just entered.
    #[inline]
    fn tag(&self) -> (&[u8], &[u8]) {
        let tag =
            self.tag_length.map_or(&self.gathered[..], |length| self.source.behind(length - 1));
        let length = self.open.last().map_or(0, |name| name.length);
        tag.split_at_checked(length).unwrap_or_default()
    }

    /// The name of the element just entered, without its prefix.
    #[inline]
    pub fn name(&self) -> &[u8] {
        let (name, _) = self.tag();
        name.iter().position(|&byte| byte == b':').map_or(name, |colon| &name[colon + 1..])
    }

    /// An attribute of the element just entered, as it is written. Empty if there is none.
    pub fn attribute(&self, name: &str) -> &[u8] {
        let mut attributes = Attributes::new(str::from_utf8(self.tag().1).unwrap_or_default(), 0);
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        match attributes.find(|found| found.key.0 == name.as_bytes()).map(|found| found.value) {
            Some(std::borrow::Cow::Borrowed(value)) => value,
            _ => b"",
        }
    }

    /// Whether the element just entered says that it is in another language than English, if it says.
    pub fn is_foreign(&self) -> Option<bool> {
        // Most tags are too short to, and are not parsed.
        (self.tag().1.len() > "xml:lang".len())
            .then(|| language::is_other(self.attribute("xml:lang")))?
    }

    #[cold]
    pub fn malformed(&self, cause: &str) -> TextError {
        TextError::Malformed { line: self.source.line(), cause: cause.into() }
    }

    #[cold]
    fn mismatch(&self, name: Name, open: Option<Name>) -> TextError {
        self.malformed(&match open {
            Some(open) => format!("</{}> stands where </{}> should", name.shown(), open.shown()),
            None => format!("</{}> closes no element", name.shown()),
        })
    }

    #[cold]
    fn fault(&self, error: Error) -> TextError {
        self.malformed(&match error {
            Error::Io(error) => {
                let shared = |error: Arc<io::Error>| io::Error::new(error.kind(), error);
                return TextError::Io(Arc::try_unwrap(error).unwrap_or_else(shared));
            }
            _ if self.source.fetched > MAX_MARKUP_BYTES => {
                format!("a tag, comment or CDATA section is over {} MiB", MAX_MARKUP_BYTES >> 20)
            }
            Error::Syntax(error) => format!("the file is cut off or damaged ({error})"),
            error => error.to_string(),
        })
    }
}
