//! Takes off the markup that a publisher escaped twice, so that it reads as text: `<i>Ginkgo</i>`.

use std::borrow::Cow;

use super::characters::{MAX_ENTITY_BYTES, named, normalised, unescape};
use super::citations::MARK;
use super::superscripts::is_exponent;

const INLINE: [&str; 13] =
    ["i", "b", "u", "em", "strong", "sub", "sup", "inf", "italic", "bold", "sc", "span", "font"];
const BREAKS: [&str; 2] = ["br", "p"];
const MAX_TAG_BYTES: usize = 200;

/// The name and the length of the tag that `text` starts with.
fn tag(text: &str) -> Option<(&str, usize)> {
    let end = text.bytes().take(MAX_TAG_BYTES).position(|byte| byte == b'>')?;
    let inside =
        text[..end].strip_prefix('<')?.trim_start_matches('/').trim_end_matches([' ', '/']);
    let (name, attributes) = inside.split_once(' ').unwrap_or((inside, "="));
    attributes.contains('=').then_some((name, end + 1))
}

/// The length of the character reference that `text` starts with.
fn reference(text: &str) -> Option<usize> {
    let end = text.bytes().take(MAX_ENTITY_BYTES).position(|byte| byte == b';')?;
    let name = text[..end].strip_prefix('&')?;
    let is_number = name
        .strip_prefix('#')
        .is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit() || c == 'x'));
    (is_number || named(name).is_some()).then_some(end + 1)
}

pub fn without_markup(text: &str) -> Cow<'_, str> {
    let (mut out, mut copied) = (String::new(), 0);
    // "x<b>y" compares, unless some element is closed.
    let closes = std::cell::LazyCell::new(|| text.contains("</") || text.contains("<br"));
    for at in memchr::memchr2_iter(b'<', b'&', text.as_bytes()) {
        let is_among =
            |name: &str, names: &[&str]| names.iter().any(|known| name.eq_ignore_ascii_case(known));
        let is_known = |(name, _): &(&str, usize)| {
            (is_among(name, &INLINE) || is_among(name, &BREAKS)) && *closes
        };
        if at < copied {
            continue;
        } else if let Some(length) = reference(&text[at..]) {
            out.push_str(&text[copied..at]);
            unescape(&text[at..at + length], |piece| out.push_str(piece));
            copied = at + length;
        } else if let Some((name, length)) = tag(&text[at..]).filter(is_known) {
            out.push_str(&text[copied..at]);
            copied = at + length;
            let opens_power = name.eq_ignore_ascii_case("sup") && !text[at..].starts_with("</");
            if is_among(name, &BREAKS) {
                out.push(' ');
            } else if opens_power
                && is_exponent(&out, text[copied..].split('<').next().unwrap_or_default())
            {
                out.push('^');
            }
        }
    }
    if copied == 0 {
        return text.into();
    }
    out.push_str(&text[copied..]);
    // Normalising would take the marks of citations for spaces.
    let parts = out.split(MARK).map(|part| {
        let space = |is_there: bool| if is_there { " " } else { "" };
        let inner = normalised(part);
        let (before, after) = (part.starts_with(' '), part.ends_with(' ') && !inner.is_empty());
        [space(before), &inner, space(after)].concat()
    });
    parts.collect::<Vec<_>>().join(MARK.encode_utf8(&mut [0; 4])).trim_start().to_owned().into()
}
