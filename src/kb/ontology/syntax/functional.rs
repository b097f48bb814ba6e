//! Reads OWL 2 functional syntax, one axiom at a time. Axioms may also stand bare, with no `Prefix`
//! or `Ontology` around them, and spaced as typeset papers have them: `SubClassOf (: Block : Event)`.

use std::io::BufRead;

use super::axioms::Axioms;
use super::excerpt::excerpt;
use super::names::{Prefixes, canonical};
use super::tree::{self, MAX_DEPTH, Node, Tree};
use crate::input::{Fault, line_ends};
use crate::kb::ontology::statement::Statement;

pub fn read(input: &mut dyn BufRead, axioms: &mut Axioms) -> Result<(), Fault> {
    let mut parser = Parser {
        text: Text { input, line: 1 },
        axioms,
        prefixes: Prefixes::default(),
        open: Vec::new(),
        only_prefixes: true,
    };
    // The line of the last token, since the end of the file may lie on no line at all.
    let mut line = 1;
    while let Some(first) = parser.text.next_token()? {
        line = parser.text.line;
        parser.token(first)?;
    }
    match parser.open.last() {
        Some(tree) => Err(unclosed(tree, line, "the file may be cut off")),
        None if parser.only_prefixes => Err(Fault::new(
            line,
            "the file ends before its Ontology or any axiom; it may be cut off",
        )),
        None => Ok(()),
    }
}

struct Parser<'p> {
    text: Text<'p>,
    axioms: &'p mut Axioms,
    prefixes: Prefixes,
    open: Vec<Tree>,
    only_prefixes: bool,
}

impl Parser<'_> {
    fn token(&mut self, first: u8) -> Result<(), Fault> {
        let line = self.text.line;
        match first {
            b')' => self.close(),
            // HasKey alone has lists that no constructor names.
            b'(' if self.is_in("HasKey") => {
                self.text.skip();
                self.start("list of properties".into(), line)
            }
            b'(' => {
                Err(Fault::new(line, "this \"(\" follows no constructor; name one or take it out"))
            }
            b'=' if self.is_in("Prefix") => {
                self.text.skip();
                Ok(())
            }
            b'<' => {
                let iri = self.text.iri()?;
                self.push(Node::Name(iri), line)
            }
            b'"' => {
                let literal = self.literal()?;
                self.push(literal, line)
            }
            _ => self.word(),
        }
    }

    fn is_in(&self, constructor: &str) -> bool {
        self.open.last().is_some_and(|tree| tree.constructor == constructor)
    }

    fn word(&mut self) -> Result<(), Fault> {
        let line = self.text.line;
        if self.is_in("Prefix") {
            let prefix = self.text.until(|byte| byte == b'=' || ends_word(byte))?;
            return self.push(Node::Name(prefix), line);
        }
        let mut word = self.text.until(ends_word)?;
        let next = self.text.next_token()?;
        let is_keyed_class = self.is_in("HasKey") && word.contains(':');
        if next == Some(b'(') && !is_keyed_class {
            self.text.skip();
            return self.start(word, line);
        }
        let is_prefix = word.find(':').is_some_and(|colon| colon + 1 == word.len());
        if is_prefix && next.is_some_and(|byte| !ends_word(byte)) {
            let local = self.text.until(ends_word)?;
            if local.contains(':') {
                self.push(self.name(&std::mem::take(&mut word)), line)?;
            }
            word += &local;
        }
        self.push(self.name(&word), line)
    }

    fn name(&self, word: &str) -> Node {
        match word.strip_prefix("_:") {
            Some(label) => Node::Anonymous(label.to_owned()),
            None => Node::Name(self.prefixes.expand(word)),
        }
    }

    fn literal(&mut self) -> Result<Node, Fault> {
        let text = self.text.quoted()?;
        let next = self.text.next_token()?;
        if next == Some(b'@') {
            self.text.skip();
            return Ok(Node::Literal(text, self.text.until(ends_word)?));
        }
        if next == Some(b'^') {
            self.text.until(|byte| byte != b'^')?;
            let datatype = match self.text.next_token()? {
                Some(b'<') => self.text.iri()?,
                _ => self.prefixes.expand(&self.text.until(ends_word)?),
            };
            if canonical(&datatype) == "rdf:PlainLiteral"
                && let Some((text, language)) = text.rsplit_once('@')
            {
                return Ok(Node::Literal(text.to_owned(), language.to_owned()));
            }
        }
        Ok(Node::Literal(text, String::new()))
    }

    fn start(&mut self, constructor: String, line: u64) -> Result<(), Fault> {
        if let Some(outer) = self.open.last() {
            // Axioms never nest, so a lost parenthesis is found at the next one.
            let is_axiom = outer.constructor != "Ontology" && tree::is_axiom(&constructor);
            if is_axiom || constructor == "Ontology" {
                return Err(unclosed(outer, line, &format!("add it before this {constructor}")));
            }
        }
        if self.open.len() == MAX_DEPTH {
            return Err(tree::too_deep(line));
        }
        self.only_prefixes &= constructor == "Prefix";
        self.open.push(Tree::new(constructor, line, Vec::new()));
        Ok(())
    }

    fn close(&mut self) -> Result<(), Fault> {
        let line = self.text.line;
        self.text.skip();
        let tree = self.open.pop().ok_or_else(|| {
            Fault::new(line, "this \")\" closes nothing; take it out, or an earlier one too many")
        })?;
        match (tree.constructor.as_str(), tree.items.as_slice()) {
            ("Ontology", _) => Ok(()),
            ("Prefix", [Node::Name(prefix), Node::Name(iri)]) => {
                self.prefixes.declare(prefix, iri);
                Ok(())
            }
            ("Prefix", _) => Err(Fault::new(
                tree.line,
                "this Prefix is misshapen; write it as Prefix(name:=<http://example.org/>)",
            )),
            _ if self.open.is_empty() || self.is_in("Ontology") => self.axioms.add(tree),
            _ => self.push(Node::Tree(tree), line),
        }
    }

    fn push(&mut self, node: Node, line: u64) -> Result<(), Fault> {
        match (self.open.last_mut(), node) {
            (Some(tree), node) if tree.constructor != "Ontology" => tree.items.push(node),
            // The ontology's IRI and its version's.
            (Some(ontology), Node::Name(iri))
                if ontology.items.len() < 2 && iri.contains([':', '.']) =>
            {
                self.axioms.output.give(Statement::Ontology(iri.clone()));
                ontology.items.push(Node::Name(iri));
            }
            (_, Node::Name(text) | Node::Anonymous(text) | Node::Literal(text, _))
            | (_, Node::Tree(Tree { constructor: text, .. })) => {
                let text = excerpt(&text);
                return Err(Fault::new(
                    line,
                    format_args!(
                        "\"{text}\" stands outside any axiom; check the parentheses before it, and that the file is not cut off"
                    ),
                ));
            }
        }
        Ok(())
    }
}

fn unclosed(tree: &Tree, line: u64, remedy: &str) -> Fault {
    let (name, start) = (excerpt(&tree.constructor), tree.line);
    Fault::new(
        line,
        format_args!("\")\" is missing for the {name} opened on line {start}; {remedy}"),
    )
}

fn ends_word(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b"()<\"".contains(&byte)
}

/// The input, cut into tokens. It is not read by lines, as a whole ontology may be on one.
struct Text<'i> {
    input: &'i mut dyn BufRead,
    line: u64,
}

impl Text<'_> {
    fn peek(&mut self) -> Result<Option<u8>, Fault> {
        let buffer = self.input.fill_buf().map_err(|e| Fault::unreadable(self.line, &e))?;
        Ok(buffer.first().copied())
    }

    /// Passes a byte that has been peeked at and is no line end.
    fn skip(&mut self) {
        self.input.consume(1);
    }

    fn bytes_until(&mut self, ends: impl Fn(u8) -> bool) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.input.fill_buf().map_err(|e| Fault::unreadable(self.line, &e))?;
            let end = buffer.iter().position(|&byte| ends(byte));
            let length = end.unwrap_or(buffer.len());
            bytes.extend_from_slice(&buffer[..length]);
            self.line += line_ends(&buffer[..length]);
            self.input.consume(length);
            if end.is_some() || length == 0 {
                return Ok(bytes);
            }
        }
    }

    fn until(&mut self, ends: impl Fn(u8) -> bool) -> Result<String, Fault> {
        String::from_utf8(self.bytes_until(ends)?).map_err(|_| Fault::not_utf8(self.line))
    }

    /// Passes spaces and comments, and peeks at the byte after them.
    fn next_token(&mut self) -> Result<Option<u8>, Fault> {
        loop {
            match self.peek()? {
                Some(b'#') => self.bytes_until(|byte| byte == b'\n')?,
                Some(byte) if byte.is_ascii_whitespace() => {
                    self.bytes_until(|byte| !byte.is_ascii_whitespace())?
                }
                next => return Ok(next),
            };
        }
    }

    fn iri(&mut self) -> Result<String, Fault> {
        self.skip();
        let iri = self.until(|byte| b"<>\n".contains(&byte))?;
        if self.peek()? != Some(b'>') {
            let cause =
                "\">\" is missing after the IRI on this line; add it, unless the file is cut off";
            return Err(Fault::new(self.line, cause));
        }
        self.skip();
        Ok(iri)
    }

    fn quoted(&mut self) -> Result<String, Fault> {
        let (start, mut text) = (self.line, String::new());
        self.skip();
        loop {
            text += &self.until(|byte| byte == b'"' || byte == b'\\')?;
            let mark = self.peek()?.ok_or_else(|| {
                Fault::new(start, "the text that opens on this line has no closing quote; the file may be cut off")
            })?;
            self.skip();
            if mark == b'"' {
                return Ok(text);
            }
            // Only these two are escaped; before anything else a backslash stands for itself.
            match self.peek()? {
                Some(escaped @ (b'"' | b'\\')) => {
                    self.skip();
                    text.push(escaped.into());
                }
                _ => text.push('\\'),
            }
        }
    }
}
