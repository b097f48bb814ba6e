//! Renders an inline TeX formula as the characters that a reader would see on one line.

use super::characters::named;
use super::superscripts::is_exponent;

/// Commands whose name is not that of an entity with the same meaning.
#[rustfmt::skip]
const COMMANDS: [(&str, &str); 24] = [
    ("circ", "°"), ("cdot", "·"), ("to", "→"), ("infty", "∞"), ("ldots", "…"), ("cdots", "…"),
    ("dots", "…"), ("neq", "≠"), ("partial", "∂"), ("quad", " "), ("qquad", " "), ("sqrt", "√"),
    ("log", "log"), ("ln", "ln"), ("exp", "exp"), ("sin", "sin"), ("cos", "cos"), ("tan", "tan"),
    ("min", "min"), ("max", "max"), ("dot", ""), ("ddot", ""), ("tilde", ""), ("breve", ""),
];
/// Commands whose argument is not text.
const SETTINGS: [&str; 9] = [
    "documentclass",
    "usepackage",
    "setlength",
    "begin",
    "end",
    "hspace",
    "vspace",
    "label",
    "phantom",
];

pub fn render(tex: &str, out: &mut String) {
    // PMC wraps each formula in a whole document.
    let mut rest = tex.split_once("\\begin{document}").map_or(tex, |(_, body)| body).trim();
    let mut open_fractions = 0;
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        match first {
            '\\' => {
                let length = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
                let (name, after) = rest.split_at(length);
                rest = after;
                if name.is_empty() {
                    let mut characters = rest.chars();
                    out.extend(characters.next().and_then(escaped));
                    rest = characters.as_str();
                } else if SETTINGS.contains(&name) {
                    while rest.starts_with(['{', '[']) {
                        rest = rest.split_once(['}', ']']).map_or("", |(_, after)| after);
                    }
                } else {
                    open_fractions += usize::from(name.ends_with("frac"));
                    out.push_str(command(name));
                    rest = rest.trim_start();
                }
            }
            '}' if open_fractions > 0 && rest.starts_with('{') => {
                open_fractions -= 1;
                out.push('/');
            }
            '^' if is_exponent(out, rest.trim_start_matches('{')) => out.push('^'),
            '$' | '{' | '}' | '^' | '_' | '&' => {}
            '~' => out.push(' '),
            _ => out.push(first),
        }
    }
}

fn escaped(character: char) -> Option<char> {
    match character {
        '%' | '&' | '#' | '_' | '{' | '}' | '$' => Some(character),
        ' ' | ',' | ';' | ':' | '\\' => Some(' '),
        _ => None,
    }
}

/// Most symbols have the name of their entity; fonts, accents and sizes have none.
fn command(name: &str) -> &'static str {
    let listed = COMMANDS.iter().find(|(listed, _)| *listed == name).map(|(_, text)| *text);
    // `\upmu` is an upright mu.
    listed.or_else(|| named(name)).or_else(|| named(name.strip_prefix("up")?)).unwrap_or_default()
}
