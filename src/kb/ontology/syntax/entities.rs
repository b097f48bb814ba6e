//! The entities that an XML file declares in its DOCTYPE, such as Protégé's `&obo;`. Nothing outside
//! the file is ever loaded, and what entities expand to stays in proportion to the file.

use std::borrow::Cow;

use foldhash::HashMap;
use quick_xml::escape::resolve_xml_entity;

use super::excerpt::excerpt;

/// The bytes that entities may add: so many at the outset, and so many for each byte read. An entity
/// for a long namespace adds about five times the length of the tag that uses it.
const ALLOWANCE: usize = 1 << 20;
const GROWTH: usize = 20;
/// Entities are defined by one another two or three deep. This also ends a cycle.
const MAX_DEPTH: usize = 16;

pub struct Entities {
    /// `None` for an entity that is external or holds markup.
    values: HashMap<String, Option<String>>,
    allowance: usize,
}

impl Entities {
    pub fn new() -> Entities {
        Entities { values: HashMap::default(), allowance: ALLOWANCE }
    }

    pub fn declare(&mut self, mut doctype: &str) {
        while let Some((_, rest)) = doctype.split_once("<!") {
            doctype = rest;
            if rest.starts_with("--") {
                doctype = rest.split_once("-->").map_or("", |(_, after)| after);
            } else if let Some(declaration) = rest.strip_prefix("ENTITY")
                && let Some((name, rest)) = declaration.trim_start().split_once(char::is_whitespace)
            {
                let rest = rest.trim_start();
                let value = ['"', '\'']
                    .into_iter()
                    .find_map(|quote| rest.strip_prefix(quote)?.split_once(quote));
                doctype = value.map_or(rest, |(_, after)| after);
                // The value may be put into an attribute between quotes of either kind.
                let value = value
                    .filter(|(value, _)| !value.contains('<'))
                    .map(|(value, _)| value.replace('"', "&quot;").replace('\'', "&apos;"));
                self.values.entry(name.to_owned()).or_insert(value);
            }
        }
    }

    /// `text` with no references left but to characters and to XML's own five entities.
    pub fn expand<'t>(&mut self, text: Cow<'t, str>) -> Result<Cow<'t, str>, String> {
        let mut allowance = self.allowance.saturating_add(GROWTH * text.len());
        let mut expanded = text;
        if expanded.contains('&') {
            let mut into = String::new();
            self.expand_into(&mut into, &expanded, 0, &mut allowance)?;
            expanded = into.into();
        }
        self.allowance = allowance;
        Ok(expanded)
    }

    fn expand_into(
        &self,
        into: &mut String,
        mut text: &str,
        depth: usize,
        allowance: &mut usize,
    ) -> Result<(), String> {
        while let Some((before, rest)) = text.split_once('&') {
            let (name, after) = rest
                .split_once(';')
                .filter(|(name, _)| !name.contains(char::is_whitespace))
                .ok_or("this \"&\" starts no entity; write it as \"&amp;\"")?;
            into.push_str(before);
            text = after;
            if name.starts_with('#') || resolve_xml_entity(name).is_some() {
                into.extend(["&", name, ";"]);
                continue;
            }
            let fault = |cause| format!("the entity &{}; {cause}", excerpt(name));
            let value = self
                .values
                .get(name)
                .ok_or_else(|| fault("is not declared in this file; declare it in the DOCTYPE"))?
                .as_ref()
                .ok_or_else(|| {
                    fault("is external or holds markup; write its content in its place")
                })?;
            *allowance = allowance
                .checked_sub(value.len())
                .filter(|_| depth < MAX_DEPTH)
                .ok_or_else(|| fault("expands too far; write its content in its place"))?;
            self.expand_into(into, value, depth + 1, allowance)?;
        }
        into.push_str(text);
        Ok(())
    }
}
