//! Reads BioC, in XML and in JSON: documents of passages, which have a text or sentences.

use std::fmt;
use std::io::{BufReader, Read};

use foldhash::HashMap;
use framewright_core::decode;
use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::citation_marks::push_marking;
use super::prose::Prose;
use super::xml::{Token, Xml};
use super::{TextError, language};

/// The sections and the types of passage that JATS would leave out too, by how their names start.
#[rustfmt::skip]
const NO_PROSE: [&str; 11] = [
    "ref", "ack_fund", "comp_int", "auth_cont", "abbr", "keyword", "review_info", "footnote", "table_foot", "table_body", "table_xml",
];

/// What the `infon` elements of a passage say.
#[derive(Default)]
struct Facts {
    is_no_prose: bool,
    is_foreign: bool,
}

/// What says which article a document is.
#[derive(Default)]
struct Naming {
    source: String,
    id: String,
    pmc: Option<String>,
    /// Only a full text has sections.
    has_sections: bool,
}

impl Naming {
    fn note(&mut self, facts: &mut Facts, key: &str, value: &str) {
        let value = value.to_ascii_lowercase();
        match key {
            "article-id_pmc" => self.pmc = self.pmc.take().or(Some(value)),
            "language" | "lang" => {
                facts.is_foreign = language::is_other(value.as_bytes()) == Some(true)
            }
            "type" | "section_type" => {
                let is_table = key == "type" && value == "table";
                facts.is_no_prose |=
                    is_table || NO_PROSE.iter().any(|start| value.starts_with(start));
                self.has_sections |=
                    key == "section_type" && value != "title" && value != "abstract";
            }
            _ => {}
        }
    }

    /// Other corpora number their documents from 1, and those must not supersede one another.
    fn full_id(&self) -> String {
        let source = self.source.to_ascii_lowercase();
        let is_number = !self.id.is_empty() && self.id.bytes().all(|byte| byte.is_ascii_digit());
        let is_of_pubmed = source.is_empty()
            || ["pubmed", "pubtator", "medline"].iter().any(|name| source.contains(name));
        let is_of_pmc = source.contains("pmc") || source.contains("central");
        match self.pmc.as_deref().map(|pmc| pmc.trim_start_matches("pmc")) {
            _ if !is_number => self.id.clone(),
            Some(pmc) if is_of_pmc || self.has_sections || pmc == self.id => format!("PMC{pmc}"),
            _ if is_of_pmc => format!("PMC{}", self.id),
            _ if is_of_pubmed => format!("PMID-{}", self.id),
            _ => self.id.clone(),
        }
    }

    fn next_document(&mut self) {
        *self = Naming { source: std::mem::take(&mut self.source), ..Naming::default() };
    }
}

/// Reads the root element.
pub fn read_xml(xml: &mut Xml, prose: &mut Prose) -> Result<(), TextError> {
    let (root, mut naming) = (xml.depth(), Naming::default());
    loop {
        match xml.name() {
            b"source" => naming.source = xml.value()?.into(),
            b"document" => xml_document(xml, prose, &mut naming)?,
            _ => {}
        }
        if !xml.descendant(root)? {
            return Ok(());
        }
    }
}

fn xml_document(xml: &mut Xml, prose: &mut Prose, naming: &mut Naming) -> Result<(), TextError> {
    let depth = xml.depth();
    let (mut facts, mut has_text, mut is_sentence) = (Facts::default(), false, false);
    naming.next_document();
    while xml.descendant(depth)? {
        match xml.name() {
            b"id" => naming.id = xml.value()?.into(),
            b"passage" => (facts, has_text, is_sentence) = Default::default(),
            b"sentence" if !has_text => is_sentence = true,
            b"infon" if !is_sentence => {
                let key = String::from_utf8_lossy(xml.attribute("key")).into_owned();
                naming.note(&mut facts, &key, xml.value()?);
            }
            b"text" if !facts.is_no_prose => {
                (prose.is_split, prose.is_marked_foreign) = (is_sentence, facts.is_foreign);
                let (depth, mut is_blank) = (xml.depth(), true);
                while xml.depth() >= depth {
                    let token = xml.next(|text| push_marking(prose, text))?;
                    is_blank &= !matches!(token, Token::Text) || prose.text().is_empty();
                    prose.relieve()?;
                }
                has_text = !is_blank && !is_sentence;
                prose.end_paragraph();
            }
            _ => xml.skip()?,
        }
        prose.header.id = naming.full_id();
    }
    Ok(prose.end_document()?)
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Passage {
    infons: Option<HashMap<String, Value>>,
    text: Option<String>,
    sentences: Option<Vec<Passage>>,
}

/// Takes any value that holds documents: a list, a collection, or a document itself.
struct Documents<'d, 's> {
    prose: &'d mut Prose<'s>,
    naming: Naming,
    /// The sink's own error, which has to pass through the parser.
    stopped: Option<std::io::Error>,
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

impl Documents<'_, '_> {
    fn document(&mut self, passages: &[Passage]) -> std::io::Result<()> {
        let facts = passages.iter().map(|passage| {
            let mut facts = Facts::default();
            for (key, value) in
                passage.infons.iter().flatten().filter(|(_, value)| !value.is_null())
            {
                self.naming.note(&mut facts, key, &plain(value));
            }
            facts
        });
        let facts: Vec<Facts> = facts.collect();
        self.prose.header.id = self.naming.full_id();
        for (passage, facts) in passages.iter().zip(facts).filter(|(_, facts)| !facts.is_no_prose) {
            let is_split = passage.text.as_deref().is_none_or(|text| text.trim().is_empty());
            (self.prose.is_split, self.prose.is_marked_foreign) = (is_split, facts.is_foreign);
            let parts = if is_split {
                passage.sentences.as_deref().unwrap_or_default()
            } else {
                std::slice::from_ref(passage)
            };
            for text in parts.iter().filter_map(|part| part.text.as_deref()) {
                push_marking(self.prose, text);
                self.prose.end_paragraph();
                self.prose.relieve()?;
            }
        }
        self.naming.next_document();
        self.prose.end_document()
    }
}

impl<'de> DeserializeSeed<'de> for &mut Documents<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Documents<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a BioC collection or document")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let mut passages: Option<Vec<Passage>> = None;
        while let Some(key) = fields.next_key::<String>()? {
            match key.as_str() {
                "source" => {
                    self.naming.source = fields.next_value::<Option<String>>()?.unwrap_or_default()
                }
                "id" => self.naming.id = plain(&fields.next_value()?),
                "passages" => passages = Some(fields.next_value()?),
                "documents" | "PubTator3" => fields.next_value_seed(&mut *self)?,
                _ => fields.next_value::<IgnoredAny>().map(|IgnoredAny| ())?,
            }
        }
        self.stopped = passages.and_then(|passages| self.document(&passages).err());
        if self.stopped.is_some() { Err(de::Error::custom("stopped")) } else { Ok(()) }
    }
}

/// Reads any number of values, as a file with one document a line has.
pub fn read_json(input: &mut dyn Read, prose: &mut Prose) -> Result<(), TextError> {
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(decode::reader(input)));
    let mut documents = Documents { prose, naming: Naming::default(), stopped: None };
    let error = loop {
        match json.end() {
            Ok(()) => return Ok(()),
            Err(error) if error.is_io() => break error,
            // More follows.
            Err(_) => {}
        }
        if let Err(error) = documents.deserialize(&mut json) {
            break error;
        }
    };
    Err(match documents.stopped {
        Some(error) => error.into(),
        None if error.is_io() => TextError::Io(error.into()),
        None => TextError::Malformed {
            line: error.line() as u64,
            cause: format!("the BioC is cut off or damaged ({error})"),
        },
    })
}
