//! Takes one line of an OBO stanza apart: `tag: value {qualifiers} ! comment`.

use crate::input::Fault;
use crate::kb::ontology::syntax::excerpt::excerpt;

pub struct Line {
    pub number: u64,
    /// In lower case.
    pub tag: String,
    /// All that follows the tag's colon.
    pub rest: String,
}

/// The parts of a line. All but the qualifiers are still escaped.
pub struct Value<'l> {
    pub text: &'l str,
    qualifiers: Vec<(&'l str, String)>,
    pub comment: &'l str,
}

impl Value<'_> {
    pub fn qualifier(&self, name: &str) -> Option<&str> {
        self.qualifiers.iter().find(|(key, _)| *key == name).map(|(_, value)| value.as_str())
    }
}

/// The tag of a line and the rest, if it has a tag.
pub fn tagged(line: &str) -> Option<(&str, &str)> {
    let (tag, rest) = line.split_once(':')?;
    let tag = tag.trim_end();
    (!tag.is_empty() && !tag.contains(char::is_whitespace)).then(|| (tag, rest.trim()))
}

impl Line {
    pub fn new(text: &str, number: u64) -> Result<Line, Fault> {
        let (tag, rest) = tagged(text).ok_or_else(|| {
            let text = excerpt(text);
            Fault::new(
                number,
                format_args!("\"{text}\" is neither \"tag: value\" nor a stanza's heading; correct it, unless the file is cut off"),
            )
        })?;
        Ok(Line { number, tag: tag.to_lowercase(), rest: rest.to_owned() })
    }

    pub fn fault(&self, cause: &str) -> Fault {
        let tag = excerpt(&self.tag);
        Fault::new(
            self.number,
            format_args!("this \"{tag}\" {cause}; correct it, unless the file is cut off"),
        )
    }

    /// Free text. Writers often fail to escape it, so a brace starts qualifiers only if they parse
    /// and end the line, and `!` starts a comment only after a space.
    pub fn text(&self) -> Result<Value<'_>, Fault> {
        self.value(true)
    }

    /// Identifiers, which hold neither a brace nor `!`.
    pub fn identifiers(&self) -> Result<Value<'_>, Fault> {
        self.value(false)
    }

    fn value(&self, is_text: bool) -> Result<Value<'_>, Fault> {
        let rest = self.rest.as_str();
        let mut value = Value { text: rest, qualifiers: Vec::new(), comment: "" };
        for (at, mark) in unescaped(rest) {
            let (before, after) = (&rest[..at], &rest[at + mark.len_utf8()..]);
            if mark == '!' && (!is_text || at == 0 || before.ends_with(char::is_whitespace)) {
                value = Value { text: before.trim_end(), comment: after.trim(), ..value };
                break;
            } else if mark == '{' {
                match qualifiers(after) {
                    Some((qualifiers, comment)) => {
                        value = Value { text: before.trim_end(), qualifiers, comment };
                        break;
                    }
                    None if is_text => {}
                    None => {
                        return Err(
                            self.fault("has qualifiers that are not of the form {name=\"value\"}")
                        );
                    }
                }
            }
        }
        if value.text.is_empty() { Err(self.fault("has no value")) } else { Ok(value) }
    }

    /// The quoted text that `part` of this line starts with, and what follows it.
    pub fn quoted<'l>(&self, part: &'l str) -> Result<(String, &'l str), Fault> {
        let inner = part.strip_prefix('"').ok_or_else(|| self.fault("has no text in quotes"))?;
        let (text, after) = until_quote(inner).ok_or_else(|| self.fault("has no closing quote"))?;
        let xrefs = after.split(" !").next().unwrap_or_default();
        if xrefs.contains('[') && !after.contains(']') {
            return Err(self.fault("has no \"]\" after its references"));
        }
        Ok((unescape(text), after))
    }
}

/// The characters that are not part of an escape, with their places.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut escaped = false;
    text.char_indices().filter(move |&(_, c)| {
        let is_plain = !escaped && c != '\\';
        escaped = !escaped && c == '\\';
        is_plain
    })
}

/// The parts of a text between its spaces. An escaped space belongs to its word.
pub fn words(text: &str) -> Vec<&str> {
    let (mut words, mut start) = (Vec::new(), 0);
    for (at, space) in unescaped(text).filter(|(_, c)| c.is_whitespace()) {
        words.push(&text[start..at]);
        start = at + space.len_utf8();
    }
    words.push(&text[start..]);
    words.retain(|word| !word.is_empty());
    words
}

/// Whether an identifier has nothing after its prefix. An escaped colon is an ordinary character.
pub fn ends_at_colon(identifier: &str) -> bool {
    unescaped(identifier).last().is_some_and(|(at, c)| c == ':' && at + 1 == identifier.len())
}

fn until_quote(text: &str) -> Option<(&str, &str)> {
    unescaped(text).find(|&(_, c)| c == '"').map(|(at, _)| (&text[..at], &text[at + 1..]))
}

/// The qualifiers after an opening brace and the comment after them, if nothing else is there.
fn qualifiers(mut rest: &str) -> Option<(Vec<(&str, String)>, &str)> {
    let mut qualifiers = Vec::new();
    loop {
        rest = rest.trim_start_matches([' ', '\t', ',']);
        if let Some(after) = rest.strip_prefix('}') {
            let after = after.trim_start();
            let comment = if after.is_empty() { after } else { after.strip_prefix('!')? };
            return Some((qualifiers, comment.trim()));
        }
        let (key, after) = rest.split_at(rest.find(['=', '{', '}', '"'])?);
        let after = after.strip_prefix('=')?.trim_start();
        let (value, after) = match after.strip_prefix('"') {
            Some(inner) => until_quote(inner)?,
            None => after.split_at(after.find([',', '{', '}'])?),
        };
        qualifiers.push((key.trim(), unescape(value.trim())));
        rest = after;
    }
}

/// The text that escapes stand for, on one line.
pub fn unescape(text: &str) -> String {
    unescape_with(text, ' ')
}

/// The same, with this in the place of an escaped line end.
pub fn unescape_with(text: &str, line_end: char) -> String {
    let mut characters = text.chars();
    let mut plain = String::with_capacity(text.len());
    while let Some(c) = characters.next() {
        plain.push(match (c == '\\').then(|| characters.next()).flatten() {
            Some('n') => line_end,
            Some('t' | 'W') => ' ',
            Some(escaped) => escaped,
            None => c,
        });
    }
    plain
}
