//! Turns bytes and character references into text with single spaces and nothing invisible.

use std::borrow::Cow;
use std::sync::LazyLock;

use foldhash::HashMap;
use framewright_core::decode;

use super::scan::{self, BLOCK};

/// More than the longest character reference.
pub const MAX_ENTITY_BYTES: usize = 40;

/// The ISO Greek set, which JATS has and HTML lacks: `&agr;` is `&alpha;` and `&Dgr;` is `&Delta;`.
#[rustfmt::skip]
const ISO_GREEK: [(&str, char); 25] = [
    ("a", 'α'), ("b", 'β'), ("g", 'γ'), ("d", 'δ'), ("e", 'ε'), ("z", 'ζ'), ("ee", 'η'),
    ("th", 'θ'), ("i", 'ι'), ("k", 'κ'), ("l", 'λ'), ("m", 'μ'), ("n", 'ν'), ("x", 'ξ'),
    ("o", 'ο'), ("p", 'π'), ("r", 'ρ'), ("s", 'σ'), ("sf", 'ς'), ("t", 'τ'), ("u", 'υ'),
    ("ph", 'φ'), ("kh", 'χ'), ("ps", 'ψ'), ("oh", 'ω'),
];

/// The letters of `ﬀ` to `ﬆ`. Text from a PDF has them, and "inﬂux" would match no term.
const LIGATURES: [&str; 7] = ["ff", "fi", "fl", "ffi", "ffl", "st", "st"];

static NAMED: LazyLock<HashMap<Cow<str>, Cow<str>>> = LazyLock::new(|| {
    let html = entities::ENTITIES.iter().filter_map(|entity| {
        Some((entity.entity[1..].strip_suffix(';')?.into(), entity.characters.into()))
    });
    let greek = ISO_GREEK.iter().flat_map(|(name, letter)| {
        [
            (format!("{name}gr").into(), letter.to_string().into()),
            (format!("{}gr", name.to_uppercase()).into(), letter.to_uppercase().to_string().into()),
        ]
    });
    html.chain(greek).collect()
});

/// The text of a named entity. `b.alpha` is a bold alpha.
pub fn named(name: &str) -> Option<&'static str> {
    NAMED.get(name.strip_prefix("b.").unwrap_or(name)).map(|text| &**text)
}

/// Hands on XML text piece by piece, with its references resolved. An unknown entity is a space,
/// since it may have stood between words, and an ampersand that starts no reference is itself.
pub fn unescape(mut text: &str, mut each: impl FnMut(&str)) {
    while let Some(at) = scan::find(text.as_bytes(), *b"&") {
        each(&text[..at]);
        text = &text[at + 1..];
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"#._-:".contains(byte);
        let length = text.bytes().take(MAX_ENTITY_BYTES).take_while(is_in_name).count();
        if length == 0 || !text[length..].starts_with(';') {
            each("&");
            continue;
        }
        match text[..length].strip_prefix('#') {
            Some(number) => each(numbered(number).unwrap_or(' ').encode_utf8(&mut [0; 4])),
            None => {
                let name = &text[..length];
                // The five of XML itself spare most runs the building of the table.
                each(
                    quick_xml::escape::resolve_xml_entity(name)
                        .or_else(|| named(name))
                        .unwrap_or(" "),
                );
            }
        }
        text = &text[length + 1..];
    }
    each(text);
}

/// As in HTML, the numbers of the unused control characters are those of Windows-1252.
fn numbered(number: &str) -> Option<char> {
    let number = match number.strip_prefix(['x', 'X']) {
        Some(hex) => u32::from_str_radix(hex, 16).ok()?,
        None => number.parse().ok()?,
    };
    match u8::try_from(number) {
        Ok(byte @ 0x80..0xa0) => decode::text(&[byte]).chars().next(),
        _ => char::from_u32(number),
    }
}

pub fn is_space(character: char) -> bool {
    character.is_whitespace() || character.is_control()
}

/// The soft hyphen, zero-width characters, marks of direction and MathML's invisible operators.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{34f}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// The text on one line, with single spaces between its words and none around them.
pub fn normalised(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    push_normalised(&mut out, text);
    out.truncate(out.trim_end().len());
    out
}

/// Appends `text` so that `out` never starts with a space or has two in a row.
pub fn push_normalised(out: &mut String, mut text: &str) {
    loop {
        if out.is_empty() || out.ends_with(' ') {
            text = text.trim_ascii_start();
        }
        let (clean, rest) = text.split_at(clean_length(text.as_bytes()));
        out.push_str(clean);
        let mut rest = rest.chars();
        match rest.next() {
            None => return,
            Some(next) if is_invisible(next) => {}
            Some(next @ 'ﬀ'..='ﬆ') => out.push_str(LIGATURES[next as usize - 'ﬀ' as usize]),
            Some(next) if !is_space(next) => out.push(next),
            Some(_) if out.is_empty() || out.ends_with(' ') => {}
            Some(_) => out.push(' '),
        }
        text = rest.as_str();
    }
}

/// The length of the start that is printable ASCII with single spaces, as nearly all text is.
#[inline]
fn clean_length(bytes: &[u8]) -> usize {
    let (mut at, mut follows_space) = (0, 0);
    loop {
        // The zeros that fill up the last block end the search.
        let block = scan::block(&bytes[at..]);
        let spaces = scan::any_of(block, *b" ");
        let odd = scan::outside(block, b' ', b'~') | spaces & (spaces << 1 | follows_space);
        if odd != 0 {
            return at + odd.trailing_zeros() as usize;
        }
        follows_space = spaces >> (BLOCK - 1);
        at += BLOCK;
    }
}
