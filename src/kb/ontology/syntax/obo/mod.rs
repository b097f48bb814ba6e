//! Reads OBO 1.2 and 1.4, a stanza at a time, and gives what the same ontology gives in OWL.
//!
//! The format has no end mark, so a file that is cut off is found out only if its last line or
//! stanza is incomplete.

mod line;
mod stanza;

use std::io::BufRead;

use framewright_core::fold::hash;

use super::axioms::Axioms;
use super::functional;
use super::names::OBO;
use super::source::Lines;
use crate::input::Fault;
use crate::kb::ontology::statement::Statement;
pub use line::tagged;
use line::{Line, unescape, unescape_with};
pub use stanza::StanzaKind;
use stanza::Stanzas;

/// The name of the stanza that a line opens, if it opens one.
pub fn heading(line: &str) -> Option<&str> {
    let (name, after) = line.strip_prefix('[')?.split_once(']')?;
    (after.is_empty() || after.trim_start().starts_with('!')).then_some(name.trim())
}

pub fn read(input: &mut dyn BufRead, axioms: &mut Axioms) -> Result<(), Fault> {
    let mut lines = Lines::new(input);
    let mut stanzas = Stanzas::new(&mut axioms.output);
    let mut embedded: Vec<Line> = Vec::new();
    // The name and the line of the open stanza, which the header lacks.
    let mut open: Option<(String, u64)> = None;
    let mut body: Vec<Line> = Vec::new();
    loop {
        let next = next_line(&mut lines)?;
        if let Some((text, number)) = &next
            && heading(text).is_none()
        {
            body.push(Line::new(text, *number)?);
            continue;
        }
        // Elsewhere an empty value matters only if its tag is read; here it shows a cut.
        if let Some(last) = body.last().filter(|last| next.is_none() && last.rest.is_empty()) {
            return Err(last.fault("has no value"));
        }
        match &open {
            Some((name, number)) => stanzas.add(name, *number, &body)?,
            None => {
                header(&body, &mut stanzas)?;
                embedded.extend(body.drain(..).filter(|line| line.tag == "owl-axioms"));
            }
        }
        body.clear();
        let Some((text, number)) = next else { break };
        open = heading(&text).map(|name| (name.to_owned(), number));
    }
    stanzas.finish();
    embedded.iter().try_for_each(|line| owl_axioms(line, axioms))
}

/// What OBO cannot express stands in the header, as an escaped document in functional syntax.
fn owl_axioms(line: &Line, axioms: &mut Axioms) -> Result<(), Fault> {
    let text = unescape_with(&line.rest, '\n');
    if text.trim().is_empty() {
        return Ok(());
    }
    // An axiom on an anonymous individual is mapped later, and its own line is none of the file's.
    let mut own = Axioms::default();
    let read = functional::read(&mut text.as_bytes(), &mut own);
    let statements = read.and_then(|()| own.finish(hash(&text))).map_err(|fault| {
        let Fault { line: inner, cause } = fault;
        Fault::new(line.number, format_args!("in line {inner} of these owl-axioms, {cause}"))
    })?;
    statements.into_iter().for_each(|statement| axioms.output.give(statement));
    Ok(())
}

/// The next line that is neither blank nor a comment, joined with those that continue it.
fn next_line(lines: &mut Lines) -> Result<Option<(String, u64)>, Fault> {
    while let Some(mut text) = lines.next()? {
        let number = lines.number;
        if text.trim().is_empty() || text.trim_start().starts_with(['!', '#']) {
            continue;
        }
        while text.ends_with("\\\n") && !text.ends_with("\\\\\n") {
            text.truncate(text.len() - 2);
            let Some(more) = lines.next()? else { break };
            text += &more;
        }
        return Ok(Some((text.trim().to_owned(), number)));
    }
    Ok(None)
}

fn header(lines: &[Line], stanzas: &mut Stanzas) -> Result<(), Fault> {
    let version = lines.iter().find(|line| line.tag == "data-version" && !line.rest.is_empty());
    for line in lines {
        match line.tag.as_str() {
            "idspace" => match line.rest.split_whitespace().collect::<Vec<_>>().as_slice() {
                [prefix, iri, ..] => stanzas.prefixes.declare(prefix, &unescape(iri)),
                _ => return Err(line.fault("needs a prefix and an IRI")),
            },
            "import" => {
                let name = unescape(line.text()?.text);
                let is_place = name.contains([':', '.']);
                let iri = if is_place { name } else { format!("{OBO}{name}.owl") };
                stanzas.output.give(Statement::Import(iri));
            }
            "ontology" => {
                let version = version.map(Line::text).transpose()?.map(|value| value.text);
                for iri in ontology_iris(&unescape(line.text()?.text), version) {
                    stanzas.output.give(Statement::Ontology(iri));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The PURLs of an ontology in both formats, and that of its version.
fn ontology_iris(name: &str, version: Option<&str>) -> Vec<String> {
    if name.contains(':') {
        return vec![name.to_owned()];
    }
    let name = name.trim_end_matches(".owl").trim_end_matches(".obo");
    let version = version.map(|version| match version.ends_with(".owl") {
        true => format!("{OBO}{version}"),
        false => format!("{OBO}{name}/{version}/{name}.owl"),
    });
    [format!("{OBO}{name}.owl"), format!("{OBO}{name}.obo")].into_iter().chain(version).collect()
}
