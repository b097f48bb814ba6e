//! Tells an ontology's syntax from how its file starts. The name is no guide: `.owl` is used for all.

use framewright_core::decode;
use quick_xml::Reader;
use quick_xml::events::Event;

use super::{obo, tree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Functional,
    OwlXml,
    RdfXml,
    /// With N-Triples, which is a subset of it.
    Turtle,
    Obo,
}

impl Syntax {
    pub fn is_rdf(self) -> bool {
        matches!(self, Syntax::RdfXml | Syntax::Turtle)
    }

    /// The syntax of the file that starts with these bytes, which may end anywhere.
    pub fn of(start: &[u8]) -> Option<Syntax> {
        let text = decode::text(start);
        let text = after_comments(&text);
        if is_turtle(text) {
            Some(Syntax::Turtle)
        } else if text.starts_with('<') {
            of_xml(text)
        } else if is_functional(text) {
            Some(Syntax::Functional)
        } else {
            is_obo(text).then_some(Syntax::Obo)
        }
    }
}

fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if !text.starts_with(['#', '!']) {
            return text;
        }
        text = text.trim_start_matches(|c| c != '\n');
    }
}

fn is_turtle(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let [first, second, third] = std::array::from_fn(|_| words.next().unwrap_or_default());
    // An XML tag has no "/" or "#" within its name.
    let is_iri = |word: &str| {
        let inner = word.strip_prefix('<').and_then(|rest| rest.split('>').next());
        inner.is_some_and(|iri| {
            iri.contains("://") || iri.starts_with('#') || iri.starts_with("urn:")
        })
    };
    match first.to_lowercase().as_str() {
        "@prefix" | "@prefix:" | "@base" => true,
        "prefix" => second.contains(":<") || second.ends_with(':') && third.starts_with('<'),
        "base" => is_iri(second),
        "[" | "[]" | "<>" => is_iri(second) || second == "a" && is_iri(third),
        _ if first.starts_with("_:") || is_iri(first) => {
            first.contains("><")
                || second.starts_with('<')
                || second == "a" && third.starts_with('<')
        }
        _ => false,
    }
}

fn of_xml(text: &str) -> Option<Syntax> {
    let mut reader = Reader::from_str(text);
    let root = loop {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => break root,
            // The DOCTYPE or the root's tag runs past the bytes at hand.
            Ok(Event::Eof) | Err(_) => {
                let opens = |name| {
                    ["<", "<!DOCTYPE "].iter().any(|at| text.contains(&format!("{at}{name}")))
                };
                let roots = [("rdf:RDF", Syntax::RdfXml), ("Ontology", Syntax::OwlXml)];
                return roots.into_iter().find(|(name, _)| opens(*name)).map(|(_, syntax)| syntax);
            }
            Ok(_) => {}
        }
    };
    // A file about one resource may leave out rdf:RDF.
    let is_resource = root.attributes().flatten().any(|a| a.key.as_ref() == b"rdf:about");
    match root.local_name().as_ref() {
        name if name == b"RDF" || is_resource => Some(Syntax::RdfXml),
        b"Ontology" => Some(Syntax::OwlXml),
        _ => None,
    }
}

fn is_functional(text: &str) -> bool {
    let Some((constructor, inner)) = text.split_once('(') else { return false };
    let (constructor, inner) = (constructor.trim_end(), after_comments(inner));
    if constructor != "Ontology" && !tree::is_axiom(constructor) {
        return false;
    }
    // Prose may start "Ontology (from the Greek", but not "SubClassOf (".
    let is_english_word = !constructor[1..].contains(char::is_uppercase);
    let (word, after) = inner.split_at(
        inner.find(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)).unwrap_or(inner.len()),
    );
    !is_english_word
        || after.trim_start().starts_with([':', '('])
        || word.is_empty() && (after.is_empty() || after.starts_with(['<', ')']))
}

fn is_obo(text: &str) -> bool {
    let lines = text.lines().map(str::trim);
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with(['!', '#'])) {
        match (obo::heading(line), obo::tagged(line)) {
            (Some(heading), _) => return obo::StanzaKind::of(heading).is_some(),
            (_, Some((tag, _))) if tag.eq_ignore_ascii_case("format-version") => return true,
            (None, Some(_)) => {}
            _ => return false,
        }
    }
    false
}
