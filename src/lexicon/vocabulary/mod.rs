//! Tells the kinds of lexicon file apart by their content, and reads those that hold sets of
//! synonyms: MeSH descriptors and plain lists.
//!
//! Nearly any text could pass for a synonym list, so that format is the last resort: a faulty table
//! or a file of another kind must end in an error, not in nonsense synonyms.

mod lists;
mod mesh_ascii;
mod mesh_xml;

use std::borrow::Cow;
use std::io::BufRead;

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::COLUMNS;
use crate::error::InputError;

/// How many rows are searched for a header. It is well beyond the title rows that a table may have,
/// so that a table with too many gets the table reader's error.
const HEADER_ROWS: usize = 100;
/// How many columns are searched for the kinds: those of a table, and as many for notes.
const KIND_COLUMNS: usize = 2 * COLUMNS.len();
/// Members that tell the zip archive of a workbook from other archives.
const WORKBOOK_MEMBERS: [&str; 3] = ["[Content_Types].xml", "xl/", "opendocument.spreadsheet"];
/// How lines begin in OBO, Turtle, N-Triples, OWL's functional and Manchester syntaxes, and KBGen.
const KNOWLEDGE_BASE_LINES: [&str; 20] = [
    "format-version:",
    "[Term]",
    "[Typedef]",
    "@prefix",
    "@base",
    "PREFIX ",
    "<http",
    "_:",
    "Prefix(",
    "Ontology(",
    "Declaration(",
    "SubClassOf(",
    "SubClassOf (",
    "EquivalentClasses(",
    "ClassAssertion(",
    "AnnotationAssertion(",
    "Prefix: ",
    "Class: ",
    "(KBGEN-INPUT",
    ":TRIPLES",
];
/// Words that begin a part of a MeSH term which belongs after its head.
const PREPOSITIONS: [&str; 8] = ["with", "without", "of", "in", "due", "by", "for", "to"];

/// A kind of file that holds words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// A lexicon table, or what was plainly meant as one.
    Table,
    MeshXml,
    MeshAscii,
    SynonymList,
}

impl Format {
    /// The format of a file that starts with these bytes, in UTF-8 or Windows-1252 and without a
    /// byte order mark. They may end anywhere, even inside a character.
    pub fn of(start: &[u8]) -> Option<Format> {
        // Every mark of a format is ASCII, so the encoding does not matter.
        let text = String::from_utf8_lossy(start);
        if text.starts_with("PK\x03\x04") {
            // The table reader says how to export a workbook.
            let is_workbook = WORKBOOK_MEMBERS.iter().any(|member| text.contains(member));
            return is_workbook.then_some(Format::Table);
        }
        if start.iter().any(|byte| matches!(byte, 0..=8 | 0x0e..=0x19)) {
            return None;
        }
        let lines: Vec<&str> = lines(&text)
            .map(|(_, line)| line)
            .filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
            .collect();
        let Some(first) = lines.first().map(|line| line.trim()) else { return Some(Format::Table) };
        let rows: Vec<Vec<&str>> = lines.iter().map(|line| rough_cells(line)).collect();
        let top = &rows[..rows.len().min(HEADER_ROWS)];
        if first == mesh_ascii::NEW_RECORD {
            Some(Format::MeshAscii)
        } else if first.starts_with('<') && mesh_xml::has_descriptor_root(start) {
            Some(Format::MeshXml)
        } else if top.iter().any(|row| is_header(row)) {
            // This comes before the tests for other files, as a title row may look like anything.
            Some(Format::Table)
        } else if first.starts_with('<')
            || is_json(first)
            || lines.iter().any(|line| is_knowledge_base(line) || is_conllu(line))
            || top.iter().any(|row| count_named(row, &["event", "role", "entity"]) == 3)
        {
            None
        } else if has_kind_column(&rows) {
            Some(Format::Table)
        } else {
            lists::is_list(&lines).then_some(Format::SynonymList)
        }
    }
}

/// Calls `sink` with each set of synonyms: one name or more, each once, the preferred first.
pub fn read(
    format: Format,
    mut input: impl BufRead,
    file: &str,
    sink: &mut dyn FnMut(&[String]),
) -> Result<(), InputError> {
    let parse = match format {
        Format::Table => unreachable!("a table has concepts, and a reader of its own"),
        Format::MeshXml => return mesh_xml::read(input, file, sink),
        Format::MeshAscii => mesh_ascii::parse,
        Format::SynonymList => lists::parse,
    };
    // Only the whole file shows its encoding, and these are a tenth the size of the XML at most.
    let mut bytes = Vec::new();
    if let Err(cause) = input.read_to_end(&mut bytes) {
        let line = lines(&decode(&bytes)).count().max(1) as u64;
        return Err(InputError::at(file, line, unreadable(cause)));
    }
    parse(&decode(&bytes), sink).map_err(|(line, cause)| InputError::at(file, line, cause))
}

/// The cause and remedy for input that fails part of the way, as a cut-off gzip file does.
fn unreadable(cause: impl std::fmt::Display) -> String {
    format!("cannot read beyond this line: {cause}; copy or download the file again")
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // Excel's plain "CSV" is in the Windows code page, and old MeSH in Latin-1, a subset of it.
    let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    unmarked.decode(bytes).0
}

/// The lines with their numbers, whether they end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// A line's cells by any separator that someone might try for a table, even spaces.
fn rough_cells(line: &str) -> Vec<&str> {
    let cells: Vec<&str> = if line.contains(lists::SEPARATORS) {
        line.split(lists::SEPARATORS).collect()
    } else {
        line.split_whitespace().collect()
    };
    cells.into_iter().map(|cell| cell.trim().trim_matches('"').trim()).collect()
}

/// How many of the names the row has as cells, in any case and in the singular or plural.
fn count_named(row: &[&str], names: &[&str]) -> usize {
    let has =
        |name| row.iter().any(|cell| cell.trim_end_matches(['s', 'S']).eq_ignore_ascii_case(name));
    names.iter().filter(|name| has(name)).count()
}

/// One column's name is not enough: "kind, sort, type" is a set of synonyms.
fn is_header(row: &[&str]) -> bool {
    let named = count_named(row, &COLUMNS);
    let filled = row.iter().filter(|cell| !cell.is_empty()).count();
    named >= 2 && (2 * named >= filled || count_named(row, &COLUMNS[..2]) == 2)
}

/// Whether half of some column or more says `event` or `entity`. A list may have either as a name.
fn has_kind_column(rows: &[Vec<&str>]) -> bool {
    let is_kind = |cell: &str| {
        ["event", "events", "entity", "entities"].iter().any(|kind| cell.eq_ignore_ascii_case(kind))
    };
    let rows = || rows.iter().filter(|row| row.len() > 1);
    (0..KIND_COLUMNS).any(|column| {
        let cells = || rows().filter_map(|row| row.get(column)).filter(|cell| !cell.is_empty());
        let kinds = cells().filter(|&&cell| is_kind(cell)).count();
        // The last name of a list's longest line is alone in its column.
        let is_column = kinds > 1 || column == 1 || rows().count() <= 2;
        kinds > 0 && is_column && 2 * kinds >= cells().count()
    })
}

/// A name may start with a bracket too: "[3H]thymidine".
fn is_json(first_line: &str) -> bool {
    first_line.strip_prefix(['{', '[']).is_some_and(|rest| {
        rest.trim_start().chars().next().is_none_or(|next| "\"{}[]".contains(next))
    })
}

fn is_knowledge_base(line: &str) -> bool {
    KNOWLEDGE_BASE_LINES.iter().any(|start| line.trim_start().starts_with(start))
}

/// A word's line starts with its number and has ten columns, or about ten if the file is faulty.
fn is_conllu(line: &str) -> bool {
    let cells: Vec<&str> = line.split('\t').collect();
    let is_number = |cell: &str| cell.parse::<u32>().is_ok();
    cells.len() >= 8 && is_number(cells[0]) && (is_number(cells[6]) || cells.contains(&"_"))
}

/// Adds a name to a set, with single spaces, unless it is empty or there already.
fn add(set: &mut Vec<String>, name: &str) {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if !name.is_empty() && !set.contains(&name) {
        set.push(name);
    }
}

/// The names of one MeSH descriptor, as either format gives them.
#[derive(Default)]
struct Descriptor {
    heading: String,
    terms: Vec<String>,
}

impl Descriptor {
    /// MeSH makes permuted terms from the others by rule. The inverted among them add nothing, and
    /// the rest are spellings and numbers that text does use ("Tumor" for "Tumors").
    fn add_term(&mut self, term: &str, is_permuted: bool) {
        if !is_permuted || parts(term).len() == 1 {
            add(&mut self.terms, term);
        }
    }

    /// The names as text would have them, the heading first.
    fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for term in [&self.heading].into_iter().chain(&self.terms) {
            add(&mut names, &self.in_text_order(term));
        }
        names
    }

    /// "Leukemia, Myeloid, Acute" is "Acute Myeloid Leukemia".
    fn in_text_order(&self, term: &str) -> String {
        let parts = parts(term);
        let (after, before): (Vec<&str>, Vec<&str>) = parts[1..].iter().partition(|part| {
            PREPOSITIONS.iter().any(|word| part.to_lowercase().split(' ').next() == Some(word))
        });
        // The substituents of an index name ("Benzene, 1-chloro-") cannot just be put in front.
        let is_index_name = before.iter().any(|part| part.ends_with('-'));
        let may_be_list =
            before.iter().any(|part| part.split(' ').any(|word| matches!(word, "and" | "or")));
        let turned: Vec<&str> = before.into_iter().rev().chain([parts[0]]).chain(after).collect();
        let turned = turned.join(" ");
        // Only the other terms tell "Neoplasms, Head and Neck" from "Hand, Foot and Mouth Disease".
        let is_list = may_be_list && self.heading != turned && !self.terms.contains(&turned);
        if is_index_name || is_list { term.to_owned() } else { turned }
    }
}

/// A term's parts between the commas that invert it. The commas of a chemical name have no space
/// after them, or stand between digits or in brackets.
fn parts(term: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, character) in term.char_indices() {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => {
                if let Some(rest) = term[at + 1..].strip_prefix(' ')
                    && !lists::joins_locants(&term[..at], rest)
                {
                    parts.push(&term[start..at]);
                    start = at + 2;
                }
            }
            _ => {}
        }
    }
    parts.push(&term[start..]);
    parts
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::RngSeed;

    use super::*;

    pub const XML: &str = include_str!("../../../fixtures/vocabulary/descriptors.xml");
    pub const ASCII: &str = include_str!("../../../fixtures/vocabulary/descriptors.bin");
    pub const LIST: &str = include_str!("../../../fixtures/vocabulary/synonyms.txt");
    const FILES: [(Format, &str); 3] =
        [(Format::MeshXml, XML), (Format::MeshAscii, ASCII), (Format::SynonymList, LIST)];

    /// Each set with its names parted by slashes, or else the error's message.
    pub fn sets(format: Format, input: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
        let mut sets = Vec::new();
        read(format, input.as_ref(), "f", &mut |set| sets.push(set.join("/")))
            .map_err(|error| error.to_string())?;
        Ok(sets)
    }

    fn assert_format(expected: Option<Format>, starts: &[&str]) {
        for start in starts {
            assert_eq!(Format::of(start.as_bytes()), expected, "{start:?}");
        }
    }

    #[test]
    fn each_format_is_told_and_read_with_any_line_end() {
        for (format, text) in FILES {
            for line_end in ["\n", "\r\n", "\r"] {
                let saved = text.replace('\n', line_end);
                assert_format(Some(format), &[&saved]);
                assert_eq!(sets(format, saved).unwrap(), sets(format, text).unwrap());
            }
        }
        assert_format(Some(Format::MeshXml), &[&XML[XML.find("<DescriptorRecordSet").unwrap()..]]);
    }

    #[test]
    fn each_format_is_read_in_the_windows_code_page() {
        for (format, text) in FILES {
            let saved = WINDOWS_1252.encode(text).0;
            assert_ne!(saved, text.as_bytes());
            assert_eq!(Format::of(&saved), Some(format));
            assert_eq!(sets(format, saved).unwrap(), sets(format, text).unwrap());
        }
    }

    #[test]
    fn what_was_meant_as_a_table_is_one() {
        assert_format(
            Some(Format::Table),
            &[
                "",
                " \n# nothing yet\n",
                include_str!("../../../fixtures/demo/lexicon.tsv"),
                "<Draft>;;\r\n;;\r\nNouns;a;b;c;d;e;\"Kind\"; CONCEPT \r\n",
                "concept,verb\nBlock,block\n",
                "concpet,knid,vreb\nBlock,event,block\n",
                "Block\tevent\tblock\n",
                "My words\nBlock;Event;block\nCell;entities;;cell\nMove;evnt;move\n",
                "Block,event,block\n,,stop\n,,prevent\n,,halt\n",
                "concept kind verb\nBlock event block\n",
                "| Block | event | block |\n",
                "PK\x03\x04\0\0[Content_Types].xml",
            ],
        );
    }

    #[test]
    fn a_list_may_hold_the_words_of_a_table_and_odd_names() {
        assert_format(
            Some(Format::SynonymList),
            &[
                "Block, prevent, stop",
                "kind, sort, type\nconcept, idea\nuse, employ\n",
                "event, occurrence\nentity, thing\nblock, stop\nmove, go\ncut, cleave\n",
                "block, stop\nmove, go\nincident, occurrence, event\n",
                "[3H]thymidine, tritiated thymidine\n",
                "E. coli, Escherichia coli\nblock, prevent, stop.\n",
                "import of sulfate into the cell\tuptake of sulfate across the plasma membrane\n",
            ],
        );
    }

    #[test]
    fn other_files_have_no_format() {
        assert_format(
            None,
            &[
                "a,b\0\x01",
                "PK\x03\x04\0\0desc.xml",
                "<?xml version=\"1.0\"?>\n<!-- DescriptorRecordSet, a, b -->\n<rdf:RDF>",
                "<QualifierRecordSet>",
                include_str!("../../../fixtures/demo/kb.jsonl"),
                include_str!("../../../fixtures/demo/corpus.txt"),
                include_str!("../../../fixtures/kbgen/sorting.trip"),
                "[\n  [\"a\", \"b\"],\n  [\"c\", \"d\"]\n]",
                "[Term]\nname: a, b\n",
                "@prefix : <x:> .\n:a :b :c, :d ;\n",
                "SubClassOf(:A :B) # a, b\n",
                "id,event,role,entity\n1,Block,agent,Drug\n",
                "# text = Go\n1\tGo\tgo\tVERB\tVB\t_\t0\troot\t_\t_\n",
                "When the cell divides, each daughter gets a nucleus.\n",
                "In most cells, the membrane is made\nof lipids, which form two layers. It is\n",
                "source: a book, second edition\nlicence: free; give credit\n",
                "1\tGo\tgo\tVERB\tVB\t_\t\troot\t_\t_\t\n",
                "block\nprevent\n",
                "1.5;2\n3;4\n",
            ],
        );
    }

    #[test]
    fn both_formats_of_mesh_give_each_descriptor_its_own_names() {
        let expected = [
            "Neoplasms/Tumors/Tumor/Neoplasia/Cancer",
            "Cell Membrane/Plasma Membrane/Cytoplasmic Membrane",
            "1,2-Dipalmitoylphosphatidylcholine/Dipalmitoyl Lecithin",
            "Primary Sjögren Syndrome/Dry Eyes & Mouth",
        ];
        assert_eq!(sets(Format::MeshXml, XML).unwrap(), expected);
        assert_eq!(sets(Format::MeshAscii, ASCII).unwrap(), expected);
    }

    #[test]
    fn only_a_comma_that_inverts_is_turned_round() {
        let descriptor = Descriptor { heading: "Head and Neck Neoplasms".into(), terms: vec![] };
        for (term, expected) in [
            ("Leukemia, Myeloid, Acute", "Acute Myeloid Leukemia"),
            ("Diabetes Mellitus, Type 2", "Type 2 Diabetes Mellitus"),
            ("Dwarfism, Severe, With Delay", "Severe Dwarfism With Delay"),
            ("Reductase, 2,4-Dienoyl-CoA", "2,4-Dienoyl-CoA Reductase"),
            ("Neoplasms, Head and Neck", "Head and Neck Neoplasms"),
        ] {
            assert_eq!(descriptor.in_text_order(term), expected);
        }
        for term in [
            "N,N-Dimethyltryptamine",
            "1, 2-Propanediol",
            "Synthase (NADH, Acylating)",
            "Benzene, 1-chloro-",
            "Hand, Foot and Mouth Disease",
        ] {
            assert_eq!(descriptor.in_text_order(term), term);
        }
    }

    #[test]
    fn a_cut_off_gzip_file_is_an_error_with_a_remedy() {
        use std::io::{BufReader, Read};
        for (format, text) in FILES {
            let mut packed = Vec::new();
            let mut packer = flate2::read::GzEncoder::new(text.as_bytes(), Default::default());
            packer.read_to_end(&mut packed).unwrap();
            let input = BufReader::new(flate2::read::GzDecoder::new(&packed[..packed.len() - 20]));
            let error = read(format, input, "f", &mut |_| ()).unwrap_err();
            assert!(error.to_string().ends_with("download the file again"), "{error}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn truncations_and_mutations_never_panic(
            file in 0..FILES.len(),
            end in any::<Index>(),
            changes in prop::collection::vec(
                (any::<Index>(), prop_oneof![any::<u8>(), prop::sample::select(&b"\",;|<>/&# \n"[..])]),
                0..8,
            ),
        ) {
            let mut bytes = FILES[file].1.as_bytes().to_vec();
            for (at, byte) in changes {
                *at.get_mut(&mut bytes) = byte;
            }
            for input in [&bytes[..], &bytes[..end.index(bytes.len())]] {
                Format::of(input);
                for (format, _) in FILES {
                    let _ = read(format, input, "f", &mut |set| {
                        assert!(!set.is_empty() && set.iter().all(|name| !name.is_empty()));
                    });
                }
            }
        }
    }
}
