//! Reads MeSH descriptors in the ASCII format: records of `FIELD = value` lines.

use super::descriptor::Descriptor;
use crate::input::Fault;

const NEW_RECORD: &str = "*NEWRECORD";
/// The shortest identifier is a letter and six digits.
const ID_LENGTH: usize = 7;

struct Record {
    line: u64,
    descriptor: Descriptor,
    /// The identifier is a record's last field, so it shows that the record is whole.
    has_id: bool,
}

pub fn opens_record(line: &str) -> bool {
    line.eq_ignore_ascii_case(NEW_RECORD)
}

/// Calls `sink` with each descriptor's names.
pub fn parse(text: &str, sink: &mut dyn FnMut(&[String])) -> Result<(), Fault> {
    let mut open: Option<Record> = None;
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.trim();
        if opens_record(line) {
            let next = Record { line: number, descriptor: Descriptor::default(), has_id: false };
            if let Some(record) = open.replace(next) {
                sink(&record.names()?);
            }
        } else if let (Some(record), Some((field, value))) = (&mut open, line.split_once('=')) {
            record.add(&field.trim_end().to_ascii_uppercase(), value.trim());
        } else if open.is_none() && !line.is_empty() && !line.starts_with('#') {
            let remedy = "take out a title, or download the file again if it is cut off";
            return Err(Fault::new(number, format_args!("expected {NEW_RECORD}; {remedy}")));
        } else if !line.is_empty() && !line.starts_with('#') {
            let cause = format!(
                "expected {NEW_RECORD} or a line such as \"MH = Cell\"; \
                 the file is cut off or damaged, so download it again"
            );
            return Err(Fault::new(number, cause));
        }
    }
    if let Some(record) = open {
        sink(&record.names()?);
    }
    Ok(())
}

impl Record {
    fn add(&mut self, field: &str, value: &str) {
        match field {
            "MH" => self.descriptor.heading = value.to_owned(),
            // A permuted term is one without subfields.
            "ENTRY" | "PRINT ENTRY" => match value.split_once('|') {
                Some((term, _)) => self.descriptor.add_term(term, false),
                None => self.descriptor.add_term(value, true),
            },
            "UI" => self.has_id = value.len() >= ID_LENGTH,
            _ => {}
        }
    }

    fn names(&self) -> Result<Vec<String>, Fault> {
        let cause = if !self.has_id {
            "the record has no whole UI line; the file is cut off or damaged, so download it again"
        } else if self.descriptor.heading.is_empty() {
            "the record has no MH line; give MeSH's descriptors (such as d2025.bin), \
             not its qualifiers or supplementary concepts"
        } else {
            return Ok(self.descriptor.names());
        };
        Err(Fault::new(self.line, cause))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Format;
    use super::super::tests::{ASCII, sets};

    #[test]
    fn a_file_cut_anywhere_inside_a_record_is_an_error() {
        for end in 1..ASCII.find("\n\n").unwrap() {
            let error = sets(Format::MeshAscii, &ASCII.as_bytes()[..end]).unwrap_err();
            assert!(error.contains("cut off"), "{error}");
        }
    }

    #[test]
    fn a_stray_line_or_another_kind_of_record_is_an_error_with_its_line() {
        let error = |text| sets(Format::MeshAscii, text).unwrap_err();
        assert!(error("*NEWRECORD\nMH = Cell\nstray\n").starts_with("f:3: expected"));
        assert!(
            error("\n*NEWRECORD\nSH = blood\nUI = Q000001\n")
                .starts_with("f:2: the record has no MH")
        );
    }
}
