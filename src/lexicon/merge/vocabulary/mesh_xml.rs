//! Reads MeSH descriptors in XML, one record at a time, as the whole file has 300 MB.
//!
//! A record also names the qualifiers and descriptors that it refers to, with the same elements, so
//! a name counts only at its exact path. No DTD is loaded.

use std::io::BufRead;

use framewright_core::decode;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::descriptor::Descriptor;
use crate::input::{Counted, Fault, one_line};

/// An element on the way to a name, or any other.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Set,
    Record,
    Name,
    Heading,
    Concepts,
    Concept,
    Terms,
    Term { is_permuted: bool },
    TermText { is_permuted: bool },
    Other,
}

impl Element {
    fn of(tag: &BytesStart, parent: Option<Element>) -> quick_xml::Result<Element> {
        use Element::*;
        Ok(match (parent, tag.name().as_ref()) {
            (None, b"DescriptorRecordSet") => Set,
            (None | Some(Set), b"DescriptorRecord") => Record,
            (Some(Record), b"DescriptorName") => Name,
            (Some(Name), b"String") => Heading,
            (Some(Record), b"ConceptList") => Concepts,
            (Some(Concepts), b"Concept") => Concept,
            (Some(Concept), b"TermList") => Terms,
            (Some(Terms), b"Term") => {
                let flag = tag.try_get_attribute("IsPermutedTermYN")?;
                Term { is_permuted: flag.is_some_and(|flag| *flag.value == *b"Y") }
            }
            (Some(Term { is_permuted }), b"String") => TermText { is_permuted },
            _ => Other,
        })
    }
}

/// Whether the first element is a set of descriptors, or one of them alone.
pub fn has_descriptor_root(start: &[u8]) -> bool {
    let mut reader = Reader::from_reader(start);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                return matches!(Element::of(&tag, None), Ok(Element::Set | Element::Record));
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

/// Calls `sink` with each descriptor's names.
pub fn read(input: impl BufRead, sink: &mut dyn FnMut(&[String])) -> Result<(), Fault> {
    let mut reader = Reader::from_reader(Counted::new(input));
    reader.config_mut().expand_empty_elements = true;
    read_records(&mut reader, sink).map_err(|damage| match damage {
        Damage::Xml(quick_xml::Error::Io(cause)) => {
            Fault::unreadable(reader.get_ref().line, &cause)
        }
        damage => Fault::new(
            reader.get_ref().line,
            format_args!("{damage}; the file is cut off or damaged, so download it again"),
        ),
    })
}

#[derive(Debug, thiserror::Error)]
enum Damage {
    #[error(transparent)]
    Xml(#[from] quick_xml::Error),
    #[error("the descriptor that ends here has no DescriptorName")]
    Nameless,
    #[error("the text ends inside the element that was opened on line {0}")]
    Unclosed(u64),
}

fn read_records(
    reader: &mut Reader<Counted<impl BufRead>>,
    sink: &mut dyn FnMut(&[String]),
) -> Result<(), Damage> {
    // The open elements, each with its line.
    let mut path: Vec<(Element, u64)> = Vec::new();
    let (mut buffer, mut text) = (Vec::new(), String::new());
    let mut descriptor = Descriptor::default();
    loop {
        buffer.clear();
        let parent = path.last().map(|&(element, _)| element);
        let is_in_name = matches!(parent, Some(Element::Heading | Element::TermText { .. }));
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => path.push((Element::of(&tag, parent)?, reader.get_ref().line)),
            Event::Text(raw) if is_in_name => {
                let raw = decode::text(&raw);
                text += &quick_xml::escape::unescape(&raw).map_err(quick_xml::Error::from)?;
            }
            Event::CData(raw) if is_in_name => text += &decode::text(&raw),
            Event::End(_) => match path.pop().map(|(element, _)| element) {
                Some(Element::Heading) => {
                    descriptor.heading = one_line(&std::mem::take(&mut text));
                }
                Some(Element::TermText { is_permuted }) => {
                    descriptor.add_term(&std::mem::take(&mut text), is_permuted);
                }
                Some(Element::Record) if descriptor.heading.is_empty() => {
                    return Err(Damage::Nameless);
                }
                Some(Element::Record) => sink(&std::mem::take(&mut descriptor).names()),
                _ => {}
            },
            Event::Eof => {
                return path.pop().map_or(Ok(()), |(_, line)| Err(Damage::Unclosed(line)));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Format;
    use super::super::tests::{XML, sets};

    #[test]
    fn a_file_cut_anywhere_inside_its_root_is_an_error() {
        for end in XML.find("<DescriptorRecordSet").unwrap() + 1..XML.trim_end().len() {
            let error = sets(Format::MeshXml, &XML.as_bytes()[..end]).unwrap_err();
            assert!(error.contains("cut off"), "{error}");
        }
    }

    #[test]
    fn a_fault_is_reported_with_its_line_and_cause() {
        for (rest, cause) in [
            ("<DescriptorName></Other>", "</DescriptorName>"),
            ("<DescriptorName><String>&nbsp;</String>", "nbsp"),
            ("</DescriptorRecord>", "no DescriptorName"),
            ("", "opened on line 2"),
        ] {
            let text = format!("<DescriptorRecordSet>\n<DescriptorRecord>\n{rest}");
            let error = sets(Format::MeshXml, text).unwrap_err();
            assert!(error.starts_with("f:3: ") && error.contains(cause), "{error}");
        }
    }
}
